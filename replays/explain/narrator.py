"""Telling an entry as lines of plain English. The numbers are the events' own, and none is worked out again."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, ClassVar

from rollwright.engine.base.core_rules import STARTING_VALUE
from rollwright.engine.base.printable import printable
from rollwright.engine.commands.proposals import PREFIX
from rollwright.engine.decide.system import System
from rollwright.engine.notation.wording import told_term
from rollwright.engine.state.model import PieceState, TableState
from rollwright.engine.state.settings import SETTINGS, settings_of
from rollwright.events import catalogue as ev
from rollwright.events.entry import Entry
from rollwright.replays.explain.headline import headline
from rollwright.replays.explain.phrases import Phrases
from rollwright.replays.explain.sentences import proposal_in, sentence_for

# Every live entry is told, and looking a type up in a set is much quicker than trying each case on it.
_SILENT = {ev.CommandAccepted, ev.FactCleared, ev.StepSaved, ev.Retold}
_TOLD_FACTS = (PREFIX, SETTINGS)
_ARRIVALS_AND_DEPARTURES = {ev.PieceAdded, ev.PieceShown, ev.PieceRemoved, ev.PieceWithdrawn}
_TURNS = {ev.OrderSet, ev.TurnStarted}
_MAY_BE_SKIPPED = {ev.PieceAdded, *_TURNS}
_SOURCES = {"server": "", "entered": " [entered]", "imported": " [imported, unverified]"}


class Narrator:
    """Tells entries in order, starting from a table with these pieces and house rules.

    Dice and modifiers are held back until the check or the total that they belong to, so that they share its line.
    """

    def __init__(
        self,
        system: System | None,
        pieces: Mapping[str, PieceState],
        rules: Mapping[str, ev.RuleAdded] | None = None,
        seat_names: Mapping[str, str] | None = None,
    ) -> None:
        self._words = Phrases(system, pieces, rules, seat_names)
        self._lines: list[str] = []
        self._dice: list[ev.DiceRolled | ev.DiceKept] = []
        self._modifiers: list[ev.ModifierApplied] = []
        self._damage_line: int | None = None
        self._proposing = False

    @classmethod
    def at(cls, system: System | None, state: TableState) -> "Narrator":
        """A narrator for the entries that follow this state."""
        return cls(system, state.pieces, state.rules, settings_of(state).seat_names)

    def lines(self, entry: Entry) -> list[str]:
        return self.tell(entry.events())

    def summary(self, events: list[ev.Event]) -> tuple[str, list[str]]:
        """The events as a headline, and in full."""
        lines = self._tell(events := with_words(events))
        return printable(headline(events, lines, self._words)) if lines else "", lines

    def tell(self, events: list[ev.Event]) -> list[str]:
        return self._tell(with_words(events))

    def _tell(self, events: list[ev.Event]) -> list[str]:
        kinds = set(map(type, events))
        self._lines, self._modifiers, self._damage_line, self._proposing = [], [], None, False
        for event in events if kinds.isdisjoint(_MAY_BE_SKIPPED) else _worth_telling(events):
            self._TELLERS.get(type(event), Narrator._other)(self, event)
        self._tell_dice()
        if not kinds.isdisjoint(_ARRIVALS_AND_DEPARTURES):
            self._forget_those_gone(events)
        return list(map(printable, self._lines))

    def _forget_those_gone(self, events: list[ev.Event]) -> None:
        """A ruling may mention a piece that has gone. The live table has lost its name, so a replay drops it too."""
        last = {
            each.piece: each for each in events if isinstance(each, ev.PieceFace | ev.PieceRemoved | ev.PieceWithdrawn)
        }
        for key, event in last.items():
            if not isinstance(event, ev.PieceFace):
                self._words.forget(key)

    _TELLERS: ClassVar[dict[type, Callable[["Narrator", Any], None]]] = {
        ev.DiceRolled: lambda self, event: self._dice.append(event),
        ev.DiceKept: lambda self, event: self._dice.append(event),
        ev.ModifierApplied: lambda self, event: self._modifiers.append(event),
        ev.CheckResolved: lambda self, event: self._lines.append(self._check(event)),
        ev.RollTotalled: lambda self, event: self._lines.append(self._roll(event)),
        ev.DamageStepped: lambda self, event: self._damage_step(event),
        ev.FactSet: lambda self, event: self._fact(event),
    }

    def _other(self, event: ev.Event) -> None:
        self._tell_dice()
        # A proposal's logged text has its command as JSON, so it is told from the fact that follows.
        if type(event) is ev.TableTold and event.outcome == "proposed":
            self._proposing = True
        elif line := sentence_for(event, self._words):
            self._lines.append(line)

    def _fact(self, event: ev.FactSet) -> None:
        self._tell_dice()
        self._words.follow(event)
        if self._proposing and (line := proposal_in(event, self._words)):
            self._lines.append(line)

    def _roll(self, roll: ev.RollTotalled) -> str:
        words, entered = self._words, any(_source(dice) == _SOURCES["entered"] for dice in self._dice)
        who = words.piece(roll.piece) if roll.piece else words.seat(roll.seat) if roll.seat else roll.by
        purpose = f" for {words.check(roll.label) if roll.piece else roll.label}" if roll.label else ""
        dice = self._take_dice()
        if roll.terms:
            dice = "; ".join(map(told_term, roll.terms)) + (_SOURCES["entered"] if entered else "")
        dice = "unverified" if roll.by and dice == "no dice" else dice
        total = f"no total, as {roll.fault}" if roll.fault else roll.total
        return f"{who} rolls {roll.expr}{purpose}: {total} ({dice})"

    def _check(self, check: ev.CheckResolved) -> str:
        words = self._words
        terms = [f"{words.logged(check.label)} {check.base}".strip()]
        for each in self._modifiers:
            term = f"{each.value:+} {words.term(each.rule, each.label)}"
            terms.append(f"[not {term}: {words.logged(each.suppressed)}]" if each.suppressed else term)
        self._modifiers = []
        dice = f"Rolled {self._take_dice()}" if self._dice else "No new roll"
        against = words.towards(check)
        total = f" = {check.value}" if len(terms) > 1 else ""
        bounds = (("limit", check.limit), ("needs", check.needs), ("critical on", check.critical))
        result = words.result(check) + "".join(f", {word} {bound}" for word, bound in bounds if bound is not None)
        return (
            f"{words.piece(check.piece)}, {words.check(check.check)}{against}: {', '.join(terms)}{total}. "
            f"{dice}: {result} ({words.rule(check.rule)})"
        )

    def _damage_step(self, step: ev.DamageStepped) -> None:
        self._tell_dice()
        term = f"{step.value:+} {self._words.term(step.rule, step.label)} = {step.total}"
        if step.step and self._damage_line is not None:
            self._lines[self._damage_line] = f"{self._lines[self._damage_line].rpartition(' = ')[0]}, {term}"
        else:
            self._damage_line = len(self._lines)
            self._lines.append(f"Hit on {self._words.piece(step.piece)}: {term}")

    def _tell_dice(self) -> None:
        for dice in self._dice:
            who = self._words.piece(dice.piece) if dice.piece else "The table"
            self._lines.append(f"{who} rolls {_faces(dice)} for {self._words.check(dice.purpose)}")
        self._dice.clear()

    def _take_dice(self) -> str:
        dice, self._dice = self._dice, []
        return "; ".join(map(_faces, dice)) or "no dice"


def with_words(events: Iterable[ev.Event]) -> list[ev.Event]:
    """The events that can affect an entry's lines or headline. Seats that have the same ones read the same."""
    return [
        event
        for event in events
        if type(event) not in _SILENT
        and (type(event) is not ev.FactSet or event.name.startswith(_TOLD_FACTS))
        and (type(event) is not ev.TrackChanged or event.rule != STARTING_VALUE.id)
    ]


def _worth_telling(events: list[ev.Event]) -> Iterator[ev.Event]:
    """Leave out a new piece's sheet, and a public turn order that the reader's own fuller one replaces."""
    added = {event.piece for event in events if type(event) is ev.PieceAdded}
    for event, following in zip(events, [*events[1:], None], strict=False):
        starting = type(event) is ev.SheetSet and event.piece in added
        if not (starting or (type(event) in _TURNS and type(following) is type(event))):
            yield event


def _faces(dice: ev.DiceRolled | ev.DiceKept) -> str:
    return f"{', '.join(map(str, dice.faces))} on d{dice.sides}{_source(dice)}"


def _source(dice: ev.DiceRolled | ev.DiceKept) -> str:
    return _SOURCES[dice.source] if isinstance(dice, ev.DiceRolled) else " [kept]"
