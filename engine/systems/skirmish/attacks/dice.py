"""2d6 against a number."""

from rollwright.engine import Check, Rule
from rollwright.engine.systems.skirmish.game.sheets import Figure


def throw(check: Check, needs: int, rule: Rule) -> int:
    """Roll and resolve the check, and give its total."""
    score = sum(check.roll(2, 6)) + check.value
    check.resolve(score, score >= needs, rule, needs)
    return score


def roll_against(unit: Figure, name: str, attribute: str, needs: int, rule: Rule) -> bool:
    return throw(Check(name, unit, getattr(unit.sheet, attribute), attribute.capitalize()), needs, rule) >= needs
