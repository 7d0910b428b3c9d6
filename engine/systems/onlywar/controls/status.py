"""Where a piece is, and what is left of its turn."""

from collections.abc import Iterator
from typing import Any

from rollwright.engine import Piece, PieceStatus, counted
from rollwright.engine.systems.onlywar.character.characteristics import is_character, is_vehicle, leader_of
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.controls.chances import failed_last_test
from rollwright.engine.systems.onlywar.controls.moves import PACES
from rollwright.engine.systems.onlywar.movement.moving import HALF_MOVES, pace_distance
from rollwright.engine.systems.onlywar.turns.actions import FULL, HALF, SUSTAIN, actions_spent
from rollwright.engine.systems.onlywar.turns.engagement import engaged_with
from rollwright.engine.systems.onlywar.vehicles.driving import speed_of
from rollwright.engine.systems.onlywar.vehicles.occupants import Role, place_aboard, vehicle_of

_ABOARD = {Role.DRIVER: "driving {}", Role.GUNNER: "on the guns of {}", Role.PASSENGER: "riding in {}"}


def of(piece: Piece[Any]) -> PieceStatus:
    tracks = [name for name in sorted(piece.tracks) if _is_worth_listing(piece, name)]
    if is_vehicle(piece):
        return PieceStatus("vehicle", list(_melee(piece)), paces=_driving(piece), tracks=tracks)
    if not is_character(piece):
        return PieceStatus("cover", tracks=tracks)
    vehicle, spent = vehicle_of(piece), actions_spent(piece)
    on_foot = {label: int(pace_distance(piece, HALF_MOVES[pace])) for pace, label in PACES.items()}
    return PieceStatus(
        where=list(_where(piece)),
        left=_left(piece) if piece.is_acting else "",
        has_acted=piece.is_acting and bool(spent.keys() - {SUSTAIN}),
        paces=on_foot if vehicle is None else _driving(vehicle) if vehicle_of(piece, Role.DRIVER) else {},
        inside=vehicle.id if vehicle else None,
        tracks=tracks,
        may_spend="Fate" if piece.track("fate") > 0 and failed_last_test(piece) else "",
    )


def _is_worth_listing(piece: Piece[Any], track: str) -> bool:
    kind = track.partition(":")[0]
    return kind in ("ammo", "clips", "fate", "armour") or (kind not in ("damage", "tyre") and piece.track(track) > 0)


def _driving(vehicle: Piece[Any]) -> dict[str, int]:
    return {"Drive": speed_of(vehicle), "Double speed": 2 * speed_of(vehicle)}


def _left(piece: Fighter) -> str:
    most = HALF if piece.has("pinned") or piece.has("hampered") else FULL
    left = most - (sum(actions_spent(piece).values()) or piece.facts.get(SUSTAIN, int) or 0)
    return counted(left, "half action") if left > 0 else "no actions"


def _where(piece: Fighter) -> Iterator[str]:
    if place := place_aboard(piece):
        yield _ABOARD[place.role].format(piece.table.piece(place.vehicle).name)
    if cover := piece.facts.get("cover", str):
        yield f"behind {piece.table.piece(cover).name}"
    yield from _melee(piece)
    if leader := leader_of(piece):
        yield f"Comrade of {leader.name}"


def _melee(piece: Piece[Any]) -> Iterator[str]:
    if enemies := engaged_with(piece):
        yield f"in melee with {' and '.join(each.name for each in enemies)}"
