"""The roll to throw or launch an explosive, and what its trigger then does."""

from collections.abc import Iterable
from enum import StrEnum, auto

from msgspec.structs import replace

from rollwright.engine import Referee, Rule
from rollwright.engine.systems.sr5.attacks.areas import HITS_TO_LAND, Area
from rollwright.engine.systems.sr5.attacks.attack_data import AttackData, Blast
from rollwright.engine.systems.sr5.attacks.blasts import IMPACT, explode, strike
from rollwright.engine.systems.sr5.attacks.defence import PendingAttack
from rollwright.engine.systems.sr5.attacks.fuses import light_fuse
from rollwright.engine.systems.sr5.checks.dice import Glitch
from rollwright.engine.systems.sr5.checks.pools import PendingTest
from rollwright.engine.systems.sr5.weapons.profile import Category, Weapon

WIRELESS = Rule(
    "sr5.trigger.wireless",
    "Wireless trigger",
    "The explosive goes off as soon as it lands, for a Free Action. Everyone is taken to have a neural interface.",
)

_SCATTER_DICE = {Category.AERODYNAMIC_GRENADE: 2, Category.GRENADE_LAUNCHER: 3, Category.MISSILE_LAUNCHER: 4}


class Trigger(StrEnum):
    """What sets an explosive off."""

    TIMER = auto()
    WIRELESS = auto()
    IMPACT = auto()

    __aliases__ = {"motion": "impact", "motion_sensor": "impact"}

    @classmethod
    def usual_for(cls, weapon: Weapon) -> "Trigger":
        return cls.TIMER if weapon.is_carried else cls.IMPACT


def blast_of(weapon: Weapon, area: Area) -> Blast:
    return Blast(area, weapon.scatter or _SCATTER_DICE.get(weapon.category, 1), weapon.falloff, weapon.radius)


class PendingThrow(PendingTest, frozen=True, kw_only=True, tag="throwing"):
    """The attacker's roll with an explosive. If it is `opposed`, the attack's target defends against it."""

    attack: AttackData
    trigger: Trigger
    opposed: bool = False

    def involved(self) -> Iterable[str]:
        return self.attack.blast.area.named if self.attack.blast else ()

    def apply_roll(self, table: Referee, hits: int, glitch: Glitch) -> None:
        attacker, attack, blast = table.piece(self.piece), self.attack, self.attack.blast
        assert blast is not None
        if self.trigger is not Trigger.IMPACT:
            if hits < HITS_TO_LAND:
                blast = replace(blast, area=blast.area.scattered(attacker, blast.scatter, hits))
            waits = self.trigger is Trigger.TIMER and table.in_combat
            (light_fuse if waits else explode)(attacker, blast, attack.force, attack.setting)
        elif glitch is Glitch.CRITICAL_GLITCH:
            attacker.tell("fumbled", "sets the explosive off too soon", IMPACT)
            explode(attacker, replace(blast, area=Area.at(attacker, None, [attacker])), attack.force, attack.setting)
        else:
            attack = replace(attack, blast=replace(blast, glitched=bool(glitch)))
            if self.opposed:
                PendingAttack(piece=attacker.id, blow=attack).apply_hits(table, hits)
            else:
                strike(attacker, attack, hits >= HITS_TO_LAND)
