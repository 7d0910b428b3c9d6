"""The commands to cast a spell and to drop one, and the caster's roll."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from rollwright.engine import (
    GM,
    Change,
    Distance,
    Length,
    Modifier,
    Name,
    Names,
    Position,
    Referee,
    Rule,
    Situation,
    forget_retake,
    illegal,
    invalid,
    position,
)
from rollwright.engine.systems.sr5.abilities import HIT_STATS
from rollwright.engine.systems.sr5.attacks.aiming import attack_context, shot_modifiers
from rollwright.engine.systems.sr5.attacks.areas import HITS_TO_LAND, Area
from rollwright.engine.systems.sr5.attacks.attack_data import (
    SPELL,
    AttackData,
    DamageProfile,
    DamageTerm,
    TargetSituation,
)
from rollwright.engine.systems.sr5.attacks.defence import DEFENCE
from rollwright.engine.systems.sr5.attacks.defence_table import Percentage
from rollwright.engine.systems.sr5.attacks.multiple import find_targets
from rollwright.engine.systems.sr5.attacks.situations import (
    CALLED_SHOT,
    AttackerSituation,
    AttackerSituations,
    is_called_shot,
)
from rollwright.engine.systems.sr5.character.attributes import Limit
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece, sender_sees_sheet
from rollwright.engine.systems.sr5.character.terms import SPELLCASTING, Attribute, DamageType
from rollwright.engine.systems.sr5.checks.pools import (
    SPLIT,
    HitsNeeded,
    PendingTest,
    PlannedRoll,
    Pool,
    push_next,
    require_skill,
)
from rollwright.engine.systems.sr5.checks.setups import skill_modifiers
from rollwright.engine.systems.sr5.checks.split import PendingSplit, roll_split
from rollwright.engine.systems.sr5.healing.patients import essence_lost, healing_bonus, unless_secret
from rollwright.engine.systems.sr5.magic.active_spells import SUSTAINING, ActiveSpell, sustained_by
from rollwright.engine.systems.sr5.magic.combat_spells import unleash
from rollwright.engine.systems.sr5.magic.drain import DRAIN, resist_drain
from rollwright.engine.systems.sr5.magic.grimoire import Spell, SpellKind, find_spell, spell_named, spell_title
from rollwright.engine.systems.sr5.magic.health_spells import bestow, objection
from rollwright.engine.systems.sr5.magic.invisibility import UNSEEN, cannot_see
from rollwright.engine.systems.sr5.magic.sustaining import end_spell
from rollwright.engine.systems.sr5.turns.actions import ActionCost, CharacterAction, lose_aim, take_action
from rollwright.engine.systems.sr5.weapons.environment import Column, Environment, environment_rows
from rollwright.engine.systems.sr5.weapons.profile import Category, Rating, Weapon
from rollwright.engine.systems.sr5.weapons.ranges import require_reach

ADDS_MAGIC = Change(
    2,
    "Spells can be cast, sustained and countered, and they cause Drain.",
    conditions=("counterspelling", "invisible", "spell", "sustaining"),
)
CASTING = Rule(
    "sr5.magic.casting",
    "Spellcasting",
    "Casting a known spell is a Complex Action and a roll of Spellcasting + Magic. The caster chooses a Force of up to "
    "twice its Magic. The limit is the Force, or the number of reagents spent.",
    changes=(ADDS_MAGIC,),
)
RECKLESS = Rule(
    "sr5.magic.reckless", "Reckless casting", "The spell takes only a Simple Action, and its Drain is 3 higher."
)
ESSENCE = Rule(
    "sr5.magic.essence",
    "Subject's Essence",
    "A spell that heals or improves a body is at -1 for each full point of Essence lost.",
)

Force = Annotated[int, Meta(ge=1, le=200)]

_MOST_SUSTAINED = 50


class Cast(CharacterAction, frozen=True, kw_only=True, tag="cast"):
    """Cast one of your spells at a `force`, and then resist its Drain.

    An area spell is centred on a `point` or a `target`. Any other spell can be cast at several `targets` with a split
    pool, and one that is not an attack is cast on yourself if you name nobody. `reckless` makes it a Simple Action, for
    3 more Drain. `hasten` is how many hits of a healing spell to spend on finishing it sooner.
    """

    checks = ("cast", "defence", "soak", "drain", *HIT_STATS)

    spell: Name
    force: Force
    target: Name | None = None
    targets: Names = ()
    point: Position | None = None
    reckless: bool = False
    reagents: Force | None = None
    hasten: Rating = 0
    distance: Length | None = None
    environment: Environment = Environment()
    cover: Percentage | None = None
    situation: AttackerSituations = ()
    target_situation: Annotated[tuple[TargetSituation, ...], Meta(max_length=20)] = ()
    edge: bool = False

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        name, spell = find_spell(table, self.spell)
        targets = find_targets(table, self.target, self.targets) or ([] if spell.is_attack else [actor])
        self._refuse_if_impossible(actor, name, spell, targets)
        area = Area.at(actor, position(table, self.point, "point"), targets) if spell.area else None
        if len(targets) > 1 and not area:
            if len(targets) > actor.sheet.magic:
                raise illegal(SPLIT, f"{actor.name} cannot cast more spells at once than their Magic")
            take_action(actor, ActionCost.FREE)
        take_action(actor, ActionCost.SIMPLE if self.reckless else ActionCost.COMPLEX, attack=spell.is_attack)
        lose_aim(actor)
        castings = [self._plan(actor, name, spell, each, area) for each in ([actor] if area else targets)]
        if self.edge:
            push_next(actor, "cast")
        for _, plan in castings:
            towards = (" at" if spell.is_attack else " on") if plan.against else ""
            actor.tell("cast", f"casts {spell_title(name)}{towards}", CASTING, plan.against)
        pending = PendingCastings(piece=actor.id, castings=tuple(casting for casting, _ in castings))
        roll_split(table, pending, "cast", [plan for _, plan in castings], early=True)

    def _refuse_if_impossible(
        self, actor: CharacterPiece, name: str, spell: Spell, targets: Sequence[CharacterPiece]
    ) -> None:
        table, title = actor.table, spell_title(name)
        require_skill(actor, SPELLCASTING)
        if self.force > 2 * actor.sheet.magic:
            raise illegal(CASTING, f"{actor.name} has too little Magic. A spell's Force must be from 1 to twice Magic")
        if self.point and not spell.area:
            raise invalid(f"{title} has no area, so give a target and no point", "point")
        if not (targets or self.point):
            raise invalid(
                f"say {'where' if spell.area else 'who'} {title} is cast at", "point" if spell.area else "target"
            )
        if self.hasten and spell.kind is not SpellKind.HEAL:
            raise invalid(f"{title} does not heal, so it cannot be hastened", "hasten")
        if is_called_shot(self.situation):
            raise illegal(CALLED_SHOT, "A spell cannot be a called shot")
        if TargetSituation.UNAWARE in self.target_situation and table.seat != GM:
            raise illegal(DEFENCE, "Only the GM may say that a target is unaware")
        if not spell.is_attack and len(sustained_by(actor)) + len(targets) > _MOST_SUSTAINED:
            raise illegal(SUSTAINING, f"Nobody can sustain more than {_MOST_SUSTAINED} spells")
        if not any(spell_named(each, [name]) for each in actor.sheet.spells):
            table.refuse_or_override(actor, CASTING, f"{actor.name} does not know {title}")
        for target in () if spell.area else targets:
            self._refuse_target(actor, spell, target)

    def _refuse_target(self, actor: CharacterPiece, spell: Spell, target: CharacterPiece) -> None:
        if spell.is_attack and target is actor:
            raise illegal(CASTING, f"{actor.name} cannot attack themselves. Choose another target")
        if target.has("dead"):
            raise illegal(CASTING, f"{target.name} is dead")
        if spell.kind is SpellKind.DIRECT and cannot_see(actor, target):
            raise illegal(UNSEEN, f"{actor.name} cannot see {target.name}, and a direct spell needs sight")
        if sender_sees_sheet(target) and (found := objection(target, spell, self.force)):
            raise illegal(found[0], f"{target.name} {found[1]}")
        if spell.touch and target is not actor:
            require_reach(actor, target, Distance.between(actor.table, actor.at, target.at, self.distance))

    def _plan(
        self, actor: CharacterPiece, name: str, spell: Spell, target: CharacterPiece, area: Area | None
    ) -> tuple["PendingCast", PlannedRoll]:
        """Work out one casting. For an area spell, `target` is the caster."""
        table, attack, goal = actor.table, None, None
        if spell.is_attack:
            weapon, rows = Weapon(Category.SPELL), environment_rows(table, self.environment)
            del rows[Column.WIND]
            distance = Distance.between(table, actor.at, area.aim if area else target.at, self.distance)
            stated = [*self.situation, *([AttackerSituation.BLIND_FIRE] if cannot_see(actor, target) else [])]
            modifiers = [*shot_modifiers(actor, weapon, rows, distance, stated, False)]
            bursts = spell.area and spell.kind is SpellKind.INDIRECT
            context = attack_context(
                table, name, weapon, "area_spell" if bursts else f"{spell.kind}_spell", rows, distance
            )
            steps = (DamageTerm(SPELL.id, self.force, spell_title(name)),)
            damage = DamageProfile(steps, -self.force, spell.damage_type is DamageType.STUN, spell.electric)
            attack = AttackData(actor.id, target.id, damage, context, cover=self.cover, plights=self.target_situation)
            situation, goal = context.situation, HitsNeeded(HITS_TO_LAND) if bursts else None
        else:
            modifiers = [*skill_modifiers(actor), *unless_secret(target, actor, _subject_modifiers(target, spell))]
            situation = Situation((name, "spell", SPELLCASTING))
        specialised = actor.sheet.is_specialised(SPELLCASTING, spell.category, f"{spell.category} spells")
        pool = Pool((Attribute.MAGIC,), SPELLCASTING, specialised)
        limit = Limit(self.reagents, "reagents") if self.reagents else Limit(self.force, "Force")
        casting = PendingCast(
            piece=actor.id, name=name, spell=spell, force=self.force, target=target.id, reckless=self.reckless,
            hasten=self.hasten, attack=attack, area=area,
        )  # fmt: skip
        return casting, PlannedRoll(pool, modifiers, limit, goal, None if target is actor else target, situation)


def _subject_modifiers(subject: CharacterPiece, spell: Spell) -> Iterator[Modifier]:
    if spell.essence and (lost := essence_lost(subject)):
        yield Modifier(ESSENCE, -lost)
    if spell.kind is SpellKind.HEAL:
        yield from healing_bonus(subject)


def drain_of(name: str, spell: Spell, force: int) -> tuple[DamageTerm, ...]:
    own = [DamageTerm(DRAIN.id, spell.drain, spell_title(name))] if spell.drain else []
    return (DamageTerm(DRAIN.id, force, "Force"), *own)


class PendingCast(PendingTest, frozen=True, kw_only=True, tag="casting"):
    """The caster's roll. The spell takes effect first, so it works even if the Drain then fells the caster."""

    name: Name
    spell: Spell
    force: int
    target: Name
    reckless: bool = False
    hasten: int = 0
    attack: AttackData | None = None
    area: Area | None = None

    def involved(self) -> Iterable[str]:
        return self.area.named if self.area else ()

    def apply_hits(self, table: Referee, hits: int) -> None:
        caster: CharacterPiece = table.piece(self.piece)
        if self.attack:
            unleash(caster, self.spell, self.force, self.attack, self.area, hits)
        else:
            bestow(
                table.piece(self.target), ActiveSpell(self.name, self.spell, caster.id, self.force, hits), self.hasten
            )
        haste = [DamageTerm(RECKLESS.id, +3)] if self.reckless else []
        resist_drain(caster, hits > caster.sheet.magic, *drain_of(self.name, self.spell, self.force), *haste)


class PendingCastings(PendingSplit, frozen=True, kw_only=True, tag="casting_several"):
    """The caster's rolls, one for each of the castings that share its pool."""

    castings: tuple[PendingCast, ...]

    def tests(self) -> Sequence[PendingCast]:
        return self.castings


class DropSpell(CharacterAction, frozen=True, kw_only=True, tag="drop_spell"):
    """Stop sustaining a `spell`, or all of them if you name none. With a `target`, drop only those on that piece."""

    needs_turn = False

    spell: Name | None = None
    target: Name | None = None

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        name = self.spell and find_spell(table, self.spell)[0]
        target = self.target and table.visible(self.target).id
        dropped = [(spell, on) for spell, on in sustained_by(actor) if name in (None, spell) and target in (None, on)]
        if not dropped:
            raise illegal(SUSTAINING, f"{actor.name} is not sustaining any such spell")
        forget_retake(actor)
        for spell, subject in dropped:
            end_spell(table.piece(subject), spell, SUSTAINING)
