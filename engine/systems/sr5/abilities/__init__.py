"""Qualities, augmentations, adept powers and gear, as data."""

from importlib.resources import files

from rollwright.engine import Change, Origin, Rule

DATA = "\n---\n".join(files(__name__).joinpath(f"{name}.yaml").read_text(encoding="utf-8") for name in ("qualities",))

# The numbers of a hit that effects can change. A command that can cause hits lists them in its `checks`.
HIT_STATS = ("damage", "penetration", "armour")
STATS = (*HIT_STATS, "initiative", "ignored_boxes", "boxes_per_penalty")

AS_PRINTED = Change(
    2,
    "Skills, skill groups and specialisations count as the book prints them, such as Pistols (Semi-Automatics).",
    old_catalogue="armoury: {katana: {specialisation: null}, combat_knife: {specialisation: null}, "
    "stun_baton: {specialisation: null}}",
)
ITEMISED = Change(2, "High and Low Pain Tolerance are listed under their own rules, beside the wound modifier.")
SHEET = Rule(
    "sr5.sheet",
    "Reading the sheet",
    "A name on a sheet counts in any spelling. Attributes, initiative dice and armour are entered with their "
    "augmentations, so an ability adds only what those numbers do not hold.",
    Origin.DEFAULT,
    changes=(AS_PRINTED, ITEMISED),
)
