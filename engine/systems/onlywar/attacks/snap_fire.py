"""Snap fire: shooting blind from behind full cover."""

from rollwright.engine import Modifier, Moment, Origin, Rule, illegal, spoken
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.movement.cover import cover_of
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon

SNAP_FIRE = Rule(
    "onlywar.snap-fire",
    "Snap fire",
    "From full-body cover and without aiming, a character may fire at -20. Until its next turn, shots at it are at "
    "-20 and land on its weapon arm, outside the cover.",
    Origin.HOUSE,
)


def snap(wielded: WieldedWeapon) -> Modifier:
    """Check that snap fire is allowed and expose the shooter's arm. Returns the penalty to hit."""
    shooter = wielded.wielder
    cover = cover_of(shooter)
    if not shooter.table.option(SNAP_FIRE):
        raise illegal(SNAP_FIRE, "Snap fire is switched off at this table")
    if wielded.weapon.is_melee:
        raise illegal(SNAP_FIRE, f"The {spoken(wielded.name)} is a melee weapon, and cannot snap fire")
    if not (cover and cover.sheet.full_body):
        raise illegal(SNAP_FIRE, f"{shooter.name} must be behind full-body cover to snap fire")
    if shooter.has("aiming"):
        raise illegal(SNAP_FIRE, f"{shooter.name} is aiming, and so cannot snap fire")
    shooter.gain("snap_firing", SNAP_FIRE, until=Moment.TURN_START)
    return Modifier(SNAP_FIRE, -20)


def shows_only_an_arm(target: Target) -> bool:
    return target.has("snap_firing") and bool(target.table.option(SNAP_FIRE))
