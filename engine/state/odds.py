"""The input and the result of `System.odds`, which works out a check's odds from what the log shows."""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from rollwright.engine.base.rules import Rule
from rollwright.events.catalogue import CheckResolved, ModifierApplied, OptionValue


class Throw(NamedTuple):
    """A check as it stood just before its dice were rolled. It is the argument to `System.odds`.

    - `check` is the logged check. Ignore its `score` and `success`, which are results of the roll.
    - `modifiers` are the modifiers listed for it.
    - `kept` are the faces kept from an earlier roll, if this is a reroll.
    - `conditions` are those of the piece that rolls.
    - `overridden` are the ids of the rules that the GM overrode.
    - `option` returns the value that an option had at the time.
    """

    check: CheckResolved
    modifiers: Sequence[ModifierApplied]
    kept: Sequence[int]
    conditions: Collection[str]
    overridden: Collection[str]
    option: Callable[[Rule], OptionValue]


class Odds(NamedTuple):
    """The odds of a check.

    `chance` is the chance of success, or None if it depends on a secret. `more` lists other outcomes with their
    chances, such as a jam. `caveat` is a note to show with them, such as what they leave out.
    """

    chance: Fraction | None
    more: Sequence[tuple[str, Fraction]] = ()
    caveat: str = ""
