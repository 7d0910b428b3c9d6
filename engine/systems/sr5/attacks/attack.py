"""The attack command and the attacker's roll. The hits then go to `defence.PendingAttack`."""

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
from rollwright.engine.systems.sr5.abilities import HIT_STATS
from rollwright.engine.systems.sr5.attacks.aiming import accuracy, attack_context, pool_for, shot_modifiers
from rollwright.engine.systems.sr5.attacks.attack_data import (
    SPELL,
    AttackData,
    Choke,
    DamageProfile,
    DamageTerm,
    TargetSituation,
)
from rollwright.engine.systems.sr5.attacks.defence import DEFENCE, PendingAttack
from rollwright.engine.systems.sr5.attacks.defence_table import CHOKE, Percentage, reach_with
from rollwright.engine.systems.sr5.attacks.situations import (
    CALLED_SHOT,
    MELEE_WOUNDED,
    AttackerSituation,
    AttackerSituations,
    is_called_shot,
    melee_environment,
    melee_modifiers,
)
from rollwright.engine.systems.sr5.attacks.zones import end_zone
from rollwright.engine.systems.sr5.character.attributes import Limit
from rollwright.engine.systems.sr5.character.penalties import action_modifiers, injury_modifiers, is_running
from rollwright.engine.systems.sr5.character.sheets import Character, CharacterPiece
from rollwright.engine.systems.sr5.checks.pools import push_next, refuse_if_untrained, roll_test
from rollwright.engine.systems.sr5.turns.actions import (
    ActionCost,
    CharacterAction,
    is_acting_after_delay,
    lose_aim,
    take_action,
)
from rollwright.engine.systems.sr5.turns.initiative_score import interrupt
from rollwright.engine.systems.sr5.weapons.ammunition import fire_rounds
from rollwright.engine.systems.sr5.weapons.bands import fires_flechettes
from rollwright.engine.systems.sr5.weapons.environment import Column, Environment, environment_rows
from rollwright.engine.systems.sr5.weapons.modes import MODES, Mode, choose_mode
from rollwright.engine.systems.sr5.weapons.profile import BLASTS, Selector, Weapon
from rollwright.engine.systems.sr5.weapons.ranges import range_row, require_reach
from rollwright.engine.systems.sr5.weapons.recoil import apply_recoil, reset_recoil

ATTACK = Rule("sr5.attack", "Attack", "Roll the weapon's skill + Agility. A melee attack is a Complex Action.")
INTERCEPT = Rule(
    "sr5.intercept",
    "Intercept",
    "For 5 initiative, a character can interrupt to make a melee attack on someone who moves past or breaks away. It "
    "can do so once in each Action Phase of another character.",
)


