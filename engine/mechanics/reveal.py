"""Telling a piece afresh when its audience changes, so that every seat's events still fold to its view."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Any

from msgspec.structs import replace

from rollwright.engine.base.core_rules import HIDDEN, PROMPT
from rollwright.engine.base.limits import MAX_NAME
from rollwright.engine.base.refusal import illegal
from rollwright.engine.decide.facts import Facts
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.engine.mechanics import combat
from rollwright.engine.state.model import PieceState, TableState
from rollwright.engine.state.visibility import fact_audience, sheet_audience, visible_to
from rollwright.events import catalogue as ev
from rollwright.events.audience import narrowest


def show_again(table: Referee, piece: PieceState) -> None:
    """Replace a piece with this version of it, whose owner, hiding or openness may differ."""
    before = table.state
    old_face, new_face = visible_to(before.pieces[piece.id]), visible_to(piece)
    links = list(facts_about(before, piece.id)) if old_face != new_face else []
    for holder, name, fact in links:
        table.emit(fact_audience(before, holder, fact), ev.FactCleared(name, holder))
    if narrowest(old_face, new_face) != old_face:
        table.emit(old_face, ev.PieceWithdrawn(piece.id))
    _show(table, piece)
    _set_facts(table, links)
    if before.combat and old_face != new_face and piece.id in before.combat.order:
        combat.announce(table, before, before.combat)


def facts_about(state: TableState, piece: str) -> Iterator[tuple[str | None, str, ev.Fact]]:
    """Holder, name and fact, for each fact of the table or of another piece that is about this one."""
    for holder in (None, *sorted(state.pieces.keys() - {piece})):
        for name, fact in sorted(state.facts_of(holder).items()):
            if fact.about == piece:
                yield holder, name, fact


def _show(table: Referee, piece: PieceState) -> None:
    conditions = tuple(sorted(piece.conditions.items()))
    table.emit(
        visible_to(piece),
        ev.PieceShown(piece.id, piece.name, piece.owner, piece.hidden, piece.open, piece.at, conditions),
    )
    sheet = ev.SheetShown(piece.id, piece.sheet, tuple(sorted(piece.tracks.items())), piece.reactions)
    table.emit(sheet_audience(table.state, piece), sheet)
    _set_facts(table, [(piece.id, name, fact) for name, fact in sorted(piece.facts.items())])


def _set_facts(table: Referee, facts: Sequence[tuple[str | None, str, ev.Fact]]) -> None:
    for holder, name, fact in facts:
        table.emit(fact_audience(table.state, holder, fact), ev.FactSet(name, fact, holder))


def hand_over(piece: Piece[Any], owner: str | None) -> None:
    """Give a piece to a player, or with None to the GM."""
    if owner != piece.state.owner:
        show_again(piece.table, replace(piece.state, owner=owner))


def take_off(piece: Piece[Any]) -> None:
    """Remove a piece from the table, with its place in the combat and all facts about it."""
    table = piece.table
    combat.leave(table, piece.id)
    for holder, name, _ in facts_about(table.state, piece.id):
        Facts(table, holder).clear(name)
    table.emit(piece.visible_to, ev.PieceRemoved(piece.id))


def free_hidden_ids(table: Referee, ids: Collection[str]) -> None:
    """Give another id to each hidden piece that has one of these, so that a player's new pieces can take them.

    To refuse the new piece, or to give it another id, would tell the players that the hidden one is there.
    """
    for piece in [table.piece(key) for key in sorted(ids) if key in table.state.pieces]:
        if not piece.hidden:
            continue
        if table.state.is_held(piece.id):
            raise illegal(PROMPT, "No pieces can be added until every open choice is made")
        spare = (f"hidden{number}_{piece.id}"[:MAX_NAME] for number in count(1))
        moved = replace(piece.state, id=next(key for key in spare if key not in table.state.pieces and key not in ids))
        take_off(piece)
        _show(table, replace(moved, facts={name: x for name, x in moved.facts.items() if x.about != piece.id}))
        table.piece(moved.id).tell("new_id", f"now has the id {moved.id}, as a new piece needs {piece.id}", HIDDEN)
