"""The pool of worker processes. A table uses one at a time, so it cannot keep the others from another table."""

import asyncio
import sys
import time
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

import msgspec

from rollwright.adapters.protocol.upload import Upload
from rollwright.adapters.server.limits import Limits
from rollwright.adapters.server.live.fair_share import TableLocks
from rollwright.adapters.server.workers import worker
from rollwright.adapters.server.workers.worker import LENGTH, Job, Outcome, too_big
from rollwright.engine.base.refusal import Refusal

PROCESSES = 3

# The priority is lowered before anything is imported, so that starting a worker does not slow play either.
_PROGRAM = f"import os; hasattr(os, 'nice') and os.nice(10); import {worker.__name__} as worker; worker.main()"


class _Worker:
    """One process, started when it is first needed. `file_version` names the uploaded file that it has."""

    def __init__(self) -> None:
        self.process: Process | None = None
        self.file_version: object = None
        self.used_at = 0.0

    async def ask(self, job: Job, upload: Upload | None) -> Outcome:
        """The job is sent over a pipe, because a command line would expose the database password."""
        if self.process is None or self.process.returncode is not None:
            await self.stop()
            self.process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-c", _PROGRAM, stdin=PIPE, stdout=PIPE, limit=2**20
            )
        if upload and upload.version is not self.file_version:
            job.file, self.file_version = upload.data, upload.version
        jobs, outcomes, data = self.process.stdin, self.process.stdout, msgspec.msgpack.encode(job)
        assert jobs is not None
        assert outcomes is not None
        jobs.writelines((LENGTH.pack(len(data)), data))
        (length,) = LENGTH.unpack(await outcomes.readexactly(LENGTH.size))
        return msgspec.msgpack.decode(await outcomes.readexactly(length), type=Outcome)

    async def stop(self) -> None:
        process, self.process, self.file_version = self.process, None, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
            assert process.stdin is not None
            process.stdin.close()


class WorkerPool:
    """Runs jobs in worker processes, within the limits on time and memory."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._workers = [_Worker() for _ in range(PROCESSES)]
        self._idle = list(self._workers)
        self._free = asyncio.Semaphore(PROCESSES)
        self._locks = TableLocks()

    async def run(self, table: str, job: Job, upload: Upload | None) -> memoryview:
        """The job's result, in JSON. Pass the `upload` if the job is about it."""
        async with self._locks.of(table), self._free:
            # A worker that has the file has already parsed it, and a running one need not be started.
            version = upload.version if upload else object()
            chosen = max(self._idle, key=lambda each: (each.file_version is version, each.process is not None))
            self._idle.remove(chosen)
            try:
                outcome = await self._ask(chosen, job, upload)
            finally:
                chosen.used_at = time.monotonic()
                self._idle.append(chosen)
        if outcome.failure:
            raise RuntimeError(outcome.failure)
        if outcome.code:
            raise Refusal(outcome.code, outcome.message, outcome.rule, outcome.field)
        return outcome.result

    async def stop_unused(self) -> None:
        """End the processes that have had no job for a while, which frees their memory and any file that they hold."""
        long_ago = time.monotonic() - self._limits.idle_seconds
        for each in self._workers:
            if each in self._idle and each.used_at < long_ago:
                await each.stop()

    async def close(self) -> None:
        await asyncio.gather(*(each.stop() for each in self._workers))

    async def _ask(self, chosen: _Worker, job: Job, upload: Upload | None) -> Outcome:
        try:
            async with asyncio.timeout(self._limits.worker_seconds):
                return await chosen.ask(job, upload)
        except BaseException as error:
            await chosen.stop()
            if isinstance(error, TimeoutError):
                raise too_big(f"this takes more than {self._limits.worker_seconds:g} seconds") from None
            raise
