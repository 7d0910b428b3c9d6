"""Driving a vehicle. The level of the `moving` condition is 1 at its normal speed, and 2 at double speed."""

from collections.abc import Iterable
from enum import StrEnum, auto

from rollwright.engine import (
    Damage,
    Modifier,
    Moment,
    Name,
    Number,
    Piece,
    Position,
    Referee,
    Rule,
    illegal,
    invalid,
    position,
    squared_distance,
)
from rollwright.engine.systems.onlywar.attacks.to_hit import EVASIVE
from rollwright.engine.systems.onlywar.character.characteristics import is_vehicle
from rollwright.engine.systems.onlywar.character.conditions import incapacitated_by
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Vehicle, find_target
from rollwright.engine.systems.onlywar.character.terms import DamageType, Facing, Location, Part
from rollwright.engine.systems.onlywar.checks.d100 import DIFFICULTY, Result
from rollwright.engine.systems.onlywar.checks.skill_tests import SimpleTest
from rollwright.engine.systems.onlywar.damage.hits import Hit
from rollwright.engine.systems.onlywar.movement.reach import require_reach
from rollwright.engine.systems.onlywar.turns.actions import FULL, HALF, CharacterAction, actions_spent, take_action
from rollwright.engine.systems.onlywar.turns.engagement import leave_melee
from rollwright.engine.systems.onlywar.vehicles.occupants import (
    CREW_GOES_ALONG,
    Role,
    carry_occupants,
    occupants,
    vehicle_of,
    visible_vehicle_of,
)
from rollwright.engine.systems.onlywar.vehicles.operate import (
    OPERATE,
    OUT_OF_CONTROL,
    ManoeuvreTest,
    driven_by,
    operate,
)
from rollwright.engine.systems.onlywar.vehicles.vehicle_damage import take_hit

SPEED = Rule(
    "onlywar.vehicle.speed",
    "Driving",
    "A half action moves a vehicle its speed, and a full action twice that. It stops if its driver's turn passes "
    "without driving.",
)
FLOOR_IT = Rule(
    "onlywar.vehicle.floor-it",
    "Floor it",
    "A full action and an Operate test at -10. The vehicle moves twice its speed, plus 5 m per degree.",
)
RAM = Rule(
    "onlywar.vehicle.ram", "Ram", "A full action and an Operate test, for 1d10 plus the front armour as impact damage."
)

DRIVE = "drive"


class DrivingPace(StrEnum):
    """What the driver does with the vehicle this turn."""

    STOP = auto()
    HALF = auto()
    FULL = auto()
    FLOOR_IT = auto()
    EVASIVE = auto()
    RAM = auto()


class DrivingTest(ManoeuvreTest, frozen=True, kw_only=True, tag="stunt"):
    """The Operate test to floor it, drive evasively or ram. `gear` says which."""

    gear: DrivingPace
    target: Name | None = None
    facing: Facing = Facing.FRONT

    def involved(self) -> Iterable[str]:
        return filter(None, (self.vehicle, self.target))

    def apply_result(self, table: Referee, result: Result) -> None:
        super().apply_result(table, result)
        vehicle: Piece[Vehicle] = table.piece(self.vehicle)
        if not result.passed:
            vehicle.tell("failed", "fails the manoeuvre", OPERATE)
        elif self.gear is DrivingPace.EVASIVE:
            vehicle.gain("evasive", EVASIVE, result.degrees)
        elif self.target is None:
            vehicle.tell("floored_it", f"can go {5 * result.degrees} m further", FLOOR_IT)
        else:
            target = table.piece(self.target)
            vehicle.tell("hit", "rams", RAM, target)
            damage = Damage(vehicle, target)
            damage.add(RAM, vehicle.roll("damage", 1, 10, target)[0] + getattr(vehicle.sheet.armour, Facing.FRONT))
            location = Part.HULL if is_vehicle(target) else Location.BODY
            take_hit(target, Hit(damage, DamageType.IMPACT, location, facing=self.facing))


