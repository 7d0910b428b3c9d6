"""Rolling a formula from left to right. The caller supplies the dice."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from rollwright.engine.base.limits import MAX_DRAWN_DICE, MAX_SIDES
from rollwright.engine.notation.arithmetic import NumberTooLarge, Unrollable, apply, bounded, rounded
from rollwright.engine.notation.modifiers import Unreadable, read_modifiers
from rollwright.engine.notation.pool import DicePool, RolledDie, face_range
from rollwright.engine.notation.tree import (
    Call,
    Chain,
    Count,
    Dice,
    Formula,
    Modifier,
    Node,
    Number,
    Pool,
    Wrapped,
    terms_of,
)
from rollwright.events.catalogue import DiceTerm, Die

Draw = Callable[[int, int], Sequence[int]]
"""`draw(count, sides)` rolls that many dice, and returns their faces, numbered from 1."""


class Rolled(NamedTuple):
    """The result of a roll. If it has no total, as after a division by zero, `fault` says why."""

    total: Fraction
    terms: tuple[DiceTerm, ...]
    fault: str = ""


def roll_out(formula: Formula, draw: Draw, marked_failures: bool = True) -> Rolled:
    """Roll the formula, taking its dice from `draw`. `marked_failures` says whether the change of that name applies."""
    roller = Roller(draw, marked_failures)
    try:
        total = roller.value(formula.tree)
    except Unrollable as fault:
        return Rolled(Fraction(0), (), str(fault))
    return Rolled(total, tuple(_term(*each) for each in roller.terms))


def stored_total(total: Fraction) -> int | str:
    """The total as the log stores it: a whole number, or else text with up to six decimals."""
    millionths = rounded(total * 10**6)
    return millionths // 10**6 if not millionths % 10**6 else format(Decimal(millionths).scaleb(-6), "f").rstrip("0")


def check_dice(count: Fraction, sides: Fraction | str) -> tuple[int, int | str]:
    """Round a term's number of dice and sides to whole numbers, and check that such dice can be rolled."""
    if rounded(count) < 0:
        raise Unrollable("it has fewer than no dice")
    if not isinstance(sides, str) and not 1 <= rounded(sides) <= MAX_SIDES:
        raise (NumberTooLarge if sides > 1 else Unrollable)(f"a die has from 1 to {MAX_SIDES} sides")
    return rounded(count), sides if isinstance(sides, str) else rounded(sides)


class Roller:
    """Evaluates a formula's tree, and collects the dice of each term in `terms`."""

    def __init__(self, draw: Draw, marked_failures: bool = True) -> None:
        self.terms: list[tuple[Dice, int | str, list[RolledDie], Fraction]] = []
        self._draw, self._left, self._marked_failures = draw, MAX_DRAWN_DICE, marked_failures

    def value(self, node: Node) -> Fraction:
        match node:
            case Number():
                return bounded(Fraction(node.text))
            case Wrapped():
                return self.value(node.inner) * (-1 if node.before == "-" else 1)
            case Chain():
                total = self.value(node.first)
                for operator, operand in node.rest:
                    total = apply(operator, total, self.value(operand))
                return total
            case Call():
                return apply(node.function, *map(self.value, node.arguments))
            case Dice():
                return self._dice(node)
            case Pool():
                return bounded(self._per_die_pool(node) if node.per_die else self._pool(node))

    def modifiers(self, node: Dice | Pool) -> tuple[Modifier, ...]:
        """A term's modifiers, after rolling any inline rolls that give their numbers."""
        if not node.template:
            return node.modifiers
        text = "".join(each if isinstance(each, str) else str(rounded(self.value(each))) for each in node.template)
        try:
            return read_modifiers(text, 0, "roll20")
        except Unreadable:
            raise Unrollable("an inline roll gives a number that its modifier cannot take") from None

    def _dice(self, node: Dice) -> Fraction:
        count, sides = check_dice(
            self.value(node.count), node.sides if isinstance(node.sides, str) else self.value(node.sides)
        )
        low, high = face_range(sides)
        modifiers = self.modifiers(node)

        def more(number: int) -> list[int]:
            self._left -= number
            if self._left < 0:
                raise Unrollable(f"it needs more than {MAX_DRAWN_DICE} dice")
            return [face + low - 1 for face in self._draw(number, high - low + 1)] if number else []

        pool = DicePool([RolledDie(face) for face in more(count)], high, more, self._marked_failures)
        total = bounded(pool.total(modifiers))
        self.terms.append((node, sides, pool.dice, total))
        return total

    def _pool(self, pool: Pool) -> Fraction:
        members, modifiers = [], self.modifiers(pool)
        for member in pool.members:
            start, value = len(self.terms), self.value(member)
            members.append(RolledDie(value, parts=[die for _, _, dice, _ in self.terms[start:] for die in dice]))
        return DicePool(members).total(modifiers)

    def _per_die_pool(self, pool: Pool) -> Fraction:
        """Roll a Roll20 pool with one member, such as `{3d20+5}>21`, whose modifiers apply to each die.

        If the pool counts successes, the bonus is added to each die. Otherwise it is added to the total.
        """
        dice, added, modifiers = list[RolledDie](), Fraction(0), self.modifiers(pool)
        for sign, term in terms_of(pool.members[0]):
            value = self.value(term)
            if isinstance(term, Dice):
                dice += [die for die in self.terms[-1][2] if die.is_active]
            else:
                added += sign * value
        counts = any(isinstance(each, Count) for each in modifiers)
        tested = [RolledDie(die.worth + (added if counts else 0), parts=[die]) for die in dice]
        total = DicePool(tested).total(modifiers)
        for die, verdict in zip(dice, tested, strict=True):
            die.marks += [mark for mark in verdict.marks if mark not in die.marks]
        return total if counts else total + added


def _term(node: Dice, sides: int | str, dice: list[RolledDie], total: Fraction) -> DiceTerm:
    shown = (Die(int(die.value), tuple(die.marks), None if die.count is None else int(die.count)) for die in dice)
    return DiceTerm(str(node), sides, tuple(shown), int(total))
