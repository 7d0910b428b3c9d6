"""The part of a game's definition that a referee and a view need."""

from collections.abc import Mapping
from typing import Protocol

from rollwright.engine.abilities.book import AbilityBook
from rollwright.engine.base.rules import Change, Rule
from rollwright.engine.base.versions import Version
from rollwright.engine.state.model import TableState
from rollwright.engine.state.sheets import Sheet
from rollwright.events.canonical import JsonObject


class GameData(Protocol):
    """What a `Referee` uses of a `System`. It is a protocol so that the two do not import each other."""

    @property
    def id(self) -> str: ...

    @property
    def rules_version(self) -> str: ...

    @property
    def rulebook(self) -> Mapping[str, Rule]: ...

    def fixes_in(self, version: Version) -> Mapping[int, bool]: ...

    def has_fix(self, change: Change, version: Version) -> bool: ...

    def conditions_added_after(self, version: Version) -> frozenset[str]: ...

    def starter_at(self, version: Version) -> Mapping[str, JsonObject]: ...

    def parse_sheet(self, sheet: JsonObject) -> Sheet: ...

    def ability_book(self, state: TableState, version: Version | None = None) -> AbilityBook: ...
