"""A system for any other game. It tracks pieces, initiative and rolls, and the people at the table apply the rules."""

from collections.abc import Iterator, Mapping, Sequence
from math import floor
from typing import Any

from rollwright.engine import (
    Action,
    Change,
    Controls,
    Dialect,
    GmHooks,
    Harm,
    Intent,
    Moment,
    Name,
    Number,
    Offer,
    Origin,
    Piece,
    PieceStatus,
    Position,
    Referee,
    Rule,
    Section,
    Sheet,
    SheetForms,
    System,
    Text,
    Turns,
    in_words,
    invalid,
    name_key,
    position,
    read_roll,
    spoken,
    typed_position,
    unknown,
    within,
)

_MAX_CONDITIONS = 200
_HIT_POINT_NAMES = ("hp", "hitpoints", "health", "wounds", "life")

OWNER_EDITS = Rule(
    "freeform.own",
    "Changed by its owner",
    "Players update the tracks, conditions and positions of their own pieces.",
    Origin.DEFAULT,
)
HITS_HIT_POINTS = Change(2, "Damage and healing change a piece's hit points, if it has such a track.")
HIT_POINTS = Rule(
    "freeform.hit-points",
    "Hit points",
    "Damage comes off the track called hit points, HP, health, wounds or life, or else off the piece's only track. "
    "Healing restores it, up to its starting value. Without such a track, damage is counted up.",
    Origin.DEFAULT,
    changes=(HITS_HIT_POINTS,),
)
INITIATIVE = Rule(
    "freeform.initiative",
    "Initiative",
    "Each piece rolls the initiative on its sheet, rounded down. Tied pieces act in the order in which they joined.",
    Origin.DEFAULT,
    values=("highest_first", "lowest_first"),
)


class FreeformSheet(Sheet, frozen=True, tag="figure"):
    """A character or other piece.

    `tracks` has its numbers, such as hit points, with their starting values. `rolls` has its usual rolls by name.
    `initiative` is a number, or a roll that means the same in Foundry and Roll20.
    """

    tracks: dict[Name, Number] = {}
    rolls: dict[Name, Text] = {}
    initiative: Number | Text = "1d20"
    notes: Text = ""

    def check(self) -> None:
        with within("initiative"):
            read_roll(str(self.initiative), None)

    def starting_tracks(self) -> Mapping[str, int]:
        return self.tracks


class AnytimeAction(Action, frozen=True, kw_only=True):
    """An action that a piece can take at any time, even outside its turn."""

    needs_turn = False


class RollFor(AnytimeAction, frozen=True, tag="roll_for"):
    """Make a `roll` from the piece's sheet, or roll the dice in `expr`. Anyone who can see the sheet sees the roll."""

    roll: Name | None = None
    expr: Text = ""
    dialect: Dialect | None = None
    label: Text = ""

    def act(self, table: Referee, actor: Piece[FreeformSheet]) -> None:
        if bool(self.roll) == bool(self.expr):
            raise invalid("give either the name of a `roll` on the sheet, or an `expr` such as 1d20+5")
        if self.roll and self.roll not in actor.sheet.rolls:
            raise unknown("roll", self.roll, actor.sheet.rolls, "roll")
        expr = actor.sheet.rolls[self.roll] if self.roll else self.expr
        actor.roll_expr("roll", expr, self.label or self.roll or "", self.dialect)


class Adjust(AnytimeAction, frozen=True, tag="adjust"):
    """Raise or lower one of the piece's tracks, such as its hit points."""

    track: Name
    by: Number

    def act(self, table: Referee, actor: Piece[FreeformSheet]) -> None:
        if self.track not in actor.tracks:
            raise unknown("track", self.track, actor.tracks, "track")
        actor.change_track(self.track, self.by, OWNER_EDITS)


class Mark(AnytimeAction, frozen=True, tag="mark"):
    """Give the piece a condition, or remove one with `active: false`."""

    condition: Name
    active: bool = True

    def act(self, table: Referee, actor: Piece[FreeformSheet]) -> None:
        if not self.active:
            actor.lose(self.condition, OWNER_EDITS)
        elif self.condition in actor.conditions or len(actor.conditions) < _MAX_CONDITIONS:
            actor.gain(self.condition, OWNER_EDITS)
        else:
            raise invalid(f"{actor.name} already has {_MAX_CONDITIONS} conditions; remove one first")


