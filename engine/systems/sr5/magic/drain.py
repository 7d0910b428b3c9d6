"""Drain: the damage that a magician resists after casting, summoning or dispelling."""

from msgspec.structs import replace

from rollwright.engine import Damage, Origin, Referee, Rule
from rollwright.engine.systems.sr5.attacks.attack_data import DamageTerm
from rollwright.engine.systems.sr5.character.monitors import mark_damage
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute, DamageType, Tradition
from rollwright.engine.systems.sr5.checks.pools import HitsNeeded, PendingTest, Pool, roll_test
from rollwright.engine.systems.sr5.healing.old_wounds import old_wounds, record_old_wounds, wounds

DRAIN = Rule(
    "sr5.magic.drain",
    "Drain",
    "A spell's Drain is its Force plus its own modifier, and at least 2. It is Physical if the hits that count are "
    "more than the caster's Magic, and otherwise Stun. It never knocks the caster down, and only rest heals it.",
)
RESISTING = Rule(
    "sr5.magic.resisting-drain",
    "Resisting Drain",
    "A shaman rolls Willpower + Charisma, and any other magician Willpower + Logic, unless the sheet names another "
    "attribute. Each hit takes off 1 box. Armour, wounds and sustained spells do not count.",
    Origin.DEFAULT,
)

_LEAST = 2


def resist_drain(magician: CharacterPiece, physical: bool, *steps: DamageTerm) -> None:
    """Roll against the Drain that the `steps` add up to, and mark what is left."""
    value = sum(step.value for step in steps)
    if value < _LEAST:
        steps = (DamageTerm(DRAIN.id, _LEAST, f"never less than {_LEAST}"),)
    usual = Attribute.CHARISMA if magician.sheet.tradition is Tradition.SHAMANIC else Attribute.LOGIC
    second = magician.sheet.drain_attribute or usual
    pending = PendingDrain(piece=magician.id, steps=steps, physical=physical)
    roll_test(
        magician.table, pending, "drain", Pool((Attribute.WILLPOWER, second)), goal=HitsNeeded(max(value, _LEAST))
    )


class PendingDrain(PendingTest, frozen=True, kw_only=True, tag="draining"):
    """A magician's roll to resist Drain."""

    keeps_earlier_roll = True

    steps: tuple[DamageTerm, ...]
    physical: bool

    def apply_hits(self, table: Referee, hits: int) -> None:
        magician = table.piece(self.piece)
        damage = Damage(magician, magician)
        for step in sorted(self.steps, key=lambda step: step.value < 0):
            damage.add(table.rule(step.rule), step.value, step.label)
        damage.add(RESISTING, -hits, "Physical" if self.physical else "Stun")
        if not damage.total:
            magician.tell("unhurt", "shrugs off the Drain", DRAIN)
            return
        magician.tell("drained", "suffers Drain", DRAIN)
        before = wounds(magician)
        mark_damage(magician, damage.total, DamageType.PHYSICAL if self.physical else DamageType.STUN)
        physical, stun = (now - then for now, then in zip(wounds(magician), before, strict=True))
        old = old_wounds(magician)
        record_old_wounds(
            magician,
            replace(
                old, physical=old.physical + physical, stun=old.stun + stun, beyond_magic=old.beyond_magic + physical
            ),
        )
