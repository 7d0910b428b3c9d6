"""The Power Roll and the Damage Check."""

from collections.abc import Iterable

from rollwright.engine import Check, Modifier, Rule, Situation, spoken
from rollwright.engine.systems.skirmish.attacks.dice import throw
from rollwright.engine.systems.skirmish.game.conditions import State, easier, set_state, state_of
from rollwright.engine.systems.skirmish.game.defaults import DAMAGE_CHECK, POWER_ROLL
from rollwright.engine.systems.skirmish.game.sheets import Figure

CRITICAL = Rule(
    "skirmish.critical-hit", "Critical Hit", "A Power Roll whose dice show 12 brings a Damage Check, whatever the AC."
)
PENETRATION = Rule(
    "skirmish.penetration",
    "Penetration",
    "The weapon's rating lowers the roll for a Critical Hit, and adds to the Damage Check of one. It replaces "
    "Piercing Shot.",
)
BULLS_EYE = Rule(
    "skirmish.bulls-eye",
    "Bull's eye",
    "The unit's rating lowers the roll for a Critical Hit, and adds to the Damage Check of one, on top of Penetration.",
)
CRITICAL_DAMAGE = Rule("skirmish.critical-damage", "Critical Damage", "The weapon's rating adds to every Damage Check.")


def hit(
    attacker: Figure, target: Figure, name: str, modifiers: Iterable[Modifier | None], situation: Situation
) -> None:
    table, weapon, bulls_eye = attacker.table, attacker.sheet.weapon(name), attacker.sheet.bulls_eye
    label = f"{spoken(name)} Power"
    power = Check("power", attacker, weapon.power, label, [*modifiers, easier(target)], target, None, situation)
    dice, from_roll, armour = sum(power.roll(2, 6)), max(2, 12 - weapon.penetration - bulls_eye), target.sheet.armour
    critical, score = dice >= from_roll, dice + power.value
    rule = CRITICAL if critical else POWER_ROLL.rule(table)
    power.resolve(score, critical or score >= armour, rule, armour, using=target, critical=from_roll)
    if not critical and score < armour:
        attacker.tell("missed", "misses", rule, target)
        return
    attacker.tell("critical" if critical else "hit", "scores a Critical Hit on" if critical else "hits", rule, target)
    figures, rule = DAMAGE_CHECK(table), DAMAGE_CHECK.rule(table)
    bonuses = (
        Modifier(rule, weapon.power * figures.adds_power, "Power"),
        Modifier(PENETRATION, weapon.penetration).unless(not critical, "only for a Critical Hit"),
        Modifier(BULLS_EYE, bulls_eye).unless(not critical, "only for a Critical Hit"),
        Modifier(CRITICAL_DAMAGE, weapon.critical_damage),
        easier(target),
    )
    damage = Check(
        "damage", attacker, 0, "base", (each for each in bonuses if each and each.value), target, None, situation
    )
    suffer(target, throw(damage, figures.light, rule))


def suffer(target: Figure, score: int) -> None:
    """Read the result of a Damage Check."""
    figures, rule, old = DAMAGE_CHECK(target.table), DAMAGE_CHECK.rule(target.table), state_of(target)
    new = State(sum(score >= bound for bound in (figures.light, figures.severe, figures.out)))
    worsens = figures.same_again_worsens and new is old and State.WHOLE < old < State.OUT_OF_COMBAT
    if new <= old and not worsens:
        target.tell("unhurt", "takes no further damage" if old else "takes no damage", rule)
    set_state(target, State(old + 1) if worsens else max(old, new), rule)
