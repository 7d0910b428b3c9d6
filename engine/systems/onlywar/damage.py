"""From hits to damage taken."""

from msgspec import Struct

from rollwright.engine import Damage, Name, Referee, Rule
from rollwright.engine.systems.onlywar import wounds
from rollwright.engine.systems.onlywar.cover import armour_label, pass_through_cover
from rollwright.engine.systems.onlywar.sheets import Fighter
from rollwright.engine.systems.onlywar.weapons import Weapon
from rollwright.engine.systems.onlywar.words import Characteristic, Location, spoken

DAMAGE = Rule(
    "onlywar.damage",
    "Damage",
    "Each hit rolls the weapon's dice and adds its bonus. A d5 is a d10 halved, rounded up.",
)
SWAP = Rule(
    "onlywar.degrees-for-die",
    "Degrees for a die",
    "Once an attack, its degrees of success replace its lowest damage die if they are higher.",
)
ARMOUR = Rule("onlywar.armour", "Armour", "The armour of the location, less penetration, comes off a hit.")
TOUGHNESS = Rule("onlywar.toughness", "Toughness", "The Toughness bonus comes off every hit, whatever its penetration.")


class Volley(Struct, frozen=True, forbid_unknown_fields=True):
    """One attack's hits on one target. It has its own copy of the weapon, which an edit cannot change."""

    attacker: Name
    target: Name
    weapon: Weapon
    locations: tuple[Location, ...]
    degrees_per_hit: int
    swap: int = 0


def land(table: Referee, volley: Volley) -> None:
    attacker, target, weapon = table.piece(volley.attacker), table.piece(volley.target), volley.weapon
    rolls = [_roll(attacker, target, weapon) for _ in volley.locations]
    lowest, swapped = min(((face, hit) for hit, faces in enumerate(rolls) for face in faces), default=(0, None))
    for hit, (location, faces) in enumerate(zip(volley.locations, rolls, strict=True)):
        damage = Damage(attacker, target)
        damage.add(DAMAGE, sum(faces), f"dice, {spoken(location)}")
        if hit == swapped and volley.swap > lowest:
            damage.add(SWAP, volley.swap - lowest, f"{volley.swap} for {lowest}")
        if weapon.dice.bonus:
            damage.add(DAMAGE, weapon.dice.bonus, "bonus")
        _soak(damage, target, location, weapon.penetration)
        wounds.suffer(target, damage.total, weapon.damage_type, location)


def _roll(attacker: Fighter, target: Fighter, weapon: Weapon) -> list[int]:
    return [
        (face + 1) // 2 if sides == 5 else face
        for _, count, sides in weapon.dice.dice
        for face in attacker.roll("damage", count, 10 if sides == 5 else sides, target)
    ]


def _soak(damage: Damage, target: Fighter, location: Location, penetration: int) -> None:
    penetration = pass_through_cover(damage, target, location, penetration)
    armour = target.sheet.armour_at(location)
    pierced = min(armour, penetration)
    damage.add(ARMOUR, pierced - armour, armour_label(armour, pierced), using=target)
    damage.add(TOUGHNESS, -target.sheet.bonus(Characteristic.TOUGHNESS), using=target)
