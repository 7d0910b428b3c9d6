"""Process-wide settings for a server: garbage collection, thread switching, file limits and the event loop."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any


def run_loop(main: Coroutine[Any, Any, None]) -> None:
    # Recent entries are many objects with few cycles, so frequent collections would be wasted work.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    # Switch threads often, so that one table's long work on a thread does not delay the others.
    sys.setswitchinterval(0.0002)
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import resource

        import uvloop

        # The usual limit of 1,024 open files is far below the server's connection limit.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
        uvloop.run(main)
