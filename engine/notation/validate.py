"""Finding the problems that a roll has whatever its dice show, so that it is refused before any die is rolled."""

from fractions import Fraction
from itertools import chain, pairwise

from rollwright.engine.base.limits import MAX_DICE, MAX_EXPECTED_DICE, MAX_ROLL_NESTING
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.engine.notation.arithmetic import NumberTooLarge, Unrollable, apply
from rollwright.engine.notation.pool import face_range
from rollwright.engine.notation.rolling import Roller, check_dice
from rollwright.engine.notation.sums import check_length
from rollwright.engine.notation.tree import Chain, Comparison, Dice, ExtraDice, Modifier, Node, Pool, has_dice, levels

# Operators and signs add levels to the tree, as brackets do, and evaluating each level uses Python's stack.
_MAX_LEVELS = MAX_ROLL_NESTING + 20


def check_in_advance(tree: Node) -> None:
    """Refuse a roll that is too large, could never finish, or can never have a total."""
    if len(parts := list(levels(tree))) > _MAX_LEVELS:
        raise Refusal(Code.TOO_LARGE, f"a roll may be nested at most {MAX_ROLL_NESTING} deep")
    check_length(str(tree))
    written, expected = 0, Fraction(0)
    try:
        for node in chain(*parts):
            _constant(node)
            for operator, operand in node.rest if isinstance(node, Chain) else ():
                if operator in ("/", "%") and _constant(operand) == 0:
                    apply(operator, Fraction(1), Fraction(0))
            modifiers = _known_modifiers(node)
            if isinstance(node, Dice):
                count, sides = (
                    _constant(node.count),
                    node.sides if isinstance(node.sides, str) else _constant(node.sides),
                )
                number, kind = check_dice(
                    Fraction(1) if count is None else count, Fraction(1) if sides is None else sides
                )
                written += number
                expected += _expected_dice(node, () if sides is None else modifiers, number, *face_range(kind))
    except Unrollable as fault:
        raise Refusal(
            Code.TOO_LARGE if isinstance(fault, NumberTooLarge) else Code.INVALID, f"that cannot be rolled: {fault}"
        ) from None
    if written > MAX_DICE or expected > MAX_EXPECTED_DICE:
        raise Refusal(
            Code.TOO_LARGE,
            f"a roll may have at most {MAX_DICE} dice, or {MAX_EXPECTED_DICE} with its likely rerolls and explosions",
        )


def _constant(node: Node) -> Fraction | None:
    """The node's value, or None if it depends on dice."""
    return None if has_dice(node) else Roller(lambda *_: ()).value(node)


def _known_modifiers(node: Node) -> tuple[Modifier, ...]:
    """The node's modifiers, unless their numbers depend on dice."""
    if not isinstance(node, Dice | Pool) or any(has_dice(each) for each in node.template if not isinstance(each, str)):
        return ()
    return Roller(lambda *_: ()).modifiers(node)


def _expected_dice(dice: Dice, modifiers: tuple[Modifier, ...], number: int, low: int, high: int) -> Fraction:
    """The expected number of dice that a term rolls, including rerolls and explosions."""
    expected = Fraction(number)
    for extra in (each for each in modifiers if isinstance(each, ExtraDice)):
        endless = (*extra.reroll_always, *([extra.explodes] if extra.explodes and extra.style != "once" else ()))
        clear = 1 - _chance(endless, low, high)
        if not clear and extra.cap is None:
            raise Refusal(Code.TOO_LARGE, f"{dice} would be rolled again for ever")
        single = (*extra.reroll_once, *([extra.explodes] if extra.explodes and extra.style == "once" else ()))
        capped = [] if extra.cap is None else [expected + extra.cap]
        expected = min(capped + ([expected * (1 + _chance(single, low, high)) / clear] if clear else []))
    return expected


def _chance(tests: tuple[Comparison, ...], low: int, high: int) -> Fraction:
    """The chance that a die passes any of the tests.

    Faces between two neighbouring limits all pass or all fail, so only one face of each such run is tried.
    """
    named = (point + step for test in tests for point in test[:2] if point is not None for step in (0, 1))
    edges = sorted({low, high, high + 1, *(point for point in named if low < point <= high)})
    passing = sum(end - start for start, end in pairwise(edges) if any(test.passes(start, high) for test in tests))
    return Fraction(passing, high - low + 1)
