"""Applying events to a table's state.

No game rule runs here, so a log can be opened with any version of its game, or without the game installed.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_type_hints

from msgspec.structs import replace

from rollwright.engine.base.limits import REMEMBERED_COMMANDS
from rollwright.engine.state.model import Combat, PieceState, Prompt, Remembered, Session, TableState
from rollwright.events import catalogue as ev
from rollwright.events.canonical import JsonObject, canonical, digest
from rollwright.events.chain import BadEntry
from rollwright.events.entry import Entry

_COMMANDS_PER_PAGE = 50
_V = TypeVar("_V")
_Handler = Callable[[TableState, Any], TableState]
_HANDLERS: dict[type, _Handler] = {}


def evolve(state: TableState, event: ev.Event) -> TableState:
    """The state after one event. Events that only explain, such as modifiers and outcomes, leave it unchanged."""
    handler = _HANDLERS.get(type(event))
    return handler(state, event) if handler else state


def apply(state: TableState, entry: Entry) -> TableState:
    """The state after all the events of an entry."""
    try:
        for event in entry.events():
            if handler := _HANDLERS.get(type(event)):
                state = handler(state, event)
    except (LookupError, ValueError) as error:
        raise BadEntry(entry.seq, f"its events do not fit the table ({error})") from None
    return replace(state, tip=state.tip.after(entry))


def fingerprint(command: JsonObject, dice: Mapping[str, tuple[int, ...]]) -> str:
    """A hash of a request, used to tell a retry from a different command that reuses the same id."""
    return digest("command", canonical((command, dice)))[:32]


def _handles(handler: _Handler) -> _Handler:
    """Register a function as the handler for the type of its `event` parameter."""
    _HANDLERS[get_type_hints(handler)["event"]] = handler
    return handler


def _without(mapping: dict[str, _V], key: str) -> dict[str, _V]:
    rest = dict(mapping)
    del rest[key]
    return rest


def _require_open(value: _V | None, what: str) -> _V:
    if value is None:
        raise LookupError(f"no {what} is open")
    return value


def _with_piece(state: TableState, piece: str, **changes: object) -> TableState:
    return replace(state, pieces=state.pieces | {piece: replace(state.pieces[piece], **changes)})


def _with_facts(state: TableState, piece: str | None, facts: dict[str, ev.Fact]) -> TableState:
    return replace(state, facts=facts) if piece is None else _with_piece(state, piece, facts=facts)


@_handles
def _command_accepted(state: TableState, event: ev.CommandAccepted) -> TableState:
    pages = state.commands.get(event.seat, ({},))
    if len(pages[-1]) == _COMMANDS_PER_PAGE:
        pages = (*pages[-REMEMBERED_COMMANDS // _COMMANDS_PER_PAGE :], {})
    newest = pages[-1] | {event.id: Remembered(state.tip.seq + 1, fingerprint(event.command, event.dice))}
    return replace(state, commands=state.commands | {event.seat: (*pages[:-1], newest)})


@_handles
def _table_created(state: TableState, event: ev.TableCreated) -> TableState:
    return replace(state, system=event.system, seeded=event.seeded)


@_handles
def _seat_added(state: TableState, event: ev.SeatAdded) -> TableState:
    return replace(state, players=(*state.players, event.seat))


@_handles
def _option_set(state: TableState, event: ev.OptionSet) -> TableState:
    return replace(state, options=state.options | {event.option: event.value})


@_handles
def _rule_added(state: TableState, event: ev.RuleAdded) -> TableState:
    return replace(state, rules=state.rules | {event.id: event})


@_handles
def _defined(state: TableState, event: ev.Defined) -> TableState:
    return replace(state, defined=state.defined | {f"{event.section}:{event.name}": event.value})


@_handles
def _session_started(state: TableState, event: ev.SessionStarted) -> TableState:
    return replace(state, session=Session(event.session, event.open, event.sealed), sessions=event.session)


@_handles
def _session_ended(state: TableState, event: ev.SessionEnded) -> TableState:
    return replace(state, session=None, session_ends=(*state.session_ends, state.tip.seq + 1))


@_handles
def _session_released(state: TableState, event: ev.SessionReleased) -> TableState:
    if not state.released < event.session <= len(state.session_ends):
        raise LookupError(f"session {event.session} cannot be released")
    return replace(state, released=event.session)


@_handles
def _disputed(state: TableState, event: ev.Disputed) -> TableState:
    return replace(state, disputes=(*state.disputes, event))


@_handles
def _ruled(state: TableState, event: ev.Ruled) -> TableState:
    return replace(state, disputes=tuple(each for each in state.disputes if each.seq not in event.entries))


@_handles
def _forgotten(state: TableState, event: ev.Forgotten) -> TableState:
    if event.piece is None:
        field = {"option": "options", "rule": "rules", "defined": "defined"}[event.what]
        return replace(state, **{field: _without(getattr(state, field), event.name)})
    if event.what == "reactions":
        return _with_piece(state, event.piece, reactions=None)
    return _with_piece(state, event.piece, tracks=_without(state.pieces[event.piece].tracks, event.name))


@_handles
def _dice_rolled(state: TableState, event: ev.DiceRolled) -> TableState:
    if (draw := event.draw) is None:
        return state
    session = _require_open(state.session, "session")
    cut = session.cut or (draw.cut if draw.seed is ev.Seed.OPEN else "")
    rolls = session.rolls | {f"{draw.seed}:{draw.lane}": draw.roll}
    return replace(state, session=replace(session, cut=cut, rolls=rolls))


@_handles
def _piece_added(state: TableState, event: ev.PieceAdded) -> TableState:
    return _with_new_piece(state, event, {})


@_handles
def _piece_shown(state: TableState, event: ev.PieceShown) -> TableState:
    return _with_new_piece(state, event, dict(event.conditions))


def _with_new_piece(state: TableState, face: ev.PieceFace, conditions: dict[str, ev.Condition]) -> TableState:
    piece = PieceState(face.piece, face.name, face.owner, face.hidden, face.open, face.at, conditions)
    return replace(state, pieces=state.pieces | {piece.id: piece})


@_handles
def _sheet_shown(state: TableState, event: ev.SheetShown) -> TableState:
    return _with_piece(state, event.piece, sheet=event.sheet, tracks=dict(event.tracks), reactions=event.reactions)


@_handles
def _piece_withdrawn(state: TableState, event: ev.PieceWithdrawn) -> TableState:
    return replace(state, pieces=_without(state.pieces, event.piece))


@_handles
def _piece_removed(state: TableState, event: ev.PieceRemoved) -> TableState:
    return replace(state, pieces=_without(state.pieces, event.piece))


@_handles
def _piece_renamed(state: TableState, event: ev.PieceRenamed) -> TableState:
    return _with_piece(state, event.piece, name=event.name)


@_handles
def _piece_moved(state: TableState, event: ev.PieceMoved) -> TableState:
    return _with_piece(state, event.piece, at=event.at)


@_handles
def _sheet_set(state: TableState, event: ev.SheetSet) -> TableState:
    return _with_piece(state, event.piece, sheet=event.sheet)


@_handles
def _reactions_set(state: TableState, event: ev.ReactionsSet) -> TableState:
    return _with_piece(state, event.piece, reactions=event.reactions)


@_handles
def _track_changed(state: TableState, event: ev.TrackChanged) -> TableState:
    return _with_piece(state, event.piece, tracks=state.pieces[event.piece].tracks | {event.track: event.after})


@_handles
def _condition_gained(state: TableState, event: ev.ConditionGained) -> TableState:
    gained = {event.condition: ev.Condition(event.rule, event.level, event.until, event.rounds)}
    return _with_piece(state, event.piece, conditions=state.pieces[event.piece].conditions | gained)


@_handles
def _condition_aged(state: TableState, event: ev.ConditionAged) -> TableState:
    conditions = state.pieces[event.piece].conditions
    aged = {event.condition: replace(conditions[event.condition], rounds=event.rounds)}
    return _with_piece(state, event.piece, conditions=conditions | aged)


@_handles
def _condition_lost(state: TableState, event: ev.ConditionLost) -> TableState:
    conditions = _without(state.pieces[event.piece].conditions, event.condition)
    return _with_piece(state, event.piece, conditions=conditions)


@_handles
def _fact_set(state: TableState, event: ev.FactSet) -> TableState:
    return _with_facts(state, event.piece, state.facts_of(event.piece) | {event.name: event.fact})


@_handles
def _fact_cleared(state: TableState, event: ev.FactCleared) -> TableState:
    return _with_facts(state, event.piece, _without(state.facts_of(event.piece), event.name))


@_handles
def _combat_started(state: TableState, event: ev.CombatStarted) -> TableState:
    return replace(state, combat=Combat())


@_handles
def _order_set(state: TableState, event: ev.OrderSet) -> TableState:
    return replace(state, combat=replace(_require_open(state.combat, "combat"), order=event.order))


@_handles
def _turn_started(state: TableState, event: ev.TurnStarted) -> TableState:
    order = _require_open(state.combat, "combat").order
    return replace(state, combat=Combat(order, event.round, event.acting, event.phase))


@_handles
def _combat_ended(state: TableState, event: ev.CombatEnded) -> TableState:
    return replace(state, combat=None)


@_handles
def _prompt_opened(state: TableState, event: ev.PromptOpened) -> TableState:
    prompt = Prompt(event.prompt, event.piece, event.question, event.choices, event.default, event.holds)
    return replace(state, prompts=state.prompts | {prompt.id: prompt})


@_handles
def _step_saved(state: TableState, event: ev.StepSaved) -> TableState:
    prompt = replace(state.prompts[event.prompt], step=event.step)
    return replace(state, prompts=state.prompts | {prompt.id: prompt})


@_handles
def _prompt_closed(state: TableState, event: ev.PromptClosed) -> TableState:
    return replace(state, prompts=_without(state.prompts, event.prompt))
