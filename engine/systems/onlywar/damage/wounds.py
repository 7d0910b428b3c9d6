"""Applying a hit to a character: cover, armour, Toughness, Wounds and Righteous Fury."""

from rollwright.engine import Origin, Rule, Stat, spoken
from rollwright.engine.systems.onlywar.abilities import ITEMISED
from rollwright.engine.systems.onlywar.character.characteristics import armour_at, bonus, knows, unnatural
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target, Vehicle
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Location, Talent, Tier
from rollwright.engine.systems.onlywar.damage.criticals import critical_effect
from rollwright.engine.systems.onlywar.damage.hits import ARMOUR, FURY, Hit, armour_against, armour_step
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
    if not hit.raw:
        _soak(target, hit, location)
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


def _soak(target: Fighter, hit: Hit, location: Location) -> None:
    damage, penetration = hit.damage, hit.penetration
    if penetration is not None:
        if hit.meets_cover:
            penetration = pass_through_cover(damage, target, location, penetration)
        armour = armour_against(hit, target, armour_at(target, location))
        damage.add(ARMOUR, *armour_step(armour, penetration), using=target)
    toughness = bonus(target, Characteristic.TOUGHNESS)
    felled = min(hit.felling, unnatural(target, Characteristic.TOUGHNESS))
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
