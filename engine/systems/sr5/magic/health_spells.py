"""What a spell that is not an attack does with its hits: it heals, stabilises, or is sustained on its subject."""

from msgspec.structs import replace

from rollwright.engine import Origin, Rule, abilities_of, counted
from rollwright.engine.systems.sr5.abilities import rule_of
from rollwright.engine.systems.sr5.character.attributes import rating
from rollwright.engine.systems.sr5.character.monitors import heal_boxes, is_down, stabilise
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece, shares_sheet
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.dice import MAX_POOL, hits_in
from rollwright.engine.systems.sr5.healing.old_wounds import OldWounds, old_wounds, record_old_wounds, wounds
from rollwright.engine.systems.sr5.magic.active_spells import BOOST, ActiveSpell, spells_on
from rollwright.engine.systems.sr5.magic.grimoire import Spell, SpellKind, spell_title
from rollwright.engine.systems.sr5.magic.sustaining import change_spell, end_spell, sustain

HEAL = Rule(
    "sr5.magic.heal",
    "Healing by magic",
    "Each hit heals a Physical box, or shortens the spell by a Combat Turn. It cannot heal Drain, and only rest can "
    "heal the boxes that it leaves.",
)
STABILISE = Rule(
    "sr5.magic.stabilise",
    "Stabilising by magic",
    "The spell stops a character dying if its Force is at least the overflow. Each hit shortens it by a Combat Turn.",
)
PERMANENT = Rule(
    "sr5.magic.permanent",
    "Permanent spell",
    "In combat, a permanent spell must be sustained for as many Combat Turns as its Force, and only then takes effect. "
    "Outside combat, or when the combat ends, it does so at once.",
    Origin.DEFAULT,
)


def objection(subject: CharacterPiece, spell: Spell, force: int) -> tuple[Rule, str] | None:
    """Why the spell can do nothing for this subject, as words to follow its name."""
    if spell.kind is SpellKind.HEAL and not _healable(subject):
        return HEAL, "has no wounds that magic can heal"
    if spell.kind is SpellKind.STABILISE and not subject.has("dying"):
        return STABILISE, "is not dying"
    if spell.kind is SpellKind.STABILISE and force < subject.track("overflow"):
        return STABILISE, "has more overflow than the spell's Force"
    for attribute in (each for each in Attribute if each in spell.adds_to):
        if force < rating(subject, attribute):
            return BOOST, f"has more {attribute.title()} than the spell's Force"
    return None


def bestow(subject: CharacterPiece, active: ActiveSpell, hasten: int) -> None:
    """Apply a spell to a willing subject. `hasten` is how many hits of a healing spell go to shortening it."""
    caster, kind, title = subject.table.piece(active.caster), active.spell.kind, spell_title(active.name)
    hits = active.hits - _resistance(subject) if active.hits else 0
    if found := objection(subject, active.spell, active.force):
        subject.note("unsuitable", found[1], found[0])
    if found or hits <= 0 or (is_down(caster) and kind is SpellKind.SUSTAINED):
        subject.tell("unaffected", f"is not affected by {title}", found[0] if found else BOOST)
    elif kind is SpellKind.SUSTAINED:
        sustain(subject, replace(active, hits=hits))
    elif kind is SpellKind.INSTANT:
        subject.note("affected", f"is affected by {title}, with {counted(hits, 'hit')}", BOOST, caster)
    else:
        boxes = max(0, hits - hasten) if kind is SpellKind.HEAL else 0
        # How long the spell takes must not show how badly a closed sheet is hurt.
        boxes = min(boxes, _healable(subject)) if shares_sheet(subject, caster) else boxes
        active = replace(active, hits=boxes or hits * (kind is not SpellKind.HEAL), turns=active.force - hits + boxes)
        if active.turns <= 0 or not subject.table.in_combat:
            _take_effect(subject, active)
        elif not is_down(caster):
            sustain(subject, active)
            subject.note("waiting", f"needs {title} sustained for {counted(active.turns, 'Combat Turn')}", PERMANENT)


def age_permanent_spells(subject: CharacterPiece, finish: bool = False) -> None:
    """Count one Combat Turn for each permanent spell on the subject, or with `finish`, all that are left."""
    for active in (each for each in spells_on(subject) if each.turns):
        if finish or active.turns == 1:
            end_spell(subject, active.name, PERMANENT)
            _take_effect(subject, active)
        else:
            change_spell(subject, replace(active, turns=active.turns - 1))


def _take_effect(subject: CharacterPiece, active: ActiveSpell) -> None:
    if subject.has("dead"):
        return
    if active.spell.kind is SpellKind.STABILISE:
        stabilise(subject, STABILISE)
        return
    subject.tell("healed", f"is treated with {spell_title(active.name)}", HEAL)
    heal_boxes(subject, min(active.hits, _healable(subject)), 0, HEAL)
    physical, stun = wounds(subject)
    record_old_wounds(subject, OldWounds(physical, stun, physical))


def _healable(subject: CharacterPiece) -> int:
    return max(0, wounds(subject)[0] - old_wounds(subject).beyond_magic)


def _resistance(subject: CharacterPiece) -> int:
    """The hits that Magic Resistance takes from a spell that the subject wants."""
    if not (dice := min(abilities_of(subject).rating("magic_resistance"), MAX_POOL)):
        return 0
    hits = hits_in(subject.roll("opposition", dice, 6))
    subject.note("resisted", f"cancels {counted(hits, 'hit')} of the spell", rule_of(subject, "magic_resistance"))
    return hits
