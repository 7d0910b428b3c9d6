"""The Hatred talent."""

from rollwright.engine import Modifier, Origin, Rule
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.training import by_talent
from rollwright.engine.systems.onlywar.weapons.wielded import Arm

HATRED = Rule(
    "onlywar.hatred", "Hatred", "+10 to hit a hated enemy, in melee or at range, but not to parry.", Origin.HOUSE
)
PUBLISHED_HATRED = Rule("onlywar.hatred.published", "Hatred in melee", "+10 to hit a hated enemy in melee.")


def hatred(arm: Arm, *targets: Target) -> Modifier | None:
    if not all(_hates(arm.wielder, target) for target in targets):
        return None
    if arm.wielder.table.option(HATRED):
        return by_talent(Modifier(HATRED, +10), arm)
    return by_talent(Modifier(PUBLISHED_HATRED, +10).unless(not arm.weapon.is_melee, "only in melee"), arm)


def _hates(attacker: Fighter, target: Target) -> bool:
    """Hatred of `orks` is for the tag `ork`, too."""
    hated = {name.removesuffix("s") for name in attacker.sheet.hatred}
    return any(tag.removesuffix("s") in hated for tag in target.sheet.tags)
