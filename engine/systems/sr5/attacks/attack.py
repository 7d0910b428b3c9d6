"""The attack command and the attacker's roll. The hits then go to `defence.PendingAttack`."""

from collections.abc import Sequence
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
    Names,
    Position,
    Referee,
    Rule,
    forget_retake,
    illegal,
    invalid,
    position,
)
from rollwright.engine.systems.sr5.abilities import HIT_STATS
from rollwright.engine.systems.sr5.attacks.aiming import accuracy, attack_context, pool_for, shot_modifiers
from rollwright.engine.systems.sr5.attacks.areas import HITS_TO_LAND, Area
from rollwright.engine.systems.sr5.attacks.attack_data import (
    SPELL,
    AttackData,
    Choke,
    DamageProfile,
    DamageTerm,
    TargetSituation,
)
from rollwright.engine.systems.sr5.attacks.blasts import BLAST
from rollwright.engine.systems.sr5.attacks.defence import DEFENCE, PendingAttacks
from rollwright.engine.systems.sr5.attacks.defence_table import CHOKE, Percentage, reach_with
from rollwright.engine.systems.sr5.attacks.grenades import PendingThrow, Trigger, blast_of
from rollwright.engine.systems.sr5.attacks.multiple import find_targets, refuse_if_too_many, share_rounds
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
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.checks.pools import (
    SPLIT,
    HitsNeeded,
    PlannedRoll,
    push_next,
    refuse_if_untrained,
    roll_test,
)
from rollwright.engine.systems.sr5.checks.split import roll_split
from rollwright.engine.systems.sr5.magic.invisibility import UNSEEN, cannot_see
from rollwright.engine.systems.sr5.turns.actions import (
    ActionCost,
    CharacterAction,
    is_acting_after_delay,
    lose_aim,
    take_action,
)
from rollwright.engine.systems.sr5.turns.initiative_score import interrupt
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

    `cover` is the percentage of the target that is hidden. `edge` spends a point to push the limit. To split the pool,
    list `targets` in place of `target`; a `second_weapon` in the off hand makes the second of two attacks. An explosive
    can be aimed at a `point`, and has a `trigger`.
    """

    checks = ("attack", "defence", "soak", *HIT_STATS)

    target: Name | None = None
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
    targets: Names = ()
    second_weapon: Name | None = None
    point: Position | None = None
    trigger: Trigger | None = None

    def interrupts(self, table: Referee, actor: CharacterPiece) -> bool:
        return is_acting_after_delay(actor) or (self.intercept and table.in_combat)

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        targets, weapon = find_targets(table, self.target, self.targets), actor.sheet.weapon(self.weapon)
        mode = choose_mode(self.weapon, weapon, self.mode)
        self._refuse_if_impossible(actor, targets, weapon)
        if weapon.explodes:
            self._throw(actor, targets, weapon, mode)
            return
        names = self._weapons(actor, len(targets), mode)
        if len(targets) > 1:
            refuse_if_too_many(actor, names)
            take_action(actor, ActionCost.FREE, aiming=True)
        self._take_actions(actor, weapon, mode)
        rounds, recoil = self._fire(actor, names, mode)
        attacks = [
            self._plan(actor, name, mode, target, target.at, fired, recoil)
            for name, target, fired in zip(names, targets, rounds, strict=True)
        ]
        self._get_ready(actor)
        pending = PendingAttacks(piece=actor.id, blows=tuple(attack for attack, _ in attacks))
        roll_split(table, pending, "attack", [plan for _, plan in attacks])

    def _throw(self, actor: CharacterPiece, targets: Sequence[CharacterPiece], weapon: Weapon, mode: Mode) -> None:
        """Throw or launch an explosive. Any `targets` are those who stand on the spot, so the pool is not split."""
        table, trigger = actor.table, self.trigger or Trigger.usual_for(weapon)
        if MODES[mode].rounds > 1 or self.second_weapon or is_called_shot(self.situation):
            raise illegal(BLAST, "Explosives are thrown or fired one at a time, and cannot make a called shot")
        area = Area.at(actor, position(table, self.point, "point"), targets)
        if trigger is Trigger.WIRELESS:
            take_action(actor, ActionCost.FREE, aiming=True)
        self._take_actions(actor, weapon, mode)
        _, recoil = self._fire(actor, [self.weapon], mode)
        target = targets[0] if trigger is Trigger.IMPACT and not self.point else None
        attack, plan = self._plan(actor, self.weapon, mode, target, area.aim, 1, recoil)
        self._get_ready(actor)
        attack = replace(attack, blast=blast_of(weapon, area))
        pending = PendingThrow(piece=actor.id, attack=attack, trigger=trigger, opposed=bool(target))
        roll_test(table, pending, "attack", *plan._replace(goal=None if target else HitsNeeded(HITS_TO_LAND)))

    def _weapons(self, actor: CharacterPiece, attacks: int, mode: Mode) -> list[str]:
        """The id of the weapon for each attack."""
        if not self.second_weapon:
            return [self.weapon] * attacks
        first, second = actor.sheet.weapon(self.weapon), actor.sheet.weapon(self.second_weapon)
        if attacks != 2 or self.second_weapon == self.weapon:
            raise invalid("give two different weapons and two targets, which may be the same piece", "second_weapon")
        if first.is_melee != second.is_melee or second.explodes:
            raise illegal(SPLIT, f"The {self.second_weapon} cannot be used in the same attack as the {self.weapon}")
        choose_mode(self.second_weapon, second, mode)
        return [self.weapon, self.second_weapon]

    def _fire(self, actor: CharacterPiece, names: Sequence[str], mode: Mode) -> tuple[list[int], Modifier | None]:
        """Use up the ammunition. Returns the rounds in each attack, and the recoil of them all."""
        weapon = actor.sheet.weapon(self.weapon)
        if weapon.is_melee or weapon.is_spell:
            return [1] * len(names), None
        rounds = share_rounds(actor, names, MODES[mode].rounds)
        return rounds, apply_recoil(actor, weapon, sum(rounds), mode is not Mode.SINGLE)

    def _plan(
        self,
        actor: CharacterPiece,
        name: str,
        mode: Mode,
        target: CharacterPiece | None,
        spot: tuple[int, ...] | None,
        rounds: int,
        recoil: Modifier | None,
    ) -> tuple[AttackData, PlannedRoll]:
        """Work out one attack with the weapon called `name`, at a target or else only at a spot."""
        table, weapon = actor.table, actor.sheet.weapon(name)
        distance = Distance.between(table, actor.at, spot, self.distance)
        rows = environment_rows(table, self.environment)
        spell = (self.force or actor.sheet.magic) if weapon.is_spell else 0
        unseen = target is not None and cannot_see(actor, target)
        stated = [*self.situation, *([AttackerSituation.OFFHAND] if self.second_weapon else [])]
        modifiers: list[Modifier | None]
        if target and weapon.is_melee:
            require_reach(actor, target, distance, reach_with(actor, weapon))
            theirs = environment_rows(table, self.environment, self.target_environment)
            modifiers = [*melee_modifiers(actor, target, stated), *melee_environment(actor, rows, target, theirs)]
            modifiers += [*injury_modifiers(actor, MELEE_WOUNDED), *action_modifiers(actor)]
            modifiers.append(Modifier(UNSEEN, -6) if unseen else None)
        else:
            if weapon.is_spell:
                del rows[Column.WIND]
            else:
                rows[Column.RANGE] = range_row(actor, name, weapon, distance)
            stated += [AttackerSituation.BLIND_FIRE] if unseen else []
            modifiers = [
                *shot_modifiers(actor, weapon, rows, distance, stated, MODES[mode].selector is Selector.FA),
                recoil,
            ]
        context = attack_context(table, name, weapon, mode.value, rows, distance)
        limit = Limit(spell, "Force") if weapon.is_spell else accuracy(actor, weapon, context)
        attack = replace(self._attack_data(actor, name, target or actor, spell), setting=context, rounds=rounds)
        pool = pool_for(actor, name, weapon, context.range)
        return attack, PlannedRoll(pool, modifiers, limit, None, target, context.situation)

    def _get_ready(self, actor: CharacterPiece) -> None:
        lose_aim(actor)
        if self.edge:
            push_next(actor, "attack")

    def _refuse_if_impossible(self, actor: CharacterPiece, targets: Sequence[CharacterPiece], weapon: Weapon) -> None:
        if (self.point or self.trigger) and not weapon.explodes:
            field = "point" if self.point else "trigger"
            raise invalid(f"the {self.weapon} has no `falloff` or `radius`, so it takes no {field}", field)
        if not (targets or self.point):
            raise invalid("say who is attacked", "target")
        if actor in (targets[:1] if weapon.explodes else targets):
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

    def _attack_data(self, actor: CharacterPiece, name: str, target: CharacterPiece, spell: int) -> AttackData:
        weapon = actor.sheet.weapon(name)
        damage = DamageProfile.of(actor, name, weapon, spell)
        is_area = weapon.category in BLASTS or weapon.explodes
        if AttackerSituation.VITALS in self.situation:
            damage = replace(damage, steps=(*damage.steps, DamageTerm(CALLED_SHOT.id, +2, "vitals")))
        return AttackData(
            actor.id,
            target.id,
            damage,
            reach=reach_with(actor, weapon) if weapon.is_melee else None,
            touch=weapon.is_melee and AttackerSituation.TOUCH_ONLY in self.situation,
            charge=weapon.is_melee and is_running(actor),
            choke=self.choke or (Choke.NARROW if fires_flechettes(weapon) else None),
            cover=self.cover,
            plights=(*self.target_situation, *([TargetSituation.IN_AREA] if is_area else [])),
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
