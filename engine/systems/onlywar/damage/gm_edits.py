"""What the core's commands, such as `damage`, `heal`, `rest` and `give`, do in Only War."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rollwright.engine import (
    GM,
    MODIFIERS_COUNT,
    REFILL,
    Damage,
    GmHooks,
    Harm,
    Modifier,
    Origin,
    Piece,
    Referee,
    Rule,
    one_offs,
    parse_typed,
)
from rollwright.engine.systems.onlywar.abilities import HIT_STATS
from rollwright.engine.systems.onlywar.character.characteristics import is_character, is_comrade, is_vehicle
from rollwright.engine.systems.onlywar.character.sheets import Cover, Experience
from rollwright.engine.systems.onlywar.character.terms import Category, DamageType, Facing, Location, Part
from rollwright.engine.systems.onlywar.checks.fate import most_fate
from rollwright.engine.systems.onlywar.close_combat.holds import let_go
from rollwright.engine.systems.onlywar.damage.damage_roll import DAMAGE
from rollwright.engine.systems.onlywar.damage.healing import heal_comrade, heal_damage
from rollwright.engine.systems.onlywar.damage.hits import Hit
from rollwright.engine.systems.onlywar.damage.wounds import WOUNDS, update_damage_conditions
from rollwright.engine.systems.onlywar.movement.cover import COVER, wear_down
from rollwright.engine.systems.onlywar.movement.free_round import PINNED_BY
from rollwright.engine.systems.onlywar.movement.reach import require_reach
from rollwright.engine.systems.onlywar.psychic.phenomena import WARP_LOCK_USED
from rollwright.engine.systems.onlywar.psychic.sustaining import end_powers
from rollwright.engine.systems.onlywar.turns.actions import HALF, refuse_if_incapacitated, take_action
from rollwright.engine.systems.onlywar.vehicles.occupants import carry_occupants
from rollwright.engine.systems.onlywar.vehicles.tyres import set_speed
from rollwright.engine.systems.onlywar.vehicles.vehicle_damage import take_hit
from rollwright.engine.systems.onlywar.weapons.loading import clip_size

REST = Rule(
    "onlywar.rest",
    "Rest",
    "A rest refills ammunition and Fate. It ends fatigue, the effects of fear, and conditions that last only for a "
    "fight. It heals no damage.",
    Origin.DEFAULT,
)

_ENDED_BY_REST = (
    "aiming", "assisted", "berserk", "cowed", "dazed", "exposed", "fated", "fleeing", "frozen", "hampered", "pinned",
    "prone", "routed", "shaken", "stunned", "supported", "surprised", "treated", "unbraced", "unconscious", "unnerved",
    "withered", "conduit", "frenzied", "haywire", "in_smoke", "powerless", "tempest", "vengeance",
)  # fmt: skip


class GmEdits(GmHooks):
    """Only War's hooks for the core commands that change a piece directly."""

    checks = ("endure", "operate")
    refills = "Fate"

    def damage_checks(self, table: Referee, soak: bool) -> Sequence[str]:
        if not table.has_fix(MODIFIERS_COUNT):
            return self.checks
        return (*(HIT_STATS if soak else ["damage"]), *self.checks)

    def damage(self, piece: Piece[Any], harm: Harm) -> None:
        """Deal damage. On a vehicle, `location` is a part or a facing of the hull. Cover loses armour instead."""
        if isinstance(piece.sheet, Cover):
            added = one_offs("damage", piece)
            wear_down(piece, _total(piece, harm, added).total if added else harm.roll())
            return
        damage_type = parse_typed(harm.damage_type or DamageType.IMPACT.value, DamageType, "damage_type")
        facing, location = Facing.FRONT, harm.location
        if is_vehicle(piece) and location in tuple(Facing):
            facing, location = Facing(location), None
        if is_vehicle(piece):
            location = parse_typed(location or Part.HULL.value, Part, "location")
        else:
            location = parse_typed(location or Location.BODY.value, Location, "location")
        damage, penetration = _total(piece, harm, one_offs("damage", piece)), harm.penetration
        for each in one_offs("penetration", piece):
            penetration = max(0, penetration + each.value)
            damage.add(each.rule, 0, f"{each.label}, penetration {penetration}")
        take_hit(
            piece, Hit(damage, damage_type, location, penetration if harm.soak else None, facing, raw=not harm.soak)
        )

    def heal(self, piece: Piece[Any], amount: int) -> None:
        if isinstance(piece.sheet, Cover):
            piece.set_track("armour", min(piece.sheet.armour, piece.track("armour") + amount), COVER)
        elif is_comrade(piece):
            heal_comrade(piece)
        else:
            heal_damage(piece, amount, WOUNDS)

    def rest(self, piece: Piece[Any]) -> None:
        if isinstance(piece.sheet, Cover) or piece.has("dead"):
            return
        piece.tell("rested", "rests", REST)
        for track, clip in sorted(piece.sheet.ammo_tracks().items()):
            piece.set_track(track, self.starting_value(piece, track, clip), REST)
        piece.facts.clear(WARP_LOCK_USED)
        if is_character(piece) and not is_comrade(piece):
            piece.set_track("fatigue", 0, REST)
            if piece.sheet.fate:
                piece.set_track("fate", most_fate(piece), REST)
        for name, condition in sorted(piece.conditions.items()):
            if (name in _ENDED_BY_REST and piece.has(name)) or condition.until:
                piece.lose(name, REST)

    def starting_value(self, piece: Piece[Any], track: str, value: int) -> int:
        kind, _, weapon = track.partition(":")
        return max(1, clip_size(piece, weapon).value) if kind == "ammo" else value

    def track_range(self, piece: Piece[Any], track: str) -> tuple[int | None, int | None]:
        if track == "fate" and is_character(piece):
            return 0, most_fate(piece)
        is_capped = track.startswith(("ammo:", "tyre:")) and track in (full := piece.sheet.starting_tracks())
        return 0, self.starting_value(piece, track, full[track]) if is_capped else None

    def refill(self, piece: Piece[Any]) -> None:
        if is_character(piece) and not is_comrade(piece) and piece.sheet.fate and not piece.has("dead"):
            piece.set_track("fate", most_fate(piece), REFILL)

    def experience_left(self, piece: Piece[Any]) -> int | None:
        return _experience(piece).unspent if is_character(piece) and not is_comrade(piece) else None

    def change_experience(self, piece: Piece[Any], gained: int, spent: int) -> None:
        old = _experience(piece)
        piece.rewrite(replace(piece.sheet, experience=Experience(old.spent + spent, old.unspent + gained - spent)))

    def changed(self, piece: Piece[Any], track: str | None) -> None:
        if track in (None, "damage") and not isinstance(piece.sheet, Cover):
            update_damage_conditions(piece)
        if is_vehicle(piece) and (track is None or track.startswith("tyre:")):
            set_speed(piece)

    def placed(self, piece: Piece[Any]) -> None:
        if is_vehicle(piece):
            carry_occupants(piece)

    def removing(self, piece: Piece[Any]) -> None:
        if is_character(piece):
            let_go(piece)
            end_powers(piece)

    def stacks(self, item: dict[str, Any]) -> bool:
        return bool(item["category"] == Category.THROWN and item["clip"])

    def giving(self, piece: Piece[Any]) -> None:
        """Handing over an item is a half action. The GM can move items freely, even from the dead."""
        if is_character(piece) and piece.table.seat != GM:
            refuse_if_incapacitated(piece)
            take_action(piece, "give", HALF)

    def receiving(self, piece: Piece[Any], giver: Piece[Any]) -> None:
        require_reach(giver, piece)

    def marked(self, piece: Piece[Any], condition: str) -> None:
        if condition == "pinned":
            piece.facts.clear(PINNED_BY)


def _experience(piece: Piece[Any]) -> Experience:
    """A plain number on the sheet is unspent experience."""
    points: int | Experience = piece.sheet.experience
    return Experience(unspent=points) if isinstance(points, int) else points


def _total(piece: Piece[Any], harm: Harm, added: Sequence[Modifier]) -> Damage:
    """The GM's damage, with its one-off modifiers. No ability adds to it, because no piece deals it."""
    damage = Damage(piece, piece)
    damage.add(DAMAGE, harm.roll(), "by the GM")
    for each in sorted(added, key=lambda each: each.value < 0):
        damage.add_modifier(each)
    return damage
