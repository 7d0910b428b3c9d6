"""Qualities, augmentations, adept powers and gear, as data."""

from importlib.resources import files
from typing import Any

from rollwright.engine import Change, Origin, Piece, Rule, read_abilities

DATA = "\n---\n".join(
    files(__name__).joinpath(f"{name}.yaml").read_text(encoding="utf-8")
    for name in ("qualities", "augmentations", "powers", "gear")
)

# The numbers of a hit that effects can change. A command that can cause hits lists them in its `checks`.
HIT_STATS = ("damage", "penetration", "armour")
STATS = (
    *HIT_STATS, "initiative", "ignored_boxes", "compensated_boxes", "boxes_per_penalty", "overflow", "healing",
    "accuracy", "limit", "threshold",
    "body", "agility", "reaction", "strength", "willpower", "logic", "intuition", "charisma",
)  # fmt: skip

AS_PRINTED = Change(
    2,
    "Skills, skill groups and specialisations count as the book prints them, such as Pistols (Semi-Automatics).",
    old_catalogue="armoury: {katana: {specialisation: null}, combat_knife: {specialisation: null}, "
    "stun_baton: {specialisation: null}}",
)
SKILL_IN_USE = Change(
    2, "An effect can name the skill of a weapon, or the skill that is added to a dodge, block or parry."
)
ITEMISED = Change(2, "High and Low Pain Tolerance are listed under their own rules, beside the wound modifier.")
ADDS_ABILITIES = Change(2, "Qualities, augmentations and adept powers apply.", conditions=("pain_editor",))
SHEET = Rule(
    "sr5.sheet",
    "Reading the sheet",
    "A name on a sheet counts in any spelling. Attributes, initiative dice and armour are entered with their "
    "augmentations, so an ability adds only what those numbers do not hold.",
    Origin.DEFAULT,
    changes=(AS_PRINTED, SKILL_IN_USE, ITEMISED, ADDS_ABILITIES),
)


def rule_of(piece: Piece[Any], ability: str) -> Rule:
    """The rule to cite for one of these abilities, when code carries it out."""
    return piece.table.rule(read_abilities("sr5", DATA)[ability].rule)
