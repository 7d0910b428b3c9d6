"""The circumstances of an attack that abilities ask about, and the modifiers for the surroundings and for orders."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto

from rollwright.engine import ItemInUse, Modifier, Rule, Situation, abilities_of, same_word
from rollwright.engine.systems.onlywar.character.characteristics import is_character, knows
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Talent, Trait
from rollwright.engine.systems.onlywar.comrades.cohesion import ORDERS, has_help
from rollwright.engine.systems.onlywar.turns.actions import MOVE, actions_spent
from rollwright.engine.systems.onlywar.turns.engagement import engaged_with
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon

DARKNESS = Rule("onlywar.darkness", "Darkness", "In darkness, attacks are at -20 in melee and -30 at range.")
FOG = Rule("onlywar.fog", "Fog and smoke", "Shots through fog, smoke or deep shadow are at -20.")
OFF_HAND = Rule("onlywar.off-hand", "Off hand", "An attack with the weaker hand is at -20.")


class Visibility(StrEnum):
    """What makes the target hard to see."""

    DARKNESS = auto()
    FOG = auto()

    __aliases__ = {"dark": "darkness", "night": "darkness", "smoke": "fog", "mist": "fog", "shadow": "fog"}


def poor_visibility(wielded: WieldedWeapon, target: Target | None, visibility: Visibility | None) -> Modifier | None:
    if visibility is Visibility.DARKNESS:
        return Modifier(DARKNESS, -20 if wielded.weapon.is_melee else -30)
    in_smoke = any(each.has("in_smoke") for each in (wielded.holder, target) if each)
    return Modifier(FOG, -20) if (visibility or in_smoke) and not wielded.weapon.is_melee else None


def order_modifiers(wielded: WieldedWeapon, mode: Mode) -> Iterator[Modifier]:
    """The bonuses to shoot from the orders that the attacker has given to its Comrade."""
    attacker, bonuses = wielded.wielder, []
    if attacker.has("ranged_volley") and not wielded.weapon.is_melee:
        bonuses.append(Modifier(ORDERS, +5, "Ranged Volley"))
    if attacker.has("steadied") and mode in (Mode.SEMI, Mode.FULL):
        bonuses.append(Modifier(ORDERS, +10 if mode is Mode.SEMI else +20, "steadied"))
    yield from (each.unless(not has_help(attacker), "the Comrade is out of cohesion") for each in bonuses)


def attack_words(wielded: WieldedWeapon) -> Iterator[str]:
    """The words for `using` that depend on the attacker and its weapon."""
    attacker, weapon = wielded.wielder, wielded.weapon
    if aimed := attacker.level("aiming"):
        yield "half_aim" if aimed == 1 else "full_aim"
    if MOVE in actions_spent(attacker):
        yield "moved"
    if weapon.has(Quality.CUSTOM_GRIP) and _is_borrowed(wielded):
        yield "borrowed"
    if weapon.has(Quality.FORCE) or weapon.has(Quality.SANCTIFIED) or knows(attacker, Trait.DAEMONIC):
        yield "holy"
    order = "close_quarters" if weapon.is_melee else "ranged_volley"
    if attacker.has("get_them") and attacker.has(order) and has_help(attacker):
        yield "get_them"


def team_words(attacker: Fighter, targets: Sequence[Target]) -> list[str]:
    """`double_team` if the attacker and another of the target's opponents both have that talent."""
    if not (targets and knows(attacker, Talent.DOUBLE_TEAM)):
        return []
    allies = (each for each in engaged_with(targets[0]) if each is not attacker)
    return ["double_team"] if any(is_character(each) and knows(each, Talent.DOUBLE_TEAM) for each in allies) else []


def _is_borrowed(wielded: WieldedWeapon) -> bool:
    wielder = wielded.wielder
    abilities = abilities_of(wielder, None, Situation(item=ItemInUse(wielded.weapon.abilities)))
    owners = abilities.choices(Quality.CUSTOM_GRIP)
    return bool(owners) and not any(same_word(owner, name) for owner in owners for name in (wielder.id, wielder.name))
