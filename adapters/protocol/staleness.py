"""Refusing a command that means "the current one", if that has changed since its sender last looked."""

from collections.abc import Sequence

from rollwright.engine.base.normalize import slug
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.engine.state.model import TableState
from rollwright.engine.state.visibility import combat_seen
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.replays import Folded

# After this many entries, whatever the sender saw is taken to be out of date.
MAX_BEHIND = 500

_CHANGED = {
    "end_turn": "That turn has already ended",
    "undo": "Something else has happened since",
    "answer": "That question has already been answered",
}


def means_the_current_one(command: JsonObject) -> str | None:
    """The command's type if it is about the current turn, the last action or the open question."""
    kind = slug(str(command.get("type")))
    names_it = {"undo": "seq", "answer": "prompt"}.get(kind, "") in command and kind != "end_turn"
    return kind if kind in _CHANGED and not names_it else None


def refuse_if_stale(kind: str, seat: str, since: Sequence[Folded] | None) -> None:
    """`since` has the entries after the last one that was seen, or is None if there are too many."""
    if since is None or (since and _has_changed(kind, seat, since)):
        raise Refusal(Code.STALE, f"{_CHANGED[kind]}. Look at the table, and try again if you still mean it")


def _has_changed(kind: str, seat: str, since: Sequence[Folded]) -> bool:
    then, now = since[0].before, since[-1].after
    if kind == "undo":
        return any(step.entry.for_seat(seat).events() for step in since)
    if kind == "answer":
        return _prompts(then, seat) != _prompts(now, seat)
    return any(_turn(step.after, seat) != _turn(then, seat) for step in since)


def _prompts(state: TableState, seat: str) -> set[str]:
    return {key for key, each in state.prompts.items() if seat in (GM, state.pieces[each.piece].owner)}


def _turn(state: TableState, seat: str) -> object:
    """The part of the current turn that this seat would end."""
    if state.combat is None:
        return None
    combat = combat_seen(state, seat, state.combat)
    return combat.round, combat.phase, {each for each in combat.acting if seat in (GM, state.pieces[each].owner)}
