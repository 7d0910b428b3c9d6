"""`rollwright serve`."""

import asyncio
import signal
import ssl
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from rollwright.adapters.cli.options import Db, open_store
from rollwright.adapters.cli.output import complain, say
from rollwright.adapters.cli.tables import set_up
from rollwright.adapters.documents import Document
from rollwright.adapters.scripts import Playthrough
from rollwright.adapters.server import Limits, Server
from rollwright.adapters.server.logs import configure_logging
from rollwright.adapters.store import Store
from rollwright.engine.refusal import invalid
from rollwright.engine.registry import load_system

_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 lets other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8765,
    public_url: Annotated[str | None, typer.Option(help="The address that players use, behind a proxy.")] = None,
    db: Db = None,
    demo: Annotated[bool, typer.Option("--demo", help="Open a new table with a ready fight.")] = False,
    system: Annotated[str, typer.Option(help="The game for --demo.")] = "onlywar",
    tls_cert: Annotated[Path | None, typer.Option(help="Serve TLS with this PEM certificate chain.")] = None,
    tls_key: Annotated[Path | None, typer.Option(help="Its key, if that is in another file.")] = None,
    rate_limit: Annotated[
        float, typer.Option(min=0, help="Commands a second for each seat. 0 lifts it and the connection limits.")
    ] = Limits.rate,
) -> None:
    """Serve every table in the database until Ctrl+C."""
    tls, url = _tls(tls_cert, tls_key), websocket_url(public_url) if public_url else None
    played = _demo(system) if demo else None
    configure_logging()

    async def run(store: Store) -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        async with Server(store, Limits(rate=rate_limit)).listening(host, port, tls) as bound:
            _announce(store, url or _own_url(host, bound, tls is not None), played)
            if not (tls or url or host in ("127.0.0.1", "::1", "localhost")):
                complain("without TLS, others on the network can read tokens; see --tls-cert", "yellow")
            await stop.wait()

    with open_store(db, create=True) as store:
        asyncio.run(run(store))


def websocket_url(address: str) -> str:
    """`https://host/rpg` and `wss://host/rpg/ws` are the same server."""
    try:
        parts = urlsplit(address if "://" in address else f"ws://{address}")
        usable = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise invalid(f"{address!r} is no server address; expected one like ws://127.0.0.1:8765/ws")
    return f"{_SCHEMES[parts.scheme]}://{parts.netloc}{parts.path.rstrip('/').removesuffix('/ws')}/ws"


def _own_url(host: str, port: int, secure: bool) -> str:
    host = "127.0.0.1" if host in ("", "0.0.0.0") else "::1" if host == "::" else host
    return f"{'wss' if secure else 'ws'}://{f'[{host}]' if ':' in host else host}:{port}/ws"


def _tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None:
        if key:
            raise invalid("--tls-key needs --tls-cert")
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(cert, key)
    except OSError as error:
        raise invalid(f"no PEM certificate and key could be read from {cert} and {key or cert}: {error}") from None
    return context


def _demo(name: str) -> Playthrough:
    if not (script := load_system(name).demo):
        raise invalid(f"the game {name!r} has no demo")
    return set_up(Document("the demo", script.encode()))


def _announce(store: Store, url: str, demo: Playthrough | None) -> None:
    if demo is None:
        say(f"Rollwright is serving {store.path} at {url}", "bold")
        if not store.tables():
            say("There are no tables yet. Make one with `rollwright table new`; the server can stay up.")
        return
    tokens = store.create(demo.entries, demo.table.state, demo.table.seeds)
    say(f"Rollwright is serving {store.path} at {url}", "bold")
    say(f"The demo is table {demo.table.state.tip.table}. Join it from a terminal for each seat:")
    for seat, token in tokens.items():
        say(f"  {seat:<4}  rollwright join {url} {token}", "cyan")
    for line in demo.script.about.splitlines():
        say(line)
