"""A Python client for the websocket protocol.

It reconnects by itself, adds its own randomness (a cut) to each command, and checks the server's log against a receipt.
"""

import asyncio
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from ssl import SSLContext
from typing import Any, Self
from urllib.parse import urlencode

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from rollwright.adapters.protocol import frames, incoming
from rollwright.engine.base.json_values import to_json_value
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject, canonical
from rollwright.events.catalogue import CommandAccepted
from rollwright.events.chain import RESTORED_OR_REWRITTEN, BadEntry, Receipt, check_seal
from rollwright.events.entry import Entry
from rollwright.events.lines import MAX_LINE_BYTES, from_line

__all__ = ["BadEntry", "Client", "Receipt", "Refusal"]

_RequestFrame = frames.CommandFrame | frames.QueryFrame
_Answer = frames.Accepted | frames.Reply | frames.Refused
_TEMPORARY_CODES = (Code.UNAVAILABLE, Code.RATE_LIMITED)
_FIRST_WAIT, _LONGEST_WAIT = 0.1, 5.0


class ReceiptContradicted(BadEntry):
    """The server's history is not the one that the receipt was given for."""

    def __init__(self, receipt: Receipt) -> None:
        super().__init__(
            receipt.seq, f"the server's log no longer agrees with the receipt for it. {RESTORED_OR_REWRITTEN}"
        )


