"""The modifiers to a defence roll."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from rollwright.engine import Modifier, Rule
from rollwright.engine.systems.sr5.attacks.attack_data import AttackData, Choke, TargetSituation
from rollwright.engine.systems.sr5.character.penalties import injury_modifiers
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Metatype
from rollwright.engine.systems.sr5.magic.active_spells import spell_boosts
from rollwright.engine.systems.sr5.magic.spell_defence import SPELL_DEFENCE
from rollwright.engine.systems.sr5.turns.actions import REPEATED
from rollwright.engine.systems.sr5.weapons.modes import FIRE_MODE
from rollwright.engine.systems.sr5.weapons.profile import Weapon

IN_VEHICLE = Rule("sr5.defence.in-vehicle", "Defender in a moving vehicle", "+3 to the defence.")
LONGER_REACH = Rule(
    "sr5.defence.longer-reach",
    "Defender has longer reach",
    "+1 in melee for each point of difference in reach. A defender uses the reach of its longest melee weapon, and a "
    "troll adds 1.",
)
RECEIVING = Rule(
    "sr5.defence.receiving-charge",
    "Receiving a charge",
    "+1 in melee for a defender who delayed its action to meet the charge.",
)
RUNNING = Rule("sr5.defence.running", "Defender running", "+2 to the defence.")
SPRINTING = Rule("sr5.defence.sprinting", "Defender sprinting", "+4 to the defence, in place of the +2 for running.")
PARTIAL_COVER = Rule(
    "sr5.defence.partial-cover",
    "Partial cover",
    "+2 against ranged attacks, if more than 25% and at most 50% of the defender is hidden.",
)
GOOD_COVER = Rule(
    "sr5.defence.good-cover", "Good cover", "+4 against ranged attacks, if more than 50% of the defender is hidden."
)
PRONE = Rule("sr5.defence.prone", "Defender prone", "-2 in melee, and against a ranged attack from 5 m or less.")
SHORTER_REACH = Rule(
    "sr5.defence.shorter-reach", "Attacker has longer reach", "-1 in melee for each point of difference in reach."
)
IN_MELEE = Rule("sr5.defence.in-melee", "Defender in melee", "-3 against a ranged attack.")
WOUNDED = Rule("sr5.defence.wounded", "Defender wounded", "The wound modifier applies to the defence.")
AREA = Rule("sr5.defence.area", "Area attack", "-2 against a grenade, a missile or the like.")
CHOKE = Rule("sr5.defence.choke", "Choke", "-1, -3 or -5 against a narrow, medium or wide spread of flechettes.")

Percentage = Annotated[int, Meta(ge=0, le=100)]

_CHOKES = {Choke.NARROW: -1, Choke.MEDIUM: -3, Choke.WIDE: -5}
_NEGLIGIBLE_COVER = 25


def reach_with(piece: CharacterPiece, weapon: Weapon) -> int:
    return weapon.reach + (1 if piece.sheet.metatype is Metatype.TROLL else 0)


def cover_of(piece: CharacterPiece) -> int:
    """The percentage of the character that its cover hides. If the GM set no level, it is 50."""
    return (piece.conditions["in_cover"].level or 50) if piece.has("in_cover") else 0


def is_covered(piece: CharacterPiece) -> bool:
    return cover_of(piece) > _NEGLIGIBLE_COVER


def defence_modifiers(defender: CharacterPiece, attack: AttackData) -> Iterator[Modifier]:
    if TargetSituation.IN_VEHICLE in attack.plights:
        yield Modifier(IN_VEHICLE, +3)
    yield from _reach(defender, attack)
    if TargetSituation.RECEIVING_CHARGE in attack.plights or (attack.charge and defender.has("delaying")):
        yield Modifier(RECEIVING, +1).unless(not attack.is_melee, "only in melee")
    if defender.has("running"):
        yield Modifier(RUNNING, +2).unless(defender.has("sprinting"), "sprinting replaces it")
    if defender.has("sprinting"):
        yield Modifier(SPRINTING, +4)
    if cover := cover_of(defender) if attack.cover is None else attack.cover:
        row = Modifier(GOOD_COVER, +4, f"{cover}%") if cover > 50 else Modifier(PARTIAL_COVER, +2, f"{cover}%")
        yield row.unless(attack.is_melee, "only at range").unless(cover <= _NEGLIGIBLE_COVER, "too little cover")
    if defender.has("prone"):
        squared = attack.setting.squared
        far = squared is not None and Fraction(squared) > 5**2
        yield Modifier(PRONE, -2).unless(squared is None, "no distance was given").unless(far, "past 5 m")
    if TargetSituation.IN_MELEE in attack.plights:
        yield Modifier(IN_MELEE, -3).unless(attack.is_melee, "only against ranged attacks")
    yield from injury_modifiers(defender, WOUNDED)
    if earlier := defender.track("defences"):
        yield Modifier(REPEATED, -earlier)
    if attack.rounds > 1:
        yield Modifier(FIRE_MODE, 1 - attack.rounds, f"{attack.rounds} rounds")
    if TargetSituation.IN_AREA in attack.plights:
        yield Modifier(AREA, -2)
    if attack.choke:
        yield Modifier(CHOKE, _CHOKES[attack.choke], attack.choke.value)
    if attack.countered:
        yield Modifier(SPELL_DEFENCE, attack.countered)
    yield from spell_boosts(defender, "defence")


def _reach(defender: CharacterPiece, attack: AttackData) -> Iterator[Modifier]:
    if attack.reach is not None:
        weapons = (defender.sheet.weapon("unarmed"), *defender.sheet.weapons.values())
        if (
            difference := max((reach_with(defender, each) for each in weapons if each.is_melee), default=0)
            - attack.reach
        ):
            yield Modifier(LONGER_REACH if difference > 0 else SHORTER_REACH, difference)
