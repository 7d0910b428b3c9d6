"""The base class of a piece's sheet, and the shape that a piece has on the board."""

from collections.abc import Collection, Iterable, Mapping
from typing import ClassVar, NamedTuple

from msgspec import Struct

from rollwright.engine.abilities.book import Abilities
from rollwright.events.canonical import JsonObject


class Unapplied(NamedTuple):
    """A name on a sheet that no rule reads. The warning gives the `advice`, or else the nearest `known` name."""

    name: str
    known: Collection[str] = ()
    advice: str = ""


class Shape(Struct, frozen=True, omit_defaults=True):
    """A piece's outline on the board, seen from above. Every seat that sees the piece sees it.

    It is a disc `width` across, or a box if it has a `depth`. Both are in the units of stored positions. `side` is the
    side that it fights for, `label` is text to draw with it, and `solid` draws it as a solid obstacle.
    """

    width: int
    depth: int | None = None
    side: str = ""
    label: str = ""
    solid: bool = False


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind"):
    """The base class for a piece's statistics, such as a character sheet.

    Subclass it with a `tag` for each kind of piece, and list the subclasses in `System.sheets`. Numbers that change
    during play, such as damage, belong in tracks instead.

    Set `takes_turns` to False for pieces that stay out of the turn order, such as cover. `outward` lists the fields
    that anyone could tell by looking at the piece. A preview may use those even if the sender cannot see the sheet. It
    must include every field that has no default.
    """

    takes_turns: ClassVar[bool] = True
    outward: ClassVar[tuple[str, ...]] = ()

    def check(self) -> None:
        """Override this to raise a `Refusal` for a likely mistake.

        It is called when a sheet is added or edited, and never on a sheet that is already stored.
        """

    def starting_tracks(self) -> Mapping[str, int]:
        """The tracks that the piece starts with, such as each weapon's ammunition.

        After the sheet is edited, any of these that the piece does not have yet are added.
        """
        return {}

    def shape(self) -> Shape | None:
        """The outline to draw on the board, if any. It is stored as the piece's public fact `shape`."""
        return None

    def reach(self, item: str | None) -> Mapping[str, int]:
        """The ranges to draw on the board, by name, measured from the piece's centre.

        For an `item`, return where each of its range bands ends. For None, return how far the piece can move.
        """
        return {}

    def labels(self) -> Collection[str]:
        """The words that a house rule's `tags` and `target_tags` can match, such as "ork" or "elite"."""
        return ()

    def abilities(self) -> Mapping[str, tuple[str, ...]]:
        """The sheet's lists of abilities, by the name of the list: `{"talents": self.talents}`."""
        return {}

    def item_abilities(self) -> Mapping[str, tuple[str, ...]]:
        """The abilities of each of its items, such as a weapon's qualities, by the item's id."""
        return {}

    def names_read(self, data: JsonObject) -> Collection[str]:
        """The names in its lists of abilities that the game's code reads, although they are not abilities.

        They are then not reported as unapplied. `data` has the table's own changes to the game's data.
        """
        return ()

    def names_unread(self, abilities: Abilities, data: JsonObject) -> Iterable[Unapplied]:
        """Any names that no rule reads, such as a misspelt skill. Unknown abilities are found for you."""
        return ()

    def vocabulary(self) -> Mapping[str, Collection[str]]:
        """The `weapon` and `using` words that this sheet adds to `System.vocabulary`, such as its own skills."""
        return {}


def lists_abilities(kind: type[Sheet]) -> bool:
    """Whether this kind of sheet, or its items, can have abilities."""
    return kind.abilities is not Sheet.abilities or kind.item_abilities is not Sheet.item_abilities
