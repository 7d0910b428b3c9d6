"""Walking, running and sprinting. Rates are for the whole Combat Turn, however many passes it has."""

from math import ceil, isqrt

from rollwright.engine import (
    Length,
    Moment,
    Position,
    Referee,
    Rule,
    forget_retake,
    illegal,
    invalid,
    position,
    squared_distance,
)
from rollwright.engine.systems.sr5.attacks.suppression import brave_the_fire
from rollwright.engine.systems.sr5.attacks.zones import leave, lift_zone, suppressors
from rollwright.engine.systems.sr5.character.attributes import physical_limit, rating
from rollwright.engine.systems.sr5.character.penalties import distractions, injuries
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import Attribute, Metatype
from rollwright.engine.systems.sr5.checks.pools import Pool, Trial, attempt, push_next
from rollwright.engine.systems.sr5.turns.actions import Cost, Deed, lose_aim, pause_fire, take_action
from rollwright.engine.systems.sr5.turns.initiative_score import WOUNDS

MOVEMENT = Rule(
    "sr5.movement",
    "Movement",
    "In a Combat Turn a character walks up to twice its Agility in metres. Past that it is running, for a Free Action, "
    "up to four times its Agility. It is then running until the Combat Turn ends.",
)
SPRINT = Rule(
    "sr5.sprint",
    "Sprint",
    "A Complex Action and a test of Running + Strength. Each hit adds 2 m to the Combat Turn's run, or 1 m for a dwarf "
    "or troll.",
)


class Move(Deed, frozen=True, kw_only=True, tag="move"):
    """Move `to` a position, or a `distance` in metres. With `run`, run however short the way.

    It leaves cover. Under suppressive fire it risks a hit, and with `leave_zone` it ends outside that fire.
    """

    checks = ("avoid", "soak")

    to: Position | None = None
    distance: Length | None = None
    run: bool = False
    leave_zone: bool = False

    def do(self, table: Referee, actor: Runner) -> None:
        _refuse_if_prone(actor)
        to = position(table, self.to, "to")
        moved = self._metres(actor, to) + (actor.facts.get("moved", int) or 0)
        agility = rating(actor, Attribute.AGILITY)
        if table.in_combat and moved > (most := 4 * agility + (actor.facts.get("sprinted", int) or 0)):
            table.refuse_or_override(
                actor, MOVEMENT, f"{actor.name} would have moved {moved} m of {most} in this Combat Turn"
            )
        if (self.run or (table.in_combat and moved > 2 * agility)) and not (table.in_combat and actor.has("running")):
            take_action(actor, Cost.FREE)
            _set_pace(actor, "running", MOVEMENT)
        forget_retake(actor)
        lose_aim(actor)
        pause_fire(actor)
        lift_zone(actor)
        if table.in_combat:
            actor.facts.set("moved", moved, until=Moment.ROUND_END)
        actor.lose("in_cover", MOVEMENT)
        if to:
            actor.move_to(to)
        else:
            actor.tell("moved", "moves", MOVEMENT)
        brave_the_fire(actor)
        for shooter, _ in suppressors(actor) if self.leave_zone else ():
            leave(actor, shooter)

    def _metres(self, actor: Runner, to: tuple[int, ...] | None) -> int:
        """The stated or the straight distance, whichever is more. Each metre that is begun counts."""
        if self.distance and self.distance < 0:
            raise invalid("expected 0 or more", "distance")
        squared = squared_distance(actor.at, to)
        return max(ceil(self.distance or 0), isqrt(squared - 1) + 1 if squared else 0)


class Sprint(Deed, frozen=True, kw_only=True, tag="sprint"):
    """Sprint, for more metres in this Combat Turn. Then `move`."""

    checks = ("sprint",)

    edge: bool = False

    def do(self, table: Referee, actor: Runner) -> None:
        _refuse_if_prone(actor)
        take_action(actor, Cost.COMPLEX)
        if self.edge:
            push_next(actor, "sprint")
        for pace in ("running", "sprinting"):
            _set_pace(actor, pace, SPRINT)
        modifiers = [*injuries(actor, WOUNDS), *distractions(actor)]
        pool = Pool((Attribute.STRENGTH,), "running")
        attempt(table, Sprinting(piece=actor.id), "sprint", pool, modifiers, physical_limit(actor))


class Sprinting(Trial, frozen=True, kw_only=True, tag="sprinting"):
    def settle(self, table: Referee, hits: int) -> None:
        piece: Runner = table.piece(self.piece)
        metres = hits * (1 if piece.sheet.metatype in (Metatype.DWARF, Metatype.TROLL) else 2)
        piece.note("sprinted", f"can run {metres} m farther", SPRINT)
        if table.in_combat:
            piece.facts.set("sprinted", (piece.facts.get("sprinted", int) or 0) + metres, until=Moment.ROUND_END)


def _set_pace(piece: Runner, pace: str, rule: Rule) -> None:
    """Outside combat it lasts through the piece's next action, which may be a charge."""
    if piece.table.in_combat:
        piece.gain(pace, rule, until=Moment.ROUND_END)
    else:
        piece.gain(pace, rule, rounds=2)


def _refuse_if_prone(piece: Runner) -> None:
    if piece.has("prone"):
        raise illegal(MOVEMENT, f"{piece.name} is prone, and must stand first")
