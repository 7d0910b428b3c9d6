"""What a hit does besides damage: fire, poison, gas, acid, snares, stunning and the kill from a sneak attack."""

from rollwright.engine import Change, Damage, Modifier, Moment, Name, Origin, Referee, Resume, Rule, ask
from rollwright.engine.systems.onlywar.attacks.attack_data import THROWS, AttackData
from rollwright.engine.systems.onlywar.character.characteristics import (
    armour_at,
    bonus,
    is_character,
    is_comrade,
    psy_rating,
    unnatural,
)
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, DamageType, Location, Talent, Tier
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test
from rollwright.engine.systems.onlywar.damage.hits import ARMOUR, Hit, armour_against
from rollwright.engine.systems.onlywar.damage.injuries import (
    DROP,
    add_fatigue,
    apply_effects,
    fatigue,
    gain,
    gain_or_extend,
    one_of,
    tell,
    unless,
)
from rollwright.engine.systems.onlywar.damage.wounds import TOUGHNESS, soak, suffer
from rollwright.engine.systems.onlywar.turns.actions import end_of_this_turn
from rollwright.engine.systems.onlywar.weapons.modes import STUN
from rollwright.engine.systems.onlywar.weapons.qualities import Quality

HIDDEN_PLANTS = Change(2, "If the gas catches only hidden plants, its damage is rolled in secret.")
ANTI_PLANT = Rule(
    "onlywar.anti-plant",
    "Anti-plant gas",
    "Orks in the blast lose Unnatural Toughness for the encounter, then test Toughness at -10 or gain 1 fatigue.",
    Origin.HOUSE,
    changes=(HIDDEN_PLANTS,),
)
SNEAK_ATTACK = Rule(
    "onlywar.sneak-attack",
    "Sneak attack",
    "Winning Stealth against Awareness gives a called melee attack without the -20. The target is unaware, and a hit "
    "has Righteous Fury. A troop that is hit dies, unless it has Unnatural Toughness and the GM spares it.",
    Origin.HOUSE,
)
PSYCHIC_ATTACK = Rule(
    "onlywar.psychic.attack",
    "Psychic attacks",
    "A bolt scores one hit. A barrage scores another for every two further degrees, and a storm one per degree, both "
    "up to the psy rating. A blast hits everyone in its radius. They are dodged like gunfire, and have no range "
    "modifier.",
    Origin.DEFAULT,
)

KILL, SPARE = "kill", "spare"
# The fact that holds the target whom a psyker's force weapon has just wounded.
FORCE_WOUND = "force_wound"
# The fact that holds the penalty to break free of a snare.
SNARE_PENALTY = "snare"

_ROUNDS = "1+#"
_DELUSIONS = one_of(
    [gain("prone"), gain("stunned", _ROUNDS)],
    [DROP, gain("stunned", _ROUNDS)],
    [tell("delusion", "shoots at random for # rounds", _ROUNDS)],
    [tell("delusion", "wanders at random for # rounds", _ROUNDS)],
    [tell("delusion", "tries to fly, and leaps about for # rounds", _ROUNDS)],
    [tell("delusion", "hides for # rounds", _ROUNDS)],
    [gain("helpless", _ROUNDS)],
    [gain("frenzied", _ROUNDS)],
    [tell("delusion", "sees everyone as having Fear (3) for # rounds", _ROUNDS)],
    [tell("delusion", "attacks its own leg with the weapon in hand, for # rounds", _ROUNDS)],
)


class SnareTest(PendingTest, frozen=True, kw_only=True, tag="snare"):
    """The Agility test to avoid being caught by a Snare weapon."""

    penalty: int

    def apply_result(self, table: Referee, result: Result) -> None:
        if not result.passed:
            table.piece(self.piece).gain("snared", Quality.SNARE.rule)
            table.piece(self.piece).facts.set(SNARE_PENALTY, self.penalty)


class ConcussionTest(PendingTest, frozen=True, kw_only=True, tag="concussion"):
    """The Toughness test to avoid being stunned by a Concussive weapon."""

    def apply_result(self, table: Referee, result: Result) -> None:
        if not result.passed:
            gain_or_extend(table.piece(self.piece), "stunned", Quality.CONCUSSIVE.rule, -result.degrees)


class ToxicTest(PendingTest, frozen=True, kw_only=True, tag="poison"):
    """The Toughness test to avoid extra damage from a Toxic weapon."""

    damage_type: DamageType

    def apply_result(self, table: Referee, result: Result) -> None:
        if not result.passed:
            piece = table.piece(self.piece)
            suffer(piece, Quality.TOXIC.rule, piece.roll("effect", 1, 10)[0], self.damage_type)


class KillOrSparePrompt(Resume, frozen=True, tag="mercy"):
    """Asks the GM whether a sneak attack kills a troop that has Unnatural Toughness."""

    piece: Name

    def resume(self, table: Referee, choice: str) -> None:
        if choice == SPARE:
            table.piece(self.piece).tell("spared", "survives the blow", SNEAK_ATTACK)
        else:
            table.piece(self.piece).gain("dead", SNEAK_ATTACK)


