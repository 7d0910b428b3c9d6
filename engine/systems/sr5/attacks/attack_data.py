"""What the defence and the soak need to know about an attack.

These structs are saved in the log while a prompt is open or Edge can still be spent, so their fields cannot be renamed.
"""

import dataclasses
from collections.abc import Iterable
from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine import ItemInUse, Modifier, Name, Origin, Prose, Rule, Situation, abilities_of, spoken
from rollwright.engine.systems.sr5.abilities import rule_of
from rollwright.engine.systems.sr5.attacks.areas import Area
from rollwright.engine.systems.sr5.character.attributes import rating
from rollwright.engine.systems.sr5.character.sheets import UNARMED, CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute, DamageType
from rollwright.engine.systems.sr5.weapons.profile import Ammunition, Weapon

DAMAGE_VALUE = Rule(
    "sr5.damage-value",
    "Damage value",
    "A hit starts with the weapon's damage value. Melee weapons and thrown blades add Strength.",
)
NET_HITS = Rule("sr5.net-hits", "Net hits", "Each hit that the attack has more than the defence adds 1 to the damage.")
AMMUNITION_KINDS = Rule(
    "sr5.ammunition.kinds",
    "Kinds of ammunition",
    "APDS has AP -4. Explosive rounds have damage +1 and AP -1, hollow points damage +1 and AP +2, and flechettes "
    "damage +2 and AP +5. Gel rounds do Stun damage, with AP +1. Stick-n-shock does electric Stun damage at -2, and "
    "replaces the weapon's AP with -5.",
)
SPELL = Rule(
    "sr5.spell",
    "Indirect spell",
    "Casting is a Complex Action and a ranged attack with Spellcasting + Magic. Range and wind do not affect it. The "
    "spell's Force, at most twice Magic, is its limit, its damage and its armour penetration.",
    Origin.DEFAULT,
)

# The change to damage, and the change to AP.
_AMMUNITION_EFFECTS = {
    Ammunition.APDS: (0, -4),
    Ammunition.EXPLOSIVE: (+1, -1),
    Ammunition.HOLLOW_POINT: (+1, +2),
    Ammunition.FLECHETTE: (+2, +5),
    Ammunition.GEL: (0, +1),
    Ammunition.STICK_N_SHOCK: (-2, 0),
}


class TargetSituation(StrEnum):
    """Something about the target that the table cannot know, so the attack has to state it."""

    IN_VEHICLE = auto()
    RECEIVING_CHARGE = auto()
    IN_MELEE = auto()
    UNAWARE = auto()
    IN_AREA = auto()


class Choke(StrEnum):
    """How widely a shotgun spreads its flechettes."""

    NARROW = auto()
    MEDIUM = auto()
    WIDE = auto()


class DamageTerm(NamedTuple):
    """One of the numbers that add up to the damage value, with the id of the rule that gives it.

    It is `secret` if it comes from the target's sheet.
    """

    rule: str
    value: int
    label: Prose = ""
    secret: bool = False


class DamageProfile(Struct, frozen=True, omit_defaults=True):
    """The damage of a hit before the soak: its value, its armour penetration and its kind."""

    steps: tuple[DamageTerm, ...]
    ap: int = 0
    stun: bool = False
    electric: bool = False
    gel: bool = False

    @property
    def value(self) -> int:
        return max(0, sum(step.value for step in self.steps))

    def plus(self, modifiers: Iterable[Modifier]) -> "DamageProfile":
        """The damage with these modifiers added as steps. It never goes below 0."""
        steps = list(self.steps)
        for each in sorted(modifiers, key=lambda each: each.value < 0):
            value = 0 if each.suppressed else max(each.value, -max(0, sum(step.value for step in steps)))
            steps.append(DamageTerm(each.rule.id, value, each.suppressed or each.label, each.source == "opponent"))
        return replace(self, steps=tuple(steps))

    def piercing(self, modifiers: Iterable[Modifier]) -> "DamageProfile":
        """The damage with these modifiers to penetration, where +1 makes the AP one lower. Each gets a step of 0."""
        profile = self
        for each in modifiers:
            ap = profile.ap - (0 if each.suppressed else each.value)
            label = ", ".join(filter(None, (each.label, f"AP {ap:+}")))
            profile = replace(profile, ap=ap).plus([dataclasses.replace(each, value=0, label=label)])
        return profile

    @classmethod
    def of(cls, attacker: CharacterPiece, name: str, weapon: Weapon, spell: int = 0) -> "DamageProfile":
        """`spell` is the Force of a spell, and 0 for any other weapon."""
        steps = [
            DamageTerm(SPELL.id, spell, name) if weapon.is_spell else DamageTerm(DAMAGE_VALUE.id, weapon.damage, name)
        ]
        if weapon.adds_strength:
            steps.append(DamageTerm(DAMAGE_VALUE.id, rating(attacker, Attribute.STRENGTH), "Strength"))
        damage, ap = _AMMUNITION_EFFECTS.get(weapon.ammunition, (0, 0))
        if weapon.ammunition in _AMMUNITION_EFFECTS:
            kind = "APDS" if weapon.ammunition is Ammunition.APDS else spoken(weapon.ammunition)
            steps.append(DamageTerm(AMMUNITION_KINDS.id, damage, kind))
        shocks, gel = weapon.ammunition is Ammunition.STICK_N_SHOCK, weapon.ammunition is Ammunition.GEL
        stun = weapon.damage_type is DamageType.STUN or shocks or gel
        if name == UNARMED and stun and "lethal_blows" in abilities_of(attacker):
            steps.append(DamageTerm(rule_of(attacker, "lethal_blows").id, 0))
            stun = False
        return cls(tuple(steps), -5 if shocks else weapon.ap + ap - spell, stun, weapon.electric or shocks, gel)


class AttackContext(Struct, frozen=True, omit_defaults=True):
    """The details of an attack that effects and house rules can depend on.

    `squared` is the square of the distance, written as a fraction so that it stays exact. `abilities` are the weapon's.
    """

    weapon: tuple[str, ...] = ()
    range: str = ""
    squared: str | None = None
    mode: str = ""
    abilities: tuple[str, ...] = ()

    @property
    def is_spell(self) -> bool:
        """The first of the weapon's words is its id, which could be anything."""
        return "spell" in self.weapon[1:]

    @property
    def situation(self) -> Situation:
        """The attacker's situation. The defender's is `situation.reversed()`."""
        squared = None if self.squared is None else Fraction(self.squared)
        return Situation(self.weapon, self.range, squared, [self.mode], ItemInUse(self.abilities))


class Blast(Struct, frozen=True, omit_defaults=True):
    """An explosive on its way. `scatter` is its number of scatter dice. A `glitched` throw scatters twice as far."""

    area: Area
    scatter: int
    falloff: int = 0
    radius: int = 0
    glitched: bool = False


class AttackData(Struct, frozen=True, omit_defaults=True):
    """An attack that has been declared.

    `force` is its damage. `reach` is the attacker's reach, or None for a ranged attack. `plights` is what the command
    gave as its `target_situation`. `blast` is set for an explosive that goes off on impact, and `countered` is the
    dice that the target has from spell defence.
    """

    attacker: Name
    target: Name
    force: DamageProfile
    setting: AttackContext = AttackContext()
    reach: int | None = None
    touch: bool = False
    charge: bool = False
    rounds: int = 1
    choke: Choke | None = None
    cover: int | None = None
    plights: tuple[TargetSituation, ...] = ()
    blast: Blast | None = None
    countered: int = 0

    @property
    def is_melee(self) -> bool:
        return self.reach is not None
