"""Terminal output. Text from users is printed literally, never as Rich markup or terminal control codes."""

import json
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

import msgspec

from rollwright.engine.base.printable import printable

if TYPE_CHECKING:
    from rich.console import Console


@cache
def console(stderr: bool = False) -> "Console":
    """Rich is loaded only when it is needed, so that a command with plain output starts quickly."""
    from rich.console import Console

    return Console(soft_wrap=True, highlight=False, markup=False, emoji=False, stderr=stderr)


def say(text: str = "", style: str = "") -> None:
    if style:
        console().print(printable(text), style=style)
    else:
        print(printable(text), flush=True)


def print_error(text: str, style: str = "red") -> None:
    console(stderr=True).print(f"rollwright: {printable(text)}", style=style)


def print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value), sort_keys=True))


def say_entry(seq: int, lines: Iterable[str]) -> None:
    from rich.text import Text

    text = Text()
    for index, line in enumerate(lines):
        text.append(f"{'' if index else seq:>4}  ", "cyan").append(printable(line) + "\n")
    if text:
        text.highlight_regex(r"\bsucceeds\b", "green")
        text.highlight_regex(r"\bfails\b", "red")
        console().print(text, end="")
