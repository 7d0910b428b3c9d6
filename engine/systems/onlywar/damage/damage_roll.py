"""Rolling damage for each hit, with the weapon qualities and talents that change it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from rollwright.engine import Damage, Modifier, Moment, Origin, Referee, Rule, Situation, Stat, abilities_of, spoken
from rollwright.engine.systems.onlywar.abilities import FULL_PARTY, ITEMISED
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData, DamageRoll, Volley
from rollwright.engine.systems.onlywar.character.characteristics import bonus, is_character, is_comrade
from rollwright.engine.systems.onlywar.character.conditions import HELPLESS, is_helpless
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.character.terms import (
    Category,
    Characteristic,
    Craftsmanship,
    DamageType,
    Location,
)
from rollwright.engine.systems.onlywar.close_combat.holds import take_hold
from rollwright.engine.systems.onlywar.comrades.cohesion import SWEEPING_ORDERS, wound_comrade
from rollwright.engine.systems.onlywar.damage.after_hit import after_hit, kill_troop, stun, take_down
from rollwright.engine.systems.onlywar.damage.hits import FURY, Hit, on_hit
from rollwright.engine.systems.onlywar.vehicles.vehicle_damage import take_hit
from rollwright.engine.systems.onlywar.weapons.dropping import fouled_jams
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import JAM, WieldedWeapon

DAMAGE = Rule(
    "onlywar.damage",
    "Damage",
    "Each hit rolls the weapon's dice and adds its bonus, and the Strength bonus in melee or for a thrown weapon "
    "that does not explode. A d5 is a d10 halved, rounded up.",
)
SWAP = Rule(
    "onlywar.degrees-for-die",
    "Degrees replace a die",
    "Once per attack, the degrees of success replace the lowest damage die if they are higher.",
)
HEAD_SHOT = Rule(
    "onlywar.head-shot",
    "Head shot",
    "A called shot to the head causes Righteous Fury on one more face of the die: on 9 or 10, or on 8 or more if the "
    "weapon already did so on 9.",
    Origin.HOUSE,
)
MONO = Rule(
    "onlywar.mono",
    "Mono",
    "A mono edge adds 2 to the weapon's penetration, and it is no longer primitive.",
    Origin.HOUSE,
)
PUBLISHED_MONO = Rule(
    "onlywar.mono.published",
    "Mono as published",
    "A mono edge makes penetration 2, and the weapon no longer primitive.",
)


def apply_hits(table: Referee, volley: Volley) -> None:
    """Roll and apply the damage of the hits that were not evaded."""
    attack, target = volley.blow, table.piece(volley.target)
    if not volley.locations:
        return
    if attack.mode is Mode.STUN and is_character(target):
        stun(attack.wielded_weapon(table).wielder, target)
    elif Mode.GRAPPLE in attack.words and is_character(target):
        take_hold(table.piece(attack.attacker), target)
    elif not harms(attack, target):
        after_hit(target, attack, 0)
    elif is_comrade(target) and Mode.TAKEDOWN not in attack.words:
        for _ in volley.locations[:2]:
            wound_comrade(target)
    else:
        rolls = [volley.roll or roll_damage(table, volley, target) for _ in volley.locations]
        situation = attack.with_words(table, *_first_attack(target)).situation(table)._replace(score=volley.degrees)
        die = Stat("damage_die", table.piece(attack.attacker), 0, target, situation)
        dice = ((die.of(value).value, hit) for hit, roll in enumerate(rolls) for value, _ in roll.dice)
        swapped = min(dice, default=(0, None))[1] if volley.swap else None
        for index, (location, roll) in enumerate(zip(volley.locations, rolls, strict=True)):
            hit = _hit(table, volley, location, roll, index == swapped, die, situation)
            if Mode.TAKEDOWN in attack.words and is_character(target):
                take_down(target, hit)
            else:
                after_hit(target, attack, take_hit(target, hit), location)
        if attack.sneak and is_character(target):
            kill_troop(target)


def harms(attack: AttackData, target: Target) -> bool:
    """Whether the weapon can damage this target. Anti-plant weapons damage only plants."""
    if attack.weapon.is_harmless and target.table.has_fix(FULL_PARTY):
        return False
    return not attack.weapon.has(Quality.ANTI_PLANT) or "plant" in target.sheet.tags


def _first_attack(target: Target) -> list[str]:
    """The word for the first attack to hit the target this round. It is tracked only for the armour that asks."""
    if "good_armour" not in abilities_of(target) or "was_hit" in target.facts:
        return []
    if target.table.in_combat:
        target.facts.set("was_hit", True, until=Moment.ROUND_END)
    return ["first_attack"]


def roll_damage(table: Referee, volley: Volley, against: Target | None) -> DamageRoll:
    attack = volley.blow
    wielded, weapon, dice = attack.wielded_weapon(table), attack.weapon, list[tuple[int, int]]()
    times = 2 if weapon.is_melee and against and is_helpless(against) else 1
    tearing = weapon.has(Quality.TEARING) and bool(weapon.dice.dice)
    for index, (_, count, sides) in enumerate(weapon.dice.dice):
        faces = wielded.wielder.roll(
            "damage", count * times + (tearing and not index), 10 if sides == 5 else sides, against
        )
        dice += [((face + 1) // 2 if sides == 5 else face, face if sides in (5, 10) else 0) for face in faces]
    well_made = weapon.craftsmanship in (Craftsmanship.GOOD, Craftsmanship.BEST)
    reliable = (well_made or weapon.has(Quality.RELIABLE)) and not fouled_jams(wielded)
    if weapon.has(Quality.SPRAY) and not reliable and any(face == 9 for _, face in dice):
        wielded.holder.gain(wielded.key("jammed"), JAM)
    dropped = dice.pop(dice.index(min(dice)))[0] if tearing else 0
    single = attack.mode in (Mode.STANDARD, Mode.CALLED) and weapon.category is Category.BASIC
    extra = min(2, (volley.degrees - 1) // 2) if single and attack.aimed and weapon.has(Quality.ACCURATE) else 0
    return DamageRoll(tuple(dice), dropped, sum(wielded.wielder.roll("damage", extra, 10, against)))


def _hit(
    table: Referee, volley: Volley, location: str, roll: DamageRoll, swap: bool, die: Stat, situation: Situation
) -> Hit:
    attack, target = volley.blow, table.piece(volley.target)
    wielded, weapon = attack.wielded_weapon(table), attack.weapon
    situation = on_hit(situation, weapon.damage_type, location)
    damage = Damage(wielded.wielder, target)
    doubled = weapon.is_melee and is_helpless(target)
    dice = [die.of(value) for value, _ in roll.dice]
    rolled = sum(each.base for each in dice) + roll.dropped
    damage.add(HELPLESS if doubled else DAMAGE, rolled, f"dice, {spoken(location)}")
    lowest, degrees = min((each.value for each in dice), default=0), die.of(volley.degrees).value
    steps = (
        Modifier(Quality.TEARING.rule, -roll.dropped),
        *_die_changes(table, dice),
        Modifier(SWAP, max(0, degrees - lowest) if swap else 0, f"{degrees} instead of {lowest}"),
        Modifier(Quality.ACCURATE.rule, roll.accurate),
    )
    for step in (each for each in steps if each.value):
        damage.add_modifier(step)
    for step in _bonuses(wielded, target, damage.total, situation):
        damage.add_modifier(step)
    return Hit(
        damage,
        weapon.damage_type,
        location,
        _penetration(damage, wielded, target, situation),
        attack.facing,
        weapon.rating(Quality.FELLING),
        _fury(table, attack, location, roll),
        volley.meets_cover and not weapon.is_melee,
        situation,
    )


def _die_changes(table: Referee, dice: Sequence[Stat]) -> list[Modifier]:
    """What effects such as Proven and Primitive did to the dice, as one step for each rule."""
    steps: dict[tuple[str, bool, str | None], Modifier] = {}
    for die in dice:
        listed = [each for each in die.modifiers if each.suppressed and table.has_fix(ITEMISED)]
        # Effects can work against each other. The net change goes to the first that pushed the die that way.
        causes = (each for each in die.modifiers if not each.suppressed and each.value * (die.value - die.base) > 0)
        listed += [replace(cause, value=die.value - die.base) for cause in islice(causes, 1)]
        for each in listed:
            key = each.rule.id, each.value > 0, each.suppressed
            steps[key] = replace(each, value=each.value + (steps[key].value if key in steps else 0))
    return sorted(steps.values(), key=_is_penalty)


def _bonuses(wielded: WieldedWeapon, target: Target, rolled: int, situation: Situation) -> list[Modifier]:
    """The flat changes to damage. Penalties come last, because the running total never goes below 0."""
    weapon, wielder = wielded.weapon, wielded.wielder
    explodes = weapon.is_blast or weapon.damage_type is DamageType.EXPLOSIVE
    adds_strength = weapon.is_melee or (weapon.category is Category.THROWN and not explodes)
    strength = [Modifier(DAMAGE, bonus(wielder, Characteristic.STRENGTH), "Strength")] if adds_strength else []
    own = [Modifier(DAMAGE, weapon.dice.bonus, "weapon bonus")] if weapon.dice.bonus else []
    own += [Modifier(SWEEPING_ORDERS, 4, "Get Them!")] if "get_them" in situation.using else []
    effects = Stat("damage", wielder, rolled + sum(each.value for each in strength + own), target, situation).modifiers
    if wielder.table.has_fix(ITEMISED):
        return sorted(strength + own + effects, key=_is_penalty)
    return strength + sorted(own + effects, key=lambda each: each.source != "talents")


def _is_penalty(step: Modifier) -> bool:
    return step.value < 0


def _penetration(damage: Damage, wielded: WieldedWeapon, target: Target, situation: Situation) -> int:
    """The hit's penetration. Each change to it is logged as a damage step of 0, so that the log shows its rule."""
    weapon, base = wielded.weapon, wielded.weapon.penetration
    if weapon.has(Quality.MONO) and not weapon.has(Quality.POWER_FIELD):
        rule, base = (MONO, base + 2) if damage.source.table.option(MONO) else (PUBLISHED_MONO, 2)
        damage.add(rule, 0, f"penetration {base}")
    damage.explain(penetration := Stat("penetration", wielded.wielder, base, target, situation))
    return max(0, penetration.value)


def _fury(table: Referee, attack: AttackData, location: str, roll: DamageRoll) -> Rule | None:
    """The rule that gives this hit Righteous Fury, if any does."""
    best = max((face for _, face in roll.dice), default=0)
    least = min(attack.weapon.rating(Quality.VENGEFUL) or 10, 10)
    if best == 10 or attack.sneak:
        return FURY
    if best >= least:
        return Quality.VENGEFUL.rule
    at_head = attack.location == location == Location.HEAD
    return HEAD_SHOT if at_head and best and best == least - 1 and table.option(HEAD_SHOT) else None
