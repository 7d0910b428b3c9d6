"""Sneak attacks: Stealth against Awareness, and then a melee attack."""

from collections.abc import Sequence

from msgspec.structs import replace

from rollwright.engine import Modifier, Name, Referee, Rule, illegal, spoken
from rollwright.engine.systems.onlywar.abilities import HIT_STATS
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData
from rollwright.engine.systems.onlywar.attacks.melee import creep_up
from rollwright.engine.systems.onlywar.attacks.resolve import AttackTest, prepare_attack, refuse_bad_target, roll_to_hit
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Location
from rollwright.engine.systems.onlywar.checks.skill_tests import Contest, ContestSide
from rollwright.engine.systems.onlywar.damage.after_hit import SNEAK_ATTACK
from rollwright.engine.systems.onlywar.turns.actions import ATTACK, FULL, CharacterAction, take_action
from rollwright.engine.systems.onlywar.turns.engagement import engage
from rollwright.engine.systems.onlywar.weapons.modes import STANDARD, Mode
from rollwright.engine.systems.onlywar.weapons.wielded import find_weapon

PUBLISHED_SNEAK_ATTACK = Rule(
    "onlywar.sneak-attack.published",
    "Sneak attack as published",
    "Winning Stealth against Awareness gives a standard attack on an unaware target.",
)


class SneakContest(Contest, frozen=True, kw_only=True, tag="creeping"):
    """The opposed test of Stealth against Awareness. If the attacker wins, it rolls to hit."""

    blow: AttackData

    def on_winner(self, table: Referee, first: Fighter, second: Fighter, won: bool, margin: int) -> None:
        if not won:
            return
        rule = SNEAK_ATTACK if self.blow.sneak else PUBLISHED_SNEAK_ATTACK
        mode_modifier = Modifier(rule, 0, "a free called shot") if self.blow.sneak else Modifier(STANDARD, +10)
        engage(first, second)
        roll_to_hit(
            table,
            AttackTest(piece=first.id, blow=self.blow, rule=rule.id, targets=(second.id,)),
            [mode_modifier],
            None,
            True,
        )


class SneakAttack(CharacterAction, frozen=True, kw_only=True, tag="sneak_attack"):
    """Sneak up on a target and attack it in melee, if your Stealth beats its Awareness. A full action."""

    checks = ("attack", "stealth", "awareness", "endure", *HIT_STATS)

    target: Name
    weapon: Name
    location: Location = Location.BODY

    def foes(self) -> Sequence[str]:
        return (self.target,)

    def do(self, table: Referee, actor: Fighter) -> None:
        target, wielded = table.find(self.target, Character), find_weapon(actor, self.weapon)
        if not wielded.weapon.is_melee:
            raise illegal(SNEAK_ATTACK, f"The {spoken(self.weapon)} is not a melee weapon, which a sneak attack needs")
        refuse_bad_target(wielded, target, called=True)
        take_action(actor, ATTACK, FULL)
        creep_up(actor, target)
        attack = replace(prepare_attack(wielded, Mode.STANDARD), evadable=False)
        if table.option(SNEAK_ATTACK):
            attack = replace(attack, mode=Mode.CALLED, location=self.location, sneak=True)
        stealth = ContestSide(actor.id, "stealth", Characteristic.AGILITY, "stealth")
        awareness = ContestSide(target.id, "awareness", Characteristic.PERCEPTION, "awareness")
        SneakContest(piece=actor.id, first=stealth, second=awareness, blow=attack).begin(table)
