"""Haywire fields. The level of the `haywire` condition is the field's strength, which falls by one each round."""

from rollwright.engine import Modifier
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.training import weapon_group
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon

HAYWIRE = Quality.HAYWIRE.rule

_POWERED = ("chain", "las", "melta", "plasma", "power", "shock")
_DEAD_ZONE = 3


def roll_strength(attacker: Fighter) -> int:
    """Roll how strong a new field is. Each level above the one that stops technology is another round of that."""
    level = (attacker.roll("effect", 1, 10)[0] - 1) // 2
    return _DEAD_ZONE + attacker.roll("effect", 1, 5)[0] if level > _DEAD_ZONE else level


def is_powered(wielded: WieldedWeapon) -> bool:
    return wielded.is_mounted or weapon_group(wielded) in _POWERED


def haywire_penalty(holder: Target) -> Modifier | None:
    """The penalty for using a powered weapon or vehicle."""
    return Modifier(HAYWIRE, -10 * min(holder.level("haywire"), 2)) if holder.has("haywire") else None


def refuse_if_haywire(actor: Fighter, holder: Target, thing: str) -> None:
    if holder.level("haywire") >= _DEAD_ZONE:
        actor.table.refuse_or_override(actor, HAYWIRE, f"{thing} does not work in the haywire field")


def weaken(piece: Target) -> None:
    if (level := piece.level("haywire")) > 1:
        piece.gain("haywire", HAYWIRE, level - 1)
    elif level:
        piece.lose("haywire", HAYWIRE)
