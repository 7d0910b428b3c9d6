"""The parts of a sheet that are filled in the same way from every format."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from rollwright.engine import ImportedCharacter, name_id, name_key, read_abilities, read_name
from rollwright.engine.systems.sr5.abilities import DATA
from rollwright.engine.systems.sr5.character.skills import skills_in
from rollwright.engine.systems.sr5.character.terms import Attribute, Metatype, Smartlink, Tradition

MAX_INITIATIVE_DICE = 5


class Skill(NamedTuple):
    """A skill in a file. Its `kind` is the field of the sheet that it goes in."""

    name: str
    rating: int | str
    specialisations: Iterable[str] = ()
    kind: str = "skills"


def set_metatype(runner: ImportedCharacter, name: str) -> None:
    key = Metatype.__aliases__.get(name_id(name), name_id(name))
    runner.sheet["metatype"] = key if key in tuple(Metatype) else Metatype.HUMAN.value
    if key not in tuple(Metatype):
        runner.note(f"The metatype {name[:100] or 'is missing, and'} is treated as human for reach and sprinting.")


def set_initiative_dice(runner: ImportedCharacter, dice: int) -> None:
    runner.sheet["initiative_dice"] = max(1, min(dice, MAX_INITIATIVE_DICE))


def skill_id(name: str) -> str:
    known = skills_in(name)
    return known[0] if len(known) == 1 else name_id(name)[:100]


def set_skills(runner: ImportedCharacter, skills: Iterable[Skill]) -> None:
    """Set the skills that have a rating, with their specialisations."""
    learnt = [skill for skill in skills if skill.rating and name_id(skill.name)]
    for kind in ("skills", "knowledge_skills", "languages"):
        runner.sheet[kind] = {
            skill_id(skill.name) if kind == "skills" else name_id(skill.name)[:100]: skill.rating
            for skill in learnt
            if skill.kind == kind
        }
    runner.set_names("specialisations", (name_id(each) for skill in learnt for each in skill.specialisations))


def set_tradition(runner: ImportedCharacter, name: str, drain: str) -> None:
    """Set what a magician resists Drain with. `drain` names the attributes, as in `WIL + INT`."""
    words = (Attribute.__aliases__.get(word, word) for word in name_id(drain).split("_"))
    second = next((word for word in words if word in tuple(Attribute) and word != Attribute.WILLPOWER), None)
    key = Tradition.__aliases__.get(name_id(name), name_id(name))
    runner.sheet |= {"tradition": key if key in tuple(Tradition) else None, "drain_attribute": second}
    if not (second or runner.sheet["tradition"]):
        runner.note(
            f"The file does not say what the tradition {name[:100]} resists Drain with, so it is Logic. "
            "Set `drain_attribute` to change that."
        )


def set_abilities(runner: ImportedCharacter, lists: Mapping[str, Iterable[str]]) -> None:
    """Set the qualities, augmentations, powers and gear, and the smartlink that they give."""
    for key, names in lists.items():
        runner.set_names(key, names)
    places = {"augmentations": Smartlink.IMPLANTED, "gear": Smartlink.WORN}
    links = (link for key, link in places.items() if any(ability_id(each) == "smartlink" for each in runner.sheet[key]))
    runner.sheet["smartlink"] = next(links, Smartlink.NONE).value


def printed(name: str, rating: int = 0, choice: str = "") -> str:
    """A name as a sheet has it, as in "Improved Ability (Pistols) 2"."""
    name = name.removesuffix(" (skill)").removesuffix(" (Skill)")
    named = f"{name} ({choice})" if choice else name
    if read_name(named).rating is not None:
        return named
    needs_rating = (key := ability_id(named)) and read_abilities("sr5", DATA)[key].requires == "rating"
    return f"{named} {max(rating, 1)}" if rating > 0 or needs_rating else named


def ability_id(name: str) -> str | None:
    """The id of the ability that the game has for this name, if it has one."""
    return _ability_ids().get(name_key(name)) or _ability_ids().get(name_key(read_name(name).base))


@cache
def _ability_ids() -> dict[str, str]:
    abilities = read_abilities("sr5", DATA).items()
    return {name_key(name): key for key, each in abilities for name in (key, each.title or key, *each.aliases)}
