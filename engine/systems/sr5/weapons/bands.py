"""The range table: where the short, medium, long and extreme bands end for each kind of weapon, in metres."""

from rollwright.engine.systems.sr5.weapons.profile import THROWN, Ammunition, Category, Weapon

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


def fires_flechettes(weapon: Weapon) -> bool:
    """Whether it is a shotgun that is loaded with flechettes."""
    loaded = weapon.category is Category.SHOTGUN and weapon.ammunition is Ammunition.FLECHETTE
    return loaded or weapon.category is Category.SHOTGUN_FLECHETTE


def range_bounds(weapon: Weapon, strength: int) -> list[int]:
    """Where the weapon's four range bands end. The list is empty for a melee weapon or a spell."""
    times = strength if weapon.category in (*THROWN, Category.BOW) else 1
    return [
        times * each
        for each in _BANDS.get(Category.SHOTGUN_FLECHETTE if fires_flechettes(weapon) else weapon.category, ())
    ]
