"""Deciding each command again, from the recorded state and dice and under its own version of the rules.

An entry of an older version must match in meaning. Any other must match byte for byte.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec.structs import replace

from rollwright.engine.base.refusal import Refusal, invalid
from rollwright.engine.base.versions import CORE_VERSION, Version, read_version
from rollwright.engine.decide.system import System
from rollwright.engine.registry import find_system
from rollwright.engine.table import decide
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM, may_see
from rollwright.events.canonical import canonical
from rollwright.events.chain import BadEntry
from rollwright.events.entry import Entry, Told
from rollwright.replays.entries import events_of
from rollwright.replays.fold import Folded
from rollwright.replays.history import InMemoryHistory
from rollwright.replays.meaning import Meaning
from rollwright.replays.rulings.service import LogRulings

_SHOWN = 200


class LoggedDice:
    """A `DiceSource` that gives the dice and seeds which one entry recorded."""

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
    """Checks that the rules give each entry's events. It needs the GM's copy of the log."""

    name = "rules"

    def __init__(self, history: InMemoryHistory, system: System | None = None) -> None:
        self._history = history
        self._newest = Version(1, 1)
        self._decided = 0
        self._reworded = 0
        self._skipped: Counter[str] = Counter()
        self._differing: dict[Version, list[int]] = {}
        self._version: Version | None = None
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
        version = _named_version(entry)
        _check_shares(entry, told)
        self._follow_version(entry.seq, request, version)
        self._history.seeds |= {each.session: each.seed for each in events_of(entry, ev.SessionReleased)}
        if entry.seq == 1:
            self._system = self._system or find_system(step.after.system)
        if self._system is None:
            self._skipped[f"entries not decided again, as the game {step.after.system!r} is not installed"] += 1
        elif (difference := self._difference(self._system, step, request, told)) is None:
            self._decided += 1
        elif version == self._newest and _is_excused(self._system, version):
            self._differing.setdefault(version, []).append(entry.seq)
        else:
            raise BadEntry(entry.seq, f"it was tampered with: {difference}")

    def verdict(self) -> str:
        return (
            "differs" if self._differing else "ok" if not self._skipped else "partly" if self._decided else "unchecked"
        )

    def checked(self) -> str:
        return f"commands decided again with the same result: {self._decided}" if self._decided else ""

    def unchecked(self) -> Iterator[str]:
        yield from (f"{what}: {count}" for what, count in self._skipped.items())
        if self._reworded:
            yield f"the wording of older entries that match in all but wording or new defaults: {self._reworded}"
        for version, seqs in self._differing.items():
            listed = ", ".join(map(str, seqs[:20])) + (f" and {len(seqs) - 20} more" if len(seqs) > 20 else "")
            yield f"entries that name version {version} of the rules, and differ under the installed one: {listed}"
        if self._differing and self._changes:
            yield f"changes of the rules' version, which only an upgrade of the server should make: {self._changes}"

    def _follow_version(self, seq: int, request: ev.CommandAccepted, version: Version) -> None:
        """Note the entry's version. An entry that differs under newer rules is tampered with if a later one names older
        rules.
        """
        self._changes += self._version not in (None, version)
        self._version, self._newest = version, Version(*map(max, self._newest, version))
        # An import without the game's plugin ends the session under no version of it.
        if not version.game and request.command.get("type") == "end_session":
            return
        for named, seqs in self._differing.items():
            if named.core > version.core or named.game > version.game:
                raise BadEntry(seqs[0], f"it was tampered with: it differs, and names newer rules than entry {seq}")

    def _difference(self, system: System, step: Folded, request: ev.CommandAccepted, told: list[Told]) -> str | None:
        """A table never goes back to older rules, so an entry that claims to is held to the newest that it had."""
        request = replace(request, rules=str(self._newest))
        try:
            again = decide(system, step.before, request, LoggedDice(step.entry), LogRulings(self._history))
        except Refusal as refusal:
            return f"the rules refuse its command: {refusal.message}"
        recorded, decided = [told[0]._replace(event=request), *told[1:]], again.told
        if canonical(recorded) == canonical(decided):
            return None
        is_older = self._newest.core <= CORE_VERSION and self._newest.game <= system.version
        if request.rules == system.rules_version or not is_older:
            return _first_difference(*([(each, canonical(each)) for each in side] for side in (recorded, decided)))
        meaning = Meaning(system)
        if len(recorded) == len(decided) and ev.Ruled not in [type(event) for _, event in (*recorded, *decided)]:
            # Most events are the same byte for byte, and only the others need to be reduced to their meaning.
            pairs = [pair for pair in zip(recorded, decided, strict=True) if canonical(pair[0]) != canonical(pair[1])]
            if all(meaning.of_event(one) == meaning.of_event(other) for one, other in pairs):
                self._reworded += 1
                return None
        difference = _first_difference(
            meaning.of_entry(recorded, step.before, step.after), meaning.of_entry(decided, step.before, again.state)
        )
        self._reworded += difference is None
        return difference


def _named_version(entry: Entry) -> Version:
    if (version := read_version(entry.rules)) is None:
        raise BadEntry(entry.seq, "it names no version of the rules")
    # The first core wrote formats 1 and 2, which told players no version.
    is_old = entry.header.format < 3
    repeated = {part.rules for part, _ in entry.parts if part.audience != GM}
    if is_old != (version.core == 1) or repeated - {"" if is_old else entry.rules}:
        raise BadEntry(entry.seq, f"it was tampered with: version {version} of the rules did not write it like this")
    return version


def _is_excused(system: System, version: Version) -> bool:
    """Whether the installed rules may honestly differ from this version: it is newer, or too old to reproduce."""
    if version.game > system.version:
        # A game that sets `reproduces_from` needs core 2, and so does every later version of it.
        return version.core > 1 or system.reproduces_from is None
    return version.core > CORE_VERSION or version.game < (system.reproduces_from or system.version)


def _check_shares(entry: Entry, told: list[Told]) -> None:
    """Check that each seat got its events in the same order as the GM."""
    for seat in sorted({part.audience for part, _ in entry.parts} - {GM}):
        try:
            agree = entry.for_seat(seat).told() == [each for each in told if may_see(seat, each.audience)]
        except ValueError:
            agree = False
        if not agree:
            raise BadEntry(entry.seq, f"it tells {seat!r} of its events in another order")


def _first_difference(recorded: Sequence[tuple[Told, object]], decided: Sequence[tuple[Told, object]]) -> str | None:
    """Each event comes with the value to compare it by."""
    for (one, found), (other, wanted) in zip_longest(recorded, decided, fillvalue=(None, None)):
        if found != wanted:
            return f"it has {_shown(one)} where the rules give {_shown(other)}"
    return None


def _shown(told: Told | None) -> str:
    return f"{canonical(told.event).decode()[:_SHOWN]} for {told.audience}" if told else "nothing"
