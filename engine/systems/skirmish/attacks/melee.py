"""Blows in hand to hand combat."""

from rollwright.engine import Situation, illegal
from rollwright.engine.systems.skirmish.attacks.hits import hit
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS
from rollwright.engine.systems.skirmish.game.sheets import Category, Figure


def strongest(unit: Figure) -> str | None:
    """Its melee weapon with the most Power."""
    melee = {name: each for name, each in sorted(unit.sheet.weapons.items()) if each.category is Category.MELEE}
    return max(melee, key=lambda x: (melee[x].power, melee[x].penetration, melee[x].critical_damage), default=None)


def melee_weapon(unit: Figure, name: str | None) -> str:
    name = name or strongest(unit)
    if name is None or unit.sheet.weapon(name).category is not Category.MELEE:
        raise illegal(ACTIONS.rule(unit.table), f"{unit.name} needs a melee weapon to strike")
    return name


def strike(attacker: Figure, target: Figure, weapon: str, how: str = "strike") -> None:
    hit(attacker, target, weapon, (), Situation((weapon, Category.MELEE), using=(how,)))
