"""Dropping, picking up and cleaning weapons.

A dropped gun gains the condition `fouled:WEAPON`, at level 1, or at level 2 in harsh terrain.
"""

from typing import Literal

from rollwright.engine import Moment, Name, Origin, Referee, Rule, Situation, illegal, spoken
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Category
from rollwright.engine.systems.onlywar.character.training import item_in_use
from rollwright.engine.systems.onlywar.movement.reach import NEEDS_REACH, REACH, Place, too_far
from rollwright.engine.systems.onlywar.turns.actions import (
    FREE,
    FULL,
    HALF,
    CharacterAction,
    take_action,
    take_timed_action,
    work_on,
)
from rollwright.engine.systems.onlywar.vehicles.occupants import position_of, vehicle_of
from rollwright.engine.systems.onlywar.weapons.wielded import (
    READY,
    WieldedWeapon,
    find_weapon,
    usable_weapons,
    weapon_in_hand,
)

DROPPED_WEAPON = Rule(
    "onlywar.dropped-weapon",
    "Dropped weapon",
    "A gun that has been dropped is no longer reliable. It jams from 96 on single shots, 92 on semi-auto and 84 on "
    "full auto. In harsh terrain those are 94, 88 and 76, which we extrapolated. A full clean outside combat fixes "
    "it. A rush job of four rounds also does, unless the terrain was harsh.",
    Origin.HOUSE,
)
DROPPED_JAMS = Rule(
    "onlywar.dropped-weapon.jams",
    "Jams of a dropped weapon",
    "Use the jam numbers as printed. Alternatively, double the usual chance (91, 87, 87), or triple it in harsh "
    "terrain (86, 80, 80).",
    Origin.HOUSE,
    values=("printed", "doubled"),
)
TERRAIN = Rule(
    "onlywar.terrain",
    "Terrain",
    "The terrain that a dropped weapon falls on, unless the command gives another.",
    Origin.DEFAULT,
    values=("normal", "harsh"),
)

_ORDINARY, _HARSH = 1, 2
_DROP_ORDER = (Category.HEAVY, Category.BASIC, Category.PISTOL, Category.MELEE, Category.THROWN)
_JAMS_FROM = {
    "printed": {_ORDINARY: (96, 92, 84), _HARSH: (94, 88, 76)},
    "doubled": {_ORDINARY: (91, 87, 87), _HARSH: (86, 80, 80)},
}


class DropWeapon(CharacterAction, frozen=True, kw_only=True, tag="drop_weapon"):
    """Drop a weapon. A free action."""

    needs_turn = needs_capable_actor = False

    weapon: Name
    terrain: Literal["normal", "harsh"] | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        wielded = weapon_in_hand(actor, self.weapon)
        if self.weapon not in actor.sheet.weapons:
            raise illegal(READY, f"{actor.name} does not carry the {spoken(self.weapon)}")
        take_action(actor, "drop_weapon", FREE)
        drop(wielded, self.terrain)


class PickUp(CharacterAction, frozen=True, kw_only=True, tag="pick_up"):
    """Pick up a weapon that you dropped. A half action."""

    weapon: Name

    def do(self, table: Referee, actor: Fighter) -> None:
        wielded = find_weapon(actor, self.weapon)
        if not wielded.has("dropped"):
            raise illegal(READY, f"The {spoken(self.weapon)} has not been dropped")
        if distance := too_far(actor, position_of(actor), actor.facts.get(wielded.key("dropped_at"), Place)):
            table.refuse_or_override(
                actor, REACH, f"The {spoken(self.weapon)} is out of reach, at {distance.label}. Move closer first"
            )
        situation = Situation((wielded.name, wielded.weapon.category), using=("ready",), item=item_in_use(wielded))
        take_timed_action(actor, wielded.key("ready"), HALF, situation)
        actor.facts.clear(wielded.key("dropped_at"))
        wielded.holder.lose(wielded.key("dropped"), READY)


class CleanWeapon(CharacterAction, frozen=True, kw_only=True, tag="clean_weapon"):
    """Clean a weapon that was dropped. In combat, only a `rush` job is possible: repeat it for four turns in a row."""

    weapon: Name
    method: Literal["rush", "full"]

    def do(self, table: Referee, actor: Fighter) -> None:
        wielded = weapon_in_hand(actor, self.weapon)
        if self.method == "full" and table.in_combat:
            raise illegal(DROPPED_WEAPON, "There is no time for a full clean in combat. Use a rush job instead")
        hopeless = self.method == "rush" and wielded.holder.level(wielded.key("fouled")) >= _HARSH
        if hopeless:
            actor.note("too_foul", "cannot clean a weapon this dirty with a rush job", DROPPED_WEAPON)
        if work_on(actor, wielded.key("clean"), 4 * FULL) and not hopeless:
            wielded.holder.lose(wielded.key("fouled"), DROPPED_WEAPON)


def drop(wielded: WieldedWeapon, terrain: str | None = None) -> None:
    table = wielded.holder.table
    wielded.holder.gain(wielded.key("dropped"), READY)
    # A weapon dropped inside a vehicle travels with it, so it gets no position.
    if wielded.holder.at and table.in_combat and not vehicle_of(wielded.holder) and table.has_fix(NEEDS_REACH):
        wielded.holder.facts.set(wielded.key("dropped_at"), wielded.holder.at, until=Moment.COMBAT_END)
    if table.option(DROPPED_WEAPON) and wielded.weapon.category not in (Category.MELEE, Category.THROWN):
        level = _HARSH if (terrain or table.option(TERRAIN)) == "harsh" else _ORDINARY
        wielded.holder.gain(
            wielded.key("fouled"), DROPPED_WEAPON, max(level, wielded.holder.level(wielded.key("fouled")))
        )


def force_drop(piece: Fighter, destroy: bool = False) -> None:
    """Make a character drop the weapon that it holds."""
    if wielded := weapon_held(piece):
        if destroy:
            piece.gain(wielded.key("destroyed"), READY)
        else:
            drop(wielded)


def weapon_held(piece: Fighter) -> WieldedWeapon | None:
    """The weapon that the character last attacked with, or else its biggest one."""
    last = piece.facts.get("wielding", str)
    return min(
        usable_weapons(piece),
        key=lambda wielded: (wielded.name != last, _DROP_ORDER.index(wielded.weapon.category)),
        default=None,
    )


def fouled_jams(wielded: WieldedWeapon) -> tuple[int, int, int] | None:
    """The lowest rolls that jam a dirty weapon on single, semi-auto and full auto. None if it is clean."""
    table, level = wielded.holder.table, min(wielded.holder.level(wielded.key("fouled")), _HARSH)
    return _JAMS_FROM[str(table.option(DROPPED_JAMS))][level] if level and table.option(DROPPED_WEAPON) else None
