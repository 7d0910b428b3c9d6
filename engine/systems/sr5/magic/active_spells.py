"""The spells that are being sustained, and what they do to their subjects and their casters.

A spell is stored as a fact on its subject. Its caster has a fact with its Force, which names that subject.
"""

from collections.abc import Iterator

from msgspec import Struct

from rollwright.engine import Modifier, Name, Origin, Rule, abilities_of
from rollwright.engine.systems.sr5.abilities import rule_of
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.magic.grimoire import Spell, spell_title

SUSTAINING = Rule(
    "sr5.magic.sustaining",
    "Sustaining a spell",
    "Each spell that a magician sustains gives -2 to its tests, except those to resist damage or Drain. The spell "
    "ends when it is dropped, which takes no action, or when the magician falls unconscious or rests.",
    Origin.DEFAULT,
)
BOOST = Rule(
    "sr5.magic.boost",
    "Sustained spell",
    "Each hit of a sustained spell adds 1 to what the spell improves. An attribute gains at most 4, and only if the "
    "Force is at least its value. Casting the same spell on a subject again replaces the first.",
)
REFLEXES = Rule(
    "sr5.magic.reflexes",
    "Quickened by a spell",
    "Each hit adds 1 to initiative, and every 2 hits add a die, up to 5 dice in all. In combat the score changes at "
    "once, both when the spell starts and when it ends. It adds nothing to Improved Reflexes or a synaptic booster.",
)

ON_SUBJECT, ON_CASTER = "spell:", "sustaining:"
MAX_INITIATIVE_DICE = 5


class ActiveSpell(Struct, frozen=True, omit_defaults=True):
    """A spell as it was cast. `turns` is how many more Combat Turns a permanent spell must be sustained for."""

    name: Name
    spell: Spell
    caster: Name
    force: int
    hits: int
    turns: int = 0


def spells_on(subject: CharacterPiece) -> list[ActiveSpell]:
    names = (name for name in subject.facts.names() if name.startswith(ON_SUBJECT))
    return [active for name in names if (active := subject.facts.get(name, ActiveSpell))]


def sustained_by(caster: CharacterPiece) -> list[tuple[str, str]]:
    """The id of each spell that the caster sustains, with the id of its subject."""
    names = (name.removeprefix(ON_CASTER) for name in caster.facts.names() if name.startswith(ON_CASTER))
    return [(spell, subject) for spell, _, subject in (name.partition(" on ") for name in names)]


def caster_fact(spell: str, subject: str) -> str:
    return f"{ON_CASTER}{spell} on {subject}"


def spell_boosts(subject: CharacterPiece, boosted: str) -> list[Modifier]:
    """What the spells on a character add to one of its numbers."""
    spells = (each for each in spells_on(subject) if boosted in each.spell.adds_to)
    return [Modifier(BOOST, each.hits, spell_title(each.name)) for each in spells]


def quickening(subject: CharacterPiece) -> int:
    """The hits of the best spell that adds to the character's initiative."""
    hits = max((each.value for each in spell_boosts(subject, "initiative")), default=0)
    return (
        0 if hits and any(each in abilities_of(subject) for each in ("improved_reflexes", "synaptic_booster")) else hits
    )


def initiative_dice(piece: CharacterPiece) -> int:
    return min(MAX_INITIATIVE_DICE, piece.sheet.initiative_dice + quickening(piece) // 2)


def sustaining_modifiers(caster: CharacterPiece) -> Iterator[Modifier]:
    spells = sustained_by(caster)
    yield from (Modifier(SUSTAINING, -2, spell_title(spell)) for spell, _ in spells)
    if spells and (focus := abilities_of(caster).rating("focused_concentration")):
        lowest = min(caster.facts.get(caster_fact(*each), int) or 0 for each in spells)
        yield Modifier(rule_of(caster, "focused_concentration"), +2).unless(lowest > focus, "the Force is too high")
