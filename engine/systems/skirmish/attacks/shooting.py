"""Hold Position, and Fire and Advance."""

from msgspec.structs import replace

from rollwright.engine import GM, Command, Length, Name, Names, OneOffs, Position, Referee, illegal
from rollwright.engine.systems.skirmish.attacks.aim import DRIFT, Covers, Tape, named_units, take_aim
from rollwright.engine.systems.skirmish.attacks.fire import ADRIFT, SHOT_CHECKS, adrift, fire, land
from rollwright.engine.systems.skirmish.board.layout import base_of, engaged_with
from rollwright.engine.systems.skirmish.board.lengths import exact
from rollwright.engine.systems.skirmish.board.travel import travel
from rollwright.engine.systems.skirmish.game.actions import take_action
from rollwright.engine.systems.skirmish.game.conditions import Deed, may
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS
from rollwright.engine.systems.skirmish.game.orders import Moving
from rollwright.engine.systems.skirmish.game.sheets import Figure
from rollwright.engine.systems.skirmish.game.victory import check_victory


class Shooting(Moving, frozen=True, kw_only=True):
    """An action that may shoot. The fields from `distance` to `drifted_onto` declare what a tape measure shows."""

    target: Name | None = None
    distance: Length | None = None
    cover: Covers | None = None
    height: Length | None = None
    under: Names | None = None
    drifted_onto: Names | None = None
    advance: bool = False

    @property
    def tape(self) -> Tape:
        return Tape(self.distance, self.cover, self.height, self.under, self.drifted_onto)

    @property
    def moves(self) -> bool:
        return bool(self.advance or self.to or self.via or self.rise)


class Shoot(Shooting, frozen=True, kw_only=True, tag="shoot"):
    """Shoot at a `target`, or put a template on a `point`: Hold Position.

    With `to`, or with no positions `advance: true`, it is Fire and Advance, and moves first unless `shoot_first`.
    """

    checks = (*SHOT_CHECKS, "disengage", "climb")

    weapon: Name
    point: Position | None = None
    shoot_first: bool = False

    def do(self, table: Referee, actor: Figure) -> None:
        figures, rule = ACTIONS(table), ACTIONS.rule(table)
        take_action(actor, Deed.ADVANCE if self.moves else Deed.HOLD)
        if self.moves and (category := actor.sheet.weapon(self.weapon).category) not in figures.advance_weapons:
            raise illegal(rule, f"A {category} weapon cannot Fire and Advance")
        route = self.route(actor, exact(actor.sheet.move), rule) if self.moves else None
        first = route if not self.shoot_first else None
        if not first and not figures.shoot_out_of_melee and engaged_with(actor):
            raise illegal(rule, f"{actor.name} is engaged, and cannot shoot")
        medium_only = rule if route and figures.advance_range == "medium" else None
        origin = first.end if first else base_of(actor)
        aim = take_aim(actor, origin, self.weapon, self.target, self.point, self.tape, medium_only)
        if first and not travel(actor, first, Deed.ADVANCE):
            return
        fire(actor, aim)
        if route and not first and may(actor, Deed.ADVANCE):
            travel(actor, route, Deed.ADVANCE)


class LandTemplate(Command, frozen=True, tag="land_template"):
    """Declare who is `under` a template that has drifted on a table with no positions, and their `cover`."""

    checks = ("power", "damage")

    under: Names = ()
    cover: Covers | None = None
    height: Length | None = None
    modifiers: OneOffs = ()

    def decide(self, table: Referee) -> None:
        if (waiting := adrift(table)) is None or table.seat not in (GM, table.piece(waiting[0]).owner):
            raise illegal(DRIFT, "No template of yours is waiting")
        shooter, aim = table.piece(waiting[0]), waiting[1]
        tape = Tape(cover=self.cover or aim.tape.cover, height=aim.tape.height if self.height is None else self.height)
        named_units(shooter, self.under)
        table.call_modifiers(self.modifiers, self.checks)
        table.facts.clear(ADRIFT)
        land(shooter, replace(aim, tape=tape.by_unit(shooter)), None, self.under)
        check_victory(table)
