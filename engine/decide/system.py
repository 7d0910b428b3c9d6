"""`System`, the definition of a game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, cast

from msgspec import Struct
from ruamel.yaml import YAML

from rollwright.engine.abilities.book import AbilityBook
from rollwright.engine.abilities.bundled import BundledAbility, read_abilities
from rollwright.engine.base import core_rules
from rollwright.engine.base.display_names import DisplayNames
from rollwright.engine.base.json_values import merged
from rollwright.engine.base.parsing import IdentityKey, by_tag, parse, parse_stored, tagged
from rollwright.engine.base.rules import Change, Rule, rules_of
from rollwright.engine.base.versions import CORE_VERSION, Version
from rollwright.engine.decide.controls import Controls
from rollwright.engine.decide.hooks import GmHooks, Resume, Turns
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.sheet_forms import SheetForms
from rollwright.engine.importing.characters import Importer
from rollwright.engine.state.model import TableState
from rollwright.engine.state.odds import Odds, Throw
from rollwright.engine.state.sheets import Sheet
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import CheckResolved, RuleAdded

_CORE_RULES = {rule.id: rule for rule in rules_of(core_rules)}


@dataclass(frozen=True)
class System:
    """The definition of a game. A plugin creates one and names it in the `rollwright.systems` entry point.

    Only `id`, `title` and `version` are required.

    Identity and versions:

    - `id`: the game's id, which must match the name of its entry point.
    - `title`: the name that people see.
    - `version`: increase it whenever the same command and dice could give a different result.
    - `reproduces_from`: the oldest version whose entries this code still decides the same way. Defaults to `version`.

    Rules:

    - `sheets`: a `Sheet` subclass for each kind of piece. The first is used when a sheet does not give its `kind`.
    - `commands`: the game's `Command` and `Action` subclasses. The core's commands are always available too.
    - `resumes`: the game's `Resume` subclasses, which continue an action after a prompt.
    - `rules`: every `Rule` that the game cites. See `rules_of`.
    - `purposes`: what dice are rolled for besides checks, such as "initiative".
    - `choices`: every answer that a prompt can offer.
    - `conditions`: the conditions that the rules use, without any `:ITEM` suffix.
    - `ranges`: the names of the range bands, which house rules can match.
    - `turns`: a `Turns`, which decides who acts when.
    - `by_hand`: a `GmHooks`, which handles the GM's `damage`, `heal`, `rest` and other edits.
    - `fact_types`: the type of each fact that holds a struct, by name. This lets the struct gain fields later.
    - `unit` and `scale`: positions are typed in `unit` and stored as whole numbers, `scale` to the unit. With a scale
      of 10, 1.5 is stored as 15.

    Content:

    - `items`: the name of the sheet field that holds a piece's items by id, such as "weapons".
    - `item`: the type of those items. If it has an `abilities` property, unread names in the armoury are reported.
    - `catalogue`: YAML with a starter `armoury` of items, a `roster` of sheets, and `data`.
    - `data`: the type of the catalogue's `data`, which holds sections of numbers that a table may replace.
    - `demo`: a YAML script that shows the game being played.
    - `importers`: an `Importer` for each kind of character file that the game can read.

    Abilities:

    - `abilities`: YAML that defines the game's talents, traits, qualities and gear as effects.
    - `stats`: the numbers that effects can change besides checks, such as "damage". Work each one out with `Stat`.
    - `values`: the named values that an effect's amount can use, such as "strength_bonus", each as a function of a
      piece. Any whole number on a sheet can be used without being listed here.
    - `vocabulary`: the words that checks give as `weapon` and `using` in a `Situation`. If it is set, the GM is warned
      of a house rule that asks for another word.

    Display:

    - `names`: a `DisplayNames`, with the words that players read for tracks, conditions, checks, items and choices.
    - `controls`: a `Controls`, which tells clients what each piece can do and how it stands.
    - `sheet_forms`: a `SheetForms`, which says how a sheet is laid out on the page.
    - `score`: the game's word for how well a check went, such as "degrees" or "hits".
    - `odds`: a function that gives the `Odds` of a check, or None if it cannot.
    - `harm`: how much a point of each track, or each condition, counts in the report's damage chart.
    - `luck`: the track that players spend on rerolls, which the statistics count.
    - `hit_chance`: if attacks are opposed, the chance that an attack check beats a later check by its target. It gives
      None if that check is not a defence.
    - `attacks`: the commands that a client tries in turn for an ordinary attack. Defaults to the first command that has
      a `target` and makes a check.
    - `fallen`: the conditions that mean a piece is out of the fight.
    - `board`: a function that gives the size of the board, if it has edges.
    - `bars`: a function that gives a piece's health bars, as (amount left, maximum) for each track.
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
    abilities: str = ""
    stats: Sequence[str] = ()
    values: Mapping[str, Callable[[Piece[Any]], int]] = field(default_factory=dict)
    vocabulary: Mapping[str, Collection[str]] = field(default_factory=dict)
    importers: Sequence[Importer] = ()
    controls: Controls = field(default_factory=Controls)
    sheet_forms: SheetForms = field(default_factory=SheetForms)
    luck: str = ""
    hit_chance: Callable[[CheckResolved, CheckResolved], Fraction | None] | None = None

    @cached_property
    def rules_version(self) -> str:
        return str(Version(CORE_VERSION, self.version))

    @cached_property
    def rulebook(self) -> Mapping[str, Rule]:
        """The game's rules, those of its abilities and the core's, by id."""
        rules = (*self.rules, *(each.as_rule() for each in self.bundled_abilities.values() if each.text))
        return {rule.id: rule for rule in rules if rule.id not in _CORE_RULES} | _CORE_RULES

    @property
    def bundled_abilities(self) -> Mapping[str, BundledAbility]:
        return read_abilities(self.id, self.abilities)

    def ability_book(self, state: TableState, version: Version | None = None) -> AbilityBook:
        """The abilities and house rules in force at a table, under the current rules or those of `version`."""
        version = version or Version(CORE_VERSION, self.version)
        switched_off = frozenset(key for key, value in state.options.items() if not value and key in state.rules)
        return _ability_book(IdentityKey(self), version, IdentityKey(state.rules or None), switched_off)

    def rulebook_at(self, version: Version) -> dict[str, Rule]:
        """The rules as they stood in that version."""
        return {key: rule.as_of(_version_number_for(rule, version)) for key, rule in self.rulebook.items()}

    def has_fix(self, change: Change, version: Version) -> bool:
        if change not in self._changed_rules:
            raise LookupError(f"no rule of {self.id} lists this in its `changes`: {change.text}")
        return change.since <= _version_number_for(self._changed_rules[change], version)

    def fixes_in(self, version: Version) -> Mapping[int, bool]:
        """What `has_fix` gives for each of the game's changes, by the change's `id`, which is quick to look up."""
        return _fixes_in(IdentityKey(self), version)

    def conditions_added_after(self, version: Version) -> frozenset[str]:
        """The conditions that the rules did not yet have in that version."""
        return _conditions_added_after(IdentityKey(self), version)

    @cached_property
    def _changed_rules(self) -> Mapping[Change, Rule]:
        return {change: rule for rule in self.rulebook.values() for change in rule.changes}

    @cached_property
    def checks(self) -> frozenset[str]:
        """The name of every check that the game can make."""
        named = (*(each.checks for each in self.commands), *(each.checks for each in self.resumes), self.turns.checks)
        return frozenset(name for names in named for name in names if name not in self.stats)

    @cached_property
    def attack_commands(self) -> Sequence[str]:
        aimed = [
            tag for tag, kind in by_tag(self.commands).items() if kind.checks and "target" in kind.__struct_fields__
        ]
        return self.attacks or aimed[:1]

    @cached_property
    def attack_checks(self) -> frozenset[str]:
        return frozenset(name for tag in self.attack_commands for name in by_tag(self.commands)[tag].checks[:1])

    @cached_property
    def starter(self) -> Mapping[str, JsonObject]:
        """The parsed catalogue, by section."""
        return _read_catalogue(self.catalogue)

    def starter_at(self, version: Version) -> Mapping[str, JsonObject]:
        """The catalogue as it stood in that version."""
        return next((old for since, old in self._old_catalogues if version.game < since), self.starter)

    @cached_property
    def _old_catalogues(self) -> list[tuple[int, JsonObject]]:
        """For each change of the catalogue, oldest first: its version, and the catalogue before it."""
        catalogues, starter = list[tuple[int, JsonObject]](), dict(self.starter)
        for change in sorted(self._changed_rules, key=lambda change: -change.since):
            if change.old_catalogue:
                starter = merged(starter, _read_catalogue(change.old_catalogue))
                catalogues.insert(0, (change.since, starter))
        return catalogues

    def parse_sheet(self, sheet: JsonObject) -> Sheet:
        return parse_stored(sheet, tagged(sheet, by_tag(self.sheets), "kind", "kind of sheet"), "sheet")

    def parse_step(self, step: JsonObject) -> Resume:
        return parse(step, tagged(step, by_tag(self.resumes), "step", "step"))


