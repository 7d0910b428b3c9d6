"""Running a range of entries again with the rulings applied, reusing the recorded dice.

Each entry is decided under its own version of the rules.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from rollwright.engine.base.core_rules import RULING
from rollwright.engine.base.json_values import merged
from rollwright.engine.base.refusal import Refusal, illegal
from rollwright.engine.commands import command_parser
from rollwright.engine.commands.prompts import Answer, CancelPrompt
from rollwright.engine.commands.proposals import PREFIX
from rollwright.engine.commands.turns import EndTurn
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics.prompts import opened_in
from rollwright.engine.state.dice import MissingDice, PreviewDice
from rollwright.engine.state.model import Prompt, TableState
from rollwright.engine.table import carry_out
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Told
from rollwright.replays.entries import ANSWERS, NEVER_REWIND, EntryCommand, events_of
from rollwright.replays.rulings.entry_range import EntryRange, rulings_in_effect
from rollwright.replays.rulings.recorded_dice import NewDice, RecordedDice, RollKey
from rollwright.replays.rulings.turn_sync import is_later_turn, is_same_turn

# This stops a faulty plugin whose every answer opens another prompt.
_MOST_DEFAULTS = 10_000
# The start and end of a session are run again, because no roll can be retaken after them.
_NOT_RERUN = set(NEVER_REWIND) - {"start_session", "end_session"}


class _RerunReferee(Referee):
    """A referee that takes its dice from the log, and its choices from the rulings."""

    dice: RecordedDice
    seq: int
    given: Callable[[int, str, Sequence[str]], str | None]

    def chosen(self, piece: str, offered: Sequence[str]) -> str | None:
        return self.given(self.seq, piece, offered)

    def draw(self, purpose: str, count: int, sides: int, audience: str, piece: str | None) -> tuple[int, ...]:
        faces = self.dice.faces(RollKey(self.seq, purpose, piece, sides), count, audience)
        self.emit(audience, ev.DiceRolled(purpose, sides, faces, "server", piece))
        return faces


def rewindable_state(state: TableState) -> TableState:
    """The part of a table that a ruling can change. It leaves out seats, sessions, dice lanes, command ids, proposals
    and disputes.
    """
    facts = {name: fact for name, fact in state.facts.items() if not name.startswith(PREFIX)}
    return with_rewindable_state(TableState(), replace(state, facts=facts))


def with_rewindable_state(state: TableState, game: TableState) -> TableState:
    """`state`, with the part that a ruling can change taken from `game`."""
    facts = game.facts | {name: fact for name, fact in state.facts.items() if name.startswith(PREFIX)}
    parts = {name: getattr(game, name) for name in ("options", "rules", "defined", "pieces", "prompts", "combat")}
    return replace(state, facts=facts, **parts)


def option_differs(system: System, state: TableState, option: str, value: ev.OptionValue) -> bool:
    """Whether an option now has another value than this. A table's own house rule is on by default."""
    return state.options.get(option, system.rulebook[option].values[0] if option in system.rulebook else True) != value


