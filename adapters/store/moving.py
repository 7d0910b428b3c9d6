"""Moving a table to another database, with its tokens and seeds."""

from itertools import islice
from pathlib import Path

from rollwright.adapters.errors import StoreError
from rollwright.adapters.store import snapshots
from rollwright.adapters.store.event_store import (
    PAGE,
    Store,
    insert,
    mark_moved,
    refuse_if_moved,
    save_snapshots,
    snapshot_row,
    table_heads,
)
from rollwright.engine.base.refusal import invalid
from rollwright.engine.state.model import TableState
from rollwright.replays import fold


def move_table(table: str, source: Store, target: Store) -> TableState:
    """Move a table, leaving a read-only log in the source. An interrupted move can be run again.

    The tokens are copied last, while the source is locked and fully copied, so the table's history cannot fork.
    """
    source.load(table)
    _check(table, source, target)
    state = target.load(table) if target.head(table) else TableState()
    state = _copy(table, source, target, state)
    try:
        return _hand_over(table, source, target, state)
    except StoreError as error:
        raise StoreError(f"{error}; the tokens may now open both databases, so run the same move again") from error


def _hand_over(table: str, source: Store, target: Store, state: TableState) -> TableState:
    with source.database.writing([table]) as old:
        refuse_if_moved(table, table_heads(old, [table])[table])
        state = _copy(table, source, target, state)
        with target.database.writing([table]) as new:
            insert(new, "tables (id, system)", [(table, state.system)], "ON CONFLICT DO NOTHING")
            new("DELETE FROM tokens WHERE table_id=?", [table])
            for name in ("seeds", "tokens"):
                rows = old(f"SELECT * FROM {name} WHERE table_id=?", [table])
                insert(new, name, map(tuple, rows), "ON CONFLICT DO NOTHING")
            save_snapshots(new, [snapshot_row(state)])
        mark_moved(old, table)
    return state


def _check(table: str, source: Store, target: Store) -> None:
    old, new, name = source.table_head(table), target.table_head(table), target.database.name
    if _same_database(source, target) or (old.has_moved and new.last.seq >= old.last.seq):
        raise invalid(f"{name} already has all of the table {table!r}")
    refuse_if_moved(table, old)
    # If an earlier move failed at its last step, both databases have the same tokens.
    if new.tokens and new.tokens != old.tokens:
        raise invalid(f"the table {table!r} is in play in {name}")
    both = min(old.last.seq, new.last.seq)
    if source.page(table, both - 1, both) != target.page(table, both - 1, both):
        raise invalid(f"{name} holds another history of the table {table!r}")


def _same_database(source: Store, target: Store) -> bool:
    if isinstance(source.path, Path) and isinstance(target.path, Path):
        return source.path.samefile(target.path)
    return source.database.name == target.database.name


def _copy(table: str, source: Store, target: Store, state: TableState) -> TableState:
    """Copy the missing entries, checking the chain. Each page is a transaction, so other tables are not held up."""
    steps = fold(source.entries(table, state.tip.seq), state)
    while page := list(islice(steps, PAGE)):
        with target.database.writing([table]) as run:
            if table_heads(run, [table])[table].last.seq != state.tip.seq:
                raise invalid(f"something else is writing to the table {table!r} in {target.database.name}")
            target.record(step.entry for step in page)
            save_snapshots(run, [snapshot_row(step.after) for step in page if step.entry.seq % snapshots.EVERY == 0])
        state = page[-1].after
    return state
