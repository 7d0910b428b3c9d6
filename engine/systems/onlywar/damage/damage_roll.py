"""Rolling damage for each hit, with the weapon qualities and talents that change it."""

from collections.abc import Iterator

from rollwright.engine import Change, Damage, Origin, Referee, Rule, spoken
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData, DamageRoll, Volley
from rollwright.engine.systems.onlywar.character.characteristics import bonus, is_character, knows
from rollwright.engine.systems.onlywar.character.conditions import HELPLESS, is_helpless
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.character.terms import (
    Category,
    Characteristic,
    DamageType,
    Location,
    Talent,
    Upgrade,
)
from rollwright.engine.systems.onlywar.character.training import can_use, talents_fail
from rollwright.engine.systems.onlywar.damage.after_hit import after_hit, kill_troop, stun
from rollwright.engine.systems.onlywar.damage.hits import FURY, Hit
from rollwright.engine.systems.onlywar.vehicles.vehicle_damage import take_hit
from rollwright.engine.systems.onlywar.weapons.dropping import fouled_jams
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.ranges import CLOSE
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
MIGHTY_SHOT = Rule("onlywar.mighty-shot", "Mighty Shot", "Half the BS bonus, rounded up, adds to ranged damage.")
ROUNDS_DOWN = Change(2, "Crushing Blow rounds down.", was="Half the WS bonus, rounded up, adds to melee damage.")
CRUSHING_BLOW = Rule(
    "onlywar.crushing-blow",
    "Crushing Blow",
    "Half the WS bonus, rounded down, adds to melee damage.",
    changes=(ROUNDS_DOWN,),
)


def apply_hits(table: Referee, volley: Volley) -> None:
    """Roll and apply the damage of the hits that were not evaded."""
    attack, target = volley.blow, table.piece(volley.target)
    if not volley.locations:
        return
    if attack.mode is Mode.STUN and is_character(target):
        stun(attack.wielded_weapon(table).wielder, target)
    elif not harms(attack, target):
        after_hit(target, attack, 0)
    else:
        rolls = [volley.roll or roll_damage(table, volley, target) for _ in volley.locations]
        dice = ((_die_value(attack, value), hit) for hit, roll in enumerate(rolls) for value, _ in roll.dice)
        swapped = min(dice, default=(0, None))[1] if volley.swap else None
        for index, (location, roll) in enumerate(zip(volley.locations, rolls, strict=True)):
            taken = take_hit(target, _hit(table, volley, location, roll, index == swapped))
            after_hit(target, attack, taken)
        if attack.sneak and is_character(target):
            kill_troop(target)


