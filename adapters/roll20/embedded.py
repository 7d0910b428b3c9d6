"""Reading the messages that an archive stores as data, in a script's `msgdata` variable."""

import base64
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import compress
from typing import Any

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from rollwright.adapters.roll20.message import Message, dice_of, normalize, roll_of
from rollwright.engine.base.refusal import invalid
from rollwright.engine.commands.roll import OutsideDice, OutsideRoll

_DATA = re.compile(r"""\bmsgdata\s*=\s*["']([\w+/=\s]*)""")
_INLINE = re.compile(r"\$\[\[(\d{1,4})(?:\.computed)?\]\]")
_FIELD = re.compile(r"\{\{([^={}]*)=((?:(?!\{\{|\}\}(?!\})).)*)\}\}", re.DOTALL)
# Character sheet markup: translation keys and buttons.
_MARKUP = re.compile(r"\^\{([^{}]*?)(?:-u)?\}|\[([^\[\]]*)\]\(~[^()]*\)")
_TITLES = ("rname", "name", "title", "roll_name")
_PUBLIC = ("general", "rollresult", "newroll", "emote", "desc", "direct", "tokenroll")
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


def embedded_messages(page: LexborHTMLParser) -> list[Message]:
    # A message can quote anything, so only trust scripts outside the messages.
    scripts = (script.text() for script in page.css("script:not(.message script)"))
    if not (found := next(filter(None, map(_DATA.search, scripts)), None)):
        return []
    try:
        parts = json.loads(base64.b64decode(found[1] + "==").decode(errors="replace"))
        merged = {key: message for part in filter(None, parts) for key, message in part.items() if message}
        order = sorted(merged, key=lambda key: (float(merged[key].get(".priority") or 0), key))
    except _MALFORMED:
        raise invalid("the archive's messages are damaged or cut off; save the page again") from None
    return [_message(merged[key]) for key in order]


def _message(sent: dict[str, Any]) -> Message:
    kind, content = sent.get("type"), _text(sent.get("content"))
    to = f"(To {_text(sent.get('target_name')) or 'GM'}) " if kind == "whisper" else ""
    # Treat a message as private unless it is known to be public.
    private = kind not in _PUBLIC or bool(sent.get("secret")) or (sent.get("secrecy") or "public") != "public"
    message = Message(normalize(_text(sent.get("who"))), to + content, _time(sent.get(".priority")), private)
    try:
        written = sent.get("inlinerolls") or ()
        inline = [_roll(each["expression"], each["results"]) for each in written]
        shown = [
            str(roll.total or _table_results(each["results"]) or 0) for roll, each in zip(inline, written, strict=True)
        ]
        # Sheets put plain numbers in inline rolls too. Those stay in the text.
        rolled = [any(not node.get("table") for node in _dice_nodes(each["results"]["rolls"])) for each in written]

        def filled(text: str) -> str:
            return _INLINE.sub(lambda at: shown[int(at[1])] if int(at[1]) < len(shown) else at[0], text)

        if kind in ("rollresult", "gmrollresult", "newroll") or "origRoll" in sent:
            own = _roll(filled(_text(sent.get("origRoll"))), results := json.loads(content))
            return message._replace(text=_table_results(results), rolls=(*compress(inline, rolled), own))
        if sent.get("rolltemplate") and (fields := _FIELD.findall(_MARKUP.sub(r"\1\2", content))):
            title = next((normalize(filled(value)) for name in _TITLES for key, value in fields if key == name), "")
            labels = {int(index): f"{title} {key}"[:200] for key, value in fields for index in _INLINE.findall(value)}
            inline = [
                replace(each, label=normalize(labels.get(index, title[:200]))) for index, each in enumerate(inline)
            ]
            content = "; ".join(f"{key}: {value}" for key, value in fields if value.strip())
        return message._replace(text=to + filled(content), rolls=tuple(compress(inline, rolled)))
    except _MALFORMED:
        typed = _text(sent.get("origRoll"))
        return message._replace(text=f"{typed} {message.text}".strip(), unread="its roll is in an unknown format")


def _roll(expr: object, results: dict[str, Any]) -> OutsideRoll:
    return roll_of(_text(expr), results["total"], _dice(results["rolls"]))


def _dice_nodes(nodes: list[Any]) -> Iterator[dict[str, Any]]:
    for node in nodes:
        if node.get("type") == "G":
            for member in node["rolls"]:
                yield from _dice_nodes(member)
        elif node.get("type") == "R" and node.get("results"):
            yield node


def _dice(nodes: list[Any]) -> Iterator[OutsideDice]:
    for node in _dice_nodes(nodes):
        if not (node.get("table") or {"compounding", "penetrating"} & set(node.get("mods") or ())):
            yield from dice_of("F" if node.get("fate") else node["sides"], [int(each["v"]) for each in node["results"]])


def _table_results(results: dict[str, Any]) -> str:
    """The results drawn from rollable tables."""
    drawn = (each.get("tableItem") for node in _dice_nodes(results["rolls"]) for each in node["results"])
    return ", ".join(_text(item.get("name")) for item in drawn if item)


def _text(value: object) -> str:
    """Convert to text. A cut-off message can end in half an emoji, which becomes a question mark."""
    return "" if value is None else str(value).encode(errors="replace").decode()


def _time(milliseconds: Any) -> str:
    try:
        return f"{datetime.fromtimestamp(milliseconds / 1000, UTC):%Y-%m-%d %H:%M} UTC"
    except (*_MALFORMED, OSError):
        return ""
