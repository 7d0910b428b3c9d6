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
from rollwright.engine.systems.onlywar.psychic.manifest import Level
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.settings import Setting

WORDS = {
    "weapon": (*Category, *GROUPS, "ranged", "mounted", "unarmed", "bayonet", "blade", "knife", "exotic", "psychic"),
    "using": (
        *Characteristic, *Characteristic.__aliases__, *SKILLS, *Mode, "suppress", *DamageType, *Location, *Part, "arm",
        "leg", *Setting, *Level, *(f"against_{each}" for each in (*SKILLS, "grapple", "knock_down", "takedown")),
        "attack", "half_aim", "full_aim", "moved", "two_balanced", "two_pistols", "pistol_and_melee", "double_team",
        "borrowed", "vengeance", "holy", "splash", "first_attack", "armoured", "unarmoured", "fear", "poisons", "gas",
        "psychic_powers", "mental_powers", "calm_down", "stand", "ready", "clear_jam", "half_move", "full_move", "run",
    ),
}  # fmt: skip
