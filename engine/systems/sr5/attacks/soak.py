"""The soak roll: how armour and Body reduce a hit, and what the remaining damage does."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollwright.engine import Damage, Modifier, Moment, Name, Referee, Rule, Situation, Stat, abilities_of
from rollwright.engine.systems.sr5.abilities import rule_of
from rollwright.engine.systems.sr5.attacks.attack_data import NET_HITS, AttackContext, DamageProfile, DamageTerm
from rollwright.engine.systems.sr5.character.attributes import ENCUMBRANCE, physical_limit, rounded_up
from rollwright.engine.systems.sr5.character.monitors import mark_damage
from rollwright.engine.systems.sr5.character.penalties import ELECTRICITY
from rollwright.engine.systems.sr5.character.sheets import UNARMED, CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute, DamageType
from rollwright.engine.systems.sr5.checks.pools import HitsNeeded, PendingTest, Pool, roll_test, unless_hidden
from rollwright.engine.systems.sr5.magic.active_spells import spell_boosts
from rollwright.engine.systems.sr5.turns.actions import go_prone
from rollwright.engine.systems.sr5.turns.initiative_score import change_score

ARMOUR = Rule("sr5.armour", "Armour", "The soak gets as many extra dice as the best armour worn, plus its accessories.")
PENETRATION = Rule(
    "sr5.armour-penetration",
    "Armour penetration",
    "AP is added to the target's armour, which cannot go below 0. It has no effect on a target without armour.",
)
STOPPED = Rule(
    "sr5.physical-or-stun",
    "Physical or Stun",
    "Physical damage becomes Stun if, before the soak, it is less than the armour after AP. Stun damage is always "
    "Stun.",
)
SOAK = Rule(
    "sr5.soak",
    "Soak",
    "The target rolls Body + armour, and each hit takes 1 box off the damage. The wound modifier does not apply.",
)
HARDENED = Rule(
    "sr5.hardened-armour",
    "Hardened armour",
    "Hardened armour completely stops damage that is less than its rating after AP. Against other damage it gives "
    "automatic soak hits equal to half that rating, rounded up.",
)
KNOCKDOWN = Rule(
    "sr5.knockdown",
    "Knockdown",
    "A character is knocked prone by taking 10 or more boxes in one hit, or more boxes than its Physical limit. Gel "
    "rounds lower that limit by 2.",
)

_IMMUNITY = "immunity_to_normal_weapons"


def soak_attack(
    attacker: CharacterPiece,
    target: CharacterPiece,
    profile: DamageProfile,
    context: AttackContext,
    *net: DamageTerm,
    bonus: Modifier | None = None,
) -> None:
    """Apply the effects on a hit's damage and penetration, add the `net` hits, and have the target soak it.

    `bonus` is added to the soak's dice.
    """
    profile = profile.plus(Stat("damage", attacker, profile.value, target, context.situation).modifiers)
    profile = profile.piercing(Stat("penetration", attacker, -profile.ap, target, context.situation).modifiers)
    soak(attacker, target, replace(profile, steps=(*profile.steps, *net)), context, bonus)


def soak(
    source: CharacterPiece,
    target: CharacterPiece,
    profile: DamageProfile,
    context: AttackContext,
    bonus: Modifier | None = None,
) -> None:
    """Roll the target's soak against a hit, and apply the damage that is left."""
    situation, against = context.situation.reversed(), None if source is target else unless_hidden(source)
    immune = _IMMUNITY in abilities_of(target) and not _is_magical(source, context)
    armour = _armour(target, profile.ap, None if source is target else source, situation, immune)
    total = sum(each.value for each in armour if not each.suppressed)
    pending = PendingSoak(piece=target.id, source=source.id, force=profile, armour=total, immune=immune)
    if target.has("dead") or pending.is_stopped(target):
        pending.apply_hits(target.table, 0)
        return
    goal = HitsNeeded(max(0, profile.value - pending.hardened_soak(target)), source.id)
    roll_test(target.table, pending, "soak", Pool((Attribute.BODY,)), [*armour, bonus], None, goal, against, situation)