class Client:
    """A connection to one seat at a table. Use it as an async context manager.

    `view` is what the seat can see, and is kept up to date. `receipt` is the number and hash of the last entry
    received; pass it to a later client to get the entries since then. If the server's history contradicts the receipt,
    or an entry does not match its hash, every call raises `BadEntry`. `on_entry` is called with each entry and its
    lines of text, once and in order. `table` is the table's id, which lets a proxy pick the server that has it loaded.
    """

    def __init__(
        self,
        url: str,
        token: str,
        *,
        receipt: Receipt | None = None,
        on_entry: Callable[[Entry, list[str]], None] | None = None,
        tls: SSLContext | None = None,
        table: str = "",
    ) -> None:
        self.table, self.seat = table, ""
        self.view: JsonObject = {}
        self.receipt = receipt
        self._url, self._token, self._on_entry, self._tls = url, token, on_entry, tls
        self._socket: ClientConnection | None = None
        self._welcome: frames.Welcome | None = None
        self._unanswered: dict[str, _RequestFrame] = {}
        self._answers: dict[str, _Answer] = {}
        self._changed = asyncio.Event()
        self._running: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        self._running = asyncio.create_task(self._run())
        self._running.add_done_callback(lambda _: self._changed.set())
        try:
            await self.until(lambda: bool(self._welcome and self.receipt and self.receipt.seq >= self._welcome.seq))
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        assert self._running is not None
        self._running.cancel()
        await asyncio.gather(self._running, return_exceptions=True)

    async def send(self, command: JsonObject, dice: Mapping[str, Sequence[int]] | None = None) -> int:
        """Send a command and return its entry's number, or raise `Refusal`.

        It retries for as long as the server is unreachable or busy, and the command is applied only once. Use
        `asyncio.timeout` to limit the wait.
        """
        entered = {purpose: list(faces) for purpose, faces in dice.items()} if dice else None
        frame = frames.CommandFrame(secrets.token_hex(8), to_json_value(command), entered, secrets.token_hex(16))
        answer = await self._request_with_retries(frame)
        assert isinstance(answer, frames.Accepted)
        return answer.seq

    async def query(self, query: JsonObject) -> Any:
        """Send a read-only query, such as `why`, and return its result, or raise `Refusal`."""
        answer = await self._request_with_retries(frames.QueryFrame(secrets.token_hex(8), to_json_value(query)))
        assert isinstance(answer, frames.Reply)
        return answer.result

    async def _request_with_retries(self, frame: _RequestFrame) -> _Answer:
        # Refuse a malformed frame here. The server might not be able to read its id, and so could not answer it.
        frames.read_frame(frames.encode(frame).decode())
        wait = _FIRST_WAIT
        while isinstance(answer := await self._request(frame), frames.Refused):
            if answer.code not in _TEMPORARY_CODES:
                raise Refusal(answer.code, answer.message, answer.rule)
            await asyncio.sleep(wait := min(2 * wait, _LONGEST_WAIT))
        return answer

    async def until(self, ready: Callable[[], object]) -> None:
        """Wait until `ready()` is true. It is checked after each frame."""
        if self._running is None:
            raise RuntimeError("use the client in `async with`")
        while not ready():
            if self._running.done():
                raise ConnectionError("the client is closed") if self._running.cancelled() else self._failure()
            self._changed.clear()
            await self._changed.wait()

    def _failure(self) -> BaseException:
        assert self._running is not None
        return self._running.exception() or ConnectionError("the client is closed")

    async def _request(self, frame: _RequestFrame) -> _Answer:
        self._unanswered[frame.id] = frame
        try:
            if self._socket:
                with suppress(ConnectionClosed):
                    await self._socket.send(frames.encode(frame), text=True)
            await self.until(lambda: frame.id in self._answers)
            return self._answers.pop(frame.id)
        finally:
            del self._unanswered[frame.id]

    async def _run(self) -> None:
        wait = _FIRST_WAIT
        while True:
            welcome = self._welcome
            try:
                await self._run_connection()
            except (OSError, WebSocketException, Refusal) as error:
                if self._welcome is None or (isinstance(error, Refusal) and error.code not in _TEMPORARY_CODES):
                    raise
            wait = min(2 * wait, _LONGEST_WAIT) if self._welcome is welcome else _FIRST_WAIT
            await asyncio.sleep(wait * (0.5 + secrets.randbelow(100) / 100))

    async def _run_connection(self) -> None:
        tls = (self._tls or True) if self._url.startswith("wss:") else None
        url = f"{self._url}?{urlencode({'table': self.table})}" if self.table and "?" not in self._url else self._url
        async with connect(url, ssl=tls, max_size=MAX_LINE_BYTES, compression=None) as socket:
            try:
                hello = frames.Hello(self._token, self.receipt.seq if self.receipt else None)
                await socket.send(frames.encode(hello), text=True)
                self._socket = socket
                for frame in list(self._unanswered.values()):
                    await socket.send(frames.encode(frame), text=True)
                while True:
                    if received := incoming.read_frame(await socket.recv()):
                        self._receive(received)
                    self._changed.set()
            finally:
                self._socket = None

    def _receive(self, frame: frames.ServerFrame) -> None:
        if isinstance(frame, frames.Welcome):
            here = Receipt(frame.seq, frame.hash)
            if self.receipt and self.receipt.seq >= here.seq and self.receipt != here:
                raise ReceiptContradicted(self.receipt)
            self._welcome, self.table, self.seat, self.view = frame, frame.table, frame.seat, frame.view
            self.receipt = self.receipt or here
        elif isinstance(frame, frames.EntryFrame):
            self._receive_entry(frame)
        elif isinstance(frame, frames.Lobby):
            raise Refusal(Code.UNAUTHORIZED, "this is the host's token, for the web lobby; use a seat's token")
        elif frame.id is None:
            assert isinstance(frame, frames.Refused)
            raise Refusal(frame.code, frame.message)
        elif frame.id in self._unanswered:
            self._answers[frame.id] = frame

    def _receive_entry(self, frame: frames.EntryFrame) -> None:
        assert self.receipt is not None
        entry = from_line(frame, incoming.read_part)
        check_seal(entry)
        if (entry.seq - 1, entry.header.prev) != self.receipt:
            raise ReceiptContradicted(self.receipt)
        for event in entry.events():
            if (
                isinstance(event, CommandAccepted)
                and event.seat == self.seat
                and not self._matches_what_was_sent(event)
            ):
                raise BadEntry(entry.seq, "the server recorded a different command, dice or cut than was sent")
        self.receipt = Receipt(entry.seq, entry.hash)
        if frame.patch:
            self.view = incoming.patched(self.view, frame.patch)
        if self._on_entry:
            self._on_entry(entry, frame.lines)

    def _matches_what_was_sent(self, accepted: CommandAccepted) -> bool:
        if not isinstance(sent := self._unanswered.get(accepted.id), frames.CommandFrame):
            return True
        asked = (sent.command, sent.dice or {}, "" if self.seat == GM else sent.cut)
        return canonical(asked) == canonical((accepted.command, accepted.dice, accepted.cut))
