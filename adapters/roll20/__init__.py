"""Importing a saved Roll20 chat archive as a log.

An archive holds its messages as data (`embedded`) or as HTML (`rendered`). Both are read into a `Message`.
"""

import secrets
from collections import Counter
from typing import NamedTuple

from msgspec import to_builtins
from selectolax.lexbor import LexborHTMLParser

from rollwright.adapters.roll20.embedded import embedded_messages
from rollwright.adapters.roll20.message import Message
from rollwright.adapters.roll20.rendered import rendered_messages
from rollwright.engine.base.limits import MAX_MESSAGE, MAX_NAME
from rollwright.engine.base.refusal import Code, Refusal, invalid
from rollwright.engine.registry import load_system
from rollwright.engine.table import Request, Table
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Entry

MAX_ARCHIVE_BYTES = 256 * 2**20
PLAYERS = "players"
HOW_TO_SAVE = (
    "In Roll20, open the game's Chat Archive, choose Show on One Page, wait until it has loaded, and save the page "
    "from the browser as a complete web page"
)


class Imported(NamedTuple):
    """The result of an import. `as_text` lists the messages whose rolls could be kept only as text, and why."""

    entries: list[Entry]
    table: Table
    counts: dict[str, int]
    as_text: list[JsonObject]


def import_archive(data: bytes) -> Imported:
    if len(data) > MAX_ARCHIVE_BYTES:
        raise Refusal(Code.TOO_LARGE, f"an archive may be at most {MAX_ARCHIVE_BYTES} bytes; save it page by page")
    page = LexborHTMLParser(data, encoding=True)
    if not (messages := embedded_messages(page) or rendered_messages(page)):
        raise invalid(f"it is neither a Rollwright log nor a Roll20 chat archive with messages. {HOW_TO_SAVE}")
    options = {"core.dialect": "roll20"}
    table, first = Table.create(load_system("freeform"), secrets.token_hex(6), [PLAYERS], options, secrets.token_bytes)
    entries, as_text = [first], []
    counts = Counter(messages=len(messages), rolls=0, private=0, without_rolls=0)
    for message in messages:
        try:
            table, entry = _submit(table, _command(message))
        except Refusal as refusal:
            rolls = " ".join(f"{roll.expr} = {roll.total}" for roll in message.rolls)
            message = message._replace(text=f"{message.text} {rolls}".strip(), rolls=(), unread=refusal.message)
            table, entry = _submit(table, _command(message))
        entries.append(entry)
        counts.update(rolls=len(message.rolls), private=message.private, without_rolls=not message.rolls)
        shortened = f"cut to {MAX_MESSAGE} characters" if len(message.text) > MAX_MESSAGE else ""
        if cause := message.unread or shortened:
            as_text.append({"seq": entry.seq, "who": message.who, "cause": cause})
    table, last = _submit(table, {"type": "end_session"})
    return Imported([*entries, last], table, dict(counts), as_text)


def _command(message: Message) -> JsonObject:
    return {
        "type": "record",
        "origin": "roll20",
        "who": message.who[:MAX_NAME] or "Narration",
        "text": message.text[:MAX_MESSAGE],
        "rolls": to_builtins(message.rolls),
        "time": message.time[:MAX_NAME],
        "audience": "blind" if message.private else "all",
    }


def _submit(table: Table, command: JsonObject) -> tuple[Table, Entry]:
    return table.submit(Request(GM, str(table.state.tip.seq), command), secrets.token_bytes)
