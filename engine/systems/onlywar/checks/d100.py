"""Rolling a test: a d100 against a characteristic plus its modifiers.

A rule that needs a test subclasses `PendingTest`, puts the consequences in `apply_result`, and calls `roll_test`.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine import (
    Cap,
    Check,
    Modifier,
    Moment,
    Name,
    Referee,
    Resume,
    Rule,
    Situation,
    Stat,
    Terms,
    allow_retake,
    forget_retake,
    illegal,
    spoken,
)
from rollwright.engine.systems.onlywar.abilities import AS_PRINTED, cause, with_words
from rollwright.engine.systems.onlywar.character.boosts import score_changes
from rollwright.engine.systems.onlywar.character.characteristics import points_lost, score, skill_bonus, unnatural
from rollwright.engine.systems.onlywar.character.conditions import INJURIES, condition_penalties
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.skills import read_skill
from rollwright.engine.systems.onlywar.character.terms import Characteristic
from rollwright.engine.systems.onlywar.checks import degrees
from rollwright.engine.systems.onlywar.turns.actions import CharacterAction

DIFFICULTY = Rule("onlywar.difficulty", "Difficulty", "The GM sets how hard a test is, from +60 to -60.")
CAP = Rule("onlywar.modifier-cap", "Modifier cap", "The total of a test's modifiers cannot go above +60 or below -60.")
SKILL = Rule(
    "onlywar.skill",
    "Skill",
    "A trained skill adds its bonus to a test. An untrained skill is at -20. Each specialism, as in Common Lore (War), "
    "is a skill of its own.",
)
FATE = Rule(
    "onlywar.fate",
    "Fate",
    "A Fate Point does one of these: reroll a test once, add a degree to a pass, give +10 to the next test, count the "
    "initiative die as a 10, heal 1d5 damage if none is critical, end being stunned, or remove all fatigue.",
)
ASSISTANCE = Rule(
    "onlywar.assistance",
    "Assistance",
    "Up to two helpers give +10 each to a task. They cannot help with a reaction or a Fear test.",
)

REROLL, DEGREE = "reroll", "degree"
# The checks that a helper can assist with.
_TASKS = ("test", "first_aid", "clear_jam", "operate")


class Result(Struct, frozen=True):
    """The result of a test. `degrees` is positive for a pass and negative for a failure."""

    roll: int
    target: int
    degrees: int

    @property
    def passed(self) -> bool:
        return self.degrees > 0

    @property
    def is_double(self) -> bool:
        """Whether both dice show the same number, as in 22 or 100."""
        return self.roll == 100 or (self.roll > 0 and self.roll % 11 == 0)


class Mishap(Struct, frozen=True):
    """A roll at or above which the test always fails, such as a weapon's jam number, and the rule that says so."""

    roll: int
    rule: str


class RolledTest(Struct, frozen=True):
    """A record of how a test was rolled, so that Fate can reroll it on the same terms.

    `unnatural` is the characteristic's Unnatural rating. `automatic` is whether automatic passes and failures apply.
    `extra_degrees` are added to a pass, by the rule `degrees_rule`.
    """

    terms: Terms
    unnatural: int
    automatic: bool
    mishap: Mishap | None
    result: Result | None = None
    rerolled: bool = False
    extra_degrees: int = 0
    degrees_rule: str = ""


class PendingTest(Resume, frozen=True, kw_only=True):
    """A test that a piece has to make, together with its consequences.

    It is stored as data so that, when a player spends Fate, the consequences can be undone and applied again with the
    new result. `taken` is filled in once the test has been rolled.
    """

    piece: Name
    taken: RolledTest | None = None

    def apply_result(self, table: Referee, result: Result) -> None:
        """Apply the consequences of passing or failing."""
        raise NotImplementedError

    def involved(self) -> Iterable[str]:
        """The ids of the other pieces that `apply_result` uses."""
        return ()

    def resume(self, table: Referee, choice: str) -> None:
        """Spend Fate on the test: reroll it or add a degree, and apply the new result."""
        rolled = self.taken
        assert rolled is not None
        assert rolled.result is not None
        if choice == REROLL and rolled.rerolled:
            raise illegal(FATE, "A reroll stands: a test can be rerolled only once")
        if choice == DEGREE and not rolled.result.passed:
            raise illegal(FATE, "Only a passed test can gain a degree")
        check = Check.again(table, rolled.terms)
        if choice == REROLL:
            _finish(table, self, replace(rolled, result=_roll(table, check, rolled), rerolled=True))
        else:
            check.resolve(rolled.result.degrees + 1, True, FATE)
            _finish(table, self, replace(rolled, result=replace(rolled.result, degrees=rolled.result.degrees + 1)))


def skill(piece: Fighter, name: str) -> Modifier:
    """The character's bonus in a skill, or the penalty for being untrained."""
    if (trained := skill_bonus(piece, name)) is not None:
        return Modifier(SKILL, trained, spoken(name))
    return Modifier(SKILL, -20, f"{spoken(name)}, untrained")


