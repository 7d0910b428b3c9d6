"""The situation of a check or a stat, which abilities a piece has in it, and whether an effect's conditions hold."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NamedTuple

from rollwright.engine.abilities.book import ITEM, Abilities, Held
from rollwright.engine.abilities.definitions import ALWAYS, CHOSEN, Effect, When
from rollwright.engine.abilities.names import same_word
from rollwright.engine.base.normalize import slug
from rollwright.engine.decide.piece import Piece

# The `source` of a modifier that comes from an ability of the opposing piece.
OPPONENT = "opponent"
NOT_CALLED = "it was not called on"


class ItemInUse(NamedTuple):
    """The item that a piece is using, such as the weapon in an attack.

    `abilities` are the item's own. `blocks` has the piece's lists of abilities that do not work with it, each with the
    reason, as in `{"talents": "not trained in this weapon"}`. Their effects are logged, but do not count.
    """

    abilities: tuple[str, ...] = ()
    blocks: Mapping[str, str] = MappingProxyType({})


class Situation(NamedTuple):
    """Details of a check or a stat that effects and house rules can match. Pass one to `Check` or `Stat`.

    - `weapon`: every word that describes the weapon, such as its id and its category.
    - `range`: the range band, which is one of `System.ranges`.
    - `distance_squared`: the square of the distance to the target, as in `Distance.squared`.
    - `using`: what is being tested and how, such as the skill and the fire mode.
    - `item` and `opposing_item`: what the piece and its opponent are using.
    - `score`: how well the check before this one went, such as the degrees of the attack that does the damage.
    """

    weapon: Collection[str] = ()
    range: str = ""
    distance_squared: Fraction | None = None
    using: Collection[str] = ()
    item: ItemInUse = ItemInUse()
    opposing_item: ItemInUse = ItemInUse()
    score: int | None = None

    def reversed(self) -> "Situation":
        """The same situation for the opposing piece, such as the target whose armour is being worked out."""
        return self._replace(item=self.opposing_item, opposing_item=self.item)


NO_SITUATION = Situation()


def abilities_of(piece: Piece[Any], against: Piece[Any] | None = None, situation: Situation | None = None) -> Abilities:
    """The abilities that a piece has now: those on its sheet, those of the item in use, and any that these grant."""
    situation = situation or NO_SITUATION
    listed = piece.listed_abilities(situation.item.abilities)
    return Side(piece, against, situation).abilities if listed.grants else listed


class Side:
    """One piece in a situation, with the abilities that it has there."""

    def __init__(self, piece: Piece[Any], against: Piece[Any] | None, situation: Situation) -> None:
        self.piece, self.against, self.situation = piece, against, situation
        self.abilities, granted = piece.listed_abilities(situation.item.abilities), dict[tuple[str, str], None]()
        while self.abilities.grants and (more := [each for each in self._grants() if each not in granted]):
            granted |= dict.fromkeys(more)
            lists = (*piece.sheet.abilities().items(), (ITEM, situation.item.abilities))
            self.abilities = piece.table.ability_book.held(lists, tuple(granted))

    def holds(self, when: When, held: Held, rules: Collection[str] = ()) -> bool:
        """Whether every condition is met. `rules` are the ids of the rules whose modifiers count so far."""
        if when is ALWAYS:
            return True
        piece, against, situation = self.piece, self.against, self.situation
        squared = situation.distance_squared
        return (
            (not when.weapon or _any_of(when.weapon, situation.weapon, held))
            and (not when.using or _any_of(when.using, situation.using, held))
            and (not when.range or situation.range in when.range)
            and (not when.modifiers or any(rule in rules for rule in when.modifiers))
            and (not when.tags or _any_of(when.tags, piece.sheet.labels(), held))
            and (not when.conditions or _any_of(when.conditions, _conditions(piece), held))
            and (not when.target_tags or _any_of(when.target_tags, against.sheet.labels() if against else (), held))
            and (not when.target_conditions or _any_of(when.target_conditions, _conditions(against), held))
            and (when.within is None or (squared is not None and squared <= when.within**2))
            and (when.beyond is None or (squared is not None and squared > when.beyond**2))
            and (when.score is None or (situation.score is not None and situation.score >= when.score))
            and (not when.abilities or any(map(self.abilities.matches, when.abilities)))
            and (not when.target_abilities or self._target_has(when.target_abilities))
        )

    def objection(self, held: Held, effect: Effect, rules: Collection[str] = ()) -> str | None:
        """Why an effect whose `when` holds still does not count."""
        assert held.definition is not None
        if blocked := self.situation.item.blocks.get(held.source):
            return blocked
        if lacking := [name for name in held.definition.needs if not self.abilities.matches(name)]:
            needed = self.piece.table.ability_book.read(lacking[0])
            return f"needs {needed.definition.title if needed.definition else needed.name}"
        if effect.unless != ALWAYS and self.holds(effect.unless, held, rules):
            return "its exception applies"
        return NOT_CALLED if effect.judgement and not self._is_called(held) else None

    def _is_called(self, held: Held) -> bool:
        table = self.piece.table
        calls = [each for each in table.called if each.ability == held.key and each.pieces in ((), (self.piece.id,))]
        for call in calls:
            table.use(call)
        return bool(calls)

    def _grants(self) -> Iterable[tuple[str, str]]:
        for held, effect in self.abilities.grants:
            if self.holds(effect.when, held) and not self.objection(held, effect):
                yield from ((held.source, name) for name in effect.grant)

    def _target_has(self, names: Iterable[str]) -> bool:
        """The target's own grants cannot ask about this piece in turn, or the two could go round in a circle."""
        if self.against is None:
            return False
        return any(map(Side(self.against, None, self.situation.reversed()).abilities.matches, names))


def _any_of(wanted: Collection[str], found: Collection[str], held: Held) -> bool:
    if not set(wanted).isdisjoint(map(slug, found)):
        return True
    return CHOSEN in wanted and any(same_word(choice, word) for choice in held.choices for word in found)


def _conditions(piece: Piece[Any] | None) -> list[str]:
    """The piece's conditions. One such as `jammed:lasgun` is also listed as plain `jammed`."""
    conditions = piece.state.conditions if piece else ()
    return [name for condition in conditions for name in (condition, condition.partition(":")[0])]
