"""What an ability is made of. A game's data file and a table's `abilities` section both use these types."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from rollwright.engine.base.fields import AbilityNames, Length, Name, Number, Text, Word
from rollwright.engine.base.limits import MAX_EFFECTS, MAX_NUMBER

# As an effect's `check`, this means every check. It does not include stats such as damage.
ANY = "any"
# In a `when` list, this stands for what follows the ability's name on the sheet, such as Orks in "Hatred (Orks)".
CHOSEN = "chosen"
# The named values that every game has: the ability's rating, and how well the attack's check went.
RATING, SCORE = "rating", "score"

Words = Annotated[tuple[Word, ...], Meta(max_length=50)]
RuleIds = Annotated[tuple[Annotated[Name, Meta(description="The id of a rule.")], ...], Meta(max_length=50)]
Divisor = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Rounding = Literal["down", "up"]


class When(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The situations that an effect or a house rule applies in.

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
    abilities: AbilityNames = ()
    target_abilities: AbilityNames = ()
    modifiers: RuleIds = ()
    score: Number | None = None


ALWAYS = When()


class Formula(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A number that comes from a named value: `of` x `times` / `divide` + `plus`."""

    of: Word
    times: Number = 1
    divide: Divisor = 1
    round: Rounding = "down"
    plus: Number = 0


Amount = Number | Word | Formula


class Effect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that an ability or a house rule does to a `check`, or to a stat such as damage.

    `value` is added to it. You can also `set`, `multiply` or `divide` it, or keep it `at_most` or `at_least` a number.
    `cancels` takes away the modifiers of other rules, and `grant` gives other abilities.
    """

    check: Words = ()
    value: Amount | None = None
    set: Amount | None = None
    multiply: Amount | None = None
    divide: Divisor | None = None
    round: Rounding = "down"
    at_most: Amount | None = None
    at_least: Amount | None = None
    cancels: RuleIds = ()
    grant: AbilityNames = ()
    when: When = ALWAYS
    unless: When = ALWAYS
    judgement: bool = False
    opponent: bool = False
    label: Text = ""

    def named_abilities(self) -> tuple[str, ...]:
        """The abilities that it grants or asks about."""
        conditions = (self.when, self.unless)
        return (*self.grant, *(name for each in conditions for name in each.abilities + each.target_abilities))

    def named_values(self) -> Iterator[tuple[str, str]]:
        """Each field whose amount comes from a named value, with that name."""
        for field in ("value", "set", "multiply", "at_most", "at_least"):
            if isinstance(amount := getattr(self, field), str | Formula):
                yield field, amount if isinstance(amount, str) else amount.of


Effects = Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)]


class Ability(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A talent, trait, quality, upgrade or piece of gear. It applies to each piece or weapon that lists its name.

    `text` explains it to the players. `aliases` are other names for it, and `needs` lists the abilities that its owner
    must also have.
    """

    text: Text = ""
    effects: Effects = ()
    title: Name | None = None
    kind: Word = "ability"
    aliases: AbilityNames = ()
    needs: AbilityNames = ()


def divided(number: int, divisor: int, rounding: Rounding) -> int:
    return number // divisor if rounding == "down" else -(number // -divisor)
