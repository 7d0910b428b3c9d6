"""What every attack shares: readying the weapon, the test to hit, and what follows from it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rollwright.engine import Distance, Modifier, Name, Referee, Situation, illegal, spoken
from rollwright.engine.systems.onlywar.attacks.areas import explode, scatter
from rollwright.engine.systems.onlywar.attacks.attack_data import Blow
from rollwright.engine.systems.onlywar.attacks.hit_count import at_random, hits_of, strike, volley_at
from rollwright.engine.systems.onlywar.attacks.into_melee import strays
from rollwright.engine.systems.onlywar.attacks.to_hit import COMRADE, to_hit
from rollwright.engine.systems.onlywar.character.characteristics import bonus, is_character, knows
from rollwright.engine.systems.onlywar.character.conditions import DEATH, HELPLESS, is_helpless
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.character.terms import Category, Characteristic
from rollwright.engine.systems.onlywar.character.training import TALENT_TRAINING, talents_fail
from rollwright.engine.systems.onlywar.checks.d100 import Mishap, Result, Trial, attempt
from rollwright.engine.systems.onlywar.turns.actions import AIM
from rollwright.engine.systems.onlywar.turns.engagement import ENGAGED, engaged_with
from rollwright.engine.systems.onlywar.vehicles.occupants import refuse_if_shut_off
from rollwright.engine.systems.onlywar.weapons.ammunition import spend_shots
from rollwright.engine.systems.onlywar.weapons.jams import jams_from
from rollwright.engine.systems.onlywar.weapons.mishaps import suffer_mishap
from rollwright.engine.systems.onlywar.weapons.modes import PROFILES, Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import Arm


class Shot(Trial, frozen=True, kw_only=True, tag="shot"):
    """`strays` are the others in the target's melee, and `area` those declared to be in its blast."""

    blow: Blow
    rule: str
    targets: tuple[Name, ...]
    strays: tuple[Name, ...] = ()
    area: tuple[Name, ...] | None = None
    mishap: Mishap | None = None

    def involved(self) -> Iterable[str]:
        return self.blow.holder, *self.targets, *self.strays, *(self.area or ())

    def settle(self, table: Referee, result: Result) -> None:
        blow, rule, attacker = self.blow, table.rule(self.rule), table.piece(self.piece)
        targets: list[Target] = list(map(table.piece, self.targets))
        target, hits = None if blow.suppressing else targets[0], hits_of(table, blow, result.degrees)
        if not hits:
            attacker.tell("missed", "misses" if target else "hits nobody", rule, target)
        if self.mishap and result.roll >= self.mishap.roll:
            suffer_mishap(table, blow, self.mishap)
        elif target is None:
            strike(table, blow, result, at_random(attacker, targets, hits), None, rule)
        elif blow.weapon.has(Quality.BLAST) and not hits:
            scatter(table, blow, target)
        elif blow.weapon.has(Quality.BLAST):
            attacker.tell("hit", "hits", rule, target)
            area = None if self.area is None else list(map(table.piece, self.area))
            explode(table, blow, target, area, volley_at(target, blow, result, hits, False))
        else:
            wide = strays(table, blow, result, target, list(map(table.piece, self.strays))) if self.strays else []
            strike(table, blow, result, [target] * hits + wide, target, rule)


def refuse_bad_target(arm: Arm, target: Target, called: bool) -> None:
    attacker = arm.wielder
    if target.has("dead"):
        raise illegal(DEATH, f"{target.name} is already {'dead' if is_character(target) else 'a wreck'}")
    if target in (attacker, arm.holder):
        raise illegal(PROFILES[Mode.STANDARD].rule, f"{target.name} cannot be the target of its own attack")
    refuse_if_shut_off(attacker, target, arm.weapon.is_melee, called)


def load(arm: Arm, mode: Mode) -> Blow:
    """Refuse an attack that the weapon or its wielder cannot make, or spend its ammunition."""
    attacker, weapon, profile = arm.wielder, arm.weapon, PROFILES[mode]
    if not mode.rate(weapon) or (mode is not Mode.STANDARD and weapon.has(Quality.SPRAY)):
        raise illegal(profile.rule, f"The {arm.name} has no {spoken(mode)} mode")
    if fault := arm.fault():
        raise fault
    if profile.talent and not knows(attacker, profile.talent):
        raise illegal(profile.rule, f"{attacker.name} does not have that talent")
    if profile.talent and talents_fail(arm):
        raise illegal(TALENT_TRAINING, f"{attacker.name} is not trained in the {arm.name}")
    if mode is Mode.LIGHTNING and (weapon.has(Quality.UNBALANCED) or weapon.has(Quality.UNWIELDY)):
        raise illegal(profile.rule, f"The {arm.name} is too clumsy for that")
    if engaged_with(attacker) and weapon.category not in (Category.MELEE, Category.PISTOL):
        attacker.table.refuse_or_override(attacker, ENGAGED, f"{attacker.name} is in melee, and can fire only a pistol")
    shots = max(1, bonus(attacker, Characteristic.WEAPON_SKILL)) if profile.talent else mode.rate(weapon)
    if not weapon.is_melee:
        shots = spend_shots(arm, shots)
    if weapon.has(Quality.RECHARGE) and attacker.table.in_combat:
        arm.holder.gain(arm.key("recharging"), Quality.RECHARGE.rule, rounds=2)
    if len(attacker.sheet.weapons) > 1 and not arm.is_mounted and weapon.category is not Category.THROWN:
        attacker.facts.set("wielding", arm.name)
    return Blow(attacker.id, arm.holder.id, arm.name, weapon, mode, shots, aimed=attacker.has("aiming"))


def roll_to_hit(
    table: Referee,
    shot: Shot,
    declared: Sequence[Modifier | None],
    distance: Distance | None = None,
    unaware: bool = False,
) -> None:
    """`declared` are the modifiers that come from the command itself."""
    blow = shot.blow
    arm, targets = blow.arm(table), list(map(table.piece, shot.targets))
    attacker, weapon = arm.wielder, blow.weapon
    modifiers = [*declared, *to_hit(arm, blow, targets, unaware)]
    attacker.lose("aiming", AIM)
    attacker.lose("supported", COMRADE)
    if weapon.is_melee and is_helpless(targets[0]) and is_character(targets[0]):
        _hit_helpless(table, shot, targets[0])
        return
    shot = replace(shot, mishap=jams_from(arm, blow.mode))
    words = (arm.name, weapon.category, weapon.group or "", "melee" if weapon.is_melee else "ranged")
    using = (blow.mode, *["suppress"] * blow.suppressing)
    situation = Situation(
        (*words, *["mounted"] * arm.is_mounted), blow.band, distance.squared if distance else None, using
    )
    skill = Characteristic.WEAPON_SKILL if weapon.is_melee else Characteristic.BALLISTIC_SKILL
    attempt(table, shot, "attack", skill, modifiers, targets[0] if len(targets) == 1 else None, shot.mishap, situation)


def _hit_helpless(table: Referee, shot: Shot, target: Target) -> None:
    """With no roll to place it, it lands on the body unless it was called."""
    degrees = max(1, bonus(table.piece(shot.piece), Characteristic.WEAPON_SKILL))
    blow = replace(shot.blow, location=shot.blow.location or "body")
    strike(table, blow, Result(0, 0, degrees), [target] * hits_of(table, blow, degrees), target, HELPLESS)
