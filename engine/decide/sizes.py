"""Limits on how much one command may write, and on how much a table may hold. Older entries are not held to them."""

from functools import lru_cache

from rollwright.engine.base.limits import MAX_ENTRY_BYTES, MAX_TABLE_BYTES
from rollwright.engine.base.parsing import IdentityKey
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.engine.state.model import TableState
from rollwright.events import catalogue as ev
from rollwright.events.canonical import canonical

# The events that can be large, with the field that makes them so.
BULKY: dict[type, str] = {ev.SheetSet: "sheet", ev.SheetShown: "sheet", ev.Defined: "value"}


def refuse_if_too_long(entry_bytes: int) -> None:
    if entry_bytes > MAX_ENTRY_BYTES:
        raise Refusal(Code.TOO_LARGE, f"one command may write at most {MAX_ENTRY_BYTES} bytes; do it in smaller steps")


def refuse_if_too_full(before: TableState, after: TableState) -> None:
    """A table that is already past the limit may still shrink."""
    if (size := held_bytes(after)) > MAX_TABLE_BYTES and size > held_bytes(before):
        raise Refusal(Code.TOO_LARGE, f"a table's sheets may total at most {MAX_TABLE_BYTES} bytes; remove some first")


def size_of(value: object) -> int:
    """The bytes that a value takes in the log. It must never change in place, because the answer is cached."""
    return _size_of(IdentityKey(value))


def held_bytes(state: TableState) -> int:
    return sum(map(size_of, (*state.defined.values(), *(piece.sheet for piece in state.pieces.values()))))


@lru_cache(maxsize=4096)
def _size_of(key: IdentityKey) -> int:
    return len(canonical(key.value))
