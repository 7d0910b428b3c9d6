"""The part of a game that is only data."""

from collections.abc import Mapping
from typing import Protocol

from rollwright.engine.base.rules import Change, Rule
from rollwright.engine.base.versions import Version
from rollwright.engine.state.sheets import Sheet
from rollwright.events.canonical import JsonObject


class GameData(Protocol):
    """All that a `Referee` needs of a `System`."""

    @property
    def id(self) -> str: ...

    @property
    def rules_version(self) -> str: ...

    @property
    def rulebook(self) -> Mapping[str, Rule]: ...

    def has_fix(self, change: Change, version: Version) -> bool: ...

    def starter_at(self, version: Version) -> Mapping[str, JsonObject]: ...

    def parse_sheet(self, sheet: JsonObject) -> Sheet: ...
