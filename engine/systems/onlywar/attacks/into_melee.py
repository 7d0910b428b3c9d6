"""Shooting at someone who is in melee."""

from collections.abc import Sequence

from rollwright.engine import Modifier, Origin, Referee, Rule
from rollwright.engine.systems.onlywar.attacks.attack_data import Blow
from rollwright.engine.systems.onlywar.attacks.hit_count import at_random, hits_of
from rollwright.engine.systems.onlywar.character.conditions import is_helpless, is_unaware
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.character.terms import Talent
from rollwright.engine.systems.onlywar.character.training import can_use
from rollwright.engine.systems.onlywar.checks import degrees
from rollwright.engine.systems.onlywar.checks.d100 import Result
from rollwright.engine.systems.onlywar.weapons.wielded import Arm

INTO_MELEE = Rule(
    "onlywar.into-melee",
    "Shooting into melee",
    "-20, and each hit that the penalty cost lands on a random combatant. If the shot missed only by that, the first "
    "lands on someone other than the target. A jam or 96 and above hits nobody.",
    Origin.HOUSE,
)
PUBLISHED_INTO_MELEE = Rule(
    "onlywar.into-melee.published",
    "Shooting into melee as published",
    "-20, with no strays. Under either rule, Target Selection waives the penalty, as does a combatant who is stunned, "
    "helpless or unaware.",
)

PENALTY = 20
_NO_STRAYS_FROM = 96


def into_melee(arm: Arm, combatants: Sequence[Target]) -> Modifier:
    rule = INTO_MELEE if arm.wielder.table.option(INTO_MELEE) else PUBLISHED_INTO_MELEE
    still = any(each.has("stunned") or is_helpless(each) or is_unaware(each) for each in combatants)
    modifier = Modifier(rule, -PENALTY).unless(can_use(arm, Talent.TARGET_SELECTION), "Target Selection")
    return modifier.unless(still, "a combatant is stunned, helpless or unaware")


def strays(table: Referee, blow: Blow, result: Result, target: Target, others: Sequence[Target]) -> list[Target]:
    """A piece for each hit that the penalty cost."""
    shooter = table.piece(blow.attacker)
    if result.roll >= _NO_STRAYS_FROM or shooter.has("blinded"):
        return []
    unhindered = degrees.read(table, result.roll, result.target + PENALTY).degrees
    lost = max(0, hits_of(table, blow, unhindered) - hits_of(table, blow, result.degrees))
    if lost:
        shooter.tell(
            "strayed", f"has {'a shot' if lost == 1 else f'{lost} shots'} stray in the melee around", INTO_MELEE, target
        )
    wide = at_random(shooter, others, 1) if lost and not result.passed else []
    return wide + at_random(shooter, [target, *others], lost - len(wide))
