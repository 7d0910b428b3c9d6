"""Running queries in the background, so that they do not delay play."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import msgspec

from rollwright.adapters.protocol.queries import PAGE, AnyQuery, Asker, answer, entries_to_read, read_query
from rollwright.adapters.protocol.upload import Upload
from rollwright.adapters.store.archive import StoredHistory
from rollwright.adapters.store.database import StoreError
from rollwright.adapters.store.event_store import Store
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.events.canonical import JsonObject

_SHORT_QUERY_ENTRIES = 100


class Job(msgspec.Struct):
    """A query for a worker process, and the log to run it on."""

    database: str
    table: str
    seq: int
    seat: str
    query: JsonObject


class Outcome(msgspec.Struct):
    """A worker process's answer: a result, or the fields of a refusal."""

    result: msgspec.Raw = msgspec.Raw(b"null")
    code: Code | None = None
    message: str = ""
    rule: str | None = None


class QueryWorkers:
    """Runs short queries on threads, and queries over a long log in a separate process."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._quick = ThreadPoolExecutor(4, "query")
        # Only one thread, because each busy thread competes with live play for the GIL.
        self._slow = ThreadPoolExecutor(1, "reading")
        self._processes = asyncio.Semaphore(2)

    async def answer(self, asker: Asker | None, upload: Upload, typed: JsonObject) -> Any:
        query: AnyQuery = read_query(typed)
        entries_needed = entries_to_read(query, asker.last) if asker else PAGE
        if asker and entries_needed > PAGE:
            tip = asker.log.state.tip
            return await self._in_subprocess(Job(str(self._store.path), tip.table, tip.seq, asker.seat, typed))
        threads = (
            self._quick
            if entries_needed <= _SHORT_QUERY_ENTRIES and query.__struct_config__.tag != "parse"
            else self._slow
        )
        return await asyncio.get_running_loop().run_in_executor(threads, answer, asker, upload, query)

    def close(self) -> None:
        for threads in (self._quick, self._slow):
            threads.shutdown(wait=False, cancel_futures=True)

    async def _in_subprocess(self, job: Job) -> msgspec.Raw:
        """The job is sent over a pipe, because a command line would expose the database password."""
        pipe = asyncio.subprocess.PIPE
        async with self._processes:
            command = (sys.executable, "-P", "-c", f"import {__name__} as worker; worker.main()")
            process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe)
            try:
                output, errors = await process.communicate(msgspec.json.encode(job))
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
        if process.returncode:
            raise RuntimeError(errors.decode(errors="replace")[-4000:])
        outcome = msgspec.json.decode(output, type=Outcome)
        if outcome.code:
            raise Refusal(outcome.code, outcome.message, outcome.rule)
        return outcome.result


def main() -> None:
    """The entry point of a worker process: read a `Job` from stdin, and write its `Outcome` to stdout."""
    if hasattr(os, "nice"):
        os.nice(10)
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    try:
        with Store(job.database, read_only=True) as store:
            asker = Asker(StoredHistory(store, store.load(job.table, job.seq)), job.seat)
            outcome = Outcome(msgspec.Raw(msgspec.json.encode(answer(asker, Upload(), read_query(job.query)))))
    except Refusal as refusal:
        outcome = Outcome(code=refusal.code, message=refusal.message, rule=refusal.rule)
    except StoreError:
        outcome = Outcome(code=Code.UNAVAILABLE, message="the server cannot reach this table's log just now; try again")
    sys.stdout.buffer.write(msgspec.json.encode(outcome))
