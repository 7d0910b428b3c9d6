"""`rollwright rules` and `schema`: what a game is, from the game itself."""

from typing import Annotated

import typer

from rollwright.adapters import schemas
from rollwright.adapters.cli.options import Json
from rollwright.adapters.cli.output import print_json, say
from rollwright.engine.refusal import invalid
from rollwright.engine.registry import load_system


def rules(
    system: Annotated[str, typer.Argument(metavar="SYSTEM", help="The game, such as onlywar.")], as_json: Json = False
) -> None:
    """List a game's rules. Those with values are options, and the first value is the default."""
    book = list(load_system(system).rulebook.values())
    if as_json:
        print_json(book)
        return
    for rule in book:
        say(f"{rule.id}  {rule.title} ({rule.origin})", "bold")
        say(f"    {rule.text}")
        if rule.values:
            say(f"    Option: {', '.join(str(value).lower() for value in rule.values)}", "cyan")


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
