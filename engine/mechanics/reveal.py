"""Hiding, revealing, reassigning and removing pieces.

When a piece's audience changes, the whole piece is logged again. That way, each seat can still rebuild its view of the
table from only the events that it sees.
"""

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
    """Replace a piece with this version, whose `owner`, `hidden` or `open` may differ, and log all of it again."""
    before = table.state
    old_audience, new_audience = visible_to(before.pieces[piece.id]), visible_to(piece)
    related_facts = list(facts_about(before, piece.id)) if old_audience != new_audience else []
    for holder, name, fact in related_facts:
        table.emit(fact_audience(before, holder, fact), ev.FactCleared(name, holder))
    if narrowest(old_audience, new_audience) != old_audience:
        table.emit(old_audience, ev.PieceWithdrawn(piece.id))
    _show(table, piece)
    _set_facts(table, related_facts)
    if before.combat and old_audience != new_audience and piece.id in before.combat.order:
        combat.announce(table, before, before.combat)


def facts_about(state: TableState, piece: str) -> Iterator[tuple[str | None, str, ev.Fact]]:
    """The facts about this piece that the table or other pieces hold, each as (holder, name, fact)."""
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
    """Give control of a piece to the player in the seat `owner`, or to the GM if it is None."""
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
    """Give a new id to any hidden piece that has one of these ids. Call it before a player adds pieces.

    Refusing the player's piece, or giving it a different id, would reveal that the hidden piece exists.
    """
    for piece in [table.piece(key) for key in sorted(ids) if key in table.state.pieces]:
        if not piece.hidden:
            continue
        if table.state.is_held(piece.id):
            raise illegal(PROMPT, "No pieces can be added until every open prompt is answered")
        spare = (f"hidden{number}_{piece.id}"[:MAX_NAME] for number in count(1))
        moved = replace(piece.state, id=next(key for key in spare if key not in table.state.pieces and key not in ids))
        take_off(piece)
        _show(table, replace(moved, facts={name: fact for name, fact in moved.facts.items() if fact.about != piece.id}))
        table.piece(moved.id).tell("new_id", f"now has the id {moved.id}, because a new piece needs {piece.id}", HIDDEN)
