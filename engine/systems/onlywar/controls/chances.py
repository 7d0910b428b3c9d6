"""The chances that will soon pass: free attacks, and spending Fate on what has just happened."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rollwright.engine import Offer, Piece, in_words, last_roll
from rollwright.engine.systems.onlywar.character.characteristics import is_character, psy_rating, same_side
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest
from rollwright.engine.systems.onlywar.checks.fate import FATE_PURPOSES, FateUse
from rollwright.engine.systems.onlywar.controls.attacks import GROUP, modes_of, weapons_of
from rollwright.engine.systems.onlywar.controls.common import FREE_ACTION
from rollwright.engine.systems.onlywar.movement.free_round import fugitives_from
from rollwright.engine.systems.onlywar.psychic.manifest import Level
from rollwright.engine.systems.onlywar.weapons.modes import Mode

_FREE_ATTACKS = {
    "opening": (Mode.STANDARD, "has a free attack on {}"),
    "counter": (Mode.STANDARD, "can strike back at {}"),
    "furious": (Mode.ALL_OUT, "can attack {} again"),
}


def offers(pieces: Sequence[Piece[Any]]) -> Iterator[Offer]:
    someone_flees = any(each.has("exposed") for piece in pieces[:1] for each in piece.table.pieces())
    for piece in filter(is_character, pieces):
        found = (*_fate(piece), *_free_attacks(piece, someone_flees), *_channelling(piece))
        yield from (replace(offer, command=offer.command | {"actor": piece.id}) for offer in found)


def failed_last_test(piece: Fighter) -> bool:
    """Whether the character has just failed a test that it may still reroll."""
    step = last_roll(piece)
    taken = step.taken if isinstance(step, PendingTest) else None
    return bool(taken and taken.result and not taken.result.passed and not taken.rerolled)


def spend_fate(use: FateUse) -> Offer:
    command = {"type": "spend_fate", "use": str(use)}
    return Offer(f"Spend Fate to {FATE_PURPOSES[use]}", command, "Fate", "1 Fate Point", icon="luck")


def _fate(piece: Fighter) -> Iterator[Offer]:
    if piece.has("dead") and piece.sheet.fate:
        yield Offer(
            "Burn Fate", {"type": "burn_fate"}, "Fate", icon="luck", banner=f"{piece.name} can burn Fate to survive."
        )
    elif (points := piece.track("fate")) > 0:
        reasons = {
            FateUse.REROLL: ("failed the test", failed_last_test(piece)),
            FateUse.STUN: ("is stunned", piece.has("stunned")),
        }
        for use, (reason, holds) in reasons.items():
            if holds:
                yield replace(spend_fate(use), banner=f"{piece.name} {reason}, and has {points} Fate left.")


def _free_attacks(piece: Fighter, someone_flees: bool) -> Iterator[Offer]:
    table = piece.table
    for kind, _, other in (name.partition(":") for name in piece.facts.names()):
        if kind in _FREE_ATTACKS:
            melee = (each.name for each in weapons_of(piece) if each.weapon.is_melee)
            weapon = next(melee) if kind == "opening" else piece.facts.get(f"{kind}:{other}", str)
            yield _free_attack(piece, table.piece(other), weapon or "", *_FREE_ATTACKS[kind])
    if piece.is_acting or not table.combat:
        return
    if piece.has("overwatch") and (watching := piece.facts.get("overwatch", tuple[str, Mode])):
        for mover in (each for each in map(table.piece, table.combat.acting) if not same_side(piece, each)):
            yield _free_attack(piece, mover, *watching, "is on overwatch, and can fire at {}")
    for fugitive in fugitives_from(piece, ()) if someone_flees else ():
        wielded = weapons_of(piece, fugitive)[0]
        yield _free_attack(piece, fugitive, wielded.name, modes_of(wielded)[0], "has a free round against {}")


def _free_attack(piece: Fighter, target: Piece[Any], weapon: str, mode: Mode, text: str) -> Offer:
    command = {"type": "attack", "target": target.id, "weapon": weapon, "mode": str(mode), "free": True}
    banner = f"{piece.name} {text.format(target.name)}."
    return Offer(f"Attack {target.name}", command, GROUP, FREE_ACTION, icon="attack", banner=banner)


def _channelling(piece: Fighter) -> Iterator[Offer]:
    if psy_rating(piece):
        yield Offer(
            "Channel",
            {"type": "channel"},
            "Powers",
            FREE_ACTION,
            needs=["level"],
            fields=["push"],
            choices={"level": in_words(Level)},
            icon="magic",
            banner=f"{piece.name} can channel power through the force weapon.",
        )
