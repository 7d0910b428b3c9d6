"""A Roll20 chat message, in the form that both kinds of archive are read into."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from rollwright.engine.base.limits import MAX_TEXT
from rollwright.engine.commands.roll import OutsideDice, OutsideRoll


class Message(NamedTuple):
    """One chat message. If a roll in it could be kept only as text, `unread` says why."""

    who: str
    text: str
    time: str
    private: bool
    rolls: tuple[OutsideRoll, ...] = ()
    unread: str = ""


def roll_of(expr: str, total: object, dice: Iterable[OutsideDice], label: str = "") -> OutsideRoll:
    """Raises `ArithmeticError` unless the total is a number."""
    number = Decimal(str(total)).quantize(Decimal("0.000001")).normalize()
    if not number.is_finite():
        raise ArithmeticError
    stored = int(number) if number == number.to_integral() else format(number, "f")
    return OutsideRoll(normalize(expr), stored, normalize(label)[:MAX_TEXT], tuple(dice))


def dice_of(sides: int | str, values: list[int], expr: str = "") -> list[OutsideDice]:
    """Convert die values to faces. Fate dice become d3s.

    Compounding and penetrating dice are left out, because their values are not the faces that were rolled.
    """
    sides, faces = (3, [value + 2 for value in values]) if sides == "F" else (int(sides), values)
    altered = re.search(r"[\d)]![!pP]", expr) or not all(1 <= face <= sides for face in faces)
    return [] if altered or not faces else [OutsideDice(sides, tuple(faces))]


def normalize(text: str) -> str:
    return " ".join(text.split())
