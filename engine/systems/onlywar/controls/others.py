"""The remaining offers: Fate, stances, looking after weapons, orders, grapples and tests."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rollwright.engine import Offer, Piece, by_name, in_words, spoken
from rollwright.engine.systems.onlywar.character.characteristics import is_character
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.skills import SKILLS
from rollwright.engine.systems.onlywar.character.terms import Characteristic
from rollwright.engine.systems.onlywar.checks.fate import FateUse
from rollwright.engine.systems.onlywar.close_combat.grapple import VICTIMS_OPTIONS, GrappleOption
from rollwright.engine.systems.onlywar.comrades.orders import OrderName
from rollwright.engine.systems.onlywar.controls.attacks import weapons_of
from rollwright.engine.systems.onlywar.controls.chances import spend_fate
from rollwright.engine.systems.onlywar.controls.common import FREE_ACTION, FULL_ACTION, HALF_ACTION, of_kind
from rollwright.engine.systems.onlywar.display_names import NAMES
from rollwright.engine.systems.onlywar.weapons.loading import clip_size, load_choices
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon

_STANCES = (
    ("Guarded action", "guard", HALF_ACTION, "defend"),
    ("Defensive stance", "defensive_stance", FULL_ACTION, "defend"),
    ("Delay", "delay", FULL_ACTION, "wait"),
    ("Enter a frenzy", "frenzy", FULL_ACTION, "attack"),
    ("Let a round pass", "wait", "", "wait"),
    ("Recover from pinning", "rally", "", "flag"),
)


def offers(piece: Fighter, target: Piece[Any] | None) -> Iterator[Offer]:
    yield from _fate(piece)
    yield Offer("Aim", {"type": "aim", "length": "half"}, cost=HALF_ACTION, usual=True, icon="aim")
    yield Offer("Aim for a full action", {"type": "aim", "length": "full"}, cost=FULL_ACTION, icon="aim")
    yield from (offer for wielded in weapons_of(piece) for offer in _weapon_care(wielded))
    yield from (Offer(label, {"type": kind}, cost=cost, icon=icon) for label, kind, cost, icon in _STANCES)
    yield from _trouble(piece)
    yield from _helping(piece, target if target and is_character(target) else None)
    yield from _tests(piece)
    yield Offer("Do something else", {"type": "act"}, needs=["label"], fields=["length"])


def claims(piece: Fighter) -> Iterator[Offer]:
    if covers := by_name(of_kind(piece, "cover")):
        yield Offer("I was in cover", {"type": "take_cover"}, needs=["cover"], choices={"cover": covers}, icon="cover")
    lengths = {"length": {"half": "For a half action", "full": "For a full action"}}
    yield Offer("I had aimed", {"type": "aim"}, needs=["length"], choices=lengths, icon="aim")
    yield Offer("I was prone", {"type": "fall_prone"}, icon="cover")
    if guns := {name: NAMES.item_title(name) for name, weapon in piece.sheet.weapons.items() if weapon.clip}:
        yield Offer("I had reloaded", {"type": "reload"}, needs=["weapon"], choices={"weapon": guns}, icon="reload")


def _fate(piece: Fighter) -> Iterator[Offer]:
    for use in FateUse if piece.track("fate") > 0 else ():
        yield replace(spend_fate(use), usual=use is FateUse.HEAL and piece.track("damage") > 0)


def _weapon_care(wielded: WieldedWeapon) -> Iterator[Offer]:
    name, about, group = NAMES.item_title(wielded.name).lower(), {"weapon": wielded.name}, "Weapons"
    if wielded.name not in wielded.holder.sheet.weapons:
        return
    if wielded.weapon.clip:
        loads, left = in_words(load_choices(wielded.weapon)), wielded.holder.track(wielded.key("ammo"))
        choices = {"ammunition": loads} if len(loads) > 1 else {}
        is_low = 4 * left <= clip_size(wielded.holder, wielded.name).value
        yield Offer(
            f"Reload the {name}",
            {"type": "reload"} | about,
            group,
            "",
            needs=(),
            fields=[*choices],
            choices=choices,
            usual=is_low,
            icon="reload",
        )
    if wielded.has("jammed"):
        yield Offer(
            f"Clear the {name}'s jam", {"type": "clear_jam"} | about, group, FULL_ACTION, usual=True, icon="reload"
        )
    if wielded.has("dropped"):
        yield Offer(f"Pick up the {name}", {"type": "pick_up"} | about, group, HALF_ACTION, usual=True)
    elif not wielded.is_mounted:
        yield Offer(f"Drop the {name}", {"type": "drop_weapon"} | about, group, FREE_ACTION, fields=["terrain"])
        yield Offer(
            f"Hand over the {name}",
            {"type": "give", "item": wielded.name},
            group,
            HALF_ACTION,
            needs=["to"],
            choices={"to": _others(wielded.wielder)},
        )
    if wielded.has("fouled"):
        methods = {"rush": "A quick wipe", "full": "A full cleaning"}
        yield Offer(
            f"Clean the {name}",
            {"type": "clean_weapon"} | about,
            group,
            needs=["method"],
            choices={"method": methods},
            usual=True,
        )


def _trouble(piece: Fighter) -> Iterator[Offer]:
    """The ways out of whatever the character is caught in."""
    if piece.has("unbraced"):
        yield Offer("Brace", {"type": "brace"}, cost=HALF_ACTION, usual=True, icon="aim")
    if piece.has("on_fire"):
        yield Offer("Put out the fire", {"type": "extinguish"}, cost=FULL_ACTION, usual=True, icon="heal")
    if piece.has("snared"):
        yield Offer("Break free", {"type": "break_free"}, cost=FULL_ACTION, usual=True, icon="run")
    for option in GrappleOption:
        if piece.has("grappled" if option in VICTIMS_OPTIONS else "grappling"):
            command = {"type": "grapple", "option": str(option)}
            yield Offer(f"Grapple: {spoken(option)}", command, "Grapple", usual=True, icon="attack")


def _helping(piece: Fighter, target: Fighter | None) -> Iterator[Offer]:
    aim: dict[str, Any] = {"target": target.id} if target else {}
    needs, anyone = [] if target else ["target"], {"target": _others(piece) | by_name([piece])}
    hurt = by_name(each for each in piece.table.pieces() if is_character(each) and each.track("damage") > 0)
    yield Offer(
        "First aid",
        {"type": "first_aid"} | aim,
        "Help",
        FULL_ACTION,
        needs=needs,
        choices={"target": hurt | anyone["target"]},
        icon="heal",
    )
    yield Offer("Assist", {"type": "assist"} | aim, "Help", needs=needs, choices=anyone)
    yield Offer(
        "Put out someone's fire",
        {"type": "extinguish"} | aim,
        "Help",
        FULL_ACTION,
        needs=needs,
        choices={"target": by_name(each for each in piece.table.pieces() if each.has("on_fire"))},
        icon="heal",
    )
    yield Offer("Repair a force field", {"type": "repair_field"} | aim, "Help")
    guns = {name: NAMES.item_title(name) for name, weapon in piece.sheet.weapons.items() if weapon.clip}
    for order in OrderName:
        choices = {"weapon": guns} if order is OrderName.LOADER else {}
        command = {"type": "order", "order": str(order)}
        yield Offer(
            f"Order: {spoken(order)}", command, "Orders", FREE_ACTION, needs=[*choices], choices=choices, icon="order"
        )
    leaders = _others(piece) | {None: "Nobody"}
    yield Offer(
        "Make it someone's Comrade", {"type": "link_comrade"}, "GM", needs=["leader"], choices={"leader": leaders}
    )
    yield Offer(
        "Let days pass", {"type": "recover"}, "GM", needs=["days"], fields=["hours", "rest", "care"], icon="rest"
    )


def _tests(piece: Fighter) -> Iterator[Offer]:
    skills = in_words(sorted({*SKILLS, *piece.sheet.skills}))
    choices, about = {"skill": skills, "opponent_skill": skills}, ["characteristic", "modifier"]
    yield Offer(
        "Skill test",
        {"type": "test"},
        "Tests",
        "",
        needs=["skill"],
        fields=about,
        choices=choices,
        usual=True,
        icon="dice",
    )
    characteristics = {"characteristic": in_words(Characteristic)}
    yield Offer(
        "Characteristic test",
        {"type": "test"},
        "Tests",
        "",
        needs=["characteristic"],
        fields=["modifier"],
        choices=characteristics,
        icon="dice",
    )
    yield Offer(
        "Opposed test",
        {"type": "opposed_test"},
        "Tests",
        "",
        needs=["characteristic", "opponent"],
        fields=["skill", "modifier", "opponent_characteristic", "opponent_skill", "opponent_modifier"],
        choices={**choices, **characteristics, "opponent": _others(piece)},
        icon="dice",
    )
    yield Offer("Fear test", {"type": "fear"}, "Tests", needs=["rating"], fields=["mundane", "source"], icon="dice")
    yield Offer("Fall", {"type": "fall"}, "Tests", needs=["metres"], icon="damage")


def _others(piece: Fighter) -> dict[str | None, str]:
    """The other living characters, with players' first."""
    others = (
        each for each in piece.table.pieces() if each is not piece and is_character(each) and not each.has("dead")
    )
    return by_name(sorted(others, key=lambda each: (each.owner is None) != (piece.owner is None)))
