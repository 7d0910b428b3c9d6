"""Degrees of success and failure, and automatic passes and failures."""

from typing import NamedTuple

from rollwright.engine import Origin, Referee, Rule, Throw

DEGREES = Rule(
    "onlywar.degrees",
    "Degrees by tens digit",
    "A test has one degree, plus the difference between the tens digits of its target and its roll.",
    Origin.HOUSE,
)
PUBLISHED_DEGREES = Rule(
    "onlywar.degrees.published",
    "Degrees by margin",
    "A test has one degree, plus one for each full 10 between its target and its roll.",
)
AUTO_RESULT = Rule(
    "onlywar.auto-result",
    "Automatic pass and fail",
    "01-05 passes and 96-00 fails with one degree, whatever the target, unless the GM overrides it.",
    Origin.HOUSE,
)
AUTO_DEGREES = Rule(
    "onlywar.auto-result.degrees",
    "Degrees of an automatic result",
    "An automatic result always has one degree. Alternatively, it keeps its usual degrees if the roll would have "
    "passed or failed anyway.",
    Origin.HOUSE,
    values=("one", "computed"),
)
PUBLISHED_AUTO_RESULT = Rule(
    "onlywar.auto-result.published", "Natural 1 and 100", "01 always passes, and 00 always fails."
)
UNNATURAL = Rule(
    "onlywar.unnatural",
    "Unnatural characteristic",
    "The rating adds to the characteristic's bonus. Half the rating, rounded up, adds to the degrees of a passed test.",
)


class Degrees(NamedTuple):
    """A roll's degrees, negative for a failure, and the rule that decided them."""

    degrees: int
    rule: Rule


def for_roll(table: Referee | Throw, roll: int, target: int, unnatural: int = 0, automatic: bool = True) -> Degrees:
    """The degrees that a roll scores against a target number. `automatic=False` turns off automatic results."""
    computed = _computed(table, roll, target, unnatural)
    house = table.option(AUTO_RESULT)
    passes_to, fails_from = (5, 96) if house else (1, 100)
    if not automatic or passes_to < roll < fails_from:
        return computed
    degree = 1 if roll <= passes_to else -1
    agrees = (computed.degrees > 0) == (degree > 0)
    if agrees and (not house or table.option(AUTO_DEGREES) == "computed"):
        return computed
    return Degrees(degree, AUTO_RESULT if house else PUBLISHED_AUTO_RESULT)


def _computed(table: Referee | Throw, roll: int, target: int, unnatural: int) -> Degrees:
    if table.option(DEGREES):
        degrees, rule = 1 + abs(max(target, 0) // 10 - roll // 10), DEGREES
    else:
        degrees, rule = 1 + abs(target - roll) // 10, PUBLISHED_DEGREES
    if roll > target:
        return Degrees(-degrees, rule)
    return Degrees(degrees + (unnatural + 1) // 2, UNNATURAL if unnatural else rule)
