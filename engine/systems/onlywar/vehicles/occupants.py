"""Who is aboard which vehicle, and how the vehicle protects them."""

from enum import StrEnum, auto
from typing import Any

from msgspec import Struct

from rollwright.engine import GM, Change, Piece, Rule, as_the_gm, illegal
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Vehicle

CREW_GOES_ALONG = Change(
    2,
    "Those aboard a vehicle move with it, players see its sheet while they crew it, and it stops without a driver.",
)
OCCUPANTS = Rule(
    "onlywar.vehicle.occupants",
    "Crew and passengers",
    "Getting in or out is a half action, and a crew shares one turn. Those in an enclosed vehicle cannot be attacked, "
    "and those in an open one only by a called shot.",
    changes=(CREW_GOES_ALONG,),
)

# A vehicle has this fact while its sheet is open only because a player crews it.
_OPENED = "opened_for_crew"


class Role(StrEnum):
    """What a character does aboard a vehicle."""

    DRIVER = auto()
    GUNNER = auto()
    PASSENGER = auto()


class PlaceAboard(Struct, frozen=True):
    """The vehicle that a character is in, and its role there. It is stored in the fact `aboard`."""

    vehicle: str
    role: Role


def place_aboard(piece: Piece[Any]) -> PlaceAboard | None:
    return piece.facts.get("aboard", PlaceAboard)


def vehicle_of(piece: Piece[Any], *roles: Role) -> Piece[Vehicle] | None:
    """The vehicle that the piece is in, as one of `roles` if any are given."""
    place = place_aboard(piece)
    return piece.table.piece(place.vehicle) if place and (not roles or place.role in roles) else None


def occupants(vehicle: Piece[Vehicle], *roles: Role) -> list[Fighter]:
    """The living characters aboard, or only those in `roles` if any are given."""
    return [each for each in vehicle.table.pieces() if vehicle_of(each, *roles) is vehicle and not each.has("dead")]


def carry_occupants(vehicle: Piece[Any]) -> None:
    """Bring everyone aboard to the vehicle's position, unless that would show where a hidden vehicle is."""
    for piece in vehicle.table.pieces() if vehicle.at and vehicle.table.has_fix(CREW_GOES_ALONG) else ():
        if visible_vehicle_of(piece) is vehicle:
            piece.move_to(vehicle.at)


def show_to_crew(vehicle: Piece[Vehicle]) -> None:
    """Open the sheet of the GM's vehicle while a player drives it or works its guns, and close it afterwards."""
    table, is_crewed = vehicle.table, any(each.owner for each in occupants(vehicle, Role.DRIVER, Role.GUNNER))
    if not table.has_fix(CREW_GOES_ALONG):
        return
    if is_crewed and vehicle.sheet_audience == GM and not vehicle.hidden:
        as_the_gm(table, {"type": "edit_piece", "id": vehicle.id, "open": True})
        vehicle.facts.set(_OPENED, True)
    elif not is_crewed and _OPENED in vehicle.facts:
        vehicle.facts.clear(_OPENED)
        as_the_gm(table, {"type": "edit_piece", "id": vehicle.id, "open": False})


def is_sheltered(piece: Piece[Any]) -> bool:
    """Whether the piece is shut inside an enclosed vehicle."""
    vehicle = visible_vehicle_of(piece)
    return vehicle is not None and vehicle.sheet.enclosed and not _is_open(vehicle)


def refuse_if_vehicle_blocks(attacker: Piece[Any], target: Piece[Any], melee: bool, called: bool = False) -> None:
    vehicle = visible_vehicle_of(target)
    if vehicle_of(attacker) is vehicle_of(target):
        return
    for piece in (target, attacker) if melee else (target,):
        if is_sheltered(piece):
            raise illegal(OCCUPANTS, f"{piece.name} is shut inside a vehicle")
    if vehicle and not (called or _is_open(vehicle)):
        raise illegal(OCCUPANTS, f"Only a called shot can pick {target.name} out of a vehicle")


def position_of(piece: Piece[Any]) -> tuple[int, ...] | None:
    """Where the piece is. For someone aboard a vehicle, that is the vehicle's position."""
    return (visible_vehicle_of(piece) or piece).at


def visible_vehicle_of(piece: Piece[Any]) -> Piece[Vehicle] | None:
    """The vehicle that the piece is in.

    If the vehicle is hidden and the piece is not, this is None, because any effect of the vehicle would reveal it.
    """
    vehicle = vehicle_of(piece)
    return vehicle if vehicle and (piece.hidden or not vehicle.hidden) else None


def _is_open(vehicle: Piece[Vehicle]) -> bool:
    return vehicle.has("breached") or vehicle.has("dead")
