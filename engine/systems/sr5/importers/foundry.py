"""An actor of Foundry's `shadowrun5e` system, in the forms that it has had since 2020."""

from collections import Counter
from collections.abc import Iterator

from rollwright.engine import FileNode, FoundryActor, FoundryItem, ImportedCharacter, invalid, name_id
from rollwright.engine.systems.sr5.character.skills import GROUPS
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.importers.foundry_weapons import fitted_to, set_weapons
from rollwright.engine.systems.sr5.importers.runner import (
    Skill,
    printed,
    set_abilities,
    set_initiative_dice,
    set_metatype,
    set_skills,
    set_tradition,
    skill_id,
)
from rollwright.engine.systems.sr5.importers.spells import FileSpell, set_spells

_LISTS = {
    "qualities": ("quality",),
    "augmentations": ("cyberware", "bioware"),
    "powers": ("adept_power", "critter_power"),
    "gear": ("equipment", "device", "ammo", "sin", "program"),
}
_READ = {"weapon", "armor", "spell", "skill", "contact", *(each for types in _LISTS.values() for each in types)}
_SKILL_KINDS = {"knowledge": "knowledge_skills", "language": "languages"}


def recognises(file: FileNode) -> bool:
    actor = FoundryActor(file)
    if actor.system_id:
        return actor.system_id == "shadowrun5e"
    return bool(actor.type and actor.system["attributes.reaction"] and actor.system["attributes.logic"])


def read(file: FileNode) -> list[ImportedCharacter]:
    actor = FoundryActor(file, _in_use)
    if actor.type not in ("character", "critter", "spirit"):
        raise invalid(f"this Shadowrun actor is a {actor.type[:30]}; only a character, critter or spirit can be read")
    runner, system = ImportedCharacter(actor.name), actor.system
    runner.sheet = {each.value: max(0, _value(actor, f"attributes.{each}")) for each in Attribute}
    for attribute in ("magic", "resonance"):
        runner.sheet[attribute] *= (system["special"].text() or attribute) == attribute
    dice = _value(actor, "initiative.meatspace.dice", 1) + _modifier(actor, "meat_initiative_dice")
    set_initiative_dice(runner, dice)
    set_metatype(runner, system["metatype"].text())
    runner.sheet |= {
        "essence": _essence(actor),
        "armour": _armour(actor),
        "grunt": system["npc.is_grunt"].flag(),
        "karma": max(0, system["karma.value"].number()),
        "nuyen": system["nuyen"].number(),
    }
    set_skills(runner, (*_stored_skills(actor), *_skill_items(actor)))
    set_weapons(runner, actor)
    set_abilities(runner, {key: map(_printed, actor.items_of(*types)) for key, types in _LISTS.items()})
    set_spells(runner, map(_spell, actor.items_of("spell")))
    if runner.sheet["magic"]:
        set_tradition(runner, "", system["magic.attribute"].text())
    runner.set_text("description", system["description.value"].prose(), long=True)
    runner.set_text("contacts", "\n".join(item.name for item in actor.items_of("contact")), long=True)
    _note_the_rest(runner, actor)
    return [runner]


def _note_the_rest(runner: ImportedCharacter, actor: FoundryActor) -> None:
    runner.note("These items were left out", (item.name for item in actor.items if item.type not in _READ))
    runner.note("These effects are temporary or change something else, so they do not apply", actor.unused_effects())
    stored = (item.name for item in actor.items_of("armor") if not _in_use(item))
    runner.note("This armour is not equipped, so it was left out", stored)
    read = ("armor", "meat_initiative_dice")
    modifiers = (key for key, value in actor.system["modifiers"].pairs() if value.number() and key not in read)
    runner.note("These modifiers on the sheet were left out", (key.replace("_", " ") for key in modifiers))
    if actor.system["track.physical.value"].number() or actor.system["track.stun.value"].number():
        runner.note("The damage marked in the file was left out.")


def _in_use(item: FoundryItem) -> bool:
    return item.system["technology.equipped"].flag(True) or item.type in _LISTS["augmentations"]


