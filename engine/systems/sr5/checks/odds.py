"""The probabilities of a dice pool, for previews."""

from fractions import Fraction
from functools import lru_cache
from math import comb

from rollwright.engine import CheckResolved, Odds, Throw
from rollwright.engine.systems.sr5.checks.dice import hits_in
from rollwright.engine.systems.sr5.checks.pools import PUSH_THE_LIMIT, SECOND_CHANCE
from rollwright.engine.systems.sr5.checks.thresholds import EXTENDED

_HIT_COUNTS_LISTED = 8
_MAX_DICE = _MAX_HITS = 60


def odds(throw: Throw) -> Odds | None:
    """The chances of success, of each number of hits, and of a glitch. None if there are too many dice to work out."""
    check, held = throw.check, hits_in(throw.kept)
    pushed = any(each.rule == PUSH_THE_LIMIT.id for each in throw.modifiers)
    dice = max(0, check.value) - (held if check.rule == SECOND_CHANCE.id else len(throw.kept))
    if dice > _MAX_DICE or (check.needs or 0) > _MAX_HITS:
        return None

    def at_least(hits: int) -> Fraction:
        return Fraction(0) if check.limit is not None and hits > check.limit else _at_least(dice, hits - held, pushed)

    more = [(f"{hits} or more hits", at_least(hits)) for hits in range(held + 1, held + _HIT_COUNTS_LISTED + 1)]
    if dice and not (pushed or throw.kept):
        ways = sum(comb(dice, ones) * 5 ** (dice - ones) for ones in range(dice // 2 + 1, dice + 1))
        more.append(("a glitch", Fraction(ways, 6**dice)))
    # One roll of an extended test neither passes nor fails it.
    needs = None if check.rule == EXTENDED.id else check.needs
    return Odds(None if needs is None else at_least(needs), [each for each in more if each[1]])


def hit_chance(attack: CheckResolved, defence: CheckResolved) -> Fraction | None:
    """The chance that the attack's pool scores more hits than the defence's. Edge is left out."""
    if defence.check != "defence" or max(attack.value, defence.value) > _MAX_DICE:
        return None
    most = attack.value if attack.limit is None else min(attack.value, attack.limit)
    dice = max(0, defence.value)
    exactly = (Fraction(comb(dice, hits) * 2 ** (dice - hits), 3**dice) for hits in range(min(dice + 1, most)))
    return sum((chance * _at_least(attack.value, hits + 1, False) for hits, chance in enumerate(exactly)), Fraction(0))


@lru_cache(maxsize=4096)
def _at_least(dice: int, hits: int, explodes: bool) -> Fraction:
    """The exact chance of at least this many hits.

    Sixes can explode without end, but hits beyond the number asked for make no difference, so counting stops there.
    """
    from icepool import Again, Die

    if hits <= 0:
        return Fraction(1)
    die = Die([0, 0, 0, 0, 1, 1 + Again if explodes else 1], again_depth=hits, again_end=0)
    total = Die([0])
    for _ in range(dice):
        total = (total + die).clip(None, hits)
    return Fraction(total.probability(hits))
