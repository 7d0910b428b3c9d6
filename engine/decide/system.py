"""What a game is made of: sheets, commands, steps that follow a choice, turns and rules."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from msgspec import Struct
from ruamel.yaml import YAML

from rollwright.engine.base import core_rules
from rollwright.engine.base.json_values import merged
from rollwright.engine.base.parsing import parse, parse_stored, tagged
from rollwright.engine.base.rules import Change, Rule, rules_of
from rollwright.engine.base.versions import CORE_VERSION, Version
from rollwright.engine.state.odds import Odds, Throw
from rollwright.events.canonical import JsonObject

if TYPE_CHECKING:
    from rollwright.engine.decide.piece import Piece
    from rollwright.engine.decide.referee import Referee

_S = TypeVar("_S", bound=Struct)
_CORE_RULES = {rule.id: rule for rule in rules_of(core_rules)}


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


class Command(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    """Something that a seat asks for. Subclass it with a `tag`.

    `subject` is the field, if any, in which a group's name may stand for a piece's id. `checks` names the
    checks that it can make, the main one first.
    """

    subject: ClassVar[str] = ""
    checks: ClassVar[tuple[str, ...]] = ()
    gm_only: ClassVar[bool] = False
    opens_session: ClassVar[bool] = True

    def retakes(self) -> bool:
        """Whether it will `rewind` a roll of its `actor`, so that it stands or falls with that roll."""
        return False

    def is_for_gm(self) -> bool:
        """Whether, at a table with no GM, it becomes a proposal."""
        return self.gm_only

    def decide(self, table: "Referee") -> None:
        """Raise a `Refusal`, before any die is drawn, or record what happens through `table`."""
        raise NotImplementedError


class Resume(Struct, frozen=True, forbid_unknown_fields=True, tag_field="step"):
    """The rest of an action, kept in the log while a prompt is open. Subclass it with a `tag`."""

    checks: ClassVar[tuple[str, ...]] = ()

    def resume(self, table: "Referee", choice: str) -> None:
        raise NotImplementedError

    def is_moot(self, table: "Referee") -> bool:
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
        self, table: "Referee", order: Sequence["Piece[Any]"], joining: Sequence["Piece[Any]"]
    ) -> Sequence["Piece[Any]"]:
        """The order, asked for when pieces join and as each later round begins. Roll initiative here."""
        return [*order, *joining]

    def next(self, table: "Referee", order: Sequence["Piece[Any]"], last: Turn | None) -> Turn | None:
        """The turn after `last`, the round's first if that is None, or None when the round is over."""
        index = [piece.id for piece in order].index(last.acting[0]) + 1 if last else 0
        return Turn((order[index].id,)) if index < len(order) else None

    def can_act(self, piece: "Piece[Any]") -> bool:
        """If not, its turn starts and ends at once."""
        return not (piece.has("dead") or piece.has("surprised"))

    def started(self, table: "Referee", piece: "Piece[Any]") -> None:
        """Called when a piece's turn has begun."""

    def ending(self, table: "Referee", piece: "Piece[Any]") -> None:
        """Called when a piece's turn is about to end."""

    def round_ending(self, table: "Referee") -> None:
        """Called when the round's last turn has ended."""

    def ended(self, table: "Referee") -> None:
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

    def damage(self, piece: "Piece[Any]", harm: Harm) -> None:
        piece.set_track("damage", piece.track("damage") + harm.roll(), core_rules.BY_HAND)

    def heal(self, piece: "Piece[Any]", amount: int) -> None:
        piece.set_track("damage", max(0, piece.track("damage") - amount), core_rules.BY_HAND)

    def rest(self, piece: "Piece[Any]") -> None:
        """Restore what a rest restores."""

    def changed(self, piece: "Piece[Any]", track: str | None) -> None:
        """Called after a track is set, or with None a sheet is edited, to bring what follows up to date."""

    def marked(self, piece: "Piece[Any]", condition: str) -> None:
        """Called after a condition is given."""

    def removing(self, piece: "Piece[Any]") -> None:
        """Called before a piece leaves the table."""

    def stacks(self, item: JsonObject) -> bool:
        """Whether two such items in one piece's hands are one, with their tracks added up."""
        return False

    def giving(self, piece: "Piece[Any]") -> None:
        """Called before a piece hands an item over, to refuse it or charge for it."""

    def receiving(self, piece: "Piece[Any]", giver: "Piece[Any]") -> None:
        """Called before a piece is handed an item, to refuse it if the two are too far apart."""


