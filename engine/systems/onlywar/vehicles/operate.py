"""The Operate test, and losing control of a vehicle."""

from collections.abc import Iterable

from rollwright.engine import Modifier, Name, Origin, Piece, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.character.characteristics import operate_skill
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Vehicle
from rollwright.engine.systems.onlywar.character.terms import Characteristic
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test, skill
from rollwright.engine.systems.onlywar.vehicles.occupants import Role, vehicle_of
from rollwright.engine.systems.onlywar.weapons.haywire import haywire_penalty, refuse_if_haywire

OPERATE = Rule(
    "onlywar.vehicle.operate",
    "Operate",
    "The driver tests Agility with the Operate skill and the vehicle's manoeuvrability. Five degrees of failure on a "
    "manoeuvre put it out of control.",
)
TYRES = Rule(
    "onlywar.tyres",
    "Tyres",
    "A called shot can hit a tyre, which has armour 5 and 5 hit points unless the sheet says otherwise. Each lost "
    "tyre gives -10 to Operate and takes away its share of the speed. If the vehicle is moving, the driver must pass "
    "Operate at a further -10 or lose control.",
    Origin.HOUSE,
)
OUT_OF_CONTROL = Rule(
    "onlywar.vehicle.out-of-control",
    "Out of control",
    "On its driver's next turn, the vehicle moves its speed plus 1d10 metres, in a direction that the GM chooses.",
)


class ManoeuvreTest(PendingTest, frozen=True, kw_only=True, tag="manoeuvre"):
    """An Operate test. Five degrees of failure lose control, or any failure if `or_lose_control` is set."""

    vehicle: Name
    or_lose_control: bool = False

    def involved(self) -> Iterable[str]:
        return (self.vehicle,)

    def apply_result(self, table: Referee, result: Result) -> None:
        vehicle = table.piece(self.vehicle)
        if result.degrees <= (-1 if self.or_lose_control else -5):
            vehicle.gain("out_of_control", OUT_OF_CONTROL)
        elif self.or_lose_control:
            vehicle.tell("in_control", "stays under control", OPERATE)


def driven_by(driver: Fighter) -> Piece[Vehicle]:
    if (vehicle := vehicle_of(driver, Role.DRIVER)) is None:
        raise illegal(OPERATE, f"{driver.name} is not driving a vehicle")
    if vehicle.has("dead"):
        raise illegal(OPERATE, f"{vehicle.name} is a wreck")
    refuse_if_haywire(driver, vehicle, vehicle.name)
    return vehicle


def lost_tyres(vehicle: Piece[Vehicle]) -> int:
    tyres = range(1, vehicle.sheet.tyres + 1) if vehicle.table.option(TYRES) else ()
    return sum(vehicle.track(f"tyre:{number}") <= 0 for number in tyres)


def operate(
    table: Referee, test: PendingTest, vehicle: Piece[Vehicle], *more: Modifier | None, check: str = "operate"
) -> None:
    lost, manoeuvrability = lost_tyres(vehicle), vehicle.sheet.manoeuvrability
    modifiers = (
        skill(table.piece(test.piece), operate_skill(vehicle)),
        Modifier(OPERATE, manoeuvrability, "manoeuvrability") if manoeuvrability else None,
        Modifier(TYRES, -10 * lost, f"{lost} lost") if lost else None,
        haywire_penalty(vehicle),
        *more,
    )
    roll_test(table, test, check, Characteristic.AGILITY, modifiers)
