"""Turning the ids in a log into the words that a player reads."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from rollwright.engine.base.core_rules import CALLED_MODIFIER
from rollwright.engine.base.display_names import ConditionName, DisplayNames, TrackName, counted
from rollwright.engine.base.fields import Length
from rollwright.engine.base.normalize import spoken
from rollwright.engine.decide.system import System
from rollwright.engine.state.model import PieceState
from rollwright.engine.state.settings import SETTINGS
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM

_NO_NAMES = DisplayNames()
# Only an id has a dot or an underscore between lower-case words.
_ID = re.compile(r"\b[a-z][a-z0-9]*(?:[._][a-z][a-z0-9-]*)+\b")
_LONGEST_COMMAND = 400


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_a_sentence(title: str) -> str:
    """`On fire` becomes `on fire`, but `BS` stays."""
    return title if title[1:2].isupper() else title[:1].lower() + title[1:]


class Phrases:
    """The words for a table with these pieces and house rules. Without the game, they are made from the ids.

    Pass each later event to `follow`, so that the names of pieces and house rules stay current.
    """

    def __init__(
        self,
        system: System | None,
        pieces: Mapping[str, PieceState],
        rules: Mapping[str, ev.RuleAdded] | None = None,
        seat_names: Mapping[str, str] | None = None,
    ) -> None:
        self.system = system
        self._seat_names = seat_names or {}
        self._own_rules = rules or {}
        self._newer_rules: dict[str, ev.RuleAdded] = {}
        self._pieces = pieces
        self._newer: dict[str, PieceState | None] = {}
        self._names = system.names if system else _NO_NAMES
        self._rulebook = system.rulebook if system else {}

    def follow(self, event: ev.Event) -> None:
        match event:
            case ev.PieceFace():
                self._newer[event.piece] = PieceState(event.piece, event.name, hidden=event.hidden)
            case ev.PieceRenamed() if piece := self._find(event.piece):
                self._newer[event.piece] = PieceState(event.piece, event.name, hidden=piece.hidden)
            case ev.RuleAdded():
                self._newer_rules[event.id] = event
            case ev.FactSet(piece=None, fact=ev.Fact(value={"seat_names": dict(names)})) if event.name == SETTINGS:
                self._seat_names = names

    def forget(self, key: str) -> None:
        """The piece has left the table or the reader's sight."""
        self._newer[key] = None

    def piece(self, key: str) -> str:
        piece = self._find(key)
        return display_name(key, piece.name if piece else key)

    def seat(self, seat: str) -> str:
        """As it begins a sentence."""
        return "The GM" if seat == GM else self._seat_names.get(seat, seat)

    def rule(self, key: str) -> str:
        if rule := self._rulebook.get(key) or self._newer_rules.get(key) or self._own_rules.get(key):
            return rule.title
        return capitalised(re.sub(r"[._-]", " ", key.partition(".")[2] or key))

    def check(self, key: str) -> str:
        """A check, or the purpose of some dice."""
        return self._names.checks.get(key) or spoken(key)

    def towards(self, check: ev.CheckResolved) -> str:
        """The words to put after a check's name, as in " against Ork"."""
        word = self._names.towards.get(check.check, "against")
        return f" {word} {self.piece(check.against)}" if check.against else ""

    def item(self, key: str) -> str:
        return self._names.items.get(key) or spoken(key)

    def choice(self, value: ev.OptionValue) -> str:
        """An answer to a prompt, or the value of an option."""
        if isinstance(value, bool):
            return "on" if value else "off"
        return self._names.choices.get(str(value)) or spoken(str(value))

    def track(self, key: str) -> str:
        return self._title(self._names.tracks, key)

    def condition(self, key: str) -> str:
        return self._title(self._names.conditions, key)

    def place(self, at: tuple[int, ...]) -> str:
        return ", ".join(str(Length(each, self.system.scale if self.system else 1).stored()) for each in at)

    def logged(self, text: str) -> str:
        """Text that a game wrote into the log, where it may have used ids, or an arrow between two numbers."""
        text = text.replace(" -> ", " to ")
        return _ID.sub(lambda match: self._word(match[0]), text) if "_" in text or "." in text else text

    def term(self, rule: str, label: str) -> str:
        """What a modifier or a step of damage is for. The label of a one-off modifier stays as it was typed."""
        note = label if rule == CALLED_MODIFIER.id else self.logged(label)
        return f"{self.rule(rule)} ({note})" if note else self.rule(rule)

    def result(self, check: ev.CheckResolved) -> str:
        if self._names.result:
            return self._names.result(check)
        score = self.system.score if self.system else "score"
        return f"{'succeeds' if check.success else 'fails'}, {score} {check.score}"

    def outcome(self, told: ev.OutcomeTold) -> str:
        against = f" {self.piece(told.against)}" if told.against else ""
        return f"{self.piece(told.piece)} {self.logged(told.text)}{against}"

    def track_change(self, change: ev.TrackChanged) -> str:
        before, after, sentence = change.before, change.after, ""
        if words := self._names.tracks.get(change.track.partition(":")[0]):
            sentence = (words.up or words.down) if after > before else (words.down or words.up)
        if before == after:
            return f"{self.piece(change.piece)}'s {in_a_sentence(self.track(change.track))} is set to {after}"
        numbers = {"before": before, "after": after, "amount": abs(after - before)}
        return self._filled(sentence, change.piece, change.track, numbers) or (
            f"{self.piece(change.piece)}'s {in_a_sentence(self.track(change.track))} goes from {before} to {after}"
        )

    def gained(self, gain: ev.ConditionGained) -> str:
        level, sentence = gain.level or 1, ""
        if words := self._names.conditions.get(gain.condition.partition(":")[0]):
            sentence = words.levels[level - 1] if 0 < level <= len(words.levels) else words.gained
        return self._filled(sentence, gain.piece, gain.condition, {"level": level}) or (
            f"{self.piece(gain.piece)} is {in_a_sentence(self.condition(gain.condition))}"
            + (f", at level {gain.level}" if gain.level else "")
        )

    def lost(self, loss: ev.ConditionLost) -> str:
        words = self._names.conditions.get(loss.condition.partition(":")[0])
        return self._filled(words.lost if words else "", loss.piece, loss.condition, {}) or (
            f"{self.piece(loss.piece)} is no longer {in_a_sentence(self.condition(loss.condition))}"
        )

    def command(self, command: Mapping[str, object], for_gm: bool = False) -> str:
        """A command or some of its fields, as in "attack (actor Kara, target Ork)".

        A hidden piece is named only `for_gm`. Otherwise a player could propose its id and learn its name.
        """
        kind = spoken(str(command.get("type", "")))
        fields = ", ".join(
            f"{'entry' if key == 'seq' else spoken(key)} {self._value(value, for_gm)}"
            for key, value in sorted(command.items())
            if key != "type"
        )
        if len(fields) > _LONGEST_COMMAND:
            fields = f"{fields[:_LONGEST_COMMAND]}…"
        return f"{kind} ({fields})" if kind and fields else kind or fields

    def _find(self, key: str) -> PieceState | None:
        return self._newer.get(key, self._pieces.get(key))

    def _value(self, value: object, for_gm: bool) -> str:
        match value:
            case dict():
                return f"({self.command(value, for_gm)})"
            case list() | tuple():
                return f"[{', '.join(self._value(each, for_gm) for each in value)}]"
            case str() if (piece := self._find(value)) and (for_gm or not piece.hidden):
                return self.piece(value)
            case bool() | None:
                return {True: "yes", False: "no", None: "none"}[value]
        return self.logged(str(value))

    def _word(self, key: str) -> str:
        if key in self._rulebook or key.startswith(("house.", "core.")):
            return self.rule(key)
        return key if "." in key else self._names.items.get(key) or self.choice(key)

    def _title(self, known: Mapping[str, TrackName | ConditionName], key: str) -> str:
        name, _, item = key.partition(":")
        if name in known:
            return capitalised(" ".join(known[name].title.replace("{item}", self.item(item)).split()))
        return capitalised(spoken(name) + (f" ({self.item(item)})" if item else ""))

    def _filled(self, sentence: str, piece: str, key: str, numbers: Mapping[str, int]) -> str:
        """Nothing if the sentence cannot be filled in, as when the GM sets `jammed` and names no weapon."""
        words: dict[str, object] = {name: _Number(value) for name, value in numbers.items()}
        if item := key.partition(":")[2]:
            words["item"] = self.item(item)
        with suppress(LookupError, ValueError):
            return sentence.format(name=self.piece(piece), **words)
        return ""


@lru_cache(maxsize=4096)
def display_name(key: str, name: str) -> str:
    """A piece that was given no name has its id as one. That is made to read as a name: `ork_boy` is Ork boy."""
    return capitalised(spoken(name)) if name.replace(" ", "").replace("_", "") == key.replace("_", "") else name


class _Number(int):
    """In a template, `{after:die/dice}` puts the right one of the two nouns after it."""

    def __format__(self, nouns: str) -> str:
        return counted(int(self), *nouns.split("/", 1)) if "/" in nouns else format(int(self), nouns)
