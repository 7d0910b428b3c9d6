"""A piece as the rules handle it: always current, and each change told to the right audience."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from rollwright.engine.base.core_rules import EXPIRY
from rollwright.engine.base.parsing import stored
from rollwright.engine.base.rules import Rule
from rollwright.engine.decide.facts import Facts
from rollwright.engine.decide.free_rolls import read_at, roll_formula
from rollwright.engine.notation import Dialect, DiceSum
from rollwright.engine.state.model import PieceState
from rollwright.engine.state.sheets import Sheet
from rollwright.engine.state.visibility import sheet_audience, visible_to
from rollwright.events import catalogue as ev
from rollwright.events.audience import narrowest
from rollwright.events.canonical import JsonObject

if TYPE_CHECKING:
    from rollwright.engine.decide.referee import Referee

# The facts that name a piece's groups: that of its copies, which is public, and those that the GM gave it.
COPIES, GROUPS = "copy_of", "groups"

S_co = TypeVar("S_co", bound=Sheet, covariant=True)


class Piece(Generic[S_co]):
    def __init__(self, table: "Referee", piece_id: str) -> None:
        self.table = table
        self.id = piece_id
        self.facts = Facts(table, piece_id)
        self._parsed: tuple[JsonObject | None, S_co] = None, cast(S_co, None)

    @property
    def state(self) -> PieceState:
        return self.table.state.pieces[self.id]

    @property
    def name(self) -> str:
        return self.state.name

    @property
    def kind(self) -> str:
        """The tag of its sheet."""
        return str(self.state.sheet["kind"])

    @property
    def owner(self) -> str | None:
        return self.state.owner

    @property
    def hidden(self) -> bool:
        return self.state.hidden

    @property
    def at(self) -> tuple[int, ...] | None:
        return self.state.at

    @property
    def conditions(self) -> Mapping[str, ev.Condition]:
        """Each with its `rule`, `level`, `until` and `rounds`."""
        return self.state.conditions

    @property
    def sheet(self) -> S_co:
        if self._parsed[0] is not (sheet := self.table.state.pieces[self.id].sheet):
            self._parsed = sheet, cast(S_co, self.table.system.parse_sheet(sheet))
        return self._parsed[1]

    @property
    def visible_to(self) -> str:
        return visible_to(self.state)

    # The name in 0.2.
    face_audience = visible_to

    @property
    def sheet_audience(self) -> str:
        return sheet_audience(self.table.state, self.state)

    @property
    def is_acting(self) -> bool:
        """Whether a combat is on and it is this piece's turn."""
        return self.table.state.combat is not None and self.id in self.table.state.combat.acting

    @property
    def copy_of(self) -> str | None:
        """The id under which it was added with other copies."""
        return (self.facts.get(COPIES, tuple[str, ...]) or (None,))[0]

    def rewrite(self, sheet: Sheet) -> None:
        if self.table.system.parse_sheet(written := stored(sheet)) != self.sheet:
            self.table.emit(self.sheet_audience, ev.SheetSet(self.id, written))

    def move_to(self, at: tuple[int, ...] | None) -> None:
        if at != self.state.at:
            self.table.emit(self.visible_to, ev.PieceMoved(self.id, at))

    @property
    def tracks(self) -> Mapping[str, int]:
        return self.state.tracks

    def track(self, name: str) -> int:
        return self.table.state.pieces[self.id].tracks.get(name, 0)

    def set_track(self, name: str, value: int, rule: Rule) -> None:
        if self.state.tracks.get(name) != value:
            self.table.emit(self.sheet_audience, ev.TrackChanged(self.id, name, self.track(name), value, rule.id))

    def change_track(self, name: str, amount: int, rule: Rule) -> None:
        if amount:
            self.set_track(name, self.track(name) + amount, rule)

    def has(self, condition: str) -> bool:
        return condition in self.table.state.pieces[self.id].conditions

    def level(self, condition: str) -> int:
        """A condition's level: 0 without the condition, and 1 if it has no level."""
        return (self.state.conditions[condition].level or 1) if self.has(condition) else 0

    def gain(
        self,
        condition: str,
        rule: Rule,
        level: int | None = None,
        until: ev.Moment | None = None,
        rounds: int | None = None,
    ) -> None:
        """With `rounds`, it lasts through that many of the piece's turns, a current one included."""
        if rounds is not None and until is None:
            until = ev.Moment.TURN_START if self.is_acting else ev.Moment.TURN_END
        old = self.state.conditions.get(condition)
        if old is None or (old.level, old.until, old.rounds) != (level, until, rounds):
            self.table.emit(self.visible_to, ev.ConditionGained(self.id, condition, rule.id, level, until, rounds))

    def lose(self, condition: str, rule: Rule) -> None:
        if self.has(condition):
            self.table.emit(self.visible_to, ev.ConditionLost(self.id, condition, rule.id))

    def expire(self, moment: ev.Moment) -> None:
        """Count down or end what lasts until this moment."""
        for name, condition in sorted(self.state.conditions.items()):
            if condition.until is moment and condition.rounds and condition.rounds > 1:
                self.table.emit(self.visible_to, ev.ConditionAged(self.id, name, condition.rounds - 1))
            elif condition.until is moment:
                self.lose(name, EXPIRY)
        self.facts.expire(moment)

    def audience_against(self, other: "Piece[Any] | None") -> str:
        """Who sees this piece's rolls against another: those who see its sheet, and see the other at all."""
        return narrowest(self.sheet_audience, other.visible_to) if other else self.sheet_audience

    def roll(self, purpose: str, count: int, sides: int, against: "Piece[Any] | None" = None) -> tuple[int, ...]:
        return self.table.roll(purpose, count, sides, self.audience_against(against), self.id)

    def roll_sum(self, purpose: str, dice: DiceSum) -> int:
        if not dice.dice:
            return dice.bonus
        total = dice.total(lambda count, sides: self.roll(purpose, count, sides))
        self.table.emit(self.sheet_audience, ev.RollTotalled(str(dice), total, purpose, self.id))
        return total

    def roll_expr(self, purpose: str, expr: str, label: str = "", dialect: Dialect | None = None) -> Fraction:
        """Any roll, in that dialect or else the table's."""
        return roll_formula(
            self.table, read_at(self.table, expr, dialect), purpose, label, self.sheet_audience, self.id
        )

    def tell(self, outcome: str, text: str, rule: Rule, against: "Piece[Any] | None" = None) -> None:
        """Tell all who can see this piece, and `against`. The text must name no other piece and no secret."""
        audience = narrowest(self.visible_to, against.visible_to) if against else self.visible_to
        self.table.emit(audience, ev.OutcomeTold(self.id, outcome, text, rule.id, against.id if against else None))

    def note(self, outcome: str, text: str, rule: Rule, against: "Piece[Any] | None" = None) -> None:
        """Tell only those who see this piece's sheet, or with `against`, its rolls against that piece."""
        self.table.emit(self.audience_against(against), ev.OutcomeTold(self.id, outcome, text, rule.id))
