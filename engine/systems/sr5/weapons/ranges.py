"""Finding the range band of a shot, and checking that a target is within reach in melee."""

from rollwright.engine import Change, Distance, Origin, Rule, illegal
from rollwright.engine.systems.sr5.character.attributes import rating
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.weapons.bands import range_bounds
from rollwright.engine.systems.sr5.weapons.profile import Category, Weapon

RANGE = Rule(
    "sr5.range",
    "Range",
    "Each kind of weapon has its own four range bands. For bows and thrown weapons they depend on Strength. A weapon "
    "cannot attack beyond its last band. A grenade launcher needs at least 5 m, and a missile launcher 20 m. A spell "
    "reaches anything in sight.",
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

_MINIMUM_RANGE = {Category.GRENADE_LAUNCHER: 5, Category.MISSILE_LAUNCHER: 20}


def range_row(piece: CharacterPiece, name: str, weapon: Weapon, distance: Distance | None) -> int:
    """The range band, from 0 for short to 3 for extreme. An unknown distance counts as short."""
    if distance is None:
        return 0
    bounds = range_bounds(weapon, rating(piece, Attribute.STRENGTH))
    if not distance.within(bounds[-1]):
        raise illegal(RANGE, f"The target is at {distance.label}, but the {name} only reaches {bounds[-1]} m")
    if distance.squared < (nearest := _MINIMUM_RANGE.get(weapon.category, 0)) ** 2:
        raise illegal(RANGE, f"The target is at {distance.label}, but the {name} needs at least {nearest} m")
    return next(row for row, bound in enumerate(bounds) if distance.within(bound))


def require_reach(actor: CharacterPiece, other: CharacterPiece, stated: Distance | None = None, reach: int = 0) -> None:
    """Refuse if `other` is too far away. In combat, a `stated` distance cannot make up for distant positions."""
    table = actor.table
    measured = Distance.between(table, actor.at, other.at) if table.in_combat and table.has_fix(NEEDS_REACH) else None
    if far := next((each for each in (stated, measured) if each and not each.within(2 + reach)), None):
        table.refuse_or_override(
            actor, REACH, f"{other.name} is out of reach, at {far.label}. Move closer first", other
        )
