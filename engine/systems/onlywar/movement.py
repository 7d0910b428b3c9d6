"""Moving, and fleeing from fire."""

from enum import StrEnum, auto
from fractions import Fraction

from rollwright.engine import Length, Moment, Name, Origin, Position, Referee, Rule, illegal, position, squared_distance
from rollwright.engine.systems.onlywar.aboard import vehicle_of
from rollwright.engine.systems.onlywar.actions import FULL, HALF, MOVE, Deed, spent, take_action
from rollwright.engine.systems.onlywar.characteristics import bonus
from rollwright.engine.systems.onlywar.cover import cover_of, get_behind
from rollwright.engine.systems.onlywar.engagement import leave_melee
from rollwright.engine.systems.onlywar.prone import prone_rule
from rollwright.engine.systems.onlywar.sheets import Cover, Fighter
from rollwright.engine.systems.onlywar.stances import BRACE
from rollwright.engine.systems.onlywar.states import INJURIES, PINNED
from rollwright.engine.systems.onlywar.words import Category, Characteristic

MOVEMENT = Rule(
    "onlywar.movement",
    "Movement",
    "A half move is the Agility bonus in metres, adjusted by size. A full move is twice that, a charge three times "
    "and a run six. Disengaging is a full action for a half move.",
)
RUN = Rule("onlywar.run", "Run", "Until a runner's next turn, it is shot at -20 and attacked in melee at +20.")
FLEE = Rule(
    "onlywar.flee",
    "Fleeing from fire",
    "A pinned character may spend its whole turn running away. Each enemy gets a free round against it, at -20 BS or "
    "+20 WS, and it stays pinned until it regroups at a safe place.",
    Origin.HOUSE,
)


class Pace(StrEnum):
    HALF = auto()
    FULL = auto()
    RUN = auto()
    DISENGAGE = auto()


_HALF_MOVES = {Pace.HALF: 1, Pace.FULL: 2, Pace.RUN: 6, Pace.DISENGAGE: 1}


class Move(Deed, frozen=True, kw_only=True, tag="move"):
    """Move, `to` a position if the table uses them, and into `cover` if that is given. Only `half` is a half action."""

    pace: Pace = Pace.HALF
    to: Position | None = None
    cover: Name | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        if actor.has("pinned") and cover_of(actor) and not (self.cover or actor.has("fleeing")):
            table.insist(actor, PINNED, f"{actor.name} is pinned, and stays in cover")
        cover = table.find(self.cover, Cover) if self.cover else None
        take_action(actor, MOVE, HALF if self.pace is Pace.HALF else FULL)
        travel(actor, position(table, self.to, "to"), _HALF_MOVES[self.pace], self.pace is Pace.DISENGAGE)
        if self.pace is Pace.RUN:
            actor.gain("running", RUN, until=Moment.TURN_START)
        if cover:
            get_behind(actor, cover)
        actor.tell("moved", "moves behind" if cover else "moves", MOVEMENT, cover)


class Flee(Deed, frozen=True, kw_only=True, tag="flee"):
    """Run from the fire that pins you. It takes the whole turn."""

    to: Position | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        if not table.option(FLEE):
            raise illegal(PINNED, "At this table the pinned cannot flee")
        if not actor.has("pinned"):
            raise illegal(FLEE, f"{actor.name} is not pinned")
        if spent(actor):
            table.insist(actor, FLEE, "Fleeing takes the whole turn")
        if not actor.has("fleeing"):
            for piece in table.pieces():
                piece.facts.clear(f"free_round:{actor.id}")
            actor.gain("fleeing", FLEE)
            actor.gain("exposed", FLEE, until=Moment.TURN_START)
        take_action(actor, MOVE, FULL)
        actor.lose("prone", FLEE)
        travel(actor, position(table, self.to, "to"), 2 if is_lame(actor) else 6)
        actor.gain("running", RUN, until=Moment.TURN_START)


class Regroup(Deed, frozen=True, kw_only=True, tag="regroup"):
    """The GM says that one who fled has reached a safe place."""

    gm_only = True
    needs_turn = needs_wits = False

    def do(self, table: Referee, actor: Fighter) -> None:
        if not actor.has("fleeing"):
            raise illegal(FLEE, f"{actor.name} is not fleeing")
        for condition in ("fleeing", "exposed", "pinned"):
            actor.lose(condition, FLEE)


def is_lame(piece: Fighter) -> bool:
    return any(map(piece.has, ("limping", "crawling", "useless:right_leg", "useless:left_leg")))


def half_move(piece: Fighter) -> Fraction:
    if piece.has("crawling"):
        return Fraction(1)
    metres = Fraction(max(0, bonus(piece, Characteristic.AGILITY) + piece.sheet.size - 4)) or Fraction(1, 2)
    slowed = any(map(piece.has, ("slowed", "prone", "useless:right_leg", "useless:left_leg")))
    return metres / 2 if slowed else metres


def travel(piece: Fighter, to: tuple[int, ...] | None, half_moves: int, disengaging: bool = False) -> None:
    """Leave cover and melee behind, and go `to` a position if there is one."""
    table = piece.table
    if vehicle_of(piece):
        raise illegal(MOVEMENT, f"{piece.name} is aboard a vehicle")
    if half_moves > 2 and is_lame(piece):
        table.insist(piece, INJURIES, f"{piece.name} cannot run or charge")
    if half_moves > 2 and piece.has("prone"):
        table.insist(piece, prone_rule(table), f"{piece.name} must stand up first")
    most = half_moves * half_move(piece)
    if table.in_combat and (squared_distance(piece.at, to) or 0) > most**2:
        table.insist(piece, MOVEMENT, f"{piece.name} can go {Length(most).stored()} m")
    if to is not None:
        piece.move_to(to)
    piece.facts.clear("cover")
    leave_melee(piece, disengaging)
    if any(weapon.category is Category.HEAVY for weapon in piece.sheet.weapons.values()):
        piece.gain("unbraced", BRACE)
