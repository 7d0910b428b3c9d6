"""Rounds and turns. The game's `Turns` says who is next; this keeps time and keeps hidden pieces hidden."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from rollwright.engine.decide.hooks import Turn
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.state.model import Combat, TableState
from rollwright.engine.state.visibility import combat_seen
from rollwright.events.audience import ALL, GM, narrowest
from rollwright.events.catalogue import CombatEnded, CombatStarted, Moment, OrderSet, TurnStarted

_ANNOUNCEMENTS: tuple[Callable[[Combat], OrderSet | TurnStarted], ...] = (
    lambda combat: OrderSet(combat.order),
    lambda combat: TurnStarted(combat.round, combat.acting, combat.phase),
)


def start(table: Referee, pieces: Sequence[Piece[Any]]) -> None:
    table.emit(ALL, CombatStarted())
    _play_on(table, system_of(table).turns.arrange(table, [], pieces), 1, None)


def end_combat(table: Referee) -> None:
    """A game may call this at any time, also from its `Turns`."""
    system_of(table).turns.ended(table)
    _expire_all(table, Moment.ROUND_END)
    _expire_all(table, Moment.COMBAT_END)
    table.emit(ALL, CombatEnded())


def end_turn(table: Referee, combat: Combat) -> None:
    for piece in map(table.piece, combat.acting):
        _end_turn_of(piece)
    _advance(table, combat)


def join(table: Referee, pieces: Sequence[Piece[Any]]) -> None:
    """Bring pieces into a combat that is on, but for those that are hidden or take no turns."""
    if (combat := table.state.combat) is None:
        return
    able = (piece for piece in pieces if piece.sheet.takes_turns and not piece.state.hidden)
    if joining := [piece for piece in able if piece.id not in combat.order]:
        order = system_of(table).turns.arrange(table, list(map(table.piece, combat.order)), joining)
        announce(table, table.state, replace(combat, order=tuple(each.id for each in order)))


def leave(table: Referee, piece: str) -> None:
    """Take a piece out of the combat, passing the turn on if it was that piece's alone."""
    if (combat := table.state.combat) and combat.acting == (piece,):
        _advance(table, combat, leaving=piece)
    if combat := table.state.combat:
        order, acting = (tuple(each for each in ids if each != piece) for ids in (combat.order, combat.acting))
        announce(table, table.state, replace(combat, order=order, acting=acting))


def restart_round(table: Referee, order: Sequence[Piece[Any]] | None = None) -> None:
    """Take this order, or ask the game for it again. If another piece now leads it, give that one the turn."""
    combat = table.state.combat
    assert combat is not None
    leading = combat.acting if order else combat.order[:1]
    order = order or system_of(table).turns.arrange(table, list(map(table.piece, combat.order)), [])
    if order and order[0].id not in leading:
        _play_on(table, order, combat.round, None)
    else:
        announce(table, table.state, replace(combat, order=tuple(piece.id for piece in order)))


def place_among(piece: Piece[Any], tied: Sequence[Piece[Any]]) -> int:
    """How many of the pieces that it ties with for initiative go before this one, by a die with the purpose `tie`."""
    if not tied:
        return 0
    audience = narrowest(*(each.sheet_audience for each in (piece, *tied)))
    return piece.table.roll("tie", 1, len(tied) + 1, audience, piece.id)[0] - 1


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
    order = list(map(table.piece, combat.order))
    _play_on(table, order, combat.round, Turn(combat.acting, combat.phase), leaving)


def _play_on(
    table: Referee, order: Sequence[Piece[Any]], number: int, last: Turn | None, leaving: str | None = None
) -> None:
    """Go on to the next turn in which anyone can act. If the next round has none either, stop at its end."""
    turns, last_round = system_of(table).turns, number + 1
    while True:
        while (last is None or last.acting or last.phase) and (turn := turns.next(table, order, last)):
            if not table.in_combat:
                return
            order = list(map(table.piece, turn.order)) or order
            if leaving in turn.acting:
                order = [piece for piece in order if piece.id != leaving]
            last = turn._replace(acting=tuple(each for each in turn.acting if each != leaving))
            if _begin(table, order, number, last):
                return
        if not table.in_combat:
            return
        if number == last_round:
            announce(table, table.state, Combat(tuple(piece.id for piece in order), number))
            return
        _end_round(table, order)
        if not table.in_combat:
            return
        order = turns.arrange(table, [piece for piece in order if piece.id != leaving], [])
        number, last = number + 1, None


def _begin(table: Referee, order: Sequence[Piece[Any]], number: int, turn: Turn) -> bool:
    """Whether anyone can act. For a piece that cannot, the turn passes at once, with all that it brings."""
    turns, acting = system_of(table).turns, []
    for piece in map(table.piece, turn.acting):
        piece.expire(Moment.TURN_START)
        if turns.can_act(piece):
            acting.append(piece)
        else:
            turns.started(table, piece)
            _end_turn_of(piece)
    _give_turn(table, order, number, acting, turn.phase)
    for piece in acting:
        turns.started(table, piece)
    if felled := [piece for piece in acting if not turns.can_act(piece)]:
        for piece in felled:
            acting.remove(piece)
            _end_turn_of(piece)
        _give_turn(table, order, number, acting, turn.phase)
    return bool(acting)


def _give_turn(
    table: Referee, order: Sequence[Piece[Any]], number: int, acting: Sequence[Piece[Any]], phase: str
) -> None:
    if acting:
        announce(
            table,
            table.state,
            Combat(tuple(each.id for each in order), number, tuple(each.id for each in acting), phase),
        )


def _end_turn_of(piece: Piece[Any]) -> None:
    system_of(piece.table).turns.ending(piece.table, piece)
    piece.expire(Moment.TURN_END)


def _end_round(table: Referee, order: Sequence[Piece[Any]]) -> None:
    system_of(table).turns.round_ending(table)
    if not table.in_combat:
        return
    # Time passes for a piece that takes no turns, too.
    for piece in map(table.piece, sorted(table.state.pieces.keys() - {each.id for each in order})):
        piece.expire(Moment.TURN_START)
        piece.expire(Moment.TURN_END)
    _expire_all(table, Moment.ROUND_END)


def _expire_all(table: Referee, moment: Moment) -> None:
    for piece in table.pieces():
        piece.expire(moment)
    table.facts.expire(moment)
