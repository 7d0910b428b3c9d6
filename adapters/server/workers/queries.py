"""Choosing where a query runs: on a thread if it reads few bytes of the log, and otherwise in a worker process."""

from collections.abc import Iterator
from functools import partial

import msgspec

from rollwright.adapters.protocol.queries import Asker, answer, is_thorough, read_query
from rollwright.adapters.protocol.upload import Upload
from rollwright.adapters.server.limits import Limits
from rollwright.adapters.server.live.fair_share import SharedThreads
from rollwright.adapters.server.workers.pool import WorkerPool
from rollwright.adapters.server.workers.worker import Job, TableAt, encode_result
from rollwright.adapters.store.archive import StoredHistory
from rollwright.adapters.store.event_store import Store
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Entry
from rollwright.replays import Folded

# What a query may read on a thread. The first is enough for a page of 500 attacks and the entries since a snapshot.
_THREAD_BYTES, _THOROUGH_THREAD_BYTES = 6 * 2**20, 256 * 2**10
_FILE_QUERIES = ("parse", "convert")


class _TooMuchToRead(BaseException):
    """Stops a query on a thread. It is no `Exception`, so that the rules do not take it for a fault of their own."""


class _MeteredHistory(StoredHistory):
    """A history that measures each read before making it, and stops the query once they pass `budget` bytes."""

    def __init__(self, history: StoredHistory, budget: int) -> None:
        super().__init__(history.store, history.state, history.recent)
        self._budget = budget

    def steps(self, first: int, last: int) -> list[Folded]:
        self._spend(self.bytes_of_steps(first, last, self._budget))
        return super().steps(first, last)

    def copy_for(self, seat: str, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        self._spend(self.store.entry_bytes(self.state.tip.table, after, upto or self.state.tip.seq, self._budget))
        return super().copy_for(seat, after, upto)

    def _spend(self, size: int) -> None:
        self._budget -= size
        if self._budget < 0:
            raise _TooMuchToRead


class QueryRunner:
    """Answers the queries of every table."""

    def __init__(self, store: Store, threads: SharedThreads, limits: Limits) -> None:
        self.workers = WorkerPool(limits)
        self._store, self._threads, self._limits = store, threads, limits

    async def answer(
        self, table: str, seat: str, history: StoredHistory | None, upload: Upload, typed: JsonObject
    ) -> msgspec.Raw:
        """A query's result, in JSON. It is about the uploaded file if there is no `history`."""
        needs_file = history is None or typed.get("type") in _FILE_QUERIES
        if history and not needs_file:
            on_thread = partial(self._answer_if_small, history, seat, typed)
            if result := await self._threads.run(table, on_thread):
                return msgspec.Raw(result)
        else:
            # A query that cannot be read is refused before a worker is started for it.
            await self._threads.run(table, partial(read_query, typed))
        where = TableAt(str(self._store.path), table, history.state.tip.seq, seat) if history else None
        job = Job(msgspec.json.encode(typed), where, self._limits)
        return msgspec.Raw(await self.workers.run(table, job, upload if needs_file else None))

    def _answer_if_small(self, history: StoredHistory, seat: str, typed: JsonObject) -> bytes | None:
        query = read_query(typed)
        metered = _MeteredHistory(history, _THOROUGH_THREAD_BYTES if is_thorough(query) else _THREAD_BYTES)
        try:
            return encode_result(answer(Asker(metered, seat), Upload(), query), self._limits)
        except _TooMuchToRead:
            return None
