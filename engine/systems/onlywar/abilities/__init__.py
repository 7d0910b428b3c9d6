"""Talents, traits, weapon qualities and upgrades, as data.

Most are only effects. The others change a procedure, and the code asks for them by the names in `Talent` and `Quality`.
"""

from importlib.resources import files

from rollwright.engine import Change, Origin, Rule, read_abilities

DATA = "\n---\n".join(
    files(__name__).joinpath(f"{name}.yaml").read_text(encoding="utf-8")
    for name in ("talents", "traits", "qualities", "upgrades")
)
BUNDLED = read_abilities("onlywar", DATA)

# The numbers of a hit that effects can change. A command that can cause hits lists them in its `checks`.
HIT_STATS = ("damage", "penetration", "armour")
STATS = (*HIT_STATS, "initiative", "critical_damage", "damage_die", "jam", "reactions", "clear_jam_time")

AS_PRINTED = Change(
    2,
    "Skills, specialisms and weapon groups count as the book prints them, such as Operate (Surface) and SP. A "
    "specialist skill cannot be tested untrained.",
)
ITEMISED = Change(
    2,
    "Each talent and quality is listed under its own rule, also when it does not count. Penalties to damage come "
    "after the bonuses, and effects on damage can depend on the distance.",
)
SHEET = Rule(
    "onlywar.sheet",
    "Reading the sheet",
    "A name on a sheet counts in any spelling. Each talent, trait or quality that changes a result is listed with it.",
    Origin.DEFAULT,
    changes=(AS_PRINTED, ITEMISED),
)
