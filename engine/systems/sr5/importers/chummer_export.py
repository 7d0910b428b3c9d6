"""Chummer's JSON export, in which the totals are already worked out."""

from rollwright.engine import FileNode, ImportedCharacter
from rollwright.engine.systems.sr5.importers.chummer import finish_sheet, start_sheet
from rollwright.engine.systems.sr5.importers.chummer_weapons import english
from rollwright.engine.systems.sr5.importers.runner import Skill, set_initiative_dice, set_skills


def recognises(file: FileNode) -> bool:
    return any(each["attributes"] and each["metatype"] for each in file["characters.character"].all())


def read(file: FileNode) -> list[ImportedCharacter]:
    return [_runner(each) for each in file["characters.character"].all()]


def _runner(character: FileNode) -> ImportedCharacter:
    attributes = (each for group in character["attributes"].all() for each in group["attribute"].all())
    runner = start_sheet(character, {english(each, "name"): each["total"].number() for each in attributes})
    set_initiative_dice(runner, character["initdice"].number(1))
    skills = character["skills.skill"].all()
    set_skills(runner, map(_skill, skills))
    runner.note(
        "Chummer adds dice to these skills. They count only if the referee applies the ability that gives them",
        (english(each, "name") for each in skills if each["poolmod"].number() and each["rating"].number()),
    )
    worn = (each["armor"] for each in character["armors.armor"].all() if each["equipped"].flag())
    accessories = sum(each.number() for each in worn if each.text().startswith("+"))
    # The total counts accessories only up to Strength. The rules apply that cap themselves.
    total = character["armor"].number() - min(accessories, runner.sheet["strength"])
    runner.sheet["armour"] = {"worn": max(0, total), "accessories": accessories}
    finish_sheet(runner, character, {})
    if any(not each["rawdamage"] for each in character["weapons.weapon"].all()):
        runner.note("This export has only the weapons' totals, so check their Accuracy and recoil compensation.")
    return runner


def _skill(skill: FileNode) -> Skill:
    name, rating = english(skill, "name"), skill["rating"].number()
    if skill["islanguage"].flag():
        return Skill(name, "native" if skill["isnativelanguage"].flag() or not rating else rating, kind="languages")
    if skill["knowledge"].flag():
        return Skill(name, rating, kind="knowledge_skills")
    if skill["exotic"].flag():
        return Skill(f"exotic {skill['spec'].text()}", rating)
    specialisations = skill["skillspecializations.skillspecialization"].all()
    return Skill(name, rating, [english(each, "name") for each in specialisations])
