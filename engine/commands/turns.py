"""Starting a combat, passing the turn, and ending it."""

from rollwright.engine.base.core_rules import PROMPT, SURPRISE, TURN_ORDER
from rollwright.engine.base.fields import Names
from rollwright.engine.base.refusal import Code, Refusal, illegal, invalid
from rollwright.engine.decide.referee import Command, OneOffs, Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.mechanics import combat
from rollwright.engine.state.model import Combat
from rollwright.events.audience import GM
from rollwright.events.catalogue import Moment


class StartCombat(Command, frozen=True, tag="start_combat"):
    """Roll initiative for `pieces` in that order, or for all that are not hidden, in order of id.

    Both `pieces` and `surprised` may name groups.
    """

    gm_only = True

    pieces: Names | None = None
    surprised: Names = ()

    def decide(self, table: Referee) -> None:
        if table.in_combat:
            raise illegal(TURN_ORDER, "A combat is already on")
        if self.pieces is None:
            pieces = [piece for piece in table.pieces() if piece.sheet.takes_turns and not piece.state.hidden]
        else:
            pieces = [table.visible(piece) for piece in table.named(self.pieces)]
        for piece in pieces:
            if not piece.sheet.takes_turns:
                raise invalid(f"{piece.name} takes no turns", "pieces")
        if not pieces:
            raise illegal(TURN_ORDER, "There is nobody to fight")
        for piece in map(table.visible, table.named(self.surprised)):
            piece.gain("surprised", SURPRISE, until=Moment.ROUND_END)
        combat.start(table, pieces)


class EndTurn(Command, frozen=True, tag="end_turn"):
    """Pass the turn on, as the acting piece's owner or as the GM."""

    modifiers: OneOffs = ()

    def decide(self, table: Referee) -> None:
        current = _combat(table)
        if table.seat not in (GM, *(table.state.pieces[piece].owner for piece in current.acting)):
            raise Refusal(Code.FORBIDDEN, "it is not your turn" + "; you could propose to end it" * (not table.has_gm))
        _check_no_prompt(table)
        table.call_modifiers(self.modifiers, system_of(table).turns.checks)
        combat.end_turn(table, current)


class EndCombat(Command, frozen=True, tag="end_combat"):
    """Stop keeping turns."""

    gm_only = True

    def decide(self, table: Referee) -> None:
        _combat(table)
        _check_no_prompt(table)
        combat.end_combat(table)


def _combat(table: Referee) -> Combat:
    if table.state.combat is None:
        raise illegal(TURN_ORDER, "No combat is on")
    return table.state.combat


def _check_no_prompt(table: Referee) -> None:
    if table.has_prompts:
        raise illegal(PROMPT, "The turn cannot end until every open choice is made")
