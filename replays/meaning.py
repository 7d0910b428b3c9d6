"""What events and tables mean, so that an old entry can be compared with what today's code gives for it.

Three things may differ between versions without changing a result: wording, the order of a check's modifiers, and
fields that were added with a default. The functions here leave those out.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import groupby
from typing import Any, TypeVar, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine.base.core_rules import CALLED_MODIFIER
from rollwright.engine.base.parsing import parse
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics.catalogue import ROSTER
from rollwright.engine.mechanics.retakes import Retake, is_retake
from rollwright.engine.state.model import PieceState, Prompt, TableState
from rollwright.events import catalogue as ev
from rollwright.events.canonical import JsonObject, canonical
from rollwright.events.entry import Told

V = TypeVar("V")

_PLAIN = {str, int, bool, type(None)}


class Meaning:
    """Each method gives plain data that is only good for comparing."""

    def __init__(self, system: System) -> None:
        self._system = system

    def same_game(self, one: TableState, other: TableState) -> bool:
        return one == other or self._game(one) == self._game(other)

    def same_events(self, one: list[ev.Event], other: list[ev.Event]) -> bool:
        return one == other or _reduced(one) == _reduced(other)

    def keep_recorded(self, recorded: TableState, old: TableState, new: TableState) -> TableState:
        """`new`, but with the log's own copy of everything that a ruling leaves as it is.

        `old` and `new` are play run again without and with the ruling. Both are in today's wording, with today's
        defaults, and that alone is no reason to rewrite a sheet or to ask a question again.
        """
        pieces = {
            key: self._keep_piece(recorded.pieces[key], piece) if key in recorded.pieces else piece
            for key, piece in new.pieces.items()
        }
        return replace(
            new,
            pieces=pieces,
            defined=_keep_same(recorded.defined, new.defined, self._defined),
            facts=_keep_unchanged(recorded.facts, old.facts, new.facts),
            prompts=_keep_unchanged(recorded.prompts, old.prompts, new.prompts),
        )

    def of_entry(self, told: Iterable[Told], before: TableState, after: TableState) -> list[tuple[Told, object]]:
        """Each event that counts, with its meaning."""
        told = list(told)
        if any(isinstance(event, ev.Ruled) for _, event in told):
            told = list(self._without_rewording(told, before, after))
        pairs = [(each, self.of_event(each)) for each in told]
        runs = groupby(pairs, lambda pair: isinstance(pair[0].event, ev.ModifierApplied))
        return [
            pair
            for modifiers, run in runs
            for pair in (sorted(run, key=lambda pair: canonical(pair[1])) if modifiers else run)
        ]

    def of_event(self, told: Told) -> object:
        return told.audience, self._event(told.event)

    def _without_rewording(self, told: list[Told], before: TableState, after: TableState) -> Iterator[Told]:
        """A ruling also records what only reads differently now, and that depends on the version's wording."""
        for audience, event in told:
            match event:
                case ev.Ruled() if not (event.entries or event.fell or event.restored):
                    continue
                case ev.Ruled():
                    event = replace(event, changed=(), seq=event.seq if event.entries else 0)
                case ev.FactSet(piece=None) | ev.FactCleared(piece=None) if is_retake(event.name):
                    if _is_same(before.facts, after.facts, event.name, self._fact):
                        continue
                case ev.PromptClosed() | ev.PromptOpened() | ev.StepSaved():
                    if _is_same(before.prompts, after.prompts, event.prompt, self._prompt):
                        continue
            yield Told(audience, event)

    def _event(self, event: ev.Event) -> object:
        match event:
            case ev.SheetSet() | ev.SheetShown():
                return _reduced(event) | {"sheet": self._sheet(event.sheet)}
            case ev.Defined():
                return _reduced(event) | {"value": self._defined(f"{event.section}:{event.name}", event.value)}
            case ev.FactSet():
                return _reduced(event) | {"fact": self._fact(event.name, event.fact)}
            case ev.StepSaved():
                return _reduced(event) | {"step": self._step(event.step)}
        return _reduced(event)

    def _game(self, state: TableState) -> object:
        def facts(held: Mapping[str, ev.Fact]) -> object:
            return {name: self._fact(name, fact) for name, fact in held.items()}

        return (
            replace(state, defined={}, pieces={}, facts={}, prompts={}),
            {key: self._defined(key, value) for key, value in state.defined.items()},
            {
                key: (replace(piece, sheet={}, facts={}), self._sheet(piece.sheet), facts(piece.facts))
                for key, piece in state.pieces.items()
            },
            facts(state.facts),
            {key: self._prompt(key, prompt) for key, prompt in state.prompts.items()},
        )

    def _keep_piece(self, recorded: PieceState, new: PieceState) -> PieceState:
        same_sheet = recorded.sheet == new.sheet or self._sheet(recorded.sheet) == self._sheet(new.sheet)
        facts = _keep_same(recorded.facts, new.facts, self._fact)
        return replace(new, sheet=recorded.sheet if same_sheet else new.sheet, facts=facts)

    def _sheet(self, sheet: JsonObject) -> object:
        return _parsed(sheet, self._system.parse_sheet)

    def _defined(self, key: str, value: JsonObject) -> object:
        if key.startswith(f"{ROSTER}:"):
            return self._sheet(value)
        return _parsed(value, lambda item: parse(item, self._system.item or dict))

    def _prompt(self, key: str, prompt: Prompt) -> object:
        return _reduced(prompt) | {"step": prompt.step and self._step(prompt.step)}

    def _step(self, step: ev.Step) -> object:
        return _reduced(step) | {"data": _parsed(step.data, self._system.parse_step)}

    def _fact(self, name: str, fact: ev.Fact | None) -> object:
        if fact and is_retake(name):
            return _reduced(fact) | {"value": _parsed(fact.value, self._retake)}
        if fact and (kind := self._system.fact_types.get(name.partition(":")[0])):
            return _reduced(fact) | {"value": _parsed(fact.value, lambda value: parse(value, kind))}
        return _reduced(fact)

    def _retake(self, value: object) -> object:
        retake = parse(value, Retake)
        changes = [
            _reduced(each) | {"facts": [(name, self._fact(name, a), self._fact(name, b)) for name, a, b in each.facts]}
            for each in retake.changes
        ]
        return _reduced(retake) | {"step": self._system.parse_step(retake.step), "changes": changes}


