"""Naming the table and its seats, retiring a seat, and lending a character."""

from typing import Any

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from rollwright.engine.base.core_rules import LOAN, PROMPT, SEATS
from rollwright.engine.base.fields import Label, Name
from rollwright.engine.base.refusal import Code, Refusal, illegal, invalid, unknown
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.mechanics.reveal import hand_over
from rollwright.engine.state.settings import SETTINGS, active_players, seat_name, settings_of
from rollwright.events.audience import ALL, GM

# The fact that names the seat that a lent piece goes back to.
LENT_BY = "core:lent_by"


class EditTable(Command, frozen=True, tag="edit_table"):
    """Give the table a `name`. An `archived` table is folded away in the host's list, and can still be opened."""

    gm_only = True
    opens_session = False

    name: Label | UnsetType = UNSET
    archived: bool | UnsetType = UNSET

    def decide(self, table: Referee) -> None:
        if self.name is not UNSET:
            change_settings(table, name=(name := self.name.strip()))
            table.tell("named", f"The table is now called {name}" if name else "The table has no name now", SEATS)
        if self.archived is not UNSET:
            change_settings(table, archived=self.archived)
            table.tell("archived", f"The table is {'archived' if self.archived else 'back in use'}", SEATS)


class EditSeat(Command, frozen=True, tag="edit_seat"):
    """Give a player's `seat` a new display `name`, or set whether it is `retired`.

    A retired seat can send no commands, and its pieces go to the GM.
    """

    gm_only = True
    opens_session = False

    seat: Name
    name: Name | UnsetType = UNSET
    retired: bool | UnsetType = UNSET

    def decide(self, table: Referee) -> None:
        if self.seat not in table.players:
            raise unknown("player", self.seat, table.players, "seat")
        if self.name is not UNSET:
            self._rename(table, self.name.strip())
        if self.retired is not UNSET:
            self._retire(table, self.retired)

    def _rename(self, table: Referee, name: str) -> None:
        others = (each for each in (ALL, *table.state.seats) if each != self.seat)
        if not name or name.casefold() in (
            x.casefold() for seat in others for x in (seat, seat_name(table.state, seat))
        ):
            raise invalid("that name is taken; choose another" if name else "give a name", "name")
        table.tell("renamed", f"{seat_name(table.state, self.seat)} now goes by {name}", SEATS)
        change_settings(table, seat_names=settings_of(table.state).seat_names | {self.seat: name})

    def _retire(self, table: Referee, retired: bool) -> None:
        if retired and not table.has_gm and active_players(table.state) == [self.seat]:
            raise illegal(SEATS, "The last seat at a table with no GM cannot be retired")
        for piece in table.pieces() if retired else ():
            if piece.facts.get(LENT_BY, str) == self.seat:
                piece.facts.set(LENT_BY, GM, public=True)
            if piece.owner == self.seat:
                _pass_to(piece, piece.facts.get(LENT_BY, str) or GM)
                piece.facts.clear(LENT_BY)
        others = {*settings_of(table.state).retired} - {self.seat}
        change_settings(table, retired=tuple(sorted(others | {self.seat} if retired else others)))
        table.tell(
            "retired", f"{seat_name(table.state, self.seat)} {'leaves' if retired else 'rejoins'} the table", SEATS
        )


class Lend(Command, frozen=True, tag="lend"):
    """Let the seat `to` play a `piece` until the session ends. Lend it to its owner to give it back sooner."""

    subject = "piece"

    piece: Name
    to: Name

    def decide(self, table: Referee) -> None:
        piece = table.visible(self.piece)
        owner = piece.facts.get(LENT_BY, str) or piece.owner or GM
        if table.seat not in (GM, owner) and (table.seat, self.to) != (piece.owner, owner):
            raise Refusal(Code.FORBIDDEN, f"only its owner or the GM may lend {piece.name}")
        if self.to not in (seats := (*[GM] * table.has_gm, *active_players(table.state))):
            raise unknown("seat", self.to, seats, "to")
        if self.to == (piece.owner or GM):
            raise illegal(LOAN, f"That seat already plays {piece.name}")
        _pass_to(piece, self.to)
        if self.to == owner:
            _end_loan(piece)
        else:
            piece.facts.set(LENT_BY, owner, public=True)
            piece.tell("lent", f"is lent to {_called(table, self.to)} for this session", LOAN)


def change_settings(table: Referee, **changes: Any) -> None:
    table.facts.set(SETTINGS, replace(settings_of(table.state), **changes), public=True)


def return_loans(table: Referee) -> None:
    for piece in table.pieces():
        if owner := piece.facts.get(LENT_BY, str):
            _pass_to(piece, owner)
            _end_loan(piece)


def _end_loan(piece: Piece[Any]) -> None:
    piece.facts.clear(LENT_BY)
    piece.tell("returned", f"goes back to {_called(piece.table, piece.owner or GM)}", LOAN)


def _pass_to(piece: Piece[Any], seat: str) -> None:
    if piece.hidden and piece.table.state.is_held(piece.id):
        raise illegal(PROMPT, f"Answer or cancel the open prompt before {piece.name} changes hands")
    hand_over(piece, None if seat == GM else seat)


def _called(table: Referee, seat: str) -> str:
    return "the GM" if seat == GM else seat_name(table.state, seat)
