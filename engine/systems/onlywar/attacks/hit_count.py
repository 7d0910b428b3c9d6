"""How many hits an attack scores, and where they land."""

from collections.abc import Sequence

from rollwright.engine import Origin, Referee, Rule, narrowest
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData, Volley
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
    "Hits are limited to the rate of fire before Storm doubles them. Alternatively, they are limited afterwards.",
    Origin.DEFAULT,
    values=("before", "after"),
)


def count_hits(table: Referee, attack: AttackData, degrees: int) -> int:
    hits = hits_for(degrees, attack.degrees_per_hit, attack.shots)
    if attack.weapon.has(Quality.STORM):
        hits = 2 * hits if table.option(STORM_CAP) == "before" else min(2 * hits, attack.shots)
    return hits + (degrees >= 2 and attack.weapon.has(Quality.TWIN_LINKED))


def volley_at(target: Target, attack: AttackData, result: Result, hits: int, swap: bool, called: bool = True) -> Volley:
    """Work out where each hit on this target lands."""
    where: Sequence[str]
    if snapping := not attack.weapon.is_melee and shows_only_an_arm(target):
        where = [Location.RIGHT_ARM] * hits
    elif attack.location and called:
        where = [attack.location] * hits
    elif is_vehicle(target):
        where = [vehicle_part(result.roll)] * hits
    else:
        where = locations(first_location(result.roll), hits)
    return Volley(attack, target.id, tuple(where), max(result.degrees, 1), swap, not snapping)


def score_hits(
    table: Referee, attack: AttackData, result: Result, victims: Sequence[Target], aimed_at: Target | None, rule: Rule
) -> None:
    """Announce the hits, and let each victim try to evade.

    `victims` lists a piece once for each hit on it. Degrees of success can replace a damage die only for the first.
    """
    for victim in dict.fromkeys(victims):
        hits = victims.count(victim)
        table.piece(attack.attacker).tell("hit", "hits" if hits == 1 else f"scores {hits} hits on", rule, victim)
        swap = victim is victims[0] and result.passed
        offer_evasion(table, volley_at(victim, attack, result, hits, swap, victim is aimed_at))


def random_targets(shooter: Fighter, targets: Sequence[Target], hits: int) -> list[Target]:
    """Pick a target at random for each hit."""
    if len(targets) == 1:
        return [targets[0]] * hits
    # The die's size would give away a hidden target.
    audience = narrowest(*(shooter.audience_against(target) for target in targets))
    return [targets[face - 1] for face in shooter.table.roll("stray", hits, len(targets), audience, shooter.id)]
