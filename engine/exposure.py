"""Telling a piece afresh when its audience changes, so that every seat's events still fold to its view."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from rollwright.engine import combat
from rollwright.engine.piece import Piece
from rollwright.engine.referee import Referee
from rollwright.engine.state import PieceState, TableState
from rollwright.engine.visibility import face_audience, fact_audience, sheet_audience
from rollwright.events import catalogue as ev
from rollwright.events.audience import narrowest


def show_again(table: Referee, piece: PieceState) -> None:
    """Replace a piece with this version of it, whose owner, hiding or openness may differ."""
    before = table.state
    old_face, new_face = face_audience(before.pieces[piece.id]), face_audience(piece)
    links = list(facts_about(before, piece.id)) if old_face != new_face else []
    for holder, name, fact in links:
        table.emit(fact_audience(before, holder, fact), ev.FactCleared(name, holder))
    if narrowest(old_face, new_face) != old_face:
        table.emit(old_face, ev.PieceWithdrawn(piece.id))
    conditions = tuple(sorted(piece.conditions.items()))
    table.emit(
        new_face,
        ev.PieceShown(piece.id, piece.name, piece.owner, piece.hidden, piece.open, piece.at, conditions),
    )
    sheet = ev.SheetShown(piece.id, piece.sheet, tuple(sorted(piece.tracks.items())), piece.reactions)
    table.emit(sheet_audience(table.state, piece), sheet)
    _set_facts(table, [(piece.id, name, fact) for name, fact in sorted(piece.facts.items())] + links)
    if before.combat and old_face != new_face and piece.id in before.combat.order:
        combat.announce(table, before, before.combat)


def facts_about(state: TableState, piece: str) -> Iterator[tuple[str | None, str, ev.Fact]]:
    """Holder, name and fact, for each fact of the table or of another piece that is about this one."""
    for holder in (None, *sorted(state.pieces.keys() - {piece})):
        for name, fact in sorted(state.facts_of(holder).items()):
            if fact.about == piece:
                yield holder, name, fact


def _set_facts(table: Referee, facts: Sequence[tuple[str | None, str, ev.Fact]]) -> None:
    for holder, name, fact in facts:
        table.emit(fact_audience(table.state, holder, fact), ev.FactSet(name, fact, holder))


def hand_over(piece: Piece[Any], owner: str | None) -> None:
    """Give a piece to a player, or with None to the GM."""
    if owner != piece.state.owner:
        show_again(piece.table, replace(piece.state, owner=owner))
