"""A file's spells. One that the game lacks is added to the table's data, from the figures in the file."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from rollwright.engine import ImportedCharacter, name_id
from rollwright.engine.systems.sr5.magic.grimoire import SpellCategory, SpellKind, spell_named
from rollwright.engine.systems.sr5.starter import starter_spells

_MOST_DRAIN = 50


class FileSpell(NamedTuple):
    """A spell's figures. `attack` is "direct" or "indirect" for a combat spell, and `damage` is P or S if known."""

    name: str
    category: str
    drain: int
    attack: str
    damage: str
    mana: bool
    area: bool
    touch: bool
    sustained: bool
    essence: bool = False


def set_spells(runner: ImportedCharacter, spells: Iterable[FileSpell]) -> None:
    by_name = {spell.name[:100]: spell for spell in spells}
    runner.set_names("spells", by_name)
    new = {name: by_name[name] for name in runner.sheet["spells"] if not spell_named(name, starter_spells())}
    if new:
        runner.data["spells"] = {name_id(name): _figures(spell) for name, spell in new.items()}
    attacks = {name: spell for name, spell in new.items() if spell.attack}
    runner.note("These combat spells were added from the file, without any elemental effect", attacks)
    runner.note(
        "The file has no damage type for these spells, so they do Physical damage",
        (name for name, spell in attacks.items() if spell.damage not in ("P", "S")),
    )
    runner.note(
        "These spells can be cast and cause Drain, but the GM says what they do",
        (name for name in new if name not in attacks),
    )


def _figures(spell: FileSpell) -> dict[str, Any]:
    category = name_id(spell.category)
    figures = {
        "kind": spell.attack or (SpellKind.SUSTAINED if spell.sustained else SpellKind.INSTANT).value,
        "category": category if category in tuple(SpellCategory) else SpellCategory.MANIPULATION.value,
        "drain": max(-_MOST_DRAIN, min(spell.drain, _MOST_DRAIN)),
        "damage_type": "stun" if spell.attack and spell.damage == "S" else None,
        "mana": spell.mana,
        "area": spell.area and bool(spell.attack) and not spell.touch,
        "touch": spell.touch,
        "essence": spell.essence,
    }
    return {key: value for key, value in figures.items() if value}
