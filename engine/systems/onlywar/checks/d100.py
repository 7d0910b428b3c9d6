"""The test: a d100 against a characteristic and its modifiers, and what follows from it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine import (
    Cap,
    Check,
    Modifier,
    Name,
    Referee,
    Resume,
    Rule,
    Situation,
    Terms,
    allow_retake,
    forget_retake,
    illegal,
    spoken,
)
from rollwright.engine.systems.onlywar.character.characteristics import score, unnatural
from rollwright.engine.systems.onlywar.character.conditions import INJURIES, hindrances
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic
from rollwright.engine.systems.onlywar.checks import degrees
from rollwright.engine.systems.onlywar.turns.actions import Deed

DIFFICULTY = Rule("onlywar.difficulty", "Difficulty", "The GM sets how hard a test is, from +60 to -60.")
CAP = Rule("onlywar.modifier-cap", "Modifier cap", "All of a test's modifiers together stop at +60 and -60.")
SKILL = Rule("onlywar.skill", "Skill", "A skill adds its bonus to a test, or -20 if it is untrained.")
FATE = Rule(
    "onlywar.fate",
    "Fate",
    "A point rerolls a test once, adds a degree to a pass, gives +10 to the next test, counts initiative as a 10, "
    "heals 1d5 that is not critical, ends being stunned, or clears fatigue.",
)
ASSISTANCE = Rule(
    "onlywar.assistance", "Assistance", "Up to two helpers give +10 each to a task, but not to a reaction or to Fear."
)

REROLL, DEGREE = "reroll", "degree"
_TASKS = ("test", "first_aid", "clear_jam", "operate")


class Result(Struct, frozen=True):
    roll: int
    target: int
    degrees: int

    @property
    def passed(self) -> bool:
        return self.degrees > 0


class Mishap(Struct, frozen=True):
    """From this roll up the test fails, whatever its target."""

    roll: int
    rule: str


class Taken(Struct, frozen=True):
    """How a test was made, so that Fate can make it again."""

    terms: Terms
    unnatural: int
    automatic: bool
    mishap: Mishap | None
    result: Result | None = None
    rerolled: bool = False


class Trial(Resume, frozen=True, kw_only=True):
    """What hangs on one of a piece's tests. It is data, so that Fate can settle it again with another result."""

    piece: Name
    taken: Taken | None = None

    def settle(self, table: Referee, result: Result) -> None:
        raise NotImplementedError

    def involved(self) -> Iterable[str]:
        """The other pieces that `settle` needs."""
        return ()

    def resume(self, table: Referee, choice: str) -> None:
        taken = self.taken
        assert taken is not None
        assert taken.result is not None
        if choice == REROLL and taken.rerolled:
            raise illegal(FATE, "A reroll stands")
        if choice == DEGREE and not taken.result.passed:
            raise illegal(FATE, "Only a passed test can gain a degree")
        check = Check.again(table, taken.terms)
        if choice == REROLL:
            _settle(table, self, replace(taken, result=_roll(table, check, taken), rerolled=True))
        else:
            check.resolve(taken.result.degrees + 1, True, FATE)
            _settle(table, self, replace(taken, result=replace(taken.result, degrees=taken.result.degrees + 1)))


def skill(piece: Fighter, name: str) -> Modifier:
    if name in piece.sheet.skills:
        return Modifier(SKILL, piece.sheet.skills[name], spoken(name))
    return Modifier(SKILL, -20, f"{spoken(name)}, untrained")


def attempt(
    table: Referee,
    trial: Trial,
    name: str,
    characteristic: Characteristic,
    modifiers: Iterable[Modifier | None] = (),
    against: Target | None = None,
    mishap: Mishap | None = None,
    situation: Situation | None = None,
    second_chance: Rule | None = None,
) -> None:
    """Make the check `name` and settle the trial. `second_chance` is a rule that rerolls a failure."""
    piece: Fighter = table.piece(trial.piece)
    listed = [*filter(None, modifiers), *hindrances(piece, characteristic), *_help(piece, name)]
    situation = situation or Situation()
    skills = (each.label.partition(",")[0] for each in listed if each.rule is SKILL)
    short = (alias for alias, meaning in Characteristic.__aliases__.items() if meaning == characteristic)
    situation = situation._replace(using=(*situation.using, characteristic, *short, *skills))
    lost = piece.track(f"lost:{characteristic}")
    label = spoken(characteristic) + (f" (after losing {lost})" if lost else "")
    check = Check(name, piece, score(piece, characteristic), label, listed, against, Cap(CAP, -60, 60), situation)
    if characteristic is Characteristic.BALLISTIC_SKILL and piece.has("blinded"):
        mishap = Mishap(1, INJURIES.id)
    command = table.command
    automatic = not isinstance(command, Deed) or command.auto_result or command.actor != piece.id
    taken = Taken(check.terms, unnatural(piece, characteristic), automatic, mishap)
    result = _roll(table, check, taken)
    if second_chance and not result.passed:
        piece.note("rerolls", f"rerolls by {second_chance.title}", second_chance)
        taken = replace(taken, rerolled=True)
        result = _roll(table, Check.again(table, check.terms), taken)
    _settle(table, trial, replace(taken, result=result))


def _help(piece: Fighter, check: str) -> Iterator[Modifier]:
    if piece.has("fated"):
        piece.lose("fated", FATE)
        yield Modifier(FATE, +10)
    if check in _TASKS and (helpers := min(piece.level("assisted"), 2)):
        piece.lose("assisted", ASSISTANCE)
        yield Modifier(ASSISTANCE, 10 * helpers)


def _roll(table: Referee, check: Check, taken: Taken) -> Result:
    (roll,) = check.roll(1, 100)
    reading = degrees.read(table, roll, check.value, taken.unnatural, taken.automatic)
    if taken.mishap and roll >= taken.mishap.roll and reading.degrees > 0:
        reading = degrees.Reading(-1, table.rule(taken.mishap.rule))
    check.resolve(reading.degrees, reading.degrees > 0, reading.rule)
    return Result(roll, check.value, reading.degrees)


def _settle(table: Referee, trial: Trial, taken: Taken) -> None:
    piece, result = table.piece(trial.piece), taken.result
    assert result is not None
    forget_retake(piece)
    if piece.track("fate") > 0:
        involved = (*trial.involved(), *filter(None, [taken.terms.against]))
        allow_retake(piece, replace(trial, taken=taken), involved, lambda: trial.settle(table, result), result.passed)
    else:
        trial.settle(table, result)
