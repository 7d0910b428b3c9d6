"""Dice notation: simple sums for the games' rules, and the Foundry and Roll20 dialects for free rolls.

- `sums`: simple sums such as `2d6+1`. It needs none of the other modules.
- `parser`: turns text into a `Formula`, whose nodes are defined in `tree`.
- `modifiers`: parses what follows a die, such as `kh3` or `!`.
- `validate`: refuses a formula that is too large or could never finish.
- `rolling`: rolls a formula, using `pool` to apply modifiers and `arithmetic` for operators and functions.
- `wording`: tells what each die of a term showed.
- `entered`: takes the faces that a person typed in.
"""

from rollwright.engine.notation.parser import read_roll
from rollwright.engine.notation.rolling import Rolled, roll_out
from rollwright.engine.notation.sums import DiceSum, parse_sum
from rollwright.engine.notation.tree import Dialect, Formula

__all__ = ["Dialect", "DiceSum", "Formula", "Rolled", "parse_sum", "read_roll", "roll_out"]
