"""Moving on foot, and moving into cover."""

from collections.abc import Iterable
from enum import StrEnum, auto
from fractions import Fraction
from math import isqrt

from rollwright.engine import (
    Change,
    Length,
    Modifier,
    Moment,
    Name,
    Piece,
    Position,
    Referee,
    Rule,
    Situation,
    Stat,
    illegal,
    position,
    squared_distance,
)
from rollwright.engine.systems.onlywar.abilities import FULL_PARTY
from rollwright.engine.systems.onlywar.character.boosts import FRENZY
from rollwright.engine.systems.onlywar.character.characteristics import bonus, knows
from rollwright.engine.systems.onlywar.character.conditions import INJURIES, PINNED
from rollwright.engine.systems.onlywar.character.sheets import Cover, Fighter
from rollwright.engine.systems.onlywar.character.size import AVERAGE, SIZE
from rollwright.engine.systems.onlywar.character.terms import Category, Characteristic, Talent
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test
from rollwright.engine.systems.onlywar.close_combat.holds import let_go
from rollwright.engine.systems.onlywar.comrades.cohesion import follow
from rollwright.engine.systems.onlywar.damage.injuries import add_fatigue
from rollwright.engine.systems.onlywar.movement.cover import cover_of, cover_rule, get_behind
from rollwright.engine.systems.onlywar.movement.pinning import FEARLESS
from rollwright.engine.systems.onlywar.movement.prone import prone_rule
from rollwright.engine.systems.onlywar.movement.reach import Place, along, direction, too_far
from rollwright.engine.systems.onlywar.turns.actions import (
    FREE,
    FULL,
    HALF,
    MOVE,
    CharacterAction,
    actions_spent,
    take_action,
)
from rollwright.engine.systems.onlywar.turns.engagement import engaged_with, leave_melee
from rollwright.engine.systems.onlywar.turns.extra_attacks import FULL_MOVE
from rollwright.engine.systems.onlywar.turns.stances import BRACE
from rollwright.engine.systems.onlywar.vehicles.occupants import vehicle_of
from rollwright.engine.systems.onlywar.weapons.qualities import Quality

