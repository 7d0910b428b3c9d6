"""The weapon qualities and upgrades that the code asks about. All of them are defined in `abilities`."""

from collections.abc import Mapping
from enum import auto
from functools import lru_cache

from rollwright.engine import name_key, read_name
from rollwright.engine.systems.onlywar.abilities import AbilityId


class Quality(AbilityId):
    """A quality or an upgrade that changes a procedure. It is applied in the file of the mechanic that it changes."""

    ACCURATE = auto()
    ANTI_PLANT = auto()
    BALANCED = auto()
    BLAST = auto()
    BLEEDER = auto()
    CONCUSSIVE = auto()
    CORROSIVE = auto()
    CRIPPLING = auto()
    CUSTOM_GRIP = auto()
    FELLING = auto()
    FIRE_SELECTOR = auto()
    FLAME = auto()
    FLASH = auto()
    FLEXIBLE = auto()
    FORCE = auto()
    HALLUCINOGENIC = auto()
    HAYWIRE = auto()
    INACCURATE = auto()
    INDIRECT = auto()
    MAXIMAL = auto()
    MELEE_ATTACHMENT = auto()
    MONO = auto()
    OGRYN_PROOF = auto()
    OVERHEATS = auto()
    POWER_FIELD = auto()
    RECHARGE = auto()
    RELIABLE = auto()
    SANCTIFIED = auto()
    SHOCKING = auto()
    SMOKE = auto()
    SNARE = auto()
    SPRAY = auto()
    STORM = auto()
    TEARING = auto()
    TOXIC = auto()
    TWIN_LINKED = auto()
    UNBALANCED = auto()
    UNRELIABLE = auto()
    UNWIELDY = auto()
    VARIABLE_SETTING = auto()
    VENGEFUL = auto()


@lru_cache(maxsize=1024)
def ratings(names: tuple[str, ...]) -> Mapping[str, int]:
    """Map the key of each name to its highest rating, which is 0 if it has none."""
    read = sorted(map(read_name, names), key=lambda each: each.rating or 0)
    return {name_key(each.base): each.rating or 0 for each in read}
