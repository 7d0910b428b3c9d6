"""Actions that only move."""

from rollwright.engine import Length, Referee, illegal, invalid
from rollwright.engine.systems.skirmish.board.layout import DECLARED, engaged_with
from rollwright.engine.systems.skirmish.board.lengths import exact
from rollwright.engine.systems.skirmish.board.routes import declared_route
from rollwright.engine.systems.skirmish.board.travel import DISENGAGE, MOVE_CHECKS, travel
from rollwright.engine.systems.skirmish.game.actions import take_action
from rollwright.engine.systems.skirmish.game.conditions import Deed
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS
from rollwright.engine.systems.skirmish.game.orders import Moving
from rollwright.engine.systems.skirmish.game.sheets import Figure


class Move(Moving, frozen=True, kw_only=True, tag="move"):
    """Fire and Advance, without the shot. With no positions, `distance` declares how far."""

    checks = MOVE_CHECKS

    distance: Length | None = None

    def do(self, table: Referee, actor: Figure) -> None:
        take_action(actor, Deed.ADVANCE)
        travel(actor, self.route(actor, exact(actor.sheet.move), ACTIONS.rule(table), self.distance), Deed.ADVANCE)


class Run(Move, frozen=True, kw_only=True, tag="run"):
    """Move twice as far."""

    def do(self, table: Referee, actor: Figure) -> None:
        take_action(actor, Deed.RUN)
        most = ACTIONS(table).run * exact(actor.sheet.move)
        travel(actor, self.route(actor, most, ACTIONS.rule(table), self.distance), Deed.RUN)


class Disengage(Move, frozen=True, kw_only=True, tag="disengage"):
    """Move out of hand to hand combat. Any other move of an engaged unit disengages too."""

    def do(self, table: Referee, actor: Figure) -> None:
        if not engaged_with(actor):
            raise illegal(DISENGAGE, f"{actor.name} is not engaged")
        super().do(table, actor)


class Climb(Move, frozen=True, kw_only=True, tag="climb"):
    """A move that climbs: `to` a position, or a declared `height`, which needs no terrain."""

    checks = ("climb", "disengage", "power", "damage")

    height: Length | None = None

    def do(self, table: Referee, actor: Figure) -> None:
        if (self.height is None) == (self.to is None):
            raise invalid("give either the height or the position that it climbs to", "height")
        take_action(actor, Deed.ADVANCE)
        most, rule = exact(actor.sheet.move), ACTIONS.rule(table)
        if self.height is None:
            route = self.route(actor, most, rule, self.distance, climbs=True)
        else:
            if actor.at and table.in_combat:
                table.refuse_or_override(actor, DECLARED, f"{actor.name} is on the board, so say where it climbs to")
            route = declared_route(actor, most, rule, self.distance, self.height, "height")
        travel(actor, route, Deed.ADVANCE)
