"""The sheets of the three kinds of piece: characters, vehicles and cover."""

from collections.abc import Collection, Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rollwright.engine import Name, Piece, Referee, Sheet, Word, invalid, refuse_near_misses
from rollwright.engine.systems.onlywar.character.terms import GROUPS, SKILLS, Characteristic, Location, Talent, Tier
from rollwright.engine.systems.onlywar.weapons.profile import Amount, Weapon

Score = Annotated[int, Meta(ge=0, le=1000)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Size = Annotated[int, Meta(ge=1, le=10)]
Words = Annotated[tuple[Word, ...], Meta(max_length=200)]


class Armour(Struct, frozen=True, forbid_unknown_fields=True):
    """A character's armour points at each hit location."""

    head: Amount = 0
    body: Amount = 0
    right_arm: Amount = 0
    left_arm: Amount = 0
    right_leg: Amount = 0
    left_leg: Amount = 0


class Facings(Struct, frozen=True, forbid_unknown_fields=True):
    """A vehicle's armour points on each side."""

    front: Amount = 0
    side: Amount = 0
    rear: Amount = 0


class ArmedSheet(Sheet, frozen=True):
    """The fields that characters and vehicles share. Both carry weapons and can be attacked."""

    outward = ("tags", "size", "enclosed", "tyres")

    tags: Words = ()
    weapons: Annotated[dict[Name, Weapon], Meta(max_length=100)] = {}

    def check(self) -> None:
        for name, weapon in sorted(self.weapons.items()):
            refuse_near_misses("weapon group", filter(None, [weapon.group]), GROUPS, "weapons", name, "group")

    def labels(self) -> Collection[str]:
        return self.tags

    def reach(self, item: str | None) -> Mapping[str, int]:
        """The far edge of each of a weapon's range bands, in metres."""
        metres = self.weapons[item].range if item in self.weapons else 0
        return {"short": metres // 2, "normal": 2 * metres, "long": 3 * metres, "extreme": 4 * metres} if metres else {}

    def ammo_tracks(self) -> dict[str, int]:
        return {f"ammo:{name}": weapon.clip for name, weapon in self.weapons.items() if weapon.clip}


class Character(ArmedSheet, frozen=True, tag="character"):
    """A character's sheet.

    `skills` maps each trained skill to its bonus. `hatred` lists the `tags` of the enemies that it hates.
    """

    __aliases__ = Characteristic.__aliases__ | {"armor": "armour", "fate_points": "fate", "weapon_training": "training"}

    weapon_skill: Score = 30
    ballistic_skill: Score = 30
    strength: Score = 30
    toughness: Score = 30
    agility: Score = 30
    intelligence: Score = 30
    perception: Score = 30
    willpower: Score = 30
    fellowship: Score = 30
    wounds: Amount = 10
    armour: Amount | Armour = 0
    tier: Tier = Tier.PC
    size: Size = 4
    fate: Score = 0
    skills: Annotated[dict[Word, Bonus], Meta(max_length=200)] = {}
    unnatural: dict[Characteristic, Score] = {}
    training: Words = ()
    talents: Words = ()
    hatred: Words = ()

    def __post_init__(self) -> None:
        # Stored by location, so that editing one location keeps the others.
        if isinstance(self.armour, int):
            force_setattr(self, "armour", Armour(*[self.armour] * len(Location)))

    def check(self) -> None:
        super().check()
        refuse_near_misses("skill", self.skills, SKILLS, "skills")
        refuse_near_misses("talent", self.talents, tuple(map(str, Talent)), "talents")
        refuse_near_misses("weapon group", self.training, GROUPS, "training")
        if not self.hatred and any(talent.startswith("hatred") for talent in self.talents):
            raise invalid("say who is hated in the field `hatred`, as in hatred: [ork]", "talents")

    def labels(self) -> Collection[str]:
        return (*self.tags, self.tier)

    def starting_tracks(self) -> Mapping[str, int]:
        return {"damage": 0, "fatigue": 0} | self.ammo_tracks() | ({"fate": self.fate} if self.fate else {})


class Vehicle(ArmedSheet, frozen=True, tag="vehicle"):
    """A vehicle's sheet.

    `speed` is the metres that it moves in a half action. `crew` includes the driver. Its `weapons` are mounted.
    """

    __aliases__ = {"armor": "armour", "tires": "tyres", "maneuverability": "manoeuvrability"}

    takes_turns = False

    armour: Amount | Facings = 0
    integrity: Amount = 20
    speed: Amount = 10
    manoeuvrability: Bonus = 0
    size: Size = 6
    crew: Score = 1
    passengers: Score = 0
    enclosed: bool = True
    reinforced: bool = False
    tyres: Annotated[int, Meta(ge=0, le=24)] = 0
    tyre_armour: Amount = 5
    tyre_hits: Annotated[int, Meta(ge=1, le=1000)] = 5

    def __post_init__(self) -> None:
        if isinstance(self.armour, int):
            force_setattr(self, "armour", Facings(self.armour, self.armour, self.armour))

    def labels(self) -> Collection[str]:
        return (*self.tags, "vehicle")

    def starting_tracks(self) -> Mapping[str, int]:
        tyres = {f"tyre:{number}": self.tyre_hits for number in range(1, self.tyres + 1)}
        return {"damage": 0, "speed": self.speed} | self.ammo_tracks() | tyres


class Cover(Sheet, frozen=True, tag="cover"):
    """Something to shelter behind. `armour` is its starting value, and hits wear down the track of the same name."""

    __aliases__ = {"armor": "armour"}

    takes_turns = False
    outward = ("full_body",)

    armour: Amount = 8
    full_body: bool = False

    def starting_tracks(self) -> Mapping[str, int]:
        return {"armour": self.armour}


Fighter = Piece[Character]
Target = Piece[Character | Vehicle]


def find_target(table: Referee, name: str) -> Target:
    kinds: tuple[type[Character | Vehicle], ...] = (Character, Vehicle)
    return table.find(name, kinds)


def bars(piece: Piece[Sheet]) -> dict[str, tuple[int, int]]:
    """The health bar to show for a piece: its remaining and total Wounds or integrity."""
    sheet = piece.sheet
    most = sheet.wounds if isinstance(sheet, Character) else sheet.integrity if isinstance(sheet, Vehicle) else 0
    return {"damage": (most - piece.track("damage"), most)} if most else {}
