"""The test: a d100 against a characteristic and its modifiers."""

from collections.abc import Iterable
from typing import NamedTuple

from rollwright.engine import Cap, Check, Modifier, Name, Number, Referee, Rule
from rollwright.engine.systems.onlywar import degrees
from rollwright.engine.systems.onlywar.actions import PINNED, Deed
from rollwright.engine.systems.onlywar.sheets import Fighter
from rollwright.engine.systems.onlywar.words import SKILLS, Characteristic, refuse_near_misses, slug, spoken

DIFFICULTY = Rule("onlywar.difficulty", "Difficulty", "The GM sets how hard a test is, from +60 to -60.")
CAP = Rule("onlywar.modifier-cap", "Modifier cap", "All of a test's modifiers together stop at +60 and -60.")
SKILL = Rule("onlywar.skill", "Skill", "A skill adds its bonus to a test, or -20 if it is untrained.")
FATIGUE = Rule("onlywar.fatigue", "Fatigue", "Any fatigue at all gives -10 to every test.")


class Result(NamedTuple):
    roll: int
    degrees: int

    @property
    def passed(self) -> bool:
        return self.degrees > 0


class Mishap(NamedTuple):
    """From this roll up the test fails, whatever its target."""

    roll: int
    rule: Rule


class Test(Deed, frozen=True, kw_only=True, tag="test"):
    """Test a characteristic, or a `skill` that is based on it. `modifier` is the difficulty."""

    checks = ("test",)
    needs_turn = False

    characteristic: Characteristic
    modifier: Number = 0
    skill: Name | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        modifiers = [Modifier(DIFFICULTY, self.modifier)] if self.modifier else []
        if self.skill:
            refuse_near_misses("skill", [slug(self.skill)], (*SKILLS, *actor.sheet.skills), "skill")
            modifiers.append(skill(actor, slug(self.skill)))
        result = take_test("test", actor, self.characteristic, modifiers)
        if actor.sheet_audience != actor.face_audience:
            outcome, verb = ("passed", "passes") if result.passed else ("failed", "fails")
            actor.tell(outcome, f"{verb} a test", DIFFICULTY)


def skill(piece: Fighter, name: str) -> Modifier:
    if name in piece.sheet.skills:
        return Modifier(SKILL, piece.sheet.skills[name], spoken(name))
    return Modifier(SKILL, -20, f"{spoken(name)}, untrained")


def take_test(
    name: str,
    piece: Fighter,
    characteristic: Characteristic,
    modifiers: Iterable[Modifier | None] = (),
    against: Fighter | None = None,
    mishap: Mishap | None = None,
) -> Result:
    modifiers = [*modifiers, *_conditions(piece, characteristic)]
    base, label = piece.sheet.score(characteristic), spoken(characteristic)
    check = Check(name, piece, base, label, modifiers, against, Cap(CAP, -60, 60))
    (roll,) = check.roll(1, 100)
    command = piece.table.command
    automatic = not isinstance(command, Deed) or command.auto_result or command.actor != piece.id
    reading = degrees.read(piece.table, roll, check.value, piece.sheet.unnatural.get(characteristic, 0), automatic)
    if mishap and roll >= mishap.roll and reading.degrees > 0:
        reading = degrees.Reading(-1, mishap.rule)
    check.resolve(reading.degrees, reading.degrees > 0, reading.rule)
    return Result(roll, reading.degrees)


def _conditions(piece: Fighter, characteristic: Characteristic) -> Iterable[Modifier]:
    if characteristic is Characteristic.BALLISTIC_SKILL and piece.has("pinned"):
        yield Modifier(PINNED, -20)
    if piece.track("fatigue") > 0:
        yield Modifier(FATIGUE, -10)
