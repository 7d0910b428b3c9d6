"""Answering queries aside from play: short ones on threads, and one through a long log in a process of its own."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import msgspec

from rollwright.adapters.protocol.queries import PAGE, AnyQuery, Asker, answer, reach_of, read_query
from rollwright.adapters.protocol.upload import Upload
from rollwright.adapters.store.archive import Archive
from rollwright.adapters.store.database import StoreError
from rollwright.adapters.store.event_store import Store
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.events.canonical import JsonObject

_SHORT = 100


class Job(msgspec.Struct):
    database: str
    table: str
    seq: int
    seat: str
    query: JsonObject


class Outcome(msgspec.Struct):
    result: msgspec.Raw = msgspec.Raw(b"null")
    code: Code | None = None
    message: str = ""
    rule: str | None = None


class HeavyWork:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._quick = ThreadPoolExecutor(4, "query")
        # One, as each thread that computes takes a share of the interpreter from play.
        self._slow = ThreadPoolExecutor(1, "reading")
        self._processes = asyncio.Semaphore(2)

    async def answer(self, asker: Asker | None, upload: Upload, typed: JsonObject) -> Any:
        query: AnyQuery = read_query(typed)
        reach = reach_of(query, asker.last) if asker else PAGE
        if asker and reach > PAGE:
            tip = asker.log.state.tip
            return await self._apart(Job(str(self._store.path), tip.table, tip.seq, asker.seat, typed))
        threads = self._quick if reach <= _SHORT and query.__struct_config__.tag != "parse" else self._slow
        return await asyncio.get_running_loop().run_in_executor(threads, answer, asker, upload, query)

    def close(self) -> None:
        for threads in (self._quick, self._slow):
            threads.shutdown(wait=False, cancel_futures=True)

    async def _apart(self, job: Job) -> msgspec.Raw:
        """The job goes by a pipe, as a command line would show the database's password."""
        pipe = asyncio.subprocess.PIPE
        async with self._processes:
            command = (sys.executable, "-P", "-c", f"import {__name__} as heavy; heavy.main()")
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
    if hasattr(os, "nice"):
        os.nice(10)
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=Job)
    try:
        with Store(job.database) as store:
            asker = Asker(Archive(store, store.load(job.table, job.seq)), job.seat)
            outcome = Outcome(msgspec.Raw(msgspec.json.encode(answer(asker, Upload(), read_query(job.query)))))
    except Refusal as refusal:
        outcome = Outcome(code=refusal.code, message=refusal.message, rule=refusal.rule)
    except StoreError:
        outcome = Outcome(code=Code.UNAVAILABLE, message="the server cannot reach this table's log just now; try again")
    sys.stdout.buffer.write(msgspec.json.encode(outcome))
