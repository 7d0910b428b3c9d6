"""Moving on foot, and moving into cover."""

from enum import StrEnum, auto
from fractions import Fraction
from math import isqrt

from rollwright.engine import Length, Moment, Name, Piece, Position, Referee, Rule, illegal, position, squared_distance
from rollwright.engine.systems.onlywar.character.characteristics import bonus
from rollwright.engine.systems.onlywar.character.conditions import INJURIES, PINNED
from rollwright.engine.systems.onlywar.character.sheets import Cover, Fighter
from rollwright.engine.systems.onlywar.character.terms import Category, Characteristic
from rollwright.engine.systems.onlywar.movement.cover import cover_of, cover_rule, get_behind
from rollwright.engine.systems.onlywar.movement.prone import prone_rule
from rollwright.engine.systems.onlywar.movement.reach import Place, along, direction, too_far
from rollwright.engine.systems.onlywar.turns.actions import FULL, HALF, MOVE, CharacterAction, take_action
from rollwright.engine.systems.onlywar.turns.engagement import leave_melee
from rollwright.engine.systems.onlywar.turns.stances import BRACE
from rollwright.engine.systems.onlywar.vehicles.occupants import vehicle_of

MOVEMENT = Rule(
    "onlywar.movement",
    "Movement",
    "A half move is the Agility bonus in metres, adjusted by size. A full move is twice that, a charge three times "
    "and a run six. Disengaging is a full action for a half move.",
)
RUN = Rule(
    "onlywar.run", "Run", "Until its next turn, a running character is shot at -20 and attacked in melee at +20."
)


class Pace(StrEnum):
    """How fast a character moves."""

    HALF = auto()
    FULL = auto()
    RUN = auto()
    DISENGAGE = auto()


_HALF_MOVES = {Pace.HALF: 1, Pace.FULL: 2, Pace.RUN: 6, Pace.DISENGAGE: 1}


class Move(CharacterAction, frozen=True, kw_only=True, tag="move"):
    """Move on foot. The `half` pace is a half action, and the others are full actions.

    Give `to` if the table uses positions, and `cover` to end the move behind cover.
    """

    pace: Pace = Pace.HALF
    to: Position | None = None
    cover: Name | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        if actor.has("pinned") and cover_of(actor) and not (self.cover or actor.has("fleeing")):
            table.refuse_or_override(actor, PINNED, f"{actor.name} is pinned, and must stay in cover")
        cover = table.find(self.cover, Cover) if self.cover else None
        take_action(actor, MOVE, HALF if self.pace is Pace.HALF else FULL)
        half_moves = _HALF_MOVES[self.pace]
        to = position(table, self.to, "to") or (_spot_beside(actor, cover, half_moves) if cover else None)
        travel(actor, to, half_moves, self.pace is Pace.DISENGAGE)
        if self.pace is Pace.RUN:
            actor.gain("running", RUN, until=Moment.TURN_START)
        if cover:
            get_behind(actor, cover)
        actor.tell("moved", "moves behind" if cover else "moves", MOVEMENT, cover)


class TakeCover(CharacterAction, frozen=True, kw_only=True, tag="take_cover"):
    """Get behind cover that is within a half move, or leave cover with `cover: null`. A half action."""

    cover: Name | None

    def do(self, table: Referee, actor: Fighter) -> None:
        take_action(actor, MOVE, HALF)
        if vehicle_of(actor):
            raise illegal(cover_rule(table), f"{actor.name} is aboard a vehicle. Disembark first")
        if self.cover is None:
            if actor.has("pinned") and cover_of(actor):
                table.refuse_or_override(actor, PINNED, f"{actor.name} is pinned, and must stay in cover")
            actor.facts.clear("cover")
            actor.tell("left_cover", "leaves cover", cover_rule(table))
            return
        cover = table.find(self.cover, Cover)
        if spot := _spot_beside(actor, cover, 1):
            travel(actor, spot, 1)
        get_behind(actor, cover)
        actor.tell("took_cover", "takes cover behind", cover_rule(table), against=cover)


def cannot_run(piece: Fighter) -> bool:
    return any(map(piece.has, ("limping", "crawling", "useless:right_leg", "useless:left_leg")))


def half_move(piece: Fighter) -> Fraction:
    """How many metres the character can go in a half action."""
    if piece.has("crawling"):
        return Fraction(1)
    metres = Fraction(max(0, bonus(piece, Characteristic.AGILITY) + piece.sheet.size - 4)) or Fraction(1, 2)
    slowed = any(map(piece.has, ("slowed", "prone", "useless:right_leg", "useless:left_leg")))
    return metres / 2 if slowed else metres


def travel(piece: Fighter, to: tuple[int, ...] | None, half_moves: int, disengaging: bool = False) -> None:
    """Check that the move is possible, leave any cover and melee, and go to `to` if it is given."""
    table = piece.table
    if vehicle_of(piece):
        raise illegal(MOVEMENT, f"{piece.name} is aboard a vehicle. Disembark first")
    if half_moves > 2 and cannot_run(piece):
        table.refuse_or_override(piece, INJURIES, f"{piece.name} cannot run or charge")
    if half_moves > 2 and piece.has("prone"):
        table.refuse_or_override(piece, prone_rule(table), f"{piece.name} must stand up first")
    most = half_moves * half_move(piece)
    if table.in_combat and (squared_distance(piece.at, to) or 0) > most**2:
        table.refuse_or_override(piece, MOVEMENT, f"{piece.name} can go only {Length(most).stored()} m")
    if to is not None:
        piece.move_to(to)
    piece.facts.clear("cover")
    leave_melee(piece, disengaging)
    if any(weapon.category is Category.HEAVY for weapon in piece.sheet.weapons.values()):
        piece.gain("unbraced", BRACE)


def _spot_beside(piece: Fighter, cover: Piece[Cover], half_moves: int) -> Place | None:
    """A position within reach of the cover. None if the piece is already in reach or cannot get there."""
    if not (piece.at and cover.at and (distance := too_far(piece, piece.at, cover.at))) or cover.hidden:
        return None
    metres = min(half_moves * half_move(piece), Fraction(isqrt(int(distance.squared)) - 1))
    spot = along(piece.at, direction(piece.at, cover.at), metres)
    return None if too_far(piece, spot, cover.at) else spot
