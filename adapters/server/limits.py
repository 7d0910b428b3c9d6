"""Limits on each client, so that one client cannot slow down the table for the others."""

import time
from dataclasses import dataclass

from rollwright.engine.base.refusal import Code, Refusal

BURST_SECONDS = 10


@dataclass(frozen=True)
class Limits:
    """The server's limits and timeouts.

    `rate` is in frames per second for each seat. A rate of 0 turns off rate limiting and the connection limits.
    """

    rate: float = 50
    connections_per_seat: int = 32
    queries: int = 4
    connections: int = 10_000
    closing_frame_bytes: int = 4 * 2**20
    backlog_bytes: int = 8 * 2**20
    hello_seconds: float = 10
    ping_seconds: float = 20
    send_seconds: float = 60
    close_seconds: float = 3
    poll_seconds: float = 1
    idle_seconds: float = 300
    reply_bytes: int = 64 * 2**20
    worker_bytes: int = 2 * 2**30
    worker_seconds: float = 300
    slow_seconds: float = 0.02


class TokenBucket:
    """A rate limiter that allows `rate` frames per second, and bursts of `BURST_SECONDS` times that."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._left = self._most = max(1.0, rate * BURST_SECONDS)
        self._at = time.monotonic()

    def spend(self) -> None:
        if not self._rate:
            return
        now = time.monotonic()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._rate), now
        if self._left < 1:
            raise Refusal(Code.RATE_LIMITED, f"a seat may send {self._rate:g} commands a second; try again shortly")
        self._left -= 1
