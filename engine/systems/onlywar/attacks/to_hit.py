"""The modifiers to an attack that the table already knows of."""

from collections.abc import Iterator, Sequence

from rollwright.engine import Modifier, Origin, Rule
from rollwright.engine.systems.onlywar.attacks.attack_data import Blow
from rollwright.engine.systems.onlywar.attacks.snap_fire import SNAP_FIRE, shows_only_an_arm
from rollwright.engine.systems.onlywar.character.characteristics import is_character, knows
from rollwright.engine.systems.onlywar.character.conditions import STUNNED, is_helpless, is_unaware
from rollwright.engine.systems.onlywar.character.hatred import hatred
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.character.size import size_to_hit
from rollwright.engine.systems.onlywar.character.terms import Category, Talent
from rollwright.engine.systems.onlywar.character.training import by_talent, training
from rollwright.engine.systems.onlywar.movement.free_round import FLEE
from rollwright.engine.systems.onlywar.movement.moving import RUN
from rollwright.engine.systems.onlywar.movement.prone import prone_to_hit
from rollwright.engine.systems.onlywar.turns.aim import aim
from rollwright.engine.systems.onlywar.turns.engagement import OUTNUMBERING, engaged_with
from rollwright.engine.systems.onlywar.turns.stances import BRACE, DEFENSIVE_STANCE, GUARDED
from rollwright.engine.systems.onlywar.vehicles.occupants import vehicle_of
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.ranges import CLOSE
from rollwright.engine.systems.onlywar.weapons.wielded import FISTS, UNARMED, Arm, usable_arms

UNAWARE = Rule("onlywar.unaware", "Unaware", "An unaware or surprised target is attacked at +30, and cannot evade.")
DEADEYE = Rule("onlywar.deadeye-shot", "Deadeye Shot", "It gives back 10 of a ranged called shot's penalty.")
SHARPSHOOTER = Rule("onlywar.sharpshooter", "Sharpshooter", "With Deadeye Shot, it gives back the other 10.")
SURE_STRIKE = Rule("onlywar.sure-strike", "Sure Strike", "It gives back 10 of a melee called shot's penalty.")
PRECISE_BLOW = Rule("onlywar.precise-blow", "Precise Blow", "With Sure Strike, it gives back the other 10.")
MOVING = Rule(
    "onlywar.vehicle.moving",
    "Shooting on the move",
    "Shots from a vehicle are at -10 while it goes at its speed, and -20 at twice that.",
)
EVASIVE = Rule(
    "onlywar.vehicle.evasive",
    "Evasive manoeuvring",
    "A full action and an Operate test: -10 per degree to attacks on the vehicle and from it, until it next drives.",
)
COMRADE = Rule(
    "onlywar.comrade",
    "Comrade",
    "A Comrade is played by its leader's player and shares that turn. Its assistance also gives +5 to the leader's "
    "next attack.",
    Origin.DEFAULT,
)

_CALLED = {
    False: ((Talent.DEADEYE_SHOT, DEADEYE), (Talent.SHARPSHOOTER, SHARPSHOOTER)),
    True: ((Talent.SURE_STRIKE, SURE_STRIKE), (Talent.PRECISE_BLOW, PRECISE_BLOW)),
}


def to_hit(arm: Arm, blow: Blow, targets: Sequence[Target], unaware: bool) -> list[Modifier | None]:
    """Suppressing fire is at a zone, so its targets' own states do not count."""
    target = None if blow.suppressing else targets[0]
    return [
        *_called(arm, blow),
        *aim(arm, blow.mode is Mode.ALL_OUT),
        training(arm),
        hatred(arm, *targets),
        *_weapon(arm, blow),
        *_attacker(arm),
        *prone_to_hit(arm.wielder, target, arm.weapon.is_melee, blow.band == "point_blank"),
        *(_target(arm, target, unaware) if target else ()),
    ]


def _called(arm: Arm, blow: Blow) -> Iterator[Modifier]:
    if blow.mode is Mode.CALLED and not blow.sneak:
        (first, first_rule), _ = talents = _CALLED[arm.weapon.is_melee]
        for talent, rule in talents:
            if knows(arm.wielder, talent):
                yield by_talent(Modifier(rule, +10), arm).unless(
                    not knows(arm.wielder, first), f"needs {first_rule.title}"
                )


def _weapon(arm: Arm, blow: Blow) -> Iterator[Modifier]:
    for quality, value in ((Quality.TWIN_LINKED, +20), (Quality.DEFENSIVE, -10)):
        if arm.weapon.has(quality):
            yield Modifier(quality.rule, value)
    if arm.weapon.has(Quality.SCATTER) and blow.band in CLOSE:
        yield Modifier(Quality.SCATTER.rule, +10)
    if arm.weapon.category is Category.HEAVY and arm.wielder.has("unbraced") and not arm.is_mounted:
        yield Modifier(BRACE, -30, "not braced")


def _attacker(arm: Arm) -> Iterator[Modifier | None]:
    attacker = arm.wielder
    yield arm.injury()
    if attacker.has("guarded"):
        yield Modifier(GUARDED, -10)
    if attacker.has("supported"):
        yield Modifier(COMRADE, +5)
    if vehicle := vehicle_of(attacker):
        if vehicle.has("moving") and not arm.weapon.is_melee:
            yield Modifier(MOVING, -10 * min(vehicle.level("moving"), 2))
        if vehicle.has("evasive"):
            yield Modifier(EVASIVE, -10 * vehicle.level("evasive"))


def _target(arm: Arm, target: Target, unaware: bool) -> Iterator[Modifier | None]:
    melee = arm.weapon.is_melee
    yield size_to_hit(target)
    if unaware or is_unaware(target) or is_helpless(target):
        yield Modifier(UNAWARE, +30)
    if target.has("stunned"):
        yield Modifier(STUNNED, +20, "target")
    if target.has("exposed"):
        yield Modifier(FLEE, +20 if melee else -20)
    if target.has("running"):
        yield Modifier(RUN, +20 if melee else -20).unless(target.has("exposed"), "fleeing counts instead")
    if target.has("evasive"):
        yield Modifier(EVASIVE, -10 * target.level("evasive"), "target")
    if melee:
        yield from _in_melee(arm, target)
    elif shows_only_an_arm(target):
        yield Modifier(SNAP_FIRE, -20, "only an arm shows")


def _in_melee(arm: Arm, target: Target) -> Iterator[Modifier]:
    if target.has("defensive"):
        yield Modifier(DEFENSIVE_STANCE, -20)
    if arm.weapon == FISTS and is_character(target) and any(each.weapon.is_melee for each in usable_arms(target)):
        yield Modifier(UNARMED, -20)
    if (odds := len(engaged_with(target)) // max(1, len(engaged_with(arm.wielder)))) >= 2:
        yield Modifier(OUTNUMBERING, +10 if odds == 2 else +20)
