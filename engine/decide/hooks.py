"""The classes that a game subclasses to customise prompts, turns and the GM's edits."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from rollwright.engine.base import core_rules
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.events.canonical import JsonObject


class Resume(Struct, frozen=True, forbid_unknown_fields=True, tag_field="step"):
    """The rest of an action, saved in the log so that it can continue after a prompt or be redone in a reroll.

    Subclass it with a `tag`, add fields for what it must remember (ids, not `Piece` objects), and list the subclass in
    `System.resumes`. Pass an instance to `ask` or `allow_retake`. `checks` names the checks that it can make, with the
    main one first.
    """

    checks: ClassVar[tuple[str, ...]] = ()

    def resume(self, table: Referee, choice: str) -> None:
        """Continue the action. `choice` is the answer to the prompt."""
        raise NotImplementedError

    def is_moot(self, table: Referee) -> bool:
        """Override this to return True when there is nothing left to choose, and the prompt is then declined.

        It is called after another prompt for the same piece is answered, which may have used up the piece's reaction.
        """
        return False


class Turn(NamedTuple):
    """One turn of a combat, as returned by `Turns.next`.

    `acting` has the ids of the pieces that may act: one piece, or a whole side. `phase` names this part of the round.
    Give `order` only if the turn order has changed during the round.
    """

    acting: tuple[str, ...]
    phase: str = ""
    order: tuple[str, ...] = ()


class Turns:
    """How a game takes turns. Subclass it and pass an instance as `System.turns`.

    By default, pieces act one at a time in the order they joined. `checks` names the checks that these methods can
    make.
    """

    checks: tuple[str, ...] = ()

    def arrange(
        self, table: Referee, order: Sequence[Piece[Any]], joining: Sequence[Piece[Any]]
    ) -> Sequence[Piece[Any]]:
        """Return the new turn order, given the current `order` and the pieces `joining`. Roll initiative here.

        It is called when a combat starts, when pieces join it, and at the start of each later round.
        """
        return [*order, *joining]

    def next(self, table: Referee, order: Sequence[Piece[Any]], last: Turn | None) -> Turn | None:
        """Return the turn after `last`, or None if the round is over. `last` is None at the start of a round."""
        index = [piece.id for piece in order].index(last.acting[0]) + 1 if last else 0
        return Turn((order[index].id,)) if index < len(order) else None

    def can_act(self, piece: Piece[Any]) -> bool:
        """Whether the piece can take its turn. If it cannot, its turn starts and ends immediately."""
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
    """Damage that the GM deals with the `damage` command. It is the argument to `GmHooks.damage`.

    Call `roll()` once to get the amount, after raising any refusal. If `soak` is False, nothing may reduce the damage.
    The other fields are as the GM gave them.
    """

    roll: Callable[[], int]
    damage_type: str | None
    location: str | None
    penetration: int
    soak: bool


class GmHooks:
    """How a game responds to the GM's direct edits and to items being handed over.

    Subclass it and pass an instance as `System.by_hand`. By default, damage and healing just change a track named
    `damage`. `checks` names the checks that the `damage` method can make. `experience` is the game's word for what
    `award` gives, and `refills` names what `refill` restores, if anything.
    """

    checks: tuple[str, ...] = ()
    experience: str = "experience"
    refills: str = ""

    def damage(self, piece: Piece[Any], harm: Harm) -> None:
        """Apply the `damage` command to a piece."""
        piece.set_track("damage", piece.track("damage") + harm.roll(), core_rules.BY_HAND)

    def damage_checks(self, table: Referee, soak: bool) -> Sequence[str]:
        """What the `damage` command's one-off modifiers can be for, with the default first. It defaults to `checks`."""
        return self.checks

    def heal(self, piece: Piece[Any], amount: int) -> None:
        """Apply the `heal` command to a piece."""
        piece.set_track("damage", max(0, piece.track("damage") - amount), core_rules.BY_HAND)

    def rest(self, piece: Piece[Any]) -> None:
        """Apply the `rest` command to a piece, for example by refilling its ammunition."""

    def changed(self, piece: Piece[Any], track: str | None) -> None:
        """Called after the GM sets a track, or edits the sheet (`track` is then None).

        Update whatever depends on it, such as a condition for being badly wounded.
        """

    def starting_value(self, piece: Piece[Any], track: str, value: int) -> int:
        """What a new track starts at, given the sheet's `value`. Override it if abilities can change that."""
        return value

    def track_range(self, piece: Piece[Any], track: str) -> tuple[int | None, int | None]:
        """The lowest and highest value that makes sense for a track. None means that there is no such limit."""
        return None, None

    def refill(self, piece: Piece[Any]) -> None:
        """Apply the `refill` command: restore the points that the piece gets back for each session."""

    def experience_left(self, piece: Piece[Any]) -> int | None:
        """The piece's unspent experience, or None if it earns none. By default it is the track `experience`."""
        return piece.track("experience") if piece.sheet.takes_turns else None

    def change_experience(self, piece: Piece[Any], gained: int, spent: int) -> None:
        """Record that a piece has `gained` or `spent` experience."""
        piece.change_track("experience", gained - spent, core_rules.EXPERIENCE)

    def marked(self, piece: Piece[Any], condition: str) -> None:
        """Called after the GM gives a piece a condition."""

    def placed(self, piece: Piece[Any]) -> None:
        """Called after the GM changes a piece's position. Move whatever it carries."""

    def removing(self, piece: Piece[Any]) -> None:
        """Called before a piece leaves the table."""

    def stacks(self, item: JsonObject) -> bool:
        """Whether identical copies of this item merge into one, with their tracks added up, as grenades do."""
        return False

    def giving(self, piece: Piece[Any]) -> None:
        """Called before a piece hands over an item. Raise a `Refusal` to forbid it, or spend an action for it."""

    def receiving(self, piece: Piece[Any], giver: Piece[Any]) -> None:
        """Called before a piece is handed an item. Raise a `Refusal` if, say, the giver is too far away."""
