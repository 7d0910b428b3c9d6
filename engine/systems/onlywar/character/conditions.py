"""The conditions that stop a character from acting, or that modify its tests."""

from collections.abc import Iterator
from typing import Any

from rollwright.engine import Modifier, Origin, Piece, Rule
from rollwright.engine.systems.onlywar.abilities import PARTY_CONDITIONS
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Characteristic
from rollwright.engine.systems.onlywar.vehicles.occupants import vehicle_of

DEATH = Rule(
    "onlywar.death",
    "Death",
    "A hit kills once critical damage reaches a level from 6 to 10, depending on its type and location. A dead "
    "character takes no actions.",
)
STUNNED = Rule(
    "onlywar.stunned",
    "Stunned",
    "A stunned character takes no actions or reactions, and attacks against it are at +20.",
)
HELPLESS = Rule(
    "onlywar.helpless",
    "Helpless",
    "A helpless or unconscious character cannot act. A melee attack on one always hits, with degrees equal to the "
    "attacker's WS bonus, and rolls its damage dice twice.",
)
SHOCK = Rule(
    "onlywar.shock",
    "Shock",
    "A character who fails a Fear test in combat rolls d100, +10 per degree of failure. The results range from "
    "briefly hampered to catatonic. It tests Willpower each turn to stop being shaken (-10), frozen, routed or "
    "berserk.",
)
PINNED = Rule(
    "onlywar.pinned",
    "Pinned",
    "A pinned character has -20 BS, gets only one half action a turn, and must stay in cover.",
)
FATIGUE = Rule(
    "onlywar.fatigue",
    "Fatigue",
    "Any fatigue gives -10 to every test. If fatigue exceeds the Toughness bonus, the character is knocked out for 10 "
    "minutes minus that bonus, and its fatigue drops back to the bonus.",
    Origin.DEFAULT,
)
INJURIES = Rule(
    "onlywar.injuries",
    "Injuries",
    "A dazed character has -10 to tests per level. A hampered one gets one half action a turn, a slowed one moves at "
    "half speed, and a limping one cannot run or charge. A blinded one fails BS tests and has -30 WS. Attacks are at "
    "-30 with a numb weapon arm, or at -20 with the other arm if the weapon arm is useless.",
    Origin.DEFAULT,
)
VEHICLE_FIRE = Rule(
    "onlywar.vehicle.fire",
    "Burning vehicle",
    "Everyone aboard has -20 to tests. At the end of each round, roll 1d10 and add the number of earlier rounds that "
    "it has burned. On 10 or more, the hull takes 8 critical damage.",
)

# The conditions that the rules read. Others, such as `maimed`, are only recorded for the GM to apply.
CONDITIONS = (
    "aiming", "all_out", "assisted", "bare", "berserk", "blinded", "blood_loss", "breached", "crawling", "dazed",
    "defensive", "destroyed", "dropped", "evasive", "exposed", "fated", "fleeing", "fouled", "frozen", "guarded",
    "gutted", "hampered", "helpless", "immobilised", "impaired", "jammed", "limping", "locked", "moving", "numb",
    "on_fire", "out_of_control", "overheated", "overwatch", "panicking", "pinned", "prone", "recharging", "routed",
    "running", "ruptured", "shaken", "slowed", "snap_firing", "stunned", "supported", "treated", "unaware", "unbraced",
    "unconscious", "useless", "withered", *PARTY_CONDITIONS,
)  # fmt: skip

_INCAPACITATING = {"dead": DEATH, "unconscious": HELPLESS, "helpless": HELPLESS, "stunned": STUNNED, "frozen": SHOCK}


def incapacitated_by(piece: Piece[Any]) -> tuple[str, Rule] | None:
    """The condition that stops the piece from acting, and its rule. None if the piece can act."""
    causes = ((name, rule) for name, rule in _INCAPACITATING.items() if piece.has(name))
    return next((cause for cause in causes if not (cause[1] is STUNNED and feels_no_pain(piece))), None)


def feels_no_pain(piece: Piece[Any]) -> bool:
    """Whether it ignores stunning and fatigue, in a frenzy or through Never Die."""
    return piece.has("frenzied") or piece.has("undying")


def is_helpless(piece: Piece[Any]) -> bool:
    return piece.has("helpless") or piece.has("unconscious") or piece.has("snared")


def is_unaware(piece: Piece[Any]) -> bool:
    return piece.has("unaware") or piece.has("surprised")


def condition_penalties(piece: Fighter, characteristic: Characteristic) -> Iterator[Modifier]:
    """The penalties that the character's conditions give to a test of this characteristic."""
    if characteristic is Characteristic.BALLISTIC_SKILL and piece.has("pinned"):
        yield Modifier(PINNED, -20)
    if characteristic is Characteristic.WEAPON_SKILL and piece.has("blinded"):
        yield Modifier(INJURIES, -30, "blinded")
    if piece.track("fatigue") > 0:
        yield Modifier(FATIGUE, -10).unless(feels_no_pain(piece), "ignored for now")
    if piece.has("dazed"):
        yield Modifier(INJURIES, -10 * min(piece.level("dazed"), 6), "dazed").unless(piece.has("undying"), "Never Die")
    if piece.has(f"impaired:{characteristic}"):
        yield Modifier(INJURIES, -10, "impaired").unless(piece.has("undying"), "Never Die")
    if piece.has("shaken"):
        yield Modifier(SHOCK, -10, "shaken")
    if (vehicle := vehicle_of(piece)) and vehicle.has("on_fire"):
        yield Modifier(VEHICLE_FIRE, -20)
