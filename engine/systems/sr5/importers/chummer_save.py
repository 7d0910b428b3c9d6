"""Chummer's own save file. It has the attributes' totals, but skills, armour and initiative must be added up."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from rollwright.engine import FileNode, ImportedCharacter, invalid, name_id
from rollwright.engine.systems.sr5.character.skills import GROUPS
from rollwright.engine.systems.sr5.importers.chummer import finish_sheet, start_sheet
from rollwright.engine.systems.sr5.importers.chummer_skill_ids import SKILL_IDS
from rollwright.engine.systems.sr5.importers.runner import Skill, set_initiative_dice, set_skills, skill_id

_GROUP_OF = {skill: group for group, skills in GROUPS.items() if len(skills) > 1 for skill in skills}


class _Improvements:
    """The effects of a character's ware, powers and qualities that are switched on and always apply."""

    def __init__(self, character: FileNode) -> None:
        self._by_kind = defaultdict[str, list[FileNode]](list)
        for each in character["improvements.improvement"].all():
            if each["enabled"].flag(True) and not each["condition"]:
                self._by_kind[each["improvementttype"].text()].append(each)

    def of(self, *kinds: str) -> list[FileNode]:
        return [each for kind in kinds for each in self._by_kind[kind]]

    def total(self, kind: str) -> int:
        """Of those with the same `unique`, only the best counts. The best `precedence0` adds to none of the others."""
        best, stacking = Counter[str](), 0
        for each in self.of(kind):
            if unique := each["unique"].text():
                best[unique] = max(best[unique], each["val"].number())
            else:
                stacking += each["val"].number()
        alone = best.pop("precedence0", None)
        total = stacking + sum(best.values())
        return total if alone is None else max(total, alone + best["precedence-1"])


def recognises(file: FileNode) -> bool:
    return bool(file["character.attributes.attribute"] and file["character"].first("appversion", "metatype"))


def read(file: FileNode) -> list[ImportedCharacter]:
    character = file["character"]
    if (edition := character["gameedition"].text() or "SR5") != "SR5":
        raise invalid(f"this Chummer save is for {edition[:20]}, and only Shadowrun's fifth edition can be read")
    improvements = _Improvements(character)
    # A shapeshifter lists the attributes of its animal form after its usual ones.
    attributes = {
        each["name"].text(): each["totalvalue"].number() for each in character["attributes.attribute"].all()[::-1]
    }
    runner = start_sheet(character, attributes)
    dice = improvements.total("InitiativeDice") + improvements.total("InitiativeDiceAdd")
    set_initiative_dice(runner, character["initiativedice"].number(1) + dice)
    set_skills(runner, (*_active_skills(runner, character, improvements), *_knowledge_skills(character)))
    runner.note(
        "Chummer adds dice to these skills. They count only if the referee applies the ability that gives them",
        (each["improvedname"].text() for each in improvements.of("Skill", "SkillGroup", "SkillCategory")),
    )
    worn, accessories = _armour([each for each in character["armors.armor"].all() if each["equipped"].flag()])
    runner.sheet["armour"] = {"worn": worn + improvements.total("Armor"), "accessories": accessories}
    free_levels = Counter[tuple[str, str]]()
    for each in improvements.of("AdeptPowerFreeLevels"):
        free_levels[each["improvedname"].text(), each["unique"].text()] += each["rating"].number()
    finish_sheet(runner, character, free_levels)
    return [runner]


def _active_skills(runner: ImportedCharacter, character: FileNode, improvements: _Improvements) -> Iterator[Skill]:
    groups = {name_id(each["name"].text()): each for each in character["newskills.groups.group"].all()}
    free = Counter[str]()
    for each in improvements.of("SkillBase", "SkillLevel", "SkillGroupBase", "SkillGroupLevel"):
        free[skill_id(each["improvedname"].text())] += each["val"].number()
    if not character["newskills"]:
        runner.note("This save is too old for its skills to be read. Open it in a newer Chummer and save it again.")
    for skill in character["newskills.skills.skill"].all():
        exotic = skill["specific"] and f"exotic_{name_id(skill['specific'].text())}"
        name = str(exotic or SKILL_IDS.get(skill["suid"].text()[:8]) or skill_id(skill["name"].text()))
        group = groups.get(_GROUP_OF.get(name, ""), FileNode(None))
        bought = (group["base"].number() or skill["base"].number()) + group["karma"].number() + skill["karma"].number()
        if name:
            rating = bought + free[name] + free[_GROUP_OF.get(name, "")]
            yield Skill(name, max(0, rating), [each["name"].text() for each in skill["specs.spec"].all()])
        elif bought:
            runner.note(f"A skill with the rating {bought} was left out, because this save does not name it.")


def _knowledge_skills(character: FileNode) -> Iterator[Skill]:
    for skill in character["newskills.knoskills.skill"].all():
        name, rating = skill["name"].text(), max(0, skill["base"].number() + skill["karma"].number())
        if skill["type"].text() == "Language":
            yield Skill(name, "native" if skill["isnativelanguage"].flag() or not rating else rating, kind="languages")
        else:
            yield Skill(name, rating, kind="knowledge_skills")


def _armour(equipped: list[FileNode]) -> tuple[int, int]:
    """The best suit, with any coat that was made to go over it, and the total of the accessories."""
    suits, stacked, accessories = Counter[str](), Counter[str](), 0
    for piece in equipped:
        mods = [each for each in piece["armormods.armormod"].all() if each["equipped"].flag()]
        rating = piece["armor"].number() + sum(each["armor"].number() for each in mods)
        if piece["armor"].text().startswith(("+", "-")):
            accessories += rating
        else:
            suits[piece["name"].text()] = max(suits[piece["name"].text()], rating)
        for fit in (each for each in mods if each["name"].text() == "Custom Fit (Stack)"):
            stacked[fit["extra"].text()] += piece["armoroverride"].number()
    best = max(suits, key=lambda name: suits[name] + stacked[name], default=None)
    return (0, max(0, accessories)) if best is None else (suits[best], max(0, accessories + stacked[best]))
