"""Shooting at someone who is in melee."""

from collections.abc import Sequence

from rollwright.engine import Modifier, Origin, Referee, Rule
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData
from rollwright.engine.systems.onlywar.attacks.hit_count import count_hits, random_targets
from rollwright.engine.systems.onlywar.character.conditions import is_helpless, is_unaware
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.character.terms import Talent
from rollwright.engine.systems.onlywar.character.training import can_use
from rollwright.engine.systems.onlywar.checks import degrees
from rollwright.engine.systems.onlywar.checks.d100 import Result
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon

INTO_MELEE = Rule(
    "onlywar.into-melee",
    "Shooting into melee",
    "The shot is at -20. Each hit that is lost to this penalty lands on a random combatant. If the shot missed only "
    "because of the penalty, the first stray hits someone other than the target. A jam, or a roll of 96 or more, hits "
    "nobody.",
    Origin.HOUSE,
)
PUBLISHED_INTO_MELEE = Rule(
    "onlywar.into-melee.published",
    "Shooting into melee as published",
    "The shot is at -20, and never strays. Under either rule, there is no penalty with Target Selection, or if a "
    "combatant is stunned, helpless or unaware.",
)

PENALTY = 20
_NO_STRAYS_FROM = 96


def into_melee(wielded: WieldedWeapon, combatants: Sequence[Target]) -> Modifier:
    """The penalty for shooting into this melee."""
    rule = INTO_MELEE if wielded.wielder.table.option(INTO_MELEE) else PUBLISHED_INTO_MELEE
    waived = any(each.has("stunned") or is_helpless(each) or is_unaware(each) for each in combatants)
    modifier = Modifier(rule, -PENALTY).unless(can_use(wielded, Talent.TARGET_SELECTION), "Target Selection")
    return modifier.unless(waived, "a combatant is stunned, helpless or unaware")


def strays(
    table: Referee, attack: AttackData, result: Result, target: Target, others: Sequence[Target]
) -> list[Target]:
    """Who is hit by the shots that missed only because of the penalty. A piece is listed once for each hit."""
    shooter = table.piece(attack.attacker)
    if result.roll >= _NO_STRAYS_FROM or shooter.has("blinded"):
        return []
    unhindered = degrees.for_roll(table, result.roll, result.target + PENALTY).degrees
    lost = max(0, count_hits(table, attack, unhindered) - count_hits(table, attack, result.degrees))
    if lost:
        shooter.tell(
            "strayed", f"has {'a shot' if lost == 1 else f'{lost} shots'} stray in the melee around", INTO_MELEE, target
        )
    first_stray = random_targets(shooter, others, 1) if lost and not result.passed else []
    return first_stray + random_targets(shooter, [target, *others], lost - len(first_stray))