COVER_ON_ARRIVAL = Change(
    2,
    "A move that ends on a piece of cover takes cover there, and getting behind cover within reach after a move takes "
    "no further action.",
)
MOVEMENT = Rule(
    "onlywar.movement",
    "Movement",
    "A half move is the Agility bonus in metres, adjusted by size. A full move is twice that, a charge three times "
    "and a run six. Disengaging is a full action for a half move.",
    changes=(COVER_ON_ARRIVAL,),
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


HALF_MOVES = {Pace.HALF: 1, Pace.FULL: 2, Pace.RUN: 6, Pace.DISENGAGE: 1}
_PACE_WORDS = {1: "half_move", 2: "full_move", 3: "charge", 6: "run"}


class Move(CharacterAction, frozen=True, kw_only=True, tag="move"):
    """Move on foot. The `half` pace is a half action, and the others are full actions.

    Give `to` if the table uses positions, and `cover` to end the move behind cover.
    """

    checks = ("fear",)

    pace: Pace = Pace.HALF
    to: Position | None = None
    cover: Name | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        if actor.has("pinned") and cover_of(actor) and not (self.cover or actor.has("fleeing")):
            table.refuse_or_override(actor, PINNED, f"{actor.name} is pinned, and must stay in cover")
        if actor.has("frenzied") and engaged_with(actor):
            table.refuse_or_override(actor, FRENZY, f"{actor.name} is in a frenzy, and will not leave the melee")
        cover = table.find(self.cover, Cover) if self.cover else None
        take_action(actor, MOVE, HALF if self.pace is Pace.HALF else FULL)
        to = position(table, self.to, "to") or (_spot_beside(actor, cover, HALF_MOVES[self.pace]) if cover else None)
        cover = cover or _cover_at(table, to)
        if not (knows(actor, Talent.FEARLESS) and engaged_with(actor) and table.has_fix(FULL_PARTY)):
            _go(actor, self.pace, to, cover)
            return
        retreat, rehearsal = (
            RetreatTest(piece=actor.id, pace=self.pace, to=to, cover=cover.id if cover else None),
            table.rehearsal(),
        )
        # Try the move first, so that an impossible one is refused before any dice are rolled.
        retreat.apply_result(rehearsal, Result(0, 0, 1))
        roll_test(table, retreat, "fear", Characteristic.WILLPOWER, [Modifier(FEARLESS, 0, "to retreat")])


class RetreatTest(PendingTest, frozen=True, kw_only=True, tag="retreating"):
    """The Willpower test that a Fearless character needs to leave a melee."""

    pace: Pace
    to: Place | None
    cover: Name | None

    def involved(self) -> Iterable[str]:
        return filter(None, [self.cover])

    def apply_result(self, table: Referee, result: Result) -> None:
        if result.passed:
            _go(table.piece(self.piece), self.pace, self.to, table.piece(self.cover) if self.cover else None)
        else:
            table.piece(self.piece).tell("stays", "will not back down", FEARLESS)


def _go(actor: Fighter, pace: Pace, to: Place | None, cover: Piece[Cover] | None) -> None:
    travel(actor, to, HALF_MOVES[pace], pace is Pace.DISENGAGE)
    if pace is Pace.RUN:
        actor.gain("running", RUN, until=Moment.TURN_START)
    if pace is Pace.FULL and actor.is_acting and knows(actor, Talent.HIP_SHOOTING):
        actor.facts.set(FULL_MOVE, True, until=Moment.TURN_END)
    if cover:
        get_behind(actor, cover)
    actor.tell("moved", "moves behind" if cover else "moves", MOVEMENT, cover)


class TakeCover(CharacterAction, frozen=True, kw_only=True, tag="take_cover"):
    """Get behind cover that is within a half move, or leave cover with `cover: null`. A half action."""

    cover: Name | None

    def do(self, table: Referee, actor: Fighter) -> None:
        take_action(actor, MOVE, FREE if self._ends_a_move(table, actor) else HALF)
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

    def _ends_a_move(self, table: Referee, actor: Fighter) -> bool:
        """Whether the character has just moved up to this cover."""
        if not (self.cover and MOVE in actions_spent(actor) and table.has_fix(COVER_ON_ARRIVAL)) or cover_of(actor):
            return False
        place = table.find(self.cover, Cover).at
        return bool(actor.at and place) and not too_far(actor, actor.at, place)


def _cover_at(table: Referee, place: Place | None) -> Piece[Cover] | None:
    """The cover that stands at this very position, if any is left of it."""
    here = (each for each in table.pieces() if each.at == place) if place and table.has_fix(COVER_ON_ARRIVAL) else ()
    return next((each for each in here if each.kind == "cover" and not each.hidden and each.track("armour") > 0), None)


def cannot_run(piece: Fighter) -> bool:
    return any(map(piece.has, ("limping", "crawling", "wounded", "useless:right_leg", "useless:left_leg")))


def half_move(piece: Fighter) -> Fraction:
    """How many metres the character can go in a half action."""
    if piece.has("crawling"):
        return Fraction(1)
    agility, least = bonus(piece, Characteristic.AGILITY), int(piece.table.has_fix(FULL_PARTY))
    size = Modifier(SIZE, max(piece.sheet.size - AVERAGE, least - agility))
    metres = Fraction(max(0, Stat("move", piece, agility, given=[size]).value)) or Fraction(1, 2)
    slowed = any(map(piece.has, ("slowed", "prone", "useless:right_leg", "useless:left_leg")))
    return metres / 2 if slowed else metres


def pace_distance(piece: Fighter, half_moves: int) -> Fraction:
    """How many metres the character can go at a pace that is this many half moves."""
    metres = half_moves * half_move(piece)
    changed = Stat("pace_distance", piece, int(metres), None, Situation(using=(_PACE_WORDS[half_moves],)))
    return max(Fraction(0), metres + changed.value - changed.base)


def travel(piece: Fighter, to: tuple[int, ...] | None, half_moves: int, disengaging: bool = False) -> None:
    """Check that the move is possible, leave any cover and melee, and go to `to` if it is given."""
    table = piece.table
    if vehicle_of(piece):
        raise illegal(MOVEMENT, f"{piece.name} is aboard a vehicle. Disembark first")
    if half_moves > 2 and cannot_run(piece):
        table.refuse_or_override(piece, INJURIES, f"{piece.name} cannot run or charge")
    if half_moves > 2 and piece.has("prone"):
        table.refuse_or_override(piece, prone_rule(table), f"{piece.name} must stand up first")
    usual, squared = pace_distance(piece, half_moves), squared_distance(piece.at, to) or 0
    most = 2 * usual if half_moves == HALF_MOVES[Pace.RUN] and knows(piece, Talent.SPRINT) else usual
    if table.in_combat and squared > most**2:
        table.refuse_or_override(piece, MOVEMENT, f"{piece.name} can go only {Length(most).stored()} m")
    if table.in_combat and most > usual and squared > usual**2:
        _sprint(piece)
    if to is not None:
        follow(piece, to)
        piece.move_to(to)
    if piece.has("in_smoke"):
        piece.lose("in_smoke", Quality.SMOKE.rule)
    let_go(piece)
    piece.facts.clear("cover")
    leave_melee(piece, disengaging)
    if any(weapon.category is Category.HEAVY for weapon in piece.sheet.weapons.values()):
        piece.gain("unbraced", BRACE)


def _sprint(piece: Fighter) -> None:
    if piece.has("winded"):
        add_fatigue(piece, 1, Talent.SPRINT.rule)
    piece.gain("winded", Talent.SPRINT.rule, rounds=2)


def _spot_beside(piece: Fighter, cover: Piece[Cover], half_moves: int) -> Place | None:
    """A position within reach of the cover. None if the piece is already in reach or cannot get there."""
    if not (piece.at and cover.at and (distance := too_far(piece, piece.at, cover.at))) or cover.hidden:
        return None
    metres = min(pace_distance(piece, half_moves), Fraction(isqrt(int(distance.squared)) - 1))
    spot = along(piece.at, direction(piece.at, cover.at), metres)
    return None if too_far(piece, spot, cover.at) else spot