class Move(AnytimeAction, frozen=True, tag="move"):
    """Move the piece to any position."""

    to: Position

    def act(self, table: Referee, actor: Piece[FreeformSheet]) -> None:
        actor.move_to(position(table, self.to, "to"))


class SetInitiative(AnytimeAction, frozen=True, tag="set_initiative"):
    """Set the piece's initiative. In combat it counts from the next round, and otherwise in the next combat."""

    value: Number

    def act(self, table: Referee, actor: Piece[FreeformSheet]) -> None:
        actor.facts.set("initiative", self.value, until=Moment.COMBAT_END)
        actor.note("initiative", f"has initiative {self.value}", INITIATIVE)


class Initiative(Turns):
    """Orders turns by initiative, which each piece rolls once when it joins the combat."""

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


class HitPoints(GmHooks):
    """Applies the GM's damage and healing to the track that holds a piece's hit points."""

    def damage(self, piece: Piece[FreeformSheet], harm: Harm) -> None:
        if track := _hit_points(piece):
            piece.change_track(track, -harm.roll(), HIT_POINTS)
        else:
            super().damage(piece, harm)

    def heal(self, piece: Piece[FreeformSheet], amount: int) -> None:
        if track := _hit_points(piece):
            piece.change_track(track, min(amount, max(0, piece.sheet.tracks[track] - piece.track(track))), HIT_POINTS)
        else:
            super().heal(piece, amount)


def _hit_points(piece: Piece[FreeformSheet]) -> str | None:
    tracks = {name_key(name): name for name, most in piece.sheet.tracks.items() if most > 0 and name != "damage"}
    keys = [*filter(tracks.__contains__, _HIT_POINT_NAMES), *(tracks if len(tracks) == 1 else ())]
    return tracks[keys[0]] if keys and piece.table.has_fix(HITS_HIT_POINTS) else None


class FreeformControls(Controls):
    """Offers each roll on a piece's sheet, and the ways of keeping its tracks and conditions."""

    def actions(self, piece: Piece[FreeformSheet], intent: Intent) -> Iterator[Offer]:
        if intent.to:
            yield Offer("Move", {"type": "move", "to": typed_position(piece.table, intent.to)}, usual=True, icon="move")
            return
        for name in sorted(piece.sheet.rolls):
            yield Offer(f"Roll {spoken(name)}", {"type": "roll_for", "roll": name}, "Rolls", usual=True, icon="dice")
        yield Offer("Roll something else", {"type": "roll_for"}, "Rolls", needs=["expr"], fields=["label"], icon="dice")
        for name in sorted(piece.tracks):
            yield Offer(
                f"Change {spoken(name)}", {"type": "adjust", "track": name}, needs=["by"], usual=True, icon="heal"
            )
        yield Offer("Add a condition", {"type": "mark"}, needs=["condition"], usual=True, icon="flag")
        conditions = {"condition": in_words(sorted(piece.conditions))}
        yield Offer(
            "End a condition", {"type": "mark", "active": False}, needs=["condition"], choices=conditions, usual=True
        )
        yield Offer("Set initiative", {"type": "set_initiative"}, needs=["value"])
        yield Offer("Move", {"type": "move"}, needs=["to"], icon="move")

    def status(self, piece: Piece[FreeformSheet]) -> PieceStatus:
        return PieceStatus(tracks=[name for name in sorted(piece.tracks) if piece.sheet.tracks.get(name, 0) <= 0])


class FreeformSheets(SheetForms):
    """Lists the sheet's rolls, so that a click makes one."""

    sections = (
        Section("Tracks", ["tracks"], "rows"),
        Section("Rolls", ["rolls", "initiative"]),
        Section("Notes", ["notes"]),
    )

    def rolls(self, sheet: FreeformSheet) -> Mapping[str, dict[str, Any]]:
        return {f"rolls.{name}": {"type": "roll_for", "roll": name} for name in sheet.rolls}


SYSTEM = System(
    id="freeform",
    title="any other game",
    version=2,
    reproduces_from=1,
    sheets=(FreeformSheet,),
    commands=(RollFor, Adjust, Mark, Move, SetInitiative),
    rules=(OWNER_EDITS, HIT_POINTS, INITIATIVE),
    by_hand=HitPoints(),
    controls=FreeformControls(),
    sheet_forms=FreeformSheets(),
    purposes=("initiative",),
    turns=Initiative(),
    unit="units",
    scale=10,
    bars=lambda piece: {
        name: (piece.track(name), most) for name, most in sorted(piece.sheet.tracks.items()) if most > 0
    },
)
