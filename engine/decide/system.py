"""What a game is made of: sheets, commands, steps that follow a choice, turns and rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

from msgspec import Struct
from ruamel.yaml import YAML

from rollwright.engine.base import core_rules
from rollwright.engine.base.display_names import DisplayNames
from rollwright.engine.base.json_values import merged
from rollwright.engine.base.parsing import by_tag, parse, parse_stored, tagged
from rollwright.engine.base.rules import Change, Rule, rules_of
from rollwright.engine.base.versions import CORE_VERSION, Version
from rollwright.engine.decide.hooks import GmHooks, Resume, Turns
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.state.odds import Odds, Throw
from rollwright.engine.state.sheets import Sheet
from rollwright.events.canonical import JsonObject

_CORE_RULES = {rule.id: rule for rule in rules_of(core_rules)}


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
    board: Callable[[Referee], tuple[int, int]] | None = None
    bars: Callable[[Piece[Any]], Mapping[str, tuple[int, int]]] = field(default=lambda piece: {})
    odds: Callable[[Throw], Odds | None] | None = None
    harm: Mapping[str, int] = field(default_factory=lambda: {"damage": 1})
    reproduces_from: int | None = None
    fact_types: Mapping[str, Any] = field(default_factory=dict)
    names: DisplayNames = field(default_factory=DisplayNames)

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


def system_of(table: Referee) -> System:
    """The whole game. A referee itself knows only its data, because the game's hooks take a referee."""
    return cast(System, table.system)


def _number_for(rule: Rule, version: Version) -> int:
    return version.core if rule.id in _CORE_RULES else version.game


def _read_catalogue(text: str) -> JsonObject:
    return dict(YAML(typ="safe").load(text) or {})
