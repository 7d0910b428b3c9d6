"""The Mend action: a damaged unit tries to recover, and may then take a short move or a shot."""

from itertools import groupby, takewhile

from rollwright.engine import Name, Referee, Refusal, Rule, illegal, invalid, spoken
from rollwright.engine.systems.skirmish.attacks.aim import Aim, TapeMeasurements, take_aim
from rollwright.engine.systems.skirmish.attacks.dice import roll_attribute
from rollwright.engine.systems.skirmish.attacks.fire import SHOT_CHECKS, fire
from rollwright.engine.systems.skirmish.attacks.shooting import ShootingAction
from rollwright.engine.systems.skirmish.board.geometry import FIXED_POINT, Base
from rollwright.engine.systems.skirmish.board.layout import base_of, enemies_of, engaged_with
from rollwright.engine.systems.skirmish.board.lengths import half_mm
from rollwright.engine.systems.skirmish.board.routes import Route
from rollwright.engine.systems.skirmish.board.travel import travel
from rollwright.engine.systems.skirmish.game.actions import take_action
from rollwright.engine.systems.skirmish.game.conditions import ActionKind, DamageState, damage_state, set_damage_state
from rollwright.engine.systems.skirmish.game.sheets import Category, UnitPiece

MEND = Rule(
    "skirmish.mend",
    "Mend",
    "A damaged unit that is not engaged can mend. Light damage is always cleared, and severe damage is cleared by 13 "
    "or more on 2d6 + Resiliency. Whatever the result, the unit may then move 5 cm, ending at least 2 cm from enemies. "
    "Or it may shoot the closest enemy within medium range, with a light or medium weapon.",
)


class Mend(ShootingAction, frozen=True, kw_only=True, tag="mend"):
    """Try to recover from damage. The unit may then move `to` a position, or shoot a `weapon` at the closest enemy."""

    checks = ("mend", *SHOT_CHECKS, "climb")

    weapon: Name | None = None

    def do(self, table: Referee, actor: UnitPiece) -> None:
        take_action(actor, ActionKind.MEND)
        if damage_state(actor) is DamageState.UNDAMAGED:
            raise illegal(MEND, f"{actor.name} is not damaged")
        if engaged_with(actor):
            raise illegal(MEND, f"{actor.name} cannot mend while engaged in hand to hand combat")
        if self.weapon is None and (
            self.target or self.tape != TapeMeasurements(self.distance if self.moves else None)
        ):
            raise invalid("name the weapon to shoot with", "weapon")
        if self.weapon and self.moves:
            raise illegal(MEND, f"{actor.name} may move or shoot, not both")
        route, aim = (
            self._short_move(actor) if self.moves else None,
            self._aim(actor, self.weapon) if self.weapon else None,
        )
        if damage_state(actor) is DamageState.LIGHTLY_DAMAGED or roll_attribute(actor, "mend", "resiliency", 13, MEND):
            set_damage_state(actor, DamageState.UNDAMAGED, MEND)
        else:
            actor.tell("unmended", "fails to mend", MEND)
        if route:
            travel(actor, route, ActionKind.MEND)
        if aim:
            fire(actor, aim)

    def _short_move(self, actor: UnitPiece) -> Route:
        route = self.route(actor, half_mm(5), MEND, self.distance)
        for enemy in enemies_of(actor):
            if route.end and (base := base_of(enemy)) and (gap := route.end.gap_to(base)).under(half_mm(2)):
                raise illegal(MEND, f"{actor.name} would end {gap} from {enemy.name}; stay at least 2 cm away")
        return route

    def _aim(self, actor: UnitPiece, weapon: str) -> Aim:
        """Aim at the closest enemy. Enemies that the unit could not shoot at do not count."""
        if actor.sheet.weapon(weapon).category not in (Category.LIGHT, Category.MEDIUM):
            raise illegal(MEND, f"A mending unit can shoot only a light or medium weapon, not the {spoken(weapon)}")
        origin = base_of(actor)
        closest = _closest(actor, origin, weapon) if origin else []
        if origin and not (self.target or closest):
            raise illegal(MEND, f"No enemy is in sight within the {spoken(weapon)}'s medium range")
        aim = take_aim(actor, origin, weapon, self.target or next(iter(closest), None), None, self.tape, MEND)
        if closest and aim.target not in closest:
            raise illegal(
                MEND, f"A mending unit must shoot the closest enemy, which is {actor.table.piece(closest[0]).name}"
            )
        return aim


def _closest(actor: UnitPiece, origin: Base, weapon: str) -> list[str]:
    """The ids of the closest enemies that the unit can shoot at. There are several if they are equally close."""
    gaps = sorted(
        (origin.gap_to(base).fixed_point, enemy.id) for enemy in enemies_of(actor) if (base := base_of(enemy))
    )
    in_range = takewhile(lambda each: each[0] <= half_mm(actor.sheet.weapon(weapon).medium) * FIXED_POINT, gaps)
    for _, equally_near in groupby(in_range, lambda each: each[0]):
        if found := [key for _, key in equally_near if _can_shoot(actor, origin, weapon, key)]:
            return found
    return []


def _can_shoot(actor: UnitPiece, origin: Base, weapon: str, target: str) -> bool:
    try:
        take_aim(actor, origin, weapon, target, None, TapeMeasurements(), MEND)
    except Refusal:
        return False
    return True
