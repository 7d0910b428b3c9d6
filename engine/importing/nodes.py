"""Reading the values in another program's character file."""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

_TAG = re.compile(r"<[^<>]*>")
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
        """Its text, with single spaces. A number reads as its digits, and a list as its first item."""
        value = self.value[0] if isinstance(self.value, list) and self.value else self.value
        is_text = isinstance(value, str | int | float) and not isinstance(value, bool)
        return " ".join(str(value).split()) if is_text else ""

    def prose(self) -> str:
        """Its text without HTML tags, for a description."""
        return " ".join(unescape(_TAG.sub(" ", self.text())).split())

    def first(self, *paths: str) -> "FileNode":
        """The first of these that is there."""
        return next(filter(None, (self[path] for path in paths)), FileNode(None))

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
