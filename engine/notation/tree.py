"""The syntax tree of a parsed roll.

A tree means the same whichever dialect it came from. `str` prints it in that dialect. The printed form is stored in the
log, so it must not change.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

Dialect = Literal["foundry", "roll20"]


class Comparison(NamedTuple):
    """A test of a die's value, such as `>=5`.

    It passes values from `low` to `high`, where None means no limit. `strict` excludes the limits themselves. If both
    are None, only the die's highest face passes.
    """

    low: int | None = None
    high: int | None = None
    strict: bool = False

    def passes(self, value: Fraction | int, top: int = 0) -> bool:
        low, high = (top, top) if self.low is None and self.high is None else (self.low, self.high)
        inside = (low is None or value >= low) and (high is None or value <= high)
        return inside and not (self.strict and value in (low, high))


@dataclass(frozen=True)
class ExtraDice:
    """A modifier that rolls more dice: rerolls and explosions. `cap` limits the number of extra dice."""

    reroll_always: tuple[Comparison, ...] = ()
    reroll_once: tuple[Comparison, ...] = ()
    explodes: Comparison | None = None
    style: Literal["plain", "once", "compound", "penetrate"] = "plain"
    cap: int | None = None


@dataclass(frozen=True)
class Keep:
    """A modifier that keeps the highest or lowest `number` dice, or drops them if `drops` is set."""

    number: int
    highest: bool
    drops: bool


@dataclass(frozen=True)
class Count:
    """A modifier that counts or marks the dice that pass `test`.

    With no test, it takes the failures, and the dice that missed a test for success.
    """

    what: Literal["successes", "failures", "deduct", "subtract", "critical", "fumble"]
    test: Comparison | None


@dataclass(frozen=True)
class Adjustment:
    """Any other modifier: a minimum or maximum face, counting even or odd dice, a margin of success, or sorting."""

    what: Literal["min", "max", "even", "odd", "above", "below", "rising", "falling"]
    number: int = 0


@dataclass(frozen=True)
class Match:
    """A modifier that marks sets of at least `size` equal dice. If `counts` is set, the total is the number of sets."""

    size: int
    counts: bool
    test: Comparison | None


Modifier = ExtraDice | Keep | Count | Adjustment | Match


@dataclass(frozen=True)
class Number:
    """A number, kept as text so that it prints as it was written."""

    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Dice:
    """A dice term, such as `4d6kh3`. `sides` is F for Fate dice and c for coins. `written` is the modifiers' text.

    If a modifier's number is an inline roll, as in `kh[[1d4]]`, `template` has the pieces of that text and the inline
    rolls between them. The modifiers are then read again once those have been rolled.
    """

    count: "Node"
    sides: "Node | str"
    modifiers: tuple[Modifier, ...]
    written: str = field(compare=False)
    template: "Template" = ()

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{self.written}"


@dataclass(frozen=True)
class Pool:
    """Rolls in braces, such as `{2d6,1d8}kh`.

    Its modifiers apply to the members' totals. If `per_die` is set, they apply to each die of its only member instead.
    `written` and `template` are as for `Dice`.
    """

    members: tuple["Node", ...]
    modifiers: tuple[Modifier, ...]
    per_die: bool
    written: str = field(compare=False)
    template: "Template" = ()

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.members))}}}{self.written}"


@dataclass(frozen=True)
class Chain:
    """Operations of the same precedence, such as `a+b-c`, applied from left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join([f"{operator}{operand}" for operator, operand in self.rest])


@dataclass(frozen=True)
class Wrapped:
    """A node with text around it: brackets, an inline roll, a minus sign or a label."""

    before: str
    inner: "Node"
    after: str

    def __str__(self) -> str:
        return f"{self.before}{self.inner}{self.after}"


@dataclass(frozen=True)
class Call:
    """A function call, such as `floor(1d6/2)`."""

    function: str
    arguments: tuple["Node", ...]

    def __str__(self) -> str:
        return f"{self.function}({','.join(map(str, self.arguments))})"


Node = Number | Dice | Pool | Chain | Wrapped | Call
Template = tuple[str | Node, ...]


class Formula(NamedTuple):
    """A whole parsed roll, with its comment. `dialect` is None if it means the same in both dialects."""

    tree: Node
    comment: str
    dialect: Dialect | None

    def __str__(self) -> str:
        mark = " # " if self.dialect == "foundry" else " \\ "
        return f"{self.tree}{mark}{self.comment}" if self.comment else str(self.tree)


def levels(tree: Node, inline: bool = True) -> Iterator[list[Node]]:
    """The tree's nodes, one level at a time from the root.

    With `inline=False`, the insides of `[[...]]` are skipped.
    """
    level = [tree]
    while level:
        yield level
        level = [part for node in level for part in _parts(node, inline)]


def _parts(node: Node, inline: bool) -> Sequence[Node]:
    match node:
        case Dice():
            return [each for each in (node.count, node.sides, *node.template) if not isinstance(each, str)]
        case Pool():
            return [each for each in (*node.members, *node.template) if not isinstance(each, str)]
        case Chain():
            return [node.first, *(operand for _, operand in node.rest)]
        case Wrapped() if inline or node.before != "[[":
            return [node.inner]
        case Call():
            return node.arguments
    return ()


def has_dice(tree: Node, inline: bool = True) -> bool:
    return any(isinstance(node, Dice) for level in levels(tree, inline) for node in level)


def terms_of(tree: Node) -> list[tuple[int, Node]]:
    """The terms of a sum, each with its sign and without its labels."""
    is_sum = isinstance(tree, Chain) and tree.rest[0][0] in "+-"
    terms = []
    for operator, node in [("+", tree.first), *tree.rest] if is_sum and isinstance(tree, Chain) else [("+", tree)]:
        while isinstance(node, Wrapped) and not node.before:
            node = node.inner
        terms.append((1 if operator == "+" else -1, node))
    return terms