class Rerun:
    """One run through a range of entries, which happens as it is created. `amendment` is a new ruling, applied after
    those in the range.

    `game` is the table at the end. For each entry, `before` has the table that it was decided on, `told` its events,
    and `illegal` its refusal, if it got one. `defaults` lists the choices that nobody made. An inserted command
    is filed under the number of its ruling.
    """

    def __init__(
        self, system: System, entry_range: EntryRange, amendment: ev.Amended | None, new_dice: NewDice
    ) -> None:
        self.before: dict[int, TableState] = {}
        self.told: dict[int, list[Told]] = defaultdict(list)
        self.illegal: dict[int, Refusal] = {}
        self.defaults: list[tuple[int, str, str]] = []
        self.chosen_for: set[str] = set()
        self.game = rewindable_state(entry_range[1].after if entry_range.first == 1 else entry_range.steps[0].before)
        self._system, self._range, end = system, entry_range, entry_range.last + 1
        rulings = rulings_in_effect(entry_range.rulings | ({end: amendment} if amendment else {}))
        self._by_entry: dict[int, dict[int, ev.Amended]] = defaultdict(dict)
        self._keeps_turn: dict[int, bool] = {}
        for made, ruling in rulings.items():
            for seq in ruling.entries:
                self._by_entry[seq][made] = ruling
            # The first ruling to reach an entry decides: once turns have shifted, the recorded ones are out of date.
            for seq in range(ruling.before or (ruling.withdraws or min(ruling.entries or [made])) + 1, made):
                self._keeps_turn.setdefault(seq, ruling.keeps_turns)
        self._option_rulings = {made: ruling for made, ruling in rulings.items() if ruling.options or ruling.future}
        self.void = {seq for ruling in rulings.values() if ruling.void for seq in ruling.entries}
        self.dice = RecordedDice(entry_range, rulings.values(), new_dice)
        self.insertions = {made: ruling for made, ruling in rulings.items() if ruling.inserted}
        self._note_prompts()
        for step in entry_range.steps:
            self._apply_options(seq := step.entry.seq)
            for made in (made for made, ruling in self.insertions.items() if ruling.before == seq):
                self._insert(made, seq)
            if (
                seq in entry_range.commands
                and seq not in self.void
                and entry_range.commands[seq].kind not in _NOT_RERUN
            ):
                self._play(seq)
        self._apply_options(end)

    def command(self, seq: int) -> JsonObject:
        """An entry's command, with its amendments."""
        command = self._range.commands[seq].command
        for ruling in self._about(seq):
            command = merged(command, {field: value for field, value in ruling.changes.items() if field != "dice"})
        return command

    def _about(self, *entries: int) -> list[ev.Amended]:
        """The rulings in effect on any of these entries, oldest first."""
        found = {made: ruling for seq in entries for made, ruling in self._by_entry.get(seq, {}).items()}
        return [found[made] for made in sorted(found)]

    def _note_prompts(self) -> None:
        """For each action and piece, note whether it was ever asked to choose, and the last entry that closed such a
        prompt.
        """
        entry_range = self._range
        self._asked = {
            key
            for prompt in entry_range.steps[0].before.prompts.values()
            for key in self._keys(prompt.id, prompt.piece)
        }
        self._closed: dict[tuple[int, str], int] = {}
        self._open = {
            action for key in entry_range.steps[-1].after.prompts for action in entry_range.actions_of(opened_in(key))
        }
        for step in entry_range.steps:
            for opened in events_of(step.entry, ev.PromptOpened):
                self._asked.update(self._keys(opened.prompt, opened.piece))
            if (seq := step.entry.seq) in entry_range.commands and seq not in self.void:
                for closed in events_of(step.entry, ev.PromptClosed):
                    self._closed |= dict.fromkeys(self._keys(closed.prompt, closed.piece), seq)

    def _keys(self, prompt: str, piece: str) -> set[tuple[int, str]]:
        return {(action, piece) for action in self._range.actions_of(opened_in(prompt))}

    def _apply_options(self, seq: int) -> None:
        for made, ruling in self._option_rulings.items():
            pinned = (ruling.options if min(ruling.entries or [made]) <= seq <= made else {}) | (
                ruling.future if seq == made else {}
            )
            for key, value in pinned.items():
                if option_differs(self._system, self.game, key, value):
                    self.game = replace(self.game, options=self.game.options | {key: value})

    def _play(self, seq: int) -> None:
        sent = self._range.commands[seq]
        if sent.kind in ANSWERS and not any(
            self._matching_prompt(self.game, each) for each in self._range.answers_in(seq)
        ):
            return
        if self._range.retakes.get(seq) in self.illegal:
            self.illegal[seq] = illegal(RULING, "The roll that it changed no longer counts")
            return
        self._answer_by_default(seq, at_end=False)
        self.before[seq] = self.game
        step = self._range[seq]
        in_step = self._range.ends_turn(seq) and self._keeps_turn.get(seq, False)
        # Skip the end of a turn that has already passed. End any extra turn that the amendment gave a piece.
        if not in_step or is_same_turn(self.game.combat, step.before.combat):
            self._carry_out(seq, sent)
        while in_step and is_later_turn(self._system, with_rewindable_state(step.before, self.game), step):
            self._decide(seq, GM, EndTurn())
        self._answer_by_default(seq + 1, at_end=True)

    def _insert(self, made: int, seq: int) -> None:
        """Decide an inserted command as the GM's. Nobody was there to answer its prompts, so they take defaults."""
        self.before[made] = self.game
        try:
            self._decide(made, GM, command_parser(self._system)(self.insertions[made].inserted))
        except Refusal as refusal:
            self.illegal[made] = refusal
        self._answer_by_default(seq, at_end=True)

    def _carry_out(self, seq: int, sent: EntryCommand) -> None:
        # The GM may amend a player's command into one that only the GM could have sent.
        amended = any(ruling.changes for ruling in self._about(seq))
        for seat in dict.fromkeys((sent.seat, GM if amended else sent.seat)):
            try:
                command = command_parser(self._system)(self.command(seq))
                self._decide(seq, seat, command, self._answering(seq, command) if sent.kind in ANSWERS else None)
            except Refusal as refusal:
                self.illegal.setdefault(seq, refusal)
            else:
                self.illegal.pop(seq, None)
                break

    def _answering(self, seq: int, command: Command) -> Callable[[Referee], None]:
        """Repeat an entry's recorded answers. Each is matched to its prompt by action and piece, as the ids may have
        changed.
        """
        amended = any("choice" in ruling.changes for ruling in self._about(seq))

        def answer(table: Referee) -> None:
            for closed in self._range.answers_in(seq):
                if prompt := self._matching_prompt(table.state, closed):
                    with suppress(MissingDice):
                        if isinstance(command, Answer):
                            made = closed.choice if closed.choice in prompt.choices else None
                            given = self._given(opened_in(prompt.id), prompt.piece, prompt.choices, seq)
                            choice = given or (command.choice if amended else made)
                            Answer(prompt.id, choice, False, command.modifiers).decide(table)
                        else:
                            CancelPrompt(prompt.id).decide(table)

        return answer

    def _matching_prompt(self, state: TableState, closed: ev.PromptClosed) -> Prompt | None:
        keys = self._keys(closed.prompt, closed.piece)
        alike = (each for each in state.prompts.values() if keys & self._keys(each.id, each.piece))
        return min(alike, key=lambda each: (each.id != closed.prompt, len(each.id), each.id), default=None)

    def _answer_by_default(self, seq: int, at_end: bool) -> None:
        """Answer each open prompt that no entry from `seq` on will answer, with the ruling's choice or the default.

        `at_end` is true just after an entry. Then a prompt that the log really opened stays open, because it can still
        be answered if no entry follows. Before an entry, it stays open only if it was open then in the log too.
        """
        for _ in range(_MOST_DEFAULTS):
            for _, prompt in sorted(self.game.prompts.items()):
                if (choice := self._unanswered(prompt, seq)) or not self._waits(prompt, seq, at_end):
                    break
            else:
                return
            opener = opened_in(prompt.id)
            told = len(self.told[opener])
            self._decide(opener, GM, Answer(prompt.id, choice))
            if not choice:
                made = next(each.choice for _, each in self.told[opener][told:] if isinstance(each, ev.PromptClosed))
                self.defaults.append((opener, prompt.piece, str(made)))

    def _unanswered(self, prompt: Prompt, seq: int) -> str | None:
        """A ruling's choice for a prompt, or None if a later entry answers it. That answer then takes the ruling's
        choice.
        """
        if any(self._closed.get(key, 0) >= seq for key in self._keys(prompt.id, prompt.piece)):
            return None
        return self._given(opened_in(prompt.id), prompt.piece, prompt.choices)

    def _given(self, seq: int, piece: str, offered: Sequence[str], answer: int | None = None) -> str | None:
        """The newest ruling's choice for the piece in this action, or None if the `answer` itself was amended."""
        for ruling in reversed(self._about(*self._range.parts_of(self._range.actions_of(seq)))):
            if answer in ruling.entries and "choice" in ruling.changes:
                return None
            if ruling.choices.get(piece) in offered:
                self.chosen_for.add(piece)
                return ruling.choices[piece]
        return None

    def _waits(self, prompt: Prompt, seq: int, at_end: bool) -> bool:
        keys = self._keys(prompt.id, prompt.piece)
        if any(key[0] in self._open or self._closed.get(key, 0) >= seq for key in keys):
            return True
        if at_end:
            return bool(keys & self._asked)
        return any(keys & self._keys(each.id, each.piece) for each in self._range[seq].before.prompts.values())

    def _decide(self, seq: int, seat: str, command: Command, instead: Callable[[Referee], None] | None = None) -> None:
        step = self._range[self.insertions[seq].before if seq in self.insertions else max(seq, self._range.first)]
        # A prompt's id has the number of its entry, so an inserted command's must not take those of the next entry.
        tip = replace(step.before.tip, seq=seq - 1) if seq in self.insertions else step.before.tip
        state = with_rewindable_state(replace(step.before, commands={}, tip=tip), self.game)
        request = ev.CommandAccepted(seat, "", {}, step.entry.rules)
        table = _RerunReferee(self._system, command_parser(self._system), state, request, command, PreviewDice())
        table.dice, table.seq, table.given = self.dice, seq, self._given
        with suppress(MissingDice):
            carry_out(table, instead)
        self.game = rewindable_state(table.state)
        self.told[seq] += table.told
