"""Sums of dice and whole numbers, such as `2d6+1`."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rollwright.engine.base.limits import MAX_DICE, MAX_NUMBER, MAX_SIDES, MAX_TEXT
from rollwright.engine.base.refusal import Code, Refusal, invalid

_TERM = re.compile(r"\s*(?P<sign>[+\-\u2212]?)\s*(?:(?P<count>\d*)[dD](?P<sides>\d+|%)|(?P<number>\d+))\s*")


class Dice(NamedTuple):
    """One group of dice in a sum, such as `2d6`. `sign` is 1 if it is added and -1 if it is subtracted."""

    sign: int
    number: int
    sides: int


class DiceSum(NamedTuple):
    """A parsed sum: its groups of dice, and all its plain numbers added up as `bonus`."""

    dice: tuple[Dice, ...]
    bonus: int

    def __str__(self) -> str:
        terms = "".join(f"{'-' if sign < 0 else '+'}{count}d{sides}" for sign, count, sides in self.dice)
        return (terms + (f"{self.bonus:+}" if self.bonus or not terms else "")).removeprefix("+")

    def total(self, roll: Callable[[int, int], Sequence[int]]) -> int:
        """Roll each group of dice, left to right, as `roll(count, sides)`."""
        return self.bonus + sum(sign * sum(roll(count, sides)) for sign, count, sides in self.dice)


def check_length(expr: str) -> None:
    """Refuse a roll that is too long.

    Call this on both the typed and the logged form, because an audit must be able to parse the logged form again.
    """
    if len(expr) > MAX_TEXT:
        raise Refusal(Code.TOO_LARGE, f"a roll may be at most {MAX_TEXT} characters long, with each d6 counted as 1d6")


@lru_cache(maxsize=1024)
def parse_sum(expr: str) -> DiceSum:
    check_length(expr)
    dice, bonus, position = [], 0, 0
    while True:
        term = _TERM.match(expr, position)
        if term is None or (position and not term["sign"]):
            raise invalid(f"cannot read {expr!r} at character {position + 1}; write a sum such as 2d6+1")
        sign = 1 if term["sign"] in ("", "+") else -1
        if term["number"]:
            bonus += sign * int(term["number"])
        else:
            dice.append(Dice(sign, int(term["count"] or 1), 100 if term["sides"] == "%" else int(term["sides"])))
        if (position := term.end()) == len(expr):
            return _within_limits(DiceSum(tuple(dice), bonus))


def _within_limits(roll: DiceSum) -> DiceSum:
    if any(count < 1 or sides < 1 for _, count, sides in roll.dice):
        raise invalid("each group of dice needs at least one die, and a die needs at least one side")
    if sum(count for _, count, _ in roll.dice) > MAX_DICE:
        raise Refusal(Code.TOO_LARGE, f"a roll may have at most {MAX_DICE} dice")
    if any(sides > MAX_SIDES for _, _, sides in roll.dice) or abs(roll.bonus) > MAX_NUMBER:
        raise Refusal(
            Code.TOO_LARGE, f"a die may have at most {MAX_SIDES} sides, and a bonus may be at most {MAX_NUMBER}"
        )
    check_length(str(roll))
    return roll
