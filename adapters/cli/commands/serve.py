"""`rollwright serve` and `link`."""

import asyncio
import signal
import sqlite3
import ssl
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import structlog
import typer

from rollwright.adapters.cli.databases import Db, open_store
from rollwright.adapters.cli.output import print_error, say
from rollwright.adapters.files.scripts import Playthrough
from rollwright.adapters.protocol.lobby import demo_of
from rollwright.adapters.server import Limits, Server
from rollwright.adapters.server.addresses import own_url, page_url, shared_pages, websocket_url
from rollwright.adapters.server.daily_backups import KEPT, back_up_daily
from rollwright.adapters.server.logs import Level, configure_logging
from rollwright.adapters.server.process import run_loop
from rollwright.adapters.store.event_store import Store
from rollwright.adapters.store.sqlite import SAFE_VERSION
from rollwright.engine.base.display_names import counted
from rollwright.engine.base.refusal import invalid

Host = Annotated[
    str, typer.Option(envvar="ROLLWRIGHT_HOST", help="The address to listen on; 0.0.0.0 lets other machines in.")
]
Port = Annotated[
    int, typer.Option(envvar="ROLLWRIGHT_PORT", min=0, max=65535, help="The port to listen on; 0 picks a free one.")
]
PublicUrl = Annotated[
    str | None, typer.Option(envvar="ROLLWRIGHT_PUBLIC_URL", help="The address that players use, if there is a proxy.")
]
TlsCert = Annotated[
    Path | None, typer.Option(envvar="ROLLWRIGHT_TLS_CERT", help="Serve TLS with this PEM certificate chain.")
]


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8765,
    public_url: PublicUrl = None,
    db: Db = None,
    demo: Annotated[bool, typer.Option("--demo", help="Create a table with a fight ready to play.")] = False,
    system: Annotated[str, typer.Option(help="The game for --demo.")] = "onlywar",
    tls_cert: TlsCert = None,
    tls_key: Annotated[
        Path | None, typer.Option(envvar="ROLLWRIGHT_TLS_KEY", help="The certificate's key, if it is a separate file.")
    ] = None,
    rate_limit: Annotated[
        float,
        typer.Option(
            envvar="ROLLWRIGHT_RATE_LIMIT",
            min=0,
            help="Commands per second for each seat. 0 turns off this limit and the connection limits.",
        ),
    ] = Limits.rate,
    browser: Annotated[
        bool | None, typer.Option(help="Open the web page in a browser.", show_default="with --demo, at a terminal")
    ] = None,
    new_link: Annotated[bool, typer.Option("--new-link", help="Revoke the GM's earlier links.")] = False,
    links: Annotated[
        bool, typer.Option(envvar="ROLLWRIGHT_LINKS", help="Print the GM's link, which is a secret.")
    ] = True,
    log_level: Annotated[
        Level, typer.Option(envvar="ROLLWRIGHT_LOG_LEVEL", help="How much to log; info logs every command.")
    ] = "info",
    backups: Annotated[
        int, typer.Option(envvar="ROLLWRIGHT_BACKUPS", min=0, help="How many daily backups of a SQLite file to keep.")
    ] = KEPT,
) -> None:
    """Start the server for every table in the database. Press Ctrl+C to stop it."""
    tls, url = _tls(tls_cert, tls_key), websocket_url(public_url) if public_url else None
    played = demo_of(system) if demo else None
    browse = sys.stdout.isatty() and demo if browser is None else browser
    configure_logging(log_level)

    async def run(store: Store) -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        server = Server(store, Limits(rate=rate_limit))
        async with server.listening(host, port, tls) as bound:
            server.addresses = [page_url(url)] if url else shared_pages(host, bound, tls is not None)
            server.public_page = url and page_url(url)
            websocket = url or own_url(host, bound, tls is not None)
            say(f"Rollwright is serving {store.database.name} at {websocket}", "bold")
            token = _create_demo_table(store, websocket, played) if played else None
            link = _host_link(store, websocket, new_link) if links or browse or new_link else ""
            if links:
                say("The GM's link, for making tables and inviting players. Keep it to yourself:", "bold")
                say(f"  {link}", "cyan")
            if browse:
                page = f"{link}&token={token}" if token else link
                threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
            if not (tls or url or host in ("127.0.0.1", "::1", "localhost")):
                print_error("without TLS, others on the network can read tokens; see --tls-cert", "yellow")
            upkeep = asyncio.create_task(_look_after_file(store, backups))
            await stop.wait()
            upkeep.cancel()

    with open_store(db, create=True) as store:
        run_loop(run(store))


async def _look_after_file(store: Store, backups: int) -> None:
    if not isinstance(store.path, Path):
        return
    if sqlite3.sqlite_version_info < SAFE_VERSION:
        advice = "in rare cases it corrupts a file that another command writes to; see the guide to running a server"
        structlog.get_logger().warning(f"this SQLite is older than 3.51.3, and {advice}", sqlite=sqlite3.sqlite_version)
    if backups:
        await back_up_daily(store, backups)


def link(
    host: Host = "127.0.0.1",
    port: Port = 8765,
    public_url: PublicUrl = None,
    db: Db = None,
    tls_cert: TlsCert = None,
    new_link: Annotated[bool, typer.Option("--new-link", help="Revoke the GM's earlier links.")] = False,
) -> None:
    """Print a new GM's link to the lobby.

    Use it for a server started with --no-links, and give it the same settings as that server.
    """
    websocket = websocket_url(public_url) if public_url else own_url(host, port, tls_cert is not None)
    with open_store(db) as store:
        say(_host_link(store, websocket, new_link))


def _host_link(store: Store, websocket: str, revoke_others: bool) -> str:
    """The token goes in the URL's fragment, because browsers never send that part to a server."""
    return f"{page_url(websocket)}#host={store.new_host_token(not revoke_others)}"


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


def _create_demo_table(store: Store, url: str, demo: Playthrough) -> str:
    """Store the demo table and print how to join it. Returns the first seat's token."""
    if earlier := len(store.tables()):
        there = f"The database already has {counted(earlier, 'table')}, and any earlier demo is still among them"
        say(f"{there}. Open or delete them with the GM's link.")
    tokens = store.create(demo.entries, demo.table.state, demo.table.seeds)
    say(f"The demo is table {demo.table.state.tip.table}. Join it from a terminal for each seat:")
    for seat, token in tokens.items():
        say(f"  {seat:<4}  rollwright join {url} {token}")
    for line in demo.script.about.splitlines():
        say(line)
    say("Or play it in the browser, with a tab or a phone for each seat:", "bold")
    for seat, token in tokens.items():
        say(f"  {seat:<4}  {page_url(url)}#token={token}", "cyan")
    return next(iter(tokens.values()), "")