class Attack(CharacterAction, frozen=True, kw_only=True, tag="attack"):
    """Attack with a weapon, or `unarmed`. Wounds, recoil, range and the scene's conditions are applied for you.

    `cover` is the percentage of the target that is hidden. `edge` spends a point to push the limit.
    """

    checks = ("attack", "defence", "soak", *HIT_STATS)

    target: Name
    weapon: Name
    mode: Mode | None = None
    distance: Length | None = None
    environment: Environment = Environment()
    target_environment: Environment = Environment()
    cover: Percentage | None = None
    situation: AttackerSituations = ()
    target_situation: Annotated[tuple[TargetSituation, ...], Meta(max_length=20)] = ()
    edge: bool = False
    force: Annotated[int, Meta(ge=1, le=200)] | None = None
    choke: Choke | None = None
    intercept: bool = False

    def interrupts(self, table: Referee, actor: CharacterPiece) -> bool:
        return is_acting_after_delay(actor) or (self.intercept and table.in_combat)

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        target, weapon = table.find(self.target, Character), actor.sheet.weapon(self.weapon)
        mode = choose_mode(self.weapon, weapon, self.mode)
        self._refuse_if_impossible(actor, target, weapon)
        self._take_actions(actor, weapon, mode)
        distance = Distance.between(table, actor.at, target.at, self.distance)
        rows = environment_rows(table, self.environment)
        spell = (self.force or actor.sheet.magic) if weapon.is_spell else 0
        rounds = 1
        modifiers: list[Modifier | None]
        if weapon.is_melee:
            require_reach(actor, target, distance, reach_with(actor, weapon))
            theirs = environment_rows(table, self.environment, self.target_environment)
            modifiers = [
                *melee_modifiers(actor, target, self.situation),
                *melee_environment(actor, rows, target, theirs),
            ]
            modifiers += [*injury_modifiers(actor, MELEE_WOUNDED), *action_modifiers(actor)]
        elif weapon.is_spell:
            del rows[Column.WIND]
            modifiers = [*shot_modifiers(actor, weapon, rows, distance, self.situation, False)]
        else:
            rows[Column.RANGE] = range_row(actor, self.weapon, weapon, distance)
            rounds = fire_rounds(actor, self.weapon, weapon, MODES[mode].rounds)
            full_auto = MODES[mode].selector is Selector.FA
            modifiers = [*shot_modifiers(actor, weapon, rows, distance, self.situation, full_auto)]
            modifiers.append(apply_recoil(actor, weapon, rounds, mode is not Mode.SINGLE))
        limit = Limit(spell, "Force") if weapon.is_spell else accuracy(actor, weapon)
        lose_aim(actor)
        if self.edge:
            push_next(actor, "attack")
        context = attack_context(self.weapon, weapon, mode.value, rows, distance)
        attack = replace(self._attack_data(actor, weapon, spell), setting=context, rounds=rounds)
        pending, pool = PendingAttack(piece=actor.id, blow=attack), pool_for(actor, self.weapon, weapon)
        roll_test(table, pending, "attack", pool, modifiers, limit, None, target, context.situation)

    def _refuse_if_impossible(self, actor: CharacterPiece, target: CharacterPiece, weapon: Weapon) -> None:
        if target is actor:
            raise illegal(ATTACK, f"{actor.name} cannot attack themselves. Choose another target")
        refuse_if_untrained(actor, weapon.skill)
        if self.force and not weapon.is_spell:
            raise invalid(f"the {self.weapon} is not a spell, so leave out the force", "force")
        if weapon.is_spell and not 0 < (self.force or actor.sheet.magic) <= 2 * actor.sheet.magic:
            raise illegal(SPELL, f"{actor.name} has too little Magic. A spell's Force must be from 1 to twice Magic")
        if self.choke and not fires_flechettes(weapon):
            raise illegal(CHOKE, f"The {self.weapon} is not a shotgun with flechettes, so leave out the choke")
        if self.intercept and not weapon.is_melee:
            raise illegal(INTERCEPT, "Only a melee attack can intercept")
        if TargetSituation.UNAWARE in self.target_situation and actor.table.seat != GM:
            raise illegal(DEFENCE, "Only the GM may say that a target is unaware")

    def _take_actions(self, actor: CharacterPiece, weapon: Weapon, mode: Mode) -> None:
        if is_called_shot(self.situation):
            take_action(actor, ActionCost.FREE, aiming=True)
        if self.intercept:
            _record_intercept(actor)
            interrupt(actor, 5, INTERCEPT)
            forget_retake(actor)
            end_zone(actor)
            reset_recoil(actor)
        elif weapon.is_melee or weapon.is_spell:
            take_action(actor, ActionCost.COMPLEX, attack=True)
        else:
            take_action(actor, MODES[mode].cost, attack=True, firing=not weapon.is_carried)

    def _attack_data(self, actor: CharacterPiece, weapon: Weapon, spell: int) -> AttackData:
        damage = DamageProfile.of(actor, self.weapon, weapon, spell)
        if AttackerSituation.VITALS in self.situation:
            damage = replace(damage, steps=(*damage.steps, DamageTerm(CALLED_SHOT.id, +2, "vitals")))
        return AttackData(
            actor.id,
            self.target,
            damage,
            reach=reach_with(actor, weapon) if weapon.is_melee else None,
            touch=weapon.is_melee and AttackerSituation.TOUCH_ONLY in self.situation,
            charge=weapon.is_melee and is_running(actor),
            choke=self.choke or (Choke.NARROW if fires_flechettes(weapon) else None),
            cover=self.cover,
            plights=(*self.target_situation, *([TargetSituation.IN_AREA] if weapon.category in BLASTS else [])),
        )


def _record_intercept(actor: CharacterPiece) -> None:
    table = actor.table
    if table.in_combat:
        earlier = table.facts.get("interceptors", tuple[str, ...]) or ()
        if actor.is_acting or actor.id in earlier:
            table.refuse_or_override(
                actor,
                INTERCEPT,
                f"{actor.name} can intercept only during another character's Action Phase, and only once",
            )
        table.facts.set("interceptors", (*earlier, actor.id), until=Moment.ROUND_END)
