"""Any other game: pieces with tracks and conditions of any name, initiative and rolls. People apply the rules."""

from collections.abc import Mapping, Sequence
from math import floor
from typing import Any

from rollwright.engine import (
    Action,
    Dialect,
    Moment,
    Name,
    Number,
    Origin,
    Piece,
    Position,
    Referee,
    Rule,
    Sheet,
    System,
    Text,
    Turns,
    invalid,
    position,
    read_roll,
    unknown,
    within,
)

_MOST_CONDITIONS = 200

OWN = Rule(
    "freeform.own",
    "Kept by its owner",
    "A player keeps their own pieces' tracks, conditions and place.",
    Origin.DEFAULT,
)
INITIATIVE = Rule(
    "freeform.initiative",
    "Initiative",
    "Each piece rolls as its sheet says, rounded down. Ties keep the order in which they joined.",
    Origin.DEFAULT,
    values=("highest_first", "lowest_first"),
)


class Figure(Sheet, frozen=True, tag="figure"):
    """`rolls` are its usual rolls by name. `initiative` is a roll that means the same in both dialects."""

    tracks: dict[Name, Number] = {}
    rolls: dict[Name, Text] = {}
    initiative: Number | Text = "1d20"
    notes: Text = ""

    def check(self) -> None:
        with within("initiative"):
            read_roll(str(self.initiative), None)

    def starting_tracks(self) -> Mapping[str, int]:
        return self.tracks


class Anytime(Action, frozen=True, kw_only=True):
    needs_turn = False


class RollFor(Anytime, frozen=True, tag="roll_for"):
    """Make one of the actor's `rolls` by name, or roll `expr`, for those who see its sheet."""

    roll: Name | None = None
    expr: Text = ""
    dialect: Dialect | None = None
    label: Text = ""

    def act(self, table: Referee, actor: Piece[Figure]) -> None:
        if bool(self.roll) == bool(self.expr):
            raise invalid("give either a roll's name or an expr")
        if self.roll and self.roll not in actor.sheet.rolls:
            raise unknown("roll", self.roll, actor.sheet.rolls, "roll")
        expr = actor.sheet.rolls[self.roll] if self.roll else self.expr
        actor.roll_expr("roll", expr, self.label or self.roll or "", self.dialect)


class Adjust(Anytime, frozen=True, tag="adjust"):
    """Raise or lower one of the actor's tracks."""

    track: Name
    by: Number

    def act(self, table: Referee, actor: Piece[Figure]) -> None:
        if self.track not in actor.tracks:
            raise unknown("track", self.track, actor.tracks, "track")
        actor.change_track(self.track, self.by, OWN)


class Mark(Anytime, frozen=True, tag="mark"):
    """Give the actor a condition, or end it."""

    condition: Name
    active: bool = True

    def act(self, table: Referee, actor: Piece[Figure]) -> None:
        if not self.active:
            actor.lose(self.condition, OWN)
        elif self.condition in actor.conditions or len(actor.conditions) < _MOST_CONDITIONS:
            actor.gain(self.condition, OWN)
        else:
            raise invalid(f"{actor.name} already has {_MOST_CONDITIONS} conditions")


class Move(Anytime, frozen=True, tag="move"):
    """Put the actor anywhere."""

    to: Position

    def act(self, table: Referee, actor: Piece[Figure]) -> None:
        actor.move_to(position(table, self.to, "to"))


class SetInitiative(Anytime, frozen=True, tag="set_initiative"):
    """Set the actor's initiative: in combat from the next round on, and otherwise for the next combat."""

    value: Number

    def act(self, table: Referee, actor: Piece[Figure]) -> None:
        actor.facts.set("initiative", self.value, until=Moment.COMBAT_END)
        actor.note("initiative", f"has initiative {self.value}", INITIATIVE)


class Initiative(Turns):
    def arrange(
        self, table: Referee, order: Sequence[Piece[Any]], joining: Sequence[Piece[Any]]
    ) -> Sequence[Piece[Any]]:
        for piece in (each for each in joining if "initiative" not in each.facts):
            total = piece.roll_expr("initiative", str(piece.sheet.initiative), "initiative", "foundry")
            piece.facts.set("initiative", floor(total), until=Moment.COMBAT_END)
        sign = -1 if table.option(INITIATIVE) == "highest_first" else 1

        def rank(piece: Piece[Any]) -> int:
            return sign * (piece.facts.get("initiative", int) or 0)

        arranged = list(order) if joining else sorted(order, key=rank)
        for piece in joining:
            arranged.insert(sum(rank(each) <= rank(piece) for each in arranged), piece)
        return arranged


SYSTEM = System(
    id="freeform",
    title="any other game",
    version=1,
    sheets=(Figure,),
    commands=(RollFor, Adjust, Mark, Move, SetInitiative),
    rules=(OWN, INITIATIVE),
    purposes=("initiative",),
    turns=Initiative(),
    unit="units",
    scale=10,
    bars=lambda piece: {
        name: (piece.track(name), most) for name, most in sorted(piece.sheet.tracks.items()) if most > 0
    },
)
