"""Tests that the GM calls for, alone or against another."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine import Modifier, Name, Number, Referee, Rule, Word, illegal, refuse_near_misses
from rollwright.engine.systems.onlywar.character.characteristics import bonus
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter
from rollwright.engine.systems.onlywar.character.size import size_to_hide
from rollwright.engine.systems.onlywar.character.terms import SKILLS, Characteristic
from rollwright.engine.systems.onlywar.checks.d100 import DIFFICULTY, Result, Trial, attempt, skill
from rollwright.engine.systems.onlywar.movement.prone import while_prone
from rollwright.engine.systems.onlywar.turns.actions import Deed

OPPOSED = Rule(
    "onlywar.opposed",
    "Opposed test",
    "A pass beats a failure. Between passes, more degrees win, then the higher bonus, then the lower roll. "
    "If both fail, neither wins.",
)


class Side(Struct, frozen=True):
    piece: Name
    check: str
    characteristic: Characteristic
    skill: str | None = None
    modifier: int = 0

    def roll(self, table: Referee, trial: Trial, against: Fighter | None = None) -> None:
        piece: Fighter = table.piece(self.piece)
        modifiers = (
            Modifier(DIFFICULTY, self.modifier) if self.modifier else None,
            skill(piece, self.skill) if self.skill else None,
            size_to_hide(piece) if self.skill == "stealth" else None,
            while_prone(piece, -10) if self.characteristic is Characteristic.WEAPON_SKILL else None,
        )
        attempt(table, trial, self.check, self.characteristic, modifiers, against)


class Tested(Trial, frozen=True, kw_only=True, tag="tested"):
    def settle(self, table: Referee, result: Result) -> None:
        piece = table.piece(self.piece)
        if piece.sheet_audience != piece.visible_to:
            outcome, verb = ("passed", "passes") if result.passed else ("failed", "fails")
            piece.tell(outcome, f"{verb} a test", DIFFICULTY)


class Contest(Trial, frozen=True, kw_only=True, tag="contest"):
    """`first` rolls, and its result is kept in `lead` while `second` does."""

    first: Side
    second: Side
    lead: Result | None = None

    def begin(self, table: Referee) -> None:
        if self.first.piece == self.second.piece:
            raise illegal(OPPOSED, "It takes two")
        self.first.roll(table, self, table.piece(self.second.piece))

    def involved(self) -> Iterable[str]:
        return self.first.piece, self.second.piece

    def settle(self, table: Referee, result: Result) -> None:
        first, second = table.piece(self.first.piece), table.piece(self.second.piece)
        if self.lead is None:
            self.second.roll(table, replace(self, piece=second.id, lead=result, taken=None), first)
            return
        ours, theirs = _strength(first, self.first, self.lead), _strength(second, self.second, result)
        verb = "beats" if ours > theirs else "loses to" if ours < theirs else "is in a stalemate with"
        first.tell("won" if ours > theirs else "lost" if ours < theirs else "stalemate", verb, OPPOSED, second)
        if ours != theirs:
            self.decided(table, first, second, ours > theirs, abs(ours[0] - theirs[0]))

    def decided(self, table: Referee, first: Fighter, second: Fighter, won: bool, margin: int) -> None:
        """What follows if there is a winner. `won` is whether that is `first`."""


class Test(Deed, frozen=True, kw_only=True, tag="test"):
    """Test a characteristic, or a `skill` that is based on it. `modifier` is the difficulty."""

    checks = ("test",)
    needs_turn = needs_wits = False

    characteristic: Characteristic
    modifier: Number = 0
    skill: Word | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        self.side(actor).roll(table, Tested(piece=actor.id))

    def side(self, actor: Fighter) -> Side:
        return Side(actor.id, "test", self.characteristic, _skill(actor, self.skill, "skill"), self.modifier)


class OpposedTest(Test, frozen=True, kw_only=True, tag="opposed_test"):
    """Test against an `opponent`, who uses the same characteristic unless another is given."""

    checks = ("test", "resist")  # type: ignore[assignment]

    opponent: Name
    opponent_characteristic: Characteristic | None = None
    opponent_modifier: Number = 0
    opponent_skill: Word | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        other = table.find(self.opponent, Character)
        if other.owner not in (None, actor.owner):
            table.refuse_or_override(actor, OPPOSED, "Only the GM may have another player roll")
        # Checked against the common skills only, so that a refusal cannot spell out a closed sheet.
        refuse_near_misses("skill", filter(None, [self.opponent_skill]), SKILLS, "opponent_skill")
        characteristic = self.opponent_characteristic or self.characteristic
        second = Side(other.id, "resist", characteristic, self.opponent_skill, self.opponent_modifier)
        Contest(piece=actor.id, first=self.side(actor), second=second).begin(table)


def _skill(piece: Fighter, name: str | None, field: str) -> str | None:
    refuse_near_misses("skill", filter(None, [name]), (*SKILLS, *piece.sheet.skills), field)
    return name


def _strength(piece: Fighter, side: Side, result: Result) -> tuple[int, int, int]:
    return (result.degrees, bonus(piece, side.characteristic), -result.roll) if result.passed else (0, 0, 0)
