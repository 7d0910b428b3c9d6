"""One client's connection. After its hello, commands run in order and queries run concurrently."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

import structlog
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.protocol import State

from rollwright.adapters.errors import StoreError
from rollwright.adapters.protocol import frames
from rollwright.adapters.protocol.frames import encode, id_of, read_frame, refused_frame
from rollwright.adapters.protocol.lobby import handle_lobby_request
from rollwright.adapters.protocol.upload import Upload
from rollwright.adapters.server.limits import Limits, TokenBucket
from rollwright.adapters.server.live.fair_share import SharedThreads
from rollwright.adapters.server.live.feed import Feed, no_such_token
from rollwright.adapters.server.live.outbox import Outbox
from rollwright.adapters.server.live.table_host import TableHost
from rollwright.adapters.server.logs import log_failure
from rollwright.adapters.server.metrics import Metrics
from rollwright.adapters.server.workers.queries import QueryRunner
from rollwright.adapters.store.archive import log_unreachable
from rollwright.adapters.store.event_store import Grant, Store
from rollwright.engine.base.refusal import Code, Refusal, invalid
from rollwright.engine.table import Request, RulesFault

_FLOOD_PAUSE = 0.01
# A longer frame is read on a thread.
_SHORT_FRAME = 8 * 2**10


class ServerContext(Protocol):
    """The parts of the server that a connection uses."""

    store: Store
    limits: Limits
    threads: SharedThreads
    queries: QueryRunner
    metrics: Metrics
    addresses: Sequence[str]
    is_stopping: bool
    commands_in_flight: int

    def host_of(self, table: str) -> TableHost: ...


class Connection:
    """Handles one client's frames. A client with the host's token has no table, so no `TableHost` or `Feed`."""

    def __init__(self, socket: ServerConnection, server: ServerContext) -> None:
        self._socket, self._server = socket, server
        self._outbox = Outbox(socket, server.limits, structlog.get_logger())
        self._seated: tuple[TableHost, Feed] | None = None
        self._upload = Upload()
        self._open_queries: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        try:
            grant, bucket = await self._authenticate()
        except ConnectionClosed:
            pass
        except Exception as error:
            self._refuse(None, error)
        else:
            await self._handle_frames(grant, bucket)
        finally:
            self._outbox.close(CloseCode.POLICY_VIOLATION)
            await self._outbox.closed()

    async def _authenticate(self) -> tuple[Grant, TokenBucket]:
        server = self._server
        try:
            hello = read_frame(await asyncio.wait_for(self._socket.recv(), server.limits.hello_seconds))
        except TimeoutError:
            hello = None
        if not isinstance(hello, frames.Hello):
            raise Refusal(Code.UNAUTHORIZED, "the first frame must be a hello with your token")
        if (grant := await asyncio.to_thread(server.store.grant, hello.token.strip())) is None:
            raise no_such_token()
        self._outbox.log = self._outbox.log.bind(table=grant.table, seat=grant.seat)
        if grant.is_host:
            self._outbox.put(encode(frames.Lobby()))
            return grant, TokenBucket(server.limits.rate)
        host = server.host_of(grant.table)
        host.buckets[grant.seat].spend()
        self._seated = host, await host.join(grant, self._outbox, hello.since, hello.lines)
        return grant, host.buckets[grant.seat]

    async def _handle_frames(self, grant: Grant, bucket: TokenBucket) -> None:
        try:
            self._outbox.log.info("joined")
            with suppress(ConnectionClosed):
                async for message in self._socket:
                    pause = _FLOOD_PAUSE
                    try:
                        bucket.spend()
                        pause = 0
                        await self._handle_frame(grant, await self._read(grant, message))
                    except Exception as error:
                        self._refuse(id_of(message), error)
                    if pause and self._socket.state is not State.OPEN:
                        break
                    # Reading a buffered frame does not yield to the event loop, so without this a flood would block
                    # other clients.
                    await asyncio.sleep(pause)
        finally:
            for task in self._open_queries:
                task.cancel()
            if self._seated:
                self._seated[0].leave(self._seated[1])
            self._outbox.log.info("left")

    async def _read(self, grant: Grant, message: str | bytes) -> frames.ClientFrame:
        if len(message) <= _SHORT_FRAME:
            return read_frame(message)
        return await self._server.threads.run(grant.table, partial(read_frame, message))

    async def _handle_frame(self, grant: Grant, frame: frames.ClientFrame) -> None:
        # A seat's token is checked by its `TableHost`. The host's token and lobby requests must be checked here.
        if grant.is_host or isinstance(frame, frames.HostFrame):
            await self._check(grant)
        match frame:
            case frames.CommandFrame() if self._seated:
                await self._command(*self._seated, frame)
            case frames.QueryFrame():
                self._start_query(grant, frame)
            case frames.UploadFrame():
                self._upload.add(frame.offset, frame.data)
                self._outbox.put(encode(frames.Reply(frame.id, None)))
            case frames.HostFrame():
                self._outbox.put(await self._server.threads.run(grant.table, partial(self._lobby_reply, grant, frame)))
            case frames.CommandFrame():
                raise Refusal(Code.FORBIDDEN, "the host's link has no seat; join a table with a seat's token")
            case _:
                raise invalid("this connection has already said hello")

    def _lobby_reply(self, grant: Grant, frame: frames.HostFrame) -> bytes:
        result = handle_lobby_request(self._server.store, grant, frame.request)
        return encode(frames.Reply(frame.id, result | {"addresses": self._server.addresses}))

    async def _command(self, host: TableHost, feed: Feed, frame: frames.CommandFrame) -> None:
        server, start = self._server, time.perf_counter()
        if server.is_stopping:
            raise Refusal(Code.UNAVAILABLE, "the server is stopping; reconnect and send the command again")
        server.commands_in_flight += 1
        try:
            seq = await host.submit(
                feed, Request(feed.grant.seat, frame.id, frame.command, frame.dice or {}, frame.cut or ""), frame.seen
            )
        finally:
            server.commands_in_flight -= 1
        self._outbox.put(encode(frames.Accepted(frame.id, seq)))
        self._outbox.log.info("accepted", command_id=frame.id, seq=seq)
        server.metrics.commands.observe(time.perf_counter() - start)

    async def _check(self, grant: Grant) -> None:
        if grant not in await asyncio.to_thread(self._server.store.grants, grant.table):
            raise no_such_token()

    def _start_query(self, grant: Grant, frame: frames.QueryFrame) -> None:
        if len(self._open_queries) >= self._server.limits.queries:
            raise Refusal(Code.RATE_LIMITED, "this connection is waiting for too many answers; try again shortly")
        # A character file is converted for the table, so that query is about both.
        is_about_table = not frame.file or frame.query.get("type") == "convert"
        history = self._seated[0].history_for(self._seated[1]) if self._seated and is_about_table else None
        if not (history or frame.file):
            raise Refusal(Code.FORBIDDEN, "the host's link has no seat; join a table with a seat's token")
        result = partial(self._server.queries.answer, grant.table, grant.seat, history, self._upload, frame.query)
        task = asyncio.create_task(self._reply(frame.id, result))
        self._open_queries.add(task)
        task.add_done_callback(self._open_queries.discard)

    async def _reply(self, query_id: str, result: Callable[[], Awaitable[Any]]) -> None:
        try:
            self._outbox.put(encode(frames.Reply(query_id, await result())))
        except Exception as error:
            # An unexpected error would recur on a retry, so do not report it as temporary.
            known = isinstance(error, Refusal | StoreError)
            self._refuse(query_id, error if known else _as_rules_fault(error))

    def _refuse(self, command_id: str | None, error: Exception) -> None:
        """Send a refusal. Only its code is logged, because the message may quote secrets from the frame."""
        log = self._outbox.log.bind(command_id=command_id)
        if isinstance(error, RulesFault) or not isinstance(error, Refusal):
            log_failure(log, "failed", error)
        elif error.code is not Code.RATE_LIMITED:
            log.info("refused", code=error.code.value)
        if not isinstance(error, Refusal):
            error = log_unreachable()
        self._server.metrics.refusals.labels(error.code.value).inc()
        self._outbox.put(refused_frame(command_id, error))


def _as_rules_fault(error: Exception) -> RulesFault:
    fault = RulesFault()
    fault.__cause__ = error
    return fault
