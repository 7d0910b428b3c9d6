"""Named rules. Every number in the log cites one, and a rule with `values` is an option of the table."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from types import ModuleType

from rollwright.events.catalogue import OptionValue, RuleAdded


class Origin(StrEnum):
    PUBLISHED = "published"
    HOUSE = "house rule"
    DEFAULT = "our default"


@dataclass(frozen=True)
class Rule:
    """The first of `values` is the default. A house rule is always an option that can be switched off."""

    id: str
    title: str
    text: str
    origin: Origin = Origin.PUBLISHED
    values: tuple[OptionValue, ...] = ()

    def __post_init__(self) -> None:
        if self.origin is Origin.HOUSE and not self.values:
            object.__setattr__(self, "values", (True, False))


def rules_of(*modules: ModuleType) -> tuple[Rule, ...]:
    """The rules that these modules define, so that each can stand beside the code that applies it."""
    found = (value for module in modules for value in vars(module).values() if isinstance(value, Rule))
    return tuple(dict.fromkeys(found))


def declared(rules: Mapping[str, RuleAdded]) -> dict[str, Rule]:
    """A table's own house rules, as rules like any other."""
    return {key: Rule(key, rule.title, rule.text, Origin.HOUSE) for key, rule in sorted(rules.items())}
