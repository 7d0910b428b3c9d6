"""Awarding and spending experience, and refilling points for a new session."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from rollwright.engine.base.core_rules import EXPERIENCE, REFILL
from rollwright.engine.base.fields import Name, Text
from rollwright.engine.base.refusal import illegal, invalid
from rollwright.engine.decide.piece import PARTY, Piece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.system import system_of

_RECORD = "core:experience:"

Points = Annotated[int, Meta(ge=1, le=100_000)]


class ExperienceRecord(Struct, frozen=True):
    """One award, or one purchase if the `amount` is negative."""

    amount: int
    reason: str
    session: int


class Award(Command, frozen=True, tag="award"):
    """Give an `amount` of experience to a `piece`, with a `reason`. Leave out the piece for the whole party."""

    gm_only = True
    opens_session = False

    amount: Points
    reason: Text = ""
    piece: Name = PARTY

    def decide(self, table: Referee) -> None:
        hooks = system_of(table).by_hand
        if not (earners := [each for each in _pieces(table, self.piece) if hooks.experience_left(each) is not None]):
            raise invalid(f"nobody there can earn {hooks.experience}", "piece")
        for piece in earners:
            hooks.change_experience(piece, self.amount, 0)
            _record(piece, self.amount, self.reason)


class Spend(Command, frozen=True, tag="spend_experience"):
    """Record that a `piece` spends an `amount` of experience. The `reason` says on what. Then edit its sheet."""

    opens_session = False

    piece: Name
    amount: Points
    reason: Text = ""

    def decide(self, table: Referee) -> None:
        piece, hooks = table.controlled(self.piece), system_of(table).by_hand
        if (left := hooks.experience_left(piece) or 0) < self.amount:
            raise illegal(EXPERIENCE, f"{piece.name} has only {left} {hooks.experience} to spend")
        hooks.change_experience(piece, 0, self.amount)
        _record(piece, -self.amount, self.reason)


class Refill(Command, frozen=True, tag="refill"):
    """Refill a `piece`'s points for a new session, such as Fate or Edge. Leave out the piece for the whole party."""

    gm_only = True

    piece: Name = PARTY

    def decide(self, table: Referee) -> None:
        if not (hooks := system_of(table).by_hand).refills:
            raise invalid("this game has nothing to refill")
        for piece in _pieces(table, self.piece):
            hooks.refill(piece)
        if self.piece == PARTY:
            table.tell("refilled", f"The party's {hooks.refills} is refilled", REFILL)


def experience_records(piece: Piece[Any]) -> list[ExperienceRecord]:
    """A piece's awards and purchases, oldest first."""
    found = (piece.facts.get(name, ExperienceRecord) for name in piece.facts.names() if name.startswith(_RECORD))
    return list(filter(None, found))


def _pieces(table: Referee, name: str) -> list[Piece[Any]]:
    members = table.members(name)
    return members if members or (name == PARTY and name not in table.state.pieces) else [table.visible(name)]


def _record(piece: Piece[Any], amount: int, reason: str) -> None:
    record = ExperienceRecord(amount, reason, piece.table.state.sessions)
    piece.facts.set(f"{_RECORD}{len(experience_records(piece)) + 1:05}", record)
    what = f"{'earns' if amount > 0 else 'spends'} {abs(amount)} {system_of(piece.table).by_hand.experience}"
    piece.note("experience", f"{what}: {reason}" if reason else what, EXPERIENCE)
