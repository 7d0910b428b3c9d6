"""Testing whether each player's dice are spread as fair dice would be."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise
from math import erfc, exp, lgamma, log, sqrt
from typing import NamedTuple

from rollwright.engine.state.dice import sender_of
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM
from rollwright.replays.entries import events_of
from rollwright.replays.fold import Folded

LEVEL = 0.05
_LEAST_EXPECTED = 5
_MOST_BINS = 12


class Bin(NamedTuple):
    """One bar of the chart: the faces from `low` to `high`, and how often they came up."""

    low: int
    high: int
    fell: int
    expected: float


class Spread(NamedTuple):
    """How one seat's dice of one size fell.

    `p` is the chance that fair dice are this uneven, or None if there are too few to test. `adjusted` is `p` corrected
    for the number of tests in the report.
    """

    seat: str
    sides: int
    source: str
    dice: int
    mean: float
    bins: list[Bin]
    p: float | None = None
    adjusted: float | None = None

    @property
    def fair_mean(self) -> float:
        return (self.sides + 1) / 2

    @property
    def margin(self) -> float:
        """How far the mean of this many fair dice strays from the fair mean, 19 times in 20."""
        return 1.96 * sqrt((self.sides**2 - 1) / 12 / self.dice)

    @property
    def needed(self) -> int:
        return _LEAST_EXPECTED * self.sides // min(each.high - each.low + 1 for each in self.bins)

    @property
    def is_unusual(self) -> bool:
        return self.adjusted is not None and self.adjusted < LEVEL


def spreads(steps: Iterable[Folded]) -> list[Spread]:
    """A piece's dice count for its owner, and other dice for whoever sent the command. Kept dice count once."""
    faces: dict[tuple[str, int, str], Counter[int]] = defaultdict(Counter)
    for step in steps:
        senders = (each.seat for each in step.entry.events() if isinstance(each, ev.CommandAccepted | ev.RollTotalled))
        outsiders = (each.who for each in events_of(step.entry, ev.Recorded))
        sender = next(outsiders, next(filter(None, senders), GM))
        for dice in (each for each in events_of(step.entry, ev.DiceRolled) if each.sides > 1):
            piece = step.before.pieces.get(dice.piece or "") or step.after.pieces.get(dice.piece or "")
            seat = (piece.owner or GM) if piece else sender_of(dice.draw.lane) if dice.draw else sender
            faces[seat, dice.sides, dice.source].update(dice.faces)
    return holm([spread_of(*key, counts) for key, counts in sorted(faces.items())])


def spread_of(seat: str, sides: int, source: str, counts: Counter[int]) -> Spread:
    """Pearson's chi-squared test, made only if each bin expects five dice."""
    dice, number = counts.total(), sides if sides <= _MOST_BINS else 10
    edges = [sides * index // number for index in range(number + 1)]
    bins = [
        Bin(
            low + 1,
            high,
            sum(count for face, count in counts.items() if low < face <= high),
            dice * (high - low) / sides,
        )
        for low, high in pairwise(edges)
    ]
    spread = Spread(seat, sides, source, dice, sum(face * count for face, count in counts.items()) / dice, bins)
    if min(each.expected for each in bins) < _LEAST_EXPECTED:
        return spread
    return spread._replace(p=chi_squared_tail(sum((x.fell - x.expected) ** 2 / x.expected for x in bins), number - 1))


def holm(found: list[Spread]) -> list[Spread]:
    """Holm's correction: with many tests, one small p is to be expected."""
    tested, worst = sorted((each.p, index) for index, each in enumerate(found) if each.p is not None), 0.0
    for rank, (p, index) in enumerate(tested):
        worst = max(worst, min(1.0, p * (len(tested) - rank)))
        found[index] = found[index]._replace(adjusted=worst)
    return found


def chi_squared_tail(statistic: float, degrees: int) -> float:
    """The closed form for whole degrees of freedom, which spares a large numerical library."""
    half = statistic / 2
    if not half:
        return 1.0
    powers = (index + degrees % 2 / 2 for index in range(degrees // 2))
    return min(1.0, degrees % 2 * erfc(sqrt(half)) + sum(exp(k * log(half) - half - lgamma(k + 1)) for k in powers))
