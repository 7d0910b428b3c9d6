"""Writing files atomically and durably. They may hold secrets, so only their owner can read them."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

STDOUT = Path("-")


def write_file(path: Path, chunks: Iterable[bytes]) -> None:
    """Replace a file atomically. Standard output, a pipe or a device is written to directly."""
    if path == STDOUT:
        sys.stdout.buffer.writelines(chunks)
    elif path.exists() and not path.is_file():
        with path.open("wb") as stream:
            stream.writelines(chunks)
    else:
        with replacing(path) as draft, draft.open("wb") as file:
            file.writelines(chunks)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield an empty temporary file, which replaces `path` if the block succeeds."""
    path = Path(os.path.realpath(path))
    if not path.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {path.parent}")
    with TemporaryDirectory(dir=path.parent) as folder:
        (draft := Path(folder, "draft")).touch(mode=0o600)
        yield draft
        _sync(draft, os.O_RDWR)
        draft.replace(path)
    # Windows and some network drives cannot sync a folder.
    with suppress(OSError):
        _sync(path.parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
