"""The range of entries that a ruling or a what-if runs again, sorted into actions, answers and earlier rulings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress

from rollwright.engine.base.refusal import Code, Refusal
from rollwright.engine.commands import command_parser
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics.prompts import opened_in
from rollwright.engine.mechanics.retakes import is_retake_of
from rollwright.events import catalogue as ev
from rollwright.replays.entries import ANSWERS, EntryCommand, command_of, events_of
from rollwright.replays.fold import Folded
from rollwright.replays.history import History


def rulings_in(steps: Iterable[Folded]) -> dict[int, ev.Amended]:
    return {step.entry.seq: each for step in steps for each in events_of(step.entry, ev.Amended)}


def rulings_in_effect(rulings: Mapping[int, ev.Amended]) -> dict[int, ev.Amended]:
    """The rulings that have not been withdrawn, oldest first. A withdrawal that was itself withdrawn does not count."""
    withdrawn, kept = set(), {}
    for seq, ruling in sorted(rulings.items(), reverse=True):
        if seq not in withdrawn:
            withdrawn.add(ruling.withdraws)
            kept[seq] = ruling
    return dict(reversed(kept.items()))


class EntryRange:
    """The entries from `first` to `last`.

    If a ruling in the range is about an earlier entry, the range grows to include that entry. So the recorded table at
    the start of the range is never affected by a ruling inside it.
    """

    def __init__(self, system: System, history: History, first: int, last: int, most: int = 0) -> None:
        self.steps: list[Folded] = []
        self.rulings: dict[int, ev.Amended] = {}
        end = last
        while first <= last:
            if most and end - first >= most:
                raise Refusal(
                    Code.TOO_LARGE,
                    f"that means deciding more than {most} entries again, with the rulings in between; "
                    "correct the table by hand",
                )
            self.steps[:0] = earlier = list(history.steps(first, last))
            self.rulings |= (found := rulings_in(earlier))
            first, last = min([first, *(each.start for each in found.values())]), first - 1
        self.first, self.last = first, end
        self.commands = {step.entry.seq: sent for step in self.steps if (sent := command_of(step.entry))}
        self._actions: dict[int, set[int]] = {}
        self._parts: dict[int, set[int]] = defaultdict(set)
        self.retakes: dict[int, int] = {}
        self._retaken_in: dict[int, list[int]] = defaultdict(list)
        remembered: dict[str, int] = {}
        for step in self.steps:
            if (seq := step.entry.seq) in self.commands:
                openers = (opened_in(each.prompt) for each in self.answers_in(seq))
                self._actions[seq] = {action for opener in openers for action in self.actions_of(opener)} or {seq}
                for action in self._actions[seq]:
                    self._parts[action] |= {action, seq}
                if origin := _retaken(system, self.commands[seq], remembered):
                    self.retakes[seq] = origin
                    self._retaken_in[origin].append(seq)
            remembered |= {each.name: seq for each in events_of(step.entry, ev.FactSet) if each.piece is None}
            for name in remembered.keys() - step.after.facts.keys():
                del remembered[name]

    def __getitem__(self, seq: int) -> Folded:
        return self.steps[seq - self.first]

    def ends_turn(self, seq: int) -> bool:
        return seq in self.commands and self.commands[seq].kind == "end_turn"

    def answers_in(self, seq: int) -> list[ev.PromptClosed]:
        """The prompts that this entry's command answered or cancelled, without those that closed as a side effect."""
        if (sent := self.commands[seq]).kind not in ANSWERS:
            return []
        closed = [each for each in self[seq].entry.events() if isinstance(each, ev.PromptClosed)]
        return closed if sent.command.get("all") else closed[:1]

    def actions_of(self, seq: int) -> set[int]:
        """The entries that began the action: the entry itself, or for an answer, those that opened its prompts."""
        return self._actions.get(seq, {seq})

    def parts_of(self, actions: Iterable[int]) -> list[int]:
        """The actions' own entries, and the answers to their prompts."""
        return sorted({seq for action in actions for seq in self._parts.get(action, {action})})

    def related_entries(self, seq: int) -> list[int]:
        """All the entries of an entry's action: its answers, the roll that it retakes, and its own retakes."""
        while seq in self.retakes:
            seq = self.retakes[seq]
        return self.with_retakes(self.parts_of(self.actions_of(seq)))

    def with_retakes(self, entries: Iterable[int]) -> list[int]:
        found, newest = set[int](), set(entries)
        while newest:
            found |= newest
            newest = set(self.parts_of(retake for seq in newest for retake in self._retaken_in.get(seq, ()))) - found
        return sorted(found)


def _retaken(system: System, sent: EntryCommand, remembered: Mapping[str, int]) -> int | None:
    """If the command is a retake, the entry of the roll that it changes."""
    own = [seq for name, seq in remembered.items() if is_retake_of(name, str(sent.command.get("actor")))]
    with suppress(Refusal):
        return max(own) if own and command_parser(system)(sent.command).retakes() else None
    return None
