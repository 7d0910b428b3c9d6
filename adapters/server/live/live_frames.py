"""Building the frame that each seat receives for a new entry."""

from msgspec.structs import replace

from rollwright.adapters.protocol.frames import NO_WORDS, EntryFrame, encode, entry_frame
from rollwright.engine.decide.system import System
from rollwright.engine.state.view import patch
from rollwright.events.audience import ALL, GM
from rollwright.events.catalogue import CommandAccepted
from rollwright.replays import Folded, Narrator


class LiveFrames:
    """The frames for one entry. Most players see the same thing, so they share its text and its patch."""

    def __init__(self, system: System, step: Folded) -> None:
        self._system, self._step = system, step
        self._frames: dict[tuple[str, bool], EntryFrame | None] = {}
        self._words: dict[str, tuple[str, list[str]]] = {}
        self._patches: dict[str, object] = {}
        before, entry, after = step
        self._addressed = {part.audience for part, _ in entry.parts}
        self._with_own_text = {
            part.audience for part, _ in entry.parts if {*map(type, part.events)} - {CommandAccepted}
        }
        if self._with_own_text - {ALL}:
            self._with_own_text.add(GM)
        # The owner of a hidden piece has a different view, so the same events may need a different patch.
        self._with_own_patch = {GM, *[x.owner for state in (before, after) for x in state.pieces.values() if x.hidden]}
        self._with_own_patch |= self._with_own_text

    def for_seat(self, seat: str, with_lines: bool = True) -> bytes | None:
        """The encoded frame, or None if the whole entry is hidden from this seat."""
        frame_key = seat if seat in self._addressed or seat in self._with_own_patch else ALL, with_lines
        if frame_key not in self._frames:
            self._frames[frame_key] = self._frame(seat, with_lines)
        frame = self._frames[frame_key]
        return None if frame is None else encode(replace(frame, seat=seat))

    def _frame(self, seat: str, with_lines: bool) -> EntryFrame | None:
        before, entry, after = self._step
        if not (seen := entry.for_seat(seat)).parts:
            return None
        if (text_key := seat if seat in self._with_own_text else ALL) not in self._words and with_lines:
            self._words[text_key] = Narrator.at(self._system, before).summary(seen.events())
        if (patch_key := seat if seat in self._with_own_patch else ALL) not in self._patches:
            self._patches[patch_key] = patch(before, after, seat, self._system)
        return entry_frame(seen, self._words[text_key] if with_lines else NO_WORDS, self._patches[patch_key])
