"""Printing a what-if in two columns: what happened, and what would have happened."""

from difflib import SequenceMatcher

from rich import box
from rich.table import Table
from rich.text import Text

from rollwright.adapters.cli.output import console, say
from rollwright.engine.base.printable import printable
from rollwright.events.canonical import JsonObject


def say_what_if(result: JsonObject) -> None:
    table = Table("", box=box.HORIZONTALS, expand=True, pad_edge=False)
    for heading in ("What happened", "What would have happened"):
        table.add_column(heading, ratio=1, overflow="fold")
    for change in result["changes"]:
        before, after = change["before"], change["after"]
        illegal = [f"Illegal: {change['illegal']}"] if change["illegal"] else []
        notes = illegal + change["defaults"] + change["unrolled"]
        seq = "new" if change.get("inserted") else str(change["seq"])
        for kind, *bounds in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            left, right = before[bounds[0] : bounds[1]], after[bounds[2] : bounds[3]]
            same = kind == "equal"
            table.add_row(seq, _cell(left, "dim" if same else "red"), _cell(right, "dim" if same else "green"))
            seq = ""
        if notes:
            table.add_row(seq, "", _cell(notes, "yellow"))
        table.add_section()
    if result["changes"]:
        console().print(table, soft_wrap=False)
    else:
        say("Nothing would change.", "bold")
    if result["corrections"]:
        say("A ruling would now make these changes:", "bold")
    for line in (*result["corrections"], *(f"Note: {limit}" for limit in result["limits"])):
        say(f"  {line}")


def _cell(lines: list[str], style: str) -> Text:
    return Text("\n".join(map(printable, lines)), style)
