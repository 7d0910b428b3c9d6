"""The surprise test."""

from rollwright.engine import Modifier, Referee
from rollwright.engine.systems.sr5.character.penalties import injury_modifiers
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.pools import HitsNeeded, PendingTest, Pool, push_next, roll_test
from rollwright.engine.systems.sr5.magic.active_spells import spell_boosts
from rollwright.engine.systems.sr5.turns.actions import CharacterAction
from rollwright.engine.systems.sr5.turns.initiative import apply_surprise, reorder_if_nobody_acted
from rollwright.engine.systems.sr5.turns.initiative_score import SURPRISE, WOUNDS


class Surprise(CharacterAction, frozen=True, kw_only=True, tag="surprise"):
    """Roll to see whether a character is surprised. Being `warned` adds 3 dice, and being the `ambusher` adds 6."""

    checks = ("surprise",)
    needs_turn = False

    warned: bool = False
    ambusher: bool = False
    edge: bool = False

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        if self.edge:
            push_next(actor, "surprise")
        modifiers = (
            Modifier(SURPRISE, +6, "in ambush") if self.ambusher else None,
            Modifier(SURPRISE, +3, "warned").unless(self.ambusher, "the ambush bonus replaces it")
            if self.warned
            else None,
            *injury_modifiers(actor, WOUNDS),
            *spell_boosts(actor, "surprise"),
        )
        pool = Pool((Attribute.REACTION, Attribute.INTUITION))
        roll_test(table, PendingSurprise(piece=actor.id), "surprise", pool, modifiers, goal=HitsNeeded(3))


class PendingSurprise(PendingTest, frozen=True, kw_only=True, tag="startled"):
    """A surprise test. With fewer than 3 hits, the character is surprised."""

    def apply_hits(self, table: Referee, hits: int) -> None:
        piece = table.piece(self.piece)
        if hits < 3 and not piece.has("surprised"):
            piece.gain("surprised", SURPRISE)
            piece.facts.clear("startled")
            apply_surprise(piece)
        reorder_if_nobody_acted(piece)
