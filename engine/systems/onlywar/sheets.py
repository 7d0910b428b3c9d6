"""Characters and cover."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rollwright.engine import Name, Piece, Sheet, unknown
from rollwright.engine.systems.onlywar import wounds
from rollwright.engine.systems.onlywar.weapons import Amount, Weapon
from rollwright.engine.systems.onlywar.words import (
    GROUPS,
    SKILLS,
    TALENTS,
    Characteristic,
    Location,
    Tier,
    refuse_near_misses,
    slug,
)

Score = Annotated[int, Meta(ge=0, le=1000)]
Names = Annotated[tuple[Name, ...], Meta(max_length=200)]


class Armour(Struct, frozen=True, forbid_unknown_fields=True):
    head: Amount = 0
    body: Amount = 0
    right_arm: Amount = 0
    left_arm: Amount = 0
    right_leg: Amount = 0
    left_leg: Amount = 0


class Character(Sheet, frozen=True, tag="character"):
    """`skills` gives each trained skill's bonus, and `hatred` the `tags` of hated enemies."""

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
    skills: Annotated[dict[Name, Annotated[int, Meta(ge=-100, le=100)]], Meta(max_length=200)] = {}
    unnatural: dict[Characteristic, Score] = {}
    training: Names = ()
    talents: Names = ()
    hatred: Names = ()
    tags: Names = ()
    weapons: Annotated[dict[Name, Weapon], Meta(max_length=100)] = {}

    def __post_init__(self) -> None:
        # Stored by location, so that editing one location keeps the others.
        if isinstance(self.armour, int):
            force_setattr(self, "armour", Armour(*[self.armour] * len(Location)))
        force_setattr(self, "skills", {slug(skill): bonus for skill, bonus in sorted(self.skills.items())})
        for field in ("training", "talents", "hatred", "tags"):
            force_setattr(self, field, tuple(map(slug, getattr(self, field))))

    def check(self) -> None:
        refuse_near_misses("skill", self.skills, SKILLS, "sheet", "skills")
        refuse_near_misses("talent", self.talents, TALENTS, "sheet", "talents")
        refuse_near_misses("weapon group", self.training, GROUPS, "sheet", "training")
        for name, weapon in sorted(self.weapons.items()):
            groups = [weapon.group] if weapon.group else []
            refuse_near_misses("weapon group", groups, GROUPS, "sheet", "weapons", name, "group")

    def starting_tracks(self) -> Mapping[str, int]:
        clips = {f"ammo:{name}": weapon.clip for name, weapon in self.weapons.items() if weapon.clip}
        return {"damage": 0, "fatigue": 0} | clips

    def track_set(self, piece: Piece[Any], track: str) -> None:
        if track == "damage":
            wounds.show_damage(piece)

    def score(self, characteristic: Characteristic) -> int:
        return int(getattr(self, characteristic))

    def bonus(self, characteristic: Characteristic) -> int:
        return self.score(characteristic) // 10 + self.unnatural.get(characteristic, 0)

    def armour_at(self, location: Location) -> int:
        return int(getattr(self.armour, location))

    def weapon(self, name: str) -> Weapon:
        if name not in self.weapons:
            raise unknown("weapon", name, self.weapons, "weapon")
        return self.weapons[name]


class Cover(Sheet, frozen=True, tag="cover"):
    """Something to shelter behind. `armour` is what it starts with; its track of that name wears down."""

    takes_turns = False

    armour: Amount = 8
    full_body: bool = False

    def starting_tracks(self) -> Mapping[str, int]:
        return {"armour": self.armour}


Fighter = Piece[Character]
