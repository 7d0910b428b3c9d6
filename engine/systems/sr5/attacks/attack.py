"""Declaring an attack."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rollwright.engine import (
    GM,
    Distance,
    Length,
    Modifier,
    Moment,
    Name,
    Referee,
    Rule,
    forget_retake,
    illegal,
    invalid,
)
from rollwright.engine.systems.sr5.attacks.aiming import accuracy, pool_for, setting_of, shot_modifiers
from rollwright.engine.systems.sr5.attacks.attack_data import SPELL, Blow, Choke, Force, Plight, Step
from rollwright.engine.systems.sr5.attacks.defence import DEFENCE, Attacking
from rollwright.engine.systems.sr5.attacks.defence_table import CHOKE, Percentage, reach_with
from rollwright.engine.systems.sr5.attacks.situations import (
    CALLED_SHOT,
    MELEE_WOUNDED,
    Circumstance,
    Circumstances,
    in_melee,
    is_called,
    melee_environment,
)
from rollwright.engine.systems.sr5.attacks.zones import lift_zone
from rollwright.engine.systems.sr5.character.attributes import Limit
from rollwright.engine.systems.sr5.character.penalties import distractions, injuries, is_running
from rollwright.engine.systems.sr5.character.sheets import Character, Runner
from rollwright.engine.systems.sr5.checks.pools import attempt, push_next, refuse_if_untrained
from rollwright.engine.systems.sr5.turns.actions import Cost, Deed, is_late, lose_aim, take_action
from rollwright.engine.systems.sr5.turns.initiative_score import interrupt
from rollwright.engine.systems.sr5.weapons.ammunition import fire_rounds
from rollwright.engine.systems.sr5.weapons.bands import fires_shot
from rollwright.engine.systems.sr5.weapons.environment import Column, Environment, rows_in
from rollwright.engine.systems.sr5.weapons.modes import MODES, Mode, choose_mode
from rollwright.engine.systems.sr5.weapons.profile import BLASTS, Selector, Weapon
from rollwright.engine.systems.sr5.weapons.ranges import range_row, require_reach
from rollwright.engine.systems.sr5.weapons.recoil import kick, steady

ATTACK = Rule("sr5.attack", "Attack", "Roll the weapon's skill + Agility. A melee attack is a Complex Action.")
INTERCEPT = Rule(
    "sr5.intercept",
    "Intercept",
    "An interrupt for 5 makes a melee attack on one who passes or breaks away, once in that Action Phase.",
)


class Attack(Deed, frozen=True, kw_only=True, tag="attack"):
    """Attack with a weapon, or `unarmed`. State only what the table does not know; the rest is applied unasked.

    `cover` is the percentage of the target that is hidden, and `edge` pushes the limit.
    """

    checks = ("attack", "defence", "soak")

    target: Name
    weapon: Name
    mode: Mode | None = None
    distance: Length | None = None
    environment: Environment = Environment()
    target_environment: Environment = Environment()
    cover: Percentage | None = None
    situation: Circumstances = ()
    target_situation: Annotated[tuple[Plight, ...], Meta(max_length=20)] = ()
    edge: bool = False
    force: Annotated[int, Meta(ge=1, le=200)] | None = None
    choke: Choke | None = None
    intercept: bool = False

    def interrupts(self, table: Referee, actor: Runner) -> bool:
        return is_late(actor) or (self.intercept and table.in_combat)

    def do(self, table: Referee, actor: Runner) -> None:
        target, weapon = table.find(self.target, Character), actor.sheet.weapon(self.weapon)
        mode = choose_mode(self.weapon, weapon, self.mode)
        self._refuse_the_impossible(actor, target, weapon)
        self._take_actions(actor, weapon, mode)
        distance = Distance.between(table, actor.at, target.at, self.distance)
        rows, spell = rows_in(table, self.environment), (self.force or actor.sheet.magic) * weapon.is_spell
        rounds = 1
        modifiers: list[Modifier | None]
        if weapon.is_melee:
            require_reach(actor, target, distance, reach_with(actor, weapon))
            theirs = rows_in(table, self.environment, self.target_environment)
            modifiers = [*in_melee(actor, target, self.situation), *melee_environment(actor, rows, target, theirs)]
            modifiers += [*injuries(actor, MELEE_WOUNDED), *distractions(actor)]
        elif weapon.is_spell:
            del rows[Column.WIND]
            modifiers = [*shot_modifiers(actor, weapon, rows, distance, self.situation, False)]
        else:
            rows[Column.RANGE] = range_row(actor, self.weapon, weapon, distance)
            rounds = fire_rounds(actor, self.weapon, weapon, MODES[mode].rounds)
            full_auto = MODES[mode].selector is Selector.FA
            modifiers = [*shot_modifiers(actor, weapon, rows, distance, self.situation, full_auto)]
            modifiers.append(kick(actor, weapon, rounds, mode is not Mode.SINGLE))
        limit = Limit(spell, "Force") if weapon.is_spell else accuracy(actor, weapon)
        lose_aim(actor)
        if self.edge:
            push_next(actor, "attack")
        setting = setting_of(self.weapon, weapon, mode.value, rows, distance)
        blow = replace(self._blow(actor, weapon, spell), setting=setting, rounds=rounds)
        trial, pool = Attacking(piece=actor.id, blow=blow), pool_for(actor, self.weapon, weapon)
        attempt(table, trial, "attack", pool, modifiers, limit, None, target, setting.situation)

    def _refuse_the_impossible(self, actor: Runner, target: Runner, weapon: Weapon) -> None:
        if target is actor:
            raise illegal(ATTACK, f"{actor.name} needs another to attack")
        refuse_if_untrained(actor, weapon.skill)
        if self.force and not weapon.is_spell:
            raise invalid(f"the {self.weapon} is no spell", "force")
        if weapon.is_spell and not 0 < (self.force or actor.sheet.magic) <= 2 * actor.sheet.magic:
            raise illegal(SPELL, f"{actor.name} has too little Magic for that")
        if self.choke and not fires_shot(weapon):
            raise illegal(CHOKE, f"The {self.weapon} is no shotgun with flechettes")
        if self.intercept and not weapon.is_melee:
            raise illegal(INTERCEPT, "Only a melee attack can intercept")
        if Plight.UNAWARE in self.target_situation and actor.table.seat != GM:
            raise illegal(DEFENCE, "Only the GM may say that a target is unaware")

    def _take_actions(self, actor: Runner, weapon: Weapon, mode: Mode) -> None:
        if is_called(self.situation):
            take_action(actor, Cost.FREE, aiming=True)
        if self.intercept:
            _once_out_of_turn(actor)
            interrupt(actor, 5, INTERCEPT)
            forget_retake(actor)
            lift_zone(actor)
            steady(actor)
        elif weapon.is_melee or weapon.is_spell:
            take_action(actor, Cost.COMPLEX, attack=True)
        else:
            take_action(actor, MODES[mode].cost, attack=True, firing=not weapon.is_carried)

    def _blow(self, actor: Runner, weapon: Weapon, spell: int) -> Blow:
        force = Force.of(actor, self.weapon, weapon, spell)
        if Circumstance.VITALS in self.situation:
            force = replace(force, steps=(*force.steps, Step(CALLED_SHOT.id, +2, "vitals")))
        return Blow(
            actor.id,
            self.target,
            force,
            reach=reach_with(actor, weapon) if weapon.is_melee else None,
            touch=weapon.is_melee and Circumstance.TOUCH_ONLY in self.situation,
            charge=weapon.is_melee and is_running(actor),
            choke=self.choke or (Choke.NARROW if fires_shot(weapon) else None),
            cover=self.cover,
            plights=(*self.target_situation, *[Plight.IN_AREA] * (weapon.category in BLASTS)),
        )


def _once_out_of_turn(actor: Runner) -> None:
    table = actor.table
    if table.in_combat:
        earlier = table.facts.get("interceptors", tuple[str, ...]) or ()
        if actor.is_acting or actor.id in earlier:
            table.refuse_or_override(actor, INTERCEPT, f"{actor.name} may intercept once in another's Action Phase")
        table.facts.set("interceptors", (*earlier, actor.id), until=Moment.ROUND_END)
