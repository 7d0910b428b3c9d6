"""Weapon training, and the talents that need it."""

from rollwright.engine import Modifier, Origin, Rule
from rollwright.engine.systems.onlywar.sheets import Fighter
from rollwright.engine.systems.onlywar.weapons import Weapon
from rollwright.engine.systems.onlywar.words import Category, spoken

TRAINING = Rule(
    "onlywar.training",
    "Weapon training",
    "-20 without training in the weapon's group. A heavy weapon needs training in Heavy too.",
)
TALENT_TRAINING = Rule(
    "onlywar.talent-training",
    "Talents need training",
    "A combat talent helps only with a weapon in which the character is fully trained.",
    Origin.HOUSE,
)


def missing_training(wielder: Fighter, weapon: Weapon) -> list[str]:
    needed = (weapon.group, "heavy" if weapon.category is Category.HEAVY else None)
    return [group for group in dict.fromkeys(needed) if group and group not in wielder.sheet.training]


def training(wielder: Fighter, weapon: Weapon) -> Modifier | None:
    missing = missing_training(wielder, weapon)
    return Modifier(TRAINING, -20, f"not trained in {spoken(' or '.join(missing))}") if missing else None


def by_talent(modifier: Modifier, wielder: Fighter, weapon: Weapon) -> Modifier:
    blocked = bool(wielder.table.option(TALENT_TRAINING) and missing_training(wielder, weapon))
    return modifier.unless(blocked, f"not trained in this weapon ({TALENT_TRAINING.id})")
