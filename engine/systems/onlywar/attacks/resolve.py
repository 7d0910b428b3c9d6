"""The steps that every attack shares: preparing the weapon, rolling to hit, and applying the result."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rollwright.engine import Distance, Modifier, Name, Referee, illegal, spoken
from rollwright.engine.systems.onlywar.attacks.areas import explode, scatter
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData
from rollwright.engine.systems.onlywar.attacks.hit_count import count_hits, random_targets, score_hits, volley_at
from rollwright.engine.systems.onlywar.attacks.into_melee import strays
from rollwright.engine.systems.onlywar.attacks.to_hit import COMRADE, to_hit
from rollwright.engine.systems.onlywar.character.characteristics import bonus, is_character, knows
from rollwright.engine.systems.onlywar.character.conditions import DEATH, HELPLESS, is_helpless
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.character.terms import Category, Characteristic
from rollwright.engine.systems.onlywar.character.training import TALENT_TRAINING, talents_fail
from rollwright.engine.systems.onlywar.checks.d100 import Mishap, PendingTest, Result, roll_test
from rollwright.engine.systems.onlywar.turns.actions import AIM
from rollwright.engine.systems.onlywar.turns.engagement import ENGAGED, engaged_with
from rollwright.engine.systems.onlywar.vehicles.occupants import refuse_if_vehicle_blocks
from rollwright.engine.systems.onlywar.weapons.ammunition import spend_shots
from rollwright.engine.systems.onlywar.weapons.jams import jams_from
from rollwright.engine.systems.onlywar.weapons.mishaps import resolve_mishap
from rollwright.engine.systems.onlywar.weapons.modes import PROFILES, Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon


class AttackTest(PendingTest, frozen=True, kw_only=True, tag="shot"):
    """The roll to hit, in melee or at range.

    `strays` lists the others in the target's melee. `area` lists those whom the command said the blast catches.
    """

    blow: AttackData
    rule: str
    targets: tuple[Name, ...]
    strays: tuple[Name, ...] = ()
    area: tuple[Name, ...] | None = None
    mishap: Mishap | None = None

    def involved(self) -> Iterable[str]:
        return self.blow.holder, *self.targets, *self.strays, *(self.area or ())

    def apply_result(self, table: Referee, result: Result) -> None:
        attack, rule, attacker = self.blow, table.rule(self.rule), table.piece(self.piece)
        targets: list[Target] = list(map(table.piece, self.targets))
        target, hits = None if attack.suppressing else targets[0], count_hits(table, attack, result.degrees)
        if not hits:
            attacker.tell("missed", "misses" if target else "hits nobody", rule, target)
        if self.mishap and result.roll >= self.mishap.roll:
            resolve_mishap(table, attack, self.mishap)
        elif target is None:
            score_hits(table, attack, result, random_targets(attacker, targets, hits), None, rule)
        elif attack.weapon.has(Quality.BLAST) and not hits:
            scatter(table, attack, target)
        elif attack.weapon.has(Quality.BLAST):
            attacker.tell("hit", "hits", rule, target)
            area = None if self.area is None else list(map(table.piece, self.area))
            explode(table, attack, target, area, volley_at(target, attack, result, hits, False))
        else:
            stray_hits = (
                strays(table, attack, result, target, list(map(table.piece, self.strays))) if self.strays else []
            )
            score_hits(table, attack, result, [target] * hits + stray_hits, target, rule)


def refuse_bad_target(wielded: WieldedWeapon, target: Target, called: bool) -> None:
    attacker = wielded.wielder
    if target.has("dead"):
        raise illegal(DEATH, f"{target.name} is already {'dead' if is_character(target) else 'a wreck'}")
    if target in (attacker, wielded.holder):
        raise illegal(PROFILES[Mode.STANDARD].rule, f"{target.name} cannot be the target of its own attack")
    refuse_if_vehicle_blocks(attacker, target, wielded.weapon.is_melee, called)


def prepare_attack(wielded: WieldedWeapon, mode: Mode) -> AttackData:
    """Check that the attack is possible with this weapon and mode, and spend its ammunition."""
    attacker, weapon, profile = wielded.wielder, wielded.weapon, PROFILES[mode]
    if not mode.rate(weapon) or (mode is not Mode.STANDARD and weapon.has(Quality.SPRAY)):
        raise illegal(profile.rule, f"The {spoken(wielded.name)} has no {spoken(mode)} mode")
    if refusal := wielded.why_unusable():
        raise refusal
    if profile.talent and not knows(attacker, profile.talent):
        raise illegal(profile.rule, f"{attacker.name} needs the {profile.rule.title} talent")
    if profile.talent and talents_fail(wielded):
        raise illegal(TALENT_TRAINING, f"{attacker.name} is not trained in the {spoken(wielded.name)}")
    if mode is Mode.LIGHTNING and (weapon.has(Quality.UNBALANCED) or weapon.has(Quality.UNWIELDY)):
        raise illegal(profile.rule, f"The {spoken(wielded.name)} is too clumsy for a Lightning Attack")
    if engaged_with(attacker) and weapon.category not in (Category.MELEE, Category.PISTOL):
        attacker.table.refuse_or_override(attacker, ENGAGED, f"{attacker.name} is in melee, and can fire only a pistol")
    shots = max(1, bonus(attacker, Characteristic.WEAPON_SKILL)) if profile.talent else mode.rate(weapon)
    if not weapon.is_melee:
        shots = spend_shots(wielded, shots)
    if weapon.has(Quality.RECHARGE) and attacker.table.in_combat:
        wielded.holder.gain(wielded.key("recharging"), Quality.RECHARGE.rule, rounds=2)
    if len(attacker.sheet.weapons) > 1 and not wielded.is_mounted and weapon.category is not Category.THROWN:
        attacker.facts.set("wielding", wielded.name)
    return AttackData(attacker.id, wielded.holder.id, wielded.name, weapon, mode, shots, aimed=attacker.has("aiming"))


def roll_to_hit(
    table: Referee,
    shot: AttackTest,
    declared: Sequence[Modifier | None],
    distance: Distance | None = None,
    unaware: bool = False,
) -> None:
    """Roll the attack. `declared` has the modifiers from the command, and the rest are added here."""
    shot = replace(shot, blow=shot.blow.at(table, distance))
    attack = shot.blow
    wielded, targets = attack.wielded_weapon(table), list(map(table.piece, shot.targets))
    attacker, weapon = wielded.wielder, attack.weapon
    modifiers = [*declared, *to_hit(wielded, attack, targets, unaware)]
    attacker.lose("aiming", AIM)
    attacker.lose("supported", COMRADE)
    if weapon.is_melee and is_helpless(targets[0]) and is_character(targets[0]):
        _hit_helpless(table, shot, targets[0])
        return
    situation = attack.situation(table)._replace(distance_squared=distance.squared if distance else None)
    shot = replace(shot, mishap=jams_from(wielded, attack.mode, situation))
    skill = Characteristic.WEAPON_SKILL if weapon.is_melee else Characteristic.BALLISTIC_SKILL
    roll_test(
        table, shot, "attack", skill, modifiers, targets[0] if len(targets) == 1 else None, shot.mishap, situation
    )


def _hit_helpless(table: Referee, shot: AttackTest, target: Target) -> None:
    """Hit a helpless target without a roll. The hit lands on the body unless it is a called shot."""
    degrees = max(1, bonus(table.piece(shot.piece), Characteristic.WEAPON_SKILL))
    attack = replace(shot.blow, location=shot.blow.location or "body")
    score_hits(table, attack, Result(0, 0, degrees), [target] * count_hits(table, attack, degrees), target, HELPLESS)
