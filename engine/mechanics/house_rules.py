"""House rules that a GM adds without writing code. Each is a modifier to a named check in certain situations."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from rollwright.engine.base.fields import Length, Word
from rollwright.engine.base.normalize import slug
from rollwright.engine.base.parsing import parse
from rollwright.engine.decide.piece import Piece
from rollwright.events.catalogue import RuleAdded

Words = Annotated[tuple[Word, ...], Meta(max_length=50)]


class Situation(NamedTuple):
    """Details of a check that house rules can match. Pass one to `Check`.

    - `weapon`: every word that describes the weapon, such as its id and its category.
    - `range`: the range band, which is one of `System.ranges`.
    - `distance_squared`: the square of the distance to the target, as in `Distance.squared`.
    - `using`: what is being tested and how, such as the skill and the fire mode.
    """

    weapon: Collection[str] = ()
    range: str = ""
    distance_squared: Fraction | None = None
    using: Collection[str] = ()


class When(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The situations that a house rule applies in.

    Every field that you give must match. A list matches if any one of its words does.
    """

    tags: Words = ()
    conditions: Words = ()
    target_tags: Words = ()
    target_conditions: Words = ()
    weapon: Words = ()
    range: Words = ()
    using: Words = ()
    within: Length | None = None
    beyond: Length | None = None

    def holds(self, piece: Piece[Any], against: Piece[Any] | None, situation: Situation) -> bool:
        lists = (
            (self.tags, piece.sheet.labels()),
            (self.conditions, _conditions(piece)),
            (self.target_tags, against.sheet.labels() if against else ()),
            (self.target_conditions, _conditions(against) if against else ()),
            (self.weapon, situation.weapon),
            (self.range, (situation.range,)),
            (self.using, situation.using),
        )
        squared = situation.distance_squared
        return (
            all(not wanted or not set(wanted).isdisjoint(map(slug, found)) for wanted, found in lists)
            and (self.within is None or (squared is not None and squared <= self.within**2))
            and (self.beyond is None or (squared is not None and squared > self.beyond**2))
        )


def in_play(
    check: str, piece: Piece[Any], against: Piece[Any] | None, situation: Situation
) -> Iterator[tuple[RuleAdded, bool]]:
    """The table's house rules that apply to a check, each paired with whether its `unless` cancels it."""
    state = piece.table.state
    for _, rule in sorted(state.rules.items()):
        if rule.check != check or not state.options.get(rule.id, True):
            continue
        if parse(rule.when, When).holds(piece, against, situation):
            yield rule, bool(rule.unless) and parse(rule.unless, When).holds(piece, against, situation)


def _conditions(piece: Piece[Any]) -> list[str]:
    """The piece's conditions. One such as `jammed:lasgun` is also listed as plain `jammed`."""
    return [name for condition in piece.state.conditions for name in (condition, condition.partition(":")[0])]