class PendingSoak(PendingTest, frozen=True, kw_only=True, tag="soaking"):
    """The target's soak roll. `force` is the incoming damage, and `armour` is the armour after AP.

    The target is `immune` if its Immunity to Normal Weapons counts against this hit.
    """

    keeps_earlier_roll = True

    source: Name
    force: DamageProfile
    armour: int
    immune: bool = False

    def involved(self) -> Iterable[str]:
        return (self.source,)

    def is_stopped(self, target: CharacterPiece) -> bool:
        """Whether hardened armour stops the whole hit."""
        value = self.force.value
        return value <= self.armour if self.immune else target.sheet.hardened and value < self.armour

    def hardened_soak(self, target: CharacterPiece) -> int:
        """The boxes that hardened armour stops without a roll."""
        stopped = self.force.value if self.is_stopped(target) else rounded_up(self.armour, 2)
        return stopped if target.sheet.hardened or self.immune else 0

    def apply_hits(self, table: Referee, hits: int) -> None:
        target, profile = table.piece(self.piece), self.force
        damage, stun = Damage(table.piece(self.source), target), profile.stun or profile.value < self.armour
        for step in profile.steps:
            # Net hits would reveal the defence roll, so they are as secret as the target's sheet.
            using = target if step.secret or step.rule == NET_HITS.id else None
            damage.add(table.rule(step.rule), step.value, step.label, using)
        damage.add(STOPPED, 0, f"{'Stun' if stun else 'Physical'}, against armour {self.armour}", target)
        if target.sheet.hardened or self.immune:
            damage.add(HARDENED, -self.hardened_soak(target), using=target)
        damage.add(SOAK, -hits, using=target)
        suffer(target, damage, DamageType.STUN if stun else DamageType.PHYSICAL, profile)


def suffer(target: CharacterPiece, damage: Damage, damage_type: DamageType, profile: DamageProfile) -> None:
    """Finish the sum of a hit that has been resisted, and apply it."""
    if damage_type is DamageType.PHYSICAL and damage.total >= 2 and "platelet_factories" in abilities_of(target):
        damage.add(rule_of(target, "platelet_factories"), -1, using=target)
    apply_damage(target, damage.total, damage_type, profile)


def apply_damage(target: CharacterPiece, boxes: int, damage_type: DamageType, profile: DamageProfile) -> None:
    """Mark the damage, and apply any electric shock and knockdown."""
    if not boxes:
        target.tell("unhurt", "is unhurt", SOAK)
        return
    target.tell("hurt", "is hurt", SOAK)
    mark_damage(target, boxes, damage_type)
    if profile.electric and not target.has("dead"):
        target.gain("shocked", ELECTRICITY, until=Moment.ROUND_END if target.table.in_combat else Moment.TURN_END)
        change_score(target, -5, ELECTRICITY)
    if boxes >= 10 or boxes > physical_limit(target).hits - (2 if profile.gel else 0):
        go_prone(target, KNOCKDOWN)


def _is_magical(source: CharacterPiece, context: AttackContext) -> bool:
    abilities = abilities_of(source, situation=context.situation)
    return (
        context.is_spell or "weapon_focus" in abilities or (UNARMED in context.weapon and "killing_hands" in abilities)
    )


def _armour(
    piece: CharacterPiece, ap: int, source: CharacterPiece | None, situation: Situation, immune: bool
) -> list[Modifier]:
    """The dice that armour adds to the soak: what is worn, then the effects on it, then the AP."""
    protection = piece.sheet.protection
    parts = (
        Modifier(ARMOUR, protection.worn),
        Modifier(ARMOUR, protection.accessories, "accessories"),
        Modifier(ENCUMBRANCE, -piece.sheet.excess_accessories),
        Modifier(rule_of(piece, _IMMUNITY), 2 * piece.sheet.magic if immune else 0),
        *spell_boosts(piece, "armour"),
    )
    armour = Stat("armour", piece, sum(each.value for each in parts), source, situation)
    listed, whole = [*(each for each in parts if each.value), *armour.modifiers], max(0, armour.value)
    if armour.value < 0:
        listed.append(Modifier(ARMOUR, -armour.value, "it cannot go below 0"))
    if ap:
        change = max(ap, -whole) if whole else 0
        listed.append(Modifier(PENETRATION, change, "" if change == ap else f"{ap:+}, against armour {whole}"))
    return listed
