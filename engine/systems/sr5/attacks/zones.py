"""Who is under whose suppressive fire."""

from msgspec import Struct

from rollwright.engine import BY_HAND, Moment, Name, Rule
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.weapons.profile import Weapon

SUPPRESSION = Rule(
    "sr5.suppressive-fire",
    "Suppressive fire",
    "A Complex Action and 20 rounds of full auto, with no recoil. Until the Combat Turn ends or the shooter moves or "
    "acts, those in the zone lose a die for each hit. Any who are exposed or move must match the hits with Reaction + "
    "Edge, or take the weapon's damage.",
)

_UNDER = "under_fire:"


class Zone(Struct, frozen=True):
    hits: int
    weapon: Weapon
    name: Name


def zone_of(shooter: Runner) -> Zone | None:
    return shooter.facts.get("zone", Zone) if shooter.has("suppressing") else None


def lay_zone(shooter: Runner, zone: Zone) -> None:
    shooter.gain("suppressing", SUPPRESSION, until=Moment.ROUND_END)
    shooter.facts.set("zone", zone, until=Moment.ROUND_END)


def lift_zone(shooter: Runner) -> None:
    if "zone" not in shooter.facts:
        return
    shooter.lose("suppressing", SUPPRESSION)
    shooter.facts.clear("zone")
    for piece in shooter.table.pieces():
        leave(piece, shooter)


def enter(piece: Runner, shooter: Runner) -> None:
    piece.facts.set(_UNDER + shooter.id, True, until=Moment.ROUND_END, about=shooter.id)
    _show(piece)


def leave(piece: Runner, shooter: Runner) -> None:
    if _UNDER + shooter.id in piece.facts:
        piece.facts.clear(_UNDER + shooter.id)
        _show(piece)


def suppressors(piece: Runner) -> list[tuple[Runner, Zone]]:
    names = (name.removeprefix(_UNDER) for name in piece.facts.names() if name.startswith(_UNDER))
    shooters = map(piece.table.piece, names)
    return [(shooter, zone) for shooter in shooters if (zone := zone_of(shooter))]


def dice_lost(piece: Runner) -> int:
    """The worst zone counts. The GM may also set the condition by hand, with a level."""
    if not piece.has("suppressed"):
        return 0
    by_hand = piece.conditions["suppressed"].rule == BY_HAND.id
    return max((zone.hits for _, zone in suppressors(piece)), default=piece.level("suppressed") * by_hand)


def _show(piece: Runner) -> None:
    if suppressors(piece):
        piece.gain("suppressed", SUPPRESSION, until=Moment.ROUND_END)
    else:
        piece.lose("suppressed", SUPPRESSION)
