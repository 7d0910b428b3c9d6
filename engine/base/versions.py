"""Rule versions. Each entry records the version that decided it, such as `2.1`."""

import re
from functools import lru_cache
from typing import NamedTuple

CORE_VERSION = 2


class Version(NamedTuple):
    """A version of the rules: the core's number and the game's number."""

    core: int
    game: int

    def __str__(self) -> str:
        return f"{self.core}.{self.game}"


@lru_cache(256)
def read_version(text: str) -> Version | None:
    """Parse a version such as `2.1`. Returns None if the text is not a version."""
    match = re.fullmatch(r"([0-9]{1,9})\.([0-9]{1,9})", text)
    return Version(int(match[1]), int(match[2])) if match else None
