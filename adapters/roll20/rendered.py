"""Reading the messages of an archive from their HTML."""

import re
from collections.abc import Iterator
from itertools import groupby

from selectolax.lexbor import LexborHTMLParser, LexborNode

from rollwright.adapters.roll20.emotes import sign_emotes
from rollwright.adapters.roll20.message import Message, dice_of, normalize, roll_of
from rollwright.engine.base.refusal import invalid
from rollwright.engine.commands.roll import OutsideDice, OutsideRoll

_PUBLIC = {"general", "rollresult", "emote", "desc"}
# The pattern consumes modifiers too, so that the second d in 4d6d1 is not read as a die.
_DIE = re.compile(r"(?<![a-z])d(\d{1,7}|F)[\w<>=!]*", re.IGNORECASE)
_LABEL = re.compile(r"\[[^\[\]]*\]")
_FATE = {"-": -1, "0": 0, "+": 1}


def rendered_messages(page: LexborHTMLParser) -> list[Message]:
    """Read each message. Roll20 omits the sender and time of a follow-up message, so those are carried over."""
    if page.css_first("div.message div.message[data-messageid]"):
        raise invalid("one of the archive's messages runs on into the next; save the page again")
    messages, who, time = list[Message](), "", ""
    senders, emotes = set[str](), list[int]()
    for node in page.css("div.message[data-messageid], #textchat div.message:not([data-messageid])"):
        kinds, sender = _classes(node), _pop_text(node, ".by").removesuffix(":")
        time = _pop_text(node, ".tstamp") or time
        # A whisper names only the other person, and that name must not carry over to the next public message.
        direction = re.fullmatch(r"\((To|From) (.*)\)", sender)
        whispered = bool(direction) or "whisper" in kinds
        private = whispered or "private" in kinds or not kinds & _PUBLIC
        if not whispered:
            who = sender or who
        name = direction[2] if direction and direction[1] == "From" else "Whisper" if whispered else who
        to = f"{sender} " if direction and direction[1] == "To" else ""
        senders.add(name)
        if is_unsigned := "emote" in kinds and not sender:
            emotes.append(len(messages))
        message = Message("" if is_unsigned or "desc" in kinds else name, "", time, private)
        try:
            rolls = (*filter(None, map(_inline, node.css(".inlinerollresult"))), *_roll_command(node, kinds))
        except (ValueError, LookupError, ArithmeticError):
            messages.append(message._replace(text=to + _text_of(node), unread="its total is not a number"))
        else:
            text = _table_results(node) if "rollresult" in kinds else to + _text_of(node)
            messages.append(message._replace(text=text, rolls=rolls))
    for index, signed in zip(emotes, sign_emotes([messages[index] for index in emotes], senders), strict=True):
        messages[index] = signed
    return messages


def _roll_command(node: LexborNode, kinds: set[str]) -> Iterator[OutsideRoll]:
    if "rollresult" not in kinds:
        return
    expr = _text_of(node.css_first(".formula")).removeprefix("(To GM) ").removeprefix("rolling ")
    dice: list[OutsideDice] = []
    for sides, group in groupby(node.css(".diceroll"), _sides):
        dice += _dice(sides, [_text_of(die.css_first(".didroll")) for die in group], expr) if sides else []
    yield roll_of(expr, _text_of(node.css_first(".rolled")).partition(" ")[0], dice)


def _table_results(node: LexborNode) -> str:
    """The results drawn from rollable tables, which appear as text or as an image with a title."""
    drawn = ((die.css_first("img"), die) for die in node.css(".diceroll") if not _sides(die))
    return ", ".join(
        img.attributes.get("title") or "" if img else _text_of(die).removesuffix(" +") for img, die in drawn
    )


def _dice(sides: str, faces: list[str], expr: str) -> list[OutsideDice]:
    return dice_of(sides, [_FATE[face] if sides == "F" else int(face) for face in faces], expr)


def _sides(die: LexborNode) -> str:
    """A die's number of sides, or F for a Fate die, which Roll20 draws as a d6 with a sign on it."""
    if "d6" in _classes(die) and _text_of(die.css_first(".didroll")) in _FATE:
        return "F"
    return next((found[1].upper() for found in map(_DIE.fullmatch, sorted(_classes(die))) if found), "")


def _inline(node: LexborNode) -> OutsideRoll | None:
    """Read an inline roll from its tooltip, such as `Rolling 2d6+1 = (3+4)+1`. Each kind of dice has its brackets."""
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
    return roll_of(expr, _text_of(node), (each for kind, faces in pairs for each in _dice(kind.upper(), faces, expr)))


def _pop_text(node: LexborNode, selector: str) -> str:
    words = _text_of(found := node.css_first(selector))
    if found:
        found.remove()
    return words


def _text_of(node: LexborNode | None) -> str:
    return normalize(node.text(separator=" ")) if node else ""


def _classes(node: LexborNode) -> set[str]:
    return set((node.attributes.get("class") or "").split())
