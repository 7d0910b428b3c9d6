"""Counting hits and glitches in a pool of d6."""

from collections.abc import Sequence
from enum import IntEnum

from rollwright.engine import Check, Origin, Rule

HITS = Rule("sr5.hits", "Dice pool", "Roll a d6 for each point of the pool. Every 5 or 6 is a hit.")
EMPTY_POOL = Rule(
    "sr5.empty-pool",
    "Pool size",
    "A pool of 0 dice or fewer is not rolled, so it has no hits and no glitch. Edge dice are added to such a pool as "
    "if it were 0. A pool has at most 500 dice.",
    Origin.DEFAULT,
)
GLITCH = Rule(
    "sr5.glitch",
    "Glitch",
    "A roll is a glitch if more than half of the pool shows 1. A glitch with no hits is a critical glitch. The GM "
    "decides what happens.",
)

MAX_POOL = 500


class Glitch(IntEnum):
    """How badly a roll glitched."""

    NONE = 0
    GLITCH = 1
    CRITICAL_GLITCH = 2


def hits_in(faces: Sequence[int]) -> int:
    return sum(face >= 5 for face in faces)


def glitch_in(faces: Sequence[int], pool: int) -> Glitch:
    """There may be more `faces` than dice in the `pool`, if sixes exploded."""
    if pool <= 0 or 2 * faces.count(1) <= pool:
        return Glitch.NONE
    return Glitch.GLITCH if hits_in(faces) else Glitch.CRITICAL_GLITCH


def exploding(check: Check, count: int) -> tuple[int, ...]:
    """Roll `count` dice, and one more for every 6."""
    faces: tuple[int, ...] = ()
    while thrown := check.roll(count, 6):
        faces, count = faces + thrown, thrown.count(6)
    return faces
