"""Weapon training, and the talents that need it."""

from rollwright.engine import Modifier, Origin, Rule, spoken
from rollwright.engine.systems.onlywar.character.characteristics import knows
from rollwright.engine.systems.onlywar.character.terms import Category, Talent
from rollwright.engine.systems.onlywar.weapons.wielded import Arm

TRAINING = Rule(
    "onlywar.training",
    "Weapon training",
    "-20 without training in the weapon's group. A heavy weapon needs training in Heavy too, and a thrown one none.",
)
TALENT_TRAINING = Rule(
    "onlywar.talent-training",
    "Talents need training",
    "A combat talent helps only with a weapon in which the character is fully trained.",
    Origin.HOUSE,
)
VEHICLE_TRAINING = Rule(
    "onlywar.vehicle-training",
    "Training for mounted weapons",
    "A mounted weapon is at -10 with one of its two trainings and -20 with neither. Operate does not waive them.",
    Origin.HOUSE,
)
PUBLISHED_VEHICLE_TRAINING = Rule(
    "onlywar.vehicle-training.published",
    "Operate waives training",
    "The Operate skill is training for mounted weapons.",
)


def missing_training(arm: Arm) -> list[str]:
    return [] if _is_waived(arm) else _lacking(arm)


def training(arm: Arm) -> Modifier | None:
    if not (lacking := _lacking(arm)):
        return None
    label = f"not trained in {spoken(' or '.join(lacking))}"
    if arm.is_mounted and arm.wielder.table.option(VEHICLE_TRAINING):
        return Modifier(VEHICLE_TRAINING, -20 if lacking == _needed(arm) else -10, label)
    return Modifier(TRAINING, -20, label).unless(_is_waived(arm), f"waived ({PUBLISHED_VEHICLE_TRAINING.id})")


def talents_fail(arm: Arm) -> bool:
    return bool(arm.wielder.table.option(TALENT_TRAINING) and missing_training(arm))


def can_use(arm: Arm, talent: Talent) -> bool:
    return knows(arm.wielder, talent) and not talents_fail(arm)


def by_talent(modifier: Modifier, arm: Arm) -> Modifier:
    return modifier.unless(talents_fail(arm), f"not trained in this weapon ({TALENT_TRAINING.id})")


def _needed(arm: Arm) -> list[str]:
    weapon = arm.weapon
    needed = (weapon.group, "heavy" if weapon.category is Category.HEAVY else None)
    return [] if weapon.category is Category.THROWN else list(dict.fromkeys(filter(None, needed)))


def _lacking(arm: Arm) -> list[str]:
    return [group for group in _needed(arm) if group not in arm.wielder.sheet.training]


def _is_waived(arm: Arm) -> bool:
    return arm.is_mounted and "operate" in arm.wielder.sheet.skills and not arm.wielder.table.option(VEHICLE_TRAINING)
