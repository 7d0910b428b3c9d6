"""A roll as it is read. Its meaning is the same whichever dialect it came from; `str` gives it back in that dialect."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

Dialect = Literal["foundry", "roll20"]


class Test(NamedTuple):
    """The values from `low` to `high`, either of which may be open. With neither, it is the die's top face."""

    low: int | None = None
    high: int | None = None
    strict: bool = False

    def passes(self, value: Fraction | int, top: int = 0) -> bool:
        low, high = (top, top) if self.low is None and self.high is None else (self.low, self.high)
        inside = (low is None or value >= low) and (high is None or value <= high)
        return inside and not (self.strict and value in (low, high))


@dataclass(frozen=True)
class Again:
    """Rerolls and explosions, of at most `cap` dice."""

    until_clear: tuple[Test, ...] = ()
    once: tuple[Test, ...] = ()
    explodes: Test | None = None
    style: Literal["plain", "once", "compound", "penetrate"] = "plain"
    cap: int | None = None


@dataclass(frozen=True)
class Keep:
    number: int
    highest: bool
    drops: bool


@dataclass(frozen=True)
class Count:
    """What each die counts for, or how it is marked. A failure with no `test` is any die that was no success."""

    what: Literal["successes", "failures", "deduct", "subtract", "critical", "fumble"]
    test: Test | None


@dataclass(frozen=True)
class Tweak:
    what: Literal["min", "max", "even", "odd", "above", "below", "rising", "falling"]
    number: int = 0


@dataclass(frozen=True)
class Match:
    """Sets of at least `size` equal dice, which are marked, and if it `counts`, counted."""

    size: int
    counts: bool
    test: Test | None


Modifier = Again | Keep | Count | Tweak | Match


@dataclass(frozen=True)
class Number:
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Dice:
    """`sides` is F for Fate dice, and c for coins."""

    count: "Node"
    sides: "Node | str"
    modifiers: tuple[Modifier, ...]
    written: str = field(compare=False)

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{self.written}"


@dataclass(frozen=True)
class Pool:
    """If it is `open`, its modifiers go to the dice of its only member, and not to its total."""

    members: tuple["Node", ...]
    modifiers: tuple[Modifier, ...]
    open: bool
    written: str = field(compare=False)

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.members))}}}{self.written}"


@dataclass(frozen=True)
class Chain:
    """Operators of one rank, from left to right."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    def __str__(self) -> str:
        return str(self.first) + "".join([f"{operator}{operand}" for operator, operand in self.rest])


@dataclass(frozen=True)
class Wrapped:
    """Brackets, an inline roll, a minus sign or a label."""

    before: str
    inner: "Node"
    after: str

    def __str__(self) -> str:
        return f"{self.before}{self.inner}{self.after}"


@dataclass(frozen=True)
class Call:
    function: str
    arguments: tuple["Node", ...]

    def __str__(self) -> str:
        return f"{self.function}({','.join(map(str, self.arguments))})"


Node = Number | Dice | Pool | Chain | Wrapped | Call


class Formula(NamedTuple):
    """Without a `dialect`, it means the same in both."""

    tree: Node
    comment: str
    dialect: Dialect | None

    def __str__(self) -> str:
        mark = " # " if self.dialect == "foundry" else " \\ "
        return f"{self.tree}{mark * bool(self.comment)}{self.comment}"


def levels(tree: Node, inline: bool = True) -> Iterator[list[Node]]:
    """Every part, from the outside in, and those of inline rolls only if asked."""
    level = [tree]
    while level:
        yield level
        level = [part for node in level for part in _parts(node, inline)]


def _parts(node: Node, inline: bool) -> Sequence[Node]:
    match node:
        case Dice():
            return [each for each in (node.count, node.sides) if not isinstance(each, str)]
        case Pool():
            return node.members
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
    """What is added up, each with its sign and without its labels."""
    is_sum = isinstance(tree, Chain) and tree.rest[0][0] in "+-"
    terms = []
    for operator, node in [("+", tree.first), *tree.rest] if is_sum and isinstance(tree, Chain) else [("+", tree)]:
        while isinstance(node, Wrapped) and not node.before:
            node = node.inner
        terms.append((1 if operator == "+" else -1, node))
    return terms
