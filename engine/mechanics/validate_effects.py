"""Refusing effects that the game cannot apply. A table's own are checked when added, and a game's by the kit."""

from collections.abc import Collection, Sequence

from rollwright.engine.abilities.definitions import ANY, RATING, SCORE, Effect, When
from rollwright.engine.base.normalize import alternatives, field_types
from rollwright.engine.base.refusal import invalid, unknown, within
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics.effects import OPERATIONS


def validate_effects(system: System, effects: Sequence[Effect], own_rules: Collection[str] = ()) -> None:
    """`own_rules` are the ids of the table's house rules and abilities, which effects may refer to."""
    for index, effect in enumerate(effects):
        with within("effects", index):
            validate_effect(system, effect, own_rules)


def validate_effect(system: System, effect: Effect, own_rules: Collection[str]) -> None:
    changes_a_number = any(getattr(effect, operation) not in (None, ()) for operation in OPERATIONS)
    if effect.grant and (effect.check or changes_a_number or effect.opponent):
        raise invalid("`grant` needs an effect of its own, with no check or value", "grant")
    if not effect.grant and not (effect.check and changes_a_number):
        raise invalid("give a `check` and a `value`, as in {check: attack, value: 10}")
    _require_known("check", effect.check, {*system.checks, *system.stats, ANY}, "check")
    _require_rules(system, effect.cancels, own_rules, "cancels")
    for field, name in effect.named_values():
        _require_known("value", [name], named_values(system), field)
    for field, when in (("when", effect.when), ("unless", effect.unless)):
        with within(field):
            _validate_when(system, when, own_rules)


def _validate_when(system: System, when: When, own_rules: Collection[str]) -> None:
    _require_known("range", when.range, system.ranges, "range")
    _require_rules(system, when.modifiers, own_rules, "modifiers")
    if min(when.within or 0, when.beyond or 0) < 0:
        raise invalid("a distance must be 0 or more")


def named_values(system: System) -> set[str]:
    numbers = (
        name for kind in system.sheets for name, each in field_types(kind).items() if alternatives(each) == [int]
    )
    return {RATING, SCORE, *system.values, *numbers}


def _require_rules(system: System, ids: Collection[str], own_rules: Collection[str], field: str) -> None:
    if others := [each for each in ids if each not in system.rulebook and each not in own_rules]:
        raise unknown("rule", others[0], {*system.rulebook, *own_rules}, field)


def _require_known(kind: str, names: Collection[str], known: Collection[str], field: str) -> None:
    if others := [name for name in names if name not in known]:
        raise unknown(kind, others[0], known, field)
