"""Falling."""

from typing import Annotated

from msgspec import Meta

from rollwright.engine import Origin, Referee, Rule, Stat
from rollwright.engine.systems.onlywar.abilities import noted
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import DamageType
from rollwright.engine.systems.onlywar.damage.wounds import suffer
from rollwright.engine.systems.onlywar.turns.actions import CharacterAction

FALLING = Rule(
    "onlywar.falling",
    "Falling",
    "A fall does 1d10 impact damage to the body, and 1 more for each metre. Armour does not reduce it.",
    Origin.DEFAULT,
)


class Fall(CharacterAction, frozen=True, kw_only=True, tag="fall"):
    """Take the damage for a fall of this many `metres`."""

    checks = ("endure",)
    needs_turn = needs_capable_actor = False

    metres: Annotated[int, Meta(ge=1, le=10_000)]

    def do(self, table: Referee, actor: Fighter) -> None:
        fall(actor, self.metres)


def fall(piece: Fighter, metres: int) -> None:
    piece.tell("fell", f"falls {metres} m", FALLING)
    if counts_as := noted(Stat("fall", piece, metres)):
        suffer(piece, FALLING, piece.roll("effect", 1, 10)[0] + counts_as, DamageType.IMPACT, raw=False)
