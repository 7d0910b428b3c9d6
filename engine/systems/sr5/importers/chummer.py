"""What Chummer's saves and its JSON export have in common."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from rollwright.engine import FileNode, ImportedCharacter, name_id
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.importers.chummer_weapons import english, set_weapons
from rollwright.engine.systems.sr5.importers.runner import (
    ability_id,
    printed,
    set_abilities,
    set_metatype,
    set_tradition,
)
from rollwright.engine.systems.sr5.importers.spells import FileSpell, set_spells

_ESSENCE = re.compile(r"[0-9]{1,2}(\.[0-9]{1,2})?")
_PARTS = ("children.gear", "children.cyberware", "gears.gear", "armormods.armormod")
_LEFT_OUT = {
    "Vehicles and drones": "vehicles.vehicle",
    "Complex forms": "complexforms.complexform",
    "Spirits and sprites": "spirits.spirit",
    "Metamagics and echoes": "metamagics.metamagic",
    "Martial arts": "martialarts.martialart",
    "Lifestyles": "lifestyles.lifestyle",
    "Custom drugs": "drugs.drug",
    "AI programs": "aiprograms.aiprogram",
}


def start_sheet(character: FileNode, attributes: Mapping[str, int]) -> ImportedCharacter:
    """A character with its name and attributes. `attributes` has the totals by their short names, such as BOD."""
    runner = ImportedCharacter(character.first("alias", "name").text())
    runner.sheet = {name: attributes.get(short.upper(), 0) for short, name in Attribute.__aliases__.items()}
    for attribute, switch in (("magic", "magenabled"), ("resonance", "resenabled")):
        runner.sheet[attribute] *= character[switch].flag()
    essence = _ESSENCE.match(character["totaless"].text().replace(",", "."))
    runner.sheet["essence"] = float(essence[0]) if essence else 6
    set_metatype(runner, english(character, "metatype"))
    return runner


def finish_sheet(runner: ImportedCharacter, character: FileNode, free_levels: Mapping[tuple[str, str], int]) -> None:
    """Add everything that needs the skills to be there. `free_levels` are by an adept power's name and choice."""
    set_weapons(runner, character)
    _set_abilities(runner, character, free_levels)
    set_spells(runner, map(_spell, character["spells.spell"].all()))
    if character["magician"].flag():
        name = english(character["tradition"], "name") or character["tradition"].text()
        drain = character.first("traditiondrain", "tradition.drain", "tradition.drainattributes_english", "drain")
        set_tradition(runner, name, drain.text())
    nuyen = re.sub(r"[.,\s](?=[0-9]{3}\b)", "", character["nuyen"].text()[:50])
    runner.sheet |= {"karma": max(0, character["karma"].number()), "nuyen": FileNode(nuyen).number()}
    runner.set_text("player", character["playername"].text())
    runner.set_text("contacts", "\n".join(map(_contact, character["contacts.contact"].all())), long=True)
    if not character["description"].text().startswith("{\\rtf"):
        runner.set_text("description", character["description"].prose(), long=True)
    for what, path in _LEFT_OUT.items():
        runner.note(f"{what} were left out", (english(each, "name") or "unnamed" for each in character[path].all()))
    texts = (key for key in ("description", "background", "concept", "notes", "gamenotes") if character[key])
    runner.note("These texts were left out", (key for key in texts if key not in runner.sheet))
    if character["physicalcmfilled"].number() or character["stuncmfilled"].number():
        runner.note("The damage marked in the file was left out.")


def _set_abilities(runner: ImportedCharacter, character: FileNode, free: Mapping[tuple[str, str], int]) -> None:
    # Each level of a quality is an entry of its own.
    qualities = Counter(map(_name_and_choice, character["qualities.quality"].all()))
    powers = [
        (*_name_and_choice(each), each["rating"].number() + each["levels"].flag() * free.get(_name_and_choice(each), 0))
        for each in character["powers.power"].all()
    ]
    gear, armour, ware = (character[path].all() for path in ("gears.gear", "armors.armor", "cyberwares.cyberware"))
    carried = gear + armour
    lists = {
        "qualities": [printed(name, count * (count > 1), choice) for (name, choice), count in qualities.items()],
        "powers": [
            *(printed(name, rating, choice) for name, choice, rating in powers),
            *map(_printed, character["critterpowers.critterpower"].all()),
        ],
        "augmentations": [*map(_printed, ware), *_known_parts(ware)],
        "gear": [*map(_printed, _equipped(gear)), *_known_parts(_equipped(carried))],
    }
    set_abilities(runner, lists)
    runner.note("The armour's rating comes from", (english(each, "name") for each in _equipped(armour)))
    stored = (english(each, "name") for each in carried if not each["equipped"].flag(True))
    runner.note("These are not equipped, so they were left out", stored)
    if any(_parts(each) for each in carried + ware):
        runner.note("Parts that are fitted inside gear, armour or ware are listed only if the referee applies them.")


def _equipped(items: list[FileNode]) -> list[FileNode]:
    return [each for each in items if each["equipped"].flag(True)]


def _known_parts(items: list[FileNode]) -> Iterator[str]:
    while items := [part for item in items for part in _equipped(_parts(item))]:
        yield from filter(ability_id, map(_printed, items))


def _parts(item: FileNode) -> list[FileNode]:
    return [part for path in _PARTS for part in item[path].all()]


def _name_and_choice(node: FileNode) -> tuple[str, str]:
    return english(node, "name")[:100], english(node, "extra")[:100].strip("()")


def _printed(node: FileNode) -> str:
    name, choice = _name_and_choice(node)
    return printed(name, node["rating"].number(), choice)


def _spell(spell: FileNode) -> FileSpell:
    name, choice = _name_and_choice(spell)
    words, reach = name_id(english(spell, "descriptors")).split("_"), english(spell, "range")
    return FileSpell(
        name=f"{name} ({choice})" if choice else name,
        category=english(spell, "category"),
        drain=FileNode(english(spell, "dv").replace(" ", "").removeprefix("F")).number(),
        attack=next((each for each in ("direct", "indirect") if each in words), ""),
        damage=english(spell, "damage")[-1:],
        mana=english(spell, "type") == "M",
        area="(A)" in reach,
        touch=reach.startswith("T"),
        sustained=english(spell, "duration") == "S",
        essence="essence" in words,
    )


def _contact(contact: FileNode) -> str:
    name = ", ".join(filter(None, (contact["name"].text(), contact["role"].text())))
    return f"{name} (Connection {contact['connection'].number()}, Loyalty {contact['loyalty'].number()})"
