"""Weapon training, and the talents that need it."""

from functools import lru_cache

from rollwright.engine import ItemInUse, Modifier, Origin, Rule, abilities_of, spoken
from rollwright.engine.systems.onlywar.abilities import AS_PRINTED
from rollwright.engine.systems.onlywar.character.characteristics import is_vehicle, knows, operate_skill, skill_bonus
from rollwright.engine.systems.onlywar.character.terms import Category, Talent, group_id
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

# The id lets a program find the rule in the log. The narrator shows its title instead.
_UNTRAINED = f"not trained in this weapon ({TALENT_TRAINING.id})"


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
    return modifier.unless(talents_fail(wielded), _UNTRAINED)


def item_in_use(wielded: WieldedWeapon) -> ItemInUse:
    """The weapon as effects see it. Without training in it, no talent's effect counts."""
    return ItemInUse(wielded.weapon.abilities, {"talents": _UNTRAINED} if talents_fail(wielded) else {})


def weapon_group(wielded: WieldedWeapon) -> str | None:
    group = wielded.weapon.group
    return group_id(group) if group and wielded.wielder.table.has_fix(AS_PRINTED) else group


def _needed(wielded: WieldedWeapon) -> list[str]:
    category, group = wielded.weapon.category, weapon_group(wielded)
    needed = [group] if group and category is not Category.THROWN else []
    return [*needed, "heavy"] if category is Category.HEAVY and group != "heavy" else needed


def _lacking(wielded: WieldedWeapon) -> list[str]:
    wielder = wielded.wielder
    trained = _groups(wielder.sheet.trainings(abilities_of(wielder)), wielder.table.has_fix(AS_PRINTED))
    return [group for group in _needed(wielded) if group not in trained]


@lru_cache(maxsize=1024)
def _groups(trainings: tuple[str, ...], any_spelling: bool) -> frozenset[str]:
    return frozenset(map(group_id, trainings) if any_spelling else trainings)


def _is_waived(wielded: WieldedWeapon) -> bool:
    return (
        is_vehicle(wielded.holder)
        and skill_bonus(wielded.wielder, operate_skill(wielded.holder)) is not None
        and not wielded.wielder.table.option(VEHICLE_TRAINING)
    )
