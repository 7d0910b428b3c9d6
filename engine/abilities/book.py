"""The abilities in force at a table, and the index of those that one piece has.

A check looks only at the index of the piece that makes it, so the size of the book costs it nothing.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from rollwright.engine.abilities.bundled import BundledAbility
from rollwright.engine.abilities.definitions import ANY, Ability, Effect, When
from rollwright.engine.abilities.names import name_id, name_key, read_name, same_word
from rollwright.engine.base.parsing import parse, parse_stored
from rollwright.events.catalogue import RuleAdded

# The `source` of an ability that is on the item in use, and of a house rule, which everyone has.
ITEM, EVERYONE = "item", "everyone"

# Lists of names, each with the name of the list: `(("talents", ("marksman",)), ("item", ("tearing",)))`.
NameLists = tuple[tuple[str, tuple[str, ...]], ...]


class Definition(NamedTuple):
    """An ability as it is at this table. `on_item` is None if both pieces and items can have it."""

    id: str
    title: str
    rule: str
    effects: tuple[Effect, ...]
    order: int
    needs: tuple[str, ...] = ()
    on_item: bool | None = None
    requires: str | None = None


class Held(NamedTuple):
    """An ability that a piece has: its `name` as written, and the list that it is in (`source`).

    `definition` is None if the name means nothing here.
    """

    key: str
    name: str
    source: str
    definition: Definition | None
    rating: int | None = None
    choices: tuple[str, ...] = ()


class Abilities:
    """The abilities that a piece has, with those of any item that it is using. Test for one with `name in abilities`.

    An ability counts once, however often it is listed. It then has the highest of its ratings and all of its choices.
    """

    def __init__(self, book: "AbilityBook", listed: Iterable[Held]) -> None:
        self._book = book
        self.listed = tuple(listed)
        self._held: dict[str, Held] = {}
        for held in (each for each in self.listed if each.definition):
            if old := self._held.get(held.key):
                rating = max(old.rating or 0, held.rating or 0) or old.rating
                held = old._replace(rating=rating, choices=tuple(dict.fromkeys(old.choices + held.choices)))
            self._held[held.key] = held
        in_order = sorted((*self._held.values(), *book.house_rules), key=_order)
        self.effects = [(held, effect) for held in in_order if held.definition for effect in held.definition.effects]
        self.grants = [pair for pair in self.effects if pair[1].grant]
        self._by_check: dict[tuple[str, bool], list[tuple[Held, Effect]]] = {}

    def __contains__(self, name: str) -> bool:
        return name_key(name) in self._held

    def rating(self, name: str) -> int:
        """The rating of the ability with this id, or 0 if the piece lacks it or it has none."""
        return (held.rating or 0) if (held := self._held.get(name_key(name))) else 0

    def choices(self, name: str) -> tuple[str, ...]:
        """What is in brackets after the ability with this id, as ids: `("las", "low_tech")`."""
        return held.choices if (held := self._held.get(name_key(name))) else ()

    def matches(self, name: str) -> bool:
        """Whether it has what a `when` names, in any spelling. The name need not be that of a defined ability."""
        wanted = self._book.read(name)
        return any(
            held.key == wanted.key
            and (held.rating or 0) >= (wanted.rating or 0)
            and all(any(same_word(choice, each) for each in held.choices) for choice in wanted.choices)
            for held in (*self._held.values(), *(each for each in self.listed if not each.definition))
        )

    def affecting(self, check: str, opponent: bool = False) -> list[tuple[Held, Effect]]:
        """The effects on one check or stat, including house rules: the piece's own, or those on its `opponent`."""
        if (check, opponent) not in self._by_check:
            names = {check} if check in self._book.stats else {check, ANY}
            self._by_check[check, opponent] = [
                (held, effect)
                for held, effect in self.effects
                if effect.opponent == opponent and not names.isdisjoint(effect.check)
            ]
        return self._by_check[check, opponent]


