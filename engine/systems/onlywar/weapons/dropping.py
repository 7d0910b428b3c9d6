"""Dropped weapons, and cleaning them. The level of `fouled` is 1, or 2 after harsh terrain."""

from typing import Literal

from rollwright.engine import Moment, Name, Origin, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Category
from rollwright.engine.systems.onlywar.movement.reach import NEEDS_REACH, REACH, Place, too_far
from rollwright.engine.systems.onlywar.turns.actions import FREE, FULL, HALF, Deed, take_action, work_on
from rollwright.engine.systems.onlywar.vehicles.occupants import place_of, vehicle_of
from rollwright.engine.systems.onlywar.weapons.wielded import READY, Arm, arm_in_hand, arm_of, usable_arms

DROPPED_WEAPON = Rule(
    "onlywar.dropped-weapon",
    "Dropped weapon",
    "A gun that has been dropped is no longer reliable, and jams from 96, 92 or 84 on single, semi or full auto; in "
    "harsh terrain, by our extrapolation, 94, 88 or 76. A full clean out of combat cures it, and a rush job of four "
    "rounds cures an ordinary drop.",
    Origin.HOUSE,
)
DROPPED_JAMS = Rule(
    "onlywar.dropped-weapon.jams",
    "Jams of a dropped weapon",
    "The numbers as printed, or the usual chance doubled (91, 87, 87) and in harsh terrain tripled (86, 80, 80).",
    Origin.HOUSE,
    values=("printed", "doubled"),
)
TERRAIN = Rule(
    "onlywar.terrain",
    "Terrain",
    "The ground that a weapon falls on, unless the command says otherwise.",
    Origin.DEFAULT,
    values=("normal", "harsh"),
)

_ORDINARY, _HARSH = 1, 2
_HELD_FIRST = (Category.HEAVY, Category.BASIC, Category.PISTOL, Category.MELEE, Category.THROWN)
_JAMS_FROM = {
    "printed": {_ORDINARY: (96, 92, 84), _HARSH: (94, 88, 76)},
    "doubled": {_ORDINARY: (91, 87, 87), _HARSH: (86, 80, 80)},
}


class DropWeapon(Deed, frozen=True, kw_only=True, tag="drop_weapon"):
    """Let a weapon fall. A free action."""

    needs_turn = needs_wits = False

    weapon: Name
    terrain: Literal["normal", "harsh"] | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        arm = arm_in_hand(actor, self.weapon)
        if self.weapon not in actor.sheet.weapons:
            raise illegal(READY, f"{actor.name} does not carry the {self.weapon}")
        take_action(actor, "drop_weapon", FREE)
        drop(arm, self.terrain)


class PickUp(Deed, frozen=True, kw_only=True, tag="pick_up"):
    """Pick up one's own dropped weapon. A half action."""

    weapon: Name

    def do(self, table: Referee, actor: Fighter) -> None:
        arm = arm_of(actor, self.weapon)
        if not arm.has("dropped"):
            raise illegal(READY, f"The {self.weapon} is not on the ground")
        if distance := too_far(actor, place_of(actor), actor.facts.get(arm.key("dropped_at"), Place)):
            table.refuse_or_override(
                actor, REACH, f"The {self.weapon} is out of reach, at {distance.label}. Move closer first"
            )
        take_action(actor, arm.key("ready"), HALF)
        actor.facts.clear(arm.key("dropped_at"))
        arm.holder.lose(arm.key("dropped"), READY)


class CleanWeapon(Deed, frozen=True, kw_only=True, tag="clean_weapon"):
    """Clean a weapon that was dropped. In combat, repeat a `rush` job for four turns running."""

    weapon: Name
    method: Literal["rush", "full"]

    def do(self, table: Referee, actor: Fighter) -> None:
        arm = arm_in_hand(actor, self.weapon)
        if self.method == "full" and table.in_combat:
            raise illegal(DROPPED_WEAPON, "There is no time for a full clean in combat")
        hopeless = self.method == "rush" and arm.holder.level(arm.key("fouled")) >= _HARSH
        if hopeless:
            actor.note("too_foul", "cannot get this much filth out with a rush job", DROPPED_WEAPON)
        if work_on(actor, arm.key("clean"), 4 * FULL) and not hopeless:
            arm.holder.lose(arm.key("fouled"), DROPPED_WEAPON)


def drop(arm: Arm, terrain: str | None = None) -> None:
    table = arm.holder.table
    arm.holder.gain(arm.key("dropped"), READY)
    # One that falls inside a vehicle travels with it.
    if arm.holder.at and table.in_combat and not vehicle_of(arm.holder) and table.has_fix(NEEDS_REACH):
        arm.holder.facts.set(arm.key("dropped_at"), arm.holder.at, until=Moment.COMBAT_END)
    if table.option(DROPPED_WEAPON) and arm.weapon.category not in (Category.MELEE, Category.THROWN):
        level = _HARSH if (terrain or table.option(TERRAIN)) == "harsh" else _ORDINARY
        arm.holder.gain(arm.key("fouled"), DROPPED_WEAPON, max(level, arm.holder.level(arm.key("fouled"))))


def force_drop(piece: Fighter, destroy: bool = False) -> None:
    """The weapon that it last attacked with, or else its biggest gun."""
    arms, last = usable_arms(piece), piece.facts.get("wielding", str)
    if arms:
        arm = min(arms, key=lambda arm: (arm.name != last, _HELD_FIRST.index(arm.weapon.category)))
        if destroy:
            piece.gain(arm.key("destroyed"), READY)
        else:
            drop(arm)


def fouled_jams(arm: Arm) -> tuple[int, int, int] | None:
    """Where a weapon that was dropped jams from, on single, semi and full auto."""
    table, level = arm.holder.table, min(arm.holder.level(arm.key("fouled")), _HARSH)
    return _JAMS_FROM[str(table.option(DROPPED_JAMS))][level] if level and table.option(DROPPED_WEAPON) else None
