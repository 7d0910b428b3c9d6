"""Verifiable dice: seeds, the commitment to them, and the face that a draw gives."""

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
"""Gives that many unpredictable bytes. The engine has none of its own."""


class Seeds(Struct, frozen=True):
    """A session's two seeds, in hex."""

    open: str
    sealed: str


def commitment(seed: str) -> str:
    return digest("seed", seed.encode())


def lane_for(sender: str, audience: str) -> str:
    """Whoever sees one roll of a lane sees them all, so its numbers give no secret roll away."""
    return sender if audience in (ALL, sender) else f"{sender}/{audience}"


def sender_of(lane: str) -> str:
    """No seat has a slash in its name."""
    return lane.partition("/")[0]


def faces_of(seed: str, draw: Draw, count: int, sides: int) -> tuple[int, ...]:
    """The number of sides stays out of the HMAC, as does all else that a host could vary."""
    key = bytes.fromhex(seed)
    messages = (canonical((draw.cut, draw.lane, draw.roll, index)) for index in range(count))
    return tuple(1 + int.from_bytes(hmac.digest(key, message, "sha256")) % sides for message in messages)


class DiceSource(Protocol):
    """Where a decision gets what it cannot work out: live seeds, or a log's record."""

    def open_session(self) -> tuple[str, str]:
        """The commitments to the open and the sealed seed."""

    def close_session(self) -> str | None:
        """The open seed, if it is known."""

    def faces(self, draw: Draw, count: int, sides: int) -> tuple[int, ...]: ...


class LiveDice:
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
            raise illegal(SESSION, "This session's seeds are lost; end it to roll again")
        return faces_of(self.seeds.open if draw.seed is Seed.OPEN else self.seeds.sealed, draw, count, sides)


class MissingDice(Exception):
    """In a what-if, an action needs a die that nobody rolled. What it has done so far stands."""


class PreviewDice:
    """For trying a command out: no seed is touched, and every die shows its middle face."""

    def open_session(self) -> tuple[str, str]:
        return "", ""

    def close_session(self) -> str | None:
        return None

    def faces(self, draw: Draw, count: int, sides: int) -> tuple[int, ...]:
        return ((sides + 1) // 2,) * count


def may_enter_dice(state: TableState, seat: str) -> bool:
    who = state.options.get(ENTERED_DICE.id, ENTERED_DICE.values[0])
    return who == "all" or (who == "gm" and seat == GM)
