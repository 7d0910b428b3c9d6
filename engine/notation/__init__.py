"""Dice notation: plain sums for the rules, and the dialects of Foundry and Roll20 for free rolls."""

from rollwright.engine.notation.parser import read_roll
from rollwright.engine.notation.rolling import Rolled, roll_out
from rollwright.engine.notation.sums import DiceSum, parse_sum
from rollwright.engine.notation.tree import Dialect, Formula

__all__ = ["Dialect", "DiceSum", "Formula", "Rolled", "parse_sum", "read_roll", "roll_out"]
