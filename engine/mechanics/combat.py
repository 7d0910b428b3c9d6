"""Rounds and turns.

The game's `Turns` decides who acts next. This module counts rounds, expires timed conditions and facts, and keeps
hidden pieces out of the turn order that players see.
"""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from rollwright.engine.decide.hooks import Turn
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.state.model import Combat, TableState
from rollwright.engine.state.visibility import combat_seen, hidden_owners
from rollwright.events.audience import ALL, GM, narrowest
from rollwright.events.catalogue import CombatEnded, CombatStarted, Moment, OrderSet, TurnStarted

_ANNOUNCEMENTS: tuple[Callable[[Combat], OrderSet | TurnStarted], ...] = (
    lambda combat: OrderSet(combat.order),
    lambda combat: TurnStarted(combat.round, combat.acting, combat.phase),
)


def start(table: Referee, pieces: Sequence[Piece[Any]]) -> None:
    table.emit(ALL, CombatStarted())
    _start_next_turn(table, system_of(table).turns.arrange(table, [], pieces), 1, None)


def end_combat(table: Referee) -> None:
    """End the current combat. A game may call this at any point in it, including from its `Turns`."""
    system_of(table).turns.ended(table)
    timed = _with_timers(table)
    _expire_all(table, timed, Moment.ROUND_END)
    _expire_all(table, timed, Moment.COMBAT_END)
    table.emit(ALL, CombatEnded())


def end_turn(table: Referee, combat: Combat, still_acting: Sequence[str] = ()) -> None:
    """End the turn of each acting piece, except for those that are `still_acting` and able to."""
    turns = system_of(table).turns
    going_on = tuple(each for each in still_acting if turns.can_act(table.piece(each)))
    for piece in (table.piece(each) for each in combat.acting if each not in going_on):
        _end_turn_of(piece)
    if going_on and table.in_combat:
        announce(table, table.state, replace(combat, acting=going_on))
    else:
        _advance(table, combat)


def join(table: Referee, pieces: Sequence[Piece[Any]]) -> None:
    """Add pieces to the current combat, if there is one. Hidden pieces and those that take no turns are skipped."""
    if (combat := table.state.combat) is None:
        return
    eligible = (piece for piece in pieces if piece.sheet.takes_turns and not piece.state.hidden)
    if joining := [piece for piece in eligible if piece.id not in combat.order]:
        order = system_of(table).turns.arrange(table, list(map(table.piece, combat.order)), joining)
        announce(table, table.state, replace(combat, order=_ids(order)))


def leave(table: Referee, piece: str) -> None:
    """Take a piece out of the combat. If it was the only piece acting, the next turn starts."""
    if (combat := table.state.combat) and combat.acting == (piece,):
        _advance(table, combat, leaving=piece)
    if combat := table.state.combat:
        order, acting = (tuple(each for each in ids if each != piece) for ids in (combat.order, combat.acting))
        announce(table, table.state, replace(combat, order=order, acting=acting))


def restart_round(table: Referee, order: Sequence[Piece[Any]] | None = None) -> None:
    """Change the turn order at the start of a round, for example after an initiative reroll.

    Without `order`, `Turns.arrange` is asked for it. If a different piece is now first, it gets the turn.
    """
    combat = table.state.combat
    assert combat is not None
    leading = combat.acting if order else combat.order[:1]
    order = order or system_of(table).turns.arrange(table, list(map(table.piece, combat.order)), [])
    if order and order[0].id not in leading:
        _start_next_turn(table, order, combat.round, None)
    else:
        announce(table, table.state, replace(combat, order=_ids(order)))


def place_among(piece: Piece[Any], tied: Sequence[Piece[Any]]) -> int:
    """Break an initiative tie at random. Returns how many of the `tied` pieces go before `piece`.

    It rolls a die with the purpose `tie`, so add that to `System.purposes`.
    """
    if not tied:
        return 0
    audience = narrowest(*(each.sheet_audience for each in (piece, *tied)))
    return piece.table.roll("tie", 1, len(tied) + 1, audience, piece.id)[0] - 1


