"""The operators and functions of a roll.

They follow JavaScript's, but use fractions so that every machine gets the same total.
"""

from collections.abc import Callable
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from math import ceil, floor, trunc

from rollwright.engine.base.limits import MAX_TOTAL

_PLACES = 20


class Unrollable(Exception):
    """The roll has no total, for example because it divides by zero.

    The message is stored in the log and compared when the log is verified, so it must not be reworded.
    """


class NumberTooLarge(Unrollable):
    """The roll has no total because a number in it is over the limit."""


def rounded(value: Fraction) -> int:
    """Round to the nearest whole number. Halves round up, as in JavaScript."""
    return floor(value + Fraction(1, 2))


def _inexact(function: Callable[..., Decimal]) -> Callable[..., Fraction]:
    """Wrap a function with irrational results, such as a square root, so that it gives a fixed number of decimals."""

    def apply(*values: Fraction) -> Fraction:
        with localcontext(Context(prec=50, Emax=100, Emin=-100)):
            return Fraction(round(function(*(Decimal(each.numerator) / each.denominator for each in values)), _PLACES))

    return apply


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator == 1 and abs(exponent) <= 64:
        return base**exponent.numerator
    return _inexact(Decimal.__pow__)(base, exponent)


# By name: the number of arguments (None for any number), and the function.
FUNCTIONS: dict[str, tuple[int | None, Callable[..., Fraction | int]]] = {
    "abs": (1, abs),
    "ceil": (1, ceil),
    "clamp": (3, lambda value, low, high: min(max(value, low), high)),
    "exp": (1, _inexact(Decimal.exp)),
    "floor": (1, floor),
    "hypot": (None, _inexact(lambda *values: Decimal(sum(each * each for each in values)).sqrt())),
    "log": (1, _inexact(Decimal.ln)),
    "log10": (1, _inexact(Decimal.log10)),
    "log2": (1, _inexact(lambda value: value.ln() / Decimal(2).ln())),
    "max": (None, lambda *values: max(values)),
    "min": (None, lambda *values: min(values)),
    "pow": (2, _power),
    "round": (1, rounded),
    "sign": (1, lambda value: (value > 0) - (value < 0)),
    "sqrt": (1, _inexact(Decimal.sqrt)),
    "trunc": (1, trunc),
}
ROLL20_FUNCTIONS = ("abs", "ceil", "floor", "round")
_OPERATORS: dict[str, Callable[..., Fraction | int]] = {
    "+": Fraction.__add__,
    "-": Fraction.__sub__,
    "*": Fraction.__mul__,
    "/": Fraction.__truediv__,
    "%": lambda left, right: left - right * trunc(left / right),
    "**": _power,
}


def apply(name: str, *values: Fraction) -> Fraction:
    """Apply the operator or function with this name."""
    try:
        return bounded(Fraction((_OPERATORS.get(name) or FUNCTIONS[name][1])(*values)))
    except ZeroDivisionError:
        raise Unrollable("it divides by zero") from None
    except ArithmeticError:
        raise Unrollable(f"{name} has no result for those numbers") from None


def bounded(value: Fraction) -> Fraction:
    """Reject a value that is too large, and limit the size of its denominator."""
    if abs(value) > MAX_TOTAL:
        raise NumberTooLarge(f"a number in it is beyond {MAX_TOTAL}")
    return value.limit_denominator(10 ** (2 * _PLACES))
