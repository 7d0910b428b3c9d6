"""The test against surprise."""

from rollwright.engine import Modifier, Referee
from rollwright.engine.systems.sr5.actions import Deed
from rollwright.engine.systems.sr5.hindrances import injuries
from rollwright.engine.systems.sr5.initiative import count_surprise, reorder_if_fresh
from rollwright.engine.systems.sr5.pools import Goal, Pool, Trial, attempt, push_next
from rollwright.engine.systems.sr5.scores import SURPRISE, WOUNDS
from rollwright.engine.systems.sr5.sheets import Runner
from rollwright.engine.systems.sr5.words import Attribute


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