@dataclass(frozen=True)
class System:
    """A game. Name an instance in the `rollwright.systems` entry point.

    Raise `version` whenever the same command and dice could give other events. `reproduces_from` is the oldest version
    whose entries this code still decides the same way, by default only `version` itself. `fact_types` gives, by name,
    the type of each fact that holds a struct, so that the struct can gain fields.

    The first of `sheets` is
    the kind of a sheet that names none. `purposes` is all but checks that dice are rolled for, and `choices`
    every answer that a prompt can offer. `score` is the game's word for how well a check went. Positions
    are typed in `unit` and stored in whole parts of it, `scale` to the unit. `demo` is a script, as YAML.

    `items` is the field of a sheet that holds its items by id, and `item` their type. `catalogue` is YAML
    with a starter `armoury` of items and `roster` of sheets. `ranges` names the range bands, and
    `conditions` those that the rules read, without any `:ITEM`. `data` is the type of the
    catalogue's `data`: figures, in sections, that a table may replace. `odds` gives a check's, and `harm` says
    how much each point of a track, or a condition, counts in a chart of damage.

    For a client: `attacks` are the commands to try in turn for a usual attack, by default the first with a `target`;
    `fallen` the conditions of a piece that is out of the fight; and `board` the size of a table that has edges.
    `bars` gives, by track, how much a piece has left and its most.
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
    by_hand: GmHooks = field(default_factory=GmHooks)
    items: str = ""
    item: type[Struct] | None = None
    catalogue: str = ""
    ranges: Sequence[str] = ()
    conditions: Sequence[str] = ()
    data: type[Struct] | None = None
    attacks: Sequence[str] = ()
    fallen: Sequence[str] = ("dead", "unconscious")
    board: Callable[["Referee"], tuple[int, int]] | None = None
    bars: Callable[["Piece[Any]"], Mapping[str, tuple[int, int]]] = field(default=lambda piece: {})
    odds: Callable[[Throw], Odds | None] | None = None
    harm: Mapping[str, int] = field(default_factory=lambda: {"damage": 1})
    reproduces_from: int | None = None
    fact_types: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def rules_version(self) -> str:
        return str(Version(CORE_VERSION, self.version))

    @cached_property
    def rulebook(self) -> Mapping[str, Rule]:
        """The game's rules and the core's, by id."""
        return {rule.id: rule for rule in self.rules if rule.id not in _CORE_RULES} | _CORE_RULES

    def rulebook_at(self, version: Version) -> dict[str, Rule]:
        """The rules as they stood in that version."""
        return {key: rule.as_of(_number_for(rule, version)) for key, rule in self.rulebook.items()}

    def has_fix(self, change: Change, version: Version) -> bool:
        if change not in self._changed_rules:
            raise LookupError(f"no rule of {self.id} lists this in its `changes`: {change.text}")
        return change.since <= _number_for(self._changed_rules[change], version)

    @cached_property
    def _changed_rules(self) -> Mapping[Change, Rule]:
        return {change: rule for rule in self.rulebook.values() for change in rule.changes}

    @cached_property
    def checks(self) -> frozenset[str]:
        named = (*(each.checks for each in self.commands), *(each.checks for each in self.resumes), self.turns.checks)
        return frozenset(name for names in named for name in names)

    @cached_property
    def starter(self) -> Mapping[str, JsonObject]:
        return _read_catalogue(self.catalogue)

    def starter_at(self, version: Version) -> Mapping[str, JsonObject]:
        """The catalogue as it stood in that version."""
        return next((old for since, old in self._old_starters if version.game < since), self.starter)

    @cached_property
    def _old_starters(self) -> list[tuple[int, JsonObject]]:
        """For each change of the catalogue, oldest first: its version, and the catalogue before it."""
        starters, starter = list[tuple[int, JsonObject]](), dict(self.starter)
        for change in sorted(self._changed_rules, key=lambda change: -change.since):
            if change.old_catalogue:
                starter = merged(starter, _read_catalogue(change.old_catalogue))
                starters.insert(0, (change.since, starter))
        return starters

    def parse_sheet(self, sheet: JsonObject) -> Sheet:
        return parse_stored(sheet, tagged(sheet, by_tag(self.sheets), "kind", "kind of sheet"), "sheet")

    def parse_step(self, step: JsonObject) -> Resume:
        return parse(step, tagged(step, by_tag(self.resumes), "step", "step"))


def _number_for(rule: Rule, version: Version) -> int:
    return version.core if rule.id in _CORE_RULES else version.game


def _read_catalogue(text: str) -> JsonObject:
    return dict(YAML(typ="safe").load(text) or {})


def by_tag(kinds: Sequence[type[_S]]) -> Mapping[str, type[_S]]:
    return _by_tag(*kinds)


@lru_cache
def _by_tag(*kinds: type[Struct]) -> Mapping[str, Any]:
    return {str(kind.__struct_config__.tag): kind for kind in kinds}
