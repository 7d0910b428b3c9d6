"""The Strike and Charge actions."""

from rollwright.engine import Length, Name, Referee, illegal
from rollwright.engine.systems.skirmish.attacks.melee import melee_weapon, strike, strongest_melee_weapon
from rollwright.engine.systems.skirmish.board.layout import (
    DECLARED,
    base_of,
    declare_engaged,
    find_enemy,
    sight_blocker,
)
from rollwright.engine.systems.skirmish.board.lengths import half_mm
from rollwright.engine.systems.skirmish.board.routes import base_at, measured_route, require_footing
from rollwright.engine.systems.skirmish.board.travel import travel
from rollwright.engine.systems.skirmish.game.actions import take_action
from rollwright.engine.systems.skirmish.game.conditions import ActionKind
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS, SIGHT
from rollwright.engine.systems.skirmish.game.orders import MovingAction, UnitAction
from rollwright.engine.systems.skirmish.game.sheets import UnitPiece


class Strike(UnitAction, frozen=True, kw_only=True, tag="strike"):
    """Strike an enemy in base contact. The unit uses its strongest melee weapon unless you name another."""

    checks = ("power", "damage")

    target: Name
    weapon: Name | None = None

    def do(self, table: Referee, actor: UnitPiece) -> None:
        take_action(actor, ActionKind.STRIKE)
        target, weapon = find_enemy(actor, self.target, ACTIONS.rule(table)), melee_weapon(actor, self.weapon)
        if (own := base_of(actor)) and (other := base_of(target)):
            if not own.touches(other):
                raise illegal(
                    ACTIONS.rule(table), f"{target.name} is {own.gap_to(other)} away; charge to get into contact"
                )
        else:
            actor.tell("declared", "declares contact with", DECLARED, target)
            declare_engaged(actor, target)
        strike(actor, target, weapon)


class Charge(MovingAction, frozen=True, kw_only=True, tag="charge"):
    """Move into contact with an enemy in sight, and strike it. The move ends in a straight line to the target."""

    checks = ("power", "damage", "disengage", "climb")

    target: Name
    weapon: Name | None = None
    distance: Length | None = None

    def do(self, table: Referee, actor: UnitPiece) -> None:
        settings, rule = ACTIONS(table), ACTIONS.rule(table)
        take_action(actor, ActionKind.CHARGE)
        target, max_distance = find_enemy(actor, self.target, rule), settings.charge * half_mm(actor.sheet.move)
        weapon = melee_weapon(actor, self.weapon) if self.weapon else strongest_melee_weapon(actor)
        own, other = base_of(actor), base_of(target)
        if own and other:
            if wall := sight_blocker(table, own, other):
                raise illegal(SIGHT.rule(table), f"{wall.name} blocks the line of sight")
            waypoints = [base_at(actor, point, "via") for point in self.via] + (
                [base_at(actor, self.to)] if self.to else []
            )
            if not (waypoints and waypoints[-1].touches(other)):
                waypoints.append([own, *waypoints][-1].moved_into_contact(other))
                require_footing(actor, waypoints[-1], "; choose a spot beside the target to move to")
            route = measured_route(actor, waypoints, max_distance, rule, self.climb, charge=True)
        else:
            route = self.declared(actor, max_distance, rule, self.distance)
        if target in route.leaves:
            raise illegal(rule, f"{actor.name} is already engaged with {target.name}; strike instead")
        if not travel(actor, route, ActionKind.CHARGE):
            return
        actor.tell("charged", "charges", rule, target)
        if not (own and other):
            declare_engaged(actor, target)
        if weapon and settings.charge_strikes:
            strike(actor, target, weapon, "charge")
