"""Entries in plain lines. It prints the events' own numbers, and works none out."""

from collections.abc import Callable, Iterator, Mapping
from json import dumps
from typing import Any, ClassVar

from rollwright.engine.base.core_rules import STARTING_VALUE
from rollwright.engine.base.fields import Length
from rollwright.engine.decide.system import System
from rollwright.engine.state.model import PieceState
from rollwright.events import catalogue as ev
from rollwright.events.entry import Entry
from rollwright.replays.explain.headline import headline

_WORTH_COUNTING_DOWN = 2
# Every live entry is told, and to look a type up is much quicker than to try each case on it.
_SILENT = {ev.CommandAccepted, ev.FactSet, ev.FactCleared, ev.StepSaved}
_FACES = {ev.PieceAdded, ev.PieceShown, ev.PieceRemoved, ev.PieceWithdrawn}
_TURNS = {ev.OrderSet, ev.TurnStarted}
_SOURCES = {"server": "", "entered": " [entered]", "imported": " [imported, unverified]"}


def printable(text: str) -> str:
    """Spell out whatever could move a cursor, start a line or turn the text around."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class Narrator:
    """Tells entries in order, starting from a table with these pieces and house rules.

    Without a game it gives the game's rules by id.
    """

    def __init__(
        self, system: System | None, pieces: Mapping[str, PieceState], rules: Mapping[str, ev.RuleAdded] | None = None
    ) -> None:
        self._titles = {key: rule.title for key, rule in (rules or {}).items()}
        self._system = system
        self._rulebook = system.rulebook if system else {}
        self._pieces = pieces
        self._names: dict[str, str] = {}
        self._lines: list[str] = []
        self._dice: list[ev.DiceRolled | ev.DiceKept] = []
        self._modifiers: list[ev.ModifierApplied] = []
        self._damage_line: int | None = None

    def lines(self, entry: Entry) -> list[str]:
        return self.tell(entry.events())

    def summary(self, events: list[ev.Event]) -> tuple[str, list[str]]:
        """The events in one line, and in full."""
        lines = self.tell(events)
        return printable(headline(events, lines, self._name)) if lines else "", lines

    def tell(self, events: list[ev.Event]) -> list[str]:
        self._lines, self._modifiers, self._damage_line = [], [], None
        for event in _worth_telling(events):
            self._TELLERS.get(type(event), Narrator._other)(self, event)
        self._tell_dice()
        if not _FACES.isdisjoint(map(type, events)):
            self._forget_those_gone(events)
        return list(map(printable, self._lines))

    def _forget_those_gone(self, events: list[ev.Event]) -> None:
        """A ruling may speak of a piece that has gone, and must do so alike live and in a replay."""
        faces = {
            each.piece: each for each in events if isinstance(each, ev.PieceFace | ev.PieceRemoved | ev.PieceWithdrawn)
        }
        self._names |= {key: key for key, last in faces.items() if not isinstance(last, ev.PieceFace)}

    _TELLERS: ClassVar[dict[type, Callable[["Narrator", Any], None]]] = {
        ev.DiceRolled: lambda self, event: self._dice.append(event),
        ev.DiceKept: lambda self, event: self._dice.append(event),
        ev.ModifierApplied: lambda self, event: self._modifiers.append(event),
        ev.CheckResolved: lambda self, event: self._lines.append(self._check(event)),
        ev.RollTotalled: lambda self, event: self._lines.append(self._roll(event)),
        ev.DamageStepped: lambda self, event: self._damage_step(event),
    }

    def _other(self, event: ev.Event) -> None:
        self._tell_dice()
        if type(event) not in _SILENT and (
            line := self._of_piece(event) or self._of_table(event) or _of_the_log(event)
        ):
            self._lines.append(line)

    def _roll(self, roll: ev.RollTotalled) -> str:
        who = self._name(roll.piece) if roll.piece else roll.seat or roll.by
        purpose, entered = (
            f" for {roll.label}" if roll.label else "",
            any(_how(dice) == " [entered]" for dice in self._dice),
        )
        dice = self._take_dice()
        if roll.terms:
            dice = "; ".join(map(told_term, roll.terms)) + " [entered]" * entered
        dice = "unverified" if roll.by and dice == "no dice" else dice
        total = f"no total, as {roll.fault}" if roll.fault else roll.total
        return f"{who} rolls {roll.expr}{purpose}: {total} ({dice})"

    def _check(self, check: ev.CheckResolved) -> str:
        terms = [f"{check.label} {check.base}".strip()]
        for each in self._modifiers:
            term = self._term(each.value, each.rule, each.label)
            terms.append(f"[not {term}: {each.suppressed}]" if each.suppressed else term)
        self._modifiers = []
        dice = f"Rolled {self._take_dice()}" if self._dice else "No new roll"
        against = f" against {self._name(check.against)}" if check.against else ""
        total = f" = {check.value}" if len(terms) > 1 else ""
        score = f"{self._system.score if self._system else 'score'} {check.score}"
        for word, bound in (("limit", check.limit), ("needs", check.needs), ("critical on", check.critical)):
            score += "" if bound is None else f", {word} {bound}"
        return (
            f"{self._name(check.piece)}, {check.check}{against}: {', '.join(terms)}{total}. "
            f"{dice}: {'success' if check.success else 'failure'}, {score} "
            f"({self._title(check.rule)})"
        )

    def _damage_step(self, step: ev.DamageStepped) -> None:
        self._tell_dice()
        term = f"{self._term(step.value, step.rule, step.label)} = {step.total}"
        if step.step and self._damage_line is not None:
            self._lines[self._damage_line] = f"{self._lines[self._damage_line].rpartition(' = ')[0]}, {term}"
        else:
            self._damage_line = len(self._lines)
            self._lines.append(f"Hit on {self._name(step.piece)}: {term}")

    def _of_piece(self, event: ev.Event) -> str | None:
        name = self._name(getattr(event, "piece", None) or "")
        match event:
            case ev.OutcomeTold():
                return f"{name} {event.text}" + (f" {self._name(event.against)}" if event.against else "")
            case ev.TrackChanged():
                return f"{name}: {event.track} {event.before} -> {event.after} ({self._title(event.rule)})"
            case ev.PieceAdded() | ev.PieceShown():
                self._names[event.piece] = event.name
                notes = (f", played by {event.owner}" if event.owner else "") + (", hidden" if event.hidden else "")
                return f"{event.name} {'joins' if isinstance(event, ev.PieceAdded) else 'is on'} the table{notes}"
            case ev.PieceRenamed():
                self._names[event.piece] = event.name
                return f"{name} is now called {event.name}"
            case ev.PieceWithdrawn():
                return f"{name} goes out of sight"
            case ev.PieceRemoved():
                return f"{name} leaves the table"
            case ev.PieceMoved():
                return f"{name} moves to {self._place(event.at)}" if event.at else f"{name} has no position"
            case ev.SheetSet():
                return f"{name} has a changed sheet"
            case ev.ReactionsSet():
                return f"{name} has reactions set to {event.reactions}"
            case ev.ConditionGained():
                level = f" {event.level}" if event.level else ""
                rounds = f" for {_rounds(event.rounds)}" if event.rounds else ""
                return f"{name} is now {event.condition}{level}{rounds} ({self._title(event.rule)})"
            case ev.ConditionAged() if event.rounds <= _WORTH_COUNTING_DOWN:
                return f"{name} is {event.condition} for {_rounds(event.rounds)} more"
            case ev.ConditionLost():
                return f"{name} is no longer {event.condition} ({self._title(event.rule)})"
            case ev.RuleOverridden():
                return f"The GM overrides {self._title(event.rule)} for {name}: {event.reason}"
            case ev.PromptOpened():
                return f"{name} must choose. {event.question} ({' or '.join(event.choices)}; prompt {event.prompt})"
            case ev.PromptClosed():
                verb = f"chooses {event.choice}" if event.choice else "cancels the choice"
                return f"{event.seat} {verb} for {name}"
        return None

    def _of_table(self, event: ev.Event) -> str | None:
        match event:
            case ev.TableCreated():
                return f"A table is laid for {self._system.title if self._system else event.system}"
            case ev.SeatAdded():
                return f"{event.seat} takes a seat"
            case ev.OptionSet():
                return f"The option {event.option} is set to {str(event.value).lower()}"
            case ev.RuleAdded():
                self._titles[event.id] = event.title
                return f"New house rule {event.title} ({event.id}), {event.value:+} to {event.check}: {event.text}"
            case ev.Defined():
                return f"The {event.section} now has {event.name}"
            case ev.SessionStarted():
                return f"Session {event.session} begins"
            case ev.SessionEnded():
                return f"Session {event.session} {'ends' if event.seed else 'is abandoned'}"
            case ev.TableTold():
                return event.text
            case ev.Recorded():
                relayed = f", says {event.seat}" * (event.seat != "gm")
                said = f": {' '.join(event.text.split())}" * bool(event.text)
                return f"{event.who}, in {event.origin.title()}{relayed}{f' ({event.time})' * bool(event.time)}{said}"
            case ev.CombatStarted():
                return "Combat begins"
            case ev.OrderSet():
                return f"Turn order: {', '.join(map(self._name, event.order)) or 'nobody in sight'}"
            case ev.TurnStarted():
                acting = ", ".join(map(self._name, event.acting)) or "nobody in sight"
                return f"Round {event.round}{f', {event.phase}' if event.phase else ''}: {acting} to act"
            case ev.CombatEnded():
                return "Combat ends"
        return None

    def _tell_dice(self) -> None:
        for dice in self._dice:
            self._lines.append(f"{self._name(dice.piece or 'The table')} rolls {_faces(dice)} for {dice.purpose}")
        self._dice.clear()

    def _take_dice(self) -> str:
        dice, self._dice = self._dice, []
        return "; ".join(map(_faces, dice)) or "no dice"

    def _place(self, at: tuple[int, ...]) -> str:
        return ", ".join(str(Length(each, self._system.scale if self._system else 1).stored()) for each in at)

    def _term(self, value: int, rule: str, label: str) -> str:
        return f"{value:+} {self._title(rule)}" + (f" ({label})" if label else "")

    def _title(self, rule: str) -> str:
        return known.title if (known := self._rulebook.get(rule)) else self._titles.get(rule, rule)

    def _name(self, piece: str) -> str:
        return self._names.get(piece) or (self._pieces[piece].name if piece in self._pieces else piece)


def _of_the_log(event: ev.Event) -> str | None:
    match event:
        case ev.Disputed():
            return f"{event.seat} disputes entry {event.seq}" + f": {event.reason}" * bool(event.reason)
        case ev.Ruled():
            verdict = {"uphold": "is upheld", "amend": "is amended", "void": "is taken back"}[event.verdict]
            what = f"Entry {event.seq} {verdict}" if event.entries else "A ruling bears on earlier entries"
            fell = [each for each in event.fell if each not in event.entries]
            effects = (
                ("no longer counting", fell),
                ("counting again", event.restored),
                ("going otherwise", event.changed),
            )
            later = (f"; {effect}: {', '.join(map(str, seqs))}" for effect, seqs in effects if seqs)
            return f"{what}{f' ({event.reason})' * bool(event.reason)}{''.join(later)}"
        case ev.Amended() if event.changes or event.choices:
            return f"As amended: {dumps(event.changes | event.choices, ensure_ascii=False, sort_keys=True)}"
        case ev.EntryFell():
            return f"Entry {event.seq} would have been refused: {event.reason}"
        case ev.Forgotten() if event.what in ("option", "rule"):
            return (
                f"The {event.what} {event.name} is {'back at its default' if event.what == 'option' else 'taken back'}"
            )
        case ev.SessionReleased():
            return f"Session {event.session} is released: every seat may now export all of it"
    return None


def _worth_telling(events: list[ev.Event]) -> Iterator[ev.Event]:
    """Leave out a new piece's starting values, and a wider audience's turn that the reader's own overrides."""
    added = {event.piece for event in events if type(event) is ev.PieceAdded}
    for event, following in zip(events, [*events[1:], None], strict=False):
        starting = (type(event) is ev.SheetSet and event.piece in added) or (
            type(event) is ev.TrackChanged and event.rule == STARTING_VALUE.id
        )
        if not (starting or (type(event) in _TURNS and type(following) is type(event))):
            yield event


def told_term(term: ev.DiceTerm) -> str:
    dice = (" ".join((str(die.value), *die.marks)) + f" as {die.count}" * _recounted(die) for die in term.dice)
    return f"{', '.join(dice) or 'nothing'} on d{term.sides}"


def _recounted(die: ev.Die) -> bool:
    return die.count not in (None, 0, die.value) and not {"success", "failure"} & set(die.marks)


def _faces(dice: ev.DiceRolled | ev.DiceKept) -> str:
    return f"{', '.join(map(str, dice.faces))} on d{dice.sides}{_how(dice)}"


def _how(dice: ev.DiceRolled | ev.DiceKept) -> str:
    return _SOURCES[dice.source] if isinstance(dice, ev.DiceRolled) else " [kept]"


def _rounds(count: int) -> str:
    return "1 round" if count == 1 else f"{count} rounds"