def announce(table: Referee, before: TableState, combat: Combat) -> None:
    """Make `combat` the current state. Each audience is told what it can see, if that differs from `before`.

    An event for a narrower audience overrides one for a wider audience, so the GM's event comes last.
    """
    assert before.combat is not None
    seats = (ALL, *sorted(hidden_owners(before, table.state)), GM)
    seen = {seat: (combat_seen(before, seat, before.combat), combat_seen(table.state, seat, combat)) for seat in seats}
    for event_of in _ANNOUNCEMENTS:
        public = last = None
        for seat, (was, now) in seen.items():
            wanted, known = event_of(now), (last if seat == GM else public) or event_of(was)
            if wanted != known:
                table.emit(seat, last := wanted)
                public = wanted if seat == ALL else public


def _advance(table: Referee, combat: Combat, leaving: str | None = None) -> None:
    order = list(map(table.piece, combat.order))
    _start_next_turn(table, order, combat.round, Turn(combat.acting, combat.phase), leaving)


def _start_next_turn(
    table: Referee, order: Sequence[Piece[Any]], round_number: int, last: Turn | None, leaving: str | None = None
) -> None:
    """Advance to the next turn in which a piece can act. If there is none by the end of next round, stop there."""
    turns, last_round = system_of(table).turns, round_number + 1
    while True:
        while (last is None or last.acting or last.phase) and (turn := turns.next(table, order, last)):
            if not table.in_combat:
                return
            order = list(map(table.piece, turn.order)) or order
            if leaving in turn.acting:
                order = [piece for piece in order if piece.id != leaving]
            last = turn._replace(acting=tuple(each for each in turn.acting if each != leaving))
            if _start_turn(table, order, round_number, last):
                return
        if not table.in_combat:
            return
        if round_number == last_round:
            announce(table, table.state, Combat(_ids(order), round_number))
            return
        _end_round(table, order)
        if not table.in_combat:
            return
        order = turns.arrange(table, [piece for piece in order if piece.id != leaving], [])
        round_number, last = round_number + 1, None


def _start_turn(table: Referee, order: Sequence[Piece[Any]], round_number: int, turn: Turn) -> bool:
    """Start a turn and return whether any piece can act in it. A piece that cannot act ends its turn at once."""
    turns, acting = system_of(table).turns, []
    for piece in map(table.piece, turn.acting):
        piece.expire(Moment.TURN_START)
        if turns.can_act(piece):
            acting.append(piece)
        else:
            turns.started(table, piece)
            _end_turn_of(piece)
    _announce_turn(table, order, round_number, acting, turn.phase)
    for piece in acting:
        turns.started(table, piece)
    if incapacitated := [piece for piece in acting if not turns.can_act(piece)]:
        for piece in incapacitated:
            acting.remove(piece)
            _end_turn_of(piece)
        _announce_turn(table, order, round_number, acting, turn.phase)
    return bool(acting)


def _announce_turn(
    table: Referee, order: Sequence[Piece[Any]], round_number: int, acting: Sequence[Piece[Any]], phase: str
) -> None:
    if acting:
        announce(table, table.state, Combat(_ids(order), round_number, _ids(acting), phase))


def _ids(pieces: Sequence[Piece[Any]]) -> tuple[str, ...]:
    return tuple([each.id for each in pieces])


def _end_turn_of(piece: Piece[Any]) -> None:
    system_of(piece.table).turns.ending(piece.table, piece)
    piece.expire(Moment.TURN_END)


def _end_round(table: Referee, order: Sequence[Piece[Any]]) -> None:
    system_of(table).turns.round_ending(table)
    if not table.in_combat:
        return
    timed, in_order = _with_timers(table), set(_ids(order))
    # Timed conditions must also count down on pieces that are not in the turn order.
    for piece in (each for each in timed if each.id not in in_order):
        piece.expire(Moment.TURN_START)
        piece.expire(Moment.TURN_END)
    _expire_all(table, timed, Moment.ROUND_END)


def _with_timers(table: Referee) -> list[Piece[Any]]:
    """The pieces that have a condition or a fact that may expire, in order of id."""
    pieces = table.state.pieces.values()
    with_facts = {piece.id for piece in pieces if piece.facts for fact in piece.facts.values() if fact.until}
    return list(map(table.piece, sorted(with_facts | {piece.id for piece in pieces if piece.conditions})))


def _expire_all(table: Referee, timed: Sequence[Piece[Any]], moment: Moment) -> None:
    for piece in timed:
        piece.expire(moment)
    table.facts.expire(moment)
