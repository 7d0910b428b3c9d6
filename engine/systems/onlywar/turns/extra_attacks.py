"""The free attacks that talents give: Counter Attack, Furious Assault, Hip Shooting and Whirlwind of Death."""

from rollwright.engine import Moment, Rule
from rollwright.engine.systems.onlywar.character.characteristics import bonus
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Talent
from rollwright.engine.systems.onlywar.character.training import can_use
from rollwright.engine.systems.onlywar.turns.actions import end_of_this_turn, has_reaction_left, react
from rollwright.engine.systems.onlywar.turns.engagement import engaged_with
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon

COUNTER_ATTACK, FURIOUS_ASSAULT = Talent.COUNTER_ATTACK.rule, Talent.FURIOUS_ASSAULT.rule
HIP_SHOOTING, WHIRLWIND = Talent.HIP_SHOOTING.rule, Talent.WHIRLWIND_OF_DEATH.rule
EXTRA_ATTACKS = (COUNTER_ATTACK, FURIOUS_ASSAULT, HIP_SHOOTING, WHIRLWIND)

# The fact that is set for the rest of a turn that was spent on a full move.
FULL_MOVE = "full_move"
# The fact that lists the enemies who have had a whirlwind's attack this turn.
_WHIRLED = "whirled"


def extra_attack_rule(wielded: WieldedWeapon, target: Target, mode: Mode) -> Rule | None:
    """The talent that gives this attack for free, or None if none does."""
    attacker, facts, standard = wielded.wielder, wielded.wielder.facts, mode is Mode.STANDARD
    if standard and facts.get(f"counter:{target.id}", str) == wielded.name:
        return COUNTER_ATTACK
    if mode is Mode.ALL_OUT and facts.get(f"furious:{target.id}", str) == wielded.name and has_reaction_left(attacker):
        return FURIOUS_ASSAULT
    if standard and FULL_MOVE in facts and not wielded.weapon.is_melee and can_use(wielded, Talent.HIP_SHOOTING):
        return HIP_SHOOTING
    whirled = facts.get(_WHIRLED, list[str]) or []
    more = 0 < len(whirled) < bonus(attacker, Characteristic.WEAPON_SKILL) and target.id not in whirled
    return WHIRLWIND if more and _whirls(wielded, mode) and target in engaged_with(attacker) else None


def use_extra_attack(attacker: Fighter, target: Target, rule: Rule) -> None:
    attacker.tell("free_attack", "takes a free attack on", rule, target)
    if rule is COUNTER_ATTACK:
        attacker.facts.clear(f"counter:{target.id}")
    elif rule is FURIOUS_ASSAULT:
        attacker.facts.clear(f"furious:{target.id}")
        react(attacker)
    elif rule is HIP_SHOOTING:
        attacker.facts.clear(FULL_MOVE)


def note_melee_attack(wielded: WieldedWeapon, target: Target, mode: Mode) -> None:
    """Remember an attack for the talents that can follow it."""
    attacker = wielded.wielder
    if attacker.is_acting and _whirls(wielded, mode):
        whirled = attacker.facts.get(_WHIRLED, list[str]) or []
        attacker.facts.set(_WHIRLED, [*whirled, target.id], Moment.TURN_END, about=target.id)
    if can_use(wielded, Talent.ASSASSIN_STRIKE):
        attacker.facts.set("struck", True, until=end_of_this_turn(attacker.table))


def offer_counter_attack(parrying: WieldedWeapon, attacker: Target) -> None:
    if attacker.table.in_combat and can_use(parrying, Talent.COUNTER_ATTACK):
        parrying.wielder.facts.set(f"counter:{attacker.id}", parrying.name, Moment.TURN_START, about=attacker.id)
        parrying.wielder.tell("opening", "has a free attack on", COUNTER_ATTACK, attacker)


def offer_furious_assault(wielded: WieldedWeapon, target: Target) -> None:
    attacker = wielded.wielder
    if attacker.is_acting and can_use(wielded, Talent.FURIOUS_ASSAULT) and has_reaction_left(attacker):
        attacker.facts.set(f"furious:{target.id}", wielded.name, Moment.TURN_END, about=target.id)
        attacker.note("opening", "can give up a reaction to attack again", FURIOUS_ASSAULT, target)


def _whirls(wielded: WieldedWeapon, mode: Mode) -> bool:
    return mode is Mode.STANDARD and wielded.weapon.is_melee and can_use(wielded, Talent.WHIRLWIND_OF_DEATH)
