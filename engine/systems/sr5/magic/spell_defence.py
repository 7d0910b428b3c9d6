"""Spending a magician's spell defence on those that it protects.

Each protected piece has a fact that names the magician, and holds the most dice to spend on one spell.
"""

from collections.abc import Iterable

from rollwright.engine import Moment, Origin, Rule, counted
from rollwright.engine.systems.sr5.character.attributes import skill_rating
from rollwright.engine.systems.sr5.character.monitors import is_down
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece

SPELL_DEFENCE = Rule(
    "sr5.magic.spell-defence",
    "Spell defence",
    "For a Free Action, or 5 initiative out of turn, a magician protects as many characters as its Magic until the "
    "combat ends. It has as many dice as its Counterspelling in each Combat Turn. Those that it spends on a spell are "
    "added to the defence of everyone that it protects, or to their soak against an indirect area spell.",
    Origin.DEFAULT,
)

COUNTERSPELLING, PROTECTED_BY = "counterspelling", "protected_by:"
_SPENT = "spell_defence_spent"


def spend_spell_defence(caster: CharacterPiece, targets: Iterable[CharacterPiece]) -> dict[str, int]:
    """The dice that each target gets against one spell, by id. A magician pays once, however many it protects."""
    spent, dice = dict[str, int](), dict[str, int]()
    for target in targets:
        dice[target.id] = 0
        for fact in (name for name in target.facts.names() if name.startswith(PROTECTED_BY)):
            magician = target.table.piece(fact.removeprefix(PROTECTED_BY))
            if magician.id not in spent:
                spent[magician.id] = 0 if magician is caster else _spend(magician, target.facts.get(fact, int) or 0)
            dice[target.id] += spent[magician.id]
    return dice


def _spend(magician: CharacterPiece, most: int) -> int:
    if is_down(magician) or not magician.has(COUNTERSPELLING):
        return 0
    earlier = magician.facts.get(_SPENT, int) or 0
    left = skill_rating(magician, COUNTERSPELLING) - earlier
    if dice := max(0, min(most, left)):
        magician.note("countered", f"spends {counted(dice, 'die', 'dice')} of {left} on spell defence", SPELL_DEFENCE)
        if magician.table.in_combat:
            magician.facts.set(_SPENT, earlier + dice, until=Moment.ROUND_END)
    return dice
