"""Throwing a pool of d6 and reading it."""

from collections.abc import Sequence
from enum import IntEnum

from rollwright.engine import Check, Origin, Rule

HITS = Rule("sr5.hits", "Dice pool", "Roll a d6 for each point of the pool. Every 5 or 6 is a hit.")
EMPTY_POOL = Rule(
    "sr5.empty-pool",
    "Size of a pool",
    "A pool of 0 or less is not rolled, and has no hits and no glitch; Edge adds its dice to 0. A pool stops at 500.",
    Origin.DEFAULT,
)
GLITCH = Rule(
    "sr5.glitch",
    "Glitch",
    "More than half of the pool showing 1 is a glitch, and with no hits a critical glitch. The GM says what it does.",
)

MAX_POOL = 500


class Glitch(IntEnum):
    NONE = 0
    GLITCH = 1
    CRITICAL_GLITCH = 2


def hits_in(faces: Sequence[int]) -> int:
    return sum(face >= 5 for face in faces)


def glitch_in(faces: Sequence[int], pool: int) -> Glitch:
    """`faces` may be more than the pool, if sixes were rolled again."""
    if pool <= 0 or 2 * faces.count(1) <= pool:
        return Glitch.NONE
    return Glitch.GLITCH if hits_in(faces) else Glitch.CRITICAL_GLITCH


def exploding(check: Check, count: int) -> tuple[int, ...]:
    """Each 6 brings another die."""
    faces: tuple[int, ...] = ()
    while thrown := check.roll(count, 6):
        faces, count = faces + thrown, thrown.count(6)
    return faces
