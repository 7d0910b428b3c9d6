"""Looking up sheets and items by name, in the game's roster and armoury or in those that a table added."""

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
    """Expands the sheets and items that people type into complete ones.

    A name on its own means that catalogue entry. `like: NAME` means that entry with the other typed fields merged in.
    The result has every default written out, so later changes to the catalogue or the defaults cannot alter it.
    With `public`, the table's own entries are left out, as they are the GM's secret.
    """

    def __init__(self, table: Referee, public: bool = False) -> None:
        self._table = table
        self._public = public
        self._system = system_of(table)
        self._pending: dict[tuple[str, str], tuple[str, Any]] = {}

    def sheet(self, typed: JsonObject | str, old: JsonObject | None = None) -> JsonObject:
        """The complete sheet for what was typed. To edit a sheet, pass the current one as `old`."""
        changes, base = self._split_like(ROSTER, typed)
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
            raise Refusal(Code.TOO_LARGE, f"a sheet may be at most {MAX_SHEET_BYTES} bytes, including its defaults")
        return dict(sheet)

    def item(self, typed: JsonObject | str) -> JsonObject:
        """The complete item for what was typed."""
        return self._expand(ARMOURY, typed)

    def define(self, **sections: dict[str, Any]) -> None:
        """Add entries to the table's own roster and armoury.

        An entry may be `like` another new one, in any order, or like the entry that it replaces.
        """
        for section, entries in sections.items():
            for name, typed in entries.items():
                if self._pending.setdefault((section, slug(name)), (name, typed))[0] != name:
                    raise invalid(f"{slug(name)} is given twice", section, name)
        for key in sorted(self._pending):
            self._define(*key)
        if len(self._table.state.defined) > MAX_DEFINED:
            raise Refusal(Code.TOO_LARGE, f"a table may define at most {MAX_DEFINED} sheets and items")

    def _define(self, section: str, name: str) -> None:
        if pending := self._pending.pop((section, name), None):
            with within(section, pending[0]):
                self._table.emit(GM, Defined(section, name, self._expand(section, pending[1])))

    def _expand(self, section: str, typed: Any) -> JsonObject:
        if section == ROSTER:
            return self.sheet(typed)
        if self._system.item is None:
            raise invalid("this game has no items, so leave the armoury out")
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
        changes, base = self._split_like(ARMOURY, typed)
        changes = normalize(changes, self._system.item)
        return merged(base, changes) if base else changes

    def _split_like(self, section: str, typed: JsonObject | str) -> tuple[JsonObject, JsonObject]:
        """Split what was typed into its own fields and the catalogue entry that it is `like`."""
        changes = {"like": typed} if isinstance(typed, str) else dict(typed)
        if "like" not in changes:
            return changes, {}
        name, starter = slug(str(changes.pop("like"))), self._table.catalogue.get(section, {})
        self._define(section, name)
        own = {} if self._public else self._table.state.defined
        if f"{section}:{name}" in own:
            return changes, own[f"{section}:{name}"]
        if name in starter:
            return changes, self._expand(section, starter[name])
        names = [key.removeprefix(f"{section}:") for key in own if key.startswith(f"{section}:")]
        refuse_retired(name, self._system.item, ())
        raise unknown(f"{section} entry", name, {*starter, *names})
