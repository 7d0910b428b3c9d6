"""The offers to move: on foot, into cover, into melee and by vehicle."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rollwright.engine import GM, Offer, Piece, by_name, in_words, squared_distance, typed_position
from rollwright.engine.systems.onlywar.character.characteristics import is_character, is_vehicle, same_side
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.controls.attacks import attack_on, weapons_of
from rollwright.engine.systems.onlywar.controls.common import (
    FREE_ACTION,
    FULL_ACTION,
    HALF_ACTION,
    of_kind,
    targets_for,
)
from rollwright.engine.systems.onlywar.movement.cover import cover_of
from rollwright.engine.systems.onlywar.movement.moving import HALF_MOVES, Pace, pace_distance
from rollwright.engine.systems.onlywar.movement.reach import ARMS_LENGTH, Place
from rollwright.engine.systems.onlywar.turns.engagement import engaged_with
from rollwright.engine.systems.onlywar.vehicles.driving import DrivingPace, speed_of
from rollwright.engine.systems.onlywar.vehicles.occupants import Role, occupants, place_aboard, vehicle_of
from rollwright.engine.systems.onlywar.weapons.modes import Mode

GROUP, VEHICLE = "Move", "Vehicle"
PACES = {Pace.HALF: "Half move", Pace.FULL: "Full move", Pace.RUN: "Run"}

_DRIVING = {
    DrivingPace.HALF: ("Drive", HALF_ACTION),
    DrivingPace.FULL: ("Drive at double speed", FULL_ACTION),
    DrivingPace.FLOOR_IT: ("Floor it", FULL_ACTION),
    DrivingPace.EVASIVE: ("Drive evasively", FULL_ACTION),
    DrivingPace.STOP: ("Stop the vehicle", HALF_ACTION),
}


def towards(piece: Fighter, to: Place) -> Iterator[Offer]:
    """What fits a token that was dropped at `to`, with the likeliest first."""
    table, there = piece.table, {"to": typed_position(piece.table, to)}
    if vehicle := vehicle_of(piece):
        yield from _drive_to(piece, vehicle, to) if vehicle_of(piece, Role.DRIVER) else ()
        yield _get_out(vehicle)
        return
    close = [each for each in table.pieces() if each is not piece and _is_close(each, to)]
    close.sort(key=lambda each: squared_distance(each.at, to) or 0)
    covers, pace = [each for each in close if each.kind == "cover"], _cheapest_pace(piece, to)
    for other in (each for each in close[:1] if each.kind != "cover" and _is_on(each, to)):
        yield from _board(other) if is_vehicle(other) else _charge(piece, other)
    for each in [Pace.DISENGAGE, pace] if engaged_with(piece) else [pace]:
        move = _move(piece, each, there)
        for cover in covers[:2]:
            label = f"{move.label} into cover behind {cover.name}"
            yield replace(move, label=label, command=move.command | {"cover": cover.id}, icon="cover", usual=False)
        yield replace(move, usual=each is pace)
    if pace is not Pace.RUN and table.in_combat:
        yield _move(piece, Pace.RUN, there)
    yield Offer("Flee", {"type": "flee"} | there, GROUP, "whole turn", icon="run")
    yield Offer("Slip away", {"type": "assassin_strike"} | there, GROUP, FREE_ACTION, icon="move")


def for_vehicle(vehicle: Piece[Any], to: Place) -> Iterator[Offer]:
    """Dragging a vehicle has its driver drive it."""
    for driver in occupants(vehicle, Role.DRIVER) if is_vehicle(vehicle) else ():
        if vehicle.table.seat in (GM, driver.owner):
            yield from (
                replace(each, command=each.command | {"actor": driver.id}) for each in _drive_to(driver, vehicle, to)
            )


def offers(piece: Fighter, target: Piece[Any] | None) -> Iterator[Offer]:
    if vehicle := vehicle_of(piece):
        yield from _aboard(piece, vehicle, target)
        return
    where = ["to"] if piece.at else []
    covers = by_name(each for each in of_kind(piece, "cover") if each is not cover_of(piece))
    for pace in [*PACES, *([Pace.DISENGAGE] if engaged_with(piece) else [])]:
        move = replace(
            _move(piece, pace, {}), needs=where, fields=["cover"] if covers else [], choices={"cover": covers}
        )
        yield replace(move, usual=not piece.at and pace in (Pace.HALF, Pace.DISENGAGE))
    if target and target.id in covers:
        command = {"type": "take_cover", "cover": target.id}
        yield Offer(f"Take cover behind {target.name}", command, GROUP, HALF_ACTION, usual=True, icon="cover")
    else:
        yield Offer(
            "Take cover",
            {"type": "take_cover"},
            GROUP,
            HALF_ACTION,
            needs=["cover"],
            choices={"cover": covers},
            usual=not cover_of(piece),
            icon="cover",
        )
    if cover_of(piece):
        yield Offer("Leave cover", {"type": "take_cover", "cover": None}, GROUP, HALF_ACTION, usual=True, icon="move")
    if piece.has("prone"):
        yield Offer("Stand up", {"type": "stand"}, GROUP, HALF_ACTION, usual=True, icon="move")
    else:
        yield Offer("Drop prone", {"type": "fall_prone"}, GROUP, FREE_ACTION, icon="cover")
    yield Offer("Flee", {"type": "flee"}, GROUP, "whole turn", fields=where, usual=piece.has("pinned"), icon="run")
    yield Offer("Regroup", {"type": "regroup"}, GROUP, icon="flag")
    for each in of_kind(piece, "vehicle")[:10]:
        yield from (replace(offer, usual=each is target) for offer in _board(each))
        command = {"type": "breach", "vehicle": each.id}
        yield Offer(f"Pull open the hatch of {each.name}", command, VEHICLE, HALF_ACTION, icon="vehicle")


def _move(piece: Fighter, pace: Pace, there: dict[str, Any]) -> Offer:
    enemies = [] if pace is Pace.DISENGAGE else [each.name for each in engaged_with(piece)]
    return Offer(
        PACES.get(pace, "Disengage") if piece.table.in_combat or pace is not Pace.HALF else "Move",
        {"type": "move", "pace": str(pace)} | there,
        GROUP,
        HALF_ACTION if pace is Pace.HALF else FULL_ACTION,
        icon="run" if pace is Pace.RUN else "move",
        warning=f"Leaving melee like this gives {' and '.join(enemies)} a free attack." if enemies else "",
    )


def _cheapest_pace(piece: Fighter, to: Place) -> Pace:
    squared = (squared_distance(piece.at, to) or 0) if piece.table.in_combat else 0
    return next((pace for pace in PACES if squared <= pace_distance(piece, HALF_MOVES[pace]) ** 2), Pace.RUN)


def _is_close(piece: Piece[Any], place: Place) -> bool:
    is_there = piece.at is not None and not vehicle_of(piece) and not piece.has("dead")
    return is_there and (squared_distance(piece.at, place) or 0) <= ARMS_LENGTH**2


def _is_on(piece: Piece[Any], place: Place) -> bool:
    return is_vehicle(piece) or (squared_distance(piece.at, place) or 0) <= 2


def _charge(piece: Fighter, enemy: Piece[Any]) -> Iterator[Offer]:
    if is_character(enemy) and not same_side(piece, enemy):
        for wielded in [each for each in weapons_of(piece) if each.weapon.is_melee][:1]:
            yield replace(attack_on(wielded, Mode.CHARGE, enemy), label=f"Charge {enemy.name}", item="", fields=())


def _board(vehicle: Piece[Any]) -> Iterator[Offer]:
    for role in Role:
        command = {"type": "board", "vehicle": vehicle.id, "role": str(role)}
        yield Offer(f"Board {vehicle.name} as {role}", command, VEHICLE, HALF_ACTION, icon="vehicle")


def _get_out(vehicle: Piece[Any]) -> Offer:
    return Offer(f"Get out of {vehicle.name}", {"type": "disembark"}, VEHICLE, HALF_ACTION, usual=True, icon="move")


def _drive(pace: DrivingPace, there: dict[str, Any]) -> Offer:
    label, cost = _DRIVING[pace]
    return Offer(label, {"type": "drive", "pace": str(pace)} | there, VEHICLE, cost, icon="vehicle")


def _drive_to(driver: Fighter, vehicle: Piece[Any], to: Place) -> Iterator[Offer]:
    squared = (squared_distance(vehicle.at, to) or 0) if driver.table.in_combat else 0
    there, speed = {"to": typed_position(driver.table, to)}, speed_of(vehicle)
    yield replace(_drive(DrivingPace.HALF if squared <= speed**2 else DrivingPace.FULL, there), usual=True)
    if squared <= (2 * speed) ** 2:
        yield _drive(DrivingPace.EVASIVE, there)
    else:
        yield replace(_drive(DrivingPace.FLOOR_IT, there), warning="The roll decides how far it really gets.")
    for other in (each for each in driver.table.pieces() if each is not vehicle and each.kind != "cover"):
        if _is_close(other, to):
            yield _ram(other)


def _ram(target: Piece[Any]) -> Offer:
    command = {"type": "drive", "pace": "ram", "target": target.id}
    return Offer(f"Ram {target.name}", command, VEHICLE, FULL_ACTION, icon="vehicle")


def _aboard(piece: Fighter, vehicle: Piece[Any], target: Piece[Any] | None) -> Iterator[Offer]:
    if vehicle_of(piece, Role.DRIVER):
        for pace in _DRIVING:
            needs = ["to"] if vehicle.at and pace is not DrivingPace.STOP else []
            yield replace(_drive(pace, {}), needs=needs, usual=pace is DrivingPace.HALF and not vehicle.at)
        ram = {"type": "drive", "pace": "ram"}
        choices = {"target": {key: name for key, name in targets_for(piece).items() if key != vehicle.id}}
        yield _ram(target) if target else Offer("Ram", ram, VEHICLE, FULL_ACTION, needs=["target"], choices=choices)
        yield Offer("Operate test", {"type": "operate"}, VEHICLE, fields=["modifier"], icon="dice")
    yield _get_out(vehicle)
    place = place_aboard(piece)
    roles = in_words(role for role in Role if place and role is not place.role)
    command = {"type": "board", "vehicle": vehicle.id}
    yield Offer("Change places", command, VEHICLE, HALF_ACTION, needs=["role"], choices={"role": roles}, icon="vehicle")
    for action in ("lock", "unlock"):
        yield Offer(f"{action.capitalize()} the hatches", {"type": "hatch", "action": action}, VEHICLE, HALF_ACTION)
