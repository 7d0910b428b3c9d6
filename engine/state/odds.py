"""The odds of a check, which a game works out from what the log shows of it."""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

from rollwright.engine.base.rules import Rule
from rollwright.events.catalogue import CheckResolved, ModifierApplied, OptionValue


class Throw(NamedTuple):
    """A check just before its dice. Its `score` and `success` are what came of them, and say nothing of the odds.

    `kept` are faces that it builds on, `conditions` the roller's, and `overridden` the rules that the GM set aside.
    """

    check: CheckResolved
    modifiers: Sequence[ModifierApplied]
    kept: Sequence[int]
    conditions: Collection[str]
    overridden: Collection[str]
    option: Callable[[Rule], OptionValue]


class Odds(NamedTuple):
    """`chance` is that of success, or None if that hangs on a secret. `more` names other outcomes, with theirs."""

    chance: Fraction | None
    more: Sequence[tuple[str, Fraction]] = ()
    caveat: str = ""
