"""The offers to attack: each weapon in each of its modes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rollwright.engine import (
    Area,
    Command,
    Intent,
    Offer,
    Piece,
    Referee,
    Refusal,
    in_words,
    position,
    spoken,
    typed_position,
)
from rollwright.engine.systems.onlywar.attacks.attack import Attack
from rollwright.engine.systems.onlywar.character.characteristics import is_vehicle, knows
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Category, Location, Part, Talent
from rollwright.engine.systems.onlywar.controls.common import COSTS, FULL_ACTION, HALF_ACTION, targets_for
from rollwright.engine.systems.onlywar.display_names import NAMES
from rollwright.engine.systems.onlywar.movement.reach import near
from rollwright.engine.systems.onlywar.psychic.manifest import Manifest
from rollwright.engine.systems.onlywar.psychic.powers import find_power
from rollwright.engine.systems.onlywar.turns.engagement import engaged_with
from rollwright.engine.systems.onlywar.vehicles.occupants import Role, position_of, vehicle_of
from rollwright.engine.systems.onlywar.weapons.loading import current_load, load_choices, loaded_with
from rollwright.engine.systems.onlywar.weapons.modes import PROFILES, Mode
from rollwright.engine.systems.onlywar.weapons.profile import Weapon
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.settings import Setting, with_setting
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon, find_weapon, melee_weapons

GROUP = "Attack"

_MODES = {
    Mode.STANDARD: "Standard attack", Mode.SEMI: "Semi-auto", Mode.FULL: "Full auto", Mode.CHARGE: "Charge",
    Mode.SWIFT: "Swift attack", Mode.LIGHTNING: "Lightning attack", Mode.ALL_OUT: "All-out attack",
    Mode.CALLED: "Called shot", Mode.STUN: "Stun", Mode.GRAPPLE: "Grapple", Mode.TAKEDOWN: "Takedown",
}  # fmt: skip


def offers(piece: Fighter, intent: Intent) -> Iterator[Offer]:
    target = intent.target if intent.target and intent.target.kind != "cover" else None
    weapons = weapons_of(piece, target)
    for wielded in weapons:
        if intent.point and _loaded(wielded).is_blast:
            yield _attack(wielded, modes_of(wielded)[0], {"point": typed_position(piece.table, intent.point)})
        elif target:
            yield from (attack_on(wielded, mode, target) for mode in modes_of(wielded))
        elif not intent.point:
            yield _any_target(wielded)
    yield from (offer for wielded in weapons for offer in _covering_fire(wielded, target))
    yield from _close_combat(piece, target)


def weapons_of(piece: Fighter, target: Piece[Any] | None = None) -> list[WieldedWeapon]:
    """Every weapon that the character can use, with the one that it would most likely reach for first."""
    vehicle, engaged = vehicle_of(piece, Role.DRIVER, Role.GUNNER), engaged_with(piece)
    names = [*piece.sheet.weapons, *(each.name for each in melee_weapons(piece)), "unarmed"]
    in_melee = target in engaged if target else bool(engaged)

    def rank(wielded: WieldedWeapon) -> tuple[object, ...]:
        weapon = _loaded(wielded)
        is_thrown = weapon.category is Category.THROWN
        unusable, by_hand = bool(wielded.why_unusable()), not wielded.is_mounted
        wrong_kind, fists = weapon.is_melee != in_melee, wielded.is_bare_handed
        return unusable, is_thrown, wrong_kind, by_hand, weapon.is_blast, fists, -weapon.range, wielded.name

    mounted = vehicle.sheet.weapons if vehicle else ()
    return sorted((find_weapon(piece, name) for name in {*names, *mounted}), key=rank)


def attack_on(wielded: WieldedWeapon, mode: Mode, target: Piece[Any]) -> Offer:
    offer = _attack(wielded, mode, {"target": target.id})
    fields = ["facing", *offer.fields] if is_vehicle(target) else offer.fields
    if not (position_of(wielded.wielder) and position_of(target)) and (
        mode is Mode.CHARGE or not wielded.weapon.is_melee
    ):
        fields = ["distance", *fields]
    if mode is not Mode.CALLED:
        return replace(offer, fields=fields)
    locations = in_words(Part if is_vehicle(target) else Location)
    return replace(offer, fields=fields, needs=["location"], choices={**offer.choices, "location": locations})


def area(table: Referee, command: Command) -> Area | None:
    if isinstance(command, Attack):
        weapon = _loaded(find_weapon(table.visible(command.actor), command.weapon), command.ammunition)
        radius = weapon.radius if weapon.is_blast else None
    elif isinstance(command, Manifest):
        power = find_power(table, command.power)[1]
        radius = power.radius * command.strength(table.visible(command.actor)) if power.radius else None
    else:
        return None
    if radius is None:
        return None
    target = table.visible(command.target) if command.target else None
    centre = position_of(target) if target else position(table, command.point, "point")
    listed = command.area if isinstance(command, Attack) else command.others
    others = [each.id for each in near(table, centre, radius)] if listed is None else table.named(listed)
    return Area(centre, radius, list(dict.fromkeys([*([target.id] if target else []), *others])))


def _loaded(wielded: WieldedWeapon, load: str | None = None) -> Weapon:
    return loaded_with(wielded.weapon, load or current_load(wielded.holder, wielded.name, wielded.weapon))


def modes_of(wielded: WieldedWeapon) -> list[Mode]:
    """The modes that the weapon has and its wielder knows."""
    weapon, piece = _loaded(wielded), wielded.wielder
    lacking = {
        Mode.SWIFT: not knows(piece, Talent.SWIFT_ATTACK),
        Mode.LIGHTNING: not knows(piece, Talent.LIGHTNING_ATTACK),
        Mode.TAKEDOWN: not knows(piece, Talent.TAKEDOWN),
        Mode.GRAPPLE: wielded.name != "unarmed",
        Mode.CALLED: weapon.is_blast or weapon.has(Quality.SPRAY),
    }
    return [mode for mode in _MODES if mode.rate(weapon) and not lacking.get(mode)] or [Mode.STANDARD]


def _attack(wielded: WieldedWeapon, mode: Mode, aim: dict[str, Any]) -> Offer:
    weapon, name = _loaded(wielded), _MODES[mode]
    if mode is Mode.STANDARD and not weapon.is_melee:
        name = "Throw" if weapon.category is Category.THROWN else "Single shot"
    settings = [each for each in Setting if _has_setting(wielded, each)]
    choices = {"setting": in_words(settings)} if settings else {}
    choices |= {"ammunition": in_words(load_choices(wielded.weapon))} if len(wielded.weapon.loads) > 1 else {}
    fields = [
        *choices,
        *(["area"] if weapon.has(Quality.SPRAY) or (weapon.is_blast and not wielded.wielder.at) else []),
        *(["spread"] if mode in (Mode.SEMI, Mode.FULL) else []),
        *(["on_hit"] if mode is Mode.CHARGE else []),
        *([] if weapon.is_melee else ["snap"]),
        "visibility", "two_weapons", "off_hand", "unaware",
    ]  # fmt: skip
    return Offer(
        f"{NAMES.item_title(wielded.name)}: {name.lower()}",
        {"type": "attack", "weapon": wielded.name, "mode": str(mode)} | aim,
        GROUP,
        FULL_ACTION if weapon.has(Quality.INDIRECT) else COSTS[PROFILES.get(mode, PROFILES[Mode.STANDARD]).halves],
        fields=fields,
        choices=choices,
        usual=mode in (modes_of(wielded)[0], Mode.SEMI, Mode.FULL),
        item=wielded.name,
        mode=name,
        icon="attack" if weapon.is_melee else "blast" if weapon.is_blast else "shoot",
    )


def _any_target(wielded: WieldedWeapon) -> Offer:
    offer = _attack(wielded, modes_of(wielded)[0], {})
    return replace(offer, needs=["target"], choices={**offer.choices, "target": targets_for(wielded.wielder)})


def _has_setting(wielded: WieldedWeapon, setting: Setting) -> bool:
    try:
        with_setting(wielded, setting)
    except Refusal:
        return False
    return True


def _covering_fire(wielded: WieldedWeapon, target: Piece[Any] | None) -> Iterator[Offer]:
    weapon, name = _loaded(wielded), NAMES.item_title(wielded.name)
    if weapon.is_melee or weapon.category is Category.THROWN:
        return
    modes = {str(mode): _MODES[mode] for mode in (Mode.STANDARD, Mode.SEMI, Mode.FULL) if mode.rate(weapon)}
    about, pieces = {"weapon": wielded.name}, {"targets": targets_for(wielded.wielder)}
    for mode in [each for each in modes if each != Mode.STANDARD]:
        yield Offer(
            f"{name}: suppressing fire, {modes[mode].lower()}",
            {"type": "suppress", "mode": mode} | about | ({"targets": [target.id]} if target else {}),
            GROUP,
            FULL_ACTION,
            needs=[] if target else ["targets"],
            fields=["targets", "distance"],
            choices=pieces,
            icon="shoot",
        )
    command = {"type": "overwatch", "mode": next(iter(modes), Mode.STANDARD)} | about
    yield Offer(f"{name}: overwatch", command, GROUP, FULL_ACTION, fields=["mode"], choices={"mode": modes}, icon="aim")


def _close_combat(piece: Fighter, target: Piece[Any] | None) -> Iterator[Offer]:
    aim: dict[str, Any] = {"target": target.id} if target else {}
    needs, choices = [] if target else ["target"], {"target": targets_for(piece)}
    for kind, cost in (("feint", HALF_ACTION), ("knock_down", HALF_ACTION), ("disarm", FULL_ACTION)):
        yield Offer(
            spoken(kind).capitalize(), {"type": kind} | aim, GROUP, cost, needs=needs, choices=choices, icon="attack"
        )
    blades = {each.name: NAMES.item_title(each.name) for each in melee_weapons(piece)}
    yield Offer(
        "Sneak attack",
        {"type": "sneak_attack"} | aim,
        GROUP,
        FULL_ACTION,
        needs=[*needs, "weapon"],
        fields=["location"],
        choices={**choices, "weapon": blades},
        icon="attack",
    )
