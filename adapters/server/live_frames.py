"""A new entry's frame for each seat. Most players see the same of it, which is put in words only once."""

from msgspec import Raw

from rollwright.adapters.frames import encode, entry_frame
from rollwright.engine.system import System
from rollwright.engine.view import patch
from rollwright.events.audience import ALL, GM
from rollwright.events.catalogue import CommandAccepted
from rollwright.replays import Folded, Narrator


class LiveFrames:
    def __init__(self, system: System, step: Folded) -> None:
        self._system, self._step = system, step
        self._frames: dict[str, bytes | None] = {}
        self._tellings: dict[str, tuple[tuple[str, list[str]], Raw]] = {}
        before, entry, after = step
        # The owner of a hidden piece has another view, and so may need another patch for the same events.
        self._special = {
            GM,
            *(piece.owner for state in (before, after) for piece in state.pieces.values() if piece.hidden),
        }
        self._special.update(
            part.audience
            for part, _ in entry.parts
            if not all(isinstance(each, CommandAccepted) for each in part.events)
        )

    def for_seat(self, seat: str) -> bytes | None:
        """None if the entry is wholly secret from it."""
        if seat not in self._frames:
            self._frames[seat] = self._frame(seat)
        return self._frames[seat]

    def _frame(self, seat: str) -> bytes | None:
        before, entry, after = self._step
        if not (seen := entry.for_seat(seat)).parts:
            return None
        if (like := seat if seat in self._special else ALL) not in self._tellings:
            told = Narrator(self._system, before.pieces, before.rules).summary(seen.events())
            self._tellings[like] = told, Raw(encode(patch(before, after, seat)))
        return entry_frame(seen, *self._tellings[like])
