"""Deciding each command again, from the recorded state and dice, and comparing."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

from rollwright.engine.refusal import Refusal, invalid
from rollwright.engine.registry import find_system
from rollwright.engine.system import System
from rollwright.engine.table import decide
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM, may_see
from rollwright.events.canonical import canonical
from rollwright.events.chain import BadEntry
from rollwright.events.entry import Entry, Told
from rollwright.replays.deeds import events_of
from rollwright.replays.fold import Folded
from rollwright.replays.history import Memory
from rollwright.replays.rulings import Rulings

Version = tuple[int, ...]

_SHOWN = 200


class RecordedChance:
    """What chance gave in one entry."""

    def __init__(self, entry: Entry) -> None:
        self._events = entry.events()
        self._dice = {each.draw: each for each in self._events if isinstance(each, ev.DiceRolled)}

    def open_session(self) -> tuple[str, str]:
        started = (each for each in self._events if isinstance(each, ev.SessionStarted))
        return next(((each.open, each.sealed) for each in started), ("", ""))

    def close_session(self) -> str | None:
        return next((each.seed for each in self._events if isinstance(each, ev.SessionEnded)), None)

    def faces(self, draw: ev.Draw, count: int, sides: int) -> tuple[int, ...]:
        dice = self._dice.get(draw)
        if dice is None or (len(dice.faces), dice.sides) != (count, sides):
            raise invalid(f"they call for a roll of {count}d{sides} that the log lacks")
        return dice.faces


class RulesAudit:
    name = "rules"

    def __init__(self, history: Memory, system: System | None = None) -> None:
        self._history = history
        self._newest: Version = (0, 0)
        self._decided = 0
        self._skipped: Counter[str] = Counter()
        self._differing: dict[str, list[int]] = {}
        self._version: str | None = None
        self._changes = 0
        self._system = system

    def check(self, step: Folded) -> None:
        entry = step.entry
        for event in entry.events():
            if isinstance(event, ev.CommandAccepted) and (earlier := step.before.remembered(event.seat, event.id)):
                raise BadEntry(entry.seq, f"it applies the command of entry {earlier.seq} again")
        if entry.seat != GM:
            self._skipped["entries not decided again by the rules, which needs the GM's export"] += 1
            return
        told = entry.told()
        if not told or not isinstance(request := told[0].event, ev.CommandAccepted):
            raise BadEntry(entry.seq, "it does not begin with its command")
        if not re.fullmatch(r"[0-9]{1,9}\.[0-9]{1,9}", request.rules):
            raise BadEntry(entry.seq, "it names no version of the rules")
        _check_shares(entry, told)
        version = self._follow_version(entry.seq, request)
        self._history.seeds |= {each.session: each.seed for each in events_of(entry, ev.SessionReleased)}
        if entry.seq == 1:
            self._system = self._system or find_system(step.after.system)
        if self._system is None:
            self._skipped[f"entries not decided again, as the game {step.after.system!r} is not installed"] += 1
        elif (difference := _difference(self._system, self._history, step, request, told)) is None:
            self._decided += 1
        # Versions count from 1, and a table never goes back to older rules.
        elif request.rules == self._system.rules_version or version < self._newest or 0 in version:
            raise BadEntry(entry.seq, f"it was tampered with: {difference}")
        else:
            self._differing.setdefault(request.rules, []).append(entry.seq)

    def verdict(self) -> str:
        return (
            "differs" if self._differing else "ok" if not self._skipped else "partly" if self._decided else "unchecked"
        )

    def checked(self) -> str:
        return f"commands decided again with the same result: {self._decided}" if self._decided else ""

    def unchecked(self) -> Iterator[str]:
        yield from (f"{what}: {count}" for what, count in self._skipped.items())
        for version, seqs in self._differing.items():
            listed = ", ".join(map(str, seqs[:20])) + (f" and {len(seqs) - 20} more" if len(seqs) > 20 else "")
            yield f"entries that name version {version} of the rules, and differ under the installed one: {listed}"
        if self._differing and self._changes:
            yield f"changes of the rules' version, which only an upgrade of the server should make: {self._changes}"

    def _follow_version(self, seq: int, request: ev.CommandAccepted) -> Version:
        """An entry that differs is excused by its version only as long as no later one names an older."""
        version = _version(request.rules)
        self._changes += self._version not in (None, request.rules)
        self._version, self._newest = request.rules, max(self._newest, version)
        # An import without the game's plugin ends the session under no version of it.
        if not version[1] and request.command.get("type") == "end_session":
            return version
        for named, seqs in self._differing.items():
            if _version(named) > version:
                raise BadEntry(seqs[0], f"it was tampered with: it differs, and names newer rules than entry {seq}")
        return version


def _version(rules: str) -> Version:
    return tuple(map(int, rules.split(".")))


def _check_shares(entry: Entry, told: list[Told]) -> None:
    """Each seat must have been told its events in the order that the GM was."""
    for seat in sorted({part.audience for part, _ in entry.parts} - {GM}):
        try:
            agree = entry.for_seat(seat).told() == [each for each in told if may_see(seat, each.audience)]
        except ValueError:
            agree = False
        if not agree:
            raise BadEntry(entry.seq, f"it tells {seat!r} of its events in another order")


def _difference(
    system: System, history: Memory, step: Folded, request: ev.CommandAccepted, told: list[Told]
) -> str | None:
    try:
        again = decide(system, step.before, request, RecordedChance(step.entry), Rulings(history)).told
    except Refusal as refusal:
        return f"the rules refuse its command: {refusal.message}"
    for recorded, decided in zip_longest(told, again):
        if canonical(recorded) != canonical(decided):
            return f"it has {_shown(recorded)} where the rules give {_shown(decided)}"
    return None


def _shown(told: Told | None) -> str:
    return f"{canonical(told.event).decode()[:_SHOWN]} for {told.audience}" if told else "nothing"
