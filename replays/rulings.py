"""Rulings and undo: the log is never edited, and what should have been is appended."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from rollwright.engine.arbiter import Decision
from rollwright.engine.core_rules import RULING
from rollwright.engine.dice import Halt
from rollwright.engine.limits import MAX_LOOK_BACK
from rollwright.engine.referee import Referee
from rollwright.engine.refusal import Code, Refusal, illegal, invalid, unknown, within
from rollwright.engine.state import TableState
from rollwright.engine.system import System
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL, GM, may_see, narrowest
from rollwright.events.entry import Entry, Told
from rollwright.replays.corrections import exposure, put_right
from rollwright.replays.course import Course, differs, game_of, with_game
from rollwright.replays.dice_box import Faces, Slot
from rollwright.replays.history import History, step_at
from rollwright.replays.span import ANSWERS, NEVER_REWIND, Span, audience_of, deed_of, events_of, standing

_LAST_ACTION_WITHIN = 200
_TELLING = (ev.ModifierApplied, ev.DiceRolled, ev.DiceKept, ev.CheckResolved, ev.DamageStepped, ev.OutcomeTold)


def unrolled(slot: Slot, count: int, audience: str) -> Faces:
    raise Halt


def span_for(history: History, seq: int, last: int) -> Span:
    """One that holds the whole action that entry `seq` is a part of."""
    span = Span(history, seq, last)
    while (first := min(span.actions_of(seq))) < span.first:
        span = Span(history, first, last)
    return span


def amendment_for(span: Span, decision: Decision) -> ev.Amended:
    """Raises a `Refusal` if the entry cannot be ruled on in that way."""
    seq, rulings = decision.seq, standing(span.rulings)
    made = ev.Amended(span.first, future=decision.future)
    if decision.verdict is ev.Verdict.UPHOLD:
        return made
    voids, only_options = decision.verdict is ev.Verdict.VOID, not (decision.changes or decision.choices)
    made = replace(made, keeps_turns=not voids if decision.keep_turns is None else decision.keep_turns)
    if not voids and only_options:
        return replace(made, entries=(seq,), options=decision.options)
    if seq in span.rulings and voids:
        if seq not in rulings:
            raise illegal(RULING, f"The ruling in entry {seq} has already been withdrawn")
        return replace(made, withdraws=seq)
    if seq not in span.deeds or span.deeds[seq].kind in NEVER_REWIND:
        raise illegal(RULING, f"Entry {seq} is no action; seats, sessions, proposals and disputes never rewind")
    entries = tuple(span.parts_of(span.actions_of(seq))) if voids else (seq,)
    for earlier, ruling in rulings.items():
        if ruling.void and seq in ruling.entries:
            raise illegal(RULING, f"Entry {seq} was taken back by entry {earlier}; undo that to restore it")
    no_actions = (*NEVER_REWIND, *ANSWERS, "undo", "ruling", "propose", "agree", "reject")
    if "type" in decision.changes and (span.deeds[seq].kind in ANSWERS or decision.changes["type"] in no_actions):
        raise invalid("an entry cannot be amended into that", "set", "type")
    return replace(
        made, entries=entries, void=voids, changes=decision.changes, options=decision.options, choices=decision.choices
    )


def check_amendment(system: System, span: Span, amendment: ev.Amended, course: Course) -> None:
    """Refuse one that is mistyped, so that it cannot pass for one that makes no difference."""
    if amendment.changes and (refusal := course.illegal.get(amendment.entries[0])) and refusal.code is Code.INVALID:
        with within("set"):
            raise refusal
    for purpose, faces in amendment.changes.get("dice", {}).items():
        told = (each for seq in amendment.entries for _, each in course.told[seq] if isinstance(each, ev.DiceRolled))
        rolled = {each.purpose: each.sides for each in told}
        if purpose not in rolled:
            raise unknown("roll in that entry for", purpose, rolled, "set", "dice")
        if not all(1 <= face <= rolled[purpose] for face in faces):
            raise invalid(f"a d{rolled[purpose]} shows 1 to {rolled[purpose]}", "set", "dice", purpose)
    for piece, choice in sorted(amendment.choices.items()):
        if not any(piece in step.before.pieces for step in map(span.__getitem__, amendment.entries)):
            raise invalid(f"there was no piece {piece!r} then", "choices")
        if choice not in (known := (*system.choices, "decline")):
            raise unknown("choice", choice, known, "choices", piece)


class Rulings:
    """The `Arbiter` for a table with this history."""

    def __init__(self, history: History) -> None:
        self._history = history

    def sealed_seed(self, session: int) -> str | None:
        return self._history.sealed_seed(session)

    def last_action(self, table: Referee) -> int:
        last = table.state.tip.seq
        for length in (2, 20, _LAST_ACTION_WITHIN):
            steps = list(self._history.steps(max(1, last - length + 1), last))
            rulings = {step.entry.seq: each for step in steps for each in events_of(step.entry, ev.Amended)}
            void = {seq for each in standing(rulings).values() if each.void for seq in each.entries}
            for entry in (step.entry for step in reversed(steps)):
                deed, seen = deed_of(entry), entry.for_seat(table.seat).parts
                if deed and seen and deed.kind not in NEVER_REWIND and entry.seq not in void:
                    return entry.seq
        raise illegal(RULING, "There is no recent action; say which entry, with `seq`")

    def rule(self, table: Referee, decision: Decision) -> None:
        last, system = table.state.tip.seq, table.system
        if decision.verdict is ev.Verdict.UPHOLD:
            self._uphold(table, decision)
            return
        if last - decision.seq >= MAX_LOOK_BACK:
            raise Refusal(Code.TOO_LARGE, f"a ruling reaches back {MAX_LOOK_BACK} entries at most; correct it by hand")
        span = span_for(self._history, decision.seq, last)
        amendment, old = amendment_for(span, decision), Course(system, span, None, unrolled)
        if old.game != game_of(table.state):
            raise illegal(
                RULING, f"Today's rules do not give what the log has since entry {span.first}; correct it by hand"
            )
        if amendment.changes or amendment.choices:
            trial = Course(system, span, amendment, lambda slot, count, _: ((slot.sides + 1) // 2,) * count)
            check_amendment(system, span, amendment, trial)
            if refusal := trial.illegal.get(decision.seq):
                raise Refusal(refusal.code, f"as amended: {refusal.message}", refusal.rule)

        def roll(slot: Slot, count: int, audience: str) -> Faces:
            seen = exposure(table.state, slot.piece) if slot.piece else (ALL, ALL)
            audience = narrowest(audience, seen[1] if seen else GM) if table.has_gm else ALL
            return table.roll(slot.purpose, count, slot.sides, audience, slot.piece)

        new = Course(system, span, amendment, roll)
        _announce(table, span, decision, replace(amendment, dice=tuple(new.box.lent)), old, new)
        wanted = with_game(table.state, new.game)
        if not amendment.void and not amendment.withdraws:
            for audience, event in _retold(table.state, wanted, new, span.parts_of(span.actions_of(decision.seq))):
                table.emit(audience, event)
        put_right(table, wanted)

    def _uphold(self, table: Referee, decision: Decision) -> None:
        seq, now = decision.seq, table.state.tip.seq + 1
        audience = ALL if decision.future else _audience(table.state, [seq], step_at(self._history, seq).entry)
        table.emit(audience, ev.Ruled(seq, ev.Verdict.UPHOLD, decision.reason, (seq,)))
        table.emit(GM, ev.Amended(now, future=decision.future))
        for option, value in sorted(decision.future.items()):
            if differs(table.system, table.state, option, value):
                table.emit(ALL, ev.OptionSet(option, value))


def _audience(state: TableState, seqs: Sequence[int], entry: Entry) -> str:
    return ALL if any(each.seq in seqs for each in state.disputes) else audience_of(entry)


def _announce(table: Referee, span: Span, decision: Decision, amendment: ev.Amended, old: Course, new: Course) -> None:
    about = span.parts_of(span.actions_of(decision.seq)) if not amendment.withdraws else [decision.seq]
    audience = _audience(table.state, about, span[decision.seq].entry)
    was, now = (course.void | course.illegal.keys() for course in (old, new))
    disputed = {each.seq for each in table.state.disputes}

    def known(seqs: Iterable[int]) -> tuple[int, ...]:
        seen = (seq for seq in seqs if seq in disputed or may_see(audience, audience_of(span[seq].entry)))
        return tuple(sorted(seen))

    fell, restored = known(now - was), known(was - now)
    table.emit(audience, ev.Ruled(decision.seq, decision.verdict, decision.reason, known(about), fell, restored))
    table.emit(GM, amendment)
    for seq in sorted(new.illegal.keys() - was):
        table.emit(span.deeds[seq].seat, ev.EntryFell(seq, new.illegal[seq].message))


def _retold(now: TableState, wanted: TableState, course: Course, seqs: list[int]) -> Iterator[Told]:
    """How the amended action now goes. It is the GM's alone if any piece in it has since gone further out of sight."""
    for seq in seqs:
        told = [each for each in course.told[seq] if isinstance(each.event, _TELLING)]
        named = {getattr(event, field, None) for _, event in told for field in ("piece", "against")} - {None}
        then = course.before.get(seq, wanted)
        same = all(exposure(then, str(key)) == exposure(now, str(key)) == exposure(wanted, str(key)) for key in named)
        for audience, event in told:
            if isinstance(event, ev.DiceRolled):
                event = ev.DiceKept(event.purpose, event.sides, event.faces, event.piece)
            yield Told(audience if same else GM, event)
