"""The attacker's situational modifiers, at range and in melee."""

from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from rollwright.engine import Change, Modifier, Rule
from rollwright.engine.systems.sr5.character.penalties import is_running
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import VisionAid
from rollwright.engine.systems.sr5.weapons.environment import Column, modifier_total
from rollwright.engine.systems.sr5.weapons.vision import environment_for, is_implanted, vision_of

REPLACES_LIGHT = Change(
    2,
    "Blind fire no longer adds to darkness or glare.",
    was="-6 against a target out of sight, on top of the environment.",
)
BLIND_FIRE = Rule(
    "sr5.ranged.blind-fire",
    "Blind fire",
    "-6 against a target that cannot be seen. This replaces the modifiers for light and glare, and adds to the rest "
    "of the environment.",
    changes=(REPLACES_LIGHT,),
)
FROM_VEHICLE = Rule("sr5.ranged.from-vehicle", "Firing from a moving vehicle", "-2 to a ranged attack.")
IN_MELEE = Rule("sr5.ranged.in-melee", "Attacker in melee", "-3 to a ranged attack.")
RUNNING = Rule("sr5.ranged.running", "Attacker running", "-2 to a ranged attack.")
OFFHAND = Rule("sr5.ranged.offhand", "Firing with the off hand", "-2 to a ranged attack.")
IMAGING = Rule("sr5.ranged.imaging-from-cover", "Firing from cover by imaging device", "-3 to a ranged attack.")
WOUNDED = Rule("sr5.ranged.wounded", "Attacker wounded", "The wound modifier applies to a ranged attack.")

CHARGE = Rule(
    "sr5.melee.charge", "Charge", "+2 to a melee attack made while running, instead of the usual -2 for running."
)
SUPERIOR = Rule("sr5.melee.superior-position", "Superior position", "+2 in melee, if the GM grants it.")
OPPONENT_PRONE = Rule("sr5.melee.opponent-prone", "Opponent prone", "+1 to a melee attack.")
TOUCH = Rule(
    "sr5.melee.touch-only",
    "Touch only",
    "+2 to a melee attack that only needs to touch. It hits on a tie, and net hits add no damage.",
)
FRIENDS = Rule("sr5.melee.friends", "Friends in melee", "+1 to a melee attack.")
PRONE = Rule("sr5.melee.prone", "Attacker prone", "-1 to a melee attack.")
MELEE_OFFHAND = Rule("sr5.melee.offhand", "Striking with the off hand", "-2 to a melee attack.")
MELEE_WOUNDED = Rule("sr5.melee.wounded", "Attacker wounded", "The wound modifier applies to a melee attack.")
MELEE_ENVIRONMENT = Rule(
    "sr5.melee.environment",
    "Environment in melee",
    "Only visibility, light and glare count in melee. If they hinder both sides equally, they are ignored. Otherwise "
    "the attacker takes its full penalty.",
)
CALLED_SHOT = Rule(
    "sr5.called-shot",
    "Called shot",
    "A called shot takes a Free Action and is at -4. A shot to the vitals adds 2 to the damage.",
)
FLASH_PAK = Rule(
    "sr5.flash-pak",
    "Flash-pak",
    "-4 to an attack made while facing a flash-pak. Flare compensation makes that -2, or -1 if it is an augmentation.",
)


class AttackerSituation(StrEnum):
    """Something about the attacker or the shot that the table cannot know, so the attack has to state it."""

    BLIND_FIRE = auto()
    FROM_VEHICLE = auto()
    IN_MELEE = auto()
    OFFHAND = auto()
    IMAGING_FROM_COVER = auto()
    SUPERIOR_POSITION = auto()
    TOUCH_ONLY = auto()
    FRIENDS_IN_MELEE = auto()
    CALLED_SHOT = auto()
    VITALS = auto()
    FLASH_PAK = auto()

    __aliases__ = {"off_hand": "offhand"}


AttackerSituations = Annotated[tuple[AttackerSituation, ...], Meta(max_length=20)]

