"""All that is wrong with a roll however its dice fall, so that it is refused before any is drawn."""

from fractions import Fraction
from itertools import chain, pairwise

from rollwright.engine.base.limits import MAX_DICE, MAX_EXPECTED_DICE, MAX_ROLL_NESTING
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.engine.notation.arithmetic import Huge, Unrollable, apply
from rollwright.engine.notation.pool import face_range
from rollwright.engine.notation.rolling import Roller, check_dice
from rollwright.engine.notation.sums import check_length
from rollwright.engine.notation.tree import Again, Chain, Dice, Node, Test, has_dice, levels

# Operators and signs are levels too, and Python's stack has to hold them all.
_MOST_LEVELS = MAX_ROLL_NESTING + 20


def check_in_advance(tree: Node) -> None:
    if len(parts := list(levels(tree))) > _MOST_LEVELS:
        raise Refusal(Code.TOO_LARGE, f"a roll may be nested at most {MAX_ROLL_NESTING} deep")
    check_length(str(tree))
    written, expected = 0, Fraction(0)
    try:
        for node in chain(*parts):
            _constant(node)
            for operator, operand in node.rest if isinstance(node, Chain) else ():
                if operator in ("/", "%") and _constant(operand) == 0:
                    apply(operator, Fraction(1), Fraction(0))
            if isinstance(node, Dice):
                count, sides = (
                    _constant(node.count),
                    node.sides if isinstance(node.sides, str) else _constant(node.sides),
                )
                number, kind = check_dice(
                    Fraction(1) if count is None else count, Fraction(1) if sides is None else sides
                )
                written += number
                expected += number if sides is None else _with_repeats(node, number, *face_range(kind))
    except Unrollable as fault:
        raise Refusal(
            Code.TOO_LARGE if isinstance(fault, Huge) else Code.INVALID, f"that cannot be rolled: {fault}"
        ) from None
    if written > MAX_DICE or expected > MAX_EXPECTED_DICE:
        raise Refusal(
            Code.TOO_LARGE,
            f"a roll may have {MAX_DICE} dice, and {MAX_EXPECTED_DICE} with its likely rerolls and explosions",
        )


def _constant(node: Node) -> Fraction | None:
    return None if has_dice(node) else Roller(lambda *_: ()).value(node)


def _with_repeats(dice: Dice, number: int, low: int, high: int) -> Fraction:
    expected = Fraction(number)
    for again in (each for each in dice.modifiers if isinstance(each, Again)):
        endless = (*again.until_clear, *([again.explodes] if again.explodes and again.style != "once" else ()))
        clear = 1 - _chance(endless, low, high)
        if not clear and again.cap is None:
            raise Refusal(Code.TOO_LARGE, f"{dice} would be rolled again for ever")
        single = (*again.once, *([again.explodes] if again.explodes and again.style == "once" else ()))
        capped = [] if again.cap is None else [expected + again.cap]
        expected = min(capped + ([expected * (1 + _chance(single, low, high)) / clear] if clear else []))
    return expected


def _chance(tests: tuple[Test, ...], low: int, high: int) -> Fraction:
    """Between two of the points that the tests name, all faces fare alike."""
    named = (point + step for test in tests for point in test[:2] if point is not None for step in (0, 1))
    edges = sorted({low, high, high + 1, *(point for point in named if low < point <= high)})
    passing = sum(end - start for start, end in pairwise(edges) if any(test.passes(start, high) for test in tests))
    return Fraction(passing, high - low + 1)
