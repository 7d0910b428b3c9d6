"""The steps that every attack shares: preparing the weapon, rolling to hit, and applying the result."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rollwright.engine import Distance, Modifier, Name, Referee, illegal, spoken
from rollwright.engine.systems.onlywar.attacks.areas import explode, explode_at, scatter, scatter_distance
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData
from rollwright.engine.systems.onlywar.attacks.circumstances import attack_words, team_words
from rollwright.engine.systems.onlywar.attacks.hit_count import (
    count_hits,
    random_targets,
    score_hits,
    spread_hits,
    volley_at,
)
from rollwright.engine.systems.onlywar.attacks.into_melee import strays
from rollwright.engine.systems.onlywar.attacks.to_hit import COMRADE, to_hit
from rollwright.engine.systems.onlywar.character.characteristics import bonus, is_character, knows
from rollwright.engine.systems.onlywar.character.conditions import DEATH, HELPLESS, is_helpless
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.character.terms import Category, Characteristic, Talent, Trait
from rollwright.engine.systems.onlywar.character.training import TALENT_TRAINING, talents_fail
from rollwright.engine.systems.onlywar.checks.d100 import Mishap, PendingTest, Result, roll_test
from rollwright.engine.systems.onlywar.turns.actions import AIM
from rollwright.engine.systems.onlywar.turns.engagement import ENGAGED, engaged_with
from rollwright.engine.systems.onlywar.turns.extra_attacks import offer_furious_assault
from rollwright.engine.systems.onlywar.vehicles.occupants import refuse_if_vehicle_blocks
from rollwright.engine.systems.onlywar.weapons.ammunition import spend_shots
from rollwright.engine.systems.onlywar.weapons.haywire import is_powered, refuse_if_haywire
from rollwright.engine.systems.onlywar.weapons.jams import always_jams, jams_from
from rollwright.engine.systems.onlywar.weapons.mishaps import resolve_mishap
from rollwright.engine.systems.onlywar.weapons.modes import PROFILES, Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.settings import as_used
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon


class AttackTest(PendingTest, frozen=True, kw_only=True, tag="shot"):
    """The roll to hit, in melee or at range.

    `strays` lists the others in the target's melee. `area` lists those whom the command said the blast catches.
    `spread` lists the neighbours who share a burst. With a `point`, there is no target.
    """

    blow: AttackData
    rule: str
    targets: tuple[Name, ...]
    strays: tuple[Name, ...] = ()
    area: tuple[Name, ...] | None = None
    mishap: Mishap | None = None
    spread: tuple[Name, ...] = ()
    point: tuple[int, ...] | None = None

    def involved(self) -> Iterable[str]:
        return self.blow.holder, *self.targets, *self.strays, *self.spread, *(self.area or ())

    def apply_result(self, table: Referee, result: Result) -> None:
        attack, rule, attacker = self.blow, table.rule(self.rule), table.piece(self.piece)
        targets: list[Target] = list(map(table.piece, self.targets))
        target = None if attack.suppressing or self.point else targets[0]
        if not (hits := count_hits(table, attack, result.degrees)):
            attacker.tell("missed", "hits nobody" if attack.suppressing else "misses", rule, target)
        if self.mishap and (result.roll >= self.mishap.roll or (not result.passed and always_jams(attack.weapon))):
            resolve_mishap(table, attack, self.mishap)
        elif attack.suppressing:
            score_hits(table, attack, result, random_targets(attacker, targets, hits), None, rule)
        elif target is None or attack.weapon.is_blast:
            self._explode(table, result, target, hits)
        else:
            stray_hits = (
                strays(table, attack, result, target, list(map(table.piece, self.strays))) if self.strays else []
            )
            victims = spread_hits([target, *map(table.piece, self.spread)], hits)
            score_hits(table, attack, result, victims + stray_hits, target, rule)
            if hits and attack.mode is Mode.ALL_OUT:
                offer_furious_assault(attack.wielded_weapon(table), target)

    def _explode(self, table: Referee, result: Result, target: Target | None, hits: int) -> None:
        attack, attacker = self.blow, table.piece(self.piece)
        if metres := scatter_distance(attacker, attack, target, hit=bool(hits)):
            scatter(table, attack, target, self.point, metres)
            return
        attacker.tell("hit", "hits" if target else "hits the spot", table.rule(self.rule), target)
        area = None if self.area is None else list(map(table.piece, self.area))
        if target:
            explode(table, attack, target, area, volley_at(target, attack, result, hits, False))
        else:
            explode_at(table, attack, self.point, area)


def refuse_bad_target(wielded: WieldedWeapon, target: Target, called: bool) -> None:
    attacker = wielded.wielder
    if target.has("dead"):
        raise illegal(DEATH, f"{target.name} is already {'dead' if is_character(target) else 'a wreck'}")
    if target in (attacker, wielded.holder):
        raise illegal(PROFILES[Mode.STANDARD].rule, f"{target.name} cannot be the target of its own attack")
    refuse_if_vehicle_blocks(attacker, target, wielded.weapon.is_melee, called)


def prepare_attack(wielded: WieldedWeapon, mode: Mode, words: Sequence[str] = ()) -> AttackData:
    """Check that the attack is possible with this weapon and mode, and spend its ammunition.

    `words` are what the command adds to `AttackData.words`.
    """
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
    _refuse_unfit(wielded)
    table = attacker.table
    attack = AttackData(attacker.id, wielded.holder.id, wielded.name, weapon, mode, aimed=attacker.has("aiming"))
    attack = attack.with_words(table, *words, *attack_words(wielded), *_use_vengeance(wielded, mode))
    situation = attack.situation(table)
    weapon = as_used(wielded, situation)
    shots = max(1, bonus(attacker, Characteristic.WEAPON_SKILL)) if profile.talent else mode.rate(weapon)
    if not weapon.is_melee:
        shots = spend_shots(wielded, shots, situation)
    if weapon.has(Quality.RECHARGE) and table.in_combat:
        wielded.holder.gain(wielded.key("recharging"), Quality.RECHARGE.rule, rounds=2)
    if len(attacker.sheet.weapons) > 1 and not wielded.is_mounted and weapon.category is not Category.THROWN:
        attacker.facts.set("wielding", wielded.name)
    return replace(attack, weapon=weapon, shots=shots)


def _refuse_unfit(wielded: WieldedWeapon) -> None:
    attacker, weapon, name = wielded.wielder, wielded.weapon, spoken(wielded.name)
    is_simple = weapon.category in (Category.MELEE, Category.THROWN) or weapon.has(Quality.OGRYN_PROOF)
    if not is_simple and knows(attacker, Trait.CLUMSY):
        attacker.table.refuse_or_override(attacker, Trait.CLUMSY.rule, f"{attacker.name} is too clumsy for the {name}")
    if is_powered(wielded):
        refuse_if_haywire(attacker, wielded.holder, f"The {name}")


def _use_vengeance(wielded: WieldedWeapon, mode: Mode) -> list[str]:
    if not (wielded.wielder.has("vengeance") and mode is Mode.STANDARD and not wielded.weapon.is_melee):
        return []
    wielded.wielder.lose("vengeance", Talent.EYE_OF_VENGEANCE.rule)
    return ["vengeance"]


def roll_to_hit(
    table: Referee,
    shot: AttackTest,
    declared: Sequence[Modifier | None],
    distance: Distance | None = None,
    unaware: bool = False,
) -> None:
    """Roll the attack. `declared` has the modifiers from the command, and the rest are added here."""
    wielded, targets = shot.blow.wielded_weapon(table), list(map(table.piece, shot.targets))
    attack = shot.blow.at(table, distance).with_words(table, *team_words(wielded.wielder, targets))
    shot = replace(shot, blow=attack)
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
