"""Dodging, parrying and jinking, which happen after the hit and before the damage."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollwright.engine import DECLINE, Modifier, Name, Origin, Referee, Resume, Rule, Situation, Stat, ask
from rollwright.engine.systems.onlywar.abilities import HIT_STATS
from rollwright.engine.systems.onlywar.attacks.attack_data import Volley
from rollwright.engine.systems.onlywar.character.characteristics import is_comrade, is_vehicle, knows, score
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Talent
from rollwright.engine.systems.onlywar.character.training import item_in_use, weapon_group
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, in_test, roll_test, skill
from rollwright.engine.systems.onlywar.comrades.cohesion import SWEEPING_ORDERS
from rollwright.engine.systems.onlywar.damage.damage_roll import apply_hits
from rollwright.engine.systems.onlywar.damage.force_fields import stopped_by_field
from rollwright.engine.systems.onlywar.movement.prone import while_prone
from rollwright.engine.systems.onlywar.turns.actions import REACTION, can_react, react
from rollwright.engine.systems.onlywar.turns.extra_attacks import offer_counter_attack
from rollwright.engine.systems.onlywar.turns.stances import GUARDED
from rollwright.engine.systems.onlywar.vehicles.occupants import Role, occupants
from rollwright.engine.systems.onlywar.vehicles.operate import ManoeuvreTest, operate
from rollwright.engine.systems.onlywar.weapons.modes import Mode, hits_for
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import (
    WieldedWeapon,
    find_weapon,
    melee_weapons,
)

EVASION = Rule(
    "onlywar.evasion",
    "Evasion",
    "A pass cancels the last hit. Further degrees cancel more hits at the rate that the attack scored them, such as "
    "one per two degrees for semi-auto. To parry a standard attack, the defender must match its degrees.",
    Origin.HOUSE,
)
PARRY_DEGREES = Rule(
    "onlywar.evasion.parry",
    "Degrees to parry a standard attack",
    "The parry needs at least as many degrees as the attack. Alternatively, it needs more degrees, or any pass is "
    "enough.",
    Origin.HOUSE,
    values=("at_least", "more", "any_pass"),
)
PUBLISHED_EVASION = Rule(
    "onlywar.evasion.published", "Evasion as published", "Each degree of success cancels one hit, the last first."
)
JINK = Rule(
    "onlywar.vehicle.jink",
    "Jink",
    "The driver of a moving vehicle can react with an Operate test, minus the vehicle's size modifier. Each degree "
    "cancels one hit.",
)

DODGE, PARRY, JINK_CHOICE = "dodge", "parry", "jink"
_NOT_ITS_OWN = ("", "everyone")
_OUTCOME_WORDS = {DODGE: ("dodged", "dodges"), PARRY: ("parried", "parries"), JINK_CHOICE: ("jinked", "jinks clear of")}


class EvasionPrompt(Resume, frozen=True, tag="evade"):
    """Asks whether to evade a hit, and how. `piece` is the one who reacts: the target, or a vehicle's driver."""

    checks = ("evade", "endure", "operate", *HIT_STATS)

    piece: Name
    volley: Volley

    def is_moot(self, table: Referee) -> bool:
        return not can_react(table.piece(self.piece))

    def resume(self, table: Referee, choice: str) -> None:
        piece: Fighter = table.piece(self.piece)
        wielded = _best_parry(piece) if choice == PARRY else None
        if choice == DECLINE or self.is_moot(table) or (choice == PARRY and wielded is None):
            apply_hits(table, self.volley)
            return
        react(piece)
        shatters = bool(wielded and wielded.weapon.has(Quality.POWER_FIELD))
        test = EvasionTest(piece=piece.id, volley=self.volley, way=choice, shatters=shatters)
        if wielded and knows(piece, Talent.COUNTER_ATTACK):
            test = replace(test, counters_with=wielded.name)
        target, attacker = table.piece(self.volley.target), table.piece(self.volley.blow.attacker)
        if is_vehicle(target):
            operate(table, test, target, Modifier(JINK, -10 * (target.sheet.size - 4), "size"), check="evade")
            return
        # A roll against a hidden piece would be secret, but a player must still see their own dodge.
        against = None if attacker.hidden else attacker
        situation = _situation(wielded)._replace(opposing_item=item_in_use(self.volley.blow.wielded_weapon(table)))
        roll_test(
            table, test, "evade", _characteristic(wielded), _modifiers(piece, wielded), against, situation=situation
        )


class EvasionTest(PendingTest, frozen=True, kw_only=True, tag="evading"):
    """The test to dodge, parry or jink.

    `shatters` is whether the parrying weapon has a power field. `counters_with` is its name, for Counter Attack.
    """

    volley: Volley
    way: str
    shatters: bool = False
    counters_with: Name | None = None

    def involved(self) -> Iterable[str]:
        return self.volley.target, self.volley.blow.attacker, self.volley.blow.holder

    def apply_result(self, table: Referee, result: Result) -> None:
        target, hits = table.piece(self.volley.target), len(self.volley.locations)
        rule, cancelled = self._cancelled(table, result.degrees)
        outcome, verb = _OUTCOME_WORDS[self.way]
        if cancelled >= hits:
            target.tell(outcome, f"{verb} {'the hit' if hits == 1 else 'every hit'}", rule)
        elif cancelled:
            target.tell(outcome, f"{verb} {cancelled} of {hits} hits", rule)
        else:
            target.tell(f"not_{outcome}", f"fails to {self.way}", rule)
        if cancelled and self.shatters:
            _shatter(target, self.volley.blow.wielded_weapon(table))
        if cancelled and self.counters_with:
            offer_counter_attack(find_weapon(target, self.counters_with), table.piece(self.volley.blow.attacker))
        if self.way == JINK_CHOICE:
            ManoeuvreTest(piece=self.piece, vehicle=target.id).apply_result(table, result)
        apply_hits(table, replace(self.volley, locations=self.volley.locations[: max(0, hits - cancelled)]))

    def _cancelled(self, table: Referee, degrees: int) -> tuple[Rule, int]:
        """The rule that applies, and how many hits the test cancels."""
        attack, hits = self.volley.blow, len(self.volley.locations)
        each = 2 if attack.weapon.has(Quality.STORM) else 1
        if self.way == JINK_CHOICE or not table.option(EVASION):
            return JINK if self.way == JINK_CHOICE else PUBLISHED_EVASION, each * hits_for(degrees, 1, hits)
        if self.way == PARRY and degrees < _degrees_to_parry(table, self.volley):
            return EVASION, 0
        return EVASION, each * hits_for(degrees, attack.degrees_per_hit, hits)


