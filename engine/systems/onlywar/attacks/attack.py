"""The `attack` command: a melee or ranged attack on one target, or a blast at a point."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from rollwright.engine import (
    Distance,
    Length,
    Modifier,
    Moment,
    Name,
    Names,
    Position,
    Referee,
    Rule,
    Word,
    illegal,
    invalid,
    parse_typed,
    position,
    spoken,
)
from rollwright.engine.systems.onlywar.abilities import FULL_PARTY, HIT_STATS
from rollwright.engine.systems.onlywar.attacks.areas import spray
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData
from rollwright.engine.systems.onlywar.attacks.circumstances import OFF_HAND, Visibility, poor_visibility
from rollwright.engine.systems.onlywar.attacks.hit_count import neighbours
from rollwright.engine.systems.onlywar.attacks.into_melee import INTO_MELEE, into_melee
from rollwright.engine.systems.onlywar.attacks.melee import charge, close_in
from rollwright.engine.systems.onlywar.attacks.resolve import AttackTest, prepare_attack, refuse_bad_target, roll_to_hit
from rollwright.engine.systems.onlywar.attacks.snap_fire import snap
from rollwright.engine.systems.onlywar.attacks.to_hit import UNAWARE
from rollwright.engine.systems.onlywar.attacks.two_weapons import attack_with_two, is_second_weapon, pair_words
from rollwright.engine.systems.onlywar.character.characteristics import is_character, is_vehicle
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target, find_target
from rollwright.engine.systems.onlywar.character.terms import Facing, Location, Part, Talent
from rollwright.engine.systems.onlywar.character.training import can_use
from rollwright.engine.systems.onlywar.close_combat.holds import GRAPPLING
from rollwright.engine.systems.onlywar.comrades.cohesion import ORDERS, has_help
from rollwright.engine.systems.onlywar.movement.free_round import FLEE
from rollwright.engine.systems.onlywar.movement.pinning import come_under_fire, resist_pinning
from rollwright.engine.systems.onlywar.turns.actions import (
    ACTIONS,
    AIM,
    ATTACK,
    FREE,
    FULL,
    OVERWATCH,
    CharacterAction,
    take_action,
)
from rollwright.engine.systems.onlywar.turns.engagement import ENGAGED, engaged_with
from rollwright.engine.systems.onlywar.turns.extra_attacks import (
    EXTRA_ATTACKS,
    extra_attack_rule,
    note_melee_attack,
    use_extra_attack,
)
from rollwright.engine.systems.onlywar.turns.free_attacks import free_attack_rule, use_free_attack
from rollwright.engine.systems.onlywar.vehicles.occupants import is_sheltered, position_of
from rollwright.engine.systems.onlywar.vehicles.tyres import refuse_without_tyres
from rollwright.engine.systems.onlywar.weapons.ammunition import choose_load
from rollwright.engine.systems.onlywar.weapons.modes import ALL_OUT, PROFILES, STUN, Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.ranges import HAND_TO_HAND, distance_to, range_band, range_modifier
from rollwright.engine.systems.onlywar.weapons.settings import Setting, with_setting
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon, find_weapon

_BURSTS = (Mode.SEMI, Mode.FULL)


class Attack(CharacterAction, frozen=True, kw_only=True, tag="attack"):
    """Attack a character or a vehicle, or aim a grenade or another blast at a `point`.

    `distance` is in metres. Leave it out to measure between the two positions. Giving a `location` makes it a called
    shot. `melee_with` lists the others in the target's melee, and `area` the others in a blast or spray; leave them out
    to use what the table knows. `spread` lists the target's neighbours who share a burst's hits. `free` uses a free
    attack instead of an action. `on_hit` turns a charge into a grapple or a takedown.
    """

    checks = ("attack", "evade", "endure", "spray", "pinning", "operate", *HIT_STATS)

    target: Name | None = None
    weapon: Name
    mode: Mode | None = None
    distance: Length | None = None
    location: Word | None = None
    facing: Facing = Facing.FRONT
    snap: bool = False
    melee_with: Names | None = None
    area: Names | None = None
    unaware: bool = False
    two_weapons: bool = False
    free: bool = False
    point: Position | None = None
    setting: Setting | None = None
    ammunition: Word | None = None
    spread: Names = ()
    visibility: Visibility | None = None
    off_hand: bool = False
    other_weapon: Name | None = None
    on_hit: Literal["grapple", "takedown"] | None = None

    @property
    def attack_mode(self) -> Mode:
        if self.mode in (Mode.GRAPPLE, Mode.TAKEDOWN):
            return Mode.STANDARD
        return self.mode or (Mode.CALLED if self.location else Mode.STANDARD)

    def foes(self) -> Sequence[str]:
        return (self.target,) if self.target else ()

    def is_out_of_turn(self, table: Referee, actor: Fighter) -> bool:
        return self.free or super().is_out_of_turn(table, actor)

    def interrupts(self, table: Referee, actor: Fighter) -> bool:
        return self._free_attack_rule(table, actor) is not None or super().interrupts(table, actor)

    def do(self, table: Referee, actor: Fighter) -> None:
        if (self.target is None) == (self.point is None):
            raise invalid("give a target or a point, but not both", "target")
        target = find_target(table, self.target) if self.target else None
        wielded = with_setting(choose_load(find_weapon(actor, self.weapon), self.ammunition), self.setting)
        self._refuse_misfits(table, wielded, target)
        words = [*filter(None, [self.setting]), *self._instead_of_damage(wielded, target)]
        words += pair_words(wielded, self.other_weapon) if self.two_weapons else []
        free, mode = self._free_attack_rule(table, actor), self.attack_mode
        declared = [Modifier(PROFILES[mode].rule, PROFILES[mode].to_hit), *self._spend_actions(wielded, target, free)]
        attack = replace(
            prepare_attack(wielded, mode, words),
            location=self._location(target) if target else None,
            facing=self.facing,
            evadable=not self.unaware,
        )
        if self.unaware and not (target and target.has("unaware")):
            table.refuse_or_override(actor, UNAWARE, "Only the GM can declare a target unaware")
        declared += [
            snap(wielded) if self.snap else None,
            poor_visibility(wielded, target, self.visibility),
            Modifier(OFF_HAND, -20) if self.off_hand else None,
        ]
        shot = AttackTest(piece=actor.id, blow=attack, rule=PROFILES[mode].rule.id, targets=tuple(self.foes()))
        if target is None:
            self._shoot_at_point(table, shot, declared)
        elif wielded.weapon.is_melee:
            distance = distance_to(actor, target, self.distance) if mode is Mode.CHARGE else HAND_TO_HAND
            shot = replace(shot, blow=self._enter_melee(attack, actor, target, free))
            note_melee_attack(wielded, target, mode)
            roll_to_hit(table, shot, declared, distance, self.unaware)
        else:
            self._shoot(table, attack.wielded_weapon(table), target, shot, declared)
            _pin(actor, target, free)

    def _refuse_misfits(self, table: Referee, wielded: WieldedWeapon, target: Target | None) -> None:
        """Refuse a target, or another field, that does not go with this weapon."""
        weapon, name = wielded.weapon, spoken(wielded.name)
        if target:
            refuse_bad_target(wielded, target, self.attack_mode is Mode.CALLED)
        elif weapon.is_melee or not weapon.is_blast:
            raise invalid(f"the {name} has no blast, so it needs a target", "point")
        elif self.attack_mode is Mode.CALLED:
            raise invalid("a called shot needs a target", "point")
        # Refuse an unknown name even if this attack would not use it.
        _living(table, (*(self.melee_with or ()), *(self.area or ())))
        if self.area and not (weapon.has(Quality.SPRAY) or weapon.is_blast):
            raise invalid(f"the {name} has no blast or spray", "area")
        if self.spread and (self.attack_mode not in _BURSTS or weapon.is_blast):
            raise invalid("only a semi-auto or full-auto burst with no blast can be spread", "spread")

    def _instead_of_damage(self, wielded: WieldedWeapon, target: Target | None) -> list[str]:
        """`grapple` or `takedown`, if a hit is to do that."""
        wanted = self.mode if self.mode in (Mode.GRAPPLE, Mode.TAKEDOWN) else self.on_hit
        if not wanted:
            return []
        rule = GRAPPLING if wanted == Mode.GRAPPLE else Talent.TAKEDOWN.rule
        if not (target and is_character(target) and self.attack_mode in (Mode.STANDARD, Mode.CHARGE)):
            raise illegal(rule, f"A {wanted} must be a standard attack or a charge on a character")
        if wanted == Mode.GRAPPLE and wielded.name != "unarmed":
            raise illegal(rule, "A grapple needs bare hands. Give `unarmed` as the weapon")
        if wanted == Mode.TAKEDOWN and not (wielded.weapon.is_melee and can_use(wielded, Talent.TAKEDOWN)):
            raise illegal(
                rule, f"{wielded.wielder.name} needs the Takedown talent and a melee weapon that it is trained in"
            )
        return [str(wanted)]

    def _free_attack_rule(self, table: Referee, actor: Fighter) -> Rule | None:
        if self.target is None:
            return None
        target, mode = table.visible(self.target), self.attack_mode
        rule = free_attack_rule(actor, target, self.weapon, mode) if self.is_out_of_turn(table, actor) else None
        if rule or self.two_weapons or not table.has_fix(FULL_PARTY):
            return rule
        return extra_attack_rule(find_weapon(actor, self.weapon), target, mode)

    def _spend_actions(self, wielded: WieldedWeapon, target: Target | None, free: Rule | None) -> list[Modifier | None]:
        """Spend the action or the free attack. Returns the penalties for a counter attack or for two weapons."""
        actor = wielded.wielder
        halves = FULL if wielded.weapon.has(Quality.INDIRECT) else PROFILES[self.attack_mode].halves
        if target and free:
            (use_extra_attack if free in EXTRA_ATTACKS else use_free_attack)(actor, target, free)
        elif self.fugitive(actor.table, actor):
            actor.tell("free_attack", "takes a free attack on" if target else "takes a free attack", FLEE, target)
        elif self.free:
            raise illegal(ACTIONS, f"{actor.name} has no free attack with that target, weapon and mode")
        take_action(actor, ATTACK, FREE if free or (self.two_weapons and is_second_weapon(wielded)) else halves)
        return [
            Modifier(free, -20) if free and free is Talent.COUNTER_ATTACK.rule else None,
            attack_with_two(wielded, halves) if self.two_weapons else None,
        ]

    def _location(self, target: Target) -> str | None:
        if (self.attack_mode is Mode.CALLED) != (self.location is not None):
            raise invalid("give a location for a called shot, and leave it out for any other mode", "location")
        if self.location is None:
            return None
        if not is_vehicle(target):
            return parse_typed(self.location, Location, "location")
        if (part := parse_typed(self.location, Part, "location")) is Part.TYRE:
            refuse_without_tyres(target)
        return part

    def _enter_melee(self, attack: AttackData, actor: Fighter, target: Target, free: Rule | None) -> AttackData:
        """Move in and engage the target, and apply the effects of a charge, an all-out attack or a feint."""
        if attack.mode is Mode.STUN and is_vehicle(target):
            raise illegal(STUN, f"{target.name} cannot be stunned")
        if attack.mode is Mode.CHARGE:
            charge(actor, target, self.distance)
        if attack.mode is Mode.ALL_OUT:
            actor.gain("all_out", ALL_OUT, until=Moment.TURN_START)
        if free is not ENGAGED:
            close_in(actor, target)
        feinted = attack.mode is Mode.STANDARD and actor.facts.get("feinted", str) == target.id
        actor.facts.clear("feinted")
        return replace(attack, evadable=attack.evadable and not (feinted or actor.has("killing_strike")))

    def _shoot_at_point(self, table: Referee, shot: AttackTest, declared: list[Modifier | None]) -> None:
        wielded, point = shot.blow.wielded_weapon(table), position(table, self.point, "point")
        distance = Distance.between(table, position_of(wielded.wielder), point, self.distance)
        band = range_band(wielded, distance)
        area = (
            None
            if self.area is None
            else tuple(each.id for each in _living(table, self.area) if not is_sheltered(each))
        )
        shot = replace(shot, blow=replace(shot.blow, band=band), point=point, area=area)
        roll_to_hit(table, shot, [*declared, range_modifier(band, distance)], distance)

    def _shoot(
        self, table: Referee, wielded: WieldedWeapon, target: Target, shot: AttackTest, declared: list[Modifier | None]
    ) -> None:
        actor, weapon = wielded.wielder, wielded.weapon
        distance = distance_to(actor, target, self.distance)
        shot = replace(shot, blow=replace(shot.blow, band=range_band(wielded, distance)))
        area = [each for each in _living(table, self.area or ()) if each is not target and not is_sheltered(each)]
        if weapon.has(Quality.SPRAY):
            actor.lose("aiming", AIM)
            spray(table, shot.blow.at(table, distance), [target, *area])
            return
        engaged = engaged_with(actor)
        declared.append(range_modifier(shot.blow.band, distance).unless(bool(engaged), "fired in melee"))
        tracked = [] if target in engaged else engaged_with(target)
        others = [
            each
            for each in (tracked if self.melee_with is None else _living(table, self.melee_with))
            if each not in (target, actor)
        ]
        if others:
            declared.append(penalty := into_melee(wielded, [target, *others]))
            if penalty.rule is INTO_MELEE and not penalty.suppressed:
                shot = replace(shot, strays=tuple(each.id for each in others))
        if self.area is not None:
            shot = replace(shot, area=tuple(each.id for each in area))
        shot = replace(shot, spread=neighbours(table, shot.blow, target, self.spread))
        roll_to_hit(table, shot, declared, distance, self.unaware)


def _pin(shooter: Fighter, target: Target, free: Rule | None) -> None:
    """After a shot: overwatch, and a Comrade's added fire, make the target test against pinning."""
    if is_character(target) and not target.has("dead"):
        if free is OVERWATCH:
            resist_pinning(target, shooter, Modifier(OVERWATCH, 0))
        elif shooter.has("pinning_fire") and has_help(shooter):
            resist_pinning(target, shooter, Modifier(ORDERS, 0, "the Comrade's fire"))
    come_under_fire(target)


def _living(table: Referee, names: Iterable[str]) -> list[Target]:
    """The characters and vehicles with these names or in these groups, leaving out the dead."""
    found = [find_target(table, name) for name in table.named(names)]
    return [each for each in found if not each.has("dead")]
