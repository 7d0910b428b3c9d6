"""The abilities that come with a game, read from its YAML."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Literal

from msgspec import Struct
from ruamel.yaml import YAML

from rollwright.engine.abilities.definitions import Ability, Effect, Effects
from rollwright.engine.abilities.names import name_key
from rollwright.engine.base.fields import Name, Word
from rollwright.engine.base.normalize import spoken
from rollwright.engine.base.parsing import parse, parse_typed
from rollwright.engine.base.refusal import invalid
from rollwright.engine.base.rules import Change, Origin, Rule


class AbilityChange(Struct, frozen=True, forbid_unknown_fields=True):
    """A correction to an ability, as in `Change`. `effects` are those that it had before."""

    since: int
    text: str
    effects: Effects
    was: str = ""


class BundledAbility(Ability, frozen=True):
    """An ability in a game's data.

    - `since` is the first version of the game in which it applies. Older entries are decided without it.
    - `on_item` is whether it belongs on an item, such as a weapon, and not on a piece. None allows both.
    - `requires` says that its name means nothing without a rating or a choice.
    - `rule` is the id that the log cites, by default `GAME.KIND.NAME`. Without `text`, it is one of `System.rules`.
    """

    since: int = 1
    on_item: bool | None = False
    requires: Literal["rating", "choice"] | None = None
    rule: Name = ""
    origin: Literal["published", "house_rule", "our_default"] = "published"
    changes: tuple[AbilityChange, ...] = ()

    def effects_in(self, version: int) -> tuple[Effect, ...]:
        return next((change.effects for change in self.changes if change.since > version), self.effects)

    def as_rule(self) -> Rule:
        changes = tuple(Change(each.since, each.text, each.was) for each in self.changes)
        return Rule(self.rule, self.title or "", self.text, Origin(spoken(self.origin)), changes=changes)


class _Document(Struct, forbid_unknown_fields=True):
    abilities: dict[Word, dict[str, Any]]
    defaults: dict[str, Any] = {}


@cache
def read_abilities(game: str, text: str) -> Mapping[str, BundledAbility]:
    """The abilities in a game's YAML, by id. It may have several documents, each with `abilities` and `defaults`."""
    abilities, names = dict[str, BundledAbility](), set[str]()
    for key, typed in _entries(text):
        kind = typed.get("kind", "ability")
        usual = {"title": spoken(key).title(), "rule": f"{game}.{kind}.{key}".replace("_", "-")}
        abilities[key] = ability = parse_typed(usual | typed, BundledAbility, "abilities", key)
        if clashes := names & (own := {name_key(name) for name in (key, usual["title"], *ability.aliases)}):
            raise invalid(f"another ability is also called {min(clashes)}", "abilities", key)
        names |= own
    return abilities


def _entries(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for loaded in filter(None, YAML(typ="safe").load_all(text)):
        document = parse(loaded, _Document)
        yield from ((key, document.defaults | typed) for key, typed in document.abilities.items())