class Drive(CharacterAction, frozen=True, kw_only=True, tag="drive"):
    """Drive your vehicle. `stop` and `half` are half actions, and the other paces are full actions.

    Give `to` if the table uses positions. A `ram` needs a `target`.
    """

    checks = ("operate", "endure")

    pace: DrivingPace = DrivingPace.HALF
    to: Position | None = None
    target: Name | None = None
    facing: Facing = Facing.FRONT

    def do(self, table: Referee, actor: Fighter) -> None:
        vehicle, pace, to = driven_by(actor), self.pace, position(table, self.to, "to")
        if (pace is DrivingPace.RAM) != (self.target is not None):
            raise invalid("give a target for a ram, and leave it out for any other pace", "target")
        rammed = find_target(table, self.target) if self.target else None
        if rammed and (rammed is vehicle or visible_vehicle_of(rammed)):
            raise illegal(RAM, "A vehicle cannot ram itself, or anyone aboard a vehicle")
        if vehicle.has("out_of_control") and table.in_combat:
            raise illegal(OUT_OF_CONTROL, f"{vehicle.name} is out of control")
        if vehicle.has("out_of_control"):
            veer(actor)
            return
        take_action(actor, DRIVE, HALF if pace in (DrivingPace.STOP, DrivingPace.HALF) else FULL)
        vehicle.lose("evasive", EVASIVE)
        if pace is DrivingPace.STOP:
            vehicle.lose("moving", SPEED)
            return
        if not (speed := speed_of(vehicle)):
            raise illegal(SPEED, f"{vehicle.name} cannot move")
        to = to or (rammed.at if rammed and not rammed.hidden and vehicle.at else None)
        times = 1 if pace in (DrivingPace.HALF, DrivingPace.EVASIVE) else 2
        if (
            table.in_combat
            and pace is not DrivingPace.FLOOR_IT
            and (squared_distance(vehicle.at, to) or 0) > (times * speed) ** 2
        ):
            table.refuse_or_override(actor, SPEED, f"{vehicle.name} can go only {times * speed} m")
        leave_melee(vehicle, disengaging=False)
        vehicle.gain("moving", SPEED, times)
        actor.tell("drove", "drives", SPEED, vehicle)
        vehicle.move_to(to or vehicle.at)
        carry_occupants(vehicle)
        if rammed:
            require_reach(vehicle, rammed)
        if pace not in (DrivingPace.HALF, DrivingPace.FULL):
            test = DrivingTest(piece=actor.id, vehicle=vehicle.id, gear=pace, target=self.target, facing=self.facing)
            operate(table, test, vehicle, Modifier(FLOOR_IT, -10) if pace is DrivingPace.FLOOR_IT else None)


class Operate(CharacterAction, frozen=True, kw_only=True, tag="operate"):
    """Make an Operate test for a manoeuvre whose result the GM decides. `modifier` is the difficulty."""

    checks = ("operate",)
    needs_turn = False

    modifier: Number = 0

    def do(self, table: Referee, actor: Fighter) -> None:
        operate(
            table,
            SimpleTest(piece=actor.id),
            driven_by(actor),
            Modifier(DIFFICULTY, self.modifier) if self.modifier else None,
        )


def veer(driver: Fighter) -> None:
    """If the driver's vehicle is out of control, it veers, which uses up the driver's turn."""
    vehicle = vehicle_of(driver, Role.DRIVER)
    if vehicle is None or not vehicle.has("out_of_control"):
        return
    metres = speed_of(vehicle) + vehicle.roll("effect", 1, 10)[0]
    vehicle.tell("veered", f"veers {metres} m, in a direction that the GM chooses", OUT_OF_CONTROL)
    vehicle.lose("out_of_control", OUT_OF_CONTROL)
    if driver.is_acting:
        driver.facts.set("actions", actions_spent(driver) | {DRIVE: FULL}, until=Moment.TURN_END)


def stop_if_not_driven(driver: Fighter) -> None:
    if (vehicle := vehicle_of(driver, Role.DRIVER)) and DRIVE not in actions_spent(driver):
        vehicle.lose("moving", SPEED)
        vehicle.lose("evasive", EVASIVE)


def stop_if_driverless(vehicle: Piece[Vehicle]) -> None:
    """Stop a vehicle that was driven, and now has nobody able to drive it. One that the GM set moving goes on."""
    was_driven = vehicle.has("moving") and vehicle.conditions["moving"].rule == SPEED.id
    if (
        was_driven
        and vehicle.table.has_fix(CREW_GOES_ALONG)
        and all(map(incapacitated_by, occupants(vehicle, Role.DRIVER)))
    ):
        vehicle.lose("moving", SPEED)
        vehicle.lose("evasive", EVASIVE)


def speed_of(vehicle: Piece[Vehicle]) -> int:
    speed = 0 if vehicle.has("immobilised") else max(0, vehicle.track("speed"))
    return (speed + 1) // 2 if vehicle.has("slowed") else speed
