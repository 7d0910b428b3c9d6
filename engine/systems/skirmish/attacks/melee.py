"""Choosing a melee weapon and striking with it."""

from rollwright.engine import Situation, illegal
from rollwright.engine.systems.skirmish.attacks.hits import resolve_attack
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS
from rollwright.engine.systems.skirmish.game.sheets import Category, UnitPiece


def strongest_melee_weapon(unit: UnitPiece) -> str | None:
    """The unit's melee weapon with the most Power, or None if it has none."""
    melee = {name: each for name, each in sorted(unit.sheet.weapons.items()) if each.category is Category.MELEE}
    return max(melee, key=lambda x: (melee[x].power, melee[x].penetration, melee[x].critical_damage), default=None)


def melee_weapon(unit: UnitPiece, name: str | None) -> str:
    """The named weapon, or else the strongest. Refuses if that is not a melee weapon."""
    name = name or strongest_melee_weapon(unit)
    if name is None or unit.sheet.weapon(name).category is not Category.MELEE:
        raise illegal(ACTIONS.rule(unit.table), f"{unit.name} needs a melee weapon to strike")
    return name


def strike(attacker: UnitPiece, target: UnitPiece, weapon: str, how: str = "strike") -> None:
    resolve_attack(attacker, target, weapon, (), Situation((weapon, Category.MELEE), using=(how,)))
