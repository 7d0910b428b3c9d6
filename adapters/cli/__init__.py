"""The `rollwright` command line.

`commands` has the subcommands, and `options`, `databases`, `output` and `log_files` what they share. `prompt`, `look`
and `questions` handle the lines typed at `rollwright join`, and `side_by_side` prints a what-if.
"""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from rollwright.adapters.cli.output import print_error
from rollwright.adapters.errors import StoreError
from rollwright.engine.base.refusal import Refusal
from rollwright.events.chain import BadEntry
from rollwright.events.lines import UnreadableLog

# Each command's module in `commands`, and its function or group there, in the order of the help.
_COMMANDS = {
    "serve": "serve.serve",
    "join": "join.join",
    "table": "tables.app",
    "link": "serve.link",
    "backup": "backup.backup",
    "restore": "backup.restore",
    "export": "export.export",
    "import": "importing.import_",
    "convert": "convert.convert",
    "sheet": "export.sheet",
    "play": "play.play",
    "replay": "logs.replay",
    "verify": "logs.verify",
    "why": "explain.why",
    "preview": "explain.preview",
    "whatif": "explain.whatif",
    "report": "explain.report",
    "rulings": "record.rulings",
    "search": "record.search",
    "stats": "record.stats",
    "roll": "roll.roll",
    "rules": "reference.rules",
    "catalogue": "reference.catalogue",
    "schema": "reference.schema",
}


def _app_for(args: Sequence[str]) -> typer.Typer:
    """The program with only the command that `args` name, which starts quickly, or else with all of them."""
    # Typer's own tracebacks show local variables, which hold seeds and tokens.
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_root)
    for name in args[:1] if args and args[0] in _COMMANDS else _COMMANDS:
        module, _, attribute = _COMMANDS[name].partition(".")
        command = getattr(import_module(f"{__name__}.commands.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"rollwright {version('rollwright')}")
        raise typer.Exit


def _root(
    _: Annotated[bool, typer.Option("--version", help="Show the version.", callback=_show_version)] = False,
) -> None:
    """The referee behind a virtual tabletop. To try it, run: rollwright serve --demo

    Exit codes: 0 for success, 1 for a failed check or a refused command, 2 for input that could not be used.
    """


def main(args: Sequence[str] | None = None) -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # Windows would use a legacy code page for a pipe or a file, and lose any name that is not in it.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        _app_for(sys.argv[1:] if args is None else args)(args, prog_name="rollwright")
    except BadEntry as error:
        print_error(f"the log is invalid at {error}")
        sys.exit(1)
    except (Refusal, StoreError, UnreadableLog, UnicodeError) as error:
        print_error(str(error))
        sys.exit(2)
    except OSError as error:
        print_error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(2)
