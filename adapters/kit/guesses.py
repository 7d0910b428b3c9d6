"""Generating a plausible command for any game, from the types of its fields."""

from random import Random
from typing import Any

from msgspec import inspect
from msgspec.structs import fields

from rollwright.engine.base.parsing import by_tag
from rollwright.engine.decide.system import System
from rollwright.engine.state.model import TableState
from rollwright.events.canonical import JsonObject

_OPTIONAL_FIELD_CHANCE = 0.12


class Guesser:
    """Makes up random commands for one actor."""

    def __init__(self, rng: Random, system: System, state: TableState, actor: str) -> None:
        self._rng, self._system, self._state, self._actor = rng, system, state, actor

    def command(self) -> JsonObject:
        tag, kind = self._rng.choice(sorted(by_tag(self._system.commands).items()))
        command: JsonObject = {"type": tag}
        for field in fields(kind):
            likely = field.name in ("target", "weapon", "to")
            if field.name != "modifiers" and (
                field.required or self._rng.random() < (0.7 if likely else _OPTIONAL_FIELD_CHANCE)
            ):
                command[field.encode_name] = self._value(field.name, inspect.type_info(field.type))
        return command

    def _value(self, name: str, kind: inspect.Type) -> Any:
        rng = self._rng
        match kind:
            case inspect.Metadata():
                return self._value(name, kind.type)
            case inspect.UnionType():
                return self._value(name, rng.choice([x for x in kind.types if not isinstance(x, inspect.NoneType)]))
            case inspect.StrType():
                return self._name(name)
            case inspect.BoolType():
                return rng.random() < 0.5
            case inspect.IntType():
                return max(kind.ge or 0, min(rng.randrange(6), 5 if kind.le is None else kind.le))
            case inspect.EnumType():
                return rng.choice(list(kind.cls)).value
            case inspect.LiteralType():
                return rng.choice(kind.values)
            case inspect.VarTupleType(item_type=inspect.CustomType()):
                here = self._state.pieces[self._actor].at or (0, 0)
                return [each // self._system.scale + rng.randrange(-3, 4) for each in here[:2]]
            case inspect.VarTupleType() | inspect.ListType():
                return [self._value(name, kind.item_type) for _ in range(kind.min_length or 1)]
            case inspect.StructType():
                some = (each for each in kind.fields if each.required or rng.random() < 0.5)
                return {each.encode_name: self._value(each.name, each.type) for each in some}
            case inspect.DictType():
                return {}
        return rng.choice([1, 2, 5, 20])

    def _name(self, field: str) -> str:
        """Guess a string field. A field such as `weapon` gets one of the actor's items, and any other a piece's id."""
        if field == "actor":
            return self._actor
        items = sorted(self._state.pieces[self._actor].sheet.get(self._system.items, ()))
        return self._rng.choice(items if items and self._system.items.startswith(field) else sorted(self._state.pieces))
