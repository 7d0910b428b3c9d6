"""The messages that an archive carries as data, in a script's `msgdata`."""

import base64
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser

from rollwright.adapters.roll20.message import Message, dice_of, roll_of, tidy
from rollwright.engine.commands.roll import OutsideDice, OutsideRoll
from rollwright.engine.refusal import invalid

_DATA = re.compile(r"""\bmsgdata\s*=\s*["']([\w+/=\s]*)""")
_INLINE = re.compile(r"\$\[\[(\d{1,4})(?:\.computed)?\]\]")
_FIELD = re.compile(r"\{\{([^={}]*)=((?:(?!\{\{|\}\}).)*)\}\}", re.DOTALL)
_TITLES = ("rname", "name", "title", "roll_name")
_PUBLIC = ("general", "rollresult", "newroll", "emote", "desc", "direct", "tokenroll")
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


def embedded_messages(page: LexborHTMLParser) -> list[Message]:
    # A message's own text can quote anything, and so only a script outside the chat counts.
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
    to = f"(To {_text(sent.get('target_name')) or 'GM'}) " * (kind == "whisper")
    # A kind that is not known to be public is kept private.
    message = Message(tidy(_text(sent.get("who"))), to + content, _time(sent.get(".priority")), kind not in _PUBLIC)
    try:
        inline = [_roll(each["expression"], each["results"]) for each in sent.get("inlinerolls") or ()]

        def filled(text: str) -> str:
            return _INLINE.sub(lambda at: str(inline[int(at[1])].total) if int(at[1]) < len(inline) else at[0], text)

        if kind in ("rollresult", "gmrollresult", "newroll") or "origRoll" in sent:
            own = _roll(filled(_text(sent.get("origRoll"))), json.loads(content))
            return message._replace(text="", rolls=(*filter(_is_rolled, inline), own))
        if sent.get("rolltemplate") and (fields := _FIELD.findall(content)):
            title = next((tidy(filled(value)) for name in _TITLES for key, value in fields if key == name), "")
            labels = {int(index): f"{title} {key}"[:200] for key, value in fields for index in _INLINE.findall(value)}
            inline = [replace(each, label=tidy(labels.get(index, title[:200]))) for index, each in enumerate(inline)]
            content = "; ".join(f"{key}: {value}" for key, value in fields if value.strip())
        return message._replace(text=to + filled(content), rolls=tuple(filter(_is_rolled, inline)))
    except _MALFORMED:
        typed = _text(sent.get("origRoll"))
        return message._replace(
            text=f"{typed} {message.text}".strip(), unread="its roll is in a form that is not known"
        )


def _is_rolled(roll: OutsideRoll) -> bool:
    """Sheets put plain numbers in inline rolls too. Those stay in the text."""
    return bool(roll.dice or re.search(r"d[\d(F]", roll.expr, re.IGNORECASE))


def _roll(expr: object, results: dict[str, Any]) -> OutsideRoll:
    return roll_of(_text(expr), results["total"], _dice(results["rolls"]))


def _dice(nodes: list[Any]) -> Iterator[OutsideDice]:
    for node in nodes:
        if node.get("type") == "G":
            for member in node["rolls"]:
                yield from _dice(member)
        elif node.get("type") == "R" and not node.get("table"):
            added_to = {"compounding", "penetrating"} & set(node.get("mods") or ())
            values = [int(each["v"]) for each in node.get("results") or ()]
            yield from () if added_to else dice_of("F" if node.get("fate") else node["sides"], values)


def _text(value: object) -> str:
    """Half of an emoji, as a cut-off message leaves it, becomes a question mark."""
    return "" if value is None else str(value).encode(errors="replace").decode()


def _time(milliseconds: Any) -> str:
    try:
        return f"{datetime.fromtimestamp(milliseconds / 1000, UTC):%Y-%m-%d %H:%M} UTC"
    except (*_MALFORMED, OSError):
        return ""
