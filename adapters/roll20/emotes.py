"""Finding who sent an `/em` or `/me` message in an archive's HTML, where the name is only the start of its text."""

import re
from collections.abc import Sequence, Set
from itertools import takewhile

from rollwright.adapters.roll20.message import Message

_LONGEST_NAME = 12  # in words
# What the roll buttons of Roll20's Only War sheet say.
_SHEET_VERB = re.compile(r"(.{1,100}?) (?:rolls|uses|does|fetters|focuses|pushes) ")
_SHEET_ENDINGS = ("additional degree(s) of success!", "damage! (Pen:")


def sign_emotes(emotes: Sequence[Message], senders: Set[str]) -> list[Message]:
    """Move each emote's name out of its text. `senders` are the names that the archive's other messages have."""
    from_sheets = [_name_in_sheet_roll(emote.text) for emote in emotes]
    known = senders | set(from_sheets)
    names = (name or _leading_name(emote.text, known) for name, emote in zip(from_sheets, emotes, strict=True))
    return [
        emote._replace(who=name, text=emote.text[len(name) :].lstrip())
        for name, emote in zip(names, emotes, strict=True)
    ]


def _name_in_sheet_roll(text: str) -> str:
    found = _SHEET_VERB.match(text)
    return found[1] if found and any(ending in text for ending in _SHEET_ENDINGS) else ""


def _leading_name(text: str, known: Set[str]) -> str:
    """The longest known name that the text starts with. Failing that, its first word and any capitalised ones after."""
    words = text.split(" ", _LONGEST_NAME)[:_LONGEST_NAME]
    starts = (" ".join(words[:length]) for length in range(len(words), 0, -1))
    guess = [words[0], *takewhile(lambda word: word.lstrip("(\"'")[:1].isupper(), words[1:])]
    return next((start for start in starts if start in known), " ".join(guess))
