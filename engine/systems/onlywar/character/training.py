"""Weapon training, and the talents that need it."""

from rollwright.engine import Modifier, Origin, Rule, spoken
from rollwright.engine.systems.onlywar.character.characteristics import knows
from rollwright.engine.systems.onlywar.character.terms import Category, Talent
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon

TRAINING = Rule(
    "onlywar.training",
    "Weapon training",
    "Attacks are at -20 without training in the weapon's group. A heavy weapon also needs Heavy training. A thrown "
    "weapon needs no training.",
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
    "A mounted weapon is at -10 if the gunner has only one of the two trainings that it needs, and at -20 with "
    "neither. The Operate skill does not replace them.",
    Origin.HOUSE,
)
PUBLISHED_VEHICLE_TRAINING = Rule(
    "onlywar.vehicle-training.published",
    "Operate waives training",
    "The Operate skill counts as training for mounted weapons.",
)


def missing_training(wielded: WieldedWeapon) -> list[str]:
    """The weapon groups that the wielder needs for this weapon and is not trained in."""
    return [] if _is_waived(wielded) else _lacking(wielded)


def training(wielded: WieldedWeapon) -> Modifier | None:
    """The penalty to hit for missing training, if there is one."""
    if not (lacking := _lacking(wielded)):
        return None
    label = f"not trained in {spoken(' or '.join(lacking))}"
    if wielded.is_mounted and wielded.wielder.table.option(VEHICLE_TRAINING):
        return Modifier(VEHICLE_TRAINING, -20 if lacking == _needed(wielded) else -10, label)
    return Modifier(TRAINING, -20, label).unless(_is_waived(wielded), f"waived ({PUBLISHED_VEHICLE_TRAINING.id})")


def talents_fail(wielded: WieldedWeapon) -> bool:
    """Whether the wielder's talents do not work with this weapon, because it is not trained in it."""
    return bool(wielded.wielder.table.option(TALENT_TRAINING) and missing_training(wielded))


def can_use(wielded: WieldedWeapon, talent: Talent) -> bool:
    """Whether the wielder has the talent, and it works with this weapon."""
    return knows(wielded.wielder, talent) and not talents_fail(wielded)


def by_talent(modifier: Modifier, wielded: WieldedWeapon) -> Modifier:
    """Mark a modifier as a talent's. With an untrained weapon it is then logged, but does not count."""
    # The id lets a program find the rule in the log. The narrator shows its title instead.
    return modifier.unless(talents_fail(wielded), f"not trained in this weapon ({TALENT_TRAINING.id})")


def _needed(wielded: WieldedWeapon) -> list[str]:
    weapon = wielded.weapon
    needed = (weapon.group, "heavy" if weapon.category is Category.HEAVY else None)
    return [] if weapon.category is Category.THROWN else list(dict.fromkeys(filter(None, needed)))


def _lacking(wielded: WieldedWeapon) -> list[str]:
    return [group for group in _needed(wielded) if group not in wielded.wielder.sheet.training]


def _is_waived(wielded: WieldedWeapon) -> bool:
    return (
        wielded.is_mounted
        and "operate" in wielded.wielder.sheet.skills
        and not wielded.wielder.table.option(VEHICLE_TRAINING)
    )
