"""The shooting actions: Hold Position, and Fire and Advance."""

from msgspec.structs import replace

from rollwright.engine import GM, Command, Length, Name, Names, OneOffs, Position, Referee, illegal
from rollwright.engine.systems.skirmish.attacks.aim import DRIFT, Covers, TapeMeasurements, named_units, take_aim
from rollwright.engine.systems.skirmish.attacks.fire import PENDING_TEMPLATE, SHOT_CHECKS, fire, land, pending_template
from rollwright.engine.systems.skirmish.board.layout import base_of, engaged_with
from rollwright.engine.systems.skirmish.board.lengths import half_mm
from rollwright.engine.systems.skirmish.board.travel import travel
from rollwright.engine.systems.skirmish.game.actions import take_action
from rollwright.engine.systems.skirmish.game.conditions import ActionKind, damage_allows
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS
from rollwright.engine.systems.skirmish.game.orders import MovingAction
from rollwright.engine.systems.skirmish.game.sheets import UnitPiece
from rollwright.engine.systems.skirmish.game.victory import check_victory


class ShootingAction(MovingAction, frozen=True, kw_only=True):
    """An action that can include a shot.

    The fields from `distance` to `drifted_onto` are for play on a real table, where the player measures the shot.
    """

    target: Name | None = None
    distance: Length | None = None
    cover: Covers | None = None
    height: Length | None = None
    under: Names | None = None
    drifted_onto: Names | None = None
    advance: bool = False

    @property
    def tape(self) -> TapeMeasurements:
        return TapeMeasurements(self.distance, self.cover, self.height, self.under, self.drifted_onto)

    @property
    def moves(self) -> bool:
        return bool(self.advance or self.to or self.via or self.rise)


class Shoot(ShootingAction, frozen=True, kw_only=True, tag="shoot"):
    """Shoot at a `target`, or aim a template at a `point`.

    Without a move, this is Hold Position. To Fire and Advance, give a position to move `to`, or `advance: true` if the
    unit has no position. The unit moves before it shoots, unless you set `shoot_first`.
    """

    checks = (*SHOT_CHECKS, "disengage", "climb")

    weapon: Name
    point: Position | None = None
    shoot_first: bool = False

    def do(self, table: Referee, actor: UnitPiece) -> None:
        settings, rule = ACTIONS(table), ACTIONS.rule(table)
        take_action(actor, ActionKind.ADVANCE if self.moves else ActionKind.HOLD)
        if self.moves and (category := actor.sheet.weapon(self.weapon).category) not in settings.advance_weapons:
            raise illegal(rule, f"A {category} weapon cannot Fire and Advance; shoot without moving")
        route = self.route(actor, half_mm(actor.sheet.move), rule) if self.moves else None
        move_before_shot = route if not self.shoot_first else None
        if not move_before_shot and not settings.shoot_out_of_melee and engaged_with(actor):
            raise illegal(rule, f"{actor.name} is engaged, and cannot shoot")
        medium_only = rule if route and settings.advance_range == "medium" else None
        origin = move_before_shot.end if move_before_shot else base_of(actor)
        aim = take_aim(actor, origin, self.weapon, self.target, self.point, self.tape, medium_only)
        if move_before_shot and not travel(actor, move_before_shot, ActionKind.ADVANCE):
            return
        fire(actor, aim)
        if route and not move_before_shot and damage_allows(actor, ActionKind.ADVANCE):
            travel(actor, route, ActionKind.ADVANCE)


class LandTemplate(Command, frozen=True, tag="land_template"):
    """After a template drifts on a real table, say who is `under` it now and what `cover` they have."""

    checks = ("power", "damage")

    under: Names = ()
    cover: Covers | None = None
    height: Length | None = None
    modifiers: OneOffs = ()

    def decide(self, table: Referee) -> None:
        if (waiting := pending_template(table)) is None or table.seat not in (GM, table.piece(waiting[0]).owner):
            raise illegal(DRIFT, "You have no drifted template waiting to land")
        shooter, aim = table.piece(waiting[0]), waiting[1]
        tape = TapeMeasurements(
            cover=self.cover or aim.tape.cover, height=aim.tape.height if self.height is None else self.height
        )
        named_units(shooter, self.under)
        table.call_modifiers(self.modifiers, self.checks)
        table.facts.clear(PENDING_TEMPLATE)
        land(shooter, replace(aim, tape=tape.by_unit(shooter)), None, self.under)
        check_victory(table)
