"""Talents, traits, weapon qualities, upgrades and gear, as data.

Most are only effects. The others change a procedure, and the code asks for them by the names in `Talent` and `Quality`.
"""

from enum import StrEnum
from functools import cache
from importlib.resources import files

from rollwright.engine import Change, Origin, Referee, Rule, Situation, Stat, read_abilities

DATA = "\n---\n".join(
    files(__name__).joinpath(f"{name}.yaml").read_text(encoding="utf-8")
    for name in ("talents", "traits", "qualities", "upgrades", "gear")
)
BUNDLED = read_abilities("onlywar", DATA)

# The numbers of a hit that effects can change. A command that can cause hits lists them in its `checks`.
HIT_STATS = ("damage", "penetration", "armour")
STATS = (
    *HIT_STATS, "critical_damage", "damage_die", "damage_dice", "toughness", "natural_armour", "field",
    "jam", "ammunition", "clip", "range", "blast", "spread",
    "degrees", "rerolls", "round_rerolls",
    "initiative", "initiative_base", "initiative_dice", "reactions", "action_time", "move", "pace_distance", "fall",
)  # fmt: skip
# The conditions that came with `FULL_PARTY`.
PARTY_CONDITIONS = (
    "charged", "close_quarters", "consumed", "conduit", "covered", "crippled", "delaying", "doubting", "empowered",
    "field_overloaded", "frenzied", "get_them", "grappled", "grappling", "haywire", "in_smoke", "keep_up",
    "killing_strike", "pinning_fire", "powerless", "ranged_volley", "relaying", "sheltering", "snared", "steadied",
    "sustaining", "tempest", "undying", "vengeance", "winded", "wounded",
)  # fmt: skip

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
FULL_PARTY = Change(
    2,
    "The book's other talents, traits, weapon qualities and gear are applied, and so are orders, psychic powers and "
    "grappling. Effects can match more words in `using`, such as `fear`.",
    old_catalogue="armoury: {plasma_gun: {qualities: [overheats]}}",
    conditions=PARTY_CONDITIONS,
)
SHEET = Rule(
    "onlywar.sheet",
    "Reading the sheet",
    "A name on a sheet counts in any spelling. Each talent, trait or quality that changes a result is listed with it.",
    Origin.DEFAULT,
    changes=(AS_PRINTED, ITEMISED, FULL_PARTY),
)


def with_words(table: Referee, situation: Situation, *words: str) -> Situation:
    """The situation with more words in `using`. An older entry's house rules could not match them."""
    return situation._replace(using=(*situation.using, *words)) if words and table.has_fix(FULL_PARTY) else situation


def noted(stat: Stat) -> int:
    """The stat's value, which is never below 0. Each ability that changed it is logged."""
    stat.note()
    return max(0, stat.value)


def cause(stat: Stat) -> Rule | None:
    """The rule of the last effect that raised the stat, if any did."""
    return next((each.rule for each in reversed(stat.modifiers) if each.value > 0 and not each.suppressed), None)


class AbilityId(StrEnum):
    """The base of the enums that name the abilities that the code asks about."""

    @property
    def rule(self) -> Rule:
        """The ability's own rule. An ability that has no `text` has none."""
        return _rule(self)


@cache
def _rule(ability: str) -> Rule:
    return BUNDLED[ability].as_rule()
