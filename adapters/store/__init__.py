"""Where tables are kept: a SQLite file, or PostgreSQL."""

from rollwright.adapters.store.event_store import Store

__all__ = ["Store"]
