"""The `attack` command: a melee or ranged attack on one target."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rollwright.engine import (
    Length,
    Modifier,
    Moment,
    Name,
    Names,
    Referee,
    Rule,
    Word,
    illegal,
    invalid,
    parse_typed,
    spoken,
)
from rollwright.engine.systems.onlywar.abilities import HIT_STATS, ITEMISED
from rollwright.engine.systems.onlywar.attacks.areas import spray
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData
from rollwright.engine.systems.onlywar.attacks.into_melee import INTO_MELEE, into_melee
from rollwright.engine.systems.onlywar.attacks.melee import charge, close_in
from rollwright.engine.systems.onlywar.attacks.resolve import AttackTest, prepare_attack, refuse_bad_target, roll_to_hit
from rollwright.engine.systems.onlywar.attacks.snap_fire import snap
from rollwright.engine.systems.onlywar.attacks.to_hit import UNAWARE
from rollwright.engine.systems.onlywar.character.characteristics import is_character, is_vehicle, knows
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target, find_target
from rollwright.engine.systems.onlywar.character.terms import Facing, Location, Part, Talent
from rollwright.engine.systems.onlywar.character.training import TALENT_TRAINING, talents_fail
from rollwright.engine.systems.onlywar.movement.free_round import FLEE
from rollwright.engine.systems.onlywar.movement.pinning import come_under_fire, resist_pinning
from rollwright.engine.systems.onlywar.turns.actions import (
    ACTIONS,
    AIM,
    ATTACK,
    FREE,
    HALF,
    OVERWATCH,
    CharacterAction,
    take_action,
)
from rollwright.engine.systems.onlywar.turns.engagement import ENGAGED, engaged_with
from rollwright.engine.systems.onlywar.turns.free_attacks import free_attack_rule, use_free_attack
from rollwright.engine.systems.onlywar.vehicles.occupants import is_sheltered
from rollwright.engine.systems.onlywar.vehicles.tyres import refuse_without_tyres
from rollwright.engine.systems.onlywar.weapons.modes import ALL_OUT, PROFILES, STUN, Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.ranges import HAND_TO_HAND, distance_to, range_band, range_modifier
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon, find_weapon

TWO_WEAPONS = Rule(
    "onlywar.two-weapons",
    "Two weapons",
    "With Two-Weapon Wielder, one attack action attacks with each of two weapons. Both are at -20, or -10 with "
    "Ambidextrous.",
)


class Attack(CharacterAction, frozen=True, kw_only=True, tag="attack"):
    """Attack a character or a vehicle.

    `distance` is in metres. Leave it out to measure between the two positions. Giving a `location` makes it a called
    shot. `melee_with` lists the others in the target's melee, and `area` the others in a blast or spray; leave them out
    to use what the table knows. `free` uses a free attack instead of an action.
    """

    checks = ("attack", "evade", "endure", "spray", "pinning", "operate", *HIT_STATS)

    target: Name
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

    @property
    def attack_mode(self) -> Mode:
        return self.mode or (Mode.CALLED if self.location else Mode.STANDARD)

    def foes(self) -> Sequence[str]:
        return (self.target,)

    def is_out_of_turn(self, table: Referee, actor: Fighter) -> bool:
        return self.free or super().is_out_of_turn(table, actor)

    def interrupts(self, table: Referee, actor: Fighter) -> bool:
        return self._free_attack_rule(table, actor) is not None or super().interrupts(table, actor)

    def do(self, table: Referee, actor: Fighter) -> None:
        target, wielded, mode = find_target(table, self.target), find_weapon(actor, self.weapon), self.attack_mode
        refuse_bad_target(wielded, target, mode is Mode.CALLED)
        # Refuse an unknown name even if this attack would not use it.
        _living(table, (*(self.melee_with or ()), *(self.area or ())))
        if self.area and not (wielded.weapon.has(Quality.SPRAY) or wielded.weapon.has(Quality.BLAST)):
            raise invalid(f"the {spoken(wielded.name)} has no blast or spray", "area")
        free = self._free_attack_rule(table, actor)
        paired = self._spend_actions(wielded, target, free)
        attack = replace(
            prepare_attack(wielded, mode),
            location=self._location(target),
            facing=self.facing,
            evadable=not self.unaware,
        )
        if self.unaware and not target.has("unaware"):
            table.refuse_or_override(actor, UNAWARE, "Only the GM can declare a target unaware")
        declared = [Modifier(PROFILES[mode].rule, PROFILES[mode].to_hit), paired, snap(wielded) if self.snap else None]
        shot = AttackTest(piece=actor.id, blow=attack, rule=PROFILES[mode].rule.id, targets=(target.id,))
        if wielded.weapon.is_melee:
            distance = distance_to(actor, target, self.distance) if mode is Mode.CHARGE else HAND_TO_HAND
            roll_to_hit(
                table,
                replace(shot, blow=self._enter_melee(attack, actor, target, free)),
                declared,
                distance,
                self.unaware,
            )
            return
        self._shoot(table, wielded, target, shot, declared)
        if free is OVERWATCH and is_character(target) and not target.has("dead"):
            resist_pinning(target, actor, Modifier(OVERWATCH, 0))
        come_under_fire(target)

    def _free_attack_rule(self, table: Referee, actor: Fighter) -> Rule | None:
        wanted = self.is_out_of_turn(table, actor)
        return free_attack_rule(actor, table.visible(self.target), self.weapon, self.attack_mode) if wanted else None

    def _spend_actions(self, wielded: WieldedWeapon, target: Target, free: Rule | None) -> Modifier | None:
        """Spend the action or the free attack. Returns the penalty for attacking with two weapons, if any."""
        actor, halves = wielded.wielder, PROFILES[self.attack_mode].halves
        if free:
            use_free_attack(actor, target, free)
        elif self.fugitive(actor.table, actor):
            actor.tell("free_attack", "takes a free attack on", FLEE, target)
        elif self.free:
            raise illegal(ACTIONS, f"{actor.name} has no free attack with that target, weapon and mode")
        second = self.two_weapons and actor.facts.get("paired", str) not in (None, wielded.name)
        take_action(actor, ATTACK, FREE if free or second else halves)
        if not self.two_weapons:
            return None
        if not knows(actor, Talent.TWO_WEAPON_WIELDER):
            raise illegal(TWO_WEAPONS, f"{actor.name} needs the Two-Weapon Wielder talent")
        if halves > HALF:
            raise illegal(TWO_WEAPONS, "Two weapons can be used only for attacks that take a half action")
        if talents_fail(wielded):
            raise illegal(TALENT_TRAINING, f"{actor.name} is not trained in the {spoken(wielded.name)}")
        if second:
            actor.facts.clear("paired")
        else:
            actor.facts.set("paired", wielded.name, until=Moment.TURN_END)
        folded_in = knows(actor, Talent.AMBIDEXTROUS) and not actor.table.has_fix(ITEMISED)
        return Modifier(TWO_WEAPONS, -10 if folded_in else -20)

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
        return replace(attack, evadable=attack.evadable and not feinted)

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
        roll_to_hit(table, shot, declared, distance, self.unaware)


def _living(table: Referee, names: Iterable[str]) -> list[Target]:
    """The characters and vehicles with these names or in these groups, leaving out the dead."""
    found = [find_target(table, name) for name in table.named(names)]
    return [each for each in found if not each.has("dead")]
