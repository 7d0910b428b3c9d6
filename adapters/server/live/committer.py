"""Group commit: entries that arrive while one transaction is being written are batched into the next."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from math import inf

from rollwright.adapters.server.metrics import Metrics
from rollwright.adapters.store.event_store import Store, Write, WriteResult


class Committer:
    """Writes the entries of all tables to the store, in batches, on one thread."""

    def __init__(self, store: Store, metrics: Metrics) -> None:
        self.failed_at = -inf
        self._metrics = metrics
        self._store = store
        self._thread = ThreadPoolExecutor(1, "commit")
        self._waiting: list[tuple[Write, asyncio.Future[WriteResult]]] = []
        self._task: asyncio.Task[None] | None = None

    async def append(self, write: Write) -> WriteResult:
        """Returns once the entry is durable, or is known not to be written."""
        written: asyncio.Future[WriteResult] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, written))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return await asyncio.shield(written)

    async def close(self) -> None:
        if self._task:
            await self._task
        self._thread.shutdown()

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                with self._metrics.commits.time():
                    results = await loop.run_in_executor(self._thread, self._store.append, [each for each, _ in batch])
            except Exception as error:
                self.failed_at = time.monotonic()
                for _, written in batch:
                    written.set_exception(error)
            else:
                self.failed_at = -inf
                for (_, written), result in zip(batch, results, strict=True):
                    written.set_result(result)
