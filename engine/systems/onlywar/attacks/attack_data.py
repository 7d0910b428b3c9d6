"""The records that describe an attack in progress. They are saved while a prompt or a Fate reroll is possible."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine import Distance, Name, Referee, Situation
from rollwright.engine.systems.onlywar.abilities import FULL_PARTY, ITEMISED
from rollwright.engine.systems.onlywar.character.terms import DamageType, Facing
from rollwright.engine.systems.onlywar.character.training import item_in_use, weapon_group
from rollwright.engine.systems.onlywar.weapons.modes import PROFILES, Mode
from rollwright.engine.systems.onlywar.weapons.profile import Weapon
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon

# The words for a psychic power, which is no kind of weapon, and for a hit that throws its target.
PSYCHIC, THROWS = "psychic", "throws"


class AttackData(Struct, frozen=True, omit_defaults=True):
    """An attack that has been declared. Saved steps hold it in a field called `blow`.

    It has its own copy of the weapon, so editing a sheet while a prompt is open cannot change the attack. `name` is the
    weapon's name, and `holder` the piece that has it. `shots` is the most hits that it can score. `band` is the range
    band, or "" if the distance is unknown. `squared` is the square of the distance, written as a fraction.
    `words` say more about how it is made, such as `overcharge`, and effects can match them in `using`.
    """

    attacker: Name
    holder: Name
    name: Name
    weapon: Weapon
    mode: Mode
    shots: int = 1
    band: str = ""
    aimed: bool = False
    location: str | None = None
    facing: Facing = Facing.FRONT
    evadable: bool = True
    suppressing: bool = False
    sneak: bool = False
    squared: str | None = None
    words: tuple[str, ...] = ()

    @property
    def degrees_per_hit(self) -> int:
        return 2 if self.suppressing else PROFILES[self.mode].degrees_per_hit

    def wielded_weapon(self, table: Referee) -> WieldedWeapon:
        return WieldedWeapon(table.piece(self.attacker), table.piece(self.holder), self.name, self.weapon)

    def at(self, table: Referee, distance: Distance | None) -> "AttackData":
        """The attack with its distance recorded, for the effects on its damage."""
        return replace(self, squared=str(distance.squared)) if distance and table.has_fix(ITEMISED) else self

    def with_words(self, table: Referee, *words: str) -> "AttackData":
        return replace(self, words=(*self.words, *words)) if words and table.has_fix(FULL_PARTY) else self

    def situation(self, table: Referee) -> Situation:
        """The attack as effects and house rules see it."""
        wielded, weapon = self.wielded_weapon(table), self.weapon
        words = (self.name, weapon.category, weapon.group or "", weapon_group(wielded) or "", *_kinds(table, self))
        words = (*words, "melee" if weapon.is_melee else "ranged", *(["mounted"] if wielded.is_mounted else []))
        return Situation(
            (self.name, PSYCHIC) if PSYCHIC in self.words else words,
            self.band,
            None if self.squared is None else Fraction(self.squared),
            (self.mode, *(["suppress"] if self.suppressing else []), *self.words),
            item_in_use(wielded),
        )


def _kinds(table: Referee, attack: AttackData) -> list[str]:
    """The kinds of weapon that talents ask for, which no profile lists. They are told from the name and the damage."""
    if not (attack.weapon.is_melee and table.has_fix(FULL_PARTY)):
        return []
    is_knife = any(word in attack.name.casefold() for word in ("knife", "dagger"))
    is_blade = is_knife or "sword" in attack.name.casefold() or "blade" in attack.name.casefold()
    cuts = attack.weapon.damage_type is DamageType.RENDING and attack.name != "unarmed"
    return [word for word, holds in (("knife", is_knife), ("blade", is_blade or cuts)) if holds]


class DamageRoll(Struct, frozen=True, omit_defaults=True):
    """The damage dice of one hit.

    `dice` has a pair for each die: its value, and the face of the d10 behind it (0 if it is not a d5 or d10). `dropped`
    is the die that Tearing discarded, and `accurate` the total of Accurate's extra dice.
    """

    dice: tuple[tuple[int, int], ...]
    dropped: int = 0
    accurate: int = 0


class Volley(Struct, frozen=True, omit_defaults=True):
    """The hits that one attack scored on one target, with a location for each.

    `swap` is whether the degrees of success may replace a damage die. `roll` is set for a blast, where all targets
    share one damage roll.
    """

    blow: AttackData
    target: Name
    locations: tuple[str, ...]
    degrees: int = 1
    swap: bool = False
    meets_cover: bool = True
    roll: DamageRoll | None = None
