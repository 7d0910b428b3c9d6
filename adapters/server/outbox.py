"""Frames on their way to one client. Putting one in never waits, so no client can hold up its table."""

import asyncio
from collections.abc import AsyncIterator

from structlog.typing import FilteringBoundLogger
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from rollwright.adapters.server.limits import Limits

Frames = bytes | AsyncIterator[bytes]


class Outbox:
    def __init__(self, socket: ServerConnection, limits: Limits, log: FilteringBoundLogger) -> None:
        self.log = log
        self._socket = socket
        self._limits = limits
        self._queue: asyncio.Queue[Frames | CloseCode] = asyncio.Queue()
        self._backlog = 0
        self._closing = False
        self._sending = asyncio.create_task(self._send_all())

    def put(self, frames: Frames) -> None:
        """One frame, or a run of them that is read from the store only as fast as the client takes it."""
        if self._closing:
            return
        if self._backlog > self._limits.backlog_bytes:
            self._drop()
            return
        self._backlog += len(frames) if isinstance(frames, bytes) else 0
        self._queue.put_nowait(frames)

    def close(self, code: CloseCode) -> None:
        """Close the connection after what is already waiting."""
        self._closing = True
        self._queue.put_nowait(code)

    async def closed(self) -> None:
        await asyncio.wait([self._sending])

    async def _send_all(self) -> None:
        try:
            while not isinstance(item := await self._queue.get(), CloseCode):
                if isinstance(item, bytes):
                    self._backlog -= len(item)
                    await self._send(item)
                else:
                    async for frame in item:
                        await self._send(frame)
            await self._socket.close(item)
        except ConnectionClosed:
            pass
        except TimeoutError:
            self._drop()
        except Exception:
            self.log.exception("sending failed")
            await self._socket.close(CloseCode.INTERNAL_ERROR)

    async def _send(self, frame: bytes) -> None:
        async with asyncio.timeout(self._limits.send_seconds):
            await self._socket.send(frame, text=True)

    def _drop(self) -> None:
        self.log.warning("slow client dropped")
        self._closing = True
        self._socket.transport.abort()
