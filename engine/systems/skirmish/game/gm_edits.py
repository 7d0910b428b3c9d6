"""What the GM's commands to damage, heal, rest and remove a unit do in this game."""

from typing import Any

from rollwright.engine import BY_HAND, GmHooks, Harm, Piece, invalid
from rollwright.engine.systems.skirmish.attacks.hits import apply_damage_check
from rollwright.engine.systems.skirmish.game.conditions import (
    DAMAGE_CONDITIONS,
    DamageState,
    damage_state,
    set_damage_state,
)
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS
from rollwright.engine.systems.skirmish.game.victory import check_victory


class GmEdits(GmHooks):
    """Keeps a unit to one damage state when the GM edits it, and checks whether the edit ends the game."""

    def damage(self, piece: Piece[Any], harm: Harm) -> None:
        """Treat the amount as the total of a Damage Check."""
        if piece.kind != "unit":
            raise invalid(f"{piece.name} is terrain, and only units take damage", "piece")
        if harm.damage_type or harm.location or harm.penetration:
            raise invalid("give only `amount`, which in this game is the total of a Damage Check")
        apply_damage_check(piece, harm.roll())
        check_victory(piece.table)

    def heal(self, piece: Piece[Any], amount: int) -> None:
        """Improve the unit's damage state by `amount` steps."""
        if piece.kind == "unit":
            set_damage_state(piece, DamageState(max(0, damage_state(piece) - amount)), BY_HAND)

    def rest(self, piece: Piece[Any]) -> None:
        if piece.kind == "unit":
            set_damage_state(piece, DamageState.UNDAMAGED, BY_HAND)

    def marked(self, piece: Piece[Any], condition: str) -> None:
        if condition in DAMAGE_CONDITIONS and piece.kind == "unit":
            set_damage_state(piece, DAMAGE_CONDITIONS[condition], BY_HAND)
            check_victory(piece.table)

    def removing(self, piece: Piece[Any]) -> None:
        if piece.kind == "unit" and piece.table.in_combat:
            set_damage_state(piece, DamageState.OUT_OF_COMBAT, BY_HAND)
            check_victory(piece.table)

    def giving(self, piece: Piece[Any]) -> None:
        if piece.table.in_combat:
            piece.table.refuse_or_override(
                piece, ACTIONS.rule(piece.table), "Units cannot hand over weapons during a game"
            )
