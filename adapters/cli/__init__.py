"""The `rollwright` command line.

`commands` has the subcommands, and `options` and `output` what they share. `prompt`, `look` and `questions` handle the
lines typed at `rollwright join`, and `side_by_side` prints a what-if.
"""

import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated

import typer

from rollwright.adapters.cli.commands import (
    backup,
    convert,
    explain,
    export,
    importing,
    join,
    load,
    logs,
    play,
    record,
    reference,
    serve,
    tables,
)
from rollwright.adapters.cli.output import print_error
from rollwright.adapters.store.database import StoreError
from rollwright.engine.base.refusal import Refusal
from rollwright.events.chain import BadEntry
from rollwright.events.lines import UnreadableLog

# Typer's own tracebacks show local variables, which hold seeds and tokens.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(serve.serve)
app.command()(join.join)
app.add_typer(tables.app, name="table")
app.command()(serve.link)
app.command()(backup.backup)
app.command()(backup.restore)
tables.app.command()(load.load)
tables.app.command()(backup.move)
app.command()(export.export)
app.command("import")(importing.import_)
app.command()(convert.convert)
app.command()(export.sheet)
app.command()(play.play)
app.command()(logs.replay)
app.command()(logs.verify)
app.command()(explain.why)
app.command()(explain.preview)
app.command()(explain.whatif)
app.command()(explain.report)
app.command()(record.rulings)
app.command()(record.search)
app.command()(record.stats)
app.command()(play.roll)
app.command()(reference.rules)
app.command()(reference.catalogue)
app.command()(reference.schema)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"rollwright {version('rollwright')}")
        raise typer.Exit


@app.callback()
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
        app(args, prog_name="rollwright")
    except BadEntry as error:
        print_error(f"the log is invalid at {error}")
        sys.exit(1)
    except (Refusal, StoreError, UnreadableLog, UnicodeError) as error:
        print_error(str(error))
        sys.exit(2)
    except OSError as error:
        print_error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(2)
