"""`rollwright join`: a seat at a live table, in the terminal."""

import asyncio
import ssl
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from websockets.exceptions import WebSocketException

from rollwright.adapters.cli import prompt
from rollwright.adapters.cli.commands.logs import read_receipt
from rollwright.adapters.cli.databases import data_folder
from rollwright.adapters.cli.look import look
from rollwright.adapters.cli.output import print_error, say, say_entry
from rollwright.adapters.cli.questions import ask
from rollwright.adapters.client import Client, ReceiptContradicted
from rollwright.adapters.server.addresses import websocket_url
from rollwright.engine.base.refusal import Refusal, invalid
from rollwright.events.canonical import JsonObject, canonical, digest
from rollwright.events.entry import Entry

_WAIT_SECONDS = 3


def join(
    url: Annotated[str, typer.Argument(metavar="URL", help="The server, such as ws://127.0.0.1:8765/ws.")],
    token: Annotated[str, typer.Argument(metavar="TOKEN", envvar="ROLLWRIGHT_TOKEN", help="Your seat's token.")],
    tls_ca: Annotated[
        Path | None, typer.Option(exists=True, help="Trust this PEM certificate for a wss:// server.")
    ] = None,
    discard_receipt: Annotated[
        bool, typer.Option("--discard-receipt", help="Accept the server's log, as after the GM has restored a backup.")
    ] = False,
) -> None:
    """Join a table in the terminal, to watch play and type commands.

    Your latest receipt is saved, and is checked against the server's log the next time you join.
    """
    tls = ssl.create_default_context(cafile=tls_ca) if tls_ca else None
    try:
        all_accepted = asyncio.run(_play(websocket_url(url), token, tls, discard_receipt))
    except ReceiptContradicted as error:
        print_error(f"{error}. Keep the receipt above if you want proof.")
        print_error("to accept the server's log and play on, join again with --discard-receipt", "yellow")
        raise typer.Exit(1) from None
    except (OSError, WebSocketException) as error:
        raise invalid(f"cannot reach {url}: {error}") from None
    raise typer.Exit(0 if all_accepted else 1)


async def _play(url: str, token: str, tls: ssl.SSLContext | None, discard_receipt: bool) -> bool:
    # Receipts are saved by table and seat, so that the check still applies after the seat gets a new token.
    async with Client(url, token, tls=tls) as client:
        receipt_file = data_folder() / "receipts" / digest("receipt", canonical((client.table, client.seat)))[:16]
    receipt_file.parent.mkdir(parents=True, exist_ok=True)
    if discard_receipt:
        receipt_file.unlink(missing_ok=True)

    def keep_receipt() -> None:
        draft = receipt_file.with_suffix(f".{threading.get_native_id()}")
        draft.write_text(str(client.receipt), encoding="utf-8")
        draft.replace(receipt_file)

    def on_entry(entry: Entry, lines: list[str]) -> None:
        say_entry(entry.seq, lines)
        keep_receipt()

    try:
        receipt = (
            read_receipt(receipt_file.read_text(encoding="utf-8", errors="replace")) if receipt_file.exists() else None
        )
    except Refusal:
        raise invalid(f"the receipt kept in {receipt_file} is damaged; delete that file") from None
    client = Client(url, token, receipt=receipt, on_entry=on_entry, tls=tls, table=client.table)
    try:
        async with client:
            keep_receipt()
            say(f"You are {client.seat} at table {client.table}. Type help, look or quit.", "bold")
            look(client.view)
            return await _run_commands(client)
    finally:
        say(f"Your receipt, kept in {receipt_file}: {client.receipt}")


async def _run_commands(client: Client) -> bool:
    """Run typed lines until `quit` or the end of input. Returns False if any was refused."""
    typed, all_accepted = _typed_lines(), True
    failure = asyncio.create_task(client.until(lambda: False))
    try:
        while True:
            line = asyncio.create_task(typed.get())
            await asyncio.wait([line, failure], return_when=asyncio.FIRST_COMPLETED)
            if failure.done():
                await failure
            if (text := line.result().strip()) == "quit":
                return all_accepted
            try:
                if not await ask(client, text) and (request := prompt.interpret(text, client.view)):
                    await _send(client, *request)
            except Refusal as refusal:
                print_error(f"refused as {refusal.code}: {refusal.message}")
                all_accepted = False
    finally:
        failure.cancel()


async def _send(client: Client, command: JsonObject, dice: dict[str, list[int]]) -> None:
    message = "the server is unreachable or busy; retrying the command until it answers"
    notice = asyncio.get_running_loop().call_later(_WAIT_SECONDS, print_error, message, "yellow")
    try:
        await client.send(command, dice)
    finally:
        notice.cancel()


def _typed_lines() -> asyncio.Queue[str]:
    """A queue of the lines from stdin. A thread reads them, because asyncio cannot wait on a Windows console."""
    lines: asyncio.Queue[str] = asyncio.Queue()
    loop = asyncio.get_running_loop()

    def read() -> None:
        with suppress(RuntimeError):
            try:
                for line in sys.stdin:
                    loop.call_soon_threadsafe(lines.put_nowait, line)
            finally:
                loop.call_soon_threadsafe(lines.put_nowait, "quit")

    threading.Thread(target=read, daemon=True).start()
    return lines
