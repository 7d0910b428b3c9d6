"""Named rules. Every modifier and result in the log cites the rule that caused it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from types import ModuleType

from rollwright.events.catalogue import OptionValue, RuleAdded


class Origin(StrEnum):
    """Where a rule comes from: the published game, a house rule, or a default that Rollwright chose."""

    PUBLISHED = "published"
    HOUSE = "house rule"
    DEFAULT = "our default"


@dataclass(frozen=True)
class Change:
    """A correction to a rule. List it in that rule's `changes`, and branch on `table.has_fix(change)`.

    `since` is the first version of the game that has it, and `text` tells players what changed. `was` is the rule's
    sentence before the change, if that was different. If figures in the game's catalogue changed, `old_catalogue` has
    the earlier ones as YAML; it is merged over the catalogue for older entries. `conditions` lists those that the
    change adds to the game. In an older entry, a condition of that name is one that the GM made up, and has no effect.
    """

    since: int
    text: str
    was: str = ""
    old_catalogue: str = ""
    conditions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rule:
    """A named rule of a game. Pass it to whatever it causes, such as a `Modifier`, so that the log can cite it.

    - `id` is stored in the log and must never change, as in `onlywar.hatred`.
    - `title` and `text` are the name and the explanation that players read.
    - `origin` says where the rule comes from.
    - `values` makes the rule an option that each table can set; read it with `table.option(rule)`. The first value is
      the default. A house rule without `values` is an on/off option that starts on.
    - `changes` lists the corrections made to the rule, oldest first.
    """

    id: str
    title: str
    text: str
    origin: Origin = Origin.PUBLISHED
    values: tuple[OptionValue, ...] = ()
    changes: tuple[Change, ...] = ()

    def __post_init__(self) -> None:
        if self.origin is Origin.HOUSE and not self.values:
            object.__setattr__(self, "values", (True, False))

    def as_of(self, version: int) -> "Rule":
        """The rule with the text that it had in that version, and only the `changes` that came later."""
        if not self.changes:
            return self
        later = tuple(change for change in self.changes if change.since > version)
        return replace(self, text=next((change.was for change in later if change.was), self.text), changes=later)


def rules_of(*modules: ModuleType) -> tuple[Rule, ...]:
    """All the rules defined in these modules. Use it for `System.rules`, so each rule can live next to its code."""
    found = (value for module in modules for value in vars(module).values() if isinstance(value, Rule))
    return tuple(dict.fromkeys(found))


def declared(rules: Mapping[str, RuleAdded]) -> dict[str, Rule]:
    """Convert the house rules that a table added to `Rule` objects, by id."""
    return {key: Rule(key, rule.title, rule.text, Origin.HOUSE) for key, rule in sorted(rules.items())}
