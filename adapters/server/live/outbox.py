"""Sending frames to one client without ever waiting for it."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator

from structlog.typing import FilteringBoundLogger
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from rollwright.adapters.server.limits import Limits
from rollwright.adapters.server.logs import log_failure

Frames = bytes | AsyncIterator[bytes]

# A longer frame is sent in fragments of this size, so that other connections get their turn in between.
_FRAGMENT_BYTES = 256 * 2**10


class Outbox:
    """A queue of outgoing frames. A client that falls too far behind is disconnected, so it cannot stall a table."""

    def __init__(self, socket: ServerConnection, limits: Limits, log: FilteringBoundLogger) -> None:
        self.log = log
        self._socket = socket
        self._limits = limits
        self._queue: deque[tuple[Frames | CloseCode, int]] = deque()
        self._backlog = 0
        self._closing = False
        self._sending: asyncio.Task[None] | None = None

    def put(self, frames: Frames) -> None:
        """Queue one frame, or an iterator of frames that is consumed only as fast as the client reads."""
        if self._closing:
            return
        if self._sending:
            if self._backlog > self._limits.backlog_bytes:
                self._drop()
            else:
                self._enqueue(frames, len(frames) if isinstance(frames, bytes) else 0)
        elif isinstance(frames, bytes) and len(frames) <= _FRAGMENT_BYTES and not self._socket.paused:
            broadcast((self._socket,), frames, text=True)
        else:
            self._enqueue(frames)

    def close(self, code: CloseCode) -> None:
        """Close the connection once the queued frames are sent."""
        self._closing = True
        self._enqueue(code)

    async def closed(self) -> None:
        if self._sending:
            await asyncio.wait([self._sending])

    def _enqueue(self, item: Frames | CloseCode, waiting_bytes: int = 0) -> None:
        self._queue.append((item, waiting_bytes))
        self._backlog += waiting_bytes
        self._sending = self._sending or asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        """Send until the queue is empty. After a failure `_sending` stays set, so that nothing more is sent."""
        try:
            while self._queue:
                item, waiting_bytes = self._queue.popleft()
                self._backlog -= waiting_bytes
                if isinstance(item, CloseCode):
                    await self._socket.close(item)
                    return
                if isinstance(item, bytes):
                    await self._send(item)
                else:
                    async for frame in item:
                        await self._send(frame)
                        # Sending to a fast client never waits, so yield here to let other tasks run.
                        await asyncio.sleep(0)
            self._sending = None
        except ConnectionClosed:
            pass
        except TimeoutError:
            self._drop()
        except Exception as error:
            log_failure(self.log, "sending failed", error)
            await self._socket.close(CloseCode.INTERNAL_ERROR)

    async def _send(self, frame: bytes) -> None:
        async with asyncio.timeout(self._limits.send_seconds):
            await self._socket.send(frame if len(frame) <= _FRAGMENT_BYTES else _fragments(frame), text=True)

    def _drop(self) -> None:
        self.log.warning("slow client dropped")
        self._closing = True
        self._socket.transport.abort()


async def _fragments(frame: bytes) -> AsyncIterator[bytes]:
    for start in range(0, len(frame), _FRAGMENT_BYTES):
        yield frame[start : start + _FRAGMENT_BYTES]
        await asyncio.sleep(0)
