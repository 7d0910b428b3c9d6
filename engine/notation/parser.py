"""Parsing the text of a roll into a `Formula`."""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from rollwright.engine.base.limits import MAX_ROLL_NESTING
from rollwright.engine.base.refusal import Code, Refusal, invalid
from rollwright.engine.notation.arithmetic import FUNCTIONS, ROLL20_FUNCTIONS
from rollwright.engine.notation.modifiers import Unreadable, read_modifiers
from rollwright.engine.notation.sums import check_length
from rollwright.engine.notation.tree import (
    Call,
    Chain,
    Count,
    Dialect,
    Dice,
    ExtraDice,
    Formula,
    Keep,
    Modifier,
    Node,
    Number,
    Pool,
    Template,
    Wrapped,
    has_dice,
    terms_of,
)
from rollwright.engine.notation.validate import check_in_advance

# Bracketed sides have their own grammar rule, so that the second d in 1d(6)d1 can only be read as a modifier.
_GRAMMAR = r"""
?sum: product | product (ADD product)+ -> chain
?product: signed | signed (MULTIPLY signed)+ -> chain
?signed: power | SIGNS power -> signed
?power: labelled | labelled POWER signed -> chain
?labelled: atom | labelled LABEL
?atom: count
     | count COUNTED_D sides [modifiers] -> dice
     | D sides [modifiers] -> die
     | "{" sum ("," sum)* "}" [modifiers] -> pool
     | FUNCTION OPEN sum ("," sum)* CLOSE -> call
?count: NUMBER -> number | OPEN sum CLOSE -> wrapped | INLINE sum INLINE_END -> wrapped
?sides: SIDES -> faces | OPEN sum CLOSE -> wrapped | INLINE sum INLINE_END -> wrapped
modifiers: MODIFIERS (inline_number MODIFIERS)* inline_number?
inline_number: MODIFIER_INLINE sum INLINE_END

NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
D.2: /d(?=[0-9%(fc\[])/i
COUNTED_D: /(?<!\s)d/i
SIDES: /(?<!\s)([0-9]+|[%fc])/i
MODIFIERS: /(?<!\s)[a-z!<>=]([a-z0-9!<>=]|(?<=[<>=])-)*/i
FUNCTION: /[a-z][a-z0-9]*(?=\()/i
LABEL: /\[[^\[\]]*\]/
SIGNS: /[+-][+\s-]*/
ADD: /[+-]/
MULTIPLY: /\*(?!\*)|[\/%]/
POWER: "**"
OPEN: "("
CLOSE: ")"
INLINE: "[["
MODIFIER_INLINE: /(?<=[a-z!<>=-])\[\[/i
INLINE_END: "]]"
%ignore /\s+/
"""

_ASCII_OPERATORS = str.maketrans("\u2212\u2013\u00d7\u00f7", "--*/")
_COMMAND = re.compile(r"\s*/r(oll)?\s", re.IGNORECASE)
# In Roll20, text after a roll is a comment, unless it looks like more of the roll.
_LIKE_DICE = re.compile(r"[^a-z\\\u00c0-\U0010ffff]|(d|[kd][hl]?|ro?|c[sf])([0-9<>=%(]|f\b)|[kd][hl]\b", re.IGNORECASE)
_UNSUPPORTED = {
    r"@|%\{|\?\{|\{": "there is no sheet or prompt to take a value from, so write the number itself",
    "#": "in Roll20, # calls a macro; a comment is plain text after the roll",
    r"t\[": "Roll20's rollable tables are not supported",
}


def read_roll(text: str, dialect: Dialect | None) -> Formula:
    """Parse and validate a roll. If no dialect is given, the text must mean the same in both."""
    check_length(text)
    if dialect:
        return _read(text, dialect)
    foundry, roll20 = readings = [_attempt(text, each) for each in ("foundry", "roll20")]
    if isinstance(foundry, Refusal) and isinstance(roll20, Refusal):
        raise Refusal(foundry.code, "; ".join(dict.fromkeys(str(each) for each in readings)))
    if isinstance(foundry, Refusal) or isinstance(roll20, Refusal) or foundry[:2] != roll20[:2]:
        raise invalid(
            f"{text!r} is not the same roll in Foundry and in Roll20; name the dialect, foundry or roll20, "
            "with the roll or in the table's option core.dialect"
        )
    return foundry._replace(dialect=None)


def _attempt(text: str, dialect: Any) -> Formula | Refusal:
    try:
        return _read(text, dialect)
    except Refusal as refusal:
        return refusal


@lru_cache(maxsize=256)
def _read(text: str, dialect: Dialect) -> Formula:
    if max(accumulate((char in "({[") - (char in ")}]") for char in text), default=0) > MAX_ROLL_NESTING:
        raise Refusal(Code.TOO_LARGE, f"a roll may be nested at most {MAX_ROLL_NESTING} deep")
    skipped = command.end() if (command := _COMMAND.match(text)) else 0
    try:
        tree, comment = _parse(" " * skipped + text[skipped:].translate(_ASCII_OPERATORS), dialect)
    except Unreadable as fault:
        raise invalid(f"cannot read {text!r} at character {fault.position + 1}: {fault.cause}") from None
    check_in_advance(tree)
    return Formula(tree, text[comment:].strip().removeprefix("#" if dialect == "foundry" else "\\").strip(), dialect)


