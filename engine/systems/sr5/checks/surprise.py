"""The test against surprise."""

from rollwright.engine import Modifier, Referee
from rollwright.engine.systems.sr5.character.penalties import injuries
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.pools import Goal, Pool, Trial, attempt, push_next
from rollwright.engine.systems.sr5.turns.actions import Deed
from rollwright.engine.systems.sr5.turns.initiative import count_surprise, reorder_if_fresh
from rollwright.engine.systems.sr5.turns.initiative_score import SURPRISE, WOUNDS


class Surprise(Deed, frozen=True, kw_only=True, tag="surprise"):
    """Test whether the actor is caught off guard."""

    checks = ("surprise",)
    needs_turn = False

    warned: bool = False
    ambusher: bool = False
    edge: bool = False

    def do(self, table: Referee, actor: Runner) -> None:
        if self.edge:
            push_next(actor, "surprise")
        modifiers = (
            Modifier(SURPRISE, +6, "in ambush") if self.ambusher else None,
            Modifier(SURPRISE, +3, "warned").unless(self.ambusher, "the ambush counts") if self.warned else None,
            *injuries(actor, WOUNDS),
        )
        pool = Pool((Attribute.REACTION, Attribute.INTUITION))
        attempt(table, Startled(piece=actor.id), "surprise", pool, modifiers, goal=Goal(3))


class Startled(Trial, frozen=True, kw_only=True, tag="startled"):
    def settle(self, table: Referee, hits: int) -> None:
        piece = table.piece(self.piece)
        if hits < 3 and not piece.has("surprised"):
            piece.gain("surprised", SURPRISE)
            piece.facts.clear("startled")
            count_surprise(piece)
        reorder_if_fresh(piece)
