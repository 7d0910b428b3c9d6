"""Mend."""

from itertools import groupby, takewhile

from rollwright.engine import Name, Referee, Refusal, Rule, illegal, invalid
from rollwright.engine.systems.skirmish.attacks.aim import Aim, Tape, take_aim
from rollwright.engine.systems.skirmish.attacks.dice import roll_against
from rollwright.engine.systems.skirmish.attacks.fire import SHOT_CHECKS, fire
from rollwright.engine.systems.skirmish.attacks.shooting import Shooting
from rollwright.engine.systems.skirmish.board.geometry import FINE, Base
from rollwright.engine.systems.skirmish.board.layout import base_of, enemies_of, engaged_with
from rollwright.engine.systems.skirmish.board.lengths import exact
from rollwright.engine.systems.skirmish.board.routes import Route
from rollwright.engine.systems.skirmish.board.travel import travel
from rollwright.engine.systems.skirmish.game.actions import take_action
from rollwright.engine.systems.skirmish.game.conditions import Deed, State, set_state, state_of
from rollwright.engine.systems.skirmish.game.sheets import Category, Figure

MEND = Rule(
    "skirmish.mend",
    "Mend",
    "A damaged unit that is not engaged clears light damage, or severe damage with 13 on 2d6 + Resiliency. Either way "
    "it may then move 5 cm, ending 2 cm or more from enemies, or shoot the closest enemy at medium range with a light "
    "or medium weapon.",
)


class Mend(Shooting, frozen=True, kw_only=True, tag="mend"):
    """Recover from damage. Then move `to` a position, or shoot a `weapon` at the closest enemy."""

    checks = ("mend", *SHOT_CHECKS, "climb")

    weapon: Name | None = None

    def do(self, table: Referee, actor: Figure) -> None:
        take_action(actor, Deed.MEND)
        if state_of(actor) is State.WHOLE:
            raise illegal(MEND, f"{actor.name} is not damaged")
        if engaged_with(actor):
            raise illegal(MEND, f"{actor.name} is engaged in hand to hand combat")
        if self.weapon is None and (self.target or self.tape != Tape(self.distance if self.moves else None)):
            raise invalid("name the weapon to shoot with", "weapon")
        if self.weapon and self.moves:
            raise illegal(MEND, f"{actor.name} may move or shoot, not both")
        route, aim = self._step(actor) if self.moves else None, self._aim(actor, self.weapon) if self.weapon else None
        if state_of(actor) is State.LIGHTLY_DAMAGED or roll_against(actor, "mend", "resiliency", 13, MEND):
            set_state(actor, State.WHOLE, MEND)
        else:
            actor.tell("unmended", "fails to mend", MEND)
        if route:
            travel(actor, route, Deed.MEND)
        if aim:
            fire(actor, aim)

    def _step(self, actor: Figure) -> Route:
        route = self.route(actor, exact(5), MEND, self.distance)
        for enemy in enemies_of(actor):
            if route.end and (base := base_of(enemy)) and (gap := route.end.gap_to(base)).under(exact(2)):
                raise illegal(MEND, f"{actor.name} would end {gap} from {enemy.name}")
        return route

    def _aim(self, actor: Figure, weapon: str) -> Aim:
        """The closest is the closest that it could shoot at all."""
        if actor.sheet.weapon(weapon).category not in (Category.LIGHT, Category.MEDIUM):
            raise illegal(MEND, f"The {weapon} is neither a light nor a medium weapon")
        origin = base_of(actor)
        closest = _closest(actor, origin, weapon) if origin else []
        if origin and not (self.target or closest):
            raise illegal(MEND, f"No enemy is in sight within the {weapon}'s medium range")
        aim = take_aim(actor, origin, weapon, self.target or next(iter(closest), None), None, self.tape, MEND)
        if closest and aim.target not in closest:
            raise illegal(MEND, f"The closest enemy is {actor.table.piece(closest[0]).name}")
        return aim


def _closest(actor: Figure, origin: Base, weapon: str) -> list[str]:
    gaps = sorted((origin.gap_to(base).fine, enemy.id) for enemy in enemies_of(actor) if (base := base_of(enemy)))
    in_range = takewhile(lambda each: each[0] <= exact(actor.sheet.weapon(weapon).medium) * FINE, gaps)
    for _, equally_near in groupby(in_range, lambda each: each[0]):
        if found := [key for _, key in equally_near if _can_shoot(actor, origin, weapon, key)]:
            return found
    return []


def _can_shoot(actor: Figure, origin: Base, weapon: str, target: str) -> bool:
    try:
        take_aim(actor, origin, weapon, target, None, Tape(), MEND)
    except Refusal:
        return False
    return True
