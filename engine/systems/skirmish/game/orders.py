"""The base of a unit's actions."""

from typing import Annotated

from msgspec import Meta

from rollwright.engine import Action, Length, Position, Referee, Rule, invalid
from rollwright.engine.systems.skirmish.attacks.fire import refuse_while_adrift
from rollwright.engine.systems.skirmish.board.routes import Route, declared_route, measured_route, place
from rollwright.engine.systems.skirmish.game.sheets import Figure, Unit
from rollwright.engine.systems.skirmish.game.victory import check_victory


class Order(Action, frozen=True, kw_only=True):
    actor_kind = Unit

    def do(self, table: Referee, actor: Figure) -> None:
        raise NotImplementedError

    def act(self, table: Referee, actor: Figure) -> None:
        refuse_while_adrift(table)
        table.facts.clear("mark")
        self.do(table, actor)
        check_victory(table)


class Moving(Order, frozen=True, kw_only=True):
    """An action that may move `to` a position, by way of the points in `via`, and over what needs a `climb` check.

    With no positions, `rise` declares how high it climbs on the way.
    """

    to: Position | None = None
    via: Annotated[tuple[Position, ...], Meta(max_length=20)] = ()
    climb: bool = False
    rise: Length | None = None

    def declared(self, actor: Figure, most: int, rule: Rule, distance: Length | None) -> Route:
        if self.climb and self.rise is None:
            raise invalid("with no positions, say how high it climbs, as in `rise: 8`", "climb")
        return declared_route(actor, most, rule, distance, self.rise, "rise")

    def route(
        self, actor: Figure, most: int, rule: Rule, distance: Length | None = None, climbs: bool = False
    ) -> Route:
        if self.to is None and (actor.at or self.via):
            raise invalid(f"say where {actor.name} moves to", "to")
        if self.to is None:
            return self.declared(actor, most, rule, distance)
        if distance is not None or self.rise is not None:
            raise invalid("a move to a position is measured, so leave the distance and the rise out", "to")
        way = [*(place(actor, point, "via") for point in self.via), place(actor, self.to)]
        return measured_route(actor, way, most, rule, self.climb or climbs)
