"""The interface between the store and a database. The store writes its SQL in SQLite's dialect."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from threading import Event
from typing import Any, Protocol

from eventsourcing.persistence import AggregateRecorder

from rollwright.adapters.errors import StoreError

VERSION = 1
ENTRIES = "entries"
POSTGRES = ("postgresql://", "postgres://")

Run = Callable[[str, Sequence[object]], list[Any]]
"""Runs a statement with its values, and returns its rows."""


class Database(Protocol):
    """A database that the store can use. `name` is safe to show, because it has no password in it."""

    name: str

    @property
    def recorder(self) -> AggregateRecorder:
        """The `eventsourcing` library's recorder of the entries. Inside `writing`, it joins that transaction."""

    def reading(self) -> AbstractContextManager[Run]: ...

    def writing(self, tables: Collection[str]) -> AbstractContextManager[Run]:
        """A durable transaction that locks these game tables. Other servers are notified when it commits."""

    def claim(self, run: Run, tables: Collection[str]) -> Collection[str]:
        """Inside `writing`, try to lock these game tables too, without waiting. Returns the ones it locked."""

    def listen(self, on_notice: Callable[[list[str]], object], stop: Event) -> None:
        """Until `stop` is set, report the game tables that other servers write to, if the database supports it."""

    def close(self) -> None: ...


def refuse_if_newer(name: str, version: int) -> None:
    if version > VERSION:
        raise StoreError(f"{name} is in format {version}, but this Rollwright reads up to {VERSION}; upgrade it")
