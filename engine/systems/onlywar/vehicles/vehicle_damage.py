"""Applying a hit to a vehicle: armour, structural integrity, critical effects and fire."""

from rollwright.engine import Damage, Origin, Piece, Rule
from rollwright.engine.systems.onlywar.character.characteristics import is_character, is_vehicle
from rollwright.engine.systems.onlywar.character.conditions import VEHICLE_FIRE
from rollwright.engine.systems.onlywar.character.sheets import Facings, Target, Vehicle
from rollwright.engine.systems.onlywar.character.terms import Characteristic, DamageType, Facing, Location, Part
from rollwright.engine.systems.onlywar.damage.hits import ARMOUR, Hit, armour_against, armour_step
from rollwright.engine.systems.onlywar.damage.injuries import apply_effects, gain, gain_or_extend, unless
from rollwright.engine.systems.onlywar.damage.wounds import update_damage_conditions, wound
from rollwright.engine.systems.onlywar.vehicles.occupants import occupants
from rollwright.engine.systems.onlywar.vehicles.tyres import hit_tyre
from rollwright.engine.systems.onlywar.weapons.wielded import READY

INTEGRITY = Rule(
    "onlywar.vehicle.integrity",
    "Structural integrity",
    "A hit is reduced by the armour of the side that it strikes, or by the front armour for a turret. Damage beyond "
    "the integrity is critical. Reinforced armour halves critical damage, rounding up.",
)
VEHICLE_CRITICAL = Rule(
    "onlywar.vehicle.critical",
    "Vehicle critical effects",
    "Levels 1-4 slow the vehicle, jam a weapon, or stun those aboard unless they pass a Toughness test. From level 5, "
    "the vehicle is immobilised, a weapon is destroyed, or the hull catches fire. At 10 it is wrecked, and everyone "
    "aboard takes 2d10 damage.",
    Origin.DEFAULT,
)

_SERIOUS, _WRECKED = 5, 10


def damage_vehicle(vehicle: Piece[Vehicle], hit: Hit) -> int:
    damage, part, sheet = hit.damage, Part(hit.location), vehicle.sheet
    if part is Part.TYRE:
        return hit_tyre(vehicle, hit)
    facing = Facing.FRONT if part is Part.TURRET else hit.facing
    if hit.penetration is not None:
        assert isinstance(sheet.armour, Facings)
        value, label = armour_step(armour_against(hit, vehicle, sheet.armour.at(facing)), hit.penetration)
        damage.add(ARMOUR, value, f"{facing}, {label}".strip(", "), using=vehicle)
    through = damage.total
    if hit.fury and not through:
        damage.add(hit.fury, 1, using=vehicle)
    critical = max(0, damage.total - max(0, sheet.integrity - vehicle.track("damage")))
    if critical > 1 and sheet.reinforced and not hit.raw:
        damage.add(INTEGRITY, -(critical // 2), "reinforced", using=vehicle)
    if not damage.total:
        vehicle.tell("unharmed", f"is unharmed by a hit to the {part.display_name}", INTEGRITY)
        return 0
    vehicle.tell("wounded", f"is damaged in the {part.display_name}", INTEGRITY)
    vehicle.set_track("damage", vehicle.track("damage") + damage.total, INTEGRITY)
    update_damage_conditions(vehicle)
    if critical:
        _critical_effect(vehicle, vehicle.track("damage") - sheet.integrity, part)
    if hit.fury and through and not vehicle.has("dead"):
        vehicle.tell("fury", "is struck with Righteous Fury", hit.fury)
        _critical_effect(vehicle, damage.source.roll("fury", 1, 5, vehicle)[0], part)
    return damage.total


def burn_vehicle(vehicle: Piece[Vehicle]) -> None:
    """Roll for a burning vehicle to explode. The level of `on_fire` counts the rounds that it has burned."""
    rounds = vehicle.level("on_fire")
    vehicle.gain("on_fire", VEHICLE_FIRE, rounds + 1)
    if vehicle.roll("effect", 1, 10)[0] + rounds - 1 >= 10:
        vehicle.tell("explosion", "is shaken by an explosion inside", VEHICLE_FIRE)
        vehicle.set_track("damage", max(vehicle.track("damage"), vehicle.sheet.integrity) + 8, VEHICLE_FIRE)
        update_damage_conditions(vehicle)
        _critical_effect(vehicle, vehicle.track("damage") - vehicle.sheet.integrity, Part.HULL)


def _critical_effect(vehicle: Piece[Vehicle], level: int, part: Part) -> None:
    if vehicle.has("dead"):
        return
    vehicle.note(
        "critical", f"suffers a level {min(level, _WRECKED)} critical to the {part.display_name}", VEHICLE_CRITICAL
    )
    weapons = [name for name in sorted(vehicle.sheet.weapons) if not vehicle.has(f"destroyed:{name}")]
    if level >= _WRECKED:
        _wreck(vehicle)
    elif part is Part.MOTIVE:
        vehicle.gain("immobilised" if level >= _SERIOUS else "slowed", VEHICLE_CRITICAL)
    elif part is not Part.HULL and weapons:
        state, rule = ("destroyed", READY) if level >= _SERIOUS else ("jammed", VEHICLE_CRITICAL)
        vehicle.gain(f"{state}:{weapons[0]}", rule)
    elif level >= _SERIOUS:
        gain_or_extend(vehicle, "on_fire", VEHICLE_CRITICAL)
    else:
        for occupant in occupants(vehicle):
            apply_effects(occupant, [unless(Characteristic.TOUGHNESS, gain("stunned", 1))], VEHICLE_CRITICAL)


def _wreck(vehicle: Piece[Vehicle]) -> None:
    vehicle.gain("dead", VEHICLE_CRITICAL)
    vehicle.lose("moving", VEHICLE_CRITICAL)
    for occupant in occupants(vehicle):
        damage = Damage(occupant, occupant)
        damage.add(VEHICLE_CRITICAL, sum(occupant.roll("effect", 2, 10)))
        wound(occupant, Hit(damage, DamageType.EXPLOSIVE, Location.BODY))


def take_hit(target: Target, hit: Hit) -> int:
    """Apply a hit to a character or a vehicle. Returns the damage taken."""
    if is_vehicle(target):
        return damage_vehicle(target, hit)
    assert is_character(target)
    return wound(target, hit)
