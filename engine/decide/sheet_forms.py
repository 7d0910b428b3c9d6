"""How a game lays out its sheets for reading and editing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rollwright.engine.decide.referee import Referee
from rollwright.events.canonical import JsonObject


@dataclass(frozen=True)
class Section:
    """A heading on a sheet, with the fields under it. `numbers` draws them as a row of boxes, and `rows` as a list."""

    title: str
    fields: Sequence[str]
    style: Literal["fields", "numbers", "rows"] = "fields"


class SheetForms:
    """What a client needs to show a game's sheets. Subclass it and pass an instance as `System.sheet_forms`.

    - `sections` has the headings, in order. A kind of sheet gets those of the fields that it has. Fields that no
      section lists come last.
    - `item_fields` are the fields of an item that are always shown. The others are folded away.
    - `ability_kinds` gives, for each field that lists abilities, the kinds of bundled ability to suggest there.
    - `ask_the_gm` has the fields whose default suits only a player's character, with the choices for a GM's piece.
    - `printed_example` shows what `read_item` takes. If it is empty, the client does not offer pasting.
    """

    sections: Sequence[Section] = ()
    item_fields: Sequence[str] = ()
    ability_kinds: Mapping[str, Sequence[str]] = {}
    ask_the_gm: Mapping[str, Mapping[str, str]] = {}
    printed_example: str = ""

    def suggestions(self, table: Referee) -> Mapping[str, Mapping[str, str]]:
        """By field, other values to suggest, each with its label. For a mapping such as skills, they are its keys."""
        return {}

    def spelt_out(self, sheet: Any) -> Any:
        """The same sheet with any short form written in full, such as one armour number for each location."""
        return sheet

    def rolls(self, sheet: Any) -> Mapping[str, JsonObject]:
        """The command that a click on a field sends, without its `actor`. For a mapping's entry, use `FIELD.KEY`."""
        return {}

    def read_item(self, text: str, table: Referee) -> tuple[str, JsonObject]:
        """The name and the fields of an item that was pasted as the book prints it. Raise a `Refusal` if it is not."""
        raise NotImplementedError
