"""The server's operational log, on stderr. It is plain text at a terminal, and JSON lines otherwise."""

import logging
import sys
from contextlib import suppress
from typing import Literal

import structlog
from structlog.typing import FilteringBoundLogger, Processor

from rollwright.adapters.errors import StoreError

Level = Literal["info", "warning", "error"]


class _Stderr:
    """A logger that ignores write errors, so that a full disk or a closed pipe does not fail a command."""

    def msg(self, line: str) -> None:
        with suppress(OSError, ValueError):
            sys.stderr.write(line + "\n")

    info = warning = error = msg


class _Libraries(logging.Handler):
    """Forwards warnings from libraries, such as the database pool, to the server's log."""

    def emit(self, record: logging.LogRecord) -> None:
        structlog.get_logger().warning(record.getMessage(), source=record.name, exc_info=record.exc_info)


def configure_logging(level: Level = "info") -> None:
    # Neither renderer shows local variables in tracebacks. That matters, because they hold seeds and tokens.
    # Both also escape whatever in a client's text could control a terminal or split a line.
    renderer: Processor = structlog.processors.JSONRenderer()
    if sys.stderr.isatty():
        renderer = structlog.dev.ConsoleRenderer(colors=sys.platform != "win32", repr_native_str=True)
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            renderer,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=_Stderr,
    )
    logging.basicConfig(handlers=[_Libraries(logging.WARNING)])


def log_failure(log: FilteringBoundLogger, event: str, error: Exception) -> None:
    """Log an error. Database errors get no traceback, because an outage causes many identical ones each second."""
    if isinstance(error, StoreError):
        log.error(event, cause=str(error))
    else:
        log.error(event, exc_info=error)