def after_hit(target: Target, attack: AttackData, taken: int, location: str = Location.BODY) -> None:
    """Apply the effects of the weapon's qualities. `taken` is the damage that the hit did."""
    if not is_character(target) or target.has("dead") or is_comrade(target):
        return
    table, weapon, toughness = target.table, attack.weapon, Characteristic.TOUGHNESS
    if (
        weapon.has(Quality.ANTI_PLANT)
        and not {"ork", "orks"}.isdisjoint(target.sheet.tags)
        and table.option(ANTI_PLANT)
    ):
        target.gain("withered", ANTI_PLANT, until=Moment.COMBAT_END)
        apply_effects(target, [unless(toughness, fatigue(1), modifier=-10)], ANTI_PLANT)
    if weapon.has(Quality.FLAME) and not target.has("on_fire"):
        apply_effects(target, [unless(Characteristic.AGILITY, gain("on_fire"))], Quality.FLAME.rule)
    if weapon.has(Quality.CONCUSSIVE):
        roll_test(
            table, ConcussionTest(piece=target.id), "endure", toughness, [_rating_penalty(attack, Quality.CONCUSSIVE)]
        )
        if taken > bonus(target, Characteristic.STRENGTH):
            target.gain("prone", Quality.CONCUSSIVE.rule)
    if weapon.has(Quality.TOXIC) and taken:
        test = ToxicTest(piece=target.id, damage_type=weapon.damage_type)
        roll_test(table, test, "endure", toughness, [_rating_penalty(attack, Quality.TOXIC)], using=["poisons"])
    if weapon.has(Quality.FLASH):
        blind(target)
    if weapon.has(Quality.HALLUCINOGENIC):
        penalty = _rating_penalty(attack, Quality.HALLUCINOGENIC)
        apply_effects(target, [unless(toughness, _DELUSIONS, modifier=penalty.value, using=("gas",))], penalty.rule)
    if weapon.has(Quality.SNARE):
        penalty = _rating_penalty(attack, Quality.SNARE)
        roll_test(table, SnareTest(piece=target.id, penalty=penalty.value), "endure", Characteristic.AGILITY, [penalty])
    if THROWS in attack.words:
        apply_effects(target, [tell("thrown", "is thrown # m", "1d5"), gain("prone")], PSYCHIC_ATTACK)
    if weapon.has(Quality.CORROSIVE):
        _corrode(target, attack, Location(location))
    if taken and not target.has("dead"):
        _after_wound(target, attack)


def _after_wound(target: Fighter, attack: AttackData) -> None:
    weapon, attacker = attack.weapon, target.table.piece(attack.attacker)
    if weapon.has(Quality.SHOCKING):
        apply_effects(target, [unless(Characteristic.TOUGHNESS, gain("stunned", "#"))], Quality.SHOCKING.rule)
    if weapon.has(Quality.BLEEDER):
        apply_effects(target, [gain("blood_loss", "1d5")], Quality.BLEEDER.rule)
    if weapon.has(Quality.CRIPPLING) and (rating := weapon.rating(Quality.CRIPPLING)) > target.level("crippled"):
        target.gain("crippled", Quality.CRIPPLING.rule, rating)
    if weapon.has(Quality.FORCE) and psy_rating(attacker):
        attacker.facts.set(FORCE_WOUND, target.id, end_of_this_turn(target.table), about=target.id)


def blind(target: Fighter) -> None:
    """Expose a character to a photon flash."""
    apply_effects(target, [unless(Characteristic.AGILITY, gain("blinded", "#"), modifier=10)], Quality.FLASH.rule)


def _corrode(target: Fighter, attack: AttackData, location: Location) -> None:
    rule, points = Quality.CORROSIVE.rule, target.roll("effect", 1, 10)[0]
    if eaten := min(points, armour_at(target, location)):
        target.change_track(f"corroded:{location}", eaten, rule)
    if points > eaten:
        suffer(target, rule, points - eaten, attack.weapon.damage_type, location)


def take_down(target: Fighter, hit: Hit) -> None:
    """Resolve a takedown, which stuns where the hit would have wounded."""
    rule = Talent.TAKEDOWN.rule
    soak(target, hit)
    if not hit.damage.total:
        target.tell("unharmed", "shrugs off the blow", rule)
        return
    effects = unless(Characteristic.TOUGHNESS, gain("stunned", 1), gain("prone"), using=("against_takedown",))
    apply_effects(target, [effects], rule)


def kill_troop(target: Fighter) -> None:
    """Kill a troop that a sneak attack has hit. If it has Unnatural Toughness, the GM decides."""
    if target.sheet.tier is not Tier.TROOP or target.has("dead"):
        return
    if unnatural(target, Characteristic.TOUGHNESS):
        ask(target, "Does the blow kill?", [KILL, SPARE], KillOrSparePrompt(target.id), ruling=True)
    else:
        target.gain("dead", SNEAK_ATTACK)


def stun(attacker: Fighter, target: Fighter) -> None:
    """Resolve a hit in the `stun` mode, which does no damage."""
    force = attacker.roll("damage", 1, 10, target)[0] + bonus(attacker, Characteristic.STRENGTH)
    rounds, toughness = Damage(attacker, target), bonus(target, Characteristic.TOUGHNESS)
    rounds.add(STUN, force, "1d10 and Strength")
    armour = armour_against(Hit(rounds, DamageType.IMPACT, Location.HEAD), target, armour_at(target, Location.HEAD))
    rounds.add(ARMOUR, -armour, "head", using=target)
    rounds.add(TOUGHNESS, -toughness, using=target)
    if force < armour + toughness:
        target.tell("unharmed", "shrugs off the blow", STUN)
        return
    add_fatigue(target, 1, STUN)
    if rounds.total:
        gain_or_extend(target, "stunned", STUN, rounds.total)


def _rating_penalty(attack: AttackData, quality: Quality) -> Modifier:
    return Modifier(quality.rule, -10 * attack.weapon.rating(quality))
