"""A worker process. It answers queries from the server one at a time, until its input is closed.

Each message on its pipes is MessagePack, with its length in front.
"""

import os
import signal
import struct
import sys
import traceback
from contextlib import suppress

import msgspec

from rollwright.adapters.errors import StoreError
from rollwright.adapters.protocol.queries import Asker, answer, read_query
from rollwright.adapters.protocol.upload import Upload
from rollwright.adapters.server.limits import Limits
from rollwright.adapters.store.archive import StoredHistory, log_unreachable
from rollwright.adapters.store.event_store import Store
from rollwright.engine.base.refusal import Code, Refusal

LENGTH = struct.Struct("!I")


class TableAt(msgspec.Struct):
    """The log that a query is about, up to entry `seq`, and the seat that asks."""

    database: str
    table: str
    seq: int
    seat: str


class Job(msgspec.Struct):
    """A query, in JSON. `file` is the uploaded file, or None if the worker has it already or does not need it."""

    query: bytes
    table: TableAt | None
    limits: Limits
    file: bytes | None = None


class Outcome(msgspec.Struct):
    """A worker's answer: a result in JSON, the fields of a refusal, or the traceback of a `failure`."""

    result: memoryview = memoryview(b"")
    code: Code | None = None
    message: str = ""
    rule: str | None = None
    field: tuple[str | int, ...] = ()
    failure: str = ""


def too_big(what: str) -> Refusal:
    return Refusal(Code.TOO_LARGE, f"{what}; ask for less, or use the command line")


def encode_result(result: object, limits: Limits) -> bytes:
    if len(encoded := msgspec.json.encode(result)) > limits.reply_bytes:
        raise too_big(f"the answer is longer than {limits.reply_bytes} bytes")
    return encoded


def _answer(job: Job, upload: Upload) -> bytes:
    query = read_query(msgspec.json.decode(job.query))
    if job.table is None:
        return encode_result(answer(None, upload, query), job.limits)
    try:
        with Store(job.table.database, read_only=True) as store:
            asker = Asker(StoredHistory(store, store.load(job.table.table, job.table.seq)), job.table.seat)
            return encode_result(answer(asker, upload, query), job.limits)
    except StoreError:
        raise log_unreachable() from None


def _outcome(job: Job, upload: Upload) -> Outcome:
    try:
        return Outcome(memoryview(_answer(job, upload)))
    except Refusal as error:
        refusal = error
    except MemoryError:
        refusal = too_big(f"this needs more than {job.limits.worker_bytes} bytes of memory")
    except Exception:
        return Outcome(failure=traceback.format_exc())
    return Outcome(code=refusal.code, message=refusal.message, rule=refusal.rule, field=refusal.field)


def _limit_memory(most: int) -> None:
    """Windows has no such limit, and macOS refuses it."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def main() -> None:
    # Ctrl+C reaches every process in the terminal, but it is the server that ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    jobs, outcomes, upload = sys.stdin.buffer, os.fdopen(os.dup(1), "wb"), Upload()
    # A plugin's `print` must not be taken for an answer.
    os.dup2(2, 1)
    while header := jobs.read(LENGTH.size):
        job = msgspec.msgpack.decode(jobs.read(*LENGTH.unpack(header)), type=Job)
        _limit_memory(job.limits.worker_bytes)
        if job.file is not None:
            upload.add(0, job.file)
        data = msgspec.msgpack.encode(_outcome(job, upload))
        outcomes.writelines((LENGTH.pack(len(data)), data))
        outcomes.flush()
