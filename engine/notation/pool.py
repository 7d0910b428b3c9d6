"""Applying modifiers, such as reroll, keep and count, to dice that have been rolled."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rollwright.engine.notation.tree import Adjustment, Count, ExtraDice, Keep, Match, Modifier

_INACTIVE_MARKS = ("dropped", "rerolled", "compounded")


def face_range(sides: int | str) -> tuple[int, int]:
    """The lowest and highest value of a die. F is a Fate die, and c is a coin."""
    return (1, sides) if isinstance(sides, int) else {"F": (-1, 1), "c": (0, 1)}[sides]


@dataclass
class RolledDie:
    """One rolled die, or the total of one member of a pool such as `{2d6,1d8}`.

    Comparisons look at `value`. If `count` is set, the die adds that to the total instead. `marks` say what happened to
    it, and are stored in the log. `parts` are the dice of a pool member. `missed` says that it did not pass a test for
    success, and `failed` that it counts as a failure.
    """

    value: Fraction | int
    count: Fraction | int | None = None
    marks: list[str] = field(default_factory=list)
    parts: Sequence["RolledDie"] = ()
    missed: bool = False
    failed: bool = False

    @property
    def is_active(self) -> bool:
        return not any(mark in _INACTIVE_MARKS for mark in self.marks)

    @property
    def worth(self) -> Fraction | int:
        """What it adds to the total."""
        return self.value if self.count is None else self.count

    def mark(self, word: str, instead_of: str = "") -> None:
        self.marks = [each for each in self.marks if each not in (word, instead_of)] + [word]


class DicePool:
    """A set of rolled dice that modifiers are applied to.

    `top` is the dice's highest face. `more(n)` rolls n more dice, for rerolls and explosions. `marked_failures` is
    false for an entry that is older than the change of that name.
    """

    def __init__(
        self,
        dice: list[RolledDie],
        top: int = 0,
        more: Callable[[int], Sequence[int]] = lambda _: (),
        marked_failures: bool = True,
    ) -> None:
        self.dice, self._top, self._more, self._marked_failures = dice, top, more, marked_failures

    @property
    def active(self) -> list[RolledDie]:
        return [die for die in self.dice if die.is_active]

    def total(self, modifiers: Sequence[Modifier]) -> Fraction:
        """Apply the modifiers in order, and add up the dice that are left."""
        margin, sets = None, None
        for modifier in modifiers:
            match modifier:
                case ExtraDice():
                    self._roll_extra_dice(modifier)
                case Keep():
                    self._keep(modifier)
                case Count():
                    self._count(modifier)
                case Match():
                    found = self._match(modifier)
                    sets = found if modifier.counts else sets
                case Adjustment(what="above" | "below"):
                    margin = modifier
                case Adjustment():
                    self._adjust(modifier)
        total = Fraction(sum(die.worth for die in self.active) if sets is None else sets)
        return total if margin is None else (total - margin.number) * (1 if margin.what == "above" else -1)

    def _roll_extra_dice(self, rule: ExtraDice) -> None:
        """Reroll and explode in waves. Each wave rolls one new die for every die that needs one, in order."""
        wave: list[tuple[RolledDie, Fraction | int, RolledDie | None, bool]] = [
            (die, die.value, None, True) for die in self.active
        ]
        left = rule.cap
        while wave:
            # For each die to roll next: the die whose explosion led to it, if any, and whether "reroll once" applies.
            due: list[tuple[RolledDie | None, bool]] = []
            for die, face, root, may_reroll_once in wave:
                allowed = left is None or len(due) < left
                rerolls = (*rule.reroll_always, *rule.reroll_once) if may_reroll_once else rule.reroll_always
                if allowed and any(test.passes(face) for test in rerolls):
                    die.mark("rerolled")
                    due.append((root, False))
                    continue
                if root and rule.style == "compound":
                    root.value += face
                    die.mark("compounded")
                explodes = rule.explodes and rule.explodes.passes(face, self._top)
                if allowed and explodes and not (root and rule.style == "once"):
                    die.mark("exploded")
                    due.append((root or die, True))
            left = left and left - len(due)
            wave = [
                (RolledDie(face - (root is not None and rule.style == "penetrate")), face, root, may_reroll_once)
                for face, (root, may_reroll_once) in zip(self._more(len(due)), due, strict=True)
            ]
            self.dice += [die for die, *_ in wave]

    def _keep(self, rule: Keep) -> None:
        """Keep or drop the highest or lowest dice. Among equal dice, the earliest is dropped first."""
        active, drops_highest = self.active, rule.highest == rule.drops
        number_dropped = rule.number if rule.drops else max(0, len(active) - rule.number)
        for die in sorted(active, key=lambda die: -die.value if drops_highest else die.value)[:number_dropped]:
            for each in (die, *die.parts):
                if each.is_active:
                    each.mark("dropped")

    def _count(self, rule: Count) -> None:
        for die in self.active:
            passes = self._takes(rule, die)
            if rule.what == "successes":
                die.missed, die.failed = not passes, die.failed and not passes
            elif rule.what in ("failures", "deduct", "subtract"):
                die.missed, die.failed = die.missed and not passes, passes
            if rule.what in ("successes", "failures"):
                die.count, die.marks = int(passes), [each for each in die.marks if each not in ("success", "failure")]
            if not passes:
                continue
            if rule.what in ("critical", "fumble"):
                die.mark(rule.what)
            else:
                die.mark("success" if rule.what == "successes" else "failure", instead_of="success")
                die.count = {"deduct": -1, "subtract": -die.value}.get(rule.what, die.count)

    def _takes(self, rule: Count, die: RolledDie) -> bool:
        """Whether the die passes the rule's test. A deduction also takes a die that is already a failure."""
        if self._marked_failures and rule.what in ("deduct", "subtract"):
            return die.failed or (rule.test.passes(die.value) if rule.test else die.missed)
        if rule.test:
            return rule.test.passes(die.value)
        return "failure" in die.marks or (die.count == 0 and "success" not in die.marks)

    def _match(self, rule: Match) -> int:
        """Mark the dice that form sets of equal values, and return the number of sets."""
        seen = Counter(die.value for die in self.active if not rule.test or rule.test.passes(die.value))
        for die in self.active:
            if seen[die.value] >= rule.size:
                die.mark("matched")
        return sum(times >= rule.size for times in seen.values())

    def _adjust(self, rule: Adjustment) -> None:
        if rule.what in ("rising", "falling"):
            self.dice.sort(key=lambda die: die.value, reverse=rule.what == "falling")
        for die in self.active:
            if rule.what in ("even", "odd"):
                die.count = int(die.value % 2 == (rule.what == "odd"))
                die.missed = not die.count
                die.marks = [each for each in die.marks if each != "success"]
                if die.count:
                    die.mark("success")
            elif (rule.what == "min" and die.value < rule.number) or (rule.what == "max" and die.value > rule.number):
                die.count = rule.number