def _value(actor: FoundryActor, path: str, default: int = 0) -> int:
    """The system works out `value` on loading, so only `base` and the effects count."""
    stored = actor.system[path].first("base", "value").number(default)
    return actor.changed(stored, f"{path}.base", path, f"{path}.mod", f"{path}.changes", f"{path}.value")


def _modifier(actor: FoundryActor, name: str) -> int:
    return actor.changed(actor.system["modifiers"][name].number(), f"modifiers.{name}")


def _essence(actor: FoundryActor) -> float:
    costs = (item.system["essence"].value for item in actor.items_of(*_LISTS["augmentations"]))
    return max(0, round(6 - sum(cost for cost in costs if isinstance(cost, int | float) and 0 < cost <= 6), 2))


def _armour(actor: FoundryActor) -> dict[str, int]:
    suit, implants, accessories = 0, _modifier(actor, "armor"), 0
    for item in (
        each for each in actor.items if each.system["armor"] and each.system["technology.equipped"].flag(True)
    ):
        armour = item.system["armor"]
        rating = armour["base"].number() or armour["value"].number()
        rating += sum(each.system["mod_armor.value"].number() for each in fitted_to(item, "modification"))
        if not (armour["accessory"].flag() or armour["mod"].flag()):
            suit = max(suit, rating)
        elif item.type == "armor":
            accessories += rating
        else:
            implants += rating
    worn = actor.changed(suit + implants, "armor", "armor.mod", "armor.value", "armor.rating", "armor.rating.value")
    return {"worn": max(0, worn), "accessories": max(0, accessories)}


def _stored_skills(actor: FoundryActor) -> Iterator[Skill]:
    """The skills of an actor from before version 0.33 of the system."""
    skills = actor.system["skills"]
    for key, skill in skills["active"].pairs():
        rating = max(0, _value(actor, f"skills.active.{key}"))
        yield Skill(skill["name"].text() or key, rating, [each.text() for each in skill["specs"].all()])
    fields = [("knowledge_skills", each) for _, each in skills["knowledge"].pairs()]
    for kind, group in (*fields, ("languages", skills["language"])):
        for _, skill in group["value"].pairs():
            native = kind == "languages" and skill["isNative"].flag()
            yield Skill(skill["name"].text(), "native" if native else max(0, skill["base"].number()), kind=kind)


def _skill_items(actor: FoundryActor) -> Iterator[Skill]:
    items, from_groups = actor.items_of("skill"), Counter[str]()
    for group in (each for each in items if each.system["type"].text() == "group"):
        members = [skill_id(each.text()) for each in group.system["group.skills"].all()]
        for member in members or GROUPS.get(name_id(group.name), ()):
            from_groups[member] = max(from_groups[member], group.system["group.rating"].number())
    yield from (Skill(name, rating) for name, rating in from_groups.items())
    for item in (each for each in items if each.system["type"].text() in ("skill", "")):
        skill, key = item.system["skill"], skill_id(item.name)
        kind, path = _SKILL_KINDS.get(skill["category"].text(), "skills"), f"skills.active.{key}"
        rating = actor.changed(max(skill["rating"].number(), from_groups[key]), path, f"{path}.base", f"{path}.value")
        native = kind == "languages" and skill["language.isNative"].flag()
        specialisations = [each["name"].text() for each in skill["specializations"].all() if kind == "skills"]
        yield Skill(item.name, "native" if native else max(0, rating), specialisations, kind)


def _printed(item: FoundryItem) -> str:
    """Every new item has the rating 1, so that one is not printed unless the ability needs it."""
    rating = item.system.first("level", "rating", "technology.rating").number()
    return printed(item.name[:100], rating if rating > 1 or item.system["level"] else 0)


def _spell(item: FoundryItem) -> FileSpell:
    spell = item.system
    attack = spell["combat.type"].text() if spell["category"].text() == "combat" else ""
    return FileSpell(
        name=item.name,
        category=spell["category"].text(),
        drain=spell["drain"].number(),
        attack=attack if attack in ("direct", "indirect") else "",
        damage=spell["action.damage.type.base"].text()[:1].upper(),
        mana=spell["type"].text() == "mana",
        area=spell["range"].text() == "los_a",
        touch=spell["range"].text() == "touch",
        sustained=spell["duration"].text() == "sustained",
    )