def harms(attack: AttackData, target: Target) -> bool:
    """Whether the weapon can damage this target. Anti-plant weapons damage only plants."""
    return not attack.weapon.has(Quality.ANTI_PLANT) or "plant" in target.sheet.tags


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
    reliable = weapon.has(Quality.RELIABLE) and not fouled_jams(wielded)
    if weapon.has(Quality.SPRAY) and not reliable and any(face == 9 for _, face in dice):
        wielded.holder.gain(wielded.key("jammed"), JAM)
    dropped = dice.pop(dice.index(min(dice)))[0] if tearing else 0
    single = attack.mode in (Mode.STANDARD, Mode.CALLED) and weapon.category is Category.BASIC
    extra = min(2, (volley.degrees - 1) // 2) if single and attack.aimed and weapon.has(Quality.ACCURATE) else 0
    return DamageRoll(tuple(dice), dropped, sum(wielded.wielder.roll("damage", extra, 10, against)))


def _hit(table: Referee, volley: Volley, location: str, roll: DamageRoll, swap: bool) -> Hit:
    attack, target = volley.blow, table.piece(volley.target)
    wielded, weapon, values = attack.wielded_weapon(table), attack.weapon, [value for value, _ in roll.dice]
    damage = Damage(wielded.wielder, target)
    doubled = weapon.is_melee and is_helpless(target)
    damage.add(HELPLESS if doubled else DAMAGE, sum(values) + roll.dropped, f"dice, {spoken(location)}")
    counted = [_die_value(attack, value) for value in values]
    changes = [after - before for before, after in zip(values, counted, strict=True)]
    lowest, degrees = min(counted, default=0), _die_value(attack, volley.degrees)
    steps = (
        (Quality.TEARING.rule, -roll.dropped, ""),
        (Quality.PROVEN.rule, sum(change for change in changes if change > 0), ""),
        (Quality.PRIMITIVE.rule, sum(change for change in changes if change < 0), ""),
        (SWAP, max(0, degrees - lowest) if swap else 0, f"{degrees} instead of {lowest}"),
        (Quality.ACCURATE.rule, roll.accurate, ""),
    )
    for rule, value, label in (*(step for step in steps if step[1]), *_bonuses(wielded, attack)):
        damage.add(rule, value, label)
    return Hit(
        damage,
        weapon.damage_type,
        location,
        _penetration(damage, volley),
        attack.facing,
        weapon.rating(Quality.FELLING),
        _fury(table, attack, location, roll),
        volley.meets_cover and not weapon.is_melee,
        not weapon.is_melee and can_use(wielded, Talent.CRACK_SHOT),
    )


def _die_value(attack: AttackData, value: int) -> int:
    """What a damage die counts as, after Primitive and Proven."""
    weapon = attack.weapon
    if weapon.has(Quality.PRIMITIVE) and Upgrade.MONO not in weapon.upgrades:
        value = min(value, weapon.rating(Quality.PRIMITIVE))
    return max(value, weapon.rating(Quality.PROVEN))


def _bonuses(wielded: WieldedWeapon, attack: AttackData) -> Iterator[tuple[Rule, int, str]]:
    """The flat changes to damage. Penalties come last, because the running total never goes below 0."""
    weapon, wielder = wielded.weapon, wielded.wielder
    explodes = weapon.has(Quality.BLAST) or weapon.damage_type is DamageType.EXPLOSIVE
    if weapon.is_melee or (weapon.category is Category.THROWN and not explodes):
        yield DAMAGE, bonus(wielder, Characteristic.STRENGTH), "Strength"
    talent, rule, skill = (
        (Talent.CRUSHING_BLOW, CRUSHING_BLOW, Characteristic.WEAPON_SKILL)
        if weapon.is_melee
        else (Talent.MIGHTY_SHOT, MIGHTY_SHOT, Characteristic.BALLISTIC_SKILL)
    )
    if knows(wielder, talent):
        rounds_up = not (weapon.is_melee and wielder.table.has_fix(ROUNDS_DOWN))
        half = (bonus(wielder, skill) + rounds_up) // 2
        yield (rule, 0, "not trained in this weapon") if talents_fail(wielded) else (rule, half, "")
    if weapon.dice.bonus:
        yield DAMAGE, weapon.dice.bonus, "weapon bonus"
    if weapon.has(Quality.SCATTER) and attack.band not in ("", "short"):
        yield Quality.SCATTER.rule, +3 if attack.band == "point_blank" else -3, ""


def _penetration(damage: Damage, volley: Volley) -> int:
    """The hit's penetration. Each change to it is logged as a damage step of 0, so that the log shows its rule."""
    weapon, penetration = volley.blow.weapon, volley.blow.weapon.penetration
    if Upgrade.MONO in weapon.upgrades and not weapon.has(Quality.POWER_FIELD):
        rule, penetration = (MONO, penetration + 2) if damage.source.table.option(MONO) else (PUBLISHED_MONO, 2)
        damage.add(rule, 0, f"penetration {penetration}")
    for quality, doubles in ((Quality.RAZOR_SHARP, volley.degrees >= 3), (Quality.MELTA, volley.blow.band in CLOSE)):
        if doubles and weapon.has(quality):
            penetration *= 2
            damage.add(quality.rule, 0, f"penetration {penetration}")
    return penetration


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
