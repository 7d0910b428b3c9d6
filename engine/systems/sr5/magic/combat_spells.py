"""What a direct or indirect combat spell does with its hits."""

from collections.abc import Iterable, Sequence

from rollwright.engine import Damage, Modifier, Origin, Referee, Rule, Stat
from rollwright.engine.systems.sr5.attacks.areas import HITS_TO_LAND, Area
from rollwright.engine.systems.sr5.attacks.attack_data import AttackData, DamageTerm
from rollwright.engine.systems.sr5.attacks.defence import PendingAttack
from rollwright.engine.systems.sr5.attacks.soak import soak_attack, suffer
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute, DamageType
from rollwright.engine.systems.sr5.checks.pools import HitsNeeded, PendingTest, Pool, roll_test, unless_hidden
from rollwright.engine.systems.sr5.magic.grimoire import Spell, SpellKind
from rollwright.engine.systems.sr5.magic.invisibility import cannot_see
from rollwright.engine.systems.sr5.magic.spell_defence import SPELL_DEFENCE, spend_spell_defence

DIRECT = Rule(
    "sr5.magic.direct",
    "Direct spell",
    "The target resists a mana spell with Willpower, and a physical one with Body, without the wound modifier. Each "
    "net hit is a box of damage, and there is no soak.",
)
AREA_SPELL = Rule(
    "sr5.magic.area",
    "Area spell",
    "An area spell reaches as many metres as its Force. A direct one affects only those that the caster can see. An "
    "indirect one scatters with fewer than 3 hits, adds each hit beyond 3 to its damage, and allows no defence.",
    Origin.DEFAULT,
)

_SCATTER_DICE = 2


def unleash(caster: CharacterPiece, spell: Spell, force: int, attack: AttackData, area: Area | None, hits: int) -> None:
    table = caster.table
    if spell.kind is SpellKind.DIRECT:
        if area:
            area.draw(caster, force)
        targets = [piece for piece, _ in area.caught(table, force)] if area else [table.piece(attack.target)]
        seen = [each for each in targets if not area or each is caster or not (each.hidden or cannot_see(caster, each))]
        _channel(caster, spell, attack, seen, hits)
    elif area:
        _burst(caster, force, attack, area, hits)
    else:
        PendingAttack(piece=caster.id, blow=attack).apply_hits(table, hits)


def _burst(caster: CharacterPiece, force: int, attack: AttackData, area: Area, hits: int) -> None:
    if hits < HITS_TO_LAND:
        area = area.scattered(caster, _SCATTER_DICE, hits)
    caster.table.tell("blast", f"A spell bursts {area.place}, and reaches {force} m", AREA_SPELL)
    area.draw(caster, force)
    caught = [piece for piece, _ in area.caught(caster.table, force)]
    countered = spend_spell_defence(caster, caught)
    extra = DamageTerm(AREA_SPELL.id, max(0, hits - HITS_TO_LAND), f"hits beyond {HITS_TO_LAND}")
    for piece in caught:
        piece.tell("hit", "is caught in the spell", AREA_SPELL)
        soak_attack(caster, piece, attack.force, attack.setting, extra, bonus=_bonus(countered[piece.id]))


def _channel(
    caster: CharacterPiece, spell: Spell, attack: AttackData, targets: Sequence[CharacterPiece], hits: int
) -> None:
    if not (hits and targets):
        caster.tell("missed", "affects nobody with the spell", DIRECT)
        return
    countered = spend_spell_defence(caster, targets)
    for target in targets:
        roll_test(
            caster.table,
            PendingResistance(piece=target.id, attack=attack, hits=hits),
            "defence",
            Pool((Attribute.WILLPOWER if spell.mana else Attribute.BODY,)),
            [_bonus(countered[target.id])],
            goal=HitsNeeded(hits, caster.id),
            against=None if target is caster else unless_hidden(caster),
            situation=attack.setting.situation.reversed(),
        )


def _bonus(dice: int) -> Modifier | None:
    return Modifier(SPELL_DEFENCE, dice) if dice else None


class PendingResistance(PendingTest, frozen=True, kw_only=True, tag="resisting_spell"):
    """A target's roll against a direct spell with this many `hits`."""

    attack: AttackData
    hits: int

    def involved(self) -> Iterable[str]:
        return (self.attack.attacker,)

    def apply_hits(self, table: Referee, hits: int) -> None:
        caster, target, profile = table.piece(self.attack.attacker), table.piece(self.piece), self.attack.force
        if hits >= self.hits:
            target.tell("resisted", "resists the spell", DIRECT)
            return
        target.tell("hit", "is struck by the spell", DIRECT)
        damage = Damage(caster, target)
        damage.add(DIRECT, self.hits - hits, "net hits", using=target)
        for each in Stat("damage", caster, damage.total, target, self.attack.setting.situation).modifiers:
            damage.add_modifier(each)
        suffer(target, damage, DamageType.STUN if profile.stun else DamageType.PHYSICAL, profile)
