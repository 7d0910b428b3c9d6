"""Tracking zones of suppressive fire, and who is in them.

A zone is stored as a fact on its shooter. Each piece in the zone has a fact that names that shooter.
"""

from msgspec import Struct

from rollwright.engine import BY_HAND, Moment, Name, Rule
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.weapons.profile import Weapon

SUPPRESSION = Rule(
    "sr5.suppressive-fire",
    "Suppressive fire",
    "Suppressive fire takes a Complex Action and 20 rounds of full auto, and has no recoil. It lasts until the Combat "
    "Turn ends or the shooter moves or acts. Everyone in the zone loses a die for each of the shooter's hits. Anyone "
    "who is exposed or moves must match those hits with Reaction + Edge, or take the weapon's damage.",
)

_UNDER_FIRE = "under_fire:"


class Zone(Struct, frozen=True):
    """A zone of suppressive fire: the shooter's hits, and the weapon with its id in `name`."""

    hits: int
    weapon: Weapon
    name: Name


def zone_of(shooter: CharacterPiece) -> Zone | None:
    return shooter.facts.get("zone", Zone) if shooter.has("suppressing") else None


def start_zone(shooter: CharacterPiece, zone: Zone) -> None:
    shooter.gain("suppressing", SUPPRESSION, until=Moment.ROUND_END)
    shooter.facts.set("zone", zone, until=Moment.ROUND_END)


def end_zone(shooter: CharacterPiece) -> None:
    if "zone" not in shooter.facts:
        return
    shooter.lose("suppressing", SUPPRESSION)
    shooter.facts.clear("zone")
    for piece in shooter.table.pieces():
        remove_from_zone(piece, shooter)


def add_to_zone(piece: CharacterPiece, shooter: CharacterPiece) -> None:
    piece.facts.set(_UNDER_FIRE + shooter.id, True, until=Moment.ROUND_END, about=shooter.id)
    _update_suppressed(piece)


def remove_from_zone(piece: CharacterPiece, shooter: CharacterPiece) -> None:
    if _UNDER_FIRE + shooter.id in piece.facts:
        piece.facts.clear(_UNDER_FIRE + shooter.id)
        _update_suppressed(piece)


def suppressors(piece: CharacterPiece) -> list[tuple[CharacterPiece, Zone]]:
    """The shooters whose zones the piece is in, each with its zone."""
    names = (name.removeprefix(_UNDER_FIRE) for name in piece.facts.names() if name.startswith(_UNDER_FIRE))
    shooters = map(piece.table.piece, names)
    return [(shooter, zone) for shooter in shooters if (zone := zone_of(shooter))]


def dice_lost(piece: CharacterPiece) -> int:
    """The dice lost to suppressive fire. Only the worst zone counts.

    If the GM set the condition directly and there is no zone, its level is the number of dice.
    """
    if not piece.has("suppressed"):
        return 0
    by_hand = piece.conditions["suppressed"].rule == BY_HAND.id
    return max((zone.hits for _, zone in suppressors(piece)), default=piece.level("suppressed") if by_hand else 0)


def _update_suppressed(piece: CharacterPiece) -> None:
    if suppressors(piece):
        piece.gain("suppressed", SUPPRESSION, until=Moment.ROUND_END)
    else:
        piece.lose("suppressed", SUPPRESSION)
