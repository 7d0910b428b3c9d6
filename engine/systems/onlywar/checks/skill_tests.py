"""Simple and opposed tests that the GM calls for."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine import Modifier, Name, Number, Referee, Rule, Word, illegal, refuse_near_misses
from rollwright.engine.systems.onlywar.character.characteristics import bonus
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter
from rollwright.engine.systems.onlywar.character.size import size_to_hide
from rollwright.engine.systems.onlywar.character.terms import SKILLS, Characteristic
from rollwright.engine.systems.onlywar.checks.d100 import DIFFICULTY, PendingTest, Result, roll_test, skill
from rollwright.engine.systems.onlywar.movement.prone import while_prone
from rollwright.engine.systems.onlywar.turns.actions import CharacterAction

OPPOSED = Rule(
    "onlywar.opposed",
    "Opposed test",
    "A pass beats a failure. If both pass, more degrees win, then the higher characteristic bonus, then the lower "
    "roll. If both fail, neither wins.",
)


class ContestSide(Struct, frozen=True):
    """Who rolls on one side of a test, and with which characteristic, skill and modifier."""

    piece: Name
    check: str
    characteristic: Characteristic
    skill: str | None = None
    modifier: int = 0

    def roll(self, table: Referee, test: PendingTest, against: Fighter | None = None) -> None:
        piece: Fighter = table.piece(self.piece)
        modifiers = (
            Modifier(DIFFICULTY, self.modifier) if self.modifier else None,
            skill(piece, self.skill) if self.skill else None,
            size_to_hide(piece) if self.skill == "stealth" else None,
            while_prone(piece, -10) if self.characteristic is Characteristic.WEAPON_SKILL else None,
        )
        roll_test(table, test, self.check, self.characteristic, modifiers, against)


class SimpleTest(PendingTest, frozen=True, kw_only=True, tag="tested"):
    """A test with no consequences in the rules. If the sheet is secret, players are still told whether it passed."""

    def apply_result(self, table: Referee, result: Result) -> None:
        piece = table.piece(self.piece)
        if piece.sheet_audience != piece.visible_to:
            outcome, verb = ("passed", "passes") if result.passed else ("failed", "fails")
            piece.tell(outcome, f"{verb} a test", DIFFICULTY)


class Contest(PendingTest, frozen=True, kw_only=True, tag="contest"):
    """An opposed test.

    `first` rolls first, and its result is kept in `lead` while `second` rolls. Subclasses override `on_winner`.
    """

    first: ContestSide
    second: ContestSide
    lead: Result | None = None

    def begin(self, table: Referee) -> None:
        if self.first.piece == self.second.piece:
            raise illegal(OPPOSED, "An opposed test needs two different characters")
        self.first.roll(table, self, table.piece(self.second.piece))

    def involved(self) -> Iterable[str]:
        return self.first.piece, self.second.piece

    def apply_result(self, table: Referee, result: Result) -> None:
        first, second = table.piece(self.first.piece), table.piece(self.second.piece)
        if self.lead is None:
            self.second.roll(table, replace(self, piece=second.id, lead=result, taken=None), first)
            return
        ours, theirs = _rank(first, self.first, self.lead), _rank(second, self.second, result)
        verb = "beats" if ours > theirs else "loses to" if ours < theirs else "is in a stalemate with"
        first.tell("won" if ours > theirs else "lost" if ours < theirs else "stalemate", verb, OPPOSED, second)
        if ours != theirs:
            self.on_winner(table, first, second, ours > theirs, abs(ours[0] - theirs[0]))

    def on_winner(self, table: Referee, first: Fighter, second: Fighter, won: bool, margin: int) -> None:
        """Called unless there is a stalemate. `won` is whether `first` won, and `margin` by how many degrees."""


class Test(CharacterAction, frozen=True, kw_only=True, tag="test"):
    """Test a characteristic, or a `skill` that is based on it. `modifier` is the difficulty."""

    checks = ("test",)
    needs_turn = needs_capable_actor = False

    characteristic: Characteristic
    modifier: Number = 0
    skill: Word | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        self.side(actor).roll(table, SimpleTest(piece=actor.id))

    def side(self, actor: Fighter) -> ContestSide:
        return ContestSide(actor.id, "test", self.characteristic, _skill(actor, self.skill, "skill"), self.modifier)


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
        # Check against the common skills only, so that a refusal cannot reveal a skill on a closed sheet.
        refuse_near_misses("skill", filter(None, [self.opponent_skill]), SKILLS, "opponent_skill")
        characteristic = self.opponent_characteristic or self.characteristic
        second = ContestSide(other.id, "resist", characteristic, self.opponent_skill, self.opponent_modifier)
        Contest(piece=actor.id, first=self.side(actor), second=second).begin(table)


def _skill(piece: Fighter, name: str | None, field: str) -> str | None:
    refuse_near_misses("skill", filter(None, [name]), (*SKILLS, *piece.sheet.skills), field)
    return name


def _rank(piece: Fighter, side: ContestSide, result: Result) -> tuple[int, int, int]:
    """A sort key for one side's result: the higher one wins the contest."""
    return (result.degrees, bonus(piece, side.characteristic), -result.roll) if result.passed else (0, 0, 0)