def roll_test(
    table: Referee,
    test: PendingTest,
    name: str,
    characteristic: Characteristic,
    modifiers: Iterable[Modifier | None] = (),
    against: Target | None = None,
    mishap: Mishap | None = None,
    situation: Situation | None = None,
    second_chance: Rule | None = None,
    using: Iterable[str] = (),
    more_degrees: Modifier | None = None,
) -> None:
    """Roll the check called `name` and apply its result.

    Penalties for conditions and bonuses from Fate and helpers are added here. `second_chance` is a rule, such as Nerves
    of Steel, that rerolls a failure. `using` has words for effects to match, such as what is being resisted.
    `more_degrees` are added to a pass.
    """
    piece: Fighter = table.piece(test.piece)
    listed = [
        *filter(None, modifiers),
        *score_changes(piece, characteristic),
        *condition_penalties(piece, characteristic),
        *_use_up_bonuses(piece, name),
    ]
    situation = with_words(table, in_test(piece, characteristic, listed, situation or Situation()), *using)
    lost = points_lost(piece, characteristic)
    label = spoken(characteristic) + (f" (after losing {lost})" if lost else "")
    check = Check(name, piece, score(piece, characteristic), label, listed, against, Cap(CAP, -60, 60), situation)
    if characteristic is Characteristic.BALLISTIC_SKILL and piece.has("blinded"):
        mishap = Mishap(1, INJURIES.id)
    command = table.command
    automatic = not isinstance(command, CharacterAction) or command.auto_result or command.actor != piece.id
    situation = situation._replace(using=(*situation.using, name))
    extra = Stat("degrees", piece, 0, against, situation, [more_degrees] if more_degrees else [])
    rolled = RolledTest(check.terms, unnatural(piece, characteristic), automatic, mishap)
    if rule := cause(extra) or (more_degrees.rule if more_degrees else None):
        rolled = replace(rolled, extra_degrees=max(0, extra.value), degrees_rule=rule.id)
    result = _roll(table, check, rolled)
    if not result.passed and (rule := second_chance or _use_reroll(piece, against, situation)):
        piece.note("rerolls", f"rerolls with {rule.title}", rule)
        rolled = replace(rolled, rerolled=True)
        result = _roll(table, Check.again(table, check.terms), rolled)
    _finish(table, test, replace(rolled, result=result))


def _use_reroll(piece: Fighter, against: Target | None, situation: Situation) -> Rule | None:
    """The rule of an ability that rerolls this failure, if there is one."""
    if rule := cause(Stat("rerolls", piece, 0, against, situation)):
        return rule
    allowed, used = Stat("round_rerolls", piece, 0, against, situation), piece.facts.get("rerolls", int) or 0
    if used >= allowed.value:
        return None
    if piece.table.in_combat:
        piece.facts.set("rerolls", used + 1, until=Moment.ROUND_END)
    return cause(allowed)


def in_test(piece: Fighter, characteristic: Characteristic, listed: Iterable[Modifier], base: Situation) -> Situation:
    """The situation with the characteristic and the skill added to `using`, so that effects can match them."""
    short = (alias for alias, meaning in Characteristic.__aliases__.items() if meaning == characteristic)
    # The skill is read back from the label that `skill` wrote.
    skills = [each.label.partition(",")[0] for each in listed if each.rule is SKILL]
    if piece.table.has_fix(AS_PRINTED):
        skills += [word for each in map(read_skill, skills) for word in (each.id, *each.specialisms)]
    return base._replace(using=(*base.using, characteristic, *short, *skills))


def _use_up_bonuses(piece: Fighter, check: str) -> Iterator[Modifier]:
    if piece.has("fated"):
        piece.lose("fated", FATE)
        yield Modifier(FATE, +10)
    if check in _TASKS and (helpers := min(piece.level("assisted"), 2)):
        piece.lose("assisted", ASSISTANCE)
        yield Modifier(ASSISTANCE, 10 * helpers)


def _roll(table: Referee, check: Check, rolled: RolledTest) -> Result:
    (roll,) = check.roll(1, 100)
    outcome = degrees.for_roll(table, roll, check.value, rolled.unnatural, rolled.automatic)
    if rolled.mishap and roll >= rolled.mishap.roll and outcome.degrees > 0:
        outcome = degrees.Degrees(-1, table.rule(rolled.mishap.rule))
    if outcome.degrees > 0 and rolled.extra_degrees:
        outcome = degrees.Degrees(outcome.degrees + rolled.extra_degrees, table.rule(rolled.degrees_rule))
    check.resolve(outcome.degrees, outcome.degrees > 0, outcome.rule)
    return Result(roll, check.value, outcome.degrees)


def _finish(table: Referee, test: PendingTest, rolled: RolledTest) -> None:
    """Apply the result. If the character has Fate left, also save the test so that it can be rerolled."""
    piece, result = table.piece(test.piece), rolled.result
    assert result is not None
    forget_retake(piece)
    if piece.track("fate") > 0:
        involved = (*test.involved(), *filter(None, [rolled.terms.against]))
        allow_retake(
            piece, replace(test, taken=rolled), involved, lambda: test.apply_result(table, result), result.passed
        )
    else:
        test.apply_result(table, result)
