"""Listening: the routes, and the tables that are loaded."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from http import HTTPStatus
from ssl import SSLContext

import structlog
from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from rollwright.adapters.server.committer import Committer
from rollwright.adapters.server.connection import Connection
from rollwright.adapters.server.foundry import foundry_file
from rollwright.adapters.server.host import Host
from rollwright.adapters.server.limits import Limits
from rollwright.adapters.server.pages import page, respond
from rollwright.adapters.store import Store

# At its debug level the library logs frames, and so tokens and secrets.
_LIBRARY_LOG = logging.Logger("websockets", logging.CRITICAL)


class Server:
    """`addresses` are those of the page, for the links that it hands out."""

    def __init__(self, store: Store, limits: Limits) -> None:
        self.hosts: dict[str, Host] = {}
        self.store = store
        self.limits = limits
        self._committer = Committer(store)
        self.addresses: Sequence[str] = ()
        self.public_page: str | None = None
        self.readers: Executor = ThreadPoolExecutor(4, "query")
        self._connections = 0

    @asynccontextmanager
    async def listening(self, host: str, port: int, tls: SSLContext | None = None) -> AsyncIterator[int]:
        """Gives the port. On leaving, commands that are under way are finished first."""
        watching = asyncio.create_task(self._watch())
        try:
            async with serve(
                self._talk,
                host,
                port,
                ssl=tls,
                process_request=self._route,
                compression=None,
                max_size=self.limits.closing_frame_bytes,
                ping_interval=self.limits.ping_seconds,
                ping_timeout=self.limits.ping_seconds,
                close_timeout=self.limits.close_seconds,
                server_header="Rollwright",
                logger=_LIBRARY_LOG,
            ) as server:
                yield next(iter(server.sockets)).getsockname()[1]
        finally:
            watching.cancel()
            await asyncio.wait([watching])
            self.readers.shutdown(wait=False, cancel_futures=True)
            await self._committer.close()

    def _route(self, socket: ServerConnection, request: Request) -> Response | None:
        match path := request.path.partition("?")[0]:
            case "/ws" if self.limits.rate and self._connections >= self.limits.connections:
                return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full.\n")
            case "/ws":
                return None
            case "/health":
                return respond(b'{"status":"ok"}\n', "application/json")
        module = foundry_file(
            path, request, self.public_page, socket.transport.get_extra_info("sslcontext") is not None
        )
        return (
            module or page(path) or socket.respond(HTTPStatus.NOT_FOUND, "There is nothing here. The page is at /.\n")
        )

    async def _talk(self, socket: ServerConnection) -> None:
        self._connections += 1
        try:
            await Connection(socket, self).run()
        finally:
            self._connections -= 1

    def host_of(self, table: str) -> Host:
        if table not in self.hosts:
            self.hosts[table] = Host(table, self.store, self._committer, self.limits)
        return self.hosts[table]

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(self.limits.poll_seconds)
            for table, host in list(self.hosts.items()):
                if host.is_idle:
                    del self.hosts[table]
                    continue
                try:
                    await host.refresh()
                except Exception:
                    structlog.get_logger().exception("refresh failed", table=table)
