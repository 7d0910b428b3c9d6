"""Starting and ending a sustained spell."""

from collections.abc import Iterator
from contextlib import contextmanager

from rollwright.engine import Rule, parse_sum
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.magic.active_spells import (
    ON_CASTER,
    ON_SUBJECT,
    REFLEXES,
    SUSTAINING,
    ActiveSpell,
    caster_fact,
    initiative_dice,
    quickening,
    spells_on,
    sustained_by,
)
from rollwright.engine.systems.sr5.turns.initiative_score import change_score, has_score

INVISIBLE, LOOKED_FOR = "invisible", "looked_for:"


def sustain(subject: CharacterPiece, active: ActiveSpell) -> None:
    """Put a spell on its subject, in place of any other casting of the same spell."""
    caster = subject.table.piece(active.caster)
    end_spell(subject, active.name, SUSTAINING)
    caster.facts.set(caster_fact(active.name, subject.id), active.force, about=subject.id)
    caster.gain(ON_CASTER + active.name, SUSTAINING)
    subject.gain(ON_SUBJECT + active.name, SUSTAINING)
    change_spell(subject, active)
    if "invisibility" in active.spell.adds_to:
        subject.gain(INVISIBLE, SUSTAINING)


def change_spell(subject: CharacterPiece, active: ActiveSpell) -> None:
    """Store a spell's new hits or remaining turns."""
    with _adjusting_initiative(subject):
        subject.facts.set(ON_SUBJECT + active.name, active, about=active.caster)


def end_spell(subject: CharacterPiece, name: str, rule: Rule) -> None:
    if (active := subject.facts.get(ON_SUBJECT + name, ActiveSpell)) is None:
        return
    caster = subject.table.piece(active.caster)
    caster.facts.clear(caster_fact(name, subject.id))
    if all(spell != name for spell, _ in sustained_by(caster)):
        caster.lose(ON_CASTER + name, rule)
    subject.lose(ON_SUBJECT + name, rule)
    with _adjusting_initiative(subject):
        subject.facts.clear(ON_SUBJECT + name)
    if "invisibility" in active.spell.adds_to:
        for piece in subject.table.pieces():
            piece.facts.clear(LOOKED_FOR + subject.id)
        if all("invisibility" not in each.spell.adds_to for each in spells_on(subject)):
            subject.lose(INVISIBLE, rule)


def drop_all_spells(caster: CharacterPiece) -> None:
    for name, subject in sustained_by(caster):
        end_spell(caster.table.piece(subject), name, SUSTAINING)


@contextmanager
def _adjusting_initiative(piece: CharacterPiece) -> Iterator[None]:
    """Change the initiative score by the points and dice that the character gains or loses inside the block."""
    points, dice = quickening(piece), initiative_dice(piece)
    yield
    points, dice = quickening(piece) - points, initiative_dice(piece) - dice
    if points and has_score(piece):
        rolled = piece.roll_sum("initiative", parse_sum(f"{abs(dice)}d6")) if dice else 0
        change_score(piece, points + (rolled if dice > 0 else -rolled), REFLEXES)
