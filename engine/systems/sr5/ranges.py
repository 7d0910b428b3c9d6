"""The range table."""

from rollwright.engine import Distance, Origin, Rule, illegal
from rollwright.engine.systems.sr5.sheets import Runner
from rollwright.engine.systems.sr5.weapons import THROWN, Ammunition, Category, Weapon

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

_BANDS = {
    Category(category): bounds
    for categories, bounds in {
        "taser": (5, 10, 15, 20),
        "hold_out light_pistol machine_pistol": (5, 15, 30, 50),
        "heavy_pistol": (5, 20, 40, 60),
        "smg carbine shotgun": (10, 40, 80, 150),
        "shotgun_flechette": (15, 30, 45, 60),
        "assault_rifle": (25, 150, 350, 550),
        "sporting_rifle": (50, 250, 500, 750),
        "sniper_rifle": (50, 350, 800, 1500),
        "light_mg": (25, 200, 400, 800),
        "medium_mg heavy_mg": (40, 250, 750, 1200),
        "assault_cannon": (50, 300, 750, 1500),
        "grenade_launcher": (50, 100, 150, 500),
        "missile_launcher": (70, 150, 450, 1500),
        "light_crossbow": (6, 24, 60, 120),
        "medium_crossbow": (9, 36, 90, 150),
        "heavy_crossbow": (15, 45, 120, 180),
        "bow": (1, 10, 30, 60),
        "thrown_knife": (1, 2, 3, 5),
        "shuriken": (1, 2, 5, 7),
        "grenade": (2, 4, 6, 10),
        "aerodynamic_grenade": (2, 4, 8, 15),
    }.items()
    for category in categories.split()
}
_NEAREST = {Category.GRENADE_LAUNCHER: 5, Category.MISSILE_LAUNCHER: 20}


def fires_shot(weapon: Weapon) -> bool:
    """Whether it is a shotgun with flechettes in it."""
    loaded = weapon.category is Category.SHOTGUN and weapon.ammunition is Ammunition.FLECHETTE
    return loaded or weapon.category is Category.SHOTGUN_FLECHETTE


def range_row(piece: Runner, name: str, weapon: Weapon, distance: Distance | None) -> int:
    """From 0 for short, which an unknown distance counts as, to 3 for extreme."""
    if distance is None:
        return 0
    times = piece.sheet.strength if weapon.category in (*THROWN, Category.BOW) else 1
    bounds = [times * each for each in _BANDS[Category.SHOTGUN_FLECHETTE if fires_shot(weapon) else weapon.category]]
    if not distance.within(bounds[-1]):
        raise illegal(RANGE, f"The target is at {distance.label}, and the {name} reaches {bounds[-1]} m")
    if distance.squared < (nearest := _NEAREST.get(weapon.category, 0)) ** 2:
        raise illegal(RANGE, f"The target is at {distance.label}, and the {name} needs {nearest} m")
    return next(row for row, bound in enumerate(bounds) if distance.within(bound))
