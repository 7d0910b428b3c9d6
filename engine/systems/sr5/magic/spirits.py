"""A spirit's sheet, which follows from its kind and its Force."""

from typing import Any

from msgspec.structs import asdict

from rollwright.engine import Referee, name_id, read_data, same_word, unknown
from rollwright.engine.systems.sr5.character.attributes import rating, rounded_up
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.magic.grimoire import SpiritKind

_SKILLS = ("assensing", "astral_combat", "perception", "unarmed_combat")


def find_spirit(table: Referee, name: str) -> str:
    """The id of a kind of spirit, which may be written as in `Fire`, `Fire Spirit` or `Spirit of Fire`."""
    kinds = read_data(table, "spirits", dict[str, SpiritKind])
    words = name_id(name).removeprefix("spirit_of_").removesuffix("_spirit")
    if not (found := [kind for kind in sorted(kinds) if same_word(kind, name) or same_word(kind, words)]):
        raise unknown("kind of spirit", name, kinds, "spirit")
    return found[0]


def spirit_sheet(table: Referee, kind: str, force: int) -> dict[str, Any]:
    offsets = asdict(read_data(table, "spirits", dict[str, SpiritKind])[kind])
    return {attribute: max(1, force + offset) for attribute, offset in offsets.items()} | {
        "edge": rounded_up(force, 2),
        "magic": force,
        "essence": force,
        "initiative_dice": 2,
        "skills": dict.fromkeys(_SKILLS, force),
        "powers": ["Materialization", "Immunity to Normal Weapons"],
        "tags": ["spirit", kind],
    }


def force_and_reaction(spirit: CharacterPiece) -> int:
    return spirit.sheet.magic + rating(spirit, Attribute.REACTION)
