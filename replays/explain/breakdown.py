"""An entry's checks and hits, term by term, with each rule looked up. All the numbers are the log's own."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine.base.rules import Rule, declared
from rollwright.engine.base.versions import read_version
from rollwright.engine.decide.system import System
from rollwright.engine.state.model import TableState
from rollwright.engine.state.odds import Throw
from rollwright.events import catalogue as ev
from rollwright.replays.explain.phrases import Phrases


class Cited(Struct, frozen=True):
    """A rule as it stood when it was applied. `corrected` says how it has changed since."""

    id: str
    title: str
    text: str
    origin: str
    corrected: tuple[str, ...] = ()

    def __str__(self) -> str:
        since = "".join(f" Corrected since: {text}" for text in self.corrected)
        return f"{self.title} [{self.id}, {self.origin}]: {self.text}{since}"


def rules_in_force(system: System | None, own: Mapping[str, ev.RuleAdded], rules: str = "") -> dict[str, Rule]:
    """The game's, if it is installed, and the table's own. `rules` names a version other than today's."""
    version = system and (read_version(rules) or read_version(system.rules_version))
    return {**(system.rulebook_at(version) if system and version else {}), **declared(own)}


def cite(rulebook: Mapping[str, Rule], rule_id: str) -> Cited:
    if rule := rulebook.get(rule_id):
        return Cited(rule.id, rule.title, rule.text, rule.origin.value, tuple(each.text for each in rule.changes))
    return Cited(rule_id, rule_id, "The game that has this rule is not installed, or no longer lists it.", "unknown")


class Term(Struct, frozen=True):
    """A modifier, or a step of damage with the `total` so far.

    `label` and `suppressed` are as logged. `title` and `reason` say the same in a player's words, with no ids.
    """

    rule: Cited
    value: int
    label: str
    suppressed: str | None = None
    total: int | None = None
    title: str = ""
    reason: str = ""

    def __str__(self) -> str:
        tail = (
            f", not counted: {self.suppressed}" if self.suppressed else "" if self.total is None else f" = {self.total}"
        )
        return f"{self.value:+} {self.title}{tail}"


class Thrown(Struct, frozen=True):
    """Some dice and their faces. `source` is server, entered or kept."""

    purpose: str
    sides: int
    faces: tuple[int, ...]
    source: str

    def __str__(self) -> str:
        return f"{', '.join(map(str, self.faces))} on d{self.sides} ({self.source})"


class Likelihood(Struct, frozen=True):
    """The chance of one outcome. `exact` is a fraction, such as 18/25."""

    of: str
    exact: str
    percent: str

    @classmethod
    def for_(cls, of: str, chance: Fraction) -> "Likelihood":
        tenths = round(1000 * chance)
        percent = "under 0.1" if chance and not tenths else "over 99.9" if chance < 1 and tenths == 1000 else None
        return cls(of, str(chance), f"{percent or f'{tenths // 10}.{tenths % 10}'.removesuffix('.0')}%")

    def __str__(self) -> str:
        return f"{self.of} {self.percent}" + (f" ({self.exact})" if "/" in self.exact and len(self.exact) <= 13 else "")


class CheckBreakdown(Struct, frozen=True):
    """One check, with its modifiers, odds and dice.

    `result` says how it went, in words. A preview has no `dice`, `score`, `success`, `rule` or `result`.
    """

    check: str
    piece: str
    against: str | None
    title: str
    label: str
    base: int
    modifiers: list[Term]
    value: int
    needs: int | None
    limit: int | None
    odds: list[Likelihood]
    caveat: str
    dice: list[Thrown] = []
    score: int | None = None
    success: bool | None = None
    rule: Cited | None = None
    result: str = ""

    def lines(self) -> Iterator[str]:
        yield self.title
        yield f"  {self.base} {self.label}".rstrip()
        for term in self.modifiers:
            yield f"  {term}"
        bounds = (
            f", {word} {bound}" for word, bound in (("limit", self.limit), ("needs", self.needs)) if bound is not None
        )
        yield f"  = {self.value}{''.join(bounds)}"
        if self.odds or self.caveat:
            yield f"  Odds: {'; '.join((*map(str, self.odds), *filter(None, [self.caveat])))}"
        if self.rule:
            yield f"  Rolled {'; '.join(map(str, self.dice)) or 'nothing'}: {self.result} ({self.rule.title})"


class HitBreakdown(Struct, frozen=True):
    """The steps of one hit's damage."""

    piece: str
    title: str
    steps: list[Term]


