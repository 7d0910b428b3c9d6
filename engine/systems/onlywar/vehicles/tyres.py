"""Shooting out tyres."""

from rollwright.engine import Modifier, Piece, illegal
from rollwright.engine.systems.onlywar.character.conditions import incapacitated_by
from rollwright.engine.systems.onlywar.character.sheets import Vehicle
from rollwright.engine.systems.onlywar.damage.hits import Hit, armour_step
from rollwright.engine.systems.onlywar.vehicles.occupants import Role, occupants
from rollwright.engine.systems.onlywar.vehicles.operate import OUT_OF_CONTROL, TYRES, ManoeuvreTest, lost_tyres, operate


def refuse_without_tyres(vehicle: Piece[Vehicle]) -> None:
    if not vehicle.table.option(TYRES):
        raise illegal(TYRES, "Tyres are switched off at this table. Aim at the motive systems instead")
    if lost_tyres(vehicle) == vehicle.sheet.tyres:
        raise illegal(TYRES, f"{vehicle.name} has no tyre to hit")


def hit_tyre(vehicle: Piece[Vehicle], hit: Hit) -> int:
    """Apply a hit to the first tyre that is still whole. Returns the damage done."""
    tracks = (f"tyre:{number}" for number in range(1, vehicle.sheet.tyres + 1))
    if (tyre := next((track for track in tracks if vehicle.track(track) > 0), None)) is None:
        return 0
    if hit.penetration is not None:
        hit.damage.add(TYRES, *armour_step(vehicle.sheet.tyre_armour, hit.penetration), using=vehicle)
    if hit.fury and not hit.damage.total:
        hit.damage.add(hit.fury, 1, using=vehicle)
    vehicle.set_track(tyre, max(0, vehicle.track(tyre) - hit.damage.total), TYRES)
    if vehicle.track(tyre):
        vehicle.tell("tyre_holds", "is hit in a tyre, which holds", TYRES)
    else:
        _blow_out(vehicle)
    return hit.damage.total


def set_speed(vehicle: Piece[Vehicle]) -> None:
    """Set the speed in proportion to the tyres that are left, rounding up."""
    tyres = vehicle.sheet.tyres or 1
    vehicle.set_track("speed", -(vehicle.sheet.speed * (tyres - lost_tyres(vehicle)) // -tyres), TYRES)


def _blow_out(vehicle: Piece[Vehicle]) -> None:
    vehicle.tell("tyre_lost", "loses a tyre", TYRES)
    set_speed(vehicle)
    if not vehicle.has("moving"):
        return
    if drivers := [each for each in occupants(vehicle, Role.DRIVER) if not incapacitated_by(each)]:
        test = ManoeuvreTest(piece=drivers[0].id, vehicle=vehicle.id, or_lose_control=True)
        operate(vehicle.table, test, vehicle, Modifier(TYRES, -10, "blow-out"))
    else:
        vehicle.gain("out_of_control", OUT_OF_CONTROL)
