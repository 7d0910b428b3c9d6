"""Walking, running and sprinting. A movement rate covers the whole Combat Turn, however many passes it has."""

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
from rollwright.engine.systems.sr5.attacks.suppression import risk_suppressive_fire
from rollwright.engine.systems.sr5.attacks.zones import end_zone, remove_from_zone, suppressors
from rollwright.engine.systems.sr5.character.attributes import physical_limit, rating
from rollwright.engine.systems.sr5.character.penalties import action_modifiers, injury_modifiers
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute, Metatype
from rollwright.engine.systems.sr5.checks.pools import PendingTest, Pool, push_next, roll_test
from rollwright.engine.systems.sr5.turns.actions import (
    ActionCost,
    CharacterAction,
    lose_aim,
    reset_recoil_outside_combat,
    take_action,
)
from rollwright.engine.systems.sr5.turns.initiative_score import WOUNDS

MOVEMENT = Rule(
    "sr5.movement",
    "Movement",
    "In one Combat Turn, a character can walk up to twice its Agility in metres. For a Free Action it can run, up to "
    "four times its Agility. It then counts as running until the Combat Turn ends.",
)
SPRINT = Rule(
    "sr5.sprint",
    "Sprint",
    "Sprinting is a Complex Action and a test of Running + Strength. Each hit adds 2 m to the distance that the "
    "character can run in this Combat Turn, or 1 m for a dwarf or troll.",
)


class Move(CharacterAction, frozen=True, kw_only=True, tag="move"):
    """Move `to` a position, or by a `distance` in metres. Choose `run` to run even over a short distance.

    Moving leaves cover. Under suppressive fire you risk being hit; choose `leave_zone` if the move takes you out of it.
    """

    checks = ("avoid", "soak")

    to: Position | None = None
    distance: Length | None = None
    run: bool = False
    leave_zone: bool = False

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        _refuse_if_prone(actor)
        to = position(table, self.to, "to")
        moved = self._metres(actor, to) + (actor.facts.get("moved", int) or 0)
        agility = rating(actor, Attribute.AGILITY)
        if table.in_combat and moved > (most := 4 * agility + (actor.facts.get("sprinted", int) or 0)):
            table.refuse_or_override(
                actor, MOVEMENT, f"{actor.name} can move {most} m in this Combat Turn, and this would make {moved} m"
            )
        if (self.run or (table.in_combat and moved > 2 * agility)) and not (table.in_combat and actor.has("running")):
            take_action(actor, ActionCost.FREE)
            _set_pace(actor, "running", MOVEMENT)
        forget_retake(actor)
        lose_aim(actor)
        reset_recoil_outside_combat(actor)
        end_zone(actor)
        if table.in_combat:
            actor.facts.set("moved", moved, until=Moment.ROUND_END)
        actor.lose("in_cover", MOVEMENT)
        if to:
            actor.move_to(to)
        else:
            actor.tell("moved", "moves", MOVEMENT)
        risk_suppressive_fire(actor)
        for shooter, _ in suppressors(actor) if self.leave_zone else ():
            remove_from_zone(actor, shooter)

    def _metres(self, actor: CharacterPiece, to: tuple[int, ...] | None) -> int:
        """The stated distance or the straight line, whichever is longer, rounded up to whole metres."""
        if self.distance and self.distance < 0:
            raise invalid("expected 0 or more", "distance")
        squared = squared_distance(actor.at, to)
        return max(ceil(self.distance or 0), isqrt(squared - 1) + 1 if squared else 0)


class Sprint(CharacterAction, frozen=True, kw_only=True, tag="sprint"):
    """Sprint, to run farther in this Combat Turn. This only makes the roll, so `move` afterwards."""

    checks = ("sprint",)

    edge: bool = False

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        _refuse_if_prone(actor)
        take_action(actor, ActionCost.COMPLEX)
        if self.edge:
            push_next(actor, "sprint")
        for pace in ("running", "sprinting"):
            _set_pace(actor, pace, SPRINT)
        modifiers = [*injury_modifiers(actor, WOUNDS), *action_modifiers(actor)]
        pool = Pool((Attribute.STRENGTH,), "running")
        roll_test(table, PendingSprint(piece=actor.id), "sprint", pool, modifiers, physical_limit(actor))


class PendingSprint(PendingTest, frozen=True, kw_only=True, tag="sprinting"):
    """A sprint test. Each hit adds to the distance that the character can run."""

    def apply_hits(self, table: Referee, hits: int) -> None:
        piece: CharacterPiece = table.piece(self.piece)
        metres = hits * (1 if piece.sheet.metatype in (Metatype.DWARF, Metatype.TROLL) else 2)
        piece.note("sprinted", f"can run {metres} m farther", SPRINT)
        if table.in_combat:
            piece.facts.set("sprinted", (piece.facts.get("sprinted", int) or 0) + metres, until=Moment.ROUND_END)


def _set_pace(piece: CharacterPiece, pace: str, rule: Rule) -> None:
    """Outside combat the pace lasts through the character's next action, so that it can be a charge."""
    if piece.table.in_combat:
        piece.gain(pace, rule, until=Moment.ROUND_END)
    else:
        piece.gain(pace, rule, rounds=2)


def _refuse_if_prone(piece: CharacterPiece) -> None:
    if piece.has("prone"):
        raise illegal(MOVEMENT, f"{piece.name} is prone, and must stand first")
