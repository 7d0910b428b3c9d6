"""The weapon qualities and upgrades that the code asks about. All of them are defined in `abilities`."""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cache, lru_cache

from rollwright.engine import Rule, name_key, read_name
from rollwright.engine.systems.onlywar.abilities import BUNDLED


class Quality(StrEnum):
    """A quality or an upgrade that changes a procedure. It is applied in the file of the mechanic that it changes."""

    ACCURATE = auto()
    ANTI_PLANT = auto()
    BLAST = auto()
    CONCUSSIVE = auto()
    FELLING = auto()
    FLAME = auto()
    FLEXIBLE = auto()
    INACCURATE = auto()
    MONO = auto()
    OVERHEATS = auto()
    POWER_FIELD = auto()
    RECHARGE = auto()
    RELIABLE = auto()
    SPRAY = auto()
    STORM = auto()
    TEARING = auto()
    TOXIC = auto()
    TWIN_LINKED = auto()
    UNBALANCED = auto()
    UNWIELDY = auto()
    VENGEFUL = auto()

    @property
    def rule(self) -> Rule:
        return _rule(self)


@lru_cache(maxsize=1024)
def ratings(names: tuple[str, ...]) -> Mapping[str, int]:
    """Map the key of each name to its rating, which is 0 if it has none."""
    return {name_key(each.base): each.rating or 0 for each in map(read_name, names)}


@cache
def _rule(quality: Quality) -> Rule:
    return BUNDLED[quality].as_rule()
