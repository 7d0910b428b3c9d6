"""The Hatred talent."""

from rollwright.engine import Modifier, Origin, Rule
from rollwright.engine.systems.onlywar.sheets import Fighter
from rollwright.engine.systems.onlywar.training import by_talent
from rollwright.engine.systems.onlywar.weapons import Weapon
from rollwright.engine.systems.onlywar.words import Category

HATRED = Rule("onlywar.hatred", "Hatred", "+10 to hit a hated enemy, in melee or at range.", Origin.HOUSE)
PUBLISHED_HATRED = Rule("onlywar.hatred.published", "Hatred in melee", "+10 to hit a hated enemy in melee.")


def hatred(attacker: Fighter, weapon: Weapon, *targets: Fighter) -> Modifier | None:
    if not all(_hates(attacker, target) for target in targets):
        return None
    if attacker.table.option(HATRED):
        return by_talent(Modifier(HATRED, +10), attacker, weapon)
    modifier = Modifier(PUBLISHED_HATRED, +10).unless(weapon.category is not Category.MELEE, "only in melee")
    return by_talent(modifier, attacker, weapon)


def _hates(attacker: Fighter, target: Fighter) -> bool:
    """Hatred of `orks` is for the tag `ork`, too."""
    hated = {name.removesuffix("s") for name in attacker.sheet.hatred}
    return any(tag.removesuffix("s") in hated for tag in target.sheet.tags)
