"""Getting in and out of vehicles, and their hatches."""

from typing import Literal

from rollwright.engine import Name, Origin, Piece, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Vehicle
from rollwright.engine.systems.onlywar.movement.reach import require_reach
from rollwright.engine.systems.onlywar.turns.actions import HALF, CharacterAction, take_action
from rollwright.engine.systems.onlywar.turns.engagement import leave_melee
from rollwright.engine.systems.onlywar.vehicles.driving import stop_if_driverless
from rollwright.engine.systems.onlywar.vehicles.occupants import (
    OCCUPANTS,
    PlaceAboard,
    Role,
    carry_occupants,
    occupants,
    show_to_crew,
    vehicle_of,
)

HATCHES = Rule(
    "onlywar.hatches",
    "Hatches",
    "Hatches stay unlocked until someone spends a half action to lock them. While they are locked, nobody can get "
    "out, even from a fire, and unlocking them takes a half action. While they are unlocked, an enemy can open them "
    "and attack those inside.",
    Origin.HOUSE,
)


class Board(CharacterAction, frozen=True, kw_only=True, tag="board"):
    """Get into a vehicle, or change places in it. A half action."""

    vehicle: Name
    role: Role = Role.PASSENGER

    def do(self, table: Referee, actor: Fighter) -> None:
        vehicle, current = table.find(self.vehicle, Vehicle), vehicle_of(actor)
        if current not in (None, vehicle):
            raise illegal(OCCUPANTS, f"{actor.name} is in another vehicle. Disembark first")
        if vehicle.has("dead"):
            raise illegal(OCCUPANTS, f"{vehicle.name} is a wreck")
        if current is None:
            require_reach(actor, vehicle)
            _refuse_if_locked(vehicle)
        room = {Role.DRIVER: min(1, vehicle.sheet.crew), Role.GUNNER: vehicle.sheet.crew - 1}
        others = [each for each in occupants(vehicle, self.role) if each is not actor]
        if len(others) >= room.get(self.role, vehicle.sheet.passengers):
            raise illegal(OCCUPANTS, f"{vehicle.name} has no room for another {self.role}")
        take_action(actor, "board", HALF)
        leave_melee(actor, disengaging=False)
        actor.facts.clear("cover")
        actor.facts.set("aboard", PlaceAboard(vehicle.id, self.role), about=vehicle.id, public=True)
        actor.tell("boarded", f"is now {'the' if self.role is Role.DRIVER else 'a'} {self.role} of", OCCUPANTS, vehicle)
        carry_occupants(vehicle)
        _crew_changed(vehicle)


class Disembark(CharacterAction, frozen=True, kw_only=True, tag="disembark"):
    """Get out of the vehicle. A half action."""

    def do(self, table: Referee, actor: Fighter) -> None:
        vehicle = _require_vehicle(actor)
        _refuse_if_locked(vehicle)
        take_action(actor, "disembark", HALF)
        actor.facts.clear("aboard")
        if vehicle.at and not vehicle.hidden:
            actor.move_to(vehicle.at)
        actor.tell("disembarked", "gets out of", OCCUPANTS, vehicle)
        _crew_changed(vehicle)


class Hatch(CharacterAction, frozen=True, kw_only=True, tag="hatch"):
    """Shut and lock the hatches from inside, or unlock them. A half action."""

    action: Literal["lock", "unlock"]

    def do(self, table: Referee, actor: Fighter) -> None:
        vehicle = _require_vehicle(actor)
        _refuse_without_hatches(vehicle)
        if vehicle.has("locked") == (self.action == "lock"):
            raise illegal(HATCHES, f"The hatches are already {self.action}ed")
        take_action(actor, "hatch", HALF)
        if self.action == "lock":
            vehicle.lose("breached", HATCHES)
            vehicle.gain("locked", HATCHES)
        else:
            vehicle.lose("locked", HATCHES)


class Breach(CharacterAction, frozen=True, kw_only=True, tag="breach"):
    """Pull open a vehicle's unlocked hatch, so that those inside can be attacked. A half action."""

    vehicle: Name

    def do(self, table: Referee, actor: Fighter) -> None:
        vehicle = table.find(self.vehicle, Vehicle)
        _refuse_without_hatches(vehicle)
        _refuse_if_locked(vehicle)
        require_reach(actor, vehicle)
        take_action(actor, "breach", HALF)
        actor.tell("breached", "pulls open a hatch of", HATCHES, vehicle)
        vehicle.gain("breached", HATCHES)


def _crew_changed(vehicle: Piece[Vehicle]) -> None:
    stop_if_driverless(vehicle)
    show_to_crew(vehicle)


def _require_vehicle(actor: Fighter) -> Piece[Vehicle]:
    if (vehicle := vehicle_of(actor)) is None:
        raise illegal(OCCUPANTS, f"{actor.name} is not in a vehicle")
    return vehicle


def _refuse_if_locked(vehicle: Piece[Vehicle]) -> None:
    if vehicle.has("locked") and vehicle.table.option(HATCHES):
        raise illegal(HATCHES, "The hatches are locked. Someone inside must unlock them first")


def _refuse_without_hatches(vehicle: Piece[Vehicle]) -> None:
    if not vehicle.table.option(HATCHES):
        raise illegal(HATCHES, "The rule for hatches is switched off at this table")
    if not vehicle.sheet.enclosed:
        raise illegal(HATCHES, "An open vehicle has no hatches")
