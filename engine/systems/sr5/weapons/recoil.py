"""Recoil, which builds up from one attack to the next. It belongs to the character, so changing guns does not help."""

from rollwright.engine import Modifier, Rule
from rollwright.engine.systems.sr5.character.attributes import rating, rounded_up
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.weapons.profile import Weapon

RECOIL = Rule(
    "sr5.ranged.recoil",
    "Recoil",
    "An attack is at -1 for each round fired since recoil last reset, including its own, beyond the shooter's "
    "compensation. Compensation is 1, plus a third of Strength rounded up, plus the weapon's own. Single shots and "
    "suppressive fire neither cause recoil nor suffer from it.",
)
RESET = Rule(
    "sr5.recoil.reset",
    "Recoil reset",
    "Recoil resets after any Simple or Complex Action other than firing, as in the errata. With the option set to "
    "phase, it resets only after a whole Action Phase without firing. Defending does not reset it.",
    values=("action", "phase"),
)


def apply_recoil(piece: CharacterPiece, weapon: Weapon, rounds: int, counts: bool) -> Modifier | None:
    """Add the rounds to the shooter's recoil, and return the attack's modifier.

    `counts` is false for an attack that ignores recoil.
    """
    piece.change_track("recoil", rounds if counts else 0, RECOIL)
    fired, compensation = (
        piece.track("recoil"),
        1 + rounded_up(rating(piece, Attribute.STRENGTH), 3) + weapon.recoil_compensation,
    )
    if not counts and fired <= compensation:
        return None
    label = f"{fired} fired, {compensation} compensated"
    return Modifier(RECOIL, min(0, compensation - fired), label).unless(not counts, "this attack has no recoil")


def reset_recoil(piece: CharacterPiece) -> None:
    piece.change_track("recoil", -piece.track("recoil"), RESET)
