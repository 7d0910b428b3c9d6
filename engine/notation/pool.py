"""Dice on the table, or a pool's totals, and what each modifier does to them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rollwright.engine.notation.tree import Again, Count, Keep, Match, Modifier, Tweak

_OUT = ("dropped", "rerolled", "compounded")


def face_range(sides: int | str) -> tuple[int, int]:
    return (1, sides) if isinstance(sides, int) else {"F": (-1, 1), "c": (0, 1)}[sides]


@dataclass
class Thrown:
    """Tests see its `value`, and it adds up as its `count`, if it has one. `parts` are a pool member's dice."""

    value: Fraction | int
    count: Fraction | int | None = None
    marks: list[str] = field(default_factory=list)
    parts: Sequence["Thrown"] = ()

    @property
    def is_active(self) -> bool:
        return not any(mark in _OUT for mark in self.marks)

    @property
    def worth(self) -> Fraction | int:
        return self.value if self.count is None else self.count

    def mark(self, word: str, instead_of: str = "") -> None:
        self.marks = [each for each in self.marks if each not in (word, instead_of)] + [word]


class DicePool:
    """`more` rolls that many further dice."""

    def __init__(self, dice: list[Thrown], top: int = 0, more: Callable[[int], Sequence[int]] = lambda _: ()) -> None:
        self.dice, self._top, self._more = dice, top, more

    @property
    def active(self) -> list[Thrown]:
        return [die for die in self.dice if die.is_active]

    def total(self, modifiers: Sequence[Modifier]) -> Fraction:
        margin, sets = None, None
        for modifier in modifiers:
            match modifier:
                case Again():
                    self._again(modifier)
                case Keep():
                    self._keep(modifier)
                case Count():
                    self._count(modifier)
                case Match():
                    found = self._match(modifier)
                    sets = found if modifier.counts else sets
                case Tweak(what="above" | "below"):
                    margin = modifier
                case Tweak():
                    self._tweak(modifier)
        total = Fraction(sum(die.worth for die in self.active) if sets is None else sets)
        return total if margin is None else (total - margin.number) * (1 if margin.what == "above" else -1)

    def _again(self, rule: Again) -> None:
        """In waves: all the dice that call for another get it at once, in their order."""
        wave: list[tuple[Thrown, Fraction | int, Thrown | None, bool]] = [
            (die, die.value, None, True) for die in self.active
        ]
        left = rule.cap
        while wave:
            # Each is the die that an explosion began with, if any, and whether the next may be rerolled once.
            due: list[tuple[Thrown | None, bool]] = []
            for die, face, root, fresh in wave:
                allowed = left is None or len(due) < left
                if allowed and any(test.passes(face) for test in (*rule.until_clear, *rule.once * fresh)):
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
                (Thrown(face - (root is not None and rule.style == "penetrate")), face, root, fresh)
                for face, (root, fresh) in zip(self._more(len(due)), due, strict=True)
            ]
            self.dice += [die for die, *_ in wave]

    def _keep(self, rule: Keep) -> None:
        """Of equal dice, the earliest goes."""
        active, highest_go = self.active, rule.highest == rule.drops
        going = rule.number if rule.drops else max(0, len(active) - rule.number)
        for die in sorted(active, key=lambda die: -die.value if highest_go else die.value)[:going]:
            for each in (die, *die.parts):
                if each.is_active:
                    each.mark("dropped")

    def _count(self, rule: Count) -> None:
        for die in self.active:
            if rule.test:
                passes = rule.test.passes(die.value)
            else:
                passes = "failure" in die.marks or (die.count == 0 and "success" not in die.marks)
            if rule.what in ("successes", "failures"):
                die.count, die.marks = int(passes), [each for each in die.marks if each not in ("success", "failure")]
            if not passes:
                continue
            if rule.what in ("critical", "fumble"):
                die.mark(rule.what)
            else:
                die.mark("success" if rule.what == "successes" else "failure", instead_of="success")
                die.count = {"deduct": -1, "subtract": -die.value}.get(rule.what, die.count)

    def _match(self, rule: Match) -> int:
        seen = Counter(die.value for die in self.active if not rule.test or rule.test.passes(die.value))
        for die in self.active:
            if seen[die.value] >= rule.size:
                die.mark("matched")
        return sum(times >= rule.size for times in seen.values())

    def _tweak(self, rule: Tweak) -> None:
        if rule.what in ("rising", "falling"):
            self.dice.sort(key=lambda die: die.value, reverse=rule.what == "falling")
        for die in self.active:
            if rule.what in ("even", "odd"):
                die.count = int(die.value % 2 == (rule.what == "odd"))
                die.marks = [each for each in die.marks if each != "success"] + ["success"] * die.count
            elif (rule.what == "min" and die.value < rule.number) or (rule.what == "max" and die.value > rule.number):
                die.count = rule.number
