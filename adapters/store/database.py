"""What the store needs of a database. Both take SQLite's spelling of the SQL that they share."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from threading import Event
from typing import Any, Protocol

VERSION = 1
POSTGRES = ("postgresql://", "postgres://")

Run = Callable[[str, Sequence[object]], list[Any]]
"""Runs a statement with its values, and gives its rows."""


class StoreError(Exception):
    """The database cannot be used, for now or at all."""


class Database(Protocol):
    """`name` holds no password."""

    name: str

    def reading(self) -> AbstractContextManager[Run]: ...

    def writing(self, tables: Collection[str]) -> AbstractContextManager[Run]:
        """A durable transaction, during which nobody else writes to these game tables. Other nodes hear of it."""

    def claim(self, run: Run, tables: Collection[str]) -> Collection[str]:
        """While `writing`, take these game tables too, without waiting. Gives those that were free."""

    def listen(self, heard: Callable[[list[str]], object], stop: Event) -> None:
        """Until `stop`, pass on the game tables that other nodes have written to, if the database can tell."""

    def close(self) -> None: ...


def refuse_if_newer(name: str, version: int) -> None:
    if version > VERSION:
        raise StoreError(f"{name} is in format {version}, and this Rollwright reads up to {VERSION}")
