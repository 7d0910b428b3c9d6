"""Reading and writing a log as JSON Lines, with one entry on each line."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Raw, Struct

from rollwright.events.audience import GM
from rollwright.events.canonical import canonical, digest, without_repeats
from rollwright.events.chain import BadEntry
from rollwright.events.entry import FORMAT, Entry, Header, Part, Sealed

MAX_LINE_BYTES = 128 * 2**20


class UnreadableLog(Exception):
    """The input is not a Rollwright log, or its format is too new for this version."""


class Line(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An entry as it is written on one line of a log file.

    `seat` and `withheld`, the number of parts left out, appear only in a player's copy.
    """

    seq: int
    hash: str
    header: Header
    parts: tuple[Raw, ...]
    seat: str = GM
    withheld: int = 0


class _Versioned(Struct):
    """The one field of a header that every format has."""

    format: int


class _AnyFormat(Struct):
    """Just enough of a line to find its format, even if the rest is too new to read."""

    header: _Versioned


_decode_line = msgspec.json.Decoder(Line).decode
_decode_part = msgspec.json.Decoder(Part).decode
_decode_format = msgspec.json.Decoder(_AnyFormat).decode


def to_line(entry: Entry) -> Line:
    parts = tuple([Raw(data) for _, data in entry.parts])
    return Line(entry.seq, entry.hash, entry.header, parts, entry.seat, entry.withheld)


def from_line(line: Line, decode_part: Callable[[bytes], Part] = _decode_part) -> Entry:
    parts = tuple([Sealed(decode_part(data), data) for data in map(bytes, line.parts)])
    entry = Entry(line.header, line.hash, parts, line.seat)
    if line.seq != line.header.seq:
        raise ValueError("its number differs from that in its header")
    if line.withheld != entry.withheld:
        raise ValueError("a part is missing or was added")
    return entry


def encode_entry(entry: Entry) -> bytes:
    return msgspec.json.encode(to_line(entry))


def decode_entry(data: bytes) -> Entry:
    """Decode one entry. Its parts must already be in canonical JSON; `read_log` accepts any JSON."""
    try:
        line = _decode_line(data)
    except msgspec.ValidationError:
        _refuse_if_newer(_decode_format(data).header.format)
        raise
    _refuse_if_newer(line.header.format)
    return from_line(line)


def _refuse_if_newer(written_in: int) -> None:
    if written_in > FORMAT:
        raise UnreadableLog(f"the log is in format {written_in}, and this Rollwright reads up to {FORMAT}; upgrade it")


def check_readable(entry: Entry) -> None:
    """Raise an error if the entry could not be read back after it is stored."""
    for _, data in entry.parts:
        _decode_part(data)


def read_log(lines: Iterable[bytes]) -> Iterator[Entry]:
    """Parse the lines of a log file, however their JSON is spaced or ordered. This does not check the hash chain."""
    seq = 0
    for number, line in enumerate(lines, 1):
        try:
            if len(line) > MAX_LINE_BYTES:
                raise ValueError(f"it is longer than {MAX_LINE_BYTES} bytes")
            if not (text := line.decode("utf-8-sig").strip()):
                continue
            entry = decode_entry(canonical(value := _read_json(text)))
        except UnreadableLog as error:
            if seq and digest("header", canonical(value["header"])) != value.get("hash"):
                raise BadEntry(seq + 1, "its header does not match its hash") from None
            raise UnreadableLog(f"line {number}: {error}") from None
        except (ValueError, RecursionError) as error:
            cause = "it is not UTF-8 text" if isinstance(error, UnicodeError) else str(error)
            if seq == 0 and b'"header"' not in line:
                raise UnreadableLog(f"line {number} is not an entry of a Rollwright log: {cause}") from None
            raise BadEntry(seq + 1, f"line {number} cannot be read: {cause}") from None
        seq += 1
        yield entry
    if seq == 0:
        raise UnreadableLog("the log is empty")


def _reject_float(text: str) -> None:
    raise ValueError(f"a log may only contain whole numbers, not {text[:20]}")


_decode_json = msgspec.json.Decoder(float_hook=_reject_float).decode


def _read_json(text: str) -> Any:
    """A line that encodes back to itself has no repeated key, so only an edited one needs the slower parser."""
    with suppress(ValueError):
        if msgspec.json.encode(value := _decode_json(text)) == text.encode():
            return value
    return json.loads(text, object_pairs_hook=without_repeats, parse_float=_reject_float, parse_constant=_reject_float)
