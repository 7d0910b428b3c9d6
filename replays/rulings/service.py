"""Carrying out a ruling or an undo. The log is never edited: the corrections are added to its end."""

from msgspec.structs import replace

from rollwright.engine.base.core_rules import RETELLS, RULING
from rollwright.engine.base.limits import MAX_LOOK_BACK
from rollwright.engine.base.refusal import Refusal, illegal
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.ruling_service import Decision
from rollwright.engine.decide.system import system_of
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL, GM, narrowest
from rollwright.replays.entries import NEVER_REWIND, command_of, events_of
from rollwright.replays.history import History, step_at
from rollwright.replays.meaning import Meaning
from rollwright.replays.rulings.amendments import amendment_for, check_amendment, range_for
from rollwright.replays.rulings.announcing import announce, audience_for, retell_action, retell_entries
from rollwright.replays.rulings.corrections import audiences_of, emit_corrections
from rollwright.replays.rulings.entry_range import EntryRange, rulings_in
from rollwright.replays.rulings.recorded_dice import Faces, RollKey, middle_faces, stop_at_missing_dice
from rollwright.replays.rulings.rerun import Rerun, option_differs, rewindable_state, with_rewindable_state

_LAST_ACTION_WITHIN = 200


class LogRulings:
    """The `RulingService` for a table with this history."""

    def __init__(self, history: History) -> None:
        self._history = history

    def sealed_seed(self, session: int) -> str | None:
        return self._history.sealed_seed(session)

    def last_action(self, table: Referee) -> int:
        last = table.state.tip.seq
        for length in (2, 20, _LAST_ACTION_WITHIN):
            steps = list(self._history.steps(max(1, last - length + 1), last))
            void: set[int] = set()
            for each in rulings_in(steps).values():
                void = (void | set(each.fell)) - set(each.restored)
            for entry in (step.entry for step in reversed(steps)):
                sent, seen = command_of(entry), entry.for_seat(table.seat).parts
                if sent and seen and sent.kind not in (*NEVER_REWIND, "record") and entry.seq not in void:
                    return entry.seq
        raise illegal(RULING, "There is no recent action; say which entry, with `seq`")

    def rule(self, table: Referee, decision: Decision) -> None:
        last, system = table.state.tip.seq, system_of(table)
        if decision.verdict is ev.Verdict.UPHOLD:
            self._uphold(table, decision)
            return
        entry_range = range_for(system, self._history, decision.seq, last, MAX_LOOK_BACK)
        amendment, old = amendment_for(entry_range, decision), Rerun(system, entry_range, None, stop_at_missing_dice)
        meaning, recorded = Meaning(system), rewindable_state(table.state)
        if not meaning.same_game(old.game, recorded):
            raise illegal(
                RULING,
                f"Today's rules do not give what the log has since entry {entry_range.first}; correct it by hand",
            )
        if amendment.changes or amendment.choices or amendment.inserted:
            trial = Rerun(system, entry_range, amendment, middle_faces)
            check_amendment(system, entry_range, amendment, trial)
            _check_corrected_faces(table, entry_range, amendment)
            if not amendment.inserted and (refusal := trial.illegal.get(decision.seq)):
                raise Refusal(refusal.code, f"as amended: {refusal.message}", refusal.rule)

        dice = _LiveNewDice(table)
        new = Rerun(system, entry_range, amendment, dice)
        if dice.refusal:
            raise dice.refusal
        retold = announce(table, entry_range, decision, replace(amendment, dice=tuple(new.dice.lent)), old, new)
        wanted = with_rewindable_state(table.state, meaning.keep_recorded(recorded, old.game, new.game))
        if not amendment.void and not amendment.withdraws:
            action = [last + 1] * bool(amendment.inserted) + entry_range.related_entries(decision.seq)
            for audience, event in retell_action(table.state, wanted, old, new, action):
                table.emit(audience, event)
        for audience, event in retell_entries(table.state, wanted, new, retold if table.has_fix(RETELLS) else []):
            table.emit(audience, event)
        emit_corrections(table, wanted)

    def _uphold(self, table: Referee, decision: Decision) -> None:
        seq, now = decision.seq, table.state.tip.seq + 1
        audience = ALL if decision.future else audience_for(table.state, [seq], step_at(self._history, seq).entry)
        table.emit(audience, ev.Ruled(seq, ev.Verdict.UPHOLD, decision.reason, (seq,)))
        table.emit(GM, ev.Amended(now, future=decision.future))
        for option, value in sorted(decision.future.items()):
            if option_differs(system_of(table), table.state, option, value):
                table.emit(ALL, ev.OptionSet(option, value))


class _LiveNewDice:
    """Rolls the dice that a ruling needs and the log does not have.

    If the ruling's sender typed in bad faces, the refusal is kept for the ruling, so that it does not fall on the old
    entry.
    """

    def __init__(self, table: Referee) -> None:
        self.refusal: Refusal | None = None
        self._table = table

    def __call__(self, key: RollKey, count: int, audience: str) -> Faces:
        table = self._table
        seen = audiences_of(table.state, key.piece) if key.piece else (ALL, ALL)
        audience = narrowest(audience, seen[1] if seen else GM) if table.has_gm else ALL
        try:
            return table.roll(key.purpose, count, key.sides, audience, key.piece) if not self.refusal else (1,) * count
        except Refusal as refusal:
            self.refusal = refusal
            return (1,) * count


def _check_corrected_faces(table: Referee, entry_range: EntryRange, amendment: ev.Amended) -> None:
    """Only typed-in faces can be corrected. Otherwise a ruling could pass its own faces off as the server's."""
    for purpose, faces in amendment.changes.get("dice", {}).items():
        parts = entry_range.parts_of(entry_range.actions_of(amendment.entries[0]))
        rolls = [
            each
            for seq in parts
            for each in events_of(entry_range[seq].entry, ev.DiceRolled)
            if each.purpose == purpose
        ]
        if any(each.draw for each in rolls) or len(faces) > sum(len(each.faces) for each in rolls):
            raise illegal(RULING, f"Only faces that were typed in can be corrected, and those for {purpose} were not")
