"""Choosing whether a table's work runs on the event loop, which is quickest, or on a thread, where it delays nobody."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from rollwright.engine.decide.sizes import held_bytes
from rollwright.engine.state.model import TableState
from rollwright.events.canonical import JsonObject, canonical

T = TypeVar("T")

_SMALL_PIECES, _SMALL_RULES, _SMALL_TABLE_BYTES, _SMALL_COMMAND_BYTES = 60, 100, 256 * 2**10, 2**10
_PLAIN_COMMANDS = ("roll", "end_turn")
_PENALTY_FACTOR = 50


def is_plain(state: TableState, command: JsonObject) -> bool:
    """Whether a command is short and is for one piece at most, as nearly all commands in a fight are."""
    actor = command.get("actor")
    is_single = (
        command.get("type") in _PLAIN_COMMANDS if actor is None else isinstance(actor, str) and actor in state.pieces
    )
    try:
        return is_single and len(canonical(command)) <= _SMALL_COMMAND_BYTES
    except RecursionError:
        return False


class Pacing:
    """Runs plain work for a small table on the event loop, and all other work on a thread.

    If work on the loop takes over `slow_seconds` after all, the table's work stays off the loop for 50 times as long.
    """

    def __init__(self, slow_seconds: float) -> None:
        self._slow_seconds = slow_seconds
        self._is_small = False
        self._off_loop_until = 0.0

    def measure(self, state: TableState) -> None:
        """Take note of the table's size. Call it on a thread, after loading and after a command that is not plain."""
        self._is_small = (
            len(state.pieces) <= _SMALL_PIECES
            and len(state.rules) <= _SMALL_RULES
            and held_bytes(state) <= _SMALL_TABLE_BYTES
        )

    async def run(self, work: Callable[[], T], plain: bool = True) -> T:
        if not (plain and self._is_small) or time.monotonic() < self._off_loop_until:
            return await asyncio.to_thread(work)
        start = time.perf_counter()
        try:
            return work()
        finally:
            if (taken := time.perf_counter() - start) > self._slow_seconds:
                self._off_loop_until = time.monotonic() + _PENALTY_FACTOR * taken