_RANGED = {
    AttackerSituation.BLIND_FIRE: Modifier(BLIND_FIRE, -6),
    AttackerSituation.FROM_VEHICLE: Modifier(FROM_VEHICLE, -2),
    AttackerSituation.IN_MELEE: Modifier(IN_MELEE, -3),
    AttackerSituation.OFFHAND: Modifier(OFFHAND, -2),
    AttackerSituation.IMAGING_FROM_COVER: Modifier(IMAGING, -3),
}
_MELEE = {
    AttackerSituation.SUPERIOR_POSITION: Modifier(SUPERIOR, +2),
    AttackerSituation.TOUCH_ONLY: Modifier(TOUCH, +2),
    AttackerSituation.FRIENDS_IN_MELEE: Modifier(FRIENDS, +1),
    AttackerSituation.OFFHAND: Modifier(MELEE_OFFHAND, -2),
}


def is_called_shot(stated: Collection[AttackerSituation]) -> bool:
    return AttackerSituation.CALLED_SHOT in stated or AttackerSituation.VITALS in stated


def ranged_modifiers(attacker: CharacterPiece, stated: Collection[AttackerSituation]) -> Iterator[Modifier]:
    yield from _stated(stated, _RANGED, _MELEE, "only in melee")
    yield from _flash_pak(attacker, stated)
    if is_running(attacker):
        yield Modifier(RUNNING, -2)


def melee_modifiers(
    attacker: CharacterPiece, target: CharacterPiece, stated: Collection[AttackerSituation]
) -> Iterator[Modifier]:
    yield from _stated(stated, _MELEE, _RANGED, "only at range")
    yield from _flash_pak(attacker, stated)
    if is_running(attacker):
        yield Modifier(CHARGE, +2)
        yield Modifier(RUNNING, -2, suppressed="a charge ignores it")
    if target.has("prone"):
        yield Modifier(OPPONENT_PRONE, +1)
    if attacker.has("prone"):
        yield Modifier(PRONE, -1)


def melee_environment(
    attacker: CharacterPiece, own: Mapping[Column, int], target: CharacterPiece, theirs: Mapping[Column, int]
) -> Iterator[Modifier]:
    """The environment's modifiers in melee. `own` and `theirs` are the rows where each of the two stands."""
    mine, other = (
        environment_for(piece, {column: row for column, row in rows.items() if column is not Column.WIND})
        for piece, rows in ((attacker, own), (target, theirs))
    )
    equal = modifier_total(mine) == modifier_total(other) or (
        own == theirs and modifier_total(mine) > modifier_total(other)
    )
    yield from (each.unless(equal and bool(modifier_total(mine)), "it hinders the target as much") for each in mine)
    if own[Column.WIND]:
        yield from (
            each.unless(True, "only at range") for each in environment_for(attacker, {Column.WIND: own[Column.WIND]})
        )
    if modifier_total(mine):
        yield Modifier(MELEE_ENVIRONMENT, 0, "ignored" if equal else "not the same for both")


def _flash_pak(attacker: CharacterPiece, stated: Collection[AttackerSituation]) -> Iterator[Modifier]:
    if AttackerSituation.FLASH_PAK in stated:
        shielded = VisionAid.FLARE_COMPENSATION in vision_of(attacker)
        yield Modifier(FLASH_PAK, -1 if is_implanted(attacker, "flare_compensation") else -2 if shielded else -4)


def _stated(
    stated: Collection[AttackerSituation],
    rows: Mapping[AttackerSituation, Modifier],
    others: Mapping[AttackerSituation, Modifier],
    reason: str,
) -> Iterator[Modifier]:
    """The modifiers for the stated situations.

    Those in `others` do not fit this attack, and are shown with `reason`.
    """
    for each in AttackerSituation:
        if each in stated and (row := rows.get(each) or others.get(each)):
            yield row.unless(each not in rows, reason)
    if is_called_shot(stated):
        yield Modifier(CALLED_SHOT, -4)
