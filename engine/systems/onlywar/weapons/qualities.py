"""Weapon qualities: their names, ratings and rule texts.

Each is applied in the file of the mechanic that it changes. Search for `Quality.TEARING`, say, to find it.
"""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from functools import lru_cache

from rollwright.engine import Origin, Rule, slug, unknown


class Quality(StrEnum):
    """A weapon's special quality."""

    ACCURATE = auto()
    ANTI_PLANT = auto()
    BALANCED = auto()
    BLAST = auto()
    CONCUSSIVE = auto()
    DEFENSIVE = auto()
    FELLING = auto()
    FLAME = auto()
    FLEXIBLE = auto()
    INACCURATE = auto()
    MELTA = auto()
    OVERHEATS = auto()
    POWER_FIELD = auto()
    PRIMITIVE = auto()
    PROVEN = auto()
    RAZOR_SHARP = auto()
    RECHARGE = auto()
    RELIABLE = auto()
    SCATTER = auto()
    SPRAY = auto()
    STORM = auto()
    TEARING = auto()
    TOXIC = auto()
    TWIN_LINKED = auto()
    UNBALANCED = auto()
    UNRELIABLE = auto()
    UNWIELDY = auto()
    VENGEFUL = auto()

    @property
    def rule(self) -> Rule:
        return RULES[self]


_DESCRIPTIONS = {
    Quality.ACCURATE: "A further +10 when aimed. An aimed single shot from a basic weapon adds 1d10 at three degrees "
    "and 2d10 at five, which cannot cause Righteous Fury.",
    Quality.ANTI_PLANT: "It damages only what is tagged plant.",
    Quality.BALANCED: "+10 to parry.",
    Quality.BLAST: "Everyone within X metres takes one hit, from a shared damage roll. A miss lands 1d5 metres away.",
    Quality.CONCUSSIVE: "The target tests Toughness at -10 times X or is stunned a round per degree of failure, and "
    "falls if the damage taken exceeds its Strength bonus.",
    Quality.DEFENSIVE: "+15 to parry and -10 to attack.",
    Quality.FELLING: "It ignores X points of Unnatural Toughness.",
    Quality.FLAME: "The target tests Agility or catches fire.",
    Quality.FLEXIBLE: "It cannot be parried.",
    Quality.INACCURATE: "Aiming gives no bonus.",
    Quality.MELTA: "Penetration doubles at short range or closer.",
    Quality.OVERHEATS: "Instead of jamming, it overheats on 91 or more: its user drops it or takes its damage to an "
    "arm, and it cannot fire next round.",
    Quality.POWER_FIELD: "On 26 or more, its parry destroys a weapon that lacks this quality.",
    Quality.PRIMITIVE: "Each damage die counts at most X.",
    Quality.PROVEN: "Each damage die counts at least X.",
    Quality.RAZOR_SHARP: "Penetration doubles at three degrees or more.",
    Quality.RECHARGE: "It fires every other round.",
    Quality.RELIABLE: "It jams only on 100.",
    Quality.SCATTER: "+10 to hit at short range or closer, +3 damage at point blank, and -3 beyond short range.",
    Quality.SPRAY: "There is no test to hit: all in its cone pass Agility or are hit in the body. It jams on a damage "
    "die of 9 unless it is reliable.",
    Quality.STORM: "It doubles its hits and the ammunition spent.",
    Quality.TEARING: "It rolls one more damage die and drops the lowest.",
    Quality.TOXIC: "A target that it damages tests Toughness at -10 times X or takes 1d10 more.",
    Quality.TWIN_LINKED: "+20 to hit and one more hit at two degrees, for double the ammunition and reload time.",
    Quality.UNBALANCED: "-10 to parry, and it cannot make a Lightning Attack.",
    Quality.UNRELIABLE: "It jams on 91 or more.",
    Quality.UNWIELDY: "It cannot parry or make a Lightning Attack.",
    Quality.VENGEFUL: "It causes Righteous Fury on a natural X or more.",
}
_RATED = {
    Quality.BLAST,
    Quality.CONCUSSIVE,
    Quality.FELLING,
    Quality.PRIMITIVE,
    Quality.PROVEN,
    Quality.TOXIC,
    Quality.VENGEFUL,
}
_TYPED = re.compile(r"(?P<name>.*?)[\s_:(-]*(?P<rating>[0-9]{1,3})?[\s)]*", re.DOTALL)

RULES = {
    each: Rule(f"onlywar.quality.{each.replace('_', '-')}", each.replace("_", " ").capitalize(), text, Origin.PUBLISHED)
    for each, text in _DESCRIPTIONS.items()
}

Typed = str | dict[str, int]


def normalize_qualities(typed: Iterable[Typed]) -> tuple[str, ...]:
    """Put qualities in their stored spelling: `Blast (3)`, `blast_3` and `{blast: 3}` all become `blast(3)`."""
    texts = ([each] if isinstance(each, str) else [f"{k}({v})" for k, v in sorted(each.items())] for each in typed)
    read = [_read(text) for group in texts for text in group]
    if len(dict(read)) < len(set(read)):
        raise ValueError("qualities: the same quality is given twice, with different ratings")
    return tuple(
        f"{quality}({rating})" if quality in _RATED else str(quality) for quality, rating in dict(read).items()
    )


@lru_cache(maxsize=1024)
def ratings(qualities: tuple[str, ...]) -> Mapping[Quality, int]:
    """Map each normalized quality to its rating, which is 0 if it has none."""
    return dict(map(_read, qualities))


def _read(text: str) -> tuple[Quality, int]:
    match = _TYPED.fullmatch(text)
    assert match is not None
    if (name := slug(match["name"])) not in RULES:
        raise ValueError(f"qualities: {unknown('quality', name, RULES).message}")
    if (name in _RATED) != (match["rating"] is not None):
        raise ValueError(
            f"qualities: {name} " + (f"needs a rating, as in {name}(3)" if name in _RATED else "takes no rating")
        )
    return Quality(name), int(match["rating"] or 0)
