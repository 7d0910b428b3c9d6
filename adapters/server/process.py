"""What a server sets for its whole process."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any


def run_loop(main: Coroutine[Any, Any, None]) -> None:
    # A table's recent past is many objects with few cycles among them, which the collector would walk again and again.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    # So that a thread at a long ruling soon lets play go on.
    sys.setswitchinterval(0.001)
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import resource

        import uvloop

        # The usual limit of 1,024 open files is far below that on connections.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
        uvloop.run(main)
