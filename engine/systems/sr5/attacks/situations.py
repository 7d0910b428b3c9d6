"""The attacker's rows of the situational and melee tables."""

from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from rollwright.engine import Change, Modifier, Rule
from rollwright.engine.systems.sr5.character.penalties import is_running
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.weapons.environment import Column, total
from rollwright.engine.systems.sr5.weapons.vision import as_seen_by

REPLACES_LIGHT = Change(
    2,
    "Blind fire no longer adds to darkness or glare.",
    was="-6 against a target out of sight, on top of the environment.",
)
BLIND_FIRE = Rule(
    "sr5.ranged.blind-fire",
    "Blind fire",
    "-6 against a target out of sight. It takes the place of light and glare, and adds to the rest of the environment.",
    changes=(REPLACES_LIGHT,),
)
FROM_VEHICLE = Rule("sr5.ranged.from-vehicle", "Firing from a moving vehicle", "-2 to a ranged attack.")
IN_MELEE = Rule("sr5.ranged.in-melee", "Attacker in melee", "-3 to a ranged attack.")
RUNNING = Rule("sr5.ranged.running", "Attacker running", "-2 to a ranged attack.")
OFFHAND = Rule("sr5.ranged.offhand", "Firing with the off hand", "-2 to a ranged attack.")
IMAGING = Rule("sr5.ranged.imaging-from-cover", "Firing from cover by imaging device", "-3 to a ranged attack.")
WOUNDED = Rule("sr5.ranged.wounded", "Attacker wounded", "A ranged attack takes the wound modifier.")

CHARGE = Rule("sr5.melee.charge", "Charge", "+2 to a melee attack made at a run, in place of the -2 for running.")
SUPERIOR = Rule("sr5.melee.superior-position", "Superior position", "+2 in melee, if the GM grants it.")
OPPONENT_PRONE = Rule("sr5.melee.opponent-prone", "Opponent prone", "+1 to a melee attack.")
TOUCH = Rule("sr5.melee.touch-only", "Touch only", "+2 in melee. A tie connects, and net hits add no damage.")
FRIENDS = Rule("sr5.melee.friends", "Friends in melee", "+1 to a melee attack.")
PRONE = Rule("sr5.melee.prone", "Attacker prone", "-1 to a melee attack.")
MELEE_OFFHAND = Rule("sr5.melee.offhand", "Striking with the off hand", "-2 to a melee attack.")
MELEE_WOUNDED = Rule("sr5.melee.wounded", "Attacker wounded", "A melee attack takes the wound modifier.")
MELEE_ENVIRONMENT = Rule(
    "sr5.melee.environment",
    "Environment in melee",
    "Only visibility, light and glare count. If they hinder both sides equally they are ignored, and otherwise the "
    "attacker takes its own in full.",
)
CALLED_SHOT = Rule("sr5.called-shot", "Called shot", "A Free Action and -4. One to the vitals adds 2 to the damage.")


class Circumstance(StrEnum):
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

    __aliases__ = {"off_hand": "offhand"}


Circumstances = Annotated[tuple[Circumstance, ...], Meta(max_length=20)]

_RANGED = {
    Circumstance.BLIND_FIRE: Modifier(BLIND_FIRE, -6),
    Circumstance.FROM_VEHICLE: Modifier(FROM_VEHICLE, -2),
    Circumstance.IN_MELEE: Modifier(IN_MELEE, -3),
    Circumstance.OFFHAND: Modifier(OFFHAND, -2),
    Circumstance.IMAGING_FROM_COVER: Modifier(IMAGING, -3),
}
_MELEE = {
    Circumstance.SUPERIOR_POSITION: Modifier(SUPERIOR, +2),
    Circumstance.TOUCH_ONLY: Modifier(TOUCH, +2),
    Circumstance.FRIENDS_IN_MELEE: Modifier(FRIENDS, +1),
    Circumstance.OFFHAND: Modifier(MELEE_OFFHAND, -2),
}


def is_called(stated: Collection[Circumstance]) -> bool:
    return Circumstance.CALLED_SHOT in stated or Circumstance.VITALS in stated


def at_range(attacker: Runner, stated: Collection[Circumstance]) -> Iterator[Modifier]:
    yield from _stated(stated, _RANGED, _MELEE, "only in melee")
    if is_running(attacker):
        yield Modifier(RUNNING, -2)


def in_melee(attacker: Runner, target: Runner, stated: Collection[Circumstance]) -> Iterator[Modifier]:
    yield from _stated(stated, _MELEE, _RANGED, "only at range")
    if is_running(attacker):
        yield Modifier(CHARGE, +2)
        yield Modifier(RUNNING, -2, suppressed="a charge ignores it")
    if target.has("prone"):
        yield Modifier(OPPONENT_PRONE, +1)
    if attacker.has("prone"):
        yield Modifier(PRONE, -1)


def melee_environment(
    attacker: Runner, own: Mapping[Column, int], target: Runner, theirs: Mapping[Column, int]
) -> Iterator[Modifier]:
    mine, other = (
        as_seen_by(piece, {column: row for column, row in rows.items() if column is not Column.WIND})
        for piece, rows in ((attacker, own), (target, theirs))
    )
    equal = total(mine) == total(other) or (own == theirs and total(mine) > total(other))
    yield from (each.unless(equal and bool(total(mine)), "it hinders the target as much") for each in mine)
    if own[Column.WIND]:
        yield from (
            each.unless(True, "only at range") for each in as_seen_by(attacker, {Column.WIND: own[Column.WIND]})
        )
    if total(mine):
        yield Modifier(MELEE_ENVIRONMENT, 0, "ignored" if equal else "not the same for both")


def _stated(
    stated: Collection[Circumstance],
    rows: Mapping[Circumstance, Modifier],
    others: Mapping[Circumstance, Modifier],
    reason: str,
) -> Iterator[Modifier]:
    for each in Circumstance:
        if each in stated and (row := rows.get(each) or others.get(each)):
            yield row.unless(each not in rows, reason)
    if is_called(stated):
        yield Modifier(CALLED_SHOT, -4)
