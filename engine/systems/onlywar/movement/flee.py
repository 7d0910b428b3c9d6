"""Fleeing from fire, and regrouping."""

from fractions import Fraction

from rollwright.engine import Length, Moment, Position, Referee, illegal, position, squared_distance
from rollwright.engine.systems.onlywar.character.conditions import PINNED
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.movement.free_round import FLEE, FLEEING_AS_WRITTEN, grant_free_round, pinned_by
from rollwright.engine.systems.onlywar.movement.moving import RUN, cannot_run, half_move, travel
from rollwright.engine.systems.onlywar.movement.reach import Place, along, direction
from rollwright.engine.systems.onlywar.turns.actions import (
    FREE_ACTION,
    FULL,
    MOVE,
    CharacterAction,
    actions_spent,
    take_action,
)
from rollwright.engine.systems.onlywar.vehicles.occupants import position_of

# Positions are in whole metres, so a run at an angle can end a little short.
_SLACK = 2


class Flee(CharacterAction, frozen=True, kw_only=True, tag="flee"):
    """Run at full speed from the fire that pins you. It takes your whole turn.

    Give a position in `to`, or leave it out to run straight away from the shooter.
    """

    to: Position | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        if not table.option(FLEE):
            raise illegal(PINNED, "Fleeing from fire is switched off at this table")
        if not actor.has("pinned"):
            raise illegal(FLEE, f"{actor.name} is not pinned")
        if actions_spent(actor) or FREE_ACTION in actor.facts:
            table.refuse_or_override(actor, FLEE, "Fleeing takes the whole turn, so it cannot follow another action")
        if not actor.has("fleeing"):
            grant_free_round(actor)
            actor.gain("fleeing", FLEE)
            actor.gain("exposed", FLEE, until=Moment.TURN_START)
        take_action(actor, MOVE, FULL)
        actor.lose("prone", FLEE)
        to, half_moves = position(table, self.to, "to"), 2 if cannot_run(actor) else 6
        if actor.at and table.has_fix(FLEEING_AS_WRITTEN):
            to = _destination(actor, actor.at, to, half_moves * half_move(actor))
        travel(actor, to, half_moves)
        actor.gain("running", RUN, until=Moment.TURN_START)


class Regroup(CharacterAction, frozen=True, kw_only=True, tag="regroup"):
    """Declare that a fleeing character has reached safety, and is no longer pinned. Only the GM can do this."""

    gm_only = True
    needs_turn = needs_capable_actor = False

    def do(self, table: Referee, actor: Fighter) -> None:
        if not actor.has("fleeing"):
            raise illegal(FLEE, f"{actor.name} is not fleeing")
        for condition in ("fleeing", "exposed", "pinned"):
            actor.lose(condition, FLEE)


def _destination(actor: Fighter, start: Place, to: Place | None, run: Fraction) -> Place | None:
    """Choose or check where the character runs to.

    If the shooter is hidden, any direction is allowed, because a refusal would reveal where it is.
    """
    table, shooter = actor.table, pinned_by(actor)
    gun = position_of(shooter) if shooter and not shooter.hidden else None
    away = direction(gun, start) if gun else (0, 0)
    if to is None:
        return along(start, away, run) if table.in_combat else None
    if shooter and sum(a * b for a, b in zip(away, direction(start, to), strict=True)) < 0:
        table.refuse_or_override(actor, FLEE, f"{actor.name} must run away from {shooter.name}", shooter)
    elif table.in_combat and run > _SLACK and (squared_distance(start, to) or 0) < (run - _SLACK) ** 2:
        table.refuse_or_override(actor, FLEE, f"{actor.name} must run at full speed, which is {Length(run).stored()} m")
    return to
