"""Cumulative recoil. The count is the character's, whatever gun it fires."""

from rollwright.engine import Modifier, Rule
from rollwright.engine.systems.sr5.character.attributes import rounded_up
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.weapons.profile import Weapon

RECOIL = Rule(
    "sr5.ranged.recoil",
    "Recoil",
    "-1 for each round fired so far, this attack's included, past the compensation: 1, a third of Strength rounded "
    "up, and the weapon's own. Single shots and suppressive fire neither add to it nor suffer from it.",
)
RESET = Rule(
    "sr5.recoil.reset",
    "When recoil resets",
    "After any Simple or Complex Action that is not firing, as the errata have it, or only after a whole Action Phase "
    "without firing. Defending is not acting.",
    values=("action", "phase"),
)


def kick(piece: Runner, weapon: Weapon, rounds: int, counts: bool) -> Modifier | None:
    """Add the rounds to the count if they count, and give the attack's modifier."""
    piece.change_track("recoil", rounds * counts, RECOIL)
    fired, compensation = piece.track("recoil"), 1 + rounded_up(piece.sheet.strength, 3) + weapon.recoil_compensation
    if not counts and fired <= compensation:
        return None
    label = f"{fired} fired, {compensation} compensated"
    return Modifier(RECOIL, min(0, compensation - fired), label).unless(not counts, "this attack has no recoil")


def steady(piece: Runner) -> None:
    piece.change_track("recoil", -piece.track("recoil"), RESET)
