"""How many hits an attack scores, and where they land."""

from collections.abc import Sequence

from rollwright.engine import Origin, Referee, Rule, narrowest
from rollwright.engine.systems.onlywar.attacks.attack_data import Blow, Volley
from rollwright.engine.systems.onlywar.attacks.evasion import offer_evasion
from rollwright.engine.systems.onlywar.attacks.snap_fire import shows_only_an_arm
from rollwright.engine.systems.onlywar.character.characteristics import is_vehicle
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Location
from rollwright.engine.systems.onlywar.checks.d100 import Result
from rollwright.engine.systems.onlywar.damage.locations import first_location, locations, vehicle_part
from rollwright.engine.systems.onlywar.weapons.modes import hits_for
from rollwright.engine.systems.onlywar.weapons.qualities import Quality

STORM_CAP = Rule(
    "onlywar.quality.storm.cap",
    "Storm and the rate of fire",
    "Hits stop at the rate of fire before they are doubled, or after.",
    Origin.DEFAULT,
    values=("before", "after"),
)


def hits_of(table: Referee, blow: Blow, degrees: int) -> int:
    hits = hits_for(degrees, blow.degrees_per_hit, blow.shots)
    if blow.weapon.has(Quality.STORM):
        hits = 2 * hits if table.option(STORM_CAP) == "before" else min(2 * hits, blow.shots)
    return hits + (degrees >= 2 and blow.weapon.has(Quality.TWIN_LINKED))


def volley_at(target: Target, blow: Blow, result: Result, hits: int, swap: bool, called: bool = True) -> Volley:
    where: Sequence[str]
    if snapping := not blow.weapon.is_melee and shows_only_an_arm(target):
        where = [Location.RIGHT_ARM] * hits
    elif blow.location and called:
        where = [blow.location] * hits
    elif is_vehicle(target):
        where = [vehicle_part(result.roll)] * hits
    else:
        where = locations(first_location(result.roll), hits)
    return Volley(blow, target.id, tuple(where), max(result.degrees, 1), swap, not snapping)


def strike(
    table: Referee, blow: Blow, result: Result, victims: Sequence[Target], aimed_at: Target | None, rule: Rule
) -> None:
    """`victims` has a piece once for each hit on it. Only the first may have a die replaced by degrees."""
    for victim in dict.fromkeys(victims):
        hits = victims.count(victim)
        table.piece(blow.attacker).tell("hit", "hits" if hits == 1 else f"scores {hits} hits on", rule, victim)
        swap = victim is victims[0] and result.passed
        offer_evasion(table, volley_at(victim, blow, result, hits, swap, victim is aimed_at))


def at_random(shooter: Fighter, targets: Sequence[Target], hits: int) -> list[Target]:
    if len(targets) == 1:
        return [targets[0]] * hits
    # The die's size would give away a hidden target.
    audience = narrowest(*(shooter.audience_against(target) for target in targets))
    return [targets[face - 1] for face in shooter.table.roll("stray", hits, len(targets), audience, shooter.id)]
