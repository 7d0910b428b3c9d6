"""Rounds and turns. The game's `Turns` says who is next; this keeps time and keeps hidden pieces hidden."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from rollwright.engine.piece import Piece
from rollwright.engine.referee import Referee
from rollwright.engine.state import Combat, TableState
from rollwright.engine.system import Turn
from rollwright.engine.visibility import combat_seen
from rollwright.events.audience import ALL, GM
from rollwright.events.catalogue import CombatEnded, CombatStarted, Moment, OrderSet, TurnStarted

_ANNOUNCEMENTS: tuple[Callable[[Combat], OrderSet | TurnStarted], ...] = (
    lambda combat: OrderSet(combat.order),
    lambda combat: TurnStarted(combat.round, combat.acting, combat.phase),
)


def start(table: Referee, pieces: Sequence[Piece[Any]]) -> None:
    table.emit(ALL, CombatStarted())
    order = table.system.turns.arrange(table, [], pieces)
    _begin(table, order, 1, table.system.turns.next(table, order, None))


def end(table: Referee) -> None:
    _expire_all(table, Moment.ROUND_END)
    _expire_all(table, Moment.COMBAT_END)
    table.emit(ALL, CombatEnded())


def end_turn(table: Referee, combat: Combat) -> None:
    for piece in map(table.piece, combat.acting):
        table.system.turns.ending(table, piece)
        piece.expire(Moment.TURN_END)
    _advance(table, combat)


def join(table: Referee, piece: Piece[Any]) -> None:
    """Bring a piece into a combat that is on, unless it is hidden or takes no turns."""
    combat = table.state.combat
    if combat and piece.sheet.takes_turns and not piece.state.hidden and piece.id not in combat.order:
        order = table.system.turns.arrange(table, list(map(table.piece, combat.order)), [piece])
        announce(table, table.state, replace(combat, order=tuple(each.id for each in order)))


def leave(table: Referee, piece: str) -> None:
    """Take a piece out of the combat, passing the turn on if it was that piece's alone."""
    if (combat := table.state.combat) and combat.acting == (piece,):
        _advance(table, combat, leaving=piece)
    if combat := table.state.combat:
        order, acting = (tuple(each for each in ids if each != piece) for ids in (combat.order, combat.acting))
        announce(table, table.state, replace(combat, order=order, acting=acting))


def announce(table: Referee, before: TableState, combat: Combat) -> None:
    """Make `combat` the state, telling each audience its own share if that differs from what it had `before`.

    A narrower audience's event overrides a wider one's, so the GM's comes last.
    """
    assert before.combat is not None
    pieces = (*before.pieces.values(), *table.state.pieces.values())
    owners = sorted({piece.owner for piece in pieces if piece.hidden and piece.owner})
    for event_of in _ANNOUNCEMENTS:
        public = last = None
        for seat in (ALL, *owners, GM):
            wanted = event_of(combat_seen(table.state, seat, combat))
            known = (last if seat == GM else public) or event_of(combat_seen(before, seat, before.combat))
            if wanted != known:
                table.emit(seat, last := wanted)
                public = wanted if seat == ALL else public


def _advance(table: Referee, combat: Combat, leaving: str | None = None) -> None:
    turns, order = table.system.turns, list(map(table.piece, combat.order))
    if turn := turns.next(table, order, Turn(combat.acting, combat.phase)):
        _begin(table, order, combat.round, turn)
        return
    # Time passes for a piece that had no turn, too.
    had_turns = {piece.id for piece in order if turns.can_act(piece)}
    for piece in table.pieces():
        if piece.id not in had_turns:
            piece.expire(Moment.TURN_START)
            piece.expire(Moment.TURN_END)
    _expire_all(table, Moment.ROUND_END)
    staying = turns.arrange(table, [piece for piece in order if piece.id != leaving], [])
    _begin(table, staying, combat.round + 1, turns.next(table, staying, None))


def _begin(table: Referee, order: Sequence[Piece[Any]], round_number: int, turn: Turn | None) -> None:
    acting, phase = turn or Turn(())
    announce(table, table.state, Combat(tuple(piece.id for piece in order), round_number, acting, phase))
    for piece in map(table.piece, acting):
        piece.expire(Moment.TURN_START)
        table.system.turns.started(table, piece)


def _expire_all(table: Referee, moment: Moment) -> None:
    for piece in table.pieces():
        piece.expire(moment)
    table.facts.expire(moment)
