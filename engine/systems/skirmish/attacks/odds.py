"""The chance that a 2d6 check succeeds, for previews."""

from fractions import Fraction

from rollwright.engine import Odds, Throw


def odds(throw: Throw) -> Odds:
    from icepool import d6

    check, dice = throw.check, 2 @ d6
    more = [("a Critical Hit", Fraction(dice.probability(">=", check.critical)))] if check.critical else []
    if check.needs is None:
        return Odds(None, more)
    return Odds(Fraction(dice.probability(">=", min(check.needs - check.value, check.critical or 13))), more)
