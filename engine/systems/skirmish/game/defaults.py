"""What the list of changes leaves undefined. Each section is data, which a table may replace with the book's."""

from dataclasses import dataclass
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta, Struct

from rollwright.engine import Length, Origin, Referee, Rule, invalid, own_data, read_data
from rollwright.engine.systems.skirmish.board.lengths import exact
from rollwright.engine.systems.skirmish.game.sheets import Category, Score

T = TypeVar("T")

Bonus = Annotated[int, Meta(ge=-100, le=100)]
Count = Annotated[int, Meta(ge=1, le=1000)]


class Figures(Struct, frozen=True, forbid_unknown_fields=True):
    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            if isinstance(value := getattr(self, name), Length):
                exact(value, name)


class PowerRoll(Figures, frozen=True):
    at_medium: Bonus
    at_long: Bonus


class DamageCheck(Figures, frozen=True):
    light: Score
    severe: Score
    out: Score
    adds_power: bool
    same_again_worsens: bool

    def __post_init__(self) -> None:
        if not self.light <= self.severe <= self.out:
            raise invalid("light, severe and out must rise in that order")


class Template(Figures, frozen=True):
    """`directions` has the degrees for each roll from 2 to 12."""

    diameter: Length
    directions: Annotated[tuple[Annotated[int, Meta(ge=0, le=360)], ...], Meta(min_length=11, max_length=11)]
    hits_friends: bool


class Game(Figures, frozen=True):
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


class Actions(Figures, frozen=True):
    advance_range: Literal["medium", "long"]
    advance_weapons: tuple[Category, ...]
    run: Count
    charge: Count
    charge_strikes: bool
    shoot_into_melee: bool
    shoot_out_of_melee: bool


class Checks(Figures, frozen=True):
    disengage: Score
    climb_per_check: Length

    def __post_init__(self) -> None:
        if exact(self.climb_per_check, "climb_per_check") < exact(1):
            raise invalid("expected 1 or more", "climb_per_check")


class Sight(Figures, frozen=True):
    solid_blocks: bool


class Data(Struct, frozen=True, forbid_unknown_fields=True):
    power_roll: PowerRoll
    damage_check: DamageCheck
    template: Template
    game: Game
    actions: Actions
    checks: Checks
    sight: Sight


@dataclass(frozen=True)
class Section(Generic[T]):
    """Events cite `ours` or `own`, so the log always shows whose figures applied."""

    name: str
    kind: type[T]
    ours: Rule
    own: Rule

    def __call__(self, table: Referee) -> T:
        return read_data(table, self.name, self.kind, self.rule(table) is self.own)

    def rule(self, table: Referee) -> Rule:
        return self.own if self.name in own_data(table) and table.option(self.own) else self.ours


def _section(name: str, kind: type[T], title: str, text: str) -> Section[T]:
    key, own = (
        f"skirmish.{name.replace('_', '-')}",
        f"The figures that this table has loaded for `{name}` replace ours.",
    )
    ours = Rule(key, f"{title}, our default", text, Origin.DEFAULT)
    return Section(
        name, kind, ours, Rule(f"{key}.own", f"{title}, our default as this table has changed it", own, Origin.HOUSE)
    )


POWER_ROLL = _section(
    "power_roll",
    PowerRoll,
    "Power Roll",
    "2d6 + Power + modifiers of at least the target's AC brings a Damage Check. Range does not modify it.",
)
DAMAGE_CHECK = _section(
    "damage_check",
    DamageCheck,
    "Damage Check",
    "2d6 + modifiers, without Power: 5 is light damage, 8 severe, and 10 out of combat. The same damage again is one "
    "step worse, and otherwise the worse one stands.",
)
TEMPLATE = _section(
    "template",
    Template,
    "Round template",
    "It is 10 cm across and hits every base that it touches as seen from above, friends too. Clockwise from straight "
    "on, a drift of 7 is 0 degrees, 8 is 45, 9 is 90, 10 and 12 are 135, 3 and 11 are 180, 2 and 4 are 225, 5 is 270, "
    "6 is 315.",
)
GAME = _section(
    "game",
    Game,
    "The game",
    "On 120 by 120 cm, two sides deploy within 20 cm of opposite edges, and a die says which starts. A turn has one "
    "action for each 50 points mustered, and at least 2. A unit takes two at most, and only one in the turn after "
    "two. The last side standing wins, or after six rounds the one that has put more points out of combat.",
)
ACTIONS = _section(
    "actions",
    Actions,
    "Actions",
    "Fire and Advance is a move and a shot at medium range, with no heavy weapon. Hold Position shoots to long range. "
    "Run and Charge are twice the move, and only a charge makes contact, with a strike. Units whose bases touch are "
    "engaged: they strike, and neither shoot nor are shot at. No move leaves the table or goes through a base.",
)
CHECKS = _section(
    "checks",
    Checks,
    "Checks in a move",
    "Disengaging takes 12 on 2d6 + Initiative. A climb takes a check for each 10 cm begun, and one that fails ends "
    "the move where it began.",
)
SIGHT = _section(
    "sight",
    Sight,
    "Sight",
    "A unit sees all round, but not past solid terrain that stands at least as tall as both units.",
)

RULES = [
    rule
    for each in (POWER_ROLL, DAMAGE_CHECK, TEMPLATE, GAME, ACTIONS, CHECKS, SIGHT)
    for rule in (each.ours, each.own)
]
