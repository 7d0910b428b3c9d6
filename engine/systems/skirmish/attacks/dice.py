"""Rolling 2d6 against a target number."""

from rollwright.engine import Check, Rule
from rollwright.engine.systems.skirmish.game.sheets import UnitPiece


def roll_check(check: Check, needs: int, rule: Rule) -> int:
    """Roll and resolve the check, and return its total."""
    score = sum(check.roll(2, 6)) + check.value
    check.resolve(score, score >= needs, rule, needs)
    return score


def roll_attribute(unit: UnitPiece, name: str, attribute: str, needs: int, rule: Rule) -> bool:
    """Roll 2d6 plus one of the unit's attributes, and return whether the total is at least `needs`."""
    return roll_check(Check(name, unit, getattr(unit.sheet, attribute), attribute.capitalize()), needs, rule) >= needs
