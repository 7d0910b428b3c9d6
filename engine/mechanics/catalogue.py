"""Sheets and items by name: the game's roster and armoury, and those that a table adds."""

from typing import Any

from rollwright.engine.base.json_values import merged
from rollwright.engine.base.limits import MAX_DEFINED, MAX_SHEET_BYTES
from rollwright.engine.base.normalize import normalize, refuse_retired, slug
from rollwright.engine.base.parsing import by_tag, parse, stored, tagged
from rollwright.engine.base.refusal import Code, Refusal, invalid, unknown, within
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import system_of
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject, canonical
from rollwright.events.catalogue import Defined

ROSTER, ARMOURY = "roster", "armoury"


class Catalogue:
    """A name stands for its entry, and `like: NAME` for its entry with the other fields merged in.

    What comes out has every default written, so that a later change of entry or default cannot alter it.
    """

    def __init__(self, table: Referee) -> None:
        self._table = table
        self._system = system_of(table)
        self._waiting: dict[tuple[str, str], tuple[str, Any]] = {}

    def sheet(self, typed: JsonObject | str, old: JsonObject | None = None) -> JsonObject:
        changes, base = self._based(ROSTER, typed)
        base = base or old or {}
        kinds = by_tag(self._system.sheets)
        named = changes.get("kind") or base.get("kind") or next(iter(kinds), "")
        changes["kind"] = slug(named) if isinstance(named, str) else named
        kind = tagged(changes, kinds, "kind", "kind of sheet")
        changes = normalize(changes, kind)
        if (field := self._system.items) and changes.get(field):
            with within(field):
                changes[field] = self._items(changes[field])
        parsed = parse(merged(base, changes), kind)
        parsed.check()
        # An older sheet may lack newer fields. Writing their defaults out is not a change.
        if old and parsed == self._system.parse_sheet(old):
            return old
        if len(canonical(sheet := stored(parsed))) > MAX_SHEET_BYTES:
            raise Refusal(Code.TOO_LARGE, f"a sheet may be at most {MAX_SHEET_BYTES} bytes, with its defaults")
        return dict(sheet)

    def define(self, **sections: dict[str, Any]) -> None:
        """Add entries to the table. They may be like each other, in any order, or like the one that they replace."""
        for section, entries in sections.items():
            for name, typed in entries.items():
                if self._waiting.setdefault((section, slug(name)), (name, typed))[0] != name:
                    raise invalid(f"{slug(name)} is given twice", section, name)
        for key in sorted(self._waiting):
            self._define(*key)
        if len(self._table.state.defined) > MAX_DEFINED:
            raise Refusal(Code.TOO_LARGE, f"a table may define at most {MAX_DEFINED} sheets and items")

    def _define(self, section: str, name: str) -> None:
        if waiting := self._waiting.pop((section, name), None):
            with within(section, waiting[0]):
                self._table.emit(GM, Defined(section, name, self._whole(section, waiting[1])))

    def _whole(self, section: str, typed: Any) -> JsonObject:
        if section == ROSTER:
            return self.sheet(typed)
        if self._system.item is None:
            raise invalid("this game has no items")
        return dict(stored(parse(self._item(typed), self._system.item)))

    def _items(self, typed: Any) -> Any:
        if isinstance(typed, str | list):
            names = parse(normalize(typed, tuple[str, ...]), tuple[str, ...])
            typed = {slug(name): name for name in names}
        if not isinstance(typed, dict):
            return typed
        items = {}
        for key, item in sorted(typed.items()):
            with within(key):
                items[key] = self._item(item) if isinstance(item, str | dict) else item
        return items

    def _item(self, typed: JsonObject | str) -> Any:
        changes, base = self._based(ARMOURY, typed)
        changes = normalize(changes, self._system.item)
        return merged(base, changes) if base else changes

    def _based(self, section: str, typed: JsonObject | str) -> tuple[JsonObject, JsonObject]:
        """What was typed, and the entry that it is like."""
        changes = {"like": typed} if isinstance(typed, str) else dict(typed)
        if "like" not in changes:
            return changes, {}
        name, starter = slug(str(changes.pop("like"))), self._table.catalogue.get(section, {})
        self._define(section, name)
        own = self._table.state.defined
        if f"{section}:{name}" in own:
            return changes, own[f"{section}:{name}"]
        if name in starter:
            return changes, self._whole(section, starter[name])
        names = [key.removeprefix(f"{section}:") for key in own if key.startswith(f"{section}:")]
        refuse_retired(name, self._system.item, ())
        raise unknown(f"{section} entry", name, {*starter, *names})
