"""An actor of Foundry's `dark-heresy` system, or of `only-war`, which is a fork of it."""

import re
from collections.abc import Iterator

from rollwright.engine import FileNode, FoundryActor, FoundryItem, ImportedCharacter, invalid, name_id, spoken
from rollwright.engine.systems.onlywar.character.terms import (
    Category,
    Characteristic,
    Craftsmanship,
    Location,
    PsykerKind,
    Tier,
)
from rollwright.engine.systems.onlywar.importers.weapons import add_weapon

_SYSTEMS = ("dark-heresy", "only-war")
# It has the same keys as those two, with other meanings.
_LOOKALIKE = "dark-heresy-2nd"
_UNTRAINED = -20
_LISTS = {
    "talents": ("talent",),
    "traits": ("trait",),
    "gear": ("gear", "tool", "drug", "cybernetic", "forceField"),
    "powers": ("psychicPower",),
    "special_abilities": ("specialAbility",),
    "disorders": ("mentalDisorder",),
    "malignancies": ("malignancy",),
    "mutations": ("mutation",),
    "aptitudes": ("aptitude",),
}
_READ = {"weapon", "armour", *(each for types in _LISTS.values() for each in types)}


def recognises(file: FileNode) -> bool:
    actor = FoundryActor(file)
    if actor.system_id:
        return actor.system_id in (*_SYSTEMS, _LOOKALIKE)
    return bool(actor.system["characteristics.ballisticSkill"])


def read(file: FileNode) -> list[ImportedCharacter]:
    actor = FoundryActor(file)
    if actor.system_id == _LOOKALIKE:
        raise invalid(f"this actor is from {_LOOKALIKE}; only those of {' and '.join(_SYSTEMS)} can be read")
    if not actor.system["characteristics"]:
        raise invalid("this Foundry export has no characteristics; export an acolyte or an NPC")
    trooper, system = ImportedCharacter(actor.name), actor.system
    _set_characteristics(trooper, actor)
    numbers = {"wounds": "wounds.max", "fate": "fate.max", "psy_rating": "psy.rating", "insanity": "insanity"}
    trooper.sheet |= {key: _value(actor, path) for key, path in (numbers | {"corruption": "corruption"}).items()}
    psyker, tier = system["psy.class"].text(), system["type"].text()
    trooper.sheet |= {
        "tier": Tier.PC.value if actor.type != "npc" else tier if tier in tuple(Tier) else Tier.TROOP.value,
        "psyker": psyker if psyker in tuple(PsykerKind) else PsykerKind.BOUND.value,
        "experience": _value(actor, "experience.value"),
        "size": min(_value(actor, "size"), 10) or 4,
        "skills": dict(_skills(actor)),
        "weapons": {},
    }
    _set_armour(trooper, actor)
    for item in actor.items_of("weapon"):
        _add_weapon(trooper, item)
    for key, types in _LISTS.items():
        trooper.set_names(key, (item.name for item in actor.items_of(*types)))
    for key, path in {"home_world": "bio.homeWorld", "regiment": "bio.background", "speciality": "bio.role"}.items():
        trooper.set_text(key, system[path].text())
    trooper.set_text("description", system.first("bio.notes", "notes").prose(), long=True)
    _note_the_rest(trooper, actor)
    return [trooper]


def _note_the_rest(trooper: ImportedCharacter, actor: FoundryActor) -> None:
    trooper.note("These items were left out", (item.name for item in actor.items if item.type not in _READ))
    trooper.note("These effects are temporary or change something else, so they do not apply", actor.unused_effects())
    if actor.system["characteristics.influence.base"].number():
        trooper.note("Influence was left out, because Only War does not have it.")
    if any(actor.system[path].number() for path in ("wounds.value", "wounds.critical", "fatigue.value")):
        trooper.note("The damage and Fatigue marked in the file were left out.")


def _value(actor: FoundryActor, path: str) -> int:
    return max(0, actor.changed(actor.system[path].number(), path))


def _camel_case(name: str) -> str:
    return re.sub("_(.)", lambda match: match[1].upper(), name)


def _words(key: str) -> str:
    return name_id(re.sub("(?<=[a-z])(?=[A-Z])", " ", key))[:45]


def _set_characteristics(trooper: ImportedCharacter, actor: FoundryActor) -> None:
    paths = {each.value: f"characteristics.{_camel_case(each)}" for each in Characteristic}
    for key, path in paths.items():
        total = _value(actor, f"{path}.base") + _value(actor, f"{path}.advance")
        trooper.sheet[key] = max(0, actor.changed(total, f"{path}.total"))
    unread = (spoken(key) for key, path in paths.items() if actor.system[f"{path}.base"].number(-1) < 0)
    trooper.note("The file has no number for these, so they start from 0", unread)
    unnatural = {key: _value(actor, f"{path}.unnatural") for key, path in paths.items()}
    trooper.sheet["unnatural"] = {key: bonus for key, bonus in unnatural.items() if bonus}


def _skills(actor: FoundryActor) -> Iterator[tuple[str, int]]:
    for key, skill in actor.system["skills"].pairs():
        specialisms = {
            f"{_words(key)} ({_words(each['label'].text() or inner)})": (f"{key}.specialities.{inner}", each)
            for inner, each in skill["specialities"].pairs()
        }
        for name, (path, each) in (specialisms or {_words(key): (key, skill)}).items():
            if name and (bonus := actor.changed(each["advance"].number(_UNTRAINED), f"skills.{path}.advance")) >= 0:
                yield name, bonus


def _set_armour(trooper: ImportedCharacter, actor: FoundryActor) -> None:
    """The system does not mark armour as worn, so all of it counts."""
    pieces = actor.items_of("armour")
    suits = [each for each in pieces if not each.system["isAdditive"].flag()]
    extras = [each for each in pieces if each.system["isAdditive"].flag()]

    def points(item: FoundryItem, location: Location) -> int:
        return max(0, item.system["part"][_camel_case(location)].number())

    trooper.sheet["armour"] = {
        location.value: max((points(each, location) for each in suits), default=0)
        + sum(points(each, location) for each in extras)
        for location in Location
    }
    main = max(suits, key=lambda each: points(each, Location.BODY), default=None)
    made = main.system["craftsmanship"].text() if main else ""
    trooper.sheet["armour_type"] = main.name[:100] if main else ""
    trooper.sheet["armour_craftsmanship"] = made if made in tuple(Craftsmanship) else Craftsmanship.COMMON.value


def _add_weapon(trooper: ImportedCharacter, item: FoundryItem) -> None:
    weapon = item.system
    columns: dict[str, object] = {
        column: weapon[key].text()
        for column, key in {
            "class": "class", "damage": "damage", "damage_type": "damageType", "group": "type",
            "penetration": "penetration", "special": "special", "craftsmanship": "craftsmanship",
        }.items()
    }  # fmt: skip
    if weapon["class"].text() != "melee":
        single, semi, full = (weapon["rateOfFire"][key].number() for key in ("single", "burst", "full"))
        columns |= {"single": bool(single) or not (semi or full), "semi": semi, "full": full}
        columns |= {
            "range": weapon["range"].text(),
            "clip": weapon["clip.max"].number(),
            "reload": weapon["reload"].text(),
        }
    add_weapon(trooper, item.name, columns, Category.BASIC)
    if bonus := weapon["attack"].number():
        trooper.note(f"The attack bonus of {item.name[:100]}, {bonus:+}, was left out. Give it an upgrade instead.")
