"""Strike and Charge."""

from rollwright.engine import Length, Name, Referee, illegal
from rollwright.engine.systems.skirmish.attacks.melee import melee_weapon, strike, strongest
from rollwright.engine.systems.skirmish.board.layout import DECLARED, base_of, declare_engaged, find_enemy, in_the_way
from rollwright.engine.systems.skirmish.board.lengths import exact
from rollwright.engine.systems.skirmish.board.routes import insist_on_footing, measured_route, place
from rollwright.engine.systems.skirmish.board.travel import travel
from rollwright.engine.systems.skirmish.game.actions import take_action
from rollwright.engine.systems.skirmish.game.conditions import Deed
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS, SIGHT
from rollwright.engine.systems.skirmish.game.orders import Moving, Order
from rollwright.engine.systems.skirmish.game.sheets import Figure


class Strike(Order, frozen=True, kw_only=True, tag="strike"):
    """Strike an enemy in base contact, with the strongest melee weapon unless one is named."""

    checks = ("power", "damage")

    target: Name
    weapon: Name | None = None

    def do(self, table: Referee, actor: Figure) -> None:
        take_action(actor, Deed.STRIKE)
        target, weapon = find_enemy(actor, self.target, ACTIONS.rule(table)), melee_weapon(actor, self.weapon)
        if (own := base_of(actor)) and (other := base_of(target)):
            if not own.touches(other):
                raise illegal(ACTIONS.rule(table), f"{target.name} is {own.gap_to(other)} away, and not in contact")
        else:
            actor.tell("declared", "declares contact with", DECLARED, target)
            declare_engaged(actor, target)
        strike(actor, target, weapon)


class Charge(Moving, frozen=True, kw_only=True, tag="charge"):
    """Move into contact with an enemy in sight, and strike it. The last leg goes straight at the target."""

    checks = ("power", "damage", "disengage", "climb")

    target: Name
    weapon: Name | None = None
    distance: Length | None = None

    def do(self, table: Referee, actor: Figure) -> None:
        figures, rule = ACTIONS(table), ACTIONS.rule(table)
        take_action(actor, Deed.CHARGE)
        target, most = find_enemy(actor, self.target, rule), figures.charge * exact(actor.sheet.move)
        weapon = melee_weapon(actor, self.weapon) if self.weapon else strongest(actor)
        own, other = base_of(actor), base_of(target)
        if own and other:
            if wall := in_the_way(table, own, other):
                raise illegal(SIGHT.rule(table), f"{wall.name} blocks the sight")
            way = [place(actor, point, "via") for point in self.via] + ([place(actor, self.to)] if self.to else [])
            if not (way and way[-1].touches(other)):
                way.append([own, *way][-1].against(other))
                insist_on_footing(actor, way[-1], "; choose a spot beside the target to move to")
            route = measured_route(actor, way, most, rule, self.climb, charge=True)
        else:
            route = self.declared(actor, most, rule, self.distance)
        if target in route.leaves:
            raise illegal(rule, f"{actor.name} is already engaged with {target.name}; strike instead")
        if not travel(actor, route, Deed.CHARGE):
            return
        actor.tell("charged", "charges", rule, target)
        if not (own and other):
            declare_engaged(actor, target)
        if weapon and figures.charge_strikes:
            strike(actor, target, weapon, "charge")
