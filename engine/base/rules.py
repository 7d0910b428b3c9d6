"""Named rules. Every number in the log cites one, and a rule with `values` is an option of the table."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from types import ModuleType

from rollwright.events.catalogue import OptionValue, RuleAdded


class Origin(StrEnum):
    PUBLISHED = "published"
    HOUSE = "house rule"
    DEFAULT = "our default"


@dataclass(frozen=True)
class Change:
    """A correction to a rule. List it in that rule's `changes`, and branch on `table.has_fix(change)`.

    `since` is the first version of the game that has it, and `text` tells players what changed. `was` is the rule's
    sentence before the change, if that was different. If figures in the game's catalogue changed, `old_catalogue` has
    the earlier ones as YAML; it is merged over the catalogue for older entries.
    """

    since: int
    text: str
    was: str = ""
    old_catalogue: str = ""


@dataclass(frozen=True)
class Rule:
    """The first of `values` is the default. A house rule is always an option that can be switched off.

    `changes` lists the rule's corrections, oldest first.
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
        """The rule with the sentence that it had in that version, and only the `changes` that came later."""
        if not self.changes:
            return self
        later = tuple(change for change in self.changes if change.since > version)
        return replace(self, text=next((change.was for change in later if change.was), self.text), changes=later)


def rules_of(*modules: ModuleType) -> tuple[Rule, ...]:
    """The rules that these modules define, so that each can stand beside the code that applies it."""
    found = (value for module in modules for value in vars(module).values() if isinstance(value, Rule))
    return tuple(dict.fromkeys(found))


def declared(rules: Mapping[str, RuleAdded]) -> dict[str, Rule]:
    """A table's own house rules, as rules like any other."""
    return {key: Rule(key, rule.title, rule.text, Origin.HOUSE) for key, rule in sorted(rules.items())}
