"""The sheets of units and terrain, and the profile of a weapon."""

from collections.abc import Collection, Mapping
from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rollwright.engine import Length, Name, Piece, Shape, Sheet, Word, invalid, unknown
from rollwright.engine.systems.skirmish.board.lengths import PER_MM, half_mm

Score = Annotated[int, Meta(ge=0, le=1000)]

_RETIRED = {"piercing": "Piercing Shot is no longer a rule; give the weapon Penetration, as in `penetration: 1`"}


class Category(StrEnum):
    """A weapon's category. It decides which actions the weapon can be used with."""

    LIGHT = auto()
    MEDIUM = auto()
    HEAVY = auto()
    MELEE = auto()


class Cover(StrEnum):
    """How much protection terrain gives."""

    NONE = auto()
    LIGHT = auto()
    HEAVY = auto()


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    """A weapon. `medium` and `long` are its ranges in centimetres. If it has `drift`, it uses the round template."""

    __retired__ = _RETIRED

    category: Category
    power: Score
    medium: Length = Length.usually(0)
    long: Length = Length.usually(0)
    penetration: Score = 0
    critical_damage: Score = 0
    drift: Score | None = None
    ignore_cover: bool = False
    reduce_cover: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "long", self.long or self.medium)
        force_setattr(self, "medium", self.medium or self.long)

    def check(self, *field: str) -> None:
        if half_mm(self.long, *field, "long") < half_mm(self.medium, *field, "medium"):
            raise invalid("the long range must be at least the medium range", *field, "long")
        if not self.long and self.category is not Category.MELEE:
            raise invalid("a ranged weapon needs its ranges, `medium` and `long`", *field)


class Unit(Sheet, frozen=True, tag="unit"):
    """One miniature.

    Lengths are in centimetres, and `base` is the diameter of its base. `armour` is its AC. `side` defaults to its
    owner's name.
    """

    __aliases__ = {
        "armor": "armour", "ac": "armour", "resilience": "resiliency", "movement": "move", "bullseye": "bulls_eye",
        "bull's_eye": "bulls_eye", "bull\u2019s_eye": "bulls_eye",
    }  # fmt: skip
    __retired__ = _RETIRED
    outward = ("tags", "side", "base", "height")

    side: Word | None = None
    move: Length = Length.usually(10)
    initiative: Score = 5
    resiliency: Score = 5
    armour: Score = 12
    base: Length = Length.usually("2.5")
    height: Length = Length.usually(3)
    points: Annotated[int, Meta(ge=0, le=100_000)] = 0
    bulls_eye: Score = 0
    tags: Annotated[tuple[Word, ...], Meta(max_length=200)] = ()
    weapons: Annotated[dict[Name, Weapon], Meta(max_length=100)] = {}

    def check(self) -> None:
        if any("piercing_shot" in tag for tag in self.tags):
            raise invalid(_RETIRED["piercing"], "tags")
        half_mm(self.move, "move")
        _check_sizes(base=self.base, height=self.height)
        for name, weapon in sorted(self.weapons.items()):
            weapon.check("weapons", name)

    def shape(self) -> Shape:
        return Shape(half_mm(self.base) // PER_MM, side=self.side or "")

    def reach(self, item: str | None) -> Mapping[str, int]:
        """The distances to show on the board, in millimetres: a weapon's ranges, or else the unit's move."""
        if item not in self.weapons:
            return {"move": half_mm(self.move) // PER_MM}
        bands = {"medium": self.weapons[item].medium, "long": self.weapons[item].long}
        return {band: (half_mm(cm) + half_mm(self.base) // 2) // PER_MM for band, cm in bands.items() if cm}

    def labels(self) -> Collection[str]:
        return (*self.tags, self.side or "")

    def vocabulary(self) -> Mapping[str, Collection[str]]:
        return {"weapon": self.weapons.keys()}

    def weapon(self, name: str) -> Weapon:
        if name not in self.weapons:
            raise unknown("weapon", name, self.weapons, "weapon")
        return self.weapons[name]


class Terrain(Sheet, frozen=True, tag="terrain", kw_only=True):
    """A box of terrain, centred on its position, with its `width` along the x axis.

    If it is `solid`, it can block line of sight and units can stand on it.
    """

    takes_turns = False
    outward = ("cover", "width", "depth", "height", "solid")

    cover: Cover = Cover.LIGHT
    width: Length
    depth: Length
    height: Length
    solid: bool = False

    def check(self) -> None:
        _check_sizes(width=self.width, depth=self.depth, height=self.height)

    def shape(self) -> Shape:
        label = f"{self.cover} cover, {self.height.stored()} cm high"
        return Shape(half_mm(self.width) // PER_MM, half_mm(self.depth) // PER_MM, label=label, solid=self.solid)


UnitPiece = Piece[Unit]


def _check_sizes(**sizes: Length) -> None:
    for field, size in sizes.items():
        if not half_mm(size, field):
            raise invalid("expected more than 0", field)
