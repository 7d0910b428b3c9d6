"""The range table."""

from rollwright.engine import Distance, Origin, Rule, illegal
from rollwright.engine.systems.sr5.bands import bounds_of
from rollwright.engine.systems.sr5.sheets import Runner
from rollwright.engine.systems.sr5.weapons import Category, Weapon

RANGE = Rule(
    "sr5.range",
    "Range",
    "Each kind of weapon has its own four bands, a thrown one and a bow by Strength. There is no shot past the last, "
    "nor within 5 m for a grenade launcher or 20 m for a missile launcher. A spell reaches whatever is in sight.",
)
REACH = Rule(
    "sr5.melee.range",
    "Range in melee",
    "Where both have positions, a melee attack reaches 2 m plus the attacker's reach.",
    Origin.DEFAULT,
)

_NEAREST = {Category.GRENADE_LAUNCHER: 5, Category.MISSILE_LAUNCHER: 20}


def range_row(piece: Runner, name: str, weapon: Weapon, distance: Distance | None) -> int:
    """From 0 for short, which an unknown distance counts as, to 3 for extreme."""
    if distance is None:
        return 0
    bounds = bounds_of(weapon, piece.sheet.strength)
    if not distance.within(bounds[-1]):
        raise illegal(RANGE, f"The target is at {distance.label}, and the {name} reaches {bounds[-1]} m")
    if distance.squared < (nearest := _NEAREST.get(weapon.category, 0)) ** 2:
        raise illegal(RANGE, f"The target is at {distance.label}, and the {name} needs {nearest} m")
    return next(row for row, bound in enumerate(bounds) if distance.within(bound))
