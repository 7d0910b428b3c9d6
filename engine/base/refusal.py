"""Refusing a command. A refused command changes nothing and is not logged."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from enum import StrEnum

from rollwright.engine.base.limits import MAX_NAME
from rollwright.engine.base.rules import Rule


class Code(StrEnum):
    """The kind of refusal, for programs to act on."""

    UNAUTHORIZED = "unauthorized"
    FORBIDDEN = "forbidden"
    INVALID = "invalid"
    ILLEGAL = "illegal"
    NEED_DICE = "need_dice"
    TOO_LARGE = "too_large"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"
    STALE = "stale"


class Refusal(Exception):
    """The exception that rejects a command. Build one with `illegal`, `invalid` or `unknown`, and raise it.

    `message` is shown to the sender, so it must not reveal anything that is hidden from them. `rule` is the id of the
    rule that forbids the command, and `field` is the path to the bad value, if there is one.
    """

    def __init__(self, code: Code, message: str, rule: str | None = None, field: tuple[str | int, ...] = ()) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.rule = rule
        self.field = field


def illegal(rule: Rule, message: str) -> Refusal:
    """A refusal for a command that is well formed but breaks `rule`, such as firing an empty gun.

    The rule's title is added to the message. To let the GM override the rule, use `Referee.refuse_or_override`.
    """
    return Refusal(Code.ILLEGAL, f"{message} ({rule.title})", rule.id)


def invalid(message: str, *field: str | int) -> Refusal:
    """A refusal for a malformed command. `field` is the path to the bad value, such as `"sheet", "wounds"`."""
    return Refusal(Code.INVALID, _field_prefix(field) + message, field=field)


@contextmanager
def within(*field: str | int) -> Iterator[None]:
    """Put `field` in front of the path of any `invalid` refusal that is raised inside this `with` block."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code is not Code.INVALID:
            raise
        raise invalid(refusal.message.removeprefix(_field_prefix(refusal.field)), *field, *refusal.field) from None


def _field_prefix(field: tuple[str | int, ...]) -> str:
    return ".".join(str(key)[:MAX_NAME] for key in field) + ": " if field else ""


def unknown(kind: str, name: object, known: Iterable[str], *field: str | int) -> Refusal:
    """A refusal for a name that does not exist. It suggests the closest of the `known` names, or lists them.

    `kind` is the noun, as in `unknown("weapon", name, weapons, "weapon")`, and `field` is the path to the field. The
    sender sees `known`, so pass only names that they may see.
    """
    return invalid(no_such(kind, name, known), *field)


def no_such(kind: str, name: object, known: Iterable[str]) -> str:
    """The message of `unknown`."""
    name, known = str(name)[:MAX_NAME], sorted(map(str, known))
    if nearest := get_close_matches(name.lower(), known, n=1):
        return f"no {kind} {name!r}; did you mean {nearest[0]!r}?"
    listed = ", ".join(known[:30]) + (", ..." if len(known) > 30 else "")
    return f"no {kind} {name!r}; " + (f"choose from {listed}" if known else "there are none")
