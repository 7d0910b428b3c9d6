"""Saying no. A refusal changes nothing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from enum import StrEnum

from rollwright.engine.base.limits import MAX_NAME
from rollwright.engine.base.rules import Rule


class Code(StrEnum):
    UNAUTHORIZED = "unauthorized"
    FORBIDDEN = "forbidden"
    INVALID = "invalid"
    ILLEGAL = "illegal"
    NEED_DICE = "need_dice"
    TOO_LARGE = "too_large"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"


class Refusal(Exception):
    """`field` is the path to the value at fault, where there is one."""

    def __init__(self, code: Code, message: str, rule: str | None = None, field: tuple[str | int, ...] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.rule = rule
        self.field = field


def illegal(rule: Rule, message: str) -> Refusal:
    """The rules say no."""
    return Refusal(Code.ILLEGAL, f"{message} ({rule.title})", rule.id)


def invalid(message: str, *field: str | int) -> Refusal:
    """The command is malformed, at `field` if given."""
    return Refusal(Code.INVALID, _place(field) + message, field=field)


@contextmanager
def within(*field: str | int) -> Iterator[None]:
    """Whatever is malformed in here lies under `field`."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code is not Code.INVALID:
            raise
        raise invalid(refusal.message.removeprefix(_place(refusal.field)), *field, *refusal.field) from None


def _place(field: tuple[str | int, ...]) -> str:
    return ".".join(str(key)[:MAX_NAME] for key in field) + ": " if field else ""


def unknown(kind: str, name: object, known: Iterable[str], *field: str | int) -> Refusal:
    """No such name. `known` is shown to the sender, so it must hold only what they may see."""
    return invalid(no_such(kind, name, known), *field)


def no_such(kind: str, name: object, known: Iterable[str]) -> str:
    name, known = str(name)[:MAX_NAME], sorted(map(str, known))
    if nearest := get_close_matches(name.lower(), known, n=1):
        return f"no {kind} {name!r}; did you mean {nearest[0]!r}?"
    listed = ", ".join(known[:30]) + (", ..." if len(known) > 30 else "")
    return f"no {kind} {name!r}; " + (f"choose from {listed}" if known else "there are none")
