"""Types for the fields of commands and sheets. Each has a size limit, which is checked when it is parsed."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field

from rollwright.engine.base.limits import MAX_LISTED, MAX_NAME, MAX_NOTES, MAX_NUMBER, MAX_PIECES, MAX_TEXT

LENGTH_PATTERN = r"-?[0-9]{1,9}(\.[0-9]{1,18})?"

# An id or other short name, kept exactly as it was typed.
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MAX_PIECES)]
# A keyword. However it is typed, it is stored in lower case with underscores: `Left Arm` becomes `left_arm`.
Word = Annotated[str, Meta(min_length=1, max_length=MAX_NAME, description="Any case; spaces or underscores.")]
# A short name that may be empty.
Label = Annotated[str, Meta(max_length=MAX_NAME)]
# Free text, such as a label or a reason.
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
# The name of an ability as a rulebook prints it, such as "Weapon Training (Las, Low-Tech)". It is kept as it was typed.
AbilityName = Annotated[str, Meta(min_length=1, max_length=MAX_TEXT, description="As the book prints it.")]
AbilityNames = Annotated[tuple[AbilityName, ...], Meta(max_length=MAX_LISTED)]
# Longer free text, such as the notes on a sheet.
Notes = Annotated[str, Meta(max_length=MAX_NOTES)]
Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]


class Length(Fraction):
    """A distance or coordinate, such as 12 or 12.5. It is a `Fraction`, so arithmetic on it is exact."""

    @classmethod
    def parse(cls, value: object) -> "Length":
        if not re.fullmatch(LENGTH_PATTERN, str(value)):
            raise ValueError("expected a number such as 12 or 12.5, with at most 9 digits before the point")
        return cls(str(value))

    @classmethod
    def usually(cls, value: int | str) -> "Length":
        """Declare the default of a field, as in `reach: Length = Length.usually(2)`.

        Use this because a plain `Length` default cannot be written to the game's JSON Schema.
        """
        default = cls(value)
        return field(default_factory=lambda: default)

    def stored(self) -> int | str:
        """The form that the log keeps: an integer, or text such as "12.5"."""
        if self.denominator == 1:
            return self.numerator
        return format(Decimal(self.numerator) / self.denominator, "f")


# Two or three coordinates, in the game's unit. `position` converts them to the stored form.
Position = Annotated[tuple[Length, ...], Meta(min_length=2, max_length=3)]
