"""Creeping up on a foe."""

from collections.abc import Sequence

from msgspec.structs import replace

from rollwright.engine import Modifier, Name, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.attacks.attack_data import Blow
from rollwright.engine.systems.onlywar.attacks.melee import creep_up
from rollwright.engine.systems.onlywar.attacks.resolve import Shot, load, refuse_bad_target, roll_to_hit
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Location
from rollwright.engine.systems.onlywar.checks.skill_tests import Contest, Side
from rollwright.engine.systems.onlywar.damage.after_hit import SNEAK_ATTACK
from rollwright.engine.systems.onlywar.turns.actions import ATTACK, FULL, Deed, take_action
from rollwright.engine.systems.onlywar.turns.engagement import engage
from rollwright.engine.systems.onlywar.weapons.modes import STANDARD, Mode
from rollwright.engine.systems.onlywar.weapons.wielded import arm_of

PUBLISHED_SNEAK_ATTACK = Rule(
    "onlywar.sneak-attack.published",
    "Sneak attack as published",
    "Winning Stealth against Awareness gives a standard attack on an unaware target.",
)


class Creeping(Contest, frozen=True, kw_only=True, tag="creeping"):
    blow: Blow

    def decided(self, table: Referee, first: Fighter, second: Fighter, won: bool, margin: int) -> None:
        if not won:
            return
        rule = SNEAK_ATTACK if self.blow.sneak else PUBLISHED_SNEAK_ATTACK
        manner = Modifier(rule, 0, "a free called shot") if self.blow.sneak else Modifier(STANDARD, +10)
        engage(first, second)
        roll_to_hit(
            table, Shot(piece=first.id, blow=self.blow, rule=rule.id, targets=(second.id,)), [manner], None, True
        )


class SneakAttack(Deed, frozen=True, kw_only=True, tag="sneak_attack"):
    """Creep up on a target, Stealth against Awareness, and strike it in melee. A full action."""

    checks = ("attack", "stealth", "awareness", "endure")

    target: Name
    weapon: Name
    location: Location = Location.BODY

    def foes(self) -> Sequence[str]:
        return (self.target,)

    def do(self, table: Referee, actor: Fighter) -> None:
        target, arm = table.find(self.target, Character), arm_of(actor, self.weapon)
        if not arm.weapon.is_melee:
            raise illegal(SNEAK_ATTACK, f"The {self.weapon} is no melee weapon")
        refuse_bad_target(arm, target, called=True)
        take_action(actor, ATTACK, FULL)
        creep_up(actor, target)
        blow = replace(load(arm, Mode.STANDARD), evadable=False)
        if table.option(SNEAK_ATTACK):
            blow = replace(blow, mode=Mode.CALLED, location=self.location, sneak=True)
        stealth = Side(actor.id, "stealth", Characteristic.AGILITY, "stealth")
        awareness = Side(target.id, "awareness", Characteristic.PERCEPTION, "awareness")
        Creeping(piece=actor.id, first=stealth, second=awareness, blow=blow).begin(table)
