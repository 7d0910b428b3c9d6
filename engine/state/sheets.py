"""What the core knows of a piece's sheet. Each game subclasses `Sheet`."""

from collections.abc import Collection, Mapping
from typing import ClassVar

from msgspec import Struct


class Shape(Struct, frozen=True, omit_defaults=True):
    """A piece as anyone sees it from above, in the units of positions: a disc, or with a `depth`, a box."""

    width: int
    depth: int | None = None
    side: str = ""
    label: str = ""
    solid: bool = False


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind"):
    """A kind of piece. Subclass it with a `tag`.

    `outward` names the fields that anyone could tell by looking, which a preview may use of a closed sheet. It must
    have all that lack a default.
    """

    takes_turns: ClassVar[bool] = True
    outward: ClassVar[tuple[str, ...]] = ()

    def check(self) -> None:
        """Raise a `Refusal` for a likely slip. Called as a sheet is typed in, never on a stored one."""

    def starting_tracks(self) -> Mapping[str, int]:
        return {}

    def shape(self) -> Shape | None:
        """For the board. It becomes the piece's public fact `shape`."""
        return None

    def reach(self, item: str | None) -> Mapping[str, int]:
        """For the board: how far from the piece's centre each range band of an item ends, or with None, its move."""
        return {}

    def labels(self) -> Collection[str]:
        """What the `tags` of a house rule match."""
        return ()
