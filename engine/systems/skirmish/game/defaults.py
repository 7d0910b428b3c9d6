"""Our defaults for everything that our source, a list of changes to the game's rules, leaves undefined.

The values are data, in the sections of `catalogue.yaml`. A table that owns the book can load its values instead.
"""

from dataclasses import dataclass
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from rollwright.engine import Length, Origin, Referee, Rule, invalid, own_data, read_data
from rollwright.engine.systems.skirmish.board.lengths import half_mm
from rollwright.engine.systems.skirmish.game.sheets import Category, Score

T = TypeVar("T")

Bonus = Annotated[int, Meta(ge=-100, le=100)]
Count = Annotated[int, Meta(ge=1, le=1000)]


class SectionValues(Struct, frozen=True, forbid_unknown_fields=True):
    """The base class of a section of the data. It checks that each length is a whole number of millimetres."""

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            if isinstance(value := getattr(self, name), Length):
                half_mm(value, name)


class PowerRoll(SectionValues, frozen=True):
    """What medium and long range add to the Power Roll."""

    at_medium: Bonus
    at_long: Bonus


class DamageCheck(SectionValues, frozen=True):
    """The totals at which a Damage Check causes each damage state, and how damage adds up."""

    light: Score
    severe: Score
    out: Score
    adds_power: bool
    same_again_worsens: bool

    def __post_init__(self) -> None:
        if not self.light <= self.severe <= self.out:
            raise invalid("the totals for light, severe and out must rise in that order")


class Template(SectionValues, frozen=True):
    """The round template. `directions` has the direction of drift, in degrees, for each roll from 2 to 12."""

    diameter: Length
    directions: Annotated[tuple[Annotated[int, Meta(ge=0, le=360)], ...], Meta(min_length=11, max_length=11)]
    hits_friends: bool


class Game(SectionValues, frozen=True):
    """The size of the table, the length of the game, and the number of actions in a turn."""

    width: Length
    depth: Length
    deployment: Length
    rounds: Count
    first: Literal["roll", "listed"]
    points_per_action: Count
    least_actions: Count
    fallen_give_actions: bool
    actions_per_unit: Count
    actions_when_tired: Score


class Actions(SectionValues, frozen=True):
    """What each action allows. `run` and `charge` multiply the unit's move."""

    advance_range: Literal["medium", "long"]
    advance_weapons: tuple[Category, ...]
    run: Count
    charge: Count
    charge_strikes: bool
    shoot_into_melee: bool
    shoot_out_of_melee: bool


class Checks(SectionValues, frozen=True):
    """The total needed to disengage, and the height that one Climb check covers."""

    disengage: Score
    climb_per_check: Length

    def __post_init__(self) -> None:
        if half_mm(self.climb_per_check, "climb_per_check") < half_mm(1):
            raise invalid("expected 1 or more", "climb_per_check")


class Sight(SectionValues, frozen=True):
    """Whether solid terrain blocks line of sight."""

    solid_blocks: bool


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    """All the sections, as they appear under `data` in a table file."""

    power_roll: PowerRoll
    damage_check: DamageCheck
    template: Template
    game: Game
    actions: Actions
    checks: Checks
    sight: Sight


@dataclass(frozen=True)
class Section(Generic[T]):
    """One section of the data, with its two rules. Call it with a table to get the values in force there.

    Events cite `ours` for our default and `own` for values that the table loaded, so the log shows which applied.
    """

    name: str
    kind: type[T]
    ours: Rule
    own: Rule

    def __call__(self, table: Referee) -> T:
        return read_data(table, self.name, self.kind, self.rule(table) is self.own)

    def rule(self, table: Referee) -> Rule:
        """The rule to cite at this table."""
        return self.own if self.name in own_data(table) and table.option(self.own) else self.ours


def _section(name: str, kind: type[T], title: str, text: str) -> Section[T]:
    key, own = (
        f"skirmish.{name.replace('_', '-')}",
        f"The values that this table has loaded for `{name}` replace our defaults.",
    )
    ours = Rule(key, f"{title}, our default", text, Origin.DEFAULT)
    return Section(
        name, kind, ours, Rule(f"{key}.own", f"{title}, our default as this table has changed it", own, Origin.HOUSE)
    )


POWER_ROLL = _section(
    "power_roll",
    PowerRoll,
    "Power Roll",
    "An attack hits if 2d6 + Power + modifiers is at least the target's AC. A hit leads to a Damage Check. Range gives "
    "no modifier.",
)
DAMAGE_CHECK = _section(
    "damage_check",
    DamageCheck,
    "Damage Check",
    "Roll 2d6 + modifiers, without Power: 5 is light damage, 8 is severe, and 10 is out of combat. A unit that takes "
    "the damage it already has gets one step worse. Otherwise it keeps the worse of the two.",
)
TEMPLATE = _section(
    "template",
    Template,
    "Round template",
    "The template is 10 cm across and hits every base that it touches as seen from above, including friends. Drift is "
    "measured clockwise from the line of fire: a roll of 7 is 0 degrees, 8 is 45, 9 is 90, 10 and 12 are 135, 3 and 11 "
    "are 180, 2 and 4 are 225, 5 is 270, and 6 is 315.",
)
GAME = _section(
    "game",
    Game,
    "The game",
    "The table is 120 by 120 cm. Two sides deploy within 20 cm of opposite edges, and a die decides which starts. In "
    "its turn, a side has one action for each 50 points mustered, and at least 2. A unit may take two of them, but is "
    "then tired and may take only one in its next turn. The last side standing wins. After six rounds, the side that "
    "has put more points out of combat wins.",
)
ACTIONS = _section(
    "actions",
    Actions,
    "Actions",
    "Fire and Advance is a move and a shot at up to medium range, not with a heavy weapon. Hold Position is a shot at "
    "up to long range. Run and Charge move twice as far. Only a charge may end in contact, and it includes a strike. "
    "Units whose bases touch are engaged: they can strike, but cannot shoot or be shot at. No move may leave the table "
    "or pass through a base.",
)
CHECKS = _section(
    "checks",
    Checks,
    "Checks in a move",
    "Disengaging needs 12 or more on 2d6 + Initiative. A climb needs one check for each 10 cm or part of 10 cm. If "
    "any fails, the unit stays where it started.",
)
SIGHT = _section(
    "sight",
    Sight,
    "Sight",
    "A unit sees in all directions, but not past solid terrain whose top is at least as high as both units.",
)

RULES = [
    rule
    for each in (POWER_ROLL, DAMAGE_CHECK, TEMPLATE, GAME, ACTIONS, CHECKS, SIGHT)
    for rule in (each.ours, each.own)
]
