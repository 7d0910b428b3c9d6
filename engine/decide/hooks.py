"""The classes that a game subclasses to take part in prompts, turns and the GM's edits."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from rollwright.engine.base import core_rules
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.events.canonical import JsonObject


class Resume(Struct, frozen=True, forbid_unknown_fields=True, tag_field="step"):
    """The rest of an action, kept in the log while a prompt is open. Subclass it with a `tag`."""

    checks: ClassVar[tuple[str, ...]] = ()

    def resume(self, table: Referee, choice: str) -> None:
        raise NotImplementedError

    def is_moot(self, table: Referee) -> bool:
        """Whether another answer for the same piece has left nothing to choose, so that this one is declined."""
        return False


class Turn(NamedTuple):
    """Who may act now: one piece, or a whole side. `order` is the new order, if it has changed within the round."""

    acting: tuple[str, ...]
    phase: str = ""
    order: tuple[str, ...] = ()


class Turns:
    """How a game takes turns. As it stands: one piece after another, in the order they joined."""

    checks: tuple[str, ...] = ()

    def arrange(
        self, table: Referee, order: Sequence[Piece[Any]], joining: Sequence[Piece[Any]]
    ) -> Sequence[Piece[Any]]:
        """The order, asked for when pieces join and as each later round begins. Roll initiative here."""
        return [*order, *joining]

    def next(self, table: Referee, order: Sequence[Piece[Any]], last: Turn | None) -> Turn | None:
        """The turn after `last`, the round's first if that is None, or None when the round is over."""
        index = [piece.id for piece in order].index(last.acting[0]) + 1 if last else 0
        return Turn((order[index].id,)) if index < len(order) else None

    def can_act(self, piece: Piece[Any]) -> bool:
        """If not, its turn starts and ends at once."""
        return not (piece.has("dead") or piece.has("surprised"))

    def started(self, table: Referee, piece: Piece[Any]) -> None:
        """Called when a piece's turn has begun."""

    def ending(self, table: Referee, piece: Piece[Any]) -> None:
        """Called when a piece's turn is about to end."""

    def round_ending(self, table: Referee) -> None:
        """Called when the round's last turn has ended."""

    def ended(self, table: Referee) -> None:
        """Called when the combat ends."""


class Harm(NamedTuple):
    """Damage that the GM deals by hand. `roll()` gives its amount, and without `soak` nothing reduces it."""

    roll: Callable[[], int]
    damage_type: str | None
    location: str | None
    penetration: int
    soak: bool


class GmHooks:
    """The game's part in what the GM does by hand. As it stands, there is one track, `damage`."""

    checks: tuple[str, ...] = ()

    def damage(self, piece: Piece[Any], harm: Harm) -> None:
        piece.set_track("damage", piece.track("damage") + harm.roll(), core_rules.BY_HAND)

    def heal(self, piece: Piece[Any], amount: int) -> None:
        piece.set_track("damage", max(0, piece.track("damage") - amount), core_rules.BY_HAND)

    def rest(self, piece: Piece[Any]) -> None:
        """Restore what a rest restores."""

    def changed(self, piece: Piece[Any], track: str | None) -> None:
        """Called after a track is set, or with None a sheet is edited, to bring what follows up to date."""

    def marked(self, piece: Piece[Any], condition: str) -> None:
        """Called after a condition is given."""

    def removing(self, piece: Piece[Any]) -> None:
        """Called before a piece leaves the table."""

    def stacks(self, item: JsonObject) -> bool:
        """Whether two such items in one piece's hands are one, with their tracks added up."""
        return False

    def giving(self, piece: Piece[Any]) -> None:
        """Called before a piece hands an item over, to refuse it or charge for it."""

    def receiving(self, piece: Piece[Any], giver: Piece[Any]) -> None:
        """Called before a piece is handed an item, to refuse it if the two are too far apart."""
