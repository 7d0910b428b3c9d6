"""Verifiable dice.

A session starts by publishing the hashes of two secret seeds. Every roll is computed from a seed, so once the seed is
revealed, anyone can check the rolls.
"""

import hmac
from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from rollwright.engine.base.core_rules import ENTERED_DICE, SESSION
from rollwright.engine.base.refusal import illegal
from rollwright.engine.state.model import TableState
from rollwright.events.audience import ALL, GM
from rollwright.events.canonical import canonical, digest
from rollwright.events.catalogue import Draw, Seed

SCHEME = "hmac-sha256-1"
SEED_BYTES = 32

Random = Callable[[int], bytes]
"""A function that returns that many random bytes. The engine has no randomness of its own."""


class Seeds(Struct, frozen=True):
    """A session's two seeds, in hex: `open` for public rolls and `sealed` for secret ones."""

    open: str
    sealed: str


def commitment(seed: str) -> str:
    """The hash of a seed, which is published before any roll is made with it."""
    return digest("seed", seed.encode())


def lane_for(sender: str, audience: str) -> str:
    """The lane of a roll, which is the sequence that it is numbered in.

    Each sender has a separate lane for each secret audience, so a gap in the numbers never reveals a secret roll.
    """
    return sender if audience in (ALL, sender) else f"{sender}/{audience}"


def sender_of(lane: str) -> str:
    """The seat that a lane belongs to. Seat names cannot contain a slash."""
    return lane.partition("/")[0]


def faces_of(seed: str, draw: Draw, count: int, sides: int) -> tuple[int, ...]:
    """Compute the faces of a roll from its seed.

    The number of sides is left out of the HMAC, like everything else that a host could vary to get a different result.
    """
    key = bytes.fromhex(seed)
    messages = (canonical((draw.cut, draw.lane, draw.roll, index)) for index in range(count))
    return tuple(1 + int.from_bytes(hmac.digest(key, message, "sha256")) % sides for message in messages)


class DiceSource(Protocol):
    """Where a referee gets its dice: from the live seeds, or from a log when entries are re-run."""

    def open_session(self) -> tuple[str, str]:
        """Start a session. Returns the hashes of its open and sealed seeds."""

    def close_session(self) -> str | None:
        """End the session. Returns its open seed, if that is known."""

    def faces(self, draw: Draw, count: int, sides: int) -> tuple[int, ...]: ...


class LiveDice:
    """The dice for real play, computed from the session's seeds."""

    def __init__(self, seeds: Seeds | None, random: Random) -> None:
        self.seeds = seeds
        self._random = random

    def open_session(self) -> tuple[str, str]:
        self.seeds = Seeds(self._random(SEED_BYTES).hex(), self._random(SEED_BYTES).hex())
        return commitment(self.seeds.open), commitment(self.seeds.sealed)

    def close_session(self) -> str | None:
        seeds, self.seeds = self.seeds, None
        return seeds.open if seeds else None

    def faces(self, draw: Draw, count: int, sides: int) -> tuple[int, ...]:
        if self.seeds is None:
            raise illegal(SESSION, "This session's seeds are lost; the GM must end the session before anyone can roll")
        return faces_of(self.seeds.open if draw.seed is Seed.OPEN else self.seeds.sealed, draw, count, sides)


class MissingDice(Exception):
    """During a what-if, an action needed a die that was never rolled. The action stops at that point."""


class PreviewDice:
    """The dice for trying a command out. They use no seed, and every die shows its middle face."""

    def open_session(self) -> tuple[str, str]:
        return "", ""

    def close_session(self) -> str | None:
        return None

    def faces(self, draw: Draw, count: int, sides: int) -> tuple[int, ...]:
        return ((sides + 1) // 2,) * count


def may_enter_dice(state: TableState, seat: str) -> bool:
    who = state.options.get(ENTERED_DICE.id, ENTERED_DICE.values[0])
    return who == "all" or (who == "gm" and seat == GM)
