"""A file that a client uploads in chunks so that it can send queries about it. It is kept only in memory."""

from collections.abc import Iterator
from io import BytesIO

from rollwright.adapters.files.logfile import read_entries
from rollwright.engine.base.refusal import Code, Refusal, invalid
from rollwright.events.chain import BadEntry
from rollwright.events.entry import Entry
from rollwright.events.lines import UnreadableLog
from rollwright.replays import Folded, fold

MAX_UPLOAD_BYTES = 64 * 2**20


class UploadedLog:
    """An uploaded log, read up to its first bad entry. `fault` describes that entry, if there is one."""

    def __init__(self, data: bytes) -> None:
        self.fault = ""
        self._steps: list[Folded] = []
        try:
            self._steps.extend(fold(read_entries(BytesIO(data))))
        except (BadEntry, UnreadableLog) as error:
            if not self._steps:
                raise invalid(str(error)) from None
            self.fault = str(error)
        self.state, self.seat = self._steps[-1].after, self._steps[-1].entry.seat

    def steps(self, first: int, last: int) -> list[Folded]:
        return self._steps[first - 1 : last]

    def sealed_seed(self, session: int) -> str | None:
        return None

    def copy_for(self, seat: str, after: int = 0, upto: int | None = None) -> Iterator[Entry]:
        return (step.entry if seat == self.seat else step.entry.for_seat(seat) for step in self._steps[after:upto])


class Upload:
    """The file that one connection has uploaded. A chunk at offset 0 starts a new file; resending one is safe.

    `version` is a new object after each change.
    """

    def __init__(self) -> None:
        self.version = object()
        self._data = bytearray()
        self._log: UploadedLog | None = None

    def add(self, offset: int, data: bytes) -> None:
        if offset + len(data) > MAX_UPLOAD_BYTES:
            raise Refusal(Code.TOO_LARGE, f"a file may be at most {MAX_UPLOAD_BYTES} bytes; use the command line")
        if offset > len(self._data):
            raise invalid("the upload was lost when the connection dropped; open the file again")
        self._data[offset:], self._log, self.version = data, None, object()

    @property
    def data(self) -> bytes:
        if not self._data:
            raise invalid("the file is empty, or was lost with the connection; open it again")
        return bytes(self._data)

    def log(self) -> UploadedLog:
        """Parse the file as a log. This blocks."""
        self._log = self._log or UploadedLog(self.data)
        return self._log
