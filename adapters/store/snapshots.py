"""Snapshots of a table's state. They are only a cache, so one that fails its checksum is ignored."""

from functools import cache
from importlib.metadata import version

import msgspec

from rollwright.engine.state.model import TableState
from rollwright.events.canonical import canonical, digest

EVERY = 500


def pack(state: TableState) -> bytes:
    data = canonical(state)
    return digest(_label(), data).encode() + b"\n" + data


def unpack(snapshot: object) -> TableState | None:
    if not isinstance(snapshot, bytes):
        return None
    check, _, data = snapshot.partition(b"\n")
    return msgspec.json.decode(data, type=TableState) if check == digest(_label(), data).encode() else None


@cache
def _label() -> str:
    """Part of the checksum, so that a snapshot from another release or another state schema is ignored."""
    return f"snapshot {version('rollwright')} {digest('schema', canonical(msgspec.json.schema(TableState)))}"
