"""The sheets of the four kinds of piece: characters, Comrades, vehicles and cover."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from rollwright.engine import (
    Abilities,
    AbilityNames,
    Name,
    Notes,
    Piece,
    Referee,
    Sheet,
    Text,
    Unapplied,
    Word,
    invalid,
    join_brackets,
    name_key,
    parse_typed,
    read_name,
    slug,
)
from rollwright.engine.systems.onlywar.character.skills import SKILLS, read_skill, typed_skills
from rollwright.engine.systems.onlywar.character.terms import (
    GROUPS,
    SIZES,
    Characteristic,
    Craftsmanship,
    Facing,
    Location,
    PsykerKind,
    Talent,
    Tier,
    group_id,
)
from rollwright.engine.systems.onlywar.psychic.powers import STARTER_POWERS, power_named
from rollwright.engine.systems.onlywar.weapons.profile import Amount, Weapon

Score = Annotated[int, Meta(ge=0, le=1000)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Size = Annotated[int, Meta(ge=1, le=10)]
Words = Annotated[tuple[Word, ...], Meta(max_length=200)]

SUITS = {"Guard Flak": 4, "Light Carapace": 5, "Storm Trooper Carapace": 6}

_ABILITY_LISTS = ("talents", "traits", "gear", "powers", "special_abilities", "disorders", "malignancies", "mutations")


class Armour(Struct, frozen=True, forbid_unknown_fields=True):
    """A character's armour points at each hit location."""

    head: Amount = 0
    body: Amount = 0
    right_arm: Amount = 0
    left_arm: Amount = 0
    right_leg: Amount = 0
    left_leg: Amount = 0

    @classmethod
    def from_typed(cls, typed: dict[str, Any]) -> dict[str, Any]:
        """`arms` and `legs` each stand for both sides."""
        limbs = {key: slug(key).removesuffix("s") for key in typed if slug(key) in ("arms", "legs")}
        both = {f"{side}_{limb}": typed[key] for key, limb in limbs.items() for side in ("right", "left")}
        return both | {key: value for key, value in typed.items() if key not in limbs}


class Experience(Struct, frozen=True, forbid_unknown_fields=True):
    """A character's experience points."""

    spent: Annotated[int, Meta(ge=0, le=10**7)] = 0
    unspent: Annotated[int, Meta(ge=0, le=10**7)] = 0


class Facings(Struct, frozen=True, forbid_unknown_fields=True):
    """A vehicle's armour points on each side. `left` and `right` are the same as `side` unless they are given."""

    front: Amount = 0
    side: Amount = 0
    rear: Amount = 0
    left: Amount | None = None
    right: Amount | None = None

    def at(self, facing: Facing) -> int:
        """The armour on one facing. An attack on the `side` that does not say which one meets the weaker."""
        left, right = (self.side if each is None else each for each in (self.left, self.right))
        sides = {Facing.LEFT: left, Facing.RIGHT: right, Facing.SIDE: min(left, right)}
        return sides[facing] if facing in sides else int(getattr(self, facing))