class AbilityBook:
    """A game's abilities in one of its versions, together with a table's own abilities and house rules.

    With `exact`, a bundled ability is found only by its id, as it was before book spellings were understood.
    """

    def __init__(
        self,
        bundled: Mapping[str, BundledAbility],
        version: int,
        own: Iterable[RuleAdded],
        stats: Collection[str],
        exact: bool,
    ) -> None:
        self.stats, self._exact = stats, exact
        self.house_rules: list[Held] = []
        self.definitions: dict[str, Definition] = {}
        self._keys: dict[str, str] = {}
        for order, (key, each) in enumerate(bundled.items()):
            if each.since <= version:
                title, effects = each.title or key, each.effects_in(version)
                definition = Definition(key, title, each.rule, effects, order, each.needs, each.on_item, each.requires)
                self._define(definition, (title, *each.aliases))
        for order, rule in enumerate(own, len(bundled)):
            self._add_own(rule, order)
        everything = (*self.definitions.values(), *(each.definition for each in self.house_rules))
        # The names that conditions ask about. A rule reads them even if they have no definition.
        self.mentioned = frozenset(self.read(name).key for each in everything if each for name in _mentions(each))
        self.titles = frozenset(each.title for each in self.definitions.values())
        self.held = lru_cache(maxsize=4096)(self._held)

    def read(self, name: str, source: str = "") -> Held:
        """What a name refers to, wherever it is listed."""
        base, rating, choices = read_name(name)
        readings = [(name, None, ()), (f"{base} {choices[0]}", rating, choices[1:])] if choices else [(name, None, ())]
        for text, number, rest in (*readings, (base, rating, choices)):
            if key := self._keys.get(name_key(text)):
                return Held(key, name, source, self.definitions[key], number, rest)
        # A choice can also follow the name with no brackets, as in "Weapon Training - Las".
        words = base.split("_")
        for length in range(min(len(words) - 1, 4), 0, -1):
            key = self._keys.get("".join(words[:length]))
            if key and self.definitions[key].requires == "choice":
                return Held(key, name, source, self.definitions[key], rating, ("_".join(words[length:]), *choices))
        return Held(name_key(base), name, source, None, rating, choices)

    def objection(self, held: Held) -> str | None:
        """Why a name that has a definition still does nothing where it is listed."""
        assert held.definition is not None
        if held.definition.on_item not in (None, held.source == ITEM):
            return "it belongs on a weapon" if held.definition.on_item else "it does not belong on a weapon"
        if held.definition.requires == "rating" and held.rating is None:
            return f"it needs a rating, as in {held.definition.title} (2)"
        if held.definition.requires == "choice" and not held.choices:
            return "it needs a choice in brackets after its name"
        return None

    def _held(self, lists: NameLists, granted: tuple[tuple[str, str], ...] = ()) -> Abilities:
        """The index for these lists of names. `granted` has more names, each with the source of what granted it."""
        listed = (self.read(name, source) for source, names in lists for name in names)
        counted = (
            held if held.definition and self._counts(held) else held._replace(definition=None) for held in listed
        )
        return Abilities(self, (*counted, *(self.read(name, source) for source, name in granted)))

    def _counts(self, held: Held) -> bool:
        assert held.definition is not None
        rated = held.definition.requires == "rating"
        stored = f"{held.definition.id}({held.rating})" if rated else held.definition.id
        return not self.objection(held) and (not self._exact or held.name == stored)

    def _define(self, definition: Definition, aliases: Iterable[str]) -> None:
        self.definitions[key := name_key(definition.id)] = definition
        self._keys |= dict.fromkeys((key, *map(name_key, aliases)), key)

    def _add_own(self, rule: RuleAdded, order: int) -> None:
        name = name_id(rule.id.partition(".")[2])
        definition = Definition(name, rule.title, rule.id, effects_of(rule), order)
        if rule.ability is None:
            self.house_rules.append(Held(rule.id, rule.title, EVERYONE, definition))
            return
        ability = parse_stored(rule.ability, Ability)
        # It takes the place of a bundled ability of that name, so the game's code still finds it.
        if replaced := self.definitions.get(self._keys.get(name_key(name), "")):
            definition = definition._replace(id=replaced.id, requires=replaced.requires)
        self._define(definition._replace(needs=ability.needs), (name, rule.title, *ability.aliases))


def effects_of(rule: RuleAdded) -> tuple[Effect, ...]:
    """The effects of a table's house rule or ability. The short form, with a `check` and a `value`, has one."""
    if rule.effects:
        return parse_stored(rule.effects, tuple[Effect, ...])
    return (Effect((rule.check,), rule.value, when=parse(rule.when, When), unless=parse(rule.unless, When)),)


def _mentions(definition: Definition) -> Iterator[str]:
    yield from definition.needs
    yield from (name for effect in definition.effects for name in effect.named_abilities() if name not in effect.grant)


def _order(held: Held) -> int:
    return held.definition.order if held.definition else 0
