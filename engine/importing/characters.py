"""A character as it is read from a file, and the kinds of file that a game can read."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any

from rollwright.engine.abilities.names import name_id
from rollwright.engine.base.limits import MAX_ITEMS, MAX_LISTED, MAX_NAME, MAX_NOTES, MAX_TEXT
from rollwright.engine.base.parsing import parse_typed
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.importing.nodes import FileNode
from rollwright.events.canonical import JsonObject

_NAMES_IN_A_NOTE = 40


@dataclass
class ImportedCharacter:
    """A character that was read from a file.

    `sheet` is as a GM would type it. `notes` say what was left out or guessed, one sentence each. `data` is for the
    table's `data`, if the character needs entries there, such as a spell that the game lacks.
    """

    name: str
    sheet: JsonObject = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    data: JsonObject = field(default_factory=dict)

    def note(self, text: str, names: Iterable[str] | None = None) -> None:
        """Add a note. If `names` is given, they follow the text, and there is no note when there are none."""
        if names is None:
            self.notes.append(text)
        elif listed := list(dict.fromkeys(name[:MAX_NAME] for name in names if name)):
            more = f" and {rest} more" if (rest := len(listed) - _NAMES_IN_A_NOTE) > 0 else ""
            self.notes.append(f"{text}: {'; '.join(listed[:_NAMES_IN_A_NOTE])}{more}.")

    def set_names(self, key: str, names: Iterable[str]) -> None:
        """Set one of the sheet's lists of names. Each name is listed once."""
        listed = list(dict.fromkeys(name[:MAX_NAME] for name in names if name_id(name)))
        self.sheet[key] = listed[:MAX_LISTED]
        self.note(f"A sheet holds at most {MAX_LISTED} {key}, so these were left out", listed[MAX_LISTED:])

    def set_text(self, key: str, text: str, long: bool = False) -> None:
        """Set a text field, if the file has any text for it. `long` is for a field of the type `Notes`."""
        limit = MAX_NOTES // 4 if long else MAX_TEXT
        if len(text) > limit:
            self.note(f"The {key} text was cut to {limit} characters.")
        if text:
            self.sheet[key] = text[:limit]

    def add_item(self, key: str, name: str, profile: JsonObject, kind: type[Any]) -> None:
        """Add an item, such as a weapon, under an id made from its name. One that is no valid `kind` becomes a note."""
        items, stem = self.sheet.setdefault(key, {}), name_id(name)[: MAX_NAME - 4].strip("_") or "unnamed"
        try:
            parse_typed(profile, kind)
        except Refusal as refusal:
            self.note(f"{name[:MAX_NAME]} was left out, because it cannot be read ({refusal.message}).")
            return
        ids = chain([stem], (f"{stem}_{number}" for number in count(2)))
        if (item := next(each for each in ids if items.get(each, profile) == profile)) in items:
            self.note(f"The file has {name[:MAX_NAME]} more than once, and the sheet lists it once.")
        elif len(items) < MAX_ITEMS:
            items[item] = profile
        else:
            self.note(f"A sheet holds at most {MAX_ITEMS} {key}, so the rest were left out.")


@dataclass(frozen=True)
class Importer:
    """One kind of character file that a game can read. List it in `System.importers`.

    `title` names the kind, as in "Chummer save". `recognises` tells from the content whether a file is one, and `read`
    gives its characters. `read` may raise a `Refusal` that says what is wrong with the file.
    """

    title: str
    recognises: Callable[[FileNode], bool]
    read: Callable[[FileNode], Sequence[ImportedCharacter]]
