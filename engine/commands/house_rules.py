"""Adding a table's own house rules and abilities."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from rollwright.engine.abilities.definitions import ALWAYS, Ability, Effect, Effects, When
from rollwright.engine.abilities.names import name_id, name_key
from rollwright.engine.base.fields import Name, Number, Text, Word
from rollwright.engine.base.limits import MAX_ABILITIES, MAX_NAME, MAX_RULES
from rollwright.engine.base.normalize import spoken
from rollwright.engine.base.parsing import stored
from rollwright.engine.base.refusal import Code, Refusal, invalid, unknown, within
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.mechanics.validate_effects import validate_effect, validate_effects
from rollwright.engine.mechanics.warnings import warn_of_idle_rules
from rollwright.engine.state.sheets import lists_abilities
from rollwright.events.audience import ALL
from rollwright.events.catalogue import Forgotten, RuleAdded

PREFIX = "house."


class AddRule(Command, frozen=True, tag="add_rule"):
    """Add a house rule that gives a bonus or penalty of `value` to a kind of `check`, or to a stat such as damage.

    `when` limits it to certain situations, and `unless` gives exceptions. To do more than add, give `effects` in place
    of those four. `text` explains the rule to the players. You can switch it off with the option `house.ID`. Adding a
    rule with the same id replaces it.
    """

    gm_only = True

    id: Name
    text: Text
    check: Word | None = None
    value: Number | None = None
    title: Name | None = None
    when: When = ALWAYS
    unless: When = ALWAYS
    effects: Effects = ()

    def decide(self, table: Referee) -> None:
        warn_of_idle_rules(table, [self.add(table)])

    def add(self, table: Referee) -> RuleAdded:
        name = self.id.removeprefix(PREFIX)
        if not re.fullmatch(r"[a-z0-9]+([_.-][a-z0-9]+)*", name) or len(PREFIX + name) > MAX_NAME:
            raise invalid("expected an id such as night-fighters", "id")
        short = Effect((self.check,) if self.check else (), self.value, when=self.when, unless=self.unless)
        if not self.effects:
            validate_effect(system_of(table), short, table.state.rules)
        elif short != Effect():
            raise invalid("give either `effects`, or a `check` and a `value` with their conditions", "effects")
        title = self.title or re.sub(r"[_.-]", " ", name).capitalize()
        rule = RuleAdded(
            PREFIX + name, title, self.text, self.check or "", self.value or 0, stored(self.when), stored(self.unless)
        )
        added = _add(table, rule, self.effects)
        validate_effects(system_of(table), self.effects, table.state.rules)
        if sum(each.ability is None for each in table.state.rules.values()) > MAX_RULES:
            raise Refusal(Code.TOO_LARGE, f"a table may add at most {MAX_RULES} rules")
        return added


class RemoveRule(Command, frozen=True, tag="remove_rule"):
    """Remove one of the table's own house rules or abilities, by its `id`. Earlier entries keep their results."""

    gm_only = True

    id: Name

    def decide(self, table: Referee) -> None:
        if (key := PREFIX + self.id.removeprefix(PREFIX)) not in table.state.rules:
            raise unknown("house rule or ability", key, table.state.rules, "id")
        table.emit(ALL, Forgotten("rule", key))
        if key in table.state.options:
            table.emit(ALL, Forgotten("option", key))


def add_abilities(table: Referee, abilities: Mapping[str, Ability]) -> list[RuleAdded]:
    """Add a table's own abilities. One with the name of an earlier one, in any spelling, replaces it."""
    system, added = system_of(table), dict[str, RuleAdded]()
    if abilities and not any(map(lists_abilities, system.sheets)):
        raise invalid("this game's sheets list no abilities, so use `rules` instead")
    ids = {
        name_key(key.removeprefix(PREFIX)): key for key, rule in table.state.rules.items() if rule.ability is not None
    }
    for name, ability in sorted(abilities.items()):
        with within(name):
            if not (key := name_key(name)) or len(PREFIX + name_id(name)) > MAX_NAME:
                raise invalid(f"a name needs a letter or a digit, and at most {MAX_NAME - len(PREFIX)} characters")
            if key in added:
                raise invalid("this ability is given twice")
            if not ability.effects:
                raise invalid("give at least one effect, such as {check: attack, value: 10}", "effects")
            title = ability.title or (spoken(name).title() if name.islower() else name)
            rest = stored(replace(ability, text="", effects=(), title=None))
            rule = RuleAdded(ids.setdefault(key, PREFIX + name_id(name)), title, ability.text, "", 0, ability=rest)
            added[key] = _add(table, rule, ability.effects)
        if len(ids) > MAX_ABILITIES:
            raise Refusal(Code.TOO_LARGE, f"a table may add at most {MAX_ABILITIES} abilities")
    # They may refer to each other, so they are checked once all of them are there.
    for name, ability in sorted(abilities.items()):
        with within(name):
            validate_effects(system, ability.effects, table.state.rules)
    return list(added.values())


def _add(table: Referee, rule: RuleAdded, effects: Effects) -> RuleAdded:
    if not rule.text.strip():
        raise invalid("write a sentence that explains the rule to the players", "text")
    if (old := table.state.rules.get(rule.id)) and (old.ability is None) != (rule.ability is None):
        raise invalid(f"a house rule and an ability cannot both be called {rule.id}; rename one of them")
    table.emit(ALL, rule := replace(rule, effects=stored(effects)))
    return rule
