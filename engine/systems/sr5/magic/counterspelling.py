"""The two uses of Counterspelling: declaring spell defence, and dispelling a sustained spell."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollwright.engine import Moment, Name, Names, Origin, Referee, Rule, counted, illegal
from rollwright.engine.systems.sr5.character.attributes import Limit, mental_limit, social_limit
from rollwright.engine.systems.sr5.character.sheets import Character, CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.dice import hits_in
from rollwright.engine.systems.sr5.checks.pools import PendingTest, Pool, push_next, require_skill, roll_test
from rollwright.engine.systems.sr5.checks.setups import skill_modifiers
from rollwright.engine.systems.sr5.magic.active_spells import ON_SUBJECT, ActiveSpell
from rollwright.engine.systems.sr5.magic.casting import drain_of
from rollwright.engine.systems.sr5.magic.drain import resist_drain
from rollwright.engine.systems.sr5.magic.grimoire import find_spell, spell_title
from rollwright.engine.systems.sr5.magic.spell_defence import COUNTERSPELLING, PROTECTED_BY, SPELL_DEFENCE
from rollwright.engine.systems.sr5.magic.sustaining import change_spell, end_spell
from rollwright.engine.systems.sr5.turns.actions import ActionCost, CharacterAction, is_acting_after_delay, take_action
from rollwright.engine.systems.sr5.turns.initiative_score import interrupt
from rollwright.engine.systems.sr5.weapons.profile import Rating

DISPELLING = Rule(
    "sr5.magic.dispelling",
    "Dispelling",
    "For a Complex Action, roll Counterspelling + Magic against the spell's Force + its caster's Magic. The limit is "
    "the higher of the Mental and Social limits. Each net hit takes a hit from the spell. The dispeller then resists "
    "the spell's Drain, which is Physical if the Force is more than the dispeller's Magic.",
    Origin.DEFAULT,
)


class Counterspell(CharacterAction, frozen=True, kw_only=True, tag="counterspell"):
    """Protect `targets` with spell defence, or only yourself if you name none. This replaces any earlier choice.

    Your dice are then spent for you when a spell is cast at them: all that are left, or at most `per_spell`. Enter 0
    to stop.
    """

    needs_turn = False

    targets: Names = ()
    per_spell: Rating = 100

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        require_skill(actor, COUNTERSPELLING)
        targets = [table.find(each, Character) for each in table.named(self.targets)] or [actor]
        if len(targets) > actor.sheet.magic:
            raise illegal(SPELL_DEFENCE, f"{actor.name} cannot protect more characters than their Magic")
        for piece in table.pieces():
            piece.facts.clear(PROTECTED_BY + actor.id)
        if not self.per_spell:
            actor.lose(COUNTERSPELLING, SPELL_DEFENCE)
            return
        if table.in_combat and not (actor.is_acting or is_acting_after_delay(actor)):
            interrupt(actor, 5, SPELL_DEFENCE)
        else:
            take_action(actor, ActionCost.FREE)
        actor.gain(COUNTERSPELLING, SPELL_DEFENCE, until=Moment.COMBAT_END)
        for target in targets:
            target.facts.set(PROTECTED_BY + actor.id, self.per_spell, until=Moment.COMBAT_END, about=actor.id)
            target.note("protected", "is covered by spell defence", SPELL_DEFENCE, actor)


class Dispel(CharacterAction, frozen=True, kw_only=True, tag="dispel"):
    """Weaken or end a `spell` that is being sustained on a `target`, and then resist its Drain."""

    checks = ("dispel", "drain")

    target: Name
    spell: Name
    edge: bool = False

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        subject, (name, spell) = table.find(self.target, Character), find_spell(table, self.spell)
        require_skill(actor, COUNTERSPELLING)
        if not subject.has(ON_SUBJECT + name):
            raise illegal(DISPELLING, f"{spell_title(name)} is not being sustained on {subject.name}")
        take_action(actor, ActionCost.COMPLEX)
        if self.edge:
            push_next(actor, "dispel")
        specialised = actor.sheet.is_specialised(COUNTERSPELLING, spell.category, f"{spell.category} spells")
        roll_test(
            table,
            PendingDispelling(piece=actor.id, subject=subject.id, name=name),
            "dispel",
            Pool((Attribute.MAGIC,), COUNTERSPELLING, specialised),
            skill_modifiers(actor),
            Limit(max(mental_limit(actor).hits, social_limit(actor).hits), "Astral limit"),
            against=None if subject is actor else subject,
        )


class PendingDispelling(PendingTest, frozen=True, kw_only=True, tag="dispelling"):
    """A roll to dispel the spell with this `name` from its `subject`."""

    subject: Name
    name: Name

    def involved(self) -> Iterable[str]:
        return (self.subject,)

    def apply_hits(self, table: Referee, hits: int) -> None:
        magician, subject, title = table.piece(self.piece), table.piece(self.subject), spell_title(self.name)
        if (active := subject.facts.get(ON_SUBJECT + self.name, ActiveSpell)) is None:
            # The GM set the condition by hand, so there is no spell to fight back.
            subject.lose(ON_SUBJECT + self.name, DISPELLING)
            return
        caster: CharacterPiece = table.piece(active.caster)
        held = hits_in(caster.roll("opposition", active.force + caster.sheet.magic, 6))
        caster.note("opposed", f"holds {title} together with {counted(held, 'hit')}", DISPELLING)
        if hits <= held:
            subject.tell("undispelled", f"keeps {title}", DISPELLING)
        elif hits - held < active.hits:
            subject.tell("weakened", f"keeps {title}, but it is weaker", DISPELLING)
            change_spell(subject, replace(active, hits=active.hits - (hits - held)))
        else:
            end_spell(subject, self.name, DISPELLING)
        resist_drain(magician, active.force > magician.sheet.magic, *drain_of(self.name, active.spell, active.force))
