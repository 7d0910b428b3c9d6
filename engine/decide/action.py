"""The base class for most of a game's commands."""

from collections.abc import Collection
from typing import Any, ClassVar

from rollwright.engine.base.core_rules import TURN_ORDER
from rollwright.engine.base.fields import AbilityNames, Name
from rollwright.engine.base.refusal import invalid
from rollwright.engine.decide.one_offs import OneOffs
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.state.sheets import Sheet
from rollwright.events.catalogue import Moment


class Action(Command, frozen=True, kw_only=True):
    """A command in which one piece, the `actor`, does something.

    Subclass it with a `tag`, add your fields and implement `act`. Before `act` is called, the engine checks that the
    sender controls the actor, that the actor's sheet is an `actor_kind`, and that the actor is not waiting on a prompt.

    In combat, a player can only use it on the actor's turn. Outside combat, it counts as one turn for timed conditions
    and facts. Set `needs_turn` to False to switch off both. `modifiers` are one-off bonuses and penalties, which the
    engine adds to the command's checks. `using_abilities` names the abilities that apply only when they are called on.
    """

    actor_kind: ClassVar[type[Sheet]] = Sheet
    subject = "actor"
    needs_turn: ClassVar[bool] = True

    actor: Name
    modifiers: OneOffs = ()
    using_abilities: AbilityNames = ()

    def act(self, table: Referee, actor: Piece[Any]) -> None:
        """Apply the rules of the action. Raise any `Refusal` before rolling dice."""
        raise NotImplementedError

    def interrupts(self, table: Referee, actor: Piece[Any]) -> bool:
        """Override this to return True when the rules let the actor do this outside its own turn."""
        return False

    def affected(self, table: Referee) -> Collection[str] | None:
        """Override this to give the ids of all the other pieces that can roll or be hit, if they are known beforehand.

        A one-off modifier for any other piece is then refused.
        """
        return None

    def decide(self, table: Referee) -> None:
        table.controlled(self.actor)
        actor = table.find(self.actor, self.actor_kind)
        table.call_modifiers(self.modifiers, self.checks)
        self._refuse_idle_modifiers(table)
        table.call_abilities(self.using_abilities, actor)
        takes_turn = self.needs_turn and not self.interrupts(table, actor)
        if takes_turn and not table.in_combat:
            actor.expire(Moment.TURN_START)
            self.act(table, actor)
            actor.expire(Moment.TURN_END)
            return
        if takes_turn and not actor.is_acting:
            table.refuse_or_override(actor, TURN_ORDER, f"It is not {actor.name}'s turn")
        self.act(table, actor)

    def _refuse_idle_modifiers(self, table: Referee) -> None:
        """Refuse a one-off modifier for a piece that will not make its check."""
        for index, modifier in ((index, each) for index, each in enumerate(self.modifiers) if each.piece):
            is_main = modifier.check in (None, self.checks[0])
            if (others := () if is_main else self.affected(table)) is None:
                continue
            if {self.actor, *table.group, *others}.isdisjoint(table.named([modifier.piece or ""])):
                problem = (
                    f"does not roll {self.checks[0]}; give the `check` too" if is_main else "takes no part in this"
                )
                raise invalid(f"{modifier.piece} {problem}", "modifiers", index, "piece")