def _parse(text: str, dialect: Dialect) -> tuple[Node, int]:
    """Return the roll's tree, and the position at which its comment starts."""
    try:
        return _parser(dialect).parse(text), len(text)  # type: ignore[return-value]
    except UnexpectedInput as error:
        at = len(text) if getattr(getattr(error, "token", None), "type", "") == "$END" else error.pos_in_stream or 0
    rest = text[at:]
    if dialect == "foundry":
        is_comment = rest.startswith("#")
    else:
        is_comment = bool(rest) and text[at - 1 : at].isspace() and not _LIKE_DICE.match(rest)
    if is_comment and text[:at].strip():
        tree, end = _parse(text[:at], dialect)
        if end == at:
            return tree, at
    causes = (cause for start, cause in _UNSUPPORTED.items() if re.match(start, rest))
    raise Unreadable(at, next(causes, "write a roll such as 2d6+1" if rest else "the roll is not finished"))


@cache
def _parser(dialect: Dialect) -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_Builder(dialect))


class _Modifiers(NamedTuple):
    """A term's modifiers, their text, and its position in the roll."""

    read: tuple[Modifier, ...] = ()
    text: str = ""
    start: int = 0
    template: Template = ()


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    """Builds the tree as Lark parses, with one method for each grammar rule. It rejects what the dialect lacks."""

    def __init__(self, dialect: Dialect) -> None:
        super().__init__()
        self._dialect = dialect

    def number(self, token: Token) -> Node:
        return Number(re.sub(r"^0+(?=\d)", "", token))

    def faces(self, token: Token) -> Node | str:
        if token in "cC":
            self._only_in("foundry", token, "coins")
        return {"%": Number("100"), "f": "F", "c": "c"}.get(token.lower()) or self.number(token)  # type: ignore[return-value]

    def wrapped(self, before: Token, inner: Node, after: Token) -> Node:
        return Wrapped(str(before), inner, str(after))

    def labelled(self, inner: Node, label: Token) -> Node:
        if isinstance(inner, Wrapped) and not inner.before:
            return Wrapped("", inner.inner, inner.after + label)
        return Wrapped("", inner, str(label))

    def signed(self, signs: Token, inner: Node) -> Node:
        return Wrapped("-", inner, "") if signs.count("-") % 2 else inner

    def chain(self, first: Node, *rest: Any) -> Node:
        if rest[0] == "**":
            self._only_in("roll20", rest[0], "**")
        return Chain(first, tuple(zip(map(str, rest[::2]), rest[1::2], strict=True)))

    def call(self, name: Token, _: Token, *arguments: Any) -> Node:
        known = FUNCTIONS if self._dialect == "foundry" else ROLL20_FUNCTIONS
        if (function := name.lower()) not in known:
            raise Unreadable(name.start_pos or 0, f"the functions of {self._dialect} are {', '.join(known)}")
        if (wanted := FUNCTIONS[function][0]) not in (None, len(arguments) - 1):
            raise Unreadable(name.start_pos or 0, f"{function} takes {wanted} {'number' if wanted == 1 else 'numbers'}")
        return Call(function, arguments[:-1])

    def inline_number(self, before: Token, inner: Node, after: Token) -> tuple[Node, str]:
        """The inline roll, and a number that stands in for it. That is as long, so errors keep their positions."""
        self._only_in("roll20", before, "inline rolls in modifiers")
        return self.wrapped(before, inner, after), "1".zfill((after.end_pos or 0) - (before.start_pos or 0))

    def modifiers(self, first: Token, *rest: Token | tuple[Node, str]) -> _Modifiers:
        parts = [(each.lower(), each.lower()) if isinstance(each, Token) else each for each in (first, *rest)]
        template, start = tuple(part for part, _ in parts), first.start_pos or 0
        try:
            read = read_modifiers("".join(text for _, text in parts), start, self._dialect)
        except Unreadable as fault:
            raise Unreadable(
                fault.position, re.sub("0{4,}1", "[[...]]", fault.cause) if rest else fault.cause
            ) from None
        return _Modifiers(read, "".join(map(str, template)), start, template if rest else ())

    def die(self, d: Token, sides: Node | str, written: _Modifiers | None) -> Node:
        return self.dice(Number("1"), d, sides, written)

    def dice(self, count: Node, _: Token, sides: Node | str, written: _Modifiers | None) -> Node:
        modifiers, text, start, template = written or _Modifiers()
        plain = all(isinstance(each, Keep) or (isinstance(each, ExtraDice) and not each.explodes) for each in modifiers)
        if isinstance(sides, str) and self._dialect == "foundry" and not plain:
            raise Unreadable(start, "in Foundry, Fate dice and coins can only be rerolled, kept or dropped")
        return Dice(count, sides, modifiers, text, template)

    def pool(self, *children: Any) -> Node:
        members, roll20 = children[:-1], self._dialect == "roll20"
        modifiers, text, start, template = children[-1] or _Modifiers()
        counts = ("successes", "deduct" if roll20 else "failures")
        if not all(isinstance(each, Keep) or (isinstance(each, Count) and each.what in counts) for each in modifiers):
            raise Unreadable(start, "a pool allows only modifiers that keep, drop or count")
        rolled = {has_dice(member, inline=False) for member in members}
        if roll20 and len(rolled) > 1:
            raise Unreadable(max(0, start - 1), "in Roll20, a pool cannot mix dice with plain numbers")
        per_die = roll20 and bool(modifiers) and len(members) == 1 and True in rolled
        for sign, term in terms_of(members[0]) if per_die else ():
            if has_dice(term, inline=False) and not (sign > 0 and isinstance(term, Dice)):
                raise Unreadable(
                    start, "in Roll20, a pool with one member is modified die by die, so its dice must simply be added"
                )
        return Pool(members, modifiers, per_die, text, template)

    def _only_in(self, dialect: Dialect, token: Token, what: str) -> None:
        if dialect != self._dialect:
            raise Unreadable(token.start_pos or 0, f"only {dialect} has {what}")