class Breakdown:
    """Sorts an entry's events into checks, hits, dice and the rules that they cite.

    `state` is the table before the events. Only its names, options, house rules and conditions are read. `rules` is the
    version that decided the events, if that is not today's.
    """

    def __init__(self, system: System | None, state: TableState, events: Sequence[ev.Event], rules: str = "") -> None:
        self.checks: list[CheckBreakdown] = []
        self.hits: list[HitBreakdown] = []
        self._system, self._state = system, state
        added = {each.id: each for each in events if isinstance(each, ev.RuleAdded)}
        self._words = Phrases(system, state.pieces, state.rules)
        for event in events:
            self._words.follow(event)
        self._overridden = {each.rule for each in events if isinstance(each, ev.RuleOverridden)}
        self.rulebook = rules_in_force(system, state.rules | added, rules)
        self.rules = [self._cite(rule) for rule in dict.fromkeys(getattr(each, "rule", "") for each in events) if rule]
        self.dice = [_thrown(each) for each in events if isinstance(each, ev.DiceRolled | ev.DiceKept)]
        self._gather(events)

    def _gather(self, events: Sequence[ev.Event]) -> None:
        modifiers: list[ev.ModifierApplied] = []
        dice: list[ev.DiceRolled | ev.DiceKept] = []
        for event, following in zip(events, [*events[1:], None], strict=False):
            if isinstance(event, ev.ModifierApplied):
                modifiers.append(event)
            elif isinstance(event, ev.DiceRolled | ev.DiceKept):
                dice.append(event)
            elif isinstance(event, ev.CheckResolved):
                own = [each for each in dice if (each.purpose, each.piece) == (event.check, event.piece)]
                known = replace(event, needs=following.needs) if isinstance(following, ev.NeedsTold) else event
                self.checks.append(self._check(known, modifiers, own))
                modifiers = []
            elif isinstance(event, ev.DamageStepped):
                if not (event.step and self.hits):
                    self.hits.append(HitBreakdown(event.piece, f"Hit on {self._words.piece(event.piece)}", []))
                self.hits[-1].steps.append(self._term(event.rule, event.value, event.label, total=event.total))
            if not isinstance(event, ev.ModifierApplied | ev.DiceRolled | ev.DiceKept):
                dice = []

    def _cite(self, rule_id: str) -> Cited:
        return cite(self.rulebook, rule_id)

    def _term(self, rule: str, value: int, label: str, suppressed: str | None = None, total: int | None = None) -> Term:
        title, reason = self._words.term(rule, label), self._words.logged(suppressed or "")
        return Term(self._cite(rule), value, label, suppressed, total, title, reason)

    def option(self, rule: Rule) -> ev.OptionValue:
        return self._state.options.get(rule.id, rule.values[0])

    def _check(
        self, check: ev.CheckResolved, modifiers: list[ev.ModifierApplied], dice: list[ev.DiceRolled | ev.DiceKept]
    ) -> CheckBreakdown:
        odds, caveat = self._odds(check, modifiers, dice) if dice else ([], "")
        return CheckBreakdown(
            check.check,
            check.piece,
            check.against,
            f"{self._words.piece(check.piece)}, {self._words.check(check.check)}" + self._words.towards(check),
            self._words.logged(check.label),
            check.base,
            [self._term(each.rule, each.value, each.label, each.suppressed) for each in modifiers],
            check.value,
            check.needs,
            check.limit,
            odds,
            caveat,
            list(map(_thrown, dice)),
            check.score,
            check.success,
            self._cite(check.rule),
            self._words.result(check),
        )

    def _odds(
        self, check: ev.CheckResolved, modifiers: list[ev.ModifierApplied], dice: list[ev.DiceRolled | ev.DiceKept]
    ) -> tuple[list[Likelihood], str]:
        # A roll that is kept as it was has its original odds. If dice are added to it, the kept faces change the odds.
        builds_on = isinstance(dice[0], ev.DiceKept) and isinstance(dice[-1], ev.DiceRolled)
        conditions = self._state.pieces[check.piece].conditions if check.piece in self._state.pieces else {}
        throw = Throw(check, modifiers, dice[0].faces if builds_on else (), conditions, self._overridden, self.option)
        if not (odds := self._system and self._system.odds and self._system.odds(throw)):
            return [], "the game gives no odds for this roll"
        listed = [Likelihood.for_(what, chance) for what, chance in odds.more]
        if odds.chance is None:
            return listed, "the chance of success depends on a number that you cannot see"
        return [Likelihood.for_("success", odds.chance), *listed], odds.caveat


def _thrown(dice: ev.DiceRolled | ev.DiceKept) -> Thrown:
    return Thrown(dice.purpose, dice.sides, dice.faces, dice.source if isinstance(dice, ev.DiceRolled) else "kept")
