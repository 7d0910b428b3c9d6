"""Psychic powers. They are the game's `data`, so a table can change them and add its own."""

from collections.abc import Iterable
from enum import StrEnum, auto
from importlib.resources import files
from typing import Annotated, Literal

from msgspec import Meta, Struct
from ruamel.yaml import YAML

from rollwright.engine import AbilityNames, Referee, Text, Word, name_key, read_data, unknown
from rollwright.engine.systems.onlywar.character.skills import SKILLS
from rollwright.engine.systems.onlywar.character.terms import Category, Characteristic, DamageType
from rollwright.engine.systems.onlywar.weapons.profile import Amount, Weapon

CATALOGUE = files(__package__).joinpath("powers.yaml").read_text(encoding="utf-8")
STARTER_POWERS: tuple[str, ...] = tuple(YAML(typ="safe").load(CATALOGUE)["data"]["powers"])

Offset = Annotated[int, Meta(ge=-100, le=100)]
Factor = Annotated[int, Meta(ge=0, le=100)]
Time = Literal["free", "half", "full"]
HALVES = {"free": 0, "half": 1, "full": 2}


class PowerKind(StrEnum):
    """What a power does when it works. The GM narrates an `other` power."""

    BOLT = auto()
    BARRAGE = auto()
    STORM = auto()
    BLAST = auto()
    BOOST = auto()
    OTHER = auto()


class Power(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A psychic power.

    `test` is a characteristic or a skill. `range` and `radius` are metres for each point of psy rating, and a range of
    0 has no limit. A boost adds `scores` and `scores_per_rating`, and makes each characteristic in `unnatural`
    Unnatural by half the psy rating. With `allies`, it also helps one ally per point. A hit with `throws_at` degrees
    throws its target. With `damage_per_degree`, an `other` power does its `damage` for each degree, and nothing reduces
    it.
    """

    kind: PowerKind = PowerKind.OTHER
    text: Text = ""
    test: Word = "willpower"
    difficulty: Offset = 0
    opposed: bool = False
    mental: bool = False
    action: Time = "half"
    sustain: Time | None = None
    range: Amount = 0
    radius: Factor = 0
    damage: Text = "0"
    damage_per_rating: Factor = 0
    damage_per_degree: bool = False
    damage_type: DamageType = DamageType.IMPACT
    penetration: Amount = 0
    qualities: AbilityNames = ()
    throws_at: Factor = 0
    scores: dict[Characteristic, Offset] = {}
    scores_per_rating: dict[Characteristic, Offset] = {}
    unnatural: tuple[Characteristic, ...] = ()
    allies: bool = False

    def __post_init__(self) -> None:
        if self.test not in SKILLS and self.test not in (*Characteristic, *Characteristic.__aliases__):
            raise ValueError("test: give a characteristic or a skill, such as willpower or psyniscience")
        if self.kind is PowerKind.BOOST and self.sustain is None:
            raise ValueError("sustain: a boost needs the action that sustains it, which is free, half or full")
        self.as_weapon(1)

    @property
    def is_attack(self) -> bool:
        return self.kind not in (PowerKind.BOOST, PowerKind.OTHER)

    @property
    def characteristic(self) -> Characteristic:
        return SKILLS.get(self.test) or Characteristic(Characteristic.__aliases__.get(self.test, self.test))

    def as_weapon(self, rating: int) -> Weapon:
        """The profile of its hits at this psy rating."""
        blast = (f"blast({self.radius * rating})",) if self.kind is PowerKind.BLAST else ()
        damage = f"{self.damage}+{self.damage_per_rating * rating}"
        return Weapon(
            Category.BASIC, damage, self.damage_type, None, self.penetration, qualities=self.qualities + blast
        )


class PowerBook(Struct, frozen=True, forbid_unknown_fields=True):
    """The game's `data`."""

    powers: Annotated[dict[Word, Power], Meta(max_length=2000)]


def power_named(name: str, ids: Iterable[str]) -> str | None:
    """The one of these ids that the name stands for, in any spelling."""
    return next((each for each in ids if name_key(each) == name_key(name)), None)


def find_power(table: Referee, name: str) -> tuple[str, Power]:
    powers = read_data(table, "powers", dict[str, Power])
    if (found := power_named(name, powers)) is None:
        raise unknown("power", name, powers, "power")
    return found, powers[found]
