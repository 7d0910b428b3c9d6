"""Lengths are typed in centimetres, in steps of a millimetre. Half a millimetre is the unit of all arithmetic, so that
a base's radius and a box's edges are whole numbers too.
"""

from rollwright.engine import Length, invalid

PER_MM, PER_CM = 2, 20
LONGEST = 10_000


def exact(cm: Length | int, *field: str) -> int:
    """A typed length, in half millimetres."""
    mm, rest = divmod(10 * cm.numerator, cm.denominator)
    if rest or not 0 <= mm <= 10 * LONGEST:
        raise invalid(f"expected 0 to {LONGEST} cm, in steps of 0.1", *field)
    return PER_MM * mm


def in_cm(length: int) -> str:
    return f"{Length(length, PER_CM).stored()} cm"
