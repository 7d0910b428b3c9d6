"""Backing up a served SQLite database once a day."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path

import structlog

from rollwright.adapters.clock import now
from rollwright.adapters.errors import StoreError
from rollwright.adapters.server.logs import log_failure
from rollwright.adapters.store.event_store import Store

KEPT = 7
_CHECK_SECONDS, _RETRY_SECONDS = 60, 3600
_DATED = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].backup"


def backup_folder(database: Path) -> Path:
    return Path(f"{database}.backups")


async def back_up_daily(store: Store, kept: int) -> None:
    """Run until cancelled. A failure is logged, and tried again later."""
    while True:
        try:
            await back_up_if_due(store, kept, now()[:10])
        except (StoreError, OSError) as error:
            log_failure(structlog.get_logger(), "daily backup failed", error)
            await asyncio.sleep(_RETRY_SECONDS)
        await asyncio.sleep(_CHECK_SECONDS)


async def back_up_if_due(store: Store, kept: int, today: str) -> None:
    """Make the day's backup. The oldest ones are deleted only once it is complete and checked."""
    backup = backup_folder(Path(store.path)) / f"{today}.backup"
    if backup.exists() or not await asyncio.to_thread(store.tables):
        return
    backup.parent.mkdir(mode=0o700, exist_ok=True)
    # Checking every entry would slow down play, so another process does it.
    command = ("-P", "-m", "rollwright.adapters", "backup", "--db", str(store.path), "--", str(backup))
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(sys.executable, *command, stdin=pipe, stdout=pipe, stderr=pipe)
    try:
        _, errors = await process.communicate()
    finally:
        with suppress(ProcessLookupError):
            process.terminate()
    if process.returncode:
        raise StoreError(errors.decode(errors="replace").strip()[-1000:])
    for old in sorted(set(backup.parent.glob(_DATED)) - {backup}, reverse=True)[kept - 1 :]:
        old.unlink()
    structlog.get_logger().info("backed up", file=str(backup))
