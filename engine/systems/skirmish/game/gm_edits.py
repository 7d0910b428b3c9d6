"""Damage, healing and rest as the GM deals them out."""

from typing import Any

from rollwright.engine import BY_HAND, GmHooks, Harm, Piece, invalid
from rollwright.engine.systems.skirmish.attacks.hits import suffer
from rollwright.engine.systems.skirmish.game.conditions import MARKERS, State, set_state, state_of
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS
from rollwright.engine.systems.skirmish.game.victory import check_victory


class GmEdits(GmHooks):
    def damage(self, piece: Piece[Any], harm: Harm) -> None:
        """The amount is the result of a Damage Check."""
        if piece.kind != "unit":
            raise invalid(f"{piece.name} is no unit", "piece")
        if harm.damage_type or harm.location or harm.penetration:
            raise invalid("in this game `amount` is all that counts: it is the result of a Damage Check")
        suffer(piece, harm.roll())
        check_victory(piece.table)

    def heal(self, piece: Piece[Any], amount: int) -> None:
        """The amount is in steps of damage."""
        if piece.kind == "unit":
            set_state(piece, State(max(0, state_of(piece) - amount)), BY_HAND)

    def rest(self, piece: Piece[Any]) -> None:
        if piece.kind == "unit":
            set_state(piece, State.WHOLE, BY_HAND)

    def marked(self, piece: Piece[Any], condition: str) -> None:
        if condition in MARKERS and piece.kind == "unit":
            set_state(piece, MARKERS[condition], BY_HAND)
            check_victory(piece.table)

    def removing(self, piece: Piece[Any]) -> None:
        if piece.kind == "unit" and piece.table.in_combat:
            set_state(piece, State.OUT_OF_COMBAT, BY_HAND)
            check_victory(piece.table)

    def giving(self, piece: Piece[Any]) -> None:
        if piece.table.in_combat:
            piece.table.refuse_or_override(
                piece, ACTIONS.rule(piece.table), "No action hands a weapon over during the game"
            )
