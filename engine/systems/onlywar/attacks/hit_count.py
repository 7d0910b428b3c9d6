"""How many hits an attack scores, and where they land."""

from collections.abc import Sequence
from itertools import cycle, islice

from rollwright.engine import Origin, Referee, Rule, Stat, narrowest
from rollwright.engine.systems.onlywar.abilities import noted
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData, Volley
from rollwright.engine.systems.onlywar.attacks.evasion import offer_evasion
from rollwright.engine.systems.onlywar.attacks.snap_fire import shows_only_an_arm
from rollwright.engine.systems.onlywar.character.characteristics import is_vehicle
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target, find_target
from rollwright.engine.systems.onlywar.character.terms import Location
from rollwright.engine.systems.onlywar.checks.d100 import Result
from rollwright.engine.systems.onlywar.comrades.cohesion import IN_COHESION, in_the_way
from rollwright.engine.systems.onlywar.damage.locations import first_location, locations, vehicle_part
from rollwright.engine.systems.onlywar.vehicles.occupants import is_sheltered
from rollwright.engine.systems.onlywar.weapons.modes import hits_for
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.ranges import distance_to

STORM_CAP = Rule(
    "onlywar.quality.storm.cap",
    "Storm and the rate of fire",
    "Hits are limited to the rate of fire before Storm doubles them. Alternatively, they are limited afterwards.",
    Origin.DEFAULT,
    values=("before", "after"),
)
SPREAD = Rule(
    "onlywar.spread",
    "Spreading a burst",
    "A burst's hits can be shared with targets within 2 m of the first. They are dealt out in turn, starting with it.",
)


def neighbours(table: Referee, attack: AttackData, target: Target, names: Sequence[str]) -> tuple[str, ...]:
    """The ids of the named pieces, which must be close enough to the target to share its hits."""
    attacker, found = table.piece(attack.attacker), [find_target(table, name) for name in table.named(names)]
    others = [each for each in found if each not in (target, attacker) and not (each.has("dead") or is_sheltered(each))]
    most = noted(Stat("spread", attacker, 2, target, attack.situation(table))) if others else 0
    for other in others:
        if (distance := distance_to(target, other, None)) and not distance.within(most):
            message = f"{other.name} is {distance.label} from the target, and hits can be spread only {most} m"
            table.refuse_or_override(attacker, SPREAD, message, other)
    return tuple(each.id for each in others)


def spread_hits(targets: Sequence[Target], hits: int) -> list[Target]:
    """The target of each hit."""
    return list(islice(cycle(targets), hits))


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
    if result.passed and result.is_double and aimed_at in victims and aimed_at and (comrade := in_the_way(aimed_at)):
        comrade.tell("in_the_way", "is in the way of the attack on", IN_COHESION, aimed_at)
        victims = [*victims[1:], comrade]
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
