"""The command that adds a house rule."""

import re

from rollwright.engine.base.fields import Name, Number, Text, Word
from rollwright.engine.base.limits import MAX_RULES
from rollwright.engine.base.parsing import stored
from rollwright.engine.base.refusal import Code, Refusal, invalid, unknown
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.mechanics.house_rules import When
from rollwright.events.audience import ALL
from rollwright.events.catalogue import RuleAdded

PREFIX = "house."


class AddRule(Command, frozen=True, tag="add_rule"):
    """Add a house rule that gives a bonus or penalty of `value` to a kind of `check`.

    `when` limits it to certain situations, and `unless` gives exceptions. `text` explains the rule to the players. You
    can switch it off with the option `house.ID`. Adding a rule with the same id replaces it.
    """

    gm_only = True

    id: Name
    text: Text
    check: Word
    value: Number
    title: Name | None = None
    when: When = When()
    unless: When = When()

    def decide(self, table: Referee) -> None:
        name, system = self.id.removeprefix(PREFIX), system_of(table)
        if not re.fullmatch(r"[a-z0-9]+([_.-][a-z0-9]+)*", name) or len(PREFIX + name) > 100:
            raise invalid("expected an id such as night-fighters", "id")
        if not self.text.strip():
            raise invalid("write a sentence that explains the rule to the players", "text")
        if self.check not in system.checks:
            raise unknown("check", self.check, system.checks, "check")
        for field, when in (("when", self.when), ("unless", self.unless)):
            if unknown_bands := [band for band in when.range if band not in system.ranges]:
                raise unknown("range", unknown_bands[0], system.ranges, field, "range")
            if min(when.within or 0, when.beyond or 0) < 0:
                raise invalid("a distance must be 0 or more", field)
        title = self.title or re.sub(r"[_.-]", " ", name).capitalize()
        rule = RuleAdded(
            PREFIX + name, title, self.text, self.check, self.value, stored(self.when), stored(self.unless)
        )
        table.emit(ALL, rule)
        if len(table.state.rules) > MAX_RULES:
            raise Refusal(Code.TOO_LARGE, f"a table may add at most {MAX_RULES} rules")
