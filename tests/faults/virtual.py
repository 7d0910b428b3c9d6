"""A deterministic event loop with no real clock, threads or sockets. Every delay comes from a seed."""

import asyncio
import selectors
import socket
from collections import deque
from types import SimpleNamespace


class _Clock(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "everything waits for something else"
        self.now += timeout
        return []


class Pipe(asyncio.Transport):
    """One end of a simulated connection. Data arrives in order, after a random delay."""

    def __init__(self, loop, protocol, port):
        super().__init__()
        self.loop, self.protocol, self.port = loop, protocol, port
        self.peer, self.is_open, self.stalled_until = None, True, 0
        self._arriving = deque()

    def write(self, data):
        self.peer.receive(bytes(data))

    def receive(self, data):
        """Queue data for delivery. None means that the connection has closed."""
        self._arriving.append(data)
        if len(self._arriving) == 1:
            self.loop.call_later(self.loop.delay(), self._deliver)

    def _deliver(self):
        if self.loop.time() < self.stalled_until:
            self.loop.call_later(0.1, self._deliver)
            return
        while self._arriving and self.is_open:
            data = self._arriving.popleft()
            self.abort() if data is None else self.protocol.data_received(data)

    def abort(self):
        if self.is_open:
            self.is_open = False
            self.peer.receive(None)
            self.loop.call_soon(self.protocol.connection_lost, None)

    close = abort

    def is_closing(self):
        return not self.is_open

    def can_write_eof(self):
        return False

    def pause_reading(self):
        pass

    resume_reading = pause_reading

    def set_write_buffer_limits(self, high=None, low=None):
        pass


class Listener:
    """A stand-in for the server object that `create_server` returns."""

    def __init__(self, loop, port):
        self.loop, self.port = loop, port
        self.sockets = [SimpleNamespace(getsockname=lambda: ("node", port), family=socket.AF_INET)]

    def is_serving(self):
        return self.port in self.loop.listening

    def get_loop(self):
        return self.loop

    def close(self):
        self.loop.listening.pop(self.port, None)

    async def wait_closed(self):
        pass


class VirtualLoop(asyncio.SelectorEventLoop):
    """The simulated event loop. Each connection goes to a random server, as it would through a load balancer."""

    def __init__(self, rng):
        self._clock = _Clock()
        super().__init__(self._clock)
        self.rng, self.listening, self.pipes = rng, {}, []

    def time(self):
        return self._clock.now

    def delay(self):
        return self.rng.random() * self.rng.choice([0.001, 0.001, 0.01, 0.1])

    def run_in_executor(self, executor, call, *args):
        async def later():
            await asyncio.sleep(self.delay())
            try:
                return call(*args)
            finally:
                await asyncio.sleep(self.delay())

        return self.create_task(later())

    async def create_server(self, factory, host, port, **_):
        self.listening[port] = factory
        return Listener(self, port)

    async def create_connection(self, factory, *_, **__):
        await asyncio.sleep(self.delay())
        if not self.listening:
            raise ConnectionRefusedError
        port = self.rng.choice(sorted(self.listening))
        near, far = Pipe(self, factory(), port), Pipe(self, self.listening[port](), port)
        near.peer, far.peer = far, near
        self.pipes = [pipe for pipe in (*self.pipes, near, far) if pipe.is_open]
        for pipe in (far, near):
            pipe.protocol.connection_made(pipe)
        return near, near.protocol

    def unplug(self, port):
        self.listening.pop(port, None)
        for pipe in self.pipes:
            if pipe.port == port:
                pipe.abort()
