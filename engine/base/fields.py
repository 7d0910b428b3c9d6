"""Field types for commands and sheets."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field

from rollwright.engine.base.limits import MAX_NAME, MAX_NUMBER, MAX_PIECES, MAX_TEXT

LENGTH_PATTERN = r"-?[0-9]{1,9}(\.[0-9]{1,18})?"

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_PIECES)]
Word = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, description="In any case, with spaces or _.")]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]


class Length(Fraction):
    """A number typed with or without decimals, and held exactly. It is stored as an integer or as text."""

    @classmethod
    def parse(cls, value: object) -> "Length":
        if not re.fullmatch(LENGTH_PATTERN, str(value)):
            raise ValueError("expected a number such as 12 or 12.5, of at most 9 digits before the point")
        return cls(str(value))

    @classmethod
    def usually(cls, value: int | str) -> "Length":
        """A field's default. A plain one could not be written in the game's JSON Schema."""
        default = cls(value)
        return field(default_factory=lambda: default)

    def stored(self) -> int | str:
        if self.denominator == 1:
            return self.numerator
        return format(Decimal(self.numerator) / self.denominator, "f")


Position = Annotated[tuple[Length, ...], Meta(min_length=2, max_length=3)]
