"""What clients offer a player, and how they show each piece. Nothing here changes the table.

- common: action costs, and who can be picked
- attacks: weapons and their modes
- powers: psychic powers
- chances: free attacks and rerolls, which are shown in banners
- moves: moving on foot, cover and vehicles
- others: stances, weapon care, orders, tests and Fate
- sheet_forms: how a sheet is laid out
- status: where a piece is, and what is left of its turn
"""

from collections.abc import Iterator, Sequence
from typing import Any

from rollwright.engine import (
    BETWEEN_SESSIONS,
    PARTY,
    Area,
    Command,
    Controls,
    Intent,
    Offer,
    Piece,
    PieceStatus,
    Referee,
)
from rollwright.engine.systems.onlywar.character.characteristics import is_character
from rollwright.engine.systems.onlywar.controls import attacks, chances, moves, others, powers, status


class OnlyWarControls(Controls):
    field_roles = {
        **Controls.field_roles, "cover": "piece", "vehicle": "piece", "leader": "piece", "source": "piece",
        "area": "piece", "spread": "piece", "melee_with": "piece", "others": "piece", "other_weapon": "item",
    }  # fmt: skip

    def actions(self, piece: Piece[Any], intent: Intent) -> Iterator[Offer]:
        if not is_character(piece):
            yield from moves.for_vehicle(piece, intent.to) if intent.to else ()
        elif intent.to:
            yield from moves.towards(piece, intent.to)
        else:
            yield from attacks.offers(piece, intent)
            yield from powers.offers(piece, intent)
            yield from moves.offers(piece, intent.target)
            yield from others.offers(piece, intent.target)

    def chances(self, pieces: Sequence[Piece[Any]]) -> Iterator[Offer]:
        return chances.offers(pieces)

    def claims(self, piece: Piece[Any]) -> Iterator[Offer]:
        return others.claims(piece) if is_character(piece) else iter(())

    def table_actions(self, table: Referee) -> Iterator[Offer]:
        command, fields = {"type": "recover", "actor": PARTY}, ["hours", "rest", "care"]
        yield Offer(
            "Let days pass for the party", command, BETWEEN_SESSIONS, needs=["days"], fields=fields, icon="rest"
        )

    def status(self, piece: Piece[Any]) -> PieceStatus:
        return status.of(piece)

    def area(self, table: Referee, command: Command) -> Area | None:
        return attacks.area(table, command)
