"""The two rolls of every attack: the Power Roll to hit, and then the Damage Check."""

from collections.abc import Iterable

from rollwright.engine import Check, Modifier, Rule, Situation, spoken
from rollwright.engine.systems.skirmish.attacks.dice import roll_check
from rollwright.engine.systems.skirmish.game.conditions import (
    DamageState,
    damage_state,
    damaged_target_bonus,
    set_damage_state,
)
from rollwright.engine.systems.skirmish.game.defaults import DAMAGE_CHECK, POWER_ROLL
from rollwright.engine.systems.skirmish.game.sheets import UnitPiece

CRITICAL = Rule(
    "skirmish.critical-hit",
    "Critical Hit",
    "If the dice of a Power Roll show 12, the attack hits whatever the target's AC.",
)
PENETRATION = Rule(
    "skirmish.penetration",
    "Penetration",
    "The weapon's rating lowers the roll needed for a Critical Hit, and adds to that hit's Damage Check. This rule "
    "replaces Piercing Shot.",
)
BULLS_EYE = Rule(
    "skirmish.bulls-eye",
    "Bull's eye",
    "The unit's rating lowers the roll needed for a Critical Hit, and adds to that hit's Damage Check. It stacks with "
    "Penetration.",
)
CRITICAL_DAMAGE = Rule("skirmish.critical-damage", "Critical Damage", "The weapon's rating adds to every Damage Check.")


def resolve_attack(
    attacker: UnitPiece, target: UnitPiece, name: str, modifiers: Iterable[Modifier | None], situation: Situation
) -> None:
    """Make a Power Roll with the weapon `name`, and a Damage Check if it hits. `modifiers` apply to the Power Roll."""
    table, weapon, bulls_eye = attacker.table, attacker.sheet.weapon(name), attacker.sheet.bulls_eye
    label = f"{spoken(name)} Power"
    power = Check(
        "power", attacker, weapon.power, label, [*modifiers, damaged_target_bonus(target)], target, None, situation
    )
    dice, critical_from, armour = (
        sum(power.roll(2, 6)),
        max(2, 12 - weapon.penetration - bulls_eye),
        target.sheet.armour,
    )
    critical, score = dice >= critical_from, dice + power.value
    rule = CRITICAL if critical else POWER_ROLL.rule(table)
    power.resolve(score, critical or score >= armour, rule, armour, using=target, critical=critical_from)
    if not critical and score < armour:
        attacker.tell("missed", "misses", rule, target)
        return
    attacker.tell("critical" if critical else "hit", "scores a Critical Hit on" if critical else "hits", rule, target)
    settings, rule = DAMAGE_CHECK(table), DAMAGE_CHECK.rule(table)
    bonuses = (
        Modifier(rule, weapon.power if settings.adds_power else 0, "Power"),
        Modifier(PENETRATION, weapon.penetration).unless(not critical, "only for a Critical Hit"),
        Modifier(BULLS_EYE, bulls_eye).unless(not critical, "only for a Critical Hit"),
        Modifier(CRITICAL_DAMAGE, weapon.critical_damage),
        damaged_target_bonus(target),
    )
    damage = Check(
        "damage", attacker, 0, "base", (each for each in bonuses if each and each.value), target, None, situation
    )
    apply_damage_check(target, roll_check(damage, settings.light, rule))


def apply_damage_check(target: UnitPiece, score: int) -> None:
    """Change the target's damage state according to the total of a Damage Check."""
    settings, rule, old = DAMAGE_CHECK(target.table), DAMAGE_CHECK.rule(target.table), damage_state(target)
    new = DamageState(sum(score >= bound for bound in (settings.light, settings.severe, settings.out)))
    worsens = settings.same_again_worsens and new is old and DamageState.UNDAMAGED < old < DamageState.OUT_OF_COMBAT
    if new <= old and not worsens:
        target.tell("unhurt", "takes no further damage" if old else "takes no damage", rule)
    set_damage_state(target, DamageState(old + 1) if worsens else max(old, new), rule)
