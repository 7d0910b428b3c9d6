"""The range table."""

from rollwright.engine import Change, Distance, Origin, Rule, illegal
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.weapons.bands import bounds_of
from rollwright.engine.systems.sr5.weapons.profile import Category, Weapon

RANGE = Rule(
    "sr5.range",
    "Range",
    "Each kind of weapon has its own four bands, a thrown one and a bow by Strength. There is no shot past the last, "
    "nor within 5 m for a grenade launcher or 20 m for a missile launcher. A spell reaches whatever is in sight.",
)
_IN_MELEE = "Where both have positions, a melee attack reaches 2 m plus the attacker's reach."
NEEDS_REACH = Change(
    2, "In combat, handing something over needs reach, and a stated distance cannot bring a foe into it.", was=_IN_MELEE
)
REACH = Rule(
    "sr5.melee.range",
    "Range in melee",
    f"{_IN_MELEE} In combat, an item can be handed over within 2 m.",
    Origin.DEFAULT,
    changes=(NEEDS_REACH,),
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


def require_reach(actor: Runner, other: Runner, stated: Distance | None = None, reach: int = 0) -> None:
    """In combat the positions count, whatever distance is `stated`."""
    table = actor.table
    measured = Distance.between(table, actor.at, other.at) if table.in_combat and table.has_fix(NEEDS_REACH) else None
    if far := next((each for each in (stated, measured) if each and not each.within(2 + reach)), None):
        table.refuse_or_override(actor, REACH, f"{other.name} is out of reach, at {far.label}", other)
