"""Checking that the numbers in a log add up, which needs neither the game nor the other seats' parts."""

from collections import Counter, deque
from collections.abc import Iterator

from rollwright.engine.base.core_rules import MARKED_FAILURES
from rollwright.engine.base.refusal import Refusal, invalid
from rollwright.engine.base.versions import read_version
from rollwright.engine.notation import parse_sum, read_roll, roll_out
from rollwright.engine.notation.rolling import stored_total
from rollwright.engine.state.evolve import evolve
from rollwright.events import catalogue as ev
from rollwright.events.chain import BadEntry
from rollwright.replays.fold import Folded


class SumsAudit:
    """Checks modifiers, totals, damage steps and tracks against each other."""

    name = "sums"

    def check(self, step: Folded) -> None:
        if fault := next(_faults(step), None):
            raise BadEntry(step.entry.seq, fault)

    def verdict(self) -> str:
        return "ok"

    def checked(self) -> str:
        return "modifiers, totals, damage steps and tracks add up"

    def unchecked(self) -> Iterator[str]:
        return iter(())


def _faults(step: Folded) -> Iterator[str]:
    state, damage, asked = step.before, 0, None
    modifiers: Counter[str] = Counter()
    rolls: list[ev.DiceRolled | ev.DiceKept] = []
    for event in step.entry.events():
        match event:
            case ev.CommandAccepted():
                asked = event.command.get("expr")
            case ev.DiceRolled() | ev.DiceKept():
                rolls.append(event)
            case ev.RollTotalled(by=None):
                expr, rules = asked if event.seat else None, step.entry.rules
                if not (_is_outcome(event, rolls, expr, rules) if event.dialect else _is_total(event, rolls, expr)):
                    yield f"its total of {event.expr} is not that of the dice asked for"
            case ev.ModifierApplied(suppressed=None):
                modifiers[event.check] += event.value
            case ev.CheckResolved():
                if event.base + modifiers.pop(event.check, 0) != event.value:
                    yield f"the modifiers of its {event.check} check do not add up to {event.value}"
            case ev.DamageStepped():
                damage = (damage if event.step else 0) + event.value
                if damage != event.total:
                    yield f"its damage steps do not add up to {event.total}"
            case ev.TrackChanged() if state.pieces[event.piece].tracks.get(event.track, 0) != event.before:
                yield f"the track {event.track} of {event.piece} was not at {event.before}"
        if not isinstance(event, ev.DiceRolled | ev.DiceKept):
            rolls = []
        state = evolve(state, event)


def _is_total(event: ev.RollTotalled, rolls: list[ev.DiceRolled | ev.DiceKept], asked: object) -> bool:
    """Whether a plain sum, such as `2d6+1`, matches its dice."""
    try:
        expr = parse_sum(event.expr if asked is None else str(asked))
    except Refusal:
        return False
    own = rolls[max(0, len(rolls) - len(expr.dice)) :]
    if [(len(each.faces), each.sides) for each in own] != [(each.number, each.sides) for each in expr.dice]:
        return False
    faces = (each.faces for each in own)
    return expr.total(lambda count, sides: next(faces)) == event.total and str(expr) == event.expr


def _is_outcome(event: ev.RollTotalled, rolls: list[ev.DiceRolled | ev.DiceKept], asked: object, rules: str) -> bool:
    """Whether a roll in full dice notation matches its dice, under the version of the rules that its entry names."""
    version = read_version(rules)
    waiting = deque(each for each in rolls if each.piece == event.piece)

    def draw(count: int, sides: int) -> tuple[int, ...]:
        if not waiting or (len(waiting[0].faces), waiting[0].sides) != (count, sides):
            raise invalid("other dice were rolled")
        return waiting.popleft().faces

    try:
        formula = read_roll(str(asked or event.expr), None if event.dialect == "both" else event.dialect)
        total, terms, fault = roll_out(formula, draw, version is None or version.core >= MARKED_FAILURES.since)
    except Refusal:
        return False
    return not waiting and (str(formula.tree), stored_total(total), terms, fault) == (
        event.expr,
        event.total,
        event.terms,
        event.fault,
    )
