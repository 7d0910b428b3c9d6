"""Applying abilities, house rules and one-off modifiers to a number."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rollwright.engine.abilities.book import Held
from rollwright.engine.abilities.definitions import RATING, SCORE, Amount, Effect, Formula, divided
from rollwright.engine.base.core_rules import CALLED_MODIFIER
from rollwright.engine.base.limits import MAX_NUMBER
from rollwright.engine.base.normalize import spoken
from rollwright.engine.base.rules import Rule
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.system import system_of
from rollwright.engine.mechanics.modifiers import Modifier
from rollwright.engine.mechanics.situations import NO_SITUATION, OPPONENT, Side, Situation

# The order in which the operations of all the effects are carried out.
OPERATIONS = ("set", "value", "cancels", "multiply", "divide", "at_most", "at_least")


class _Match(NamedTuple):
    """An effect whose conditions hold. `side` is the piece that has it."""

    side: Side
    held: Held
    effect: Effect
    rule: Rule
    suppressed: str | None


class Stat:
    """A number after abilities, house rules and one-off modifiers have changed it, such as a hit's penetration.

        penetration = Stat("penetration", attacker, weapon.penetration, target, situation)
        damage.explain(penetration)

    `value` is the result, and `modifiers` lists each change, including those that do not count. Nothing is logged
    until you call `note`, or pass them to a `Damage`. `name` must be in `System.stats`. The other arguments are as for
    `Check`, and `given` are the game's own modifiers, which `value` includes and `modifiers` does not.
    """

    def __init__(
        self,
        name: str,
        piece: Piece[Any],
        base: int,
        against: Piece[Any] | None = None,
        situation: Situation | None = None,
        given: Sequence[Modifier] = (),
    ) -> None:
        self.name, self._piece, self._against, self._given = name, piece, against, given
        table, situation = piece.table, situation or NO_SITUATION
        self._matches = self._matching(piece, against, situation, False)
        if against and against is not piece:
            self._matches += self._matching(against, piece, situation, True)
        self._one_offs: list[Modifier] = []
        if table.called:
            # A one-off modifier to a hit can name its source or its target. One to a check must name the roller.
            self._one_offs = one_offs(name, piece, against if name in table.ability_book.stats else None)
        self._work_out(base)

    def of(self, base: int) -> "Stat":
        """The same effects applied to another number, such as the next damage die."""
        other = Stat.__new__(Stat)
        other.__dict__ |= self.__dict__
        other._work_out(base)
        return other

    def running_totals(self) -> Iterator[tuple[Modifier, int]]:
        """Each modifier, with the value of the stat after it."""
        total = self.base + _sum(self._given)
        for modifier in self.modifiers:
            yield modifier, (total := total + _sum([modifier]))

    def note(self) -> None:
        """Log each modifier as a note on the piece, as in "Kara has +2 to initiative (Paranoia)"."""
        stat = system_of(self._piece.table).names.checks.get(self.name) or spoken(self.name)
        for each in self.modifiers:
            source = ", ".join(filter(None, (each.rule.title, each.label, each.suppressed)))
            verb = "does not get" if each.suppressed else "has"
            self._piece.note("modified", f"{verb} {each.value:+} to {stat} ({source})", each.rule, self._against)

    def _matching(
        self, piece: Piece[Any], against: Piece[Any] | None, situation: Situation, opponent: bool
    ) -> list[_Match]:
        listed = piece.listed_abilities((situation.opposing_item if opponent else situation.item).abilities)
        if not (listed.grants or listed.affecting(self.name, opponent)):
            return []
        side, table, matches = Side(piece, against, situation.reversed() if opponent else situation), piece.table, []
        rules = {each.rule.id for each in self._given if not each.suppressed}
        for held, effect in side.abilities.affecting(self.name, opponent):
            assert held.definition is not None
            if side.holds(effect.when, held, rules):
                rule = table.rule(held.definition.rule)
                if not rule.values or table.option(rule):
                    rated = _rated_for_choice(side, held, effect, rules)
                    matches.append(_Match(side, rated, effect, rule, side.objection(held, effect, rules)))
        return matches

    def _work_out(self, base: int) -> None:
        self.base = base
        self.modifiers: list[Modifier] = []
        total = base + _sum(self._given)
        if self._matches:
            total = self._apply_effects(total)
        if self._one_offs:
            self.modifiers += self._one_offs
            total += _sum(self._one_offs)
        self.value = _clamped(total)

    def _apply_effects(self, total: int) -> int:
        cancelled: set[str] = set()
        for operation in OPERATIONS:
            for match in self._matches:
                if getattr(match.effect, operation) in (None, ()):
                    continue
                if operation == "cancels":
                    rules = set(match.effect.cancels) - cancelled
                    cancelled |= set() if match.suppressed else rules
                    change = -_sum([each for each in (*self._given, *self.modifiers) if each.rule.id in rules])
                else:
                    change = _change(operation, match, total - (_sum(self._given) if operation == "set" else 0))
                if change or operation not in ("cancels", "at_most", "at_least"):
                    source = OPPONENT if match.effect.opponent else match.held.source
                    self.modifiers.append(Modifier(match.rule, change, match.effect.label, match.suppressed, source))
                    total += 0 if match.suppressed else change
        return total


def one_offs(name: str, piece: Piece[Any], against: Piece[Any] | None = None) -> list[Modifier]:
    """The command's one-off modifiers to this check or stat: those for everyone, and those for one of these pieces."""
    table, found = piece.table, []
    for called in table.called:
        is_for_us = not called.pieces or piece.id in called.pieces or (against and against.id in called.pieces)
        if called.check == name and is_for_us:
            table.use(called)
            found.append(Modifier(CALLED_MODIFIER, called.value, called.label))
    return found


def _rated_for_choice(side: Side, held: Held, effect: Effect, rules: set[str]) -> Held:
    """An ability that is listed with several choices has, for each of them, the rating that was written beside it."""
    if len(held.choices) < 2 or held.rating is None:
        return held
    listed = (each for each in side.abilities.listed if each.key == held.key and each.definition)
    ratings = (each.rating or 1 for each in listed if side.holds(effect.when, each, rules))
    return held._replace(rating=max(ratings, default=held.rating))


def _change(operation: str, match: _Match, total: int) -> int:
    """What one operation adds to the running total."""
    amount = _amount(getattr(match.effect, operation), match)
    match operation:
        case "set":
            return amount - total
        case "multiply":
            return _clamped(total * amount) - total
        case "divide":
            return divided(total, amount, match.effect.round) - total
        case "at_most":
            return min(0, amount - total)
        case "at_least":
            return max(0, amount - total)
    return amount


def _amount(amount: Amount, match: _Match) -> int:
    if isinstance(amount, Formula):
        return _clamped(divided(_amount(amount.of, match) * amount.times, amount.divide, amount.round) + amount.plus)
    if isinstance(amount, int):
        return amount
    if amount == RATING:
        return 1 if match.held.rating is None else match.held.rating
    if amount == SCORE:
        return match.side.situation.score or 0
    piece = match.side.piece
    if read := system_of(piece.table).values.get(amount):
        return read(piece)
    # Another kind of sheet may have the field, although this one does not.
    return value if type(value := getattr(piece.sheet, amount, 0)) is int else 0


def _sum(modifiers: Sequence[Modifier]) -> int:
    return sum([each.value for each in modifiers if not each.suppressed]) if modifiers else 0


def _clamped(number: int) -> int:
    return min(max(number, -MAX_NUMBER), MAX_NUMBER)