class ArmedSheet(Sheet, frozen=True):
    """The fields that characters and vehicles share. Both carry weapons and can be attacked."""

    outward = ("tags", "size", "enclosed", "tyres")

    tags: Words = ()
    weapons: Annotated[dict[Name, Weapon], Meta(max_length=100)] = {}
    size: Size = 4
    traits: AbilityNames = ()
    notes: Notes = ""

    @classmethod
    def from_typed(cls, typed: dict[str, Any]) -> dict[str, Any]:
        """A Size trait sets `size`, which everyone can see, unless that is given too."""
        fields = {slug(key): value for key, value in typed.items()}
        traits = parse_typed(fields.get("traits") or [], AbilityNames, "traits")
        size = next(filter(None, map(_size_in, traits)), None)
        return typed | {"size": size} if size and "size" not in fields else typed

    def abilities(self) -> Mapping[str, tuple[str, ...]]:
        return {"traits": self.traits}

    def item_abilities(self) -> Mapping[str, tuple[str, ...]]:
        return {name: weapon.abilities + weapon.ammunition for name, weapon in self.weapons.items()}

    def names_unread(self, abilities: Abilities, data: dict[str, Any]) -> Iterator[Unapplied]:
        for held in abilities.listed:
            if held.key == "size" and _size_in(held.name) != self.size:
                yield Unapplied(held.name, advice=f"the sheet's `size` is {self.size}, and that is what counts")
        groups = (weapon.group for _, weapon in sorted(self.weapons.items()) if weapon.group)
        known = {*GROUPS, *map(group_id, self.trainings(abilities))}
        yield from (Unapplied(group, GROUPS) for group in groups if group_id(group) not in known)

    def trainings(self, abilities: Abilities) -> tuple[str, ...]:
        """The weapon groups that it is trained in, as they are written."""
        return ()

    def vocabulary(self) -> Mapping[str, Collection[str]]:
        return {"weapon": (*self.weapons, *(weapon.group or "" for weapon in self.weapons.values()))}

    def labels(self) -> Collection[str]:
        return self.tags

    def reach(self, item: str | None) -> Mapping[str, int]:
        """The far edge of each of a weapon's range bands, in metres."""
        metres = self.weapons[item].range if item in self.weapons else 0
        return {"short": metres // 2, "normal": 2 * metres, "long": 3 * metres, "extreme": 4 * metres} if metres else {}

    def ammo_tracks(self) -> dict[str, int]:
        """The rounds in each weapon, and its spare clips if they are counted."""
        guns = {name: weapon for name, weapon in self.weapons.items() if weapon.clip}
        clips = {f"clips:{name}": gun.spare_clips for name, gun in guns.items() if gun.spare_clips is not None}
        return {f"ammo:{name}": gun.clip for name, gun in guns.items()} | clips


class Character(ArmedSheet, frozen=True, tag="character"):
    """A character's sheet.

    `skills` maps each trained skill to its bonus. Write talents, traits, gear and powers as the book does, as in
    "Weapon Training (Las, Low-Tech)". `training` and `hatred` are other ways to give those two talents.
    `armour` is a number, a number for each location, or the name of a full suit, such as "Guard Flak".
    """

    __aliases__ = Characteristic.__aliases__ | {
        "armor": "armour", "fate_points": "fate", "weapon_training": "training", "pr": "psy_rating", "xp": "experience",
        "psychic_powers": "powers", "homeworld": "home_world", "specialty": "speciality", "demeanor": "demeanour",
        "insanity_points": "insanity", "corruption_points": "corruption", "equipment": "gear",
    }  # fmt: skip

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
    armour_type: Text = ""
    armour_craftsmanship: Craftsmanship = Craftsmanship.COMMON
    tier: Tier = Tier.PC
    fate: Score = 0
    skills: Annotated[dict[Word, Bonus], Meta(max_length=200)] = {}
    unnatural: dict[Characteristic, Score] = {}
    training: Words = ()
    talents: AbilityNames = ()
    hatred: Words = ()
    gear: AbilityNames = ()
    powers: AbilityNames = ()
    special_abilities: AbilityNames = ()
    disorders: AbilityNames = ()
    malignancies: AbilityNames = ()
    mutations: AbilityNames = ()
    psy_rating: Annotated[int, Meta(ge=0, le=100)] = 0
    psyker: PsykerKind = PsykerKind.BOUND
    insanity: Score = 0
    corruption: Score = 0
    experience: Annotated[int, Meta(ge=0, le=10**7)] | Experience = 0
    aptitudes: Words = ()
    player: Text = ""
    home_world: Text = ""
    regiment: Text = ""
    speciality: Text = ""
    demeanour: Text = ""
    description: Notes = ""
    allies: Notes = ""
    enemies: Notes = ""

    @classmethod
    def from_typed(cls, typed: dict[str, Any]) -> dict[str, Any]:
        typed = {key: typed_skills(value) if slug(key) == "skills" else value for key, value in typed.items()}
        for key in [key for key in typed if slug(key) in ("armour", "armor")]:
            if isinstance(name := typed[key], str) and any(map(str.isalpha, name)):
                typed = {"armour_type": name} | typed | {key: _suit(name, key)}
        return super().from_typed(typed)

    def __post_init__(self) -> None:
        # Stored by location, so that editing one location keeps the others.
        if isinstance(self.armour, int):
            force_setattr(self, "armour", Armour(*[self.armour] * len(Location)))
        # Talents have always been stored as ids. Older sheets may have one split at a comma inside its brackets.
        force_setattr(self, "talents", tuple(map(slug, join_brackets(self.talents))))

    def abilities(self) -> Mapping[str, tuple[str, ...]]:
        lists = {name: getattr(self, name) for name in _ABILITY_LISTS} | {"armour": self._armour_abilities()}
        return {name: names for name, names in lists.items() if names}

    def _armour_abilities(self) -> tuple[str, ...]:
        made = () if self.armour_craftsmanship is Craftsmanship.COMMON else (f"{self.armour_craftsmanship}_armour",)
        return (*made, "flak_armour") if "flak" in self.armour_type.casefold() else made

    def trainings(self, abilities: Abilities) -> tuple[str, ...]:
        return self.training + abilities.choices(Talent.WEAPON_TRAINING)

    def names_read(self, data: dict[str, Any]) -> Collection[str]:
        fields = {"hatred": self.hatred, "weapon_training": self.training}
        powers = (*STARTER_POWERS, *data.get("powers", ()))
        return [name for name, given in fields.items() if given] + [
            each for each in self.powers if power_named(each, powers)
        ]

    def names_unread(self, abilities: Abilities, data: dict[str, Any]) -> Iterator[Unapplied]:
        yield from super().names_unread(abilities, data)
        known = {*GROUPS, *(group_id(weapon.group) for weapon in self.weapons.values() if weapon.group)}
        yield from (Unapplied(group, GROUPS) for group in self.trainings(abilities) if group_id(group) not in known)
        yield from (Unapplied(skill, SKILLS) for skill in sorted(self.skills) if read_skill(skill).id not in SKILLS)

    def vocabulary(self) -> Mapping[str, Collection[str]]:
        specialisms = (each for skill in self.skills for each in read_skill(skill).specialisms)
        return {**super().vocabulary(), "using": (*self.skills, *specialisms)}

    def labels(self) -> Collection[str]:
        return (*self.tags, self.tier)

    def starting_tracks(self) -> Mapping[str, int]:
        points = {name: value for name in ("fate", "insanity", "corruption") if (value := getattr(self, name))}
        return {"damage": 0, "fatigue": 0} | self.ammo_tracks() | points


class Comrade(Character, frozen=True, tag="comrade"):
    """A Comrade as the book has it. It has no Wounds: one hit wounds it, and a second kills it."""

    tier: Tier = Tier.TROOP

    def starting_tracks(self) -> Mapping[str, int]:
        return self.ammo_tracks()


class Vehicle(ArmedSheet, frozen=True, tag="vehicle"):
    """A vehicle's sheet.

    `speed` is the metres that it moves in a half action. `crew` includes the driver. Its `weapons` are mounted.
    `operate` is the specialism of the Operate skill that it needs.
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
    operate: Word = "surface"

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
    return {"damage": (most - piece.track("damage"), most)} if most and not isinstance(sheet, Comrade) else {}


def _suit(name: str, field: str) -> int:
    """The armour points of a full suit."""
    key = name_key(name).removeprefix("imperial").removesuffix("armour").removesuffix("armor")
    if points := next(
        (points for suit, points in SUITS.items() if key in (name_key(suit), name_key(suit).removeprefix("guard"))), 0
    ):
        return points
    raise invalid(f"give a number, or one of these suits: {', '.join(SUITS)}", field)


def _size_in(trait: str) -> int | None:
    """The size that a trait such as "Size (Hulking)" or "Size (5)" gives. None for any other trait."""
    base, rating, choices = read_name(trait)
    named = (SIZES.index(each) + 1 for each in choices if each in SIZES)
    return (rating or next(named, None)) if name_key(base) == "size" else None
