"""A new entry's frame for each seat. Most players see the same of it, which is put in words only once."""

from msgspec.structs import replace

from rollwright.adapters.protocol.frames import EntryFrame, encode, entry_frame
from rollwright.engine.decide.system import System
from rollwright.engine.state.view import patch
from rollwright.events.audience import ALL, GM
from rollwright.events.catalogue import CommandAccepted
from rollwright.replays import Folded, Narrator


class LiveFrames:
    def __init__(self, system: System, step: Folded) -> None:
        self._system, self._step = system, step
        self._frames: dict[str, EntryFrame | None] = {}
        self._words: dict[str, tuple[str, list[str]]] = {}
        self._patches: dict[str, object] = {}
        before, entry, after = step
        self._addressed = {part.audience for part, _ in entry.parts}
        self._hearing_more = {part.audience for part, _ in entry.parts if {*map(type, part.events)} - {CommandAccepted}}
        if self._hearing_more - {ALL}:
            self._hearing_more.add(GM)
        # The owner of a hidden piece has another view, and so may need another patch for the same events.
        self._seeing_more = {GM, *[x.owner for state in (before, after) for x in state.pieces.values() if x.hidden]}
        self._seeing_more |= self._hearing_more

    def for_seat(self, seat: str) -> bytes | None:
        """None if the entry is wholly secret from it."""
        like = seat if seat in self._addressed or seat in self._seeing_more else ALL
        if like not in self._frames:
            self._frames[like] = self._frame(seat)
        frame = self._frames[like]
        return None if frame is None else encode(replace(frame, seat=seat))

    def _frame(self, seat: str) -> EntryFrame | None:
        before, entry, after = self._step
        if not (seen := entry.for_seat(seat)).parts:
            return None
        if (hearer := seat if seat in self._hearing_more else ALL) not in self._words:
            self._words[hearer] = Narrator(self._system, before.pieces, before.rules).summary(seen.events())
        if (seer := seat if seat in self._seeing_more else ALL) not in self._patches:
            self._patches[seer] = patch(before, after, seat)
        return entry_frame(seen, self._words[hearer], self._patches[seer])
