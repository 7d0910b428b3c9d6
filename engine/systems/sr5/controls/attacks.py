"""The offers to attack: each weapon in each of its fire modes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rollwright.engine import Area, Command, Intent, Offer, Referee, by_name, position, typed_position
from rollwright.engine.systems.sr5.attacks import areas
from rollwright.engine.systems.sr5.attacks.attack import Attack
from rollwright.engine.systems.sr5.attacks.blasts import blast_reach
from rollwright.engine.systems.sr5.character.sheets import UNARMED, CharacterPiece
from rollwright.engine.systems.sr5.display_names import NAMES
from rollwright.engine.systems.sr5.magic.casting import Cast
from rollwright.engine.systems.sr5.magic.grimoire import find_spell
from rollwright.engine.systems.sr5.turns.actions import ActionCost
from rollwright.engine.systems.sr5.weapons.modes import MODES, Mode
from rollwright.engine.systems.sr5.weapons.profile import Selector, Weapon

GROUP = "Attack"
FREE, SIMPLE, COMPLEX = (f"{each.name.capitalize()} Action" for each in ActionCost)

_MODES = {
    Mode.SINGLE: "Single shot", Mode.SEMI_AUTO: "Semi-auto", Mode.SEMI_BURST: "Semi-auto burst", Mode.BURST: "Burst",
    Mode.LONG_BURST: "Long burst", Mode.FULL_SHORT: "Short full auto", Mode.FULL_LONG: "Long full auto",
}  # fmt: skip


def others_of(piece: CharacterPiece) -> dict[str | None, str]:
    """The other living characters, with those of the other side first."""
    others = (each for each in piece.table.pieces() if each is not piece and not each.has("dead"))
    return by_name(sorted(others, key=lambda each: (each.owner is None) == (piece.owner is None)))


def offers(piece: CharacterPiece, intent: Intent) -> Iterator[Offer]:
    target, weapons = intent.target, {name: piece.sheet.weapon(name) for name in {*piece.sheet.weapons, UNARMED}}
    ranked = sorted(
        weapons.items(),
        key=lambda each: (each[1].explodes, each[0] == UNARMED, each[1].is_melee, -each[1].damage, each[0]),
    )
    for name, weapon in ranked:
        modes = _modes(weapon)
        if intent.point and weapon.explodes:
            yield _attack(name, weapon, modes[0], {"point": typed_position(piece.table, intent.point)})
        elif target:
            measured = [] if piece.at and target.at else ["distance"]
            for offer in (_attack(name, weapon, mode, {"target": target.id}) for mode in modes):
                yield replace(offer, fields=[*measured, *offer.fields])
        elif not intent.point:
            yield replace(_attack(name, weapon, modes[0], {}), needs=["target"], choices={"target": others_of(piece)})
    for name, weapon in ranked:
        title = NAMES.item_title(name)
        if Selector.FA in weapon.modes:
            command = {"type": "suppress", "weapon": name, "targets": [target.id] if target else []}
            yield Offer(
                f"{title}: suppressive fire",
                command,
                GROUP,
                COMPLEX,
                fields=["targets", "distance", "edge"],
                icon="shoot",
            )
        if weapon.clip and not weapon.is_carried:
            is_low = 4 * piece.track(f"ammo:{name}") <= weapon.clip
            yield Offer(
                f"Reload: {title}",
                {"type": "reload", "weapon": name},
                "Weapons",
                fields=["ammunition"],
                usual=is_low,
                icon="reload",
            )
        if name != UNARMED:
            yield Offer(
                f"Hand over: {title}",
                {"type": "give", "item": name},
                "Weapons",
                needs=["to"],
                choices={"to": others_of(piece)},
            )


def area(table: Referee, command: Command) -> Area | None:
    if isinstance(command, Attack) and (weapon := table.visible(command.actor).sheet.weapon(command.weapon)).explodes:
        radius = blast_reach(weapon.radius, weapon.falloff, weapon.damage)
    elif isinstance(command, Cast) and find_spell(table, command.spell)[1].area:
        radius = command.force
    else:
        return None
    targets = [table.visible(each) for each in table.named([*filter(None, [command.target]), *command.targets])]
    spot = areas.Area.at(table.visible(command.actor), position(table, command.point, "point"), targets)
    return Area(spot.aim, radius, [piece.id for piece, _ in spot.caught(table, radius)])


def _modes(weapon: Weapon) -> list[Mode]:
    """The weapon's fire modes, with its usual one first."""
    if weapon.is_melee or weapon.is_spell:
        return [Mode.SINGLE]
    modes = [mode for mode, fire in MODES.items() if fire.selector in weapon.modes]
    return sorted(modes, key=lambda mode: mode is not Mode.SEMI_AUTO)


def _attack(name: str, weapon: Weapon, mode: Mode, aim: dict[str, Any]) -> Offer:
    fields, label, icon = ["edge", "cover", "situation", "target_situation", "environment"], _MODES[mode], "shoot"
    cost = SIMPLE if MODES[mode].cost is ActionCost.SIMPLE else COMPLEX
    if weapon.is_melee:
        fields, label, icon, cost = ["edge", "situation", "target_situation"], "Strike", "attack", COMPLEX
    elif weapon.is_spell:
        fields, label, icon, cost = ["force", *fields], "Cast", "magic", COMPLEX
    elif weapon.explodes:
        fields, label, icon = ["trigger", "edge", "situation"], "Throw" if weapon.is_carried else label, "blast"
    return Offer(
        f"{NAMES.item_title(name)}: {label.lower()}",
        {"type": "attack", "weapon": name, "mode": str(mode)} | aim,
        GROUP,
        cost,
        fields=fields,
        usual=mode is _modes(weapon)[0],
        item=name,
        mode=label,
        icon=icon,
    )
