"""The base of a game's commands: something that one piece does."""

from typing import Any, ClassVar

from rollwright.engine.base.core_rules import TURN_ORDER
from rollwright.engine.base.fields import Name
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Command, OneOffs, Referee
from rollwright.engine.state.sheets import Sheet
from rollwright.events.catalogue import Moment


class Action(Command, frozen=True, kw_only=True):
    """The sender must control `actor`, which must be of `actor_kind` and not held by a prompt.

    Unless `needs_turn` is false, it waits for the actor's turn in combat, and outside combat counts as a turn
    for what expires.
    """

    actor_kind: ClassVar[type[Sheet]] = Sheet
    subject = "actor"
    needs_turn: ClassVar[bool] = True

    actor: Name
    modifiers: OneOffs = ()

    def act(self, table: Referee, actor: Piece[Any]) -> None:
        raise NotImplementedError

    def interrupts(self, table: Referee, actor: Piece[Any]) -> bool:
        """Whether the rules let the actor do this outside its turn."""
        return False

    def decide(self, table: Referee) -> None:
        table.controlled(self.actor)
        actor = table.find(self.actor, self.actor_kind)
        table.call_modifiers(self.modifiers, self.checks)
        takes_turn = self.needs_turn and not self.interrupts(table, actor)
        if takes_turn and not table.in_combat:
            actor.expire(Moment.TURN_START)
            self.act(table, actor)
            actor.expire(Moment.TURN_END)
            return
        if takes_turn and not actor.is_acting:
            table.refuse_or_override(actor, TURN_ORDER, f"It is not {actor.name}'s turn")
        self.act(table, actor)
