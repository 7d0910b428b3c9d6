"""The modifiers to hit that are applied automatically, from the attacker, the weapon and the target."""

from collections.abc import Iterator, Sequence

from rollwright.engine import Modifier, Origin, Rule
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData
from rollwright.engine.systems.onlywar.attacks.circumstances import order_modifiers
from rollwright.engine.systems.onlywar.attacks.snap_fire import SNAP_FIRE, shows_only_an_arm
from rollwright.engine.systems.onlywar.character.characteristics import is_character
from rollwright.engine.systems.onlywar.character.conditions import STUNNED, feels_no_pain, is_helpless, is_unaware
from rollwright.engine.systems.onlywar.character.hatred import hatred
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.character.size import size_to_hit
from rollwright.engine.systems.onlywar.character.terms import Category
from rollwright.engine.systems.onlywar.character.training import training
from rollwright.engine.systems.onlywar.close_combat.holds import GRAPPLING, partner_of
from rollwright.engine.systems.onlywar.comrades.cohesion import has_help
from rollwright.engine.systems.onlywar.movement.free_round import FLEE
from rollwright.engine.systems.onlywar.movement.moving import RUN
from rollwright.engine.systems.onlywar.movement.prone import prone_to_hit
from rollwright.engine.systems.onlywar.turns.aim import aim
from rollwright.engine.systems.onlywar.turns.engagement import OUTNUMBERING, engaged_with
from rollwright.engine.systems.onlywar.turns.stances import BRACE, DEFENSIVE_STANCE, GUARDED
from rollwright.engine.systems.onlywar.vehicles.occupants import vehicle_of
from rollwright.engine.systems.onlywar.weapons.haywire import haywire_penalty, is_powered
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.wielded import (
    UNARMED,
    WieldedWeapon,
    melee_weapons,
)

UNAWARE = Rule("onlywar.unaware", "Unaware", "An unaware or surprised target is attacked at +30, and cannot evade.")
MOVING = Rule(
    "onlywar.vehicle.moving",
    "Shooting on the move",
    "Shots from a moving vehicle are at -10, or at -20 if it is moving at double speed.",
)
EVASIVE = Rule(
    "onlywar.vehicle.evasive",
    "Evasive manoeuvring",
    "A full action and an Operate test. Attacks on the vehicle and from it are at -10 per degree, until it is next "
    "driven.",
)
COMRADE = Rule(
    "onlywar.comrade",
    "Comrade",
    "A Comrade is played by its leader's player and shares that turn. Its assistance also gives +5 to the leader's "
    "next attack.",
    Origin.DEFAULT,
)


def to_hit(
    wielded: WieldedWeapon, attack: AttackData, targets: Sequence[Target], unaware: bool
) -> list[Modifier | None]:
    """All automatic modifiers, except those that abilities give as effects.

    Suppressing fire is aimed at a zone, so its targets' size and conditions do not count.
    """
    target = None if attack.suppressing or not targets else targets[0]
    return [
        *aim(wielded, attack.mode is Mode.ALL_OUT),
        training(wielded),
        hatred(wielded, *targets),
        *_attacker(wielded),
        *order_modifiers(wielded, attack.mode),
        *prone_to_hit(wielded.wielder, target, wielded.weapon.is_melee, attack.band == "point_blank"),
        *(_target(wielded, target, unaware) if target else ()),
    ]


def _attacker(wielded: WieldedWeapon) -> Iterator[Modifier | None]:
    attacker = wielded.wielder
    if wielded.weapon.category is Category.HEAVY and attacker.has("unbraced") and not wielded.is_mounted:
        yield Modifier(BRACE, -30, "not braced")
    yield wielded.injury()
    if is_powered(wielded):
        yield haywire_penalty(wielded.holder)
    if attacker.has("guarded"):
        yield Modifier(GUARDED, -10)
    if attacker.has("supported"):
        yield Modifier(COMRADE, +5)
    if vehicle := vehicle_of(attacker):
        if vehicle.has("moving") and not wielded.weapon.is_melee:
            yield Modifier(MOVING, -10 * min(vehicle.level("moving"), 2))
        if vehicle.has("evasive"):
            yield Modifier(EVASIVE, -10 * vehicle.level("evasive"))


def _target(wielded: WieldedWeapon, target: Target, unaware: bool) -> Iterator[Modifier | None]:
    melee = wielded.weapon.is_melee
    yield size_to_hit(target)
    if unaware or is_unaware(target) or is_helpless(target):
        yield Modifier(UNAWARE, +30)
    if target.has("stunned") and not feels_no_pain(target):
        yield Modifier(STUNNED, +20, "the target")
    if target.has("exposed"):
        yield Modifier(FLEE, +20 if melee else -20)
    if target.has("running"):
        yield Modifier(RUN, +20 if melee else -20).unless(target.has("exposed"), "fleeing counts instead")
    if target.has("evasive"):
        yield Modifier(EVASIVE, -10 * target.level("evasive"), "the target")
    if melee:
        yield from _in_melee(wielded, target)
    elif shows_only_an_arm(target):
        yield Modifier(SNAP_FIRE, -20, "only an arm shows")


def _in_melee(wielded: WieldedWeapon, target: Target) -> Iterator[Modifier]:
    if target.has("defensive"):
        yield Modifier(DEFENSIVE_STANCE, -20)
    if wielded.is_bare_handed and is_character(target) and melee_weapons(target):
        yield Modifier(UNARMED, -20)
    if partner_of(target) not in (None, wielded.wielder):
        yield Modifier(GRAPPLING, +20, "the target")
    if (odds := len(engaged_with(target)) // max(1, len(engaged_with(wielded.wielder)))) >= 2:
        yield Modifier(OUTNUMBERING, +10 if odds == 2 else +20)
    elif wielded.wielder.has("close_quarters"):
        bonus = Modifier(OUTNUMBERING, +10, "Close Quarters")
        yield bonus.unless(not has_help(wielded.wielder), "the Comrade is out of cohesion")
