"""The base classes of the commands that make a unit act."""

from typing import Annotated

from msgspec import Meta

from rollwright.engine import Action, Length, Position, Referee, Rule, invalid
from rollwright.engine.systems.skirmish.attacks.fire import refuse_if_template_pending
from rollwright.engine.systems.skirmish.board.routes import Route, base_at, declared_route, measured_route
from rollwright.engine.systems.skirmish.game.sheets import Unit, UnitPiece
from rollwright.engine.systems.skirmish.game.victory import check_victory


class UnitAction(Action, frozen=True, kw_only=True):
    """An action by a unit. Subclasses implement `do`, and this class checks afterwards whether a side has won."""

    actor_kind = Unit

    def do(self, table: Referee, actor: UnitPiece) -> None:
        raise NotImplementedError

    def act(self, table: Referee, actor: UnitPiece) -> None:
        refuse_if_template_pending(table)
        # The board shows the last template only until the next action.
        table.facts.clear("mark")
        self.do(table, actor)
        check_victory(table)


class MovingAction(UnitAction, frozen=True, kw_only=True):
    """An action that can include a move `to` a position, through the points in `via`.

    Set `climb` to allow a route that needs a Climb check. If the unit has no position, give the height that it climbs
    as `rise`.
    """

    to: Position | None = None
    via: Annotated[tuple[Position, ...], Meta(max_length=20)] = ()
    climb: bool = False
    rise: Length | None = None

    def declared(self, actor: UnitPiece, max_distance: int, rule: Rule, distance: Length | None) -> Route:
        """The route of a move on a real table, from what the player declared."""
        if self.climb and self.rise is None:
            raise invalid("the unit has no position, so say how high it climbs, as in `rise: 8`", "climb")
        return declared_route(actor, max_distance, rule, distance, self.rise, "rise")

    def route(
        self, actor: UnitPiece, max_distance: int, rule: Rule, distance: Length | None = None, climbs: bool = False
    ) -> Route:
        """Check the move and return its route: measured if there is a destination, and otherwise as declared."""
        if self.to is None and (actor.at or self.via):
            raise invalid(f"say where {actor.name} moves to", "to")
        if self.to is None:
            return self.declared(actor, max_distance, rule, distance)
        if distance is not None or self.rise is not None:
            raise invalid("a move to a position is measured for you, so leave out `distance` and `rise`", "to")
        waypoints = [*(base_at(actor, point, "via") for point in self.via), base_at(actor, self.to)]
        return measured_route(actor, waypoints, max_distance, rule, self.climb or climbs)
