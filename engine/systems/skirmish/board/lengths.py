"""Converting lengths.

Players type centimetres, in steps of a millimetre. The rules calculate in half millimetres, so that a base's radius and
a box's edges are whole numbers too.
"""

from rollwright.engine import Length, invalid

PER_MM, PER_CM = 2, 20
LONGEST = 10_000


def half_mm(cm: Length | int, *field: str) -> int:
    """Convert centimetres to half millimetres. A bad length is refused, with `field` as its path."""
    mm, rest = divmod(10 * cm.numerator, cm.denominator)
    if rest or not 0 <= mm <= 10 * LONGEST:
        raise invalid(f"expected 0 to {LONGEST} cm, in steps of 0.1", *field)
    return PER_MM * mm


def in_cm(length: int) -> str:
    """Show a length in half millimetres as text, such as "17.5 cm"."""
    return f"{Length(length, PER_CM).stored()} cm"
