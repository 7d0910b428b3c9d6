"""The messages of an archive as the browser drew them."""

import re
from collections.abc import Iterator
from itertools import groupby

from selectolax.lexbor import LexborHTMLParser, LexborNode

from rollwright.adapters.roll20.message import Message, dice_of, normalize, roll_of
from rollwright.engine.base.refusal import invalid
from rollwright.engine.commands.roll import OutsideDice, OutsideRoll

_PUBLIC = {"general", "rollresult", "emote", "desc"}
# It takes the modifiers along, as in 4d6d1 the second d is no die.
_DIE = re.compile(r"(?<![a-z])d(\d{1,7}|F)[\w<>=!]*", re.IGNORECASE)
_LABEL = re.compile(r"\[[^\[\]]*\]")
_FATE = {"-": -1, "0": 0, "+": 1}


def rendered_messages(page: LexborHTMLParser) -> list[Message]:
    """A message that follows on from another has no sender and no time of its own."""
    if page.css_first("div.message div.message[data-messageid]"):
        raise invalid("one of the archive's messages runs on into the next; save the page again")
    messages, who, time = [], "", ""
    for node in page.css("div.message[data-messageid], #textchat div.message:not([data-messageid])"):
        kinds, sender = _classes(node), _take(node, ".by").removesuffix(":")
        time = _take(node, ".tstamp") or time
        # A whisper names only its other end, and its sender must not pass to the public message after it.
        direction = re.fullmatch(r"\((To|From) (.*)\)", sender)
        whispered = bool(direction) or "whisper" in kinds
        private = whispered or "private" in kinds or not kinds & _PUBLIC
        if not whispered:
            who = sender or who
        name = direction[2] if direction and direction[1] == "From" else "Whisper" if whispered else who
        to = f"{sender} " if direction and direction[1] == "To" else ""
        message = Message("" if kinds & {"emote", "desc"} else name, "", time, private)
        try:
            rolls = (*filter(None, map(_inline, node.css(".inlinerollresult"))), *_whole(node, kinds))
        except (ValueError, LookupError, ArithmeticError):
            messages.append(message._replace(text=to + _words(node), unread="its total is no number"))
        else:
            text = _items(node) if "rollresult" in kinds else to + _words(node)
            messages.append(message._replace(text=text, rolls=rolls))
    return messages


def _whole(node: LexborNode, kinds: set[str]) -> Iterator[OutsideRoll]:
    if "rollresult" not in kinds:
        return
    expr = _words(node.css_first(".formula")).removeprefix("(To GM) ").removeprefix("rolling ")
    dice: list[OutsideDice] = []
    for sides, group in groupby(node.css(".diceroll"), _sides):
        dice += _dice(sides, [_words(die.css_first(".didroll")) for die in group], expr) if sides else []
    yield roll_of(expr, _words(node.css_first(".rolled")).partition(" ")[0], dice)


def _items(node: LexborNode) -> str:
    """What came up on rollable tables, by name or as a picture with a title."""
    drawn = ((die.css_first("img"), die) for die in node.css(".diceroll") if not _sides(die))
    return ", ".join(img.attributes.get("title") or "" if img else _words(die).removesuffix(" +") for img, die in drawn)


def _dice(sides: str, faces: list[str], expr: str) -> list[OutsideDice]:
    return dice_of(sides, [_FATE[face] if sides == "F" else int(face) for face in faces], expr)


def _sides(die: LexborNode) -> str:
    """A Fate die is drawn as a d6 with a sign on it."""
    if "d6" in _classes(die) and _words(die.css_first(".didroll")) in _FATE:
        return "F"
    return next((found[1].upper() for found in map(_DIE.fullmatch, sorted(_classes(die))) if found), "")


def _inline(node: LexborNode) -> OutsideRoll | None:
    """Its tooltip reads `Rolling 2d6+1 = (3+4)+1`, with one pair of brackets for each kind of dice."""
    title = node.attributes.get("title") or node.attributes.get("original-title") or ""
    expr, _, working = (
        normalize(re.sub(r"</?(?:span|img)\b[^<>]*>", "", title)).removeprefix("Rolling ").rpartition(" = ")
    )
    if not (sides := _DIE.findall(_LABEL.sub("", expr))):
        return None
    marked = re.findall(r"\(((?:<span\b[^<>]*>[^<>]*</span>\+?)+)\)", title)
    groups = [re.findall(r">([^<>]*)</span>", group) for group in marked] or [
        group.split("+") for group in re.findall(r"\((\d+(?:\+\d+)*)\)", working)
    ]
    pairs = zip(sides, groups, strict=True) if len(sides) == len(groups) else ()
    return roll_of(expr, _words(node), (each for kind, faces in pairs for each in _dice(kind.upper(), faces, expr)))


def _take(node: LexborNode, selector: str) -> str:
    words = _words(found := node.css_first(selector))
    if found:
        found.remove()
    return words


def _words(node: LexborNode | None) -> str:
    return normalize(node.text(separator=" ")) if node else ""


def _classes(node: LexborNode) -> set[str]:
    return set((node.attributes.get("class") or "").split())
