"""What a game is made of: sheets, commands, steps that follow a choice, turns and rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from msgspec import Struct

from rollwright.engine import core_rules
from rollwright.engine.parsing import parse_tagged
from rollwright.engine.rules import Rule, rules_of
from rollwright.events.canonical import JsonObject

if TYPE_CHECKING:
    from rollwright.engine.piece import Piece
    from rollwright.engine.referee import Referee

CORE_VERSION = 1

_S = TypeVar("_S", bound=Struct)


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, tag_field="kind"):
    """A kind of piece. Subclass it with a `tag`."""

    takes_turns: ClassVar[bool] = True

    def check(self) -> None:
        """Raise a `Refusal` for a likely slip. Called as a sheet is typed in, never on a stored one."""

    def starting_tracks(self) -> Mapping[str, int]:
        return {}

    def track_set(self, piece: "Piece[Any]", track: str) -> None:
        """Called after the GM sets a track by hand, to bring what follows from it up to date."""


class Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    """Something that a seat asks for. Subclass it with a `tag`."""

    gm_only: ClassVar[bool] = False
    opens_session: ClassVar[bool] = True

    def decide(self, table: "Referee") -> None:
        """Raise a `Refusal`, before any die is drawn, or record what happens through `table`."""
        raise NotImplementedError


class Resume(Struct, frozen=True, forbid_unknown_fields=True, tag_field="step"):
    """The rest of an action, kept in the log while a prompt is open. Subclass it with a `tag`."""

    checks: ClassVar[tuple[str, ...]] = ()

    def resume(self, table: "Referee", choice: str) -> None:
        raise NotImplementedError


class Turn(NamedTuple):
    """Who may act now: one piece, or a whole side."""

    acting: tuple[str, ...]
    phase: str = ""


class Turns:
    """How a game takes turns. As it stands: one piece after another, in the order they joined."""

    checks: tuple[str, ...] = ()

    def arrange(
        self, table: "Referee", order: Sequence["Piece[Any]"], joining: Sequence["Piece[Any]"]
    ) -> Sequence["Piece[Any]"]:
        """The order, asked for when pieces join and as each later round begins. Roll initiative here."""
        return [*order, *joining]

    def next(self, table: "Referee", order: Sequence["Piece[Any]"], last: Turn | None) -> Turn | None:
        """The turn after `last`, the round's first if that is None, or None when the round is over."""
        ids = [piece.id for piece in order]
        waiting = order[ids.index(last.acting[0]) + 1 :] if last and last.acting else order
        return next((Turn((piece.id,)) for piece in waiting if self.can_act(piece)), None)

    def can_act(self, piece: "Piece[Any]") -> bool:
        return True

    def started(self, table: "Referee", piece: "Piece[Any]") -> None:
        """Called when a piece's turn has begun."""

    def ending(self, table: "Referee", piece: "Piece[Any]") -> None:
        """Called when a piece's turn is about to end."""


@dataclass(frozen=True)
class System:
    """A game. Name an instance in the `rollwright.systems` entry point.

    Raise `version` whenever the same command and dice could give other events. The first of `sheets` is
    the kind of a sheet that names none. `purposes` is everything that dice are rolled for, and `choices`
    every answer that a prompt can offer. `score` is the game's word for how well a check went. Positions
    are typed in `unit` and stored in whole parts of it, `scale` to the unit. `demo` is a script, as YAML.
    """

    id: str
    title: str
    version: int
    sheets: Sequence[type[Sheet]] = ()
    commands: Sequence[type[Command]] = ()
    resumes: Sequence[type[Resume]] = ()
    rules: Sequence[Rule] = ()
    purposes: Sequence[str] = ()
    choices: Sequence[str] = ()
    turns: Turns = field(default_factory=Turns)
    score: str = "score"
    unit: str = "m"
    scale: int = 1
    demo: str = ""

    @property
    def rules_version(self) -> str:
        return f"{CORE_VERSION}.{self.version}"

    @cached_property
    def rulebook(self) -> Mapping[str, Rule]:
        """The game's rules and the core's, by id."""
        return {rule.id: rule for rule in (*self.rules, *rules_of(core_rules))}

    def parse_sheet(self, sheet: JsonObject) -> Sheet:
        kinds = by_tag(self.sheets)
        return parse_tagged({"kind": next(iter(kinds), "")} | sheet, kinds, "kind", "kind of sheet", "sheet")


def by_tag(kinds: Sequence[type[_S]]) -> dict[str, type[_S]]:
    return {str(kind.__struct_config__.tag): kind for kind in kinds}
