"""The commands that start a combat, end a turn and end the combat."""

from rollwright.engine.base.core_rules import PROMPT, SHARED_TURNS, SURPRISE, TURN_ORDER
from rollwright.engine.base.fields import AbilityNames, Names
from rollwright.engine.base.refusal import Code, Refusal, illegal, invalid
from rollwright.engine.decide.one_offs import OneOffs
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.mechanics import combat
from rollwright.engine.state.model import Combat
from rollwright.events.audience import GM
from rollwright.events.catalogue import Moment


class StartCombat(Command, frozen=True, tag="start_combat"):
    """Start a combat and roll initiative.

    List the `pieces` that take part, in the order they should roll, or leave it out for every piece that is not hidden,
    in order of id. `surprised` lists those caught by surprise. Both lists may include groups. `modifiers` change
    initiative.
    """

    gm_only = True

    pieces: Names | None = None
    surprised: Names = ()
    modifiers: OneOffs = ()
    using_abilities: AbilityNames = ()

    def decide(self, table: Referee) -> None:
        if table.in_combat:
            raise illegal(TURN_ORDER, "A combat has already started; end it before starting another")
        if self.pieces is None:
            pieces = [piece for piece in table.pieces() if piece.sheet.takes_turns and not piece.state.hidden]
        else:
            pieces = [table.visible(piece) for piece in table.named(self.pieces)]
        for piece in pieces:
            if not piece.sheet.takes_turns:
                raise invalid(f"{piece.name} takes no turns; leave it out", "pieces")
        if not pieces:
            raise illegal(TURN_ORDER, "There is nobody to fight; add or reveal some pieces first")
        table.call_modifiers(self.modifiers, [name for name in system_of(table).stats if name == "initiative"])
        table.call_abilities(self.using_abilities)
        for piece in map(table.visible, table.named(self.surprised)):
            piece.gain("surprised", SURPRISE, until=Moment.ROUND_END)
        combat.start(table, pieces)


class EndTurn(Command, frozen=True, tag="end_turn"):
    """End the current turn. The acting piece's owner or the GM can do this.

    If other seats' pieces share the turn, a player ends it only for their own.
    """

    modifiers: OneOffs = ()

    def decide(self, table: Referee) -> None:
        current = _require_combat(table)
        if table.seat not in (GM, *(table.state.pieces[piece].owner for piece in current.acting)):
            advice = "ask the GM to end it" if table.has_gm else "you could propose to end it"
            raise Refusal(Code.FORBIDDEN, f"it is not your turn; {advice}")
        _check_no_prompt(table)
        table.call_modifiers(self.modifiers, system_of(table).turns.checks)
        is_shared = table.seat != GM and table.has_fix(SHARED_TURNS)
        others = [each for each in current.acting if table.state.pieces[each].owner != table.seat] if is_shared else []
        combat.end_turn(table, current, others)


class EndCombat(Command, frozen=True, tag="end_combat"):
    """End the combat. Pieces no longer have to wait for their turn."""

    gm_only = True

    def decide(self, table: Referee) -> None:
        _require_combat(table)
        _check_no_prompt(table)
        combat.end_combat(table)


def _require_combat(table: Referee) -> Combat:
    if table.state.combat is None:
        raise illegal(TURN_ORDER, "There is no combat; the GM must start one first")
    return table.state.combat


def _check_no_prompt(table: Referee) -> None:
    if table.has_prompts:
        raise illegal(PROMPT, "The turn cannot end until every open prompt is answered")
