"""Sharing threads and processes between tables, so that each table has at most one piece of work in them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")

_THREADS = 4


class TableLocks:
    """A lock for each table. It is forgotten when nothing holds it or waits for it."""

    def __init__(self) -> None:
        self._locks = WeakValueDictionary[str, asyncio.Lock]()

    def of(self, table: str) -> asyncio.Lock:
        return self._locks.setdefault(table, asyncio.Lock())


class SharedThreads:
    """Threads for blocking work. A table's work runs one piece at a time, so its queue delays no other table."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, "shared")
        self._locks = TableLocks()

    async def run(self, table: str, work: Callable[[], T]) -> T:
        lock = self._locks.of(table)
        await lock.acquire()

        def on_done(future: asyncio.Future[T]) -> None:
            lock.release()
            if not future.cancelled():
                future.exception()

        # A thread cannot be cancelled, so the lock stays held until it ends, even if its client has left.
        running = asyncio.get_running_loop().run_in_executor(self._threads, work)
        running.add_done_callback(on_done)
        return await asyncio.shield(running)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
