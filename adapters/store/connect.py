"""Opening a SQLite or PostgreSQL database from its path or URL."""

from pathlib import Path

from rollwright.adapters.errors import StoreError
from rollwright.adapters.store.database import POSTGRES, Database
from rollwright.adapters.store.sqlite import SQLite


def open_database(address: Path | str, create: bool, read_only: bool) -> Database:
    if not str(address).startswith(POSTGRES):
        return SQLite(Path(address), create, read_only)
    try:
        from rollwright.adapters.store.postgres import Postgres
    except ImportError:
        raise StoreError("PostgreSQL support is not installed; install rollwright[postgres]") from None
    return Postgres(str(address), create, read_only)
