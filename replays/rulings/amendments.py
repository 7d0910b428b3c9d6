"""Turning a request for a ruling or a what-if into an amendment, and checking that it makes sense."""

from msgspec.structs import replace

from rollwright.engine.base.core_rules import RULING
from rollwright.engine.base.refusal import Code, illegal, invalid, unknown, within
from rollwright.engine.decide.ruling_service import Decision
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics.prompts import DECLINE
from rollwright.events import catalogue as ev
from rollwright.replays.entries import ANSWERS, NEVER_REWIND
from rollwright.replays.history import History
from rollwright.replays.rulings.entry_range import EntryRange, rulings_in_effect
from rollwright.replays.rulings.rerun import Rerun

_NO_ACTIONS = (*NEVER_REWIND, *ANSWERS, "undo", "ruling", "propose", "agree", "reject", "note")


def range_for(system: System, history: History, seq: int, last: int, most: int = 0) -> EntryRange:
    """The entries to run again for a ruling on entry `seq`, from the start of its action. There may be at `most` so
    many.
    """
    entry_range = EntryRange(system, history, seq, last, most)
    while (first := min(entry_range.actions_of(seq))) < entry_range.first:
        entry_range = EntryRange(system, history, first, last, most)
    return entry_range


def amendment_for(entry_range: EntryRange, decision: Decision) -> ev.Amended:
    """Raises a `Refusal` if the entry cannot be amended or voided in that way."""
    seq, rulings = decision.seq, rulings_in_effect(entry_range.rulings)
    voids, only_options = decision.verdict is ev.Verdict.VOID, not (decision.changes or decision.choices)
    keeps_turns = not voids if decision.keep_turns is None else decision.keep_turns
    made = ev.Amended(entry_range.first, future=decision.future, keeps_turns=keeps_turns)
    if decision.verdict is ev.Verdict.INSERT:
        return _insertion(made, decision)
    if not voids and only_options:
        return replace(made, entries=(seq,), options=decision.options)
    if seq in entry_range.rulings and voids:
        if seq not in rulings:
            raise illegal(RULING, f"The ruling in entry {seq} has already been withdrawn")
        return replace(made, withdraws=seq)
    if seq not in entry_range.commands or entry_range.commands[seq].kind in NEVER_REWIND:
        raise illegal(
            RULING,
            f"Entry {seq} is not an action. Seats, sessions, proposals and disputes cannot be undone; pick another",
        )
    # An entry that also answered another action's prompt is not taken back with this one.
    actions = entry_range.actions_of(seq)
    own = (part for part in entry_range.parts_of(actions) if entry_range.actions_of(part) <= actions)
    entries = tuple(entry_range.with_retakes(own)) if voids else (seq,)
    for earlier, ruling in rulings.items():
        if ruling.void and seq in ruling.entries:
            raise illegal(RULING, f"Entry {seq} was taken back by entry {earlier}; undo that to restore it")
    if "type" in decision.changes and (
        entry_range.commands[seq].kind in ANSWERS or decision.changes["type"] in _NO_ACTIONS
    ):
        raise invalid(
            "an entry cannot be amended into that kind of command; undo it and send the command instead", "set", "type"
        )
    return replace(
        made, entries=entries, void=voids, changes=decision.changes, options=decision.options, choices=decision.choices
    )


def _insertion(made: ev.Amended, decision: Decision) -> ev.Amended:
    if decision.seq == 1:
        raise illegal(RULING, "Nothing can come before the table was created; pick a later entry")
    if decision.inserted.get("type") in _NO_ACTIONS:
        raise invalid("that kind of command cannot be inserted; send it now instead", "command", "type")
    return replace(made, inserted=decision.inserted, before=decision.seq)


def check_amendment(system: System, entry_range: EntryRange, amendment: ev.Amended, rerun: Rerun) -> None:
    """Refuse an amendment with a typing mistake, which would otherwise look as if it made no difference."""
    if amendment.changes and (refusal := rerun.illegal.get(amendment.entries[0])) and refusal.code is Code.INVALID:
        with within("set"):
            raise refusal
    if amendment.inserted and (refusal := rerun.illegal.get(entry_range.last + 1)):
        with within("command"):
            raise refusal
    for purpose, faces in amendment.changes.get("dice", {}).items():
        parts = entry_range.parts_of(entry_range.actions_of(amendment.entries[0]))
        told = (each for seq in parts for _, each in rerun.told[seq] if isinstance(each, ev.DiceRolled))
        rolled = {each.purpose: each.sides for each in told}
        if purpose not in rolled:
            raise unknown("roll in that entry for", purpose, rolled, "set", "dice")
        if not all(1 <= face <= rolled[purpose] for face in faces):
            raise invalid(f"a d{rolled[purpose]} shows 1 to {rolled[purpose]}", "set", "dice", purpose)
    for piece, choice in sorted(amendment.choices.items()):
        if not any(piece in step.before.pieces for step in map(entry_range.__getitem__, amendment.entries)):
            raise invalid(f"there was no piece {piece!r} then", "choices")
        if choice not in (known := (*system.choices, DECLINE)):
            raise unknown("choice", choice, known, "choices", piece)
        if piece not in rerun.chosen_for:
            raise invalid(f"{piece} is never offered {choice} in that action", "choices", piece)
