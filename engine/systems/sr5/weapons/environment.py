"""The environment table: four columns, of which only the worst counts."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from typing import Literal, NamedTuple, get_args

from msgspec import Struct
from msgspec.structs import asdict

from rollwright.engine import Command, Modifier, Origin, Referee, Rule

TIE = Rule(
    "sr5.environment.tie",
    "Equally bad conditions",
    "Only the worst column counts, and light and glare share one. If two or more are equally bad, go one row worse.",
)
WORST = Rule(
    "sr5.environment.worst",
    "The worst conditions",
    "Two columns at -6 make -10. The other reading takes three.",
    values=("two", "three"),
)
SCENE = Rule(
    "sr5.environment.scene",
    "The scene",
    "The weather and light that the GM sets apply to every attack, but for what the attack itself states.",
    Origin.DEFAULT,
)

LADDER = (0, -1, -3, -6, -10)

Visibility = Literal["clear", "light", "moderate", "heavy"]
Light = Literal["full", "partial", "dim", "dark"]
Glare = Literal["none", "weak", "moderate", "blinding"]
Wind = Literal["none", "light", "moderate", "strong"]
BANDS = ("short", "medium", "long", "extreme")


class Column(StrEnum):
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
        Rule(f"sr5.environment.{column}.{word}", title, f"{value} in the column for {column}.")
        for word, title, value in zip(_WORDS[column], _TITLES[column], LADDER, strict=False)
    )
    for column in Column
}


class Environment(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What is left out is as in the scene."""

    visibility: Visibility | None = None
    light: Light | None = None
    glare: Glare | None = None
    wind: Wind | None = None

    def given(self) -> dict[str, str]:
        return {name: word for name, word in asdict(self).items() if word}


class SetEnvironment(Command, frozen=True, tag="set_environment"):
    """Set the scene's weather and light, for every attack from now on. What is left out stays as it was."""

    gm_only = True

    visibility: Visibility | None = None
    light: Light | None = None
    glare: Glare | None = None
    wind: Wind | None = None

    def decide(self, table: Referee) -> None:
        rows = rows_in(table, Environment(**asdict(self)))
        table.facts.set("environment", {each.value: _WORDS[each][row] for each, row in rows.items()}, public=True)
        table.tell("scene", "The scene: " + "; ".join(_TITLES[each][row].lower() for each, row in rows.items()), SCENE)


class Shift(NamedTuple):
    """An aid that moves one column to another row."""

    rule: Rule
    column: Column
    to: Callable[[int], int]
    idle: str | None = None


class Reading(NamedTuple):
    """A column after its aids, with the modifiers that add up to its row's value."""

    column: Column
    row: int
    modifiers: tuple[Modifier, ...]


def rows_in(table: Referee, *stated: Environment) -> dict[Column, int]:
    """The scene's rows, with each stated environment laid over them in turn."""
    words = table.facts.get("environment", dict[str, str]) or {}
    for each in stated:
        words |= each.given()
    columns = (column for column in Column if column is not Column.RANGE)
    return {column: _WORDS[column].index(words[column]) if column in words else 0 for column in columns}


def read(rows: Mapping[Column, int], shifts: Sequence[Shift], distance: str = "") -> list[Reading]:
    readings = []
    for column, row in rows.items():
        modifiers = [Modifier(ROWS[column][row], LADDER[row], distance if column is Column.RANGE else "")]
        for shift in (each for each in shifts if each.column is column):
            if (new := min(max(shift.to(row), 0), 3)) != row:
                modifiers.append(Modifier(shift.rule, LADDER[new] - LADDER[row], column.value, shift.idle))
                row = row if shift.idle else new
        shown = column is Column.RANGE or any(each.value for each in modifiers)
        readings.append(Reading(column, row, tuple(modifiers) if shown else ()))
    return readings


def weigh(table: Referee, readings: Sequence[Reading]) -> Iterator[Modifier]:
    """Every column's modifiers, with those that lose suppressed, and the step for a tie."""
    worst = max(readings, key=lambda each: each.row)
    for reading in readings:
        reason = f"{worst.column} is {'as bad' if reading.row == worst.row else 'worse'}"
        yield from (each.unless(reading is not worst and reading.row > 0, reason) for each in reading.modifiers)
    tied = [each.column for each in readings if each.row == worst.row]
    if Column.LIGHT in tied and Column.GLARE in tied:
        tied.remove(Column.GLARE)
    if worst.row and len(tied) > 1:
        step = Modifier(WORST if worst.row == 3 else TIE, LADDER[worst.row + 1] - LADDER[worst.row], ", ".join(tied))
        yield step.unless(worst.row == 3 and len(tied) < 3 and table.option(WORST) == "three", "this table needs three")


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(each.value for each in modifiers if not each.suppressed)