def system_of(table: Referee) -> System:
    """The referee's game as a full `System`. `table.system` is typed more narrowly, to avoid an import cycle."""
    return cast(System, table.system)


@lru_cache(maxsize=1024)
def _ability_book(game: IdentityKey, version: Version, rules: IdentityKey, switched_off: frozenset[str]) -> AbilityBook:
    system, added = cast(System, game.value), cast(Mapping[str, RuleAdded], rules.value or {})
    own = (rule for key, rule in sorted(added.items()) if key not in switched_off)
    exact = not system.has_fix(core_rules.BOOK_SPELLINGS, version)
    return AbilityBook(system.bundled_abilities, version.game, own, system.stats, exact)


@lru_cache
def _fixes_in(game: IdentityKey, version: Version) -> Mapping[int, bool]:
    system = cast(System, game.value)
    return {id(each): system.has_fix(each, version) for rule in system.rulebook.values() for each in rule.changes}


@lru_cache
def _conditions_added_after(game: IdentityKey, version: Version) -> frozenset[str]:
    system = cast(System, game.value)
    changes = (each for rule in system.rulebook.values() for each in rule.changes)
    return frozenset(name for each in changes if not system.has_fix(each, version) for name in each.conditions)


def _version_number_for(rule: Rule, version: Version) -> int:
    return version.core if rule.id in _CORE_RULES else version.game


def _read_catalogue(text: str) -> JsonObject:
    return dict(YAML(typ="safe").load(text) or {})
