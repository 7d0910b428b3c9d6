"""Storing tables in SQLite or PostgreSQL.

`event_store` has `Store`. `database` is the interface that `sqlite` and `postgres` implement, and `connect` picks one.
`snapshots` speeds up loading, `archive` reads a table's history, and `backups`, `moving` and `salvage` copy data.
"""

from rollwright.adapters.store.event_store import Store

__all__ = ["Store"]
