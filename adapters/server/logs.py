"""The server's own log, on stderr: for reading at a terminal, and as JSON lines anywhere else."""

import sys

import structlog
from structlog.typing import Processor


def configure_logging() -> None:
    # Both write tracebacks without local variables, which hold seeds and tokens.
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
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
