"""Parsing the modifiers that follow a die or a pool, such as `kh3` or `!>9`. The dialects differ most here."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from rollwright.engine.base.limits import MAX_TOTAL
from rollwright.engine.notation.tree import Adjustment, Comparison, Count, Dialect, ExtraDice, Keep, Match, Modifier

_TEST = r"(?:(?P<sign>[<>]=?|=)(?P<point>-?\d+))?"
_FOUNDRY = re.compile(rf"(?P<name>even|odd|min|max|ms|cs|cf|df|sf|rr|r|xo|x|k[hl]?|d[hl]?)(?P<number>\d+)?{_TEST}")
_ROLL20_COUNTED = re.compile(r"(?P<name>k[hl]?|d[hl]?)(?P<number>\d+)?|(?P<sort>s[ad]?)")
_ROLL20_MATCHED = re.compile(rf"(?P<name>mt?)(?P<number>\d+)?{_TEST}")
_ROLL20 = re.compile(rf"(?P<name>ro|r|!!|!p|!|cs|cf|f|(?=(?:[<>]=?|=)-?\d))(?:(?P<number>\d+)|{_TEST})")
_ONE, _TOP = Comparison(1, 1), Comparison()
_ROLL20_ORDER = (ExtraDice, Keep, Count, Match, Adjustment)
# Each modifier is another pass over all the dice, so their number is limited.
_MAX_MODIFIERS = 20


class Unreadable(Exception):
    """A syntax error in a roll, with its position in the text."""

    def __init__(self, position: int, cause: str) -> None:
        self.position, self.cause = position, cause


def read_modifiers(text: str, start: int, dialect: Dialect) -> tuple[Modifier, ...]:
    """Parse modifiers, and return them in the order in which they apply.

    `start` is the position of `text` in the whole roll, for error messages.
    """
    if dialect == "foundry":
        return tuple(_parse_each(text, start, _FOUNDRY.match, _foundry, "Foundry"))
    read = list(
        _parse_each(
            text,
            start,
            lambda *at: _ROLL20_COUNTED.match(*at) or _ROLL20_MATCHED.match(*at) or _ROLL20.match(*at),
            _roll20,
            "Roll20",
        )
    )
    # Roll20 ignores the written order. Rerolls and explosions happen together first, and the rest in a fixed order.
    extra_dice = [each for each in read if isinstance(each, ExtraDice)]
    explosions = [each for each in extra_dice if each.explodes]
    counts = [each.what for each in read if isinstance(each, Count)]
    if len(explosions) > 1 or counts.count("successes") > 1:
        raise Unreadable(start, "in Roll20, a die can have only one kind of explosion and one test for success")
    if "deduct" in counts and "successes" not in counts:
        raise Unreadable(start + text.rindex("f"), "in Roll20, f needs a test for success, as in >5f1")
    together = ExtraDice(
        tuple(test for each in extra_dice for test in each.reroll_always),
        tuple(test for each in extra_dice for test in each.reroll_once),
        *((explosions[0].explodes, explosions[0].style) if explosions else (None, "plain")),
    )
    others = [each for each in read if not isinstance(each, ExtraDice)]
    others.sort(key=lambda each: (_ROLL20_ORDER.index(type(each)), getattr(each, "what", "") == "deduct"))
    return (together, *others) if extra_dice else tuple(others)


def _parse_each(
    text: str,
    start: int,
    match: Callable[[str, int], re.Match[str] | None],
    meaning: Callable[[dict[str, Any]], Modifier | None],
    title: str,
) -> Iterator[Modifier]:
    position, number = 0, 0
    while position < len(text):
        if (number := number + 1) > _MAX_MODIFIERS:
            raise Unreadable(start + position, f"a die or a pool may have at most {_MAX_MODIFIERS} modifiers")
        if not (found := match(text, position)):
            raise Unreadable(start + position, f"{title} has no modifier {text[position:]!r}")
        if (modifier := meaning(found.groupdict())) is None:
            raise Unreadable(start + position, f"in {title}, {found[0]!r} lacks its number, or has one too many")
        if any(int(digits) > MAX_TOTAL for digits in re.findall(r"\d+", found[0])):
            raise Unreadable(start + position, f"the modifier's number is beyond the limit of {MAX_TOTAL}")
        yield modifier
        position = found.end()


def _foundry(found: dict[str, Any]) -> Modifier | None:
    """The modifier that a match means in Foundry, or None if it is malformed."""
    name, sign, number = found["name"], found["sign"], found["number"] and int(found["number"])
    test = _test(found, strict=sign in ("<", ">"))
    cap = number if sign else None
    if name in ("r", "rr"):
        return ExtraDice(reroll_once=(test or _ONE,), cap=cap) if name == "r" else ExtraDice((test or _ONE,), cap=cap)
    if name in ("x", "xo"):
        return ExtraDice(explodes=test or _TOP, style="plain" if name == "x" else "once", cap=cap)
    if cap is not None or (test and name in ("even", "odd")):
        return None
    if name in ("even", "odd"):
        return Adjustment(name)
    if name == "ms":
        return test and Adjustment("below" if "<" in (sign or "") else "above", int(found["point"] or number))
    if name in ("cs", "cf", "df", "sf"):
        what: Any = {"cs": "successes", "cf": "failures", "df": "deduct", "sf": "subtract"}[name]
        return None if name == "cs" and not test else Count(what, test or (_ONE if name == "cf" else None))
    if sign or (name in ("min", "max") and number is None):
        return None
    return Adjustment(name, number) if name in ("min", "max") else _keep(name, number or 1)


def _roll20(found: dict[str, Any]) -> Modifier | None:
    """The modifier that a match means in Roll20, or None if it is malformed."""
    if found.get("sort"):
        return Adjustment("falling" if found["sort"] == "sd" else "rising")
    name, number = found["name"], found["number"] and int(found["number"])
    if "sort" in found:
        return _keep(name, 1 if number is None else number)
    if name in ("m", "mt"):
        return Match(number or 2, name == "mt", _test(found | {"number": None}, strict=False))
    test = _test(found, strict=False)
    if name in ("r", "ro"):
        return ExtraDice((test or _ONE,)) if name == "r" else ExtraDice(reroll_once=(test or _ONE,))
    if name.startswith("!"):
        style: Any = {"!": "plain", "!!": "compound", "!p": "penetrate"}[name]
        return ExtraDice(explodes=test or _TOP, style=style)
    what: Any = {"": "successes", "f": "deduct", "cs": "critical", "cf": "fumble"}[name]
    return test and Count(what, test)


def _test(found: dict[str, Any], strict: bool) -> Comparison | None:
    if (written := found["point"] or found["number"]) is None:
        return None
    point, sign = int(written), found["sign"] or "="
    return Comparison(None if "<" in sign else point, None if ">" in sign else point, strict)


def _keep(name: str, number: int) -> Keep:
    return Keep(number, name in ("k", "kh", "dh"), name[0] == "d")
