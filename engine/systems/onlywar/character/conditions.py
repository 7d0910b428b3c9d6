"""The conditions that stop a character from acting, or that modify its tests."""

from collections.abc import Iterator
from typing import Any

from rollwright.engine import Modifier, Origin, Piece, Rule
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Characteristic
from rollwright.engine.systems.onlywar.vehicles.occupants import vehicle_of

DEATH = Rule(
    "onlywar.death",
    "Death",
    "A hit kills once critical damage reaches 6 to 10, by its type and location. The dead take no actions.",
)
STUNNED = Rule("onlywar.stunned", "Stunned", "A stunned character takes no actions or reactions, and is hit at +20.")
HELPLESS = Rule(
    "onlywar.helpless",
    "Helpless",
    "The helpless and unconscious do nothing. A melee attack on one always hits, with degrees equal to the WS bonus, "
    "and rolls its damage dice twice.",
)
SHOCK = Rule(
    "onlywar.shock",
    "Shock",
    "Failing a Fear test in combat rolls d100, +10 per degree, for a state from briefly hampered to catatonic. "
    "A Willpower test each turn ends being shaken (-10), frozen, routed or berserk.",
)
PINNED = Rule("onlywar.pinned", "Pinned", "A pinned character has -20 BS, one half action a turn, and stays in cover.")
FATIGUE = Rule(
    "onlywar.fatigue",
    "Fatigue",
    "Any fatigue gives -10 to every test. More than the Toughness bonus knocks a character out for 10 minutes less "
    "that bonus, and falls back to it.",
    Origin.DEFAULT,
)
INJURIES = Rule(
    "onlywar.injuries",
    "Injuries",
    "Dazed is -10 to tests per level, hampered leaves one half action a turn, slowed halves movement, limping bars "
    "running and charging, and blinded fails BS tests with -30 WS. A numb weapon arm is -30, and a useless one "
    "leaves the other at -20.",
    Origin.DEFAULT,
)
VEHICLE_FIRE = Rule(
    "onlywar.vehicle.fire",
    "Burning vehicle",
    "Those aboard are at -20. As each round ends, 1d10 plus the earlier rounds of 10 or more is 8 critical damage to "
    "the hull.",
)

CONDITIONS = (
    "aiming", "all_out", "assisted", "bare", "berserk", "blinded", "blood_loss", "breached", "crawling", "dazed",
    "defensive", "destroyed", "dropped", "evasive", "exposed", "fated", "fleeing", "fouled", "frozen", "guarded",
    "gutted", "hampered", "helpless", "immobilised", "impaired", "jammed", "limping", "locked", "moving", "numb",
    "on_fire", "out_of_control", "overheated", "overwatch", "panicking", "pinned", "prone", "recharging", "routed",
    "running", "ruptured", "shaken", "slowed", "snap_firing", "stunned", "supported", "treated", "unaware", "unbraced",
    "unconscious", "useless", "withered",
)  # fmt: skip

_INCAPACITATING = {"dead": DEATH, "unconscious": HELPLESS, "helpless": HELPLESS, "stunned": STUNNED, "frozen": SHOCK}


def incapacitated_by(piece: Piece[Any]) -> tuple[str, Rule] | None:
    """The condition that stops the piece from acting, and its rule. None if the piece can act."""
    return next(((name, rule) for name, rule in _INCAPACITATING.items() if piece.has(name)), None)


def is_helpless(piece: Piece[Any]) -> bool:
    return piece.has("helpless") or piece.has("unconscious")


def is_unaware(piece: Piece[Any]) -> bool:
    return piece.has("unaware") or piece.has("surprised")


def condition_penalties(piece: Fighter, characteristic: Characteristic) -> Iterator[Modifier]:
    """The penalties that the character's conditions give to a test of this characteristic."""
    if characteristic is Characteristic.BALLISTIC_SKILL and piece.has("pinned"):
        yield Modifier(PINNED, -20)
    if characteristic is Characteristic.WEAPON_SKILL and piece.has("blinded"):
        yield Modifier(INJURIES, -30, "blinded")
    if piece.track("fatigue") > 0:
        yield Modifier(FATIGUE, -10)
    if piece.has("dazed"):
        yield Modifier(INJURIES, -10 * min(piece.level("dazed"), 6), "dazed")
    if piece.has(f"impaired:{characteristic}"):
        yield Modifier(INJURIES, -10, "impaired")
    if piece.has("shaken"):
        yield Modifier(SHOCK, -10, "shaken")
    if (vehicle := vehicle_of(piece)) and vehicle.has("on_fire"):
        yield Modifier(VEHICLE_FIRE, -20)
