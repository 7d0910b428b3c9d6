"""`Modifier`, one line in the breakdown of a check or a stat."""

from dataclasses import dataclass, replace

from rollwright.engine.base.rules import Rule
from rollwright.events.catalogue import ModifierApplied


@dataclass(frozen=True)
class Modifier:
    """A bonus or penalty to a `Check`, and the rule that gives it.

    The log shows the rule's title and the `label`, which adds detail such as "short range". If `suppressed` gives a
    reason, the modifier is listed but does not count. If an ability gave it, `source` is the list that the ability is
    in, such as "talents", or else "item" or "opponent". For a house rule it is "everyone".
    """

    rule: Rule
    value: int
    label: str = ""
    suppressed: str | None = None
    source: str = ""

    def unless(self, blocked: bool, reason: str) -> "Modifier":
        """If `blocked` is true, a copy that does not count. The log still lists it, with the `reason`."""
        return replace(self, suppressed=reason) if blocked and not self.suppressed else self

    def applied(self, check: str) -> ModifierApplied:
        """The event that logs this modifier for a check."""
        return ModifierApplied(check, self.rule.id, self.value, self.label, self.suppressed)
