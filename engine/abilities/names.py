"""Reading the name of an ability as people write it, with its rating and its choices."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_NOT_A_LETTER = re.compile(r"[\W_]+")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_RATING = re.compile(r"(?:(?:^|(?<=\W))(?:(?:rating|level|rank)\s?|[rx])?|(?<=[a-z]))([0-9]{1,3})[\s)]*$")


class PrintedName(NamedTuple):
    """The parts of a name. "Peer (Imperial Guard) 2" has the base `peer`, the choice `imperial_guard` and rating 2."""

    base: str
    rating: int | None
    choices: tuple[str, ...]


@lru_cache(maxsize=16384)
def name_key(name: str) -> str:
    """The letters and digits of a name. It is the same for every way of spacing, hyphenating and capitalising it."""
    return name_id(name).replace("_", "")


def name_id(name: str) -> str:
    """The name as an id: `Two-Weapon Wielder` becomes `two_weapon_wielder`, with any kind of dash."""
    return _NOT_A_LETTER.sub("_", unicodedata.normalize("NFKC", name).casefold()).strip("_")


def same_word(one: str, other: str) -> bool:
    """Whether two names differ only in spelling or by a plural, as `Orks` and `ork` do."""
    return name_key(one).removesuffix("s") == name_key(other).removesuffix("s")


@lru_cache(maxsize=16384)
def read_name(name: str) -> PrintedName:
    """Split a name into its parts.

    A rating can be written `(2)`, `2`, `+2` or `(Rating 2)`. Choices go in brackets or after a colon.
    """
    text = unicodedata.normalize("NFKC", name).casefold().replace("_", " ")
    base, _, after_colon = _BRACKETS.sub(" ", text).partition(":")
    extras = (each for group in (*_BRACKETS.findall(text), after_colon) for each in re.split("[,;]", group))
    (base, _), *rest = parts = [_split_rating(part) for part in (base, *extras)]
    rating = next((number for _, number in parts if number is not None), None)
    return PrintedName(base, rating, tuple(dict.fromkeys(word for word, _ in rest if word)))


def _split_rating(text: str) -> tuple[str, int | None]:
    match = _RATING.search(text := text.strip())
    return (name_id(text[: match.start()]), int(match[1])) if match else (name_id(text), None)
