"""`Piece`, through which rules read and change a character, a vehicle or anything else on the table."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rollwright.engine.abilities.book import ITEM, Abilities, AbilityBook
from rollwright.engine.base.core_rules import EXPIRY
from rollwright.engine.base.parsing import IdentityKey, stored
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

# The facts that list a piece's groups: the public group of copies that it was added with, and those the GM named.
COPIES, GROUPS = "copy_of", "groups"
# The group of all the players' characters, unless the GM has used that name for another.
PARTY = "party"

S_co = TypeVar("S_co", bound=Sheet, covariant=True)


class Piece(Generic[S_co]):
    """A piece on the table, as rules see it. Get one from the `Referee`, for example with `table.find`.

    Its properties always show the current state. Each method that changes it logs an event for the seats that may see
    the change, and its `rule` argument is the rule that the log cites as the cause.

    A piece has a `sheet` of statistics, `tracks` (counters such as damage), `conditions` (such as prone) and `facts`
    (anything else that the rules need to remember). A track or condition of an item is named like `ammo:lasgun`.
    """

    # The parsed sheet and the indexed abilities, each after what it was worked out from.
    _parsed: tuple[JsonObject | None, Any] = None, None
    _indexed: tuple[object, object, object, dict[tuple[str, ...], Abilities]] = None, None, None, {}

    def __init__(self, table: "Referee", piece_id: str) -> None:
        self.table = table
        self.id = piece_id

    @property
    def facts(self) -> Facts:
        return Facts(self.table, self.id)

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
        """The seat of the player who controls it, or None if it is the GM's."""
        return self.state.owner

    @property
    def hidden(self) -> bool:
        """Whether it is hidden from everyone except its owner and the GM."""
        return self.state.hidden

    @property
    def at(self) -> tuple[int, ...] | None:
        """Its position in stored units (see `System.scale`), or None if it has none."""
        return self.state.at

    @property
    def conditions(self) -> Mapping[str, ev.Condition]:
        """Its conditions by name. Each has a `rule`, `level`, `until` and `rounds`."""
        return self.state.conditions

    @property
    def sheet(self) -> S_co:
        """Its sheet, as an instance of the game's `Sheet` subclass."""
        if self._parsed[0] is not (sheet := self.table.state.pieces[self.id].sheet):
            self._parsed = sheet, self.table.system.parse_sheet(sheet)
        parsed: S_co = self._parsed[1]
        return parsed

    def listed_abilities(self, item: tuple[str, ...] = ()) -> Abilities:
        """The abilities on its sheet, with those of an `item`. Games use `abilities_of`, which adds granted ones."""
        state, (sheet, rules, options, by_item) = self.table.state, self._indexed
        if sheet is not state.pieces[self.id].sheet or rules is not state.rules or options is not state.options:
            sheet = state.pieces[self.id].sheet
            by_item = _abilities_by_item(self.table.ability_book, IdentityKey(sheet))
            self._indexed = sheet, state.rules, state.options, by_item
        if (found := by_item.get(item)) is None:
            found = by_item[item] = self.table.ability_book.held((*self.sheet.abilities().items(), (ITEM, item)))
        return found

    @property
    def visible_to(self) -> str:
        """The audience that can see that it exists, along with its name, position and conditions."""
        return visible_to(self.table.state.pieces[self.id])

    # Its name in version 0.2, kept so that older plugins still work.
    face_audience = visible_to

    @property
    def sheet_audience(self) -> str:
        """The audience that can see its sheet, tracks and rolls."""
        return sheet_audience(state := self.table.state, state.pieces[self.id])

    @property
    def is_acting(self) -> bool:
        """Whether it is this piece's turn in a combat."""
        return self.table.state.combat is not None and self.id in self.table.state.combat.acting

    @property
    def copy_of(self) -> str | None:
        """The name of the group of copies that it was added with, such as `boy` for `boy2`. Otherwise None."""
        return (self.facts.get(COPIES, tuple[str, ...]) or (None,))[0]

    def rewrite(self, sheet: Sheet) -> None:
        """Replace its sheet."""
        if self.table.system.parse_sheet(written := stored(sheet)) != self.sheet:
            self.table.emit(self.sheet_audience, ev.SheetSet(self.id, written))

    def move_to(self, at: tuple[int, ...] | None) -> None:
        """Set its position, in stored units. No movement rule is checked."""
        if at != self.state.at:
            self.table.emit(self.visible_to, ev.PieceMoved(self.id, at))

    @property
    def tracks(self) -> Mapping[str, int]:
        return self.state.tracks

    def track(self, name: str) -> int:
        """The value of a track, or 0 if it has never been set."""
        return self.table.state.pieces[self.id].tracks.get(name, 0)

    def set_track(self, name: str, value: int, rule: Rule) -> None:
        if self.state.tracks.get(name) != value:
            self.table.emit(self.sheet_audience, ev.TrackChanged(self.id, name, self.track(name), value, rule.id))

    def change_track(self, name: str, amount: int, rule: Rule) -> None:
        """Add `amount`, which may be negative, to a track."""
        if amount:
            self.set_track(name, self.track(name) + amount, rule)

    def has(self, condition: str) -> bool:
        held = condition in self.table.state.pieces[self.id].conditions
        return held and condition.partition(":")[0] not in self.table.later_conditions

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
        """Give it a condition, or replace the level and duration of one that it already has.

        The condition ends at the moment `until`. With `rounds`, it lasts for that many of the piece's turns, counting
        the current turn if the piece is acting. With neither, it lasts until `lose` is called.
        """
        if rounds is not None and until is None:
            until = ev.Moment.TURN_START if self.is_acting else ev.Moment.TURN_END
        old = self.state.conditions.get(condition)
        if old is None or (old.level, old.until, old.rounds) != (level, until, rounds):
            self.table.emit(self.visible_to, ev.ConditionGained(self.id, condition, rule.id, level, until, rounds))

    def lose(self, condition: str, rule: Rule) -> None:
        """End a condition, if it has it."""
        if condition in self.state.conditions:
            self.table.emit(self.visible_to, ev.ConditionLost(self.id, condition, rule.id))

    def expire(self, moment: ev.Moment) -> None:
        """Count down or end the conditions and facts that last until this moment."""
        for name, condition in sorted(self.table.state.pieces[self.id].conditions.items()):
            if condition.until is moment and condition.rounds and condition.rounds > 1:
                self.table.emit(self.visible_to, ev.ConditionAged(self.id, name, condition.rounds - 1))
            elif condition.until is moment:
                self.lose(name, EXPIRY)
        self.facts.expire(moment)

    def audience_against(self, other: "Piece[Any] | None") -> str:
        """The audience for its rolls against `other`: those who see both this piece's sheet and `other`."""
        return narrowest(self.sheet_audience, other.visible_to) if other else self.sheet_audience

    def roll(self, purpose: str, count: int, sides: int, against: "Piece[Any] | None" = None) -> tuple[int, ...]:
        """Roll and log `count` dice with `sides` sides, and return their faces.

        `purpose` says what they are for, and must be one of `System.purposes` or the name of a check. If the roll is
        `against` another piece, it is kept from the seats that cannot see that piece.
        """
        return self.table.roll(purpose, count, sides, self.audience_against(against), self.id)

    def roll_sum(self, purpose: str, dice: DiceSum) -> int:
        """Roll and log a sum such as `1d10+3`, as returned by `parse_sum`, and return its total."""
        if not dice.dice:
            return dice.bonus
        total = dice.total(lambda count, sides: self.roll(purpose, count, sides))
        self.table.emit(self.sheet_audience, ev.RollTotalled(str(dice), total, purpose, self.id))
        return total

    def roll_expr(self, purpose: str, expr: str, label: str = "", dialect: Dialect | None = None) -> Fraction:
        """Roll and log any dice expression, and return its total. `dialect` defaults to the table's notation."""
        return roll_formula(
            self.table, read_at(self.table, expr, dialect), purpose, label, self.sheet_audience, self.id
        )

    def tell(self, outcome: str, text: str, rule: Rule, against: "Piece[Any] | None" = None) -> None:
        """Log something that the piece visibly does or suffers, for everyone who can see both it and `against`.

        `outcome` is a short id for programs, such as "hit". `text` is shown after the piece's name and before the name
        of `against`, as in "Kara hits Ork". It must not name any other piece or reveal a secret.
        """
        audience = narrowest(self.visible_to, against.visible_to) if against else self.visible_to
        self.table.emit(audience, ev.OutcomeTold(self.id, outcome, text, rule.id, against.id if against else None))

    def note(self, outcome: str, text: str, rule: Rule, against: "Piece[Any] | None" = None) -> None:
        """Like `tell`, but only for those who can see this piece's sheet, so the text may include its numbers.

        With `against`, they must also be able to see that piece. Its name is not added to the text.
        """
        self.table.emit(self.audience_against(against), ev.OutcomeTold(self.id, outcome, text, rule.id))


@lru_cache(maxsize=4096)
def _abilities_by_item(book: AbilityBook, sheet: IdentityKey) -> dict[tuple[str, ...], Abilities]:
    """Where a sheet's indexed abilities are kept from one command to the next."""
    return {}
