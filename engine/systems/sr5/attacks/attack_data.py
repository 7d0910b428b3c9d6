"""An attack on its way to its target: all that the defence and the soak need to know of it."""

from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from rollwright.engine import Name, Origin, Prose, Rule, Situation
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import DamageType
from rollwright.engine.systems.sr5.weapons.profile import Ammunition, Weapon

DAMAGE_VALUE = Rule(
    "sr5.damage-value", "Damage value", "A hit starts from its weapon's damage. Melee and thrown blades add Strength."
)
NET_HITS = Rule("sr5.net-hits", "Net hits", "The attack's hits past the defence's add to the damage.")
LOAD = Rule(
    "sr5.ammunition.kinds",
    "Kinds of ammunition",
    "To damage and AP: APDS 0 and -4, explosive +1 and -1, hollow point +1 and +2, flechette +2 and +5, gel 0 and +1 "
    "as Stun. Stick-n-shock does 2 less, as electric Stun with an AP of -5.",
)
SPELL = Rule(
    "sr5.spell",
    "Indirect spell",
    "A Complex Action and a ranged attack with Spellcasting + Magic, untouched by range and wind. Its Force, at most "
    "twice Magic, is its limit, its damage and its armour penetration.",
    Origin.DEFAULT,
)

_LOADS = {
    Ammunition.APDS: (0, -4),
    Ammunition.EXPLOSIVE: (+1, -1),
    Ammunition.HOLLOW_POINT: (+1, +2),
    Ammunition.FLECHETTE: (+2, +5),
    Ammunition.GEL: (0, +1),
    Ammunition.STICK_N_SHOCK: (-2, 0),
}


class Plight(StrEnum):
    """What an attack may state of its target."""

    IN_VEHICLE = auto()
    RECEIVING_CHARGE = auto()
    IN_MELEE = auto()
    UNAWARE = auto()
    IN_AREA = auto()


class Choke(StrEnum):
    NARROW = auto()
    MEDIUM = auto()
    WIDE = auto()


class Step(NamedTuple):
    """A term of the damage value, by its rule's id."""

    rule: str
    value: int
    label: Prose = ""


class Force(Struct, frozen=True, omit_defaults=True):
    """What a hit brings to bear on armour and body."""

    steps: tuple[Step, ...]
    ap: int = 0
    stun: bool = False
    electric: bool = False
    gel: bool = False

    @property
    def value(self) -> int:
        return max(0, sum(step.value for step in self.steps))

    @classmethod
    def of(cls, attacker: Runner, name: str, weapon: Weapon, spell: int = 0) -> "Force":
        steps = [Step(SPELL.id, spell, name) if weapon.is_spell else Step(DAMAGE_VALUE.id, weapon.damage, name)]
        if weapon.adds_strength:
            steps.append(Step(DAMAGE_VALUE.id, attacker.sheet.strength, "strength"))
        damage, ap = _LOADS.get(weapon.ammunition, (0, 0))
        if weapon.ammunition in _LOADS:
            steps.append(Step(LOAD.id, damage, weapon.ammunition.value))
        shocks, gel = weapon.ammunition is Ammunition.STICK_N_SHOCK, weapon.ammunition is Ammunition.GEL
        stun = weapon.damage_type is DamageType.STUN or shocks or gel
        return cls(tuple(steps), -5 if shocks else weapon.ap + ap - spell, stun, weapon.electric or shocks, gel)


class Setting(Struct, frozen=True, omit_defaults=True):
    """What house rules are told of an attack. `squared` is the square of its distance, as a fraction."""

    weapon: tuple[str, ...] = ()
    range: str = ""
    squared: str | None = None
    mode: str = ""

    @property
    def situation(self) -> Situation:
        return Situation(self.weapon, self.range, None if self.squared is None else Fraction(self.squared), [self.mode])


class Blow(Struct, frozen=True, omit_defaults=True):
    """`reach` is the attacker's, and None at range."""

    attacker: Name
    target: Name
    force: Force
    setting: Setting = Setting()
    reach: int | None = None
    touch: bool = False
    charge: bool = False
    rounds: int = 1
    choke: Choke | None = None
    cover: int | None = None
    plights: tuple[Plight, ...] = ()

    @property
    def is_melee(self) -> bool:
        return self.reach is not None
