"""Applying a hit to a character: cover, armour, Toughness, Wounds and Righteous Fury."""

from rollwright.engine import Damage, Origin, Rule, Stat, spoken
from rollwright.engine.systems.onlywar.abilities import ITEMISED
from rollwright.engine.systems.onlywar.character.characteristics import armour_at, bonus, is_comrade, knows, unnatural
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target, Vehicle
from rollwright.engine.systems.onlywar.character.terms import Characteristic, DamageType, Location, Talent, Tier
from rollwright.engine.systems.onlywar.comrades.cohesion import wound_comrade
from rollwright.engine.systems.onlywar.damage.criticals import critical_effect
from rollwright.engine.systems.onlywar.damage.hits import ARMOUR, FURY, Hit, armour_against, armour_step, defence_stat
from rollwright.engine.systems.onlywar.movement.cover import pass_through_cover
from rollwright.engine.systems.onlywar.weapons.qualities import Quality

WOUNDS = Rule(
    "onlywar.wounds", "Wounds", "Damage adds up, and any damage beyond the character's Wounds is critical damage."
)
TOUGHNESS = Rule(
    "onlywar.toughness",
    "Toughness",
    "Every hit's damage is reduced by the Toughness bonus, which penetration does not affect.",
)
TRUE_GRIT = Rule(
    "onlywar.true-grit", "True Grit", "A hit's critical damage is reduced by the Toughness bonus, to a minimum of 1."
)
FURY_KILLS_TROOPS = Rule(
    "onlywar.righteous-fury.troops",
    "Righteous Fury kills troops",
    "A troop that is wounded with Righteous Fury dies, instead of rolling its effect.",
    Origin.DEFAULT,
    values=(False, True),
)


def wound(target: Fighter, hit: Hit) -> int:
    """Reduce a hit by the target's protection and apply what is left. Returns the damage taken."""
    damage, location = hit.damage, Location(hit.location)
    if is_comrade(target):
        if damage.total:
            wound_comrade(target)
        return 0
    if not hit.raw:
        soak(target, hit)
    through, critical_before = damage.total, critical_damage(target)
    if hit.fury and not through:
        damage.add(hit.fury, 1, using=target)
    if not damage.total:
        target.tell("unharmed", f"is unharmed by a hit to the {spoken(location)}", WOUNDS)
        return 0
    if not hit.raw:
        _adjust_critical(target, hit)
    target.tell("wounded", f"is wounded in the {spoken(location)}", WOUNDS)
    target.set_track("damage", target.track("damage") + damage.total, WOUNDS)
    update_damage_conditions(target)
    if critical_damage(target) > critical_before and not target.has("dead"):
        critical_effect(target, critical_damage(target), hit.damage_type, location)
    if hit.fury and through and not target.has("dead"):
        target.tell("fury", "is struck with Righteous Fury", hit.fury)
        if target.sheet.tier is Tier.TROOP and target.table.option(FURY_KILLS_TROOPS):
            target.gain("dead", FURY)
        else:
            critical_effect(target, damage.source.roll("fury", 1, 5, target)[0], hit.damage_type, location)
    return damage.total


def suffer(
    piece: Fighter,
    rule: Rule,
    amount: int,
    damage_type: DamageType,
    location: Location = Location.BODY,
    raw: bool = True,
) -> None:
    """Deal damage that comes from no weapon and ignores armour. If it is `raw`, it ignores Toughness too."""
    damage = Damage(piece, piece)
    damage.add(rule, amount)
    wound(piece, Hit(damage, damage_type, location, penetration=None, raw=raw))


def critical_damage(piece: Fighter) -> int:
    return max(0, piece.track("damage") - piece.sheet.wounds)


def update_damage_conditions(piece: Target) -> None:
    """Keep `damaged` and `critically_damaged` in step with the damage track.

    An enemy's track is secret but its conditions are public, so these show players roughly how hurt it is.
    """
    most = piece.sheet.integrity if isinstance(piece.sheet, Vehicle) else piece.sheet.wounds
    for condition, above in (("damaged", 0), ("critically_damaged", most)):
        if piece.track("damage") > above:
            piece.gain(condition, WOUNDS)
        else:
            piece.lose(condition, WOUNDS)
    if piece.has("crippled") and not piece.track("damage"):
        piece.lose("crippled", Quality.CRIPPLING.rule)


def soak(target: Fighter, hit: Hit) -> None:
    """Take cover, armour and Toughness off the hit's damage."""
    damage, penetration, location = hit.damage, hit.penetration, Location(hit.location)
    if penetration is not None:
        if hit.meets_cover:
            penetration = pass_through_cover(damage, target, location, penetration)
        armour = armour_against(hit, target, armour_at(target, location))
        damage.add(ARMOUR, *armour_step(armour, penetration), using=target)
    toughness = max(0, defence_stat("toughness", hit, target, bonus(target, Characteristic.TOUGHNESS)))
    felled = min(hit.felling, unnatural(target, Characteristic.TOUGHNESS), toughness)
    label = f"{toughness} less {Quality.FELLING.rule.title} {felled}" if felled else ""
    damage.add(TOUGHNESS, felled - toughness, label, using=target)


def _adjust_critical(target: Fighter, hit: Hit) -> None:
    damage = hit.damage
    spare = max(0, target.sheet.wounds - target.track("damage"))
    if damage.total > spare and hit.situation:
        for each in Stat("critical_damage", damage.source, damage.total - spare, target, hit.situation).modifiers:
            if not each.suppressed or target.table.has_fix(ITEMISED):
                damage.add_modifier(each, using=target)
    if damage.total > spare and knows(target, Talent.TRUE_GRIT):
        damage.add(TRUE_GRIT, -min(bonus(target, Characteristic.TOUGHNESS), damage.total - spare - 1), using=target)
