"""One client's conversation: a hello, then commands, each answered in turn."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import structlog
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from rollwright.adapters.frames import (
    Accepted,
    CommandFrame,
    Hello,
    QueryFrame,
    Reply,
    encode,
    id_of,
    read_frame,
    refused_frame,
)
from rollwright.adapters.server.feed import Feed, no_such_token
from rollwright.adapters.server.host import Host
from rollwright.adapters.server.limits import Limits
from rollwright.adapters.server.outbox import Outbox
from rollwright.adapters.store import Store
from rollwright.engine.refusal import Code, Refusal, invalid
from rollwright.engine.table import Request, RulesFault


class Connection:
    def __init__(self, socket: ServerConnection, store: Store, host_of: Callable[[str], Host], limits: Limits) -> None:
        self._socket = socket
        self._store = store
        self._host_of = host_of
        self._limits = limits
        self._outbox = Outbox(socket, limits, structlog.get_logger())

    async def run(self) -> None:
        try:
            host, feed = await self._greet()
        except ConnectionClosed:
            pass
        except Exception as error:
            self._refuse(None, error)
        else:
            await self._converse(host, feed)
        finally:
            self._outbox.close(CloseCode.POLICY_VIOLATION)
            await self._outbox.closed()

    async def _greet(self) -> tuple[Host, Feed]:
        try:
            hello = read_frame(await asyncio.wait_for(self._socket.recv(), self._limits.hello_seconds))
        except TimeoutError:
            hello = None
        if not isinstance(hello, Hello):
            raise Refusal(Code.UNAUTHORIZED, "the first frame must be a hello with your token")
        if (grant := await asyncio.to_thread(self._store.grant, hello.token.strip())) is None:
            raise no_such_token()
        self._outbox.log = self._outbox.log.bind(table=grant.table, seat=grant.seat)
        host = self._host_of(grant.table)
        host.allowances[grant.seat].spend()
        return host, await host.join(grant, self._outbox, hello.since)

    async def _converse(self, host: Host, feed: Feed) -> None:
        try:
            self._outbox.log.info("joined")
            with suppress(ConnectionClosed):
                async for message in self._socket:
                    try:
                        await self._command(host, feed, message)
                    except Exception as error:
                        self._refuse(id_of(message), error)
                    # Frames that have already arrived are read without a pause, which a flood would exploit.
                    await asyncio.sleep(0)
        finally:
            host.leave(feed)
            self._outbox.log.info("left")

    async def _command(self, host: Host, feed: Feed, message: str | bytes) -> None:
        host.allowances[feed.grant.seat].spend()
        frame = read_frame(message)
        if isinstance(frame, QueryFrame):
            self._outbox.put(encode(Reply(frame.id, await host.ask(feed, frame.query))))
            return
        if not isinstance(frame, CommandFrame):
            raise invalid("this connection has already said hello")
        request = Request(feed.grant.seat, frame.id, frame.command, frame.dice or {}, frame.cut or "")
        seq = await host.submit(feed, request)
        self._outbox.put(encode(Accepted(frame.id, seq)))
        self._outbox.log.info("accepted", command_id=frame.id, seq=seq)

    def _refuse(self, command_id: str | None, error: Exception) -> None:
        """A refusal's message may quote the frame, so only its code is logged."""
        log = self._outbox.log.bind(command_id=command_id)
        if isinstance(error, RulesFault) or not isinstance(error, Refusal):
            log.error("failed", exc_info=error)
        elif error.code is not Code.RATE_LIMITED:
            log.info("refused", code=error.code.value)
        if not isinstance(error, Refusal):
            error = Refusal(Code.UNAVAILABLE, "the server cannot reach this table's log just now; try again")
        self._outbox.put(refused_frame(command_id, error))
