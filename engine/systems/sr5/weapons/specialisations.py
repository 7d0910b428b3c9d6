"""Which specialisations cover a weapon, by the names that the book gives them."""

from rollwright.engine import name_id, same_word
from rollwright.engine.systems.sr5.weapons.profile import Category, Feed, Weapon

_PISTOLS = (Category.HOLD_OUT, Category.LIGHT_PISTOL, Category.HEAVY_PISTOL)
_BY_CATEGORY = {
    name: tuple(map(Category, categories.split()))
    for name, categories in {
        "submachine_guns": "smg",
        "shotguns": "shotgun shotgun_flechette",
        "machine_guns": "light_mg medium_mg heavy_mg",
        "guided_missiles": "missile_launcher",
        "rocket_launchers": "missile_launcher",
        "crossbows": "light_crossbow medium_crossbow heavy_crossbow",
        "blades": "thrown_knife shuriken",
        "aerodynamic": "aerodynamic_grenade",
        "non_aerodynamic": "grenade",
    }.items()
}
# A melee weapon with no `specialisation` of its own gets one from the end of a word in its name.
_BY_NAME = {
    "axes": ("axe",),
    "knives": ("knife", "dagger"),
    "swords": ("sword", "katana", "rapier"),
    "batons": ("baton",),
    "hammers": ("hammer",),
    "saps": ("sap",),
    "staves": ("staff",),
    "cyber_implants": ("spur", "spurs", "razors"),
}
MELEE_SPECIALISATIONS = tuple(_BY_NAME)
# These depend on how a weapon is used: on the range band of a longarm's shot, or on the kind of defence.
BY_RANGE = {"long": "long_range_shots", "extreme": "extended_range_shots"}
BY_DEFENCE = {"block": "blocking", "parry": "parrying"}
SPECIALISATIONS = (
    *Category, *_BY_CATEGORY, *_BY_NAME, *BY_RANGE.values(), *BY_DEFENCE.values(), "revolvers", "semi_automatics",
    "unarmed",
)  # fmt: skip


def specialisations_of(name: str, weapon: Weapon) -> list[str]:
    """The kinds of weapon that this one belongs to, besides its category."""
    if weapon.specialisation:
        return [weapon.specialisation]
    if weapon.category in _PISTOLS:
        return ["revolvers" if weapon.feed is Feed.CYLINDER else "semi_automatics"]
    if weapon.is_melee:
        words = name_id(name).split("_")
        return [kind for kind, endings in _BY_NAME.items() if any(word.endswith(endings) for word in words)]
    return [kind for kind, categories in _BY_CATEGORY.items() if weapon.category in categories]


def covers(specialisation: str, name: str, weapon: Weapon) -> bool:
    return any(same_word(specialisation, each) for each in (name, weapon.category, *specialisations_of(name, weapon)))
