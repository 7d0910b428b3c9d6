"""The words that a house rule's `weapon` and `using` can match, besides those that sheets add."""

from rollwright.engine.systems.onlywar.character.skills import SKILLS
from rollwright.engine.systems.onlywar.character.terms import (
    GROUPS,
    Category,
    Characteristic,
    DamageType,
    Location,
    Part,
)
from rollwright.engine.systems.onlywar.weapons.modes import Mode

WORDS = {
    "weapon": (*Category, *GROUPS, "ranged", "mounted", "unarmed"),
    "using": (
        *Characteristic, *Characteristic.__aliases__, *SKILLS, *Mode, "suppress", *DamageType, *Location, *Part, "arm",
        "leg",
    ),
}  # fmt: skip
