"""Turning another program's character file into pieces. Each game's `importers` know its formats."""

import json
import lzma
from collections.abc import Collection, Container, Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any
from xml.parsers.expat import ExpatError

import xmltodict
from msgspec import Struct

from rollwright.engine.abilities.names import name_id
from rollwright.engine.base.json_values import merged, to_json_value
from rollwright.engine.base.limits import MAX_NAME, MAX_TEXT
from rollwright.engine.base.refusal import Code, Refusal, invalid
from rollwright.engine.decide.system import System
from rollwright.engine.importing.characters import ImportedCharacter, Importer
from rollwright.engine.importing.nodes import FileNode
from rollwright.engine.registry import find_system, installed_systems
from rollwright.engine.state.model import TableState
from rollwright.engine.state.view import view
from rollwright.engine.table import Request, Table
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject

MAX_BYTES = 32 * 2**20
# The biggest real saves have about 100,000 tags.
MAX_PARTS = 600_000
MAX_CHARACTERS = 100

# An LZMA file starts with its properties, and this is the usual first byte.
_LZMA = b"\x5d"
# What can come before a text file's first character: a byte order mark, white space, and UTF-16's zeros.
_LEADING = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"


class Conversion(Struct, frozen=True):
    """What a character file holds. Each piece is ready for `add_piece`, and `data` for `load`."""

    system: str
    format: str
    pieces: list[JsonObject]
    notes: list[str]
    data: JsonObject

    def table_file(self) -> JsonObject:
        return {"pieces": self.pieces} | ({"data": self.data} if self.data else {})

    def load_command(self, system: str, taken: Collection[str]) -> JsonObject:
        """The command that adds its pieces to a table of this game, which already has pieces with the `taken` ids."""
        self.require_game(system)
        ids, pieces = set(taken), []
        for piece in self.pieces:
            ids.add(key := free_id(piece["id"], ids))
            pieces.append(piece | {"id": key})
        return {"type": "load", **self.table_file(), "pieces": pieces}

    def require_game(self, system: str) -> None:
        if system != self.system:
            ours, theirs = (game.title if (game := find_system(each)) else each for each in (self.system, system))
            raise invalid(f"this {self.format} is for {ours}, and the table plays {theirs}")

    def sheet_for(self, name: str) -> JsonObject:
        """The sheet of its only character or, if it has several, of the one with this name."""
        named = [each for each in self.pieces if len(self.pieces) == 1 or each["name"] == name]
        if not named:
            raise invalid(f"the file has {len(self.pieces)} characters, and none is called {name}")
        return dict(named[0]["sheet"])


class NotACharacterFile(Refusal):
    """The file is not of any kind that a game knows, so it may be something else, such as a table file."""


def read_character_file(path: Path) -> Conversion:
    """Like `convert`, with the file's name in front of any refusal."""
    with path.open("rb") as file:
        try:
            return convert(file.read(MAX_BYTES + 1))
        except Refusal as refusal:
            raise type(refusal)(refusal.code, f"{path}: {refusal.message}") from None


def convert(data: bytes) -> Conversion:
    """Read a character file of any installed game. Its format is told from its content alone."""
    file = FileNode(_parse(data))
    for system, importer in _importers():
        if importer.recognises(file):
            return _converted(system, importer, importer.read(file))
    raise _not_known()


def _importers() -> Iterator[tuple[System, Importer]]:
    systems = filter(None, map(find_system, installed_systems()))
    return ((system, importer) for system in systems for importer in system.importers)


def _not_known(fault: str = "it is not a character file that Rollwright knows") -> NotACharacterFile:
    titles = ", ".join(importer.title for _, importer in _importers())
    return NotACharacterFile(Code.INVALID, f"{fault}. These kinds can be read: {titles}")


