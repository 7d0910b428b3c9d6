"""Who is in which vehicle."""

from enum import StrEnum, auto
from typing import Any

from msgspec import Struct

from rollwright.engine import Piece, Rule, illegal
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Vehicle

OCCUPANTS = Rule(
    "onlywar.vehicle.occupants",
    "Crew and passengers",
    "Getting in or out is a half action, and a crew shares one turn. Those in an enclosed vehicle cannot be attacked, "
    "and those in an open one only by a called shot.",
)


class Role(StrEnum):
    DRIVER = auto()
    GUNNER = auto()
    PASSENGER = auto()


class Berth(Struct, frozen=True):
    vehicle: str
    role: Role


def berth_of(piece: Piece[Any]) -> Berth | None:
    return piece.facts.get("aboard", Berth)


def vehicle_of(piece: Piece[Any], *roles: Role) -> Piece[Vehicle] | None:
    """The vehicle that the piece is in, as one of `roles` if any are given."""
    berth = berth_of(piece)
    return piece.table.piece(berth.vehicle) if berth and (not roles or berth.role in roles) else None


def occupants(vehicle: Piece[Vehicle], *roles: Role) -> list[Fighter]:
    """The living aboard."""
    return [each for each in vehicle.table.pieces() if vehicle_of(each, *roles) is vehicle and not each.has("dead")]


def is_sheltered(piece: Piece[Any]) -> bool:
    vehicle = seen_in(piece)
    return vehicle is not None and vehicle.sheet.enclosed and not _is_open(vehicle)


def refuse_if_shut_off(attacker: Piece[Any], target: Piece[Any], melee: bool, called: bool = False) -> None:
    vehicle = seen_in(target)
    if vehicle_of(attacker) is vehicle_of(target):
        return
    for piece in (target, attacker) if melee else (target,):
        if is_sheltered(piece):
            raise illegal(OCCUPANTS, f"{piece.name} is shut inside a vehicle")
    if vehicle and not (called or _is_open(vehicle)):
        raise illegal(OCCUPANTS, f"Only a called shot can pick {target.name} out of a vehicle")


def place_of(piece: Piece[Any]) -> tuple[int, ...] | None:
    return (seen_in(piece) or piece).at


def seen_in(piece: Piece[Any]) -> Piece[Vehicle] | None:
    """A hidden vehicle does nothing for a piece that is in sight, as that would give it away."""
    vehicle = vehicle_of(piece)
    return vehicle if vehicle and (piece.hidden or not vehicle.hidden) else None


def _is_open(vehicle: Piece[Vehicle]) -> bool:
    return vehicle.has("breached") or vehicle.has("dead")
