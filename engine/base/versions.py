"""The version of the rules that decides an entry: the core's number, a dot, and the game's."""

import re
from functools import lru_cache
from typing import NamedTuple

CORE_VERSION = 2


class Version(NamedTuple):
    core: int
    game: int

    def __str__(self) -> str:
        return f"{self.core}.{self.game}"


@lru_cache(256)
def read_version(text: str) -> Version | None:
    """None if the text is not a version."""
    match = re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,9})", text)
    return Version(int(match[1]), int(match[2])) if match else None
