"""`rollwright rules`, `catalogue` and `schema`: reference information about an installed game."""

import json
from typing import Annotated

import typer

from rollwright.adapters.cli.databases import Db, open_store
from rollwright.adapters.cli.options import Json
from rollwright.adapters.cli.output import print_json, say
from rollwright.adapters.protocol import schemas
from rollwright.engine.base.refusal import invalid
from rollwright.engine.base.rules import declared
from rollwright.engine.registry import load_system
from rollwright.engine.state.model import TableState

Game = Annotated[str, typer.Argument(metavar="SYSTEM", help="The game, such as onlywar.")]
AtTable = Annotated[str | None, typer.Option("--table", metavar="TABLE", help="Include what this table has added.")]


def rules(system: Game, table: AtTable = None, db: Db = None, as_json: Json = False) -> None:
    """List a game's rules.

    A rule that lists values is an option, and its first value is the default.
    """
    state = _state(system, table, db)
    book = [*load_system(system).rulebook.values(), *declared(state.rules).values()]
    if as_json:
        print_json(book)
        return
    for rule in book:
        say(f"{rule.id}  {rule.title} ({rule.origin})", "bold")
        say(f"    {rule.text}")
        for change in rule.changes:
            say(f"    Changed in version {change.since}: {change.text}", "yellow")
        if rule.values:
            now = f"; now {state.options[rule.id]}" if rule.id in state.options else ""
            say(f"    Option: {', '.join(map(str, rule.values)).lower()}{now.lower()}", "cyan")


def catalogue(system: Game, table: AtTable = None, db: Db = None, as_json: Json = False) -> None:
    """List the weapons and sheets that can be added by name."""
    sections = {section: dict(entries) for section, entries in load_system(system).starter.items()}
    for key, entry in _state(system, table, db).defined.items():
        section, _, name = key.partition(":")
        sections.setdefault(section, {})[name] = entry
    if as_json:
        print_json(sections)
        return
    for section, entries in sorted(sections.items()):
        say(section, "bold")
        for name, entry in sorted(entries.items()):
            say(f"  {name:<20} {json.dumps(entry, ensure_ascii=False).replace(chr(34), '')}")


def schema(
    subject: Annotated[schemas.Subject, typer.Argument(help="What to describe.")],
    system: Annotated[str | None, typer.Option(help="The game, for commands and sheets.")] = None,
) -> None:
    """Print the JSON Schema of the websocket's frames, or of a game's commands or sheets."""
    if subject is schemas.Subject.FRAMES:
        print_json(schemas.frames_schema())
    elif system is None:
        raise invalid(f"each game has its own {subject}; name one with --system")
    else:
        make = schemas.commands_schema if subject is schemas.Subject.COMMANDS else schemas.sheets_schema
        print_json(make(load_system(system)))


def _state(system: str, table: str | None, db: str | None) -> TableState:
    if table is None:
        return TableState()
    with open_store(db) as store:
        state = store.load(table)
    if state.system != system:
        raise invalid(f"table {table} plays {state.system}, not {system}")
    return state
