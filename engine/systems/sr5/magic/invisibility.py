"""Seeing through a spell of invisibility."""

from collections.abc import Iterable

from rollwright.engine import Name, Origin, Referee, Rule, Situation, illegal
from rollwright.engine.systems.sr5.character.sheets import Character, CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.pools import HitsNeeded, PendingTest, Pool, push_next, roll_test
from rollwright.engine.systems.sr5.magic.active_spells import SUSTAINING, spell_boosts
from rollwright.engine.systems.sr5.magic.sustaining import INVISIBLE, LOOKED_FOR
from rollwright.engine.systems.sr5.turns.actions import CharacterAction

UNSEEN = Rule(
    "sr5.magic.invisibility",
    "Invisible target",
    "A character has one try to match the spell's hits with Intuition + Logic, which takes no action. Until it does, "
    "its ranged attacks on the subject are blind fire, its melee attacks are at -6, and its direct spells cannot "
    "reach it.",
    Origin.DEFAULT,
)


def cannot_see(viewer: CharacterPiece, subject: CharacterPiece) -> bool:
    """Whether a spell hides the subject from the viewer. The GM's own `invisible` condition has no such effect."""
    by_spell = subject.has(INVISIBLE) and subject.conditions[INVISIBLE].rule == SUSTAINING.id
    return by_spell and viewer is not subject and not viewer.facts.get(LOOKED_FOR + subject.id, bool)


class SeeThrough(CharacterAction, frozen=True, kw_only=True, tag="see_through"):
    """Try to see a `target` that a spell has made invisible. You get one try, and it takes no action."""

    checks = ("resist",)
    needs_turn = False

    target: Name
    edge: bool = False

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        subject = table.find(self.target, Character)
        if not cannot_see(actor, subject):
            raise illegal(UNSEEN, f"No spell hides {subject.name} from {actor.name}")
        if LOOKED_FOR + subject.id in actor.facts:
            table.refuse_or_override(actor, UNSEEN, f"{actor.name} has already looked for {subject.name}", subject)
        if self.edge:
            push_next(actor, "resist")
        hits = max((each.value for each in spell_boosts(subject, "invisibility")), default=0)
        pending, pool = (
            PendingLook(piece=actor.id, subject=subject.id, hits=hits),
            Pool((Attribute.INTUITION, Attribute.LOGIC)),
        )
        roll_test(table, pending, "resist", pool, (), None, HitsNeeded(hits, subject.id), subject, Situation(["spell"]))


class PendingLook(PendingTest, frozen=True, kw_only=True, tag="looking"):
    """A roll to see the subject of a spell that has this many `hits`."""

    subject: Name
    hits: int

    def involved(self) -> Iterable[str]:
        return (self.subject,)

    def apply_hits(self, table: Referee, hits: int) -> None:
        viewer, sees = table.piece(self.piece), hits >= self.hits
        viewer.facts.set(LOOKED_FOR + self.subject, sees, about=self.subject)
        outcome, text = ("seen", "sees through the spell on") if sees else ("unseen", "still cannot see")
        viewer.tell(outcome, text, UNSEEN, table.piece(self.subject))
