"""The server: it accepts connections, routes HTTP requests, and keeps track of the loaded tables."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from http import HTTPStatus
from ssl import SSLContext
from threading import Event, Thread

import structlog
from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from rollwright.adapters.server.foundry import foundry_file
from rollwright.adapters.server.limits import Limits
from rollwright.adapters.server.live.committer import Committer
from rollwright.adapters.server.live.connection import Connection
from rollwright.adapters.server.live.fair_share import SharedThreads
from rollwright.adapters.server.live.table_host import TableHost
from rollwright.adapters.server.logs import log_failure
from rollwright.adapters.server.metrics import Metrics
from rollwright.adapters.server.static import page, respond
from rollwright.adapters.server.workers.queries import QueryRunner
from rollwright.adapters.store.event_store import Store

# At debug level the websockets library logs frames, which contain tokens and secrets.
_LIBRARY_LOG = logging.Logger("websockets", logging.CRITICAL)
_LISTEN_BACKLOG = 1024
_HEALTH_SECONDS, _FAILING_SECONDS = 2, 10


class Server:
    """One server process. `addresses` holds the web page's URLs, for use in invitation links."""

    def __init__(self, store: Store, limits: Limits) -> None:
        self.hosts: dict[str, TableHost] = {}
        self.store = store
        self.limits = limits
        self.addresses: Sequence[str] = ()
        self.public_page: str | None = None
        self.threads = SharedThreads()
        self.queries = QueryRunner(store, self.threads, limits)
        self.metrics = Metrics(lambda: self._connections, lambda: len(self.hosts))
        self.is_stopping = False
        self.commands_in_flight = 0
        self._committer = Committer(store, self.metrics)
        self._connections = 0
        self._probe: asyncio.Task[int] | None = None

    @asynccontextmanager
    async def listening(self, host: str, port: int, tls: SSLContext | None = None) -> AsyncIterator[int]:
        """Start listening and yield the port. On exit, commands in progress are finished and answered first."""
        watching, stop, loop = asyncio.create_task(self._watch()), Event(), asyncio.get_running_loop()

        def on_notice(tables: list[str]) -> None:
            if not stop.is_set():
                loop.call_soon_threadsafe(self._refresh, tables)

        Thread(target=self.store.database.listen, args=(on_notice, stop), daemon=True).start()
        try:
            async with serve(
                self._handle_connection,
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
                backlog=_LISTEN_BACKLOG,
            ) as server:
                try:
                    yield next(iter(server.sockets)).getsockname()[1]
                finally:
                    self.is_stopping = True
                    while self.commands_in_flight:  # noqa: ASYNC110
                        await asyncio.sleep(0.01)
        finally:
            stop.set()
            watching.cancel()
            await asyncio.wait([watching])
            self.threads.close()
            await self.queries.workers.close()
            await self._committer.close()

    async def _route(self, socket: ServerConnection, request: Request) -> Response | None:
        response = await self._response(socket, request)
        return replace(response, body=b"") if response and request.method == "HEAD" else response

    async def _response(self, socket: ServerConnection, request: Request) -> Response | None:
        match path := request.path.partition("?")[0]:
            case "/ws" if self.limits.rate and self._connections >= self.limits.connections:
                return socket.respond(HTTPStatus.SERVICE_UNAVAILABLE, "The server is full.\n")
            case "/ws" if request.method == "HEAD":
                return socket.respond(HTTPStatus.UPGRADE_REQUIRED, "This is the websocket.\n")
            case "/ws":
                return None
            case "/health":
                word = await self._health()
                status = HTTPStatus.OK if word == "ok" else HTTPStatus.SERVICE_UNAVAILABLE
                return respond(b'{"status":"%b"}\n' % word.encode(), "application/json", status)
            case "/metrics":
                return respond(*self.metrics.exposed())
        secure = socket.transport.get_extra_info("sslcontext") is not None
        found = foundry_file(path, request, self.public_page, secure) or page(path)
        return found or socket.respond(HTTPStatus.NOT_FOUND, "There is nothing here. The page is at /.\n")

    async def _health(self) -> str:
        """The status for /health. Concurrent requests share one database probe."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(asyncio.to_thread(self.store.head, ""))
            self._probe.add_done_callback(lambda probe: probe.cancelled() or probe.exception())
        probe = self._probe
        await asyncio.wait([probe], timeout=_HEALTH_SECONDS)
        if not probe.done() or probe.exception():
            return "no database"
        failing = time.monotonic() - self._committer.failed_at < _FAILING_SECONDS
        return "stopping" if self.is_stopping else "commits fail" if failing else "ok"

    async def _handle_connection(self, socket: ServerConnection) -> None:
        self._connections += 1
        try:
            await Connection(socket, self).run()
        finally:
            self._connections -= 1

    def host_of(self, table: str) -> TableHost:
        if table not in self.hosts:
            self.hosts[table] = TableHost(table, self.store, self._committer, self.threads, self.limits)
        return self.hosts[table]

    def _refresh(self, tables: Iterable[str]) -> None:
        for host in filter(None, map(self.hosts.get, tables)):
            host.refresh()

    async def _watch(self) -> None:
        """Unload idle tables and workers, and poll for changes by other processes.

        Polling is needed because SQLite sends no notifications, and PostgreSQL's can be missed.
        """
        while True:
            await asyncio.sleep(self.limits.poll_seconds)
            self.hosts = {table: host for table, host in self.hosts.items() if not host.is_idle}
            await self.queries.workers.stop_unused()
            try:
                found = await asyncio.to_thread(self.store.table_heads, list(self.hosts))
            except Exception as error:
                log_failure(structlog.get_logger(), "watching failed", error)
            else:
                self._refresh(
                    table for table, table_head in found.items() if not self.hosts[table].is_up_to_date(table_head)
                )
