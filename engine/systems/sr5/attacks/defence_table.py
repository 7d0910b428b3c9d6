"""The rows of the defence table."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from rollwright.engine import Modifier, Rule
from rollwright.engine.systems.sr5.attacks.attack_data import Blow, Choke, Plight
from rollwright.engine.systems.sr5.character.penalties import injuries
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import Metatype
from rollwright.engine.systems.sr5.turns.actions import REPEATED
from rollwright.engine.systems.sr5.weapons.modes import FIRE_MODE
from rollwright.engine.systems.sr5.weapons.profile import Weapon

IN_VEHICLE = Rule("sr5.defence.in-vehicle", "Defender in a moving vehicle", "+3 to the defence.")
LONGER_REACH = Rule(
    "sr5.defence.longer-reach",
    "Defender has longer reach",
    "+1 in melee for each point of difference. A defender's reach is its longest melee weapon's, and a troll adds 1.",
)
RECEIVING = Rule("sr5.defence.receiving-charge", "Receiving a charge", "+1 in melee for one who delayed to meet it.")
RUNNING = Rule("sr5.defence.running", "Defender running", "+2 to the defence.")
SPRINTING = Rule("sr5.defence.sprinting", "Defender sprinting", "+4 to the defence, in place of the +2 for running.")
PARTIAL_COVER = Rule(
    "sr5.defence.partial-cover", "Partial cover", "+2 at range, with more than 25% hidden and up to 50%."
)
GOOD_COVER = Rule("sr5.defence.good-cover", "Good cover", "+4 at range, with more than 50% hidden.")
PRONE = Rule("sr5.defence.prone", "Defender prone", "-2 in melee, and against a ranged attack from 5 m or less.")
SHORTER_REACH = Rule(
    "sr5.defence.shorter-reach", "Attacker has longer reach", "-1 in melee for each point of difference."
)
IN_MELEE = Rule("sr5.defence.in-melee", "Defender in melee", "-3 against a ranged attack.")
WOUNDED = Rule("sr5.defence.wounded", "Defender wounded", "A defence takes the wound modifier.")
AREA = Rule("sr5.defence.area", "Area attack", "-2 against a grenade, a missile or the like.")
CHOKE = Rule("sr5.defence.choke", "Choke", "-1, -3 or -5 against a narrow, medium or wide spread of flechettes.")

Percentage = Annotated[int, Meta(ge=0, le=100)]

_CHOKES = {Choke.NARROW: -1, Choke.MEDIUM: -3, Choke.WIDE: -5}
_TOO_LITTLE = 25


def reach_with(piece: Runner, weapon: Weapon) -> int:
    return weapon.reach + (piece.sheet.metatype is Metatype.TROLL)


def cover_of(piece: Runner) -> int:
    """The percentage that it has taken. Cover that was set without a level is partial."""
    return (piece.conditions["in_cover"].level or 50) if piece.has("in_cover") else 0


def is_covered(piece: Runner) -> bool:
    return cover_of(piece) > _TOO_LITTLE


def defence_rows(defender: Runner, blow: Blow) -> Iterator[Modifier]:
    if Plight.IN_VEHICLE in blow.plights:
        yield Modifier(IN_VEHICLE, +3)
    yield from _reach(defender, blow)
    if Plight.RECEIVING_CHARGE in blow.plights or (blow.charge and defender.has("delaying")):
        yield Modifier(RECEIVING, +1).unless(not blow.is_melee, "only in melee")
    if defender.has("running"):
        yield Modifier(RUNNING, +2).unless(defender.has("sprinting"), "sprinting counts")
    if defender.has("sprinting"):
        yield Modifier(SPRINTING, +4)
    if cover := cover_of(defender) if blow.cover is None else blow.cover:
        row = Modifier(GOOD_COVER, +4, f"{cover}%") if cover > 50 else Modifier(PARTIAL_COVER, +2, f"{cover}%")
        yield row.unless(blow.is_melee, "only at range").unless(cover <= _TOO_LITTLE, "too little is hidden")
    if defender.has("prone"):
        squared = blow.setting.squared
        far = squared is not None and Fraction(squared) > 5**2
        yield Modifier(PRONE, -2).unless(squared is None, "no distance was given").unless(far, "past 5 m")
    if Plight.IN_MELEE in blow.plights:
        yield Modifier(IN_MELEE, -3).unless(blow.is_melee, "only against ranged attacks")
    yield from injuries(defender, WOUNDED)
    if earlier := defender.track("defences"):
        yield Modifier(REPEATED, -earlier)
    if blow.rounds > 1:
        yield Modifier(FIRE_MODE, 1 - blow.rounds, f"{blow.rounds} rounds")
    if Plight.IN_AREA in blow.plights:
        yield Modifier(AREA, -2)
    if blow.choke:
        yield Modifier(CHOKE, _CHOKES[blow.choke], blow.choke.value)


def _reach(defender: Runner, blow: Blow) -> Iterator[Modifier]:
    if blow.reach is not None:
        weapons = (defender.sheet.weapon("unarmed"), *defender.sheet.weapons.values())
        if difference := max((reach_with(defender, each) for each in weapons if each.is_melee), default=0) - blow.reach:
            yield Modifier(LONGER_REACH if difference > 0 else SHORTER_REACH, difference)
