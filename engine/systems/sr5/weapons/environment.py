"""The environment table.

Its columns are visibility, light, glare, wind and range. Each has four rows, from row 0 (no penalty) to row 3 (-6).
Vision gear moves a column to another row, and then only the worst column counts.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from typing import Literal, NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import asdict

from rollwright.engine import Command, Modifier, Origin, Referee, Rule

TIE = Rule(
    "sr5.environment.tie",
    "Equally bad conditions",
    "Only the worst column of the environment table counts, and light and glare share a column. If two or more "
    "columns tie for worst, the modifier is one row worse.",
)
WORST = Rule(
    "sr5.environment.worst",
    "The worst conditions",
    "Two columns at -6 make the modifier -10. With the option set to three, it takes three such columns.",
    values=("two", "three"),
)
SCENE = Rule(
    "sr5.environment.scene",
    "The scene",
    "The weather and light that the GM sets apply to every attack, unless the attack states its own.",
    Origin.DEFAULT,
)

# The modifier for each row. The last one is reached only through a tie.
ROW_MODIFIERS = (0, -1, -3, -6, -10)

Visibility = Literal["clear", "light", "moderate", "heavy"]
Light = Literal["full", "partial", "dim", "dark"]
Glare = Literal["none", "weak", "moderate", "blinding"]
Wind = Literal["none", "light", "moderate", "strong"]
BANDS = ("short", "medium", "long", "extreme")


class Column(StrEnum):
    """A column of the environment table."""

    VISIBILITY = auto()
    LIGHT = auto()
    GLARE = auto()
    WIND = auto()
    RANGE = auto()


_TITLES = {
    Column.VISIBILITY: ("Clear air", *(f"{how} rain, fog or smoke" for how in ("Light", "Moderate", "Heavy"))),
    Column.LIGHT: ("Full light", "Partial light", "Dim light", "Total darkness"),
    Column.GLARE: ("No glare", "Weak glare", "Moderate glare", "Blinding glare"),
    Column.WIND: ("Calm air", "Light wind", "Moderate wind", "Strong wind"),
    Column.RANGE: ("Short range", "Medium range", "Long range", "Extreme range"),
}
_WORDS = dict(zip(Column, (*map(get_args, (Visibility, Light, Glare, Wind)), BANDS), strict=True))
ROWS = {
    column: tuple(
        Rule(f"sr5.environment.{column}.{word}", title, f"{value} in the {column} column.")
        for word, title, value in zip(_WORDS[column], _TITLES[column], ROW_MODIFIERS, strict=False)
    )
    for column in Column
}


class Environment(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The weather and light for one attack. Anything left out is taken from the scene."""

    visibility: Visibility | None = None
    light: Light | None = None
    glare: Glare | None = None
    wind: Wind | None = None

    def given(self) -> dict[str, str]:
        return {name: word for name, word in asdict(self).items() if word}


class SetEnvironment(Command, frozen=True, tag="set_environment"):
    """Set the weather and light for every attack from now on. Anything you leave out stays as it was."""

    gm_only = True

    visibility: Visibility | None = None
    light: Light | None = None
    glare: Glare | None = None
    wind: Wind | None = None

    def decide(self, table: Referee) -> None:
        rows = environment_rows(table, Environment(**asdict(self)))
        table.facts.set("environment", {each.value: _WORDS[each][row] for each, row in rows.items()}, public=True)
        table.tell("scene", "The scene: " + "; ".join(_TITLES[each][row].lower() for each, row in rows.items()), SCENE)


class RowShift(NamedTuple):
    """The effect of a vision or aiming aid: it moves one column to another row.

    `to` gives the new row for the old one. If the aid does not work for this attack, `suppressed` says why.
    """

    rule: Rule
    column: Column
    to: Callable[[int], int]
    suppressed: str | None = None


class ColumnResult(NamedTuple):
    """The row that a column ends up in after all aids, with the modifiers that add up to that row's value."""

    column: Column
    row: int
    modifiers: tuple[Modifier, ...]


def describe_scene(table: Referee) -> list[str]:
    """The weather and light that make attacks harder just now."""
    return [_TITLES[column][row] for column, row in environment_rows(table).items() if row]


def environment_rows(table: Referee, *stated: Environment) -> dict[Column, int]:
    """The row of each column except range. Each `stated` environment overrides the scene and those before it."""
    words = table.facts.get("environment", dict[str, str]) or {}
    for each in stated:
        words |= each.given()
    columns = (column for column in Column if column is not Column.RANGE)
    return {column: _WORDS[column].index(words[column]) if column in words else 0 for column in columns}


def apply_aids(rows: Mapping[Column, int], shifts: Sequence[RowShift], distance: str = "") -> list[ColumnResult]:
    """Move each column by the aids that affect it. `distance` is the label for the range modifier."""
    results = []
    for column, row in rows.items():
        modifiers = [Modifier(ROWS[column][row], ROW_MODIFIERS[row], distance if column is Column.RANGE else "")]
        for shift in (each for each in shifts if each.column is column):
            if (new := min(max(shift.to(row), 0), 3)) != row:
                modifiers.append(
                    Modifier(shift.rule, ROW_MODIFIERS[new] - ROW_MODIFIERS[row], column.value, shift.suppressed)
                )
                row = row if shift.suppressed else new
        shown = column is Column.RANGE or any(each.value for each in modifiers)
        results.append(ColumnResult(column, row, tuple(modifiers) if shown else ()))
    return results


def environment_modifiers(table: Referee, results: Sequence[ColumnResult]) -> Iterator[Modifier]:
    """The modifiers of every column, with all but the worst marked as suppressed, and the extra penalty for a tie."""
    worst = max(results, key=lambda each: each.row)
    for result in results:
        reason = f"{worst.column} is {'as bad' if result.row == worst.row else 'worse'}"
        yield from (each.unless(result is not worst and result.row > 0, reason) for each in result.modifiers)
    tied = [each.column for each in results if each.row == worst.row]
    if Column.LIGHT in tied and Column.GLARE in tied:
        tied.remove(Column.GLARE)
    if worst.row and len(tied) > 1:
        step = Modifier(
            WORST if worst.row == 3 else TIE, ROW_MODIFIERS[worst.row + 1] - ROW_MODIFIERS[worst.row], ", ".join(tied)
        )
        yield step.unless(worst.row == 3 and len(tied) < 3 and table.option(WORST) == "three", "this table needs three")


def modifier_total(modifiers: Iterable[Modifier]) -> int:
    return sum(each.value for each in modifiers if not each.suppressed)