def _keep_unchanged(recorded: dict[str, V], old: dict[str, V], new: dict[str, V]) -> dict[str, V]:
    return {key: recorded.get(key, value) if old.get(key) == value else value for key, value in new.items()}


def _keep_same(recorded: dict[str, V], new: dict[str, V], meaning: Callable[[str, V], object]) -> dict[str, V]:
    return {key: recorded[key] if _is_same(recorded, new, key, meaning) else value for key, value in new.items()}


def _is_same(one: Mapping[str, V], other: Mapping[str, V], key: str, meaning: Callable[[str, V], object]) -> bool:
    if key not in one or key not in other:
        return False
    return one[key] == other[key] or meaning(key, one[key]) == meaning(key, other[key])


def _parsed(value: Any, read: Callable[[Any], object]) -> object:
    """Parsing fills in the defaults. A value that cannot be parsed equals only itself."""
    try:
        return _reduced(read(value))
    except Refusal:
        return "unreadable", value


def _reduced(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Struct) or hasattr(value, "_fields"):
        # The label of a one-off modifier is what its sender typed, so it must match.
        typed = isinstance(value, ev.ModifierApplied) and value.rule == CALLED_MODIFIER.id
        fields = {"": type(value).__name__}
        for name, is_prose in _fields(type(value)):  # type: ignore[arg-type]
            field = getattr(value, name)
            if is_prose and field is not None and not typed:
                field = ""
            fields[name] = field if type(field) in _PLAIN else _reduced(field)
        return fields
    if isinstance(value, dict):
        return {key: _reduced(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = list(map(_reduced, value))
        return sorted(items, key=canonical) if value and isinstance(value[0], ev.ModifierApplied) else items
    return str(value) if isinstance(value, Fraction) else value


@cache
def _fields(kind: Any) -> list[tuple[str, bool]]:
    """The fields of a struct or a named tuple, each with whether it is `Prose`."""
    hints = get_type_hints(kind, include_extras=True)
    names = kind.__struct_fields__ if issubclass(kind, Struct) else kind._fields
    return [(name, ev.Prose in (hints.get(name), *get_args(hints.get(name)))) for name in names]
