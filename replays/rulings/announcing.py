"""Telling the table about a ruling: which entry it is on, which others it affects, and how the action now goes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.ruling_service import Decision
from rollwright.engine.decide.system import system_of
from rollwright.engine.state.model import TableState
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL, GM, may_see
from rollwright.events.entry import Entry, Told
from rollwright.replays.entries import audience_of
from rollwright.replays.meaning import Meaning
from rollwright.replays.rulings.corrections import audiences_of
from rollwright.replays.rulings.entry_range import EntryRange
from rollwright.replays.rulings.rerun import Rerun

_Seqs = tuple[int, ...]

_OUTCOMES = (ev.CheckResolved, ev.OutcomeTold, ev.RollTotalled, ev.DamageStepped, ev.ConditionGained)
_MOST_RETOLD = 500
_TELLING = (
    ev.ModifierApplied,
    ev.DiceRolled,
    ev.DiceKept,
    ev.CheckResolved,
    ev.DamageStepped,
    ev.OutcomeTold,
    ev.NeedsTold,
    ev.RollTotalled,
    ev.Recorded,
    ev.RuleOverridden,
)


def audience_for(state: TableState, seqs: Sequence[int], entry: Entry) -> str:
    """Who is told of a ruling: everyone if the action was disputed, and otherwise those who saw it."""
    return ALL if any(each.seq in seqs for each in state.disputes) else audience_of(entry)


def announce(
    table: Referee, entry_range: EntryRange, decision: Decision, amendment: ev.Amended, old: Rerun, new: Rerun
) -> list[int]:
    """Emit the verdict, with the entries that it affects. Each seat hears only of entries that it has seen.

    Returns the entries that still count and may now read differently.
    """
    meaning = Meaning(system_of(table))
    if amendment.void:
        about = list(amendment.entries)
    else:
        about = [decision.seq] if amendment.withdraws else entry_range.parts_of(entry_range.actions_of(decision.seq))
    audience = audience_for(table.state, about, entry_range[decision.seq].entry)
    was, now = (rerun.void | rerun.illegal.keys() for rerun in (old, new))
    disputed = {each.seq for each in table.state.disputes}

    def known(seqs: Iterable[int], to: str = audience) -> _Seqs:
        return tuple(sorted(seq for seq in seqs if seq in disputed or may_see(to, audience_of(entry_range[seq].entry))))

    def effects(to: str) -> tuple[_Seqs, _Seqs, _Seqs]:
        def outcome(rerun: Rerun, seq: int) -> list[ev.Event]:
            return [event for seen, event in rerun.told[seq] if may_see(to, seen) and isinstance(event, _OUTCOMES)]

        changed = (
            seq
            for seq in {*entry_range.commands, *old.insertions.keys() & new.insertions.keys()} - now - was - set(about)
            if not meaning.same_events(outcome(old, seq), outcome(new, seq))
        )
        return known(now - was, to), known(was - now, to), known(changed, to)

    ruled = ev.Ruled(decision.seq, decision.verdict, decision.reason, known(about), *effects(audience))
    rules = entry_range[decision.seq].entry.rules
    table.emit(audience, ruled if rules == table.request.rules else replace(ruled, rules=rules))
    if audience != ALL and any(public := effects(ALL)):
        table.emit(ALL, ev.Ruled(min(seq for seqs in public for seq in seqs), ev.Verdict.AMEND, "", (), *public))
    table.emit(GM, replace(amendment, fell=tuple(sorted(now - was)), restored=tuple(sorted(was - now))))
    for seq in sorted(new.illegal.keys() - was):
        seat = entry_range.commands[seq].seat if seq in entry_range.commands else GM
        table.emit(seat, ev.EntryFell(seq, new.illegal[seq].message))
    _, restored, changed = effects(GM)
    inserted = new.insertions.keys() - old.insertions.keys()
    return sorted({*about, *restored, *changed, *inserted} - now, key=lambda seq: (seq not in inserted, seq))[
        :_MOST_RETOLD
    ]


def retell_action(now: TableState, wanted: TableState, old: Rerun, rerun: Rerun, seqs: list[int]) -> Iterator[Told]:
    """The rolls and outcomes of the amended action. Only the GM gets them if it has since changed who sees a piece in
    it.
    """
    for seq in seqs:
        told = [each for each in rerun.told[seq] if isinstance(each.event, _TELLING)]
        told = [each for each in told if not (isinstance(each.event, ev.RuleOverridden) and each in old.told[seq])]
        same = _has_same_audiences(told, rerun.before.get(seq, wanted), now, wanted)
        for audience, event in told:
            if isinstance(event, ev.DiceRolled):
                event = ev.DiceKept(event.purpose, event.sides, event.faces, event.piece)
            yield Told(audience if same else GM, event)


def retell_entries(now: TableState, wanted: TableState, rerun: Rerun, seqs: list[int]) -> Iterator[Told]:
    """How each of these entries now goes, for readers of the log. As above, it may be for the GM alone."""
    for seq in seqs:
        told = [each for each in rerun.told[seq] if isinstance(each.event, ev.Result)]
        if not _has_same_audiences(told, rerun.before.get(seq, wanted), now, wanted):
            told = [Told(GM, event) for _, event in told]
        for audience, run in groupby(told, lambda each: each.audience):
            yield Told(audience, ev.Retold(seq, tuple(x.event for x in run if isinstance(x.event, ev.Result))))


def _has_same_audiences(told: Sequence[Told], *states: TableState) -> bool:
    """Whether each piece that the events name is seen by the same seats in all these states."""
    named = {getattr(event, field, None) for _, event in told for field in ("piece", "against")} - {None}
    return all(len({audiences_of(state, str(key)) for state in states}) == 1 for key in named)
