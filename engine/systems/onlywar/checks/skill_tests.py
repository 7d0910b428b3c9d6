"""Simple and opposed tests that the GM calls for."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine import (
    Action,
    ItemInUse,
    Modifier,
    Name,
    Number,
    Referee,
    Rule,
    Situation,
    Word,
    illegal,
    invalid,
    refuse_near_misses,
    spoken,
    unknown,
)
from rollwright.engine.systems.onlywar.abilities import AS_PRINTED, FULL_PARTY
from rollwright.engine.systems.onlywar.character.characteristics import bonus, skill_bonus
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter
from rollwright.engine.systems.onlywar.character.size import size_to_hide
from rollwright.engine.systems.onlywar.character.skills import SKILLS, SPECIALIST, read_skill
from rollwright.engine.systems.onlywar.character.terms import Characteristic
from rollwright.engine.systems.onlywar.checks.d100 import DIFFICULTY, SKILL, PendingTest, Result, roll_test, skill
from rollwright.engine.systems.onlywar.checks.fear import radiant_presence
from rollwright.engine.systems.onlywar.close_combat.holds import GRAPPLING
from rollwright.engine.systems.onlywar.movement.prone import while_prone
from rollwright.engine.systems.onlywar.turns.actions import CharacterAction
from rollwright.engine.systems.onlywar.weapons.printed import item_ability_id
from rollwright.engine.systems.onlywar.weapons.wielded import usable_weapons

OPPOSED = Rule(
    "onlywar.opposed",
    "Opposed test",
    "A pass beats a failure. If both pass, more degrees win, then the higher characteristic bonus, then the lower "
    "roll. If both fail, neither wins.",
)


# A test of an unknown skill is allowed, unless it looks like a misspelling of one of these or of one on the sheet.
_COMBAT_SKILLS = ("awareness", "dodge", "medicae", "operate", "parry", "stealth")


class ContestSide(Struct, frozen=True):
    """Who rolls on one side of a test, and with which characteristic, skill and modifier.

    `using` has words for effects to match, and `grapple` what a grapple adds to the test and to its degrees.
    """

    piece: Name
    check: str
    characteristic: Characteristic
    skill: str | None = None
    modifier: int = 0
    using: tuple[str, ...] = ()
    grapple: tuple[int, int] = (0, 0)

    def resisting(self, table: Referee, *words: str) -> "ContestSide":
        return replace(self, using=words) if table.has_fix(FULL_PARTY) else self

    def roll(self, table: Referee, test: PendingTest, against: Fighter | None = None) -> None:
        piece: Fighter = table.piece(self.piece)
        modifiers = (
            Modifier(DIFFICULTY, self.modifier) if self.modifier else None,
            skill(piece, self.skill) if self.skill else None,
            size_to_hide(piece) if self.skill == "stealth" else None,
            while_prone(piece, -10) if self.characteristic is Characteristic.WEAPON_SKILL else None,
            radiant_presence(piece) if "against_intimidate" in self.using else None,
            Modifier(GRAPPLING, self.grapple[0], "on top") if self.grapple[0] else None,
        )
        situation = Situation(item=_gear_called_on(piece), opposing_item=_gear_called_on(against))
        degrees = Modifier(GRAPPLING, self.grapple[1]) if self.grapple[1] else None
        roll_test(
            table, test, self.check, self.characteristic, modifiers, against, None, situation, None, self.using, degrees
        )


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
    """Test a `characteristic` or a `skill`. A skill uses its usual characteristic unless you give another.

    `modifier` is the difficulty. Name a specialism in brackets, as in "Common Lore (War)".
    """

    checks = ("test",)
    needs_turn = needs_capable_actor = False

    characteristic: Characteristic | None = None
    modifier: Number = 0
    skill: Word | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        self.side(actor).roll(table, SimpleTest(piece=actor.id))

    def side(self, actor: Fighter) -> ContestSide:
        _refuse_misspelt(self.skill, actor.sheet.skills, "skill")
        characteristic = self.characteristic or _usual_characteristic(self.skill, "")
        name = _specialism(actor, self.skill) if self.skill and actor.table.has_fix(AS_PRINTED) else self.skill
        return ContestSide(actor.id, "test", characteristic, name, self.modifier)


class OpposedTest(Test, frozen=True, kw_only=True, tag="opposed_test"):
    """Test against an `opponent`, who uses the same characteristic unless another is given.

    If you give only skills, each side uses the usual characteristic of its own.
    """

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
        _refuse_misspelt(self.opponent_skill, (), "opponent_skill")
        first, characteristic = self.side(actor), self.opponent_characteristic or self.characteristic
        if not characteristic and self.opponent_skill:
            characteristic = _usual_characteristic(self.opponent_skill, "opponent_")
        second = ContestSide(
            other.id, "resist", characteristic or first.characteristic, self.opponent_skill, self.opponent_modifier
        )
        if self.skill:
            second = second.resisting(table, f"against_{read_skill(self.skill).id}")
        Contest(piece=actor.id, first=first, second=second).begin(table)


def _gear_called_on(piece: Fighter | None) -> ItemInUse:
    """The upgrades of the piece's weapons that the command names in `using_abilities`, such as a silencer."""
    if piece is None or not (isinstance(command := piece.table.command, Action) and command.using_abilities):
        return ItemInUse()
    called = set(map(item_ability_id, command.using_abilities))
    return ItemInUse(tuple(name for each in usable_weapons(piece) for name in each.weapon.upgrades if name in called))


def _refuse_misspelt(name: str | None, own: Iterable[str], field: str) -> None:
    if name and read_skill(name).id not in SKILLS:
        refuse_near_misses("skill", [name], (*_COMBAT_SKILLS, *own), field)


def _usual_characteristic(name: str | None, side: str) -> Characteristic:
    """`side` is "opponent_" for the opponent's fields."""
    if name is None:
        raise invalid("give a characteristic or a skill to test", "characteristic")
    if (skill_id := read_skill(name).id) not in SKILLS:
        hint = unknown("skill", name, SKILLS).message
        raise invalid(f"{hint} To test a skill of your own, give its characteristic", f"{side}skill")
    return SKILLS[skill_id]


def _specialism(piece: Fighter, name: str) -> str:
    """The skill to test. A specialist skill needs training, and its specialism unless the sheet has only one."""
    if (wanted := read_skill(name)).id not in SPECIALIST or skill_bonus(piece, name) is not None:
        return name
    own = sorted(
        each for skill in map(read_skill, piece.sheet.skills) if skill.id == wanted.id for each in skill.specialisms
    )
    if own and not wanted.specialisms:
        if len(own) > 1:
            raise invalid(f"name the specialism in brackets: {spoken(', '.join(own))}", "skill")
        return f"{wanted.id}_({own[0]})"
    piece.table.refuse_or_override(piece, SKILL, f"{piece.name} cannot test {spoken(name)} untrained")
    return name


def _rank(piece: Fighter, side: ContestSide, result: Result) -> tuple[int, int, int]:
    """A sort key for one side's result: the higher one wins the contest."""
    return (result.degrees, bonus(piece, side.characteristic), -result.roll) if result.passed else (0, 0, 0)
