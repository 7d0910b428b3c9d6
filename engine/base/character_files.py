"""What a game needs to turn another program's character file into a sheet."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from rollwright.events.canonical import JsonObject

_NUMBER = re.compile(r"\s*([+-]?[0-9]{1,9})(?![0-9])")


class FileNode:
    """A value in a character file. Reading one never fails: what is missing or of the wrong type reads as empty.

        for weapon in file["character.weapons.weapon"].all():
            name, clip = weapon["name"].text(), weapon["ammo"].number()

    An XML file reads like JSON. Each tag is a key, a tag that repeats is a list, and attributes are left out.
    """

    def __init__(self, value: Any) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "FileNode":
        """The value under these keys, which are separated by dots."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return FileNode(value)

    def __bool__(self) -> bool:
        """Whether it is there and not empty. A 0 or a false is there."""
        return self.value not in (None, "", [], {})

    def text(self) -> str:
        """Its text, with runs of white space made single. A number reads as its digits."""
        is_text = isinstance(self.value, str | int | float) and not isinstance(self.value, bool)
        return " ".join(str(self.value).split()) if is_text else ""

    def number(self, default: int = 0) -> int:
        """The whole number that it starts with, so `15(c)` is 15 and `5.8` is 5."""
        match = _NUMBER.match(self.text())
        return int(match[1]) if match else default

    def flag(self, default: bool = False) -> bool:
        """Whether it is true, "True" or 1."""
        return self.value is True or self.text().casefold() in ("true", "1") if self else default

    def all(self) -> list["FileNode"]:
        """The items of a list. A single value is a list of one."""
        return list(map(FileNode, self.value)) if isinstance(self.value, list) else [self] if self else []

    def pairs(self) -> Iterator[tuple[str, "FileNode"]]:
        """The keys and values of an object."""
        return ((key, FileNode(each)) for key, each in (self.value.items() if isinstance(self.value, dict) else ()))


@dataclass
class ImportedCharacter:
    """A character that was read from a file.

    `sheet` is as a GM would type it. `notes` say what was left out or guessed, one sentence each. `data` is for the
    table's `data`, if the character needs entries there, such as a spell that the game lacks.
    """

    name: str
    sheet: JsonObject
    notes: list[str] = field(default_factory=list)
    data: JsonObject = field(default_factory=dict)


@dataclass(frozen=True)
class Importer:
    """One kind of character file that a game can read. List it in `System.importers`.

    `title` names the kind, as in "Chummer save". `recognises` tells from the content whether a file is one, and `read`
    gives its characters. `read` may raise a `Refusal` that says what is wrong with the file.
    """

    title: str
    recognises: Callable[[FileNode], bool]
    read: Callable[[FileNode], Sequence[ImportedCharacter]]