def offer_evasion(table: Referee, volley: Volley) -> None:
    """Roll for any force field, and then ask the target whether to evade. If it cannot, apply the hits at once."""
    target, attack, hits = table.piece(volley.target), volley.blow, len(volley.locations)
    if stopped_by_field(table, volley):
        return
    piece, ways = _evasion_choices(target, volley)
    if piece and attack.evadable and can_react(piece):
        attacker = table.piece(attack.attacker)
        source = "" if attacker.hidden else f" from {attacker.name}"
        question = f"{' or '.join(ways).capitalize()} the {'hit' if hits == 1 else f'{hits} hits'}{source}?"
        holds = [target, attacker, table.piece(attack.holder)]
        ask(piece, question, ways, EvasionPrompt(piece.id, volley), holds)
        return
    if piece and not piece.has("dead"):
        piece.note("no_reaction", "cannot react now" if attack.evadable else "cannot evade this attack", REACTION)
    apply_hits(table, volley)


def _evasion_choices(target: Target, volley: Volley) -> tuple[Fighter | None, list[str]]:
    """Who can react and their choices, with the better chance first because that is the default."""
    if is_vehicle(target):
        drivers = occupants(target, Role.DRIVER) if target.has("moving") and not target.has("out_of_control") else []
        return drivers[0] if drivers else None, [JINK_CHOICE]
    if is_comrade(target):
        return None, []
    piece: Fighter = target.table.piece(target.id)
    weapon = volley.blow.weapon
    if not weapon.is_melee or weapon.has(Quality.FLEXIBLE) or (wielded := _best_parry(piece)) is None:
        return piece, [DODGE]
    parry_chance = _chance(piece, wielded) - 10 * (_degrees_to_parry(piece.table, volley) - 1)
    return piece, [PARRY, DODGE] if parry_chance > _chance(piece, None) else [DODGE, PARRY]


def _degrees_to_parry(table: Referee, volley: Volley) -> int:
    """The degrees of success that a parry of this attack needs."""
    if volley.blow.mode is not Mode.STANDARD or not table.option(EVASION):
        return 1
    return {"at_least": volley.degrees, "more": volley.degrees + 1}.get(str(table.option(PARRY_DEGREES)), 1)


def _best_parry(piece: Fighter) -> WieldedWeapon | None:
    if piece.has("frenzied") and not knows(piece, Talent.BATTLE_RAGE):
        return None
    weapons = [wielded for wielded in melee_weapons(piece) if not wielded.weapon.has(Quality.UNWIELDY)]
    return max(
        weapons, key=lambda wielded: (_chance(piece, wielded), wielded.weapon.has(Quality.POWER_FIELD)), default=None
    )


def _characteristic(parrying: WieldedWeapon | None) -> Characteristic:
    return Characteristic.WEAPON_SKILL if parrying else Characteristic.AGILITY


def _modifiers(piece: Fighter, parrying: WieldedWeapon | None) -> list[Modifier]:
    modifiers = (
        skill(piece, PARRY if parrying else DODGE),
        while_prone(piece, -20),
        Modifier(GUARDED, +10) if piece.has("guarded") else None,
        Modifier(SWEEPING_ORDERS, +10, "Covering Fire") if piece.has("covered") and not parrying else None,
    )
    return list(filter(None, modifiers))


def _situation(parrying: WieldedWeapon | None) -> Situation:
    if parrying is None:
        return Situation()
    words = (parrying.name, parrying.weapon.category, parrying.weapon.group or "", weapon_group(parrying) or "")
    return Situation(words, item=item_in_use(parrying))


def _chance(piece: Fighter, parrying: WieldedWeapon | None) -> int:
    """The target number from the character's own skill and abilities, to choose the best way to evade."""
    characteristic, modifiers = _characteristic(parrying), _modifiers(piece, parrying)
    situation = in_test(piece, characteristic, modifiers, _situation(parrying))
    stat = Stat("evade", piece, score(piece, characteristic), None, situation, modifiers)
    # House rules and one-off modifiers do not change which way is chosen.
    return stat.value - sum(
        each.value for each in stat.modifiers if each.source in _NOT_ITS_OWN and not each.suppressed
    )


def _shatter(parrier: Target, wielded: WieldedWeapon) -> None:
    """A power field may destroy the weapon that it parries."""
    if (
        not (wielded.is_bare_handed or wielded.is_natural)
        and not (wielded.weapon.has(Quality.POWER_FIELD) or wielded.weapon.has(Quality.FORCE))
        and parrier.roll("effect", 1, 100)[0] >= 26
    ):
        wielded.holder.gain(wielded.key("destroyed"), Quality.POWER_FIELD.rule)
