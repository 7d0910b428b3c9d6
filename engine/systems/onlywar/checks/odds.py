"""The chance of passing a test, as shown in previews."""

from fractions import Fraction

from rollwright.engine import Odds, Throw, spoken
from rollwright.engine.systems.onlywar.character.terms import Characteristic
from rollwright.engine.systems.onlywar.checks import degrees
from rollwright.engine.systems.onlywar.psychic.manifest import FOCUS_FAILS_FROM

# The lowest roll on which any weapon can jam.
_EARLIEST_JAM = 76


def odds(throw: Throw) -> Odds:
    check, automatic = throw.check, degrees.AUTO_RESULT.id not in throw.overridden
    # The label is the only record of which characteristic was tested.
    shoots = check.label.startswith(spoken(Characteristic.BALLISTIC_SKILL))
    if shoots and "blinded" in throw.conditions:
        return Odds(Fraction(0))
    results = [degrees.for_roll(throw, roll, check.value, 0, automatic).degrees for roll in range(1, 101)]
    if check.check == "focus":
        results[FOCUS_FAILS_FROM - 1 :] = [-1] * (101 - FOCUS_FAILS_FROM)
    more = [(f"{least} degrees or more", Fraction(sum(each >= least for each in results), 100)) for least in (3, 5)]
    jams = shoots and check.check == "attack" and check.value >= _EARLIEST_JAM
    caveat = "a roll that jams the weapon misses, even if it would have passed" if jams else ""
    return Odds(Fraction(sum(each > 0 for each in results), 100), [each for each in more if each[1]], caveat)
