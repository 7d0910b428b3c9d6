"""Building the frame that each seat receives for a new entry."""

from msgspec.structs import replace

from rollwright.adapters.protocol.frames import NO_WORDS, EntryFrame, encode, entry_frame
from rollwright.engine.decide.system import System
from rollwright.engine.state.view import Difference
from rollwright.engine.state.visibility import hidden_owners
from rollwright.events.audience import ALL, GM
from rollwright.events.catalogue import CommandAccepted
from rollwright.events.entry import Entry
from rollwright.replays import Folded, Narrator
from rollwright.replays.explain.narrator import with_words


class LiveFrames:
    """The frames for one entry. Seats that see the same thing share its text and its patch."""

    def __init__(self, system: System, step: Folded) -> None:
        before, entry, after = step
        self._system, self._step, self._difference = system, step, Difference(before, after, system)
        self._frames: dict[tuple[str, bool], EntryFrame | None] = {}
        self._words: dict[tuple[int, ...], tuple[str, list[str]]] = {}
        self._patches: dict[str, object] = {}
        self._addressed = {part.audience for part, _ in entry.parts}
        with_own_events = [part.audience for part, _ in entry.parts if {*map(type, part.events)} - {CommandAccepted}]
        # The owner of a hidden piece has a different view, so the same events may need a different patch.
        self._with_own_patch = {GM, *with_own_events, *hidden_owners(before, after)}

    def for_seat(self, seat: str, with_lines: bool = True) -> bytes | None:
        """The encoded frame, or None if the whole entry is hidden from this seat."""
        frame_key = seat if seat in self._addressed or seat in self._with_own_patch else ALL, with_lines
        if frame_key not in self._frames:
            self._frames[frame_key] = self._frame(seat, with_lines)
        frame = self._frames[frame_key]
        return None if frame is None else encode(replace(frame, seat=seat))

    def _frame(self, seat: str, with_lines: bool) -> EntryFrame | None:
        if not (seen := self._step.entry.for_seat(seat)).parts:
            return None
        if (patch_key := seat if seat in self._with_own_patch else ALL) not in self._patches:
            self._patches[patch_key] = self._difference.patch(seat)
        return entry_frame(seen, self._told(seen) if with_lines else NO_WORDS, self._patches[patch_key])

    def _told(self, seen: Entry) -> tuple[str, list[str]]:
        events = with_words(seen.events())
        if (key := tuple(map(id, events))) not in self._words:
            self._words[key] = Narrator.at(self._system, self._step.before).summary(events)
        return self._words[key]
