"""`rollwright table`: creating tables and managing their tokens."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from rollwright.adapters.cli.commands.backup import move
from rollwright.adapters.cli.commands.load import load
from rollwright.adapters.cli.databases import Db, address_of, open_store
from rollwright.adapters.cli.options import Json, TableId
from rollwright.adapters.cli.output import print_error, print_json, say, say_entry
from rollwright.adapters.cli.prompt import typed_command
from rollwright.adapters.clock import now
from rollwright.adapters.files.documents import read_document
from rollwright.adapters.protocol import lobby
from rollwright.engine.base.core_rules import NO_GM
from rollwright.engine.base.refusal import Refusal, invalid, unknown
from rollwright.engine.registry import load_system
from rollwright.engine.table import Request, Table
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.replays import Narrator

app = typer.Typer(no_args_is_help=True, help="Create, list and change tables, and manage their tokens.")

Seat = Annotated[str, typer.Argument(metavar="SEAT", help="A player's name, or gm.")]


@app.command()
def new(
    system: Annotated[str | None, typer.Option(help="The game, such as onlywar.")] = None,
    players: Annotated[str, typer.Option(help="The players' names, separated by commas.")] = "",
    script: Annotated[
        Path | None, typer.Option("--from", help="A script that gives the game, players, options and first steps.")
    ] = None,
    db: Db = None,
    as_json: Json = False,
    no_gm: Annotated[bool, typer.Option("--no-gm", help="Play without a GM; the players decide together.")] = False,
    name: Annotated[str, typer.Option(help="A name for the table, such as the campaign's.")] = "",
) -> None:
    """Create a table, start its first session, and print a token for each seat."""
    if script and not (system or players or no_gm):
        played = lobby.set_up(read_document(script))
        table, entries = played.table, played.entries
        if name:
            naming = Request(GM, secrets.token_hex(8), {"type": "edit_table", "name": name})
            table, entry = table.submit(naming, secrets.token_bytes, now())
            entries = [*entries, entry]
    elif system and not script:
        names = [each.strip() for each in players.split(",") if each.strip()]
        if no_gm and not names:
            raise invalid("a table with no GM needs --players")
        options = {NO_GM.id: True} if no_gm else {}
        table, first = Table.create(
            load_system(system), secrets.token_hex(6), names, options, secrets.token_bytes, now(), name=name
        )
        entries = [first]
    else:
        raise invalid("give either --system and --players, or --from")
    with open_store(db, create=True) as store:
        show_tokens(table.state.tip.table, store.create(entries, table.state, table.seeds), as_json)


@app.command("list")
def list_(db: Db = None, as_json: Json = False) -> None:
    """List the tables, oldest first."""
    tables: list[JsonObject] = []
    if db is not None or Path(address_of(db)).exists():
        with open_store(db, read_only=True) as store:
            tables = lobby.list_tables(store)
    if as_json:
        print_json(tables)
        return
    for each in tables:
        seats = ", ".join(each["seats"]) or "nobody"
        about = (each["name"], each["played"] and f"played {each['played'][:10]}", each["archived"] and "archived")
        say(
            "  ".join(
                (
                    f"{each['table']}  {each['system']}  last entry {each['seq']}  tokens for {seats}",
                    *filter(None, about),
                )
            )
        )
    if not tables:
        say("There are no tables yet.")


@app.command()
def invite(table: TableId, seat: Seat, db: Db = None, as_json: Json = False) -> None:
    """Give a seat a new token, and revoke its old one.

    If there is no seat with that name, one is added.
    """
    with open_store(db) as store:
        show_tokens(table, {seat: lobby.invite(store, table, seat)}, as_json)


@app.command()
def revoke(table: TableId, seat: Seat, db: Db = None, as_json: Json = False) -> None:
    """Revoke a seat's token and disconnect it. Its pieces stay on the table."""
    with open_store(db) as store:
        lobby.revoke(store, table, seat)
    if as_json:
        print_json({"table": table, "revoked": seat})
    else:
        say(f"{seat} no longer has a token for table {table}.")


@app.command()
def delete(
    table: TableId, db: Db = None, yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False
) -> None:
    """Erase a table with its log and its tokens. Export it first if you may want it back."""
    with open_store(db) as store:
        if table not in (tables := store.tables()):
            raise unknown("table", table, tables)
        if not yes:
            typer.confirm("Erase the table and its whole log?", abort=True)
        store.delete(table)
    say(f"Table {table} is deleted.")


@app.command()
def send(
    table: TableId,
    command: Annotated[
        str, typer.Argument(metavar="COMMAND", help="The command as you would type it at `join`, in quotes.")
    ],
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Send one command as the GM, such as a ruling or a release.

    This works whether or not a server is running.
    """
    with open_store(db) as store:
        before = store.load(table)
        try:
            system, entry = lobby.as_the_gm(store, table, *typed_command(command))
        except Refusal as refusal:
            print_error(f"refused as {refusal.code}: {refusal.message}")
            raise typer.Exit(1) from None
    if as_json:
        print_json({"table": table, "seq": entry.seq, "events": entry.events()})
    else:
        say_entry(entry.seq, Narrator.at(system, before).lines(entry))


def show_tokens(table: str, tokens: dict[str, str], as_json: bool) -> None:
    if as_json:
        print_json({"table": table, "tokens": tokens})
        return
    say(f"Table {table}", "bold")
    for seat, token in tokens.items():
        say(f"  {seat:<{max(map(len, tokens))}}  {token}")
    say("Tokens are shown only once. Send each one privately to the person in that seat.")


app.command()(load)
app.command()(move)
