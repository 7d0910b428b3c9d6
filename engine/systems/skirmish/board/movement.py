"""The actions that only move: Move, Run, Disengage and Climb."""

from rollwright.engine import Length, Referee, illegal, invalid
from rollwright.engine.systems.skirmish.board.layout import DECLARED, engaged_with
from rollwright.engine.systems.skirmish.board.lengths import half_mm
from rollwright.engine.systems.skirmish.board.routes import declared_route
from rollwright.engine.systems.skirmish.board.travel import DISENGAGE, MOVE_CHECKS, travel
from rollwright.engine.systems.skirmish.game.actions import take_action
from rollwright.engine.systems.skirmish.game.conditions import ActionKind
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS
from rollwright.engine.systems.skirmish.game.orders import MovingAction
from rollwright.engine.systems.skirmish.game.sheets import UnitPiece


class Move(MovingAction, frozen=True, kw_only=True, tag="move"):
    """Move without shooting.

    This counts as Fire and Advance. If the unit has no position, give the `distance` to have it checked.
    """

    checks = MOVE_CHECKS

    distance: Length | None = None

    def do(self, table: Referee, actor: UnitPiece) -> None:
        take_action(actor, ActionKind.ADVANCE)
        travel(
            actor, self.route(actor, half_mm(actor.sheet.move), ACTIONS.rule(table), self.distance), ActionKind.ADVANCE
        )


class Run(Move, frozen=True, kw_only=True, tag="run"):
    """Move up to twice the unit's move."""

    def do(self, table: Referee, actor: UnitPiece) -> None:
        take_action(actor, ActionKind.RUN)
        max_distance = ACTIONS(table).run * half_mm(actor.sheet.move)
        travel(actor, self.route(actor, max_distance, ACTIONS.rule(table), self.distance), ActionKind.RUN)


class Disengage(Move, frozen=True, kw_only=True, tag="disengage"):
    """Move out of hand to hand combat. An engaged unit also disengages when it makes any other move."""

    def do(self, table: Referee, actor: UnitPiece) -> None:
        if not engaged_with(actor):
            raise illegal(DISENGAGE, f"{actor.name} is not engaged")
        super().do(table, actor)


class Climb(Move, frozen=True, kw_only=True, tag="climb"):
    """Climb `to` a position, or declare the `height` climbed if the terrain is not on the board."""

    checks = ("climb", "disengage", "power", "damage")

    height: Length | None = None

    def do(self, table: Referee, actor: UnitPiece) -> None:
        if (self.height is None) == (self.to is None):
            raise invalid("give either the height or the position that it climbs to", "height")
        take_action(actor, ActionKind.ADVANCE)
        max_distance, rule = half_mm(actor.sheet.move), ACTIONS.rule(table)
        if self.height is None:
            route = self.route(actor, max_distance, rule, self.distance, climbs=True)
        else:
            if actor.at and table.in_combat:
                table.refuse_or_override(actor, DECLARED, f"{actor.name} is on the board, so say where it climbs to")
            route = declared_route(actor, max_distance, rule, self.distance, self.height, "height")
        travel(actor, route, ActionKind.ADVANCE)