def _parse(data: bytes) -> Any:
    data = _unpacked(data) if data.startswith(_LZMA) else data
    if len(data) > MAX_BYTES:
        raise Refusal(Code.TOO_LARGE, f"a character file may be at most {MAX_BYTES // 2**20} MB; remove its portraits")
    start = data[:1024].lstrip(_LEADING)[:1]
    if start not in (b"<", b"{"):
        raise _not_known() if data.strip(_LEADING) else _not_known("it is empty")
    if sum(map(data.count, [b"<"] if start == b"<" else [b",", b"[", b"{"])) > MAX_PARTS:
        raise Refusal(Code.TOO_LARGE, f"a character file may have at most {MAX_PARTS} tags or values")
    return _from_xml(data) if start == b"<" else _from_json(data)


def _unpacked(data: bytes) -> bytes:
    unpacker = lzma.LZMADecompressor(lzma.FORMAT_ALONE, memlimit=2**30)
    try:
        unpacked = unpacker.decompress(data, MAX_BYTES + 1)
    except lzma.LZMAError:
        raise invalid("it looks like a compressed save, but is damaged; save it again") from None
    if not unpacker.eof and len(unpacked) <= MAX_BYTES:
        raise invalid("it is a compressed save that is cut short; copy or save it again")
    return unpacked


def _from_xml(data: bytes) -> Any:
    try:
        return xmltodict.parse(data, xml_attribs=False, disable_entities=True)
    except ExpatError as error:
        raise invalid(f"its XML is cut short or damaged ({error}); copy or save it again") from None
    except (ValueError, LookupError) as error:
        raise invalid(f"its XML cannot be read: {str(error)[:200]}") from None


def _from_json(data: bytes) -> Any:
    try:
        return json.loads(data)
    except RecursionError:
        raise _not_known("it is nested too deeply") from None
    except UnicodeDecodeError:
        raise _not_known("it is not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise _not_known(f"its JSON is cut short or damaged ({str(error)[:200]}); copy or export it again") from None


def _converted(system: System, importer: Importer, characters: Sequence[ImportedCharacter]) -> Conversion:
    if not characters:
        raise invalid(f"this {importer.title} has no character in it")
    if len(characters) > MAX_CHARACTERS:
        raise Refusal(Code.TOO_LARGE, f"a file may hold at most {MAX_CHARACTERS} characters")
    pieces, data = dict[str, JsonObject](), JsonObject()
    for each in characters:
        name = each.name[:MAX_TEXT] or "Unnamed"
        key = free_id(name, pieces)
        pieces[key] = {"id": key, "name": name, "sheet": each.sheet}
        data = merged(data, each.data)
    found = to_json_value({"pieces": list(pieces.values()), "data": data})
    shown, notes = _try_loading(system, importer, found), list[str]()
    for each, piece in zip(characters, found["pieces"], strict=True):
        each.note(
            "These are on the sheet, but the referee does not apply them", shown[piece["id"]].get("unapplied", ())
        )
        notes += [f"{piece['name']}: {note}" if len(characters) > 1 else note for note in each.notes]
    return Conversion(system.id, importer.title, notes=to_json_value(list(dict.fromkeys(notes))), **found)


def free_id(name: str, taken: Container[str]) -> str:
    """An id for a piece with this name. If that is taken, it gets a number."""
    stem = name_id(name)[: MAX_NAME - 4].strip("_") or "character"
    return next(each for each in chain([stem], (f"{stem}_{number}" for number in count(2))) if each not in taken)


def loaded(system: System, content: JsonObject) -> TableState:
    """A scratch table with this content loaded."""
    table, _ = Table.create(system, "scratch", [], {}, bytes)
    return table.submit(Request(GM, "convert", {"type": "load", **content}), bytes)[0].state


def _try_loading(system: System, importer: Importer, content: JsonObject) -> JsonObject:
    """The pieces as a scratch table shows them. So a conversion that is returned is one that a table accepts."""
    try:
        state = loaded(system, {key: value for key, value in content.items() if value})
    except Refusal as refusal:
        raise Refusal(refusal.code, f"this {importer.title} has a value that does not fit: {refusal.message}") from None
    return dict(view(state, GM, system)["pieces"])
