"""What one character rolls in a skill test: the pool, the limit and the modifiers."""

from collections.abc import Iterator

from msgspec import Struct

from rollwright.engine import Modifier, Origin, Rule, Situation, Stat, invalid, refuse_near_misses
from rollwright.engine.systems.sr5.abilities import AS_PRINTED
from rollwright.engine.systems.sr5.character.attributes import InherentLimit, Limit, inherent_limit
from rollwright.engine.systems.sr5.character.penalties import action_modifiers, injury_modifiers, is_running
from rollwright.engine.systems.sr5.character.sheets import Character, CharacterPiece
from rollwright.engine.systems.sr5.character.skills import LATER_SKILLS, SKILLS
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.pools import Pool, refuse_if_untrained
from rollwright.engine.systems.sr5.turns.initiative_score import WOUNDS

CONDITIONS = Rule("sr5.conditions", "Conditions", "The GM can add or remove dice to suit the circumstances.")
TEAMWORK = Rule(
    "sr5.teamwork",
    "Teamwork",
    "Assistants make the same test first. Each of their hits gives the leader a die, up to the leader's skill, or "
    "without a skill the higher attribute. Each assistant who gets a hit and no glitch raises the limit by 1, unless "
    "any of them has a critical glitch.",
    Origin.DEFAULT,
)
RUNNING = Rule("sr5.running", "Running", "A skill test made while running is at -2.")


class TestSetup(Struct, frozen=True):
    """What one side rolls in a test: its pool, its stated modifier, its limit, and any dice from `teamwork`."""

    pool: Pool
    modifier: int
    limit: Limit | None
    teamwork: int | None = None

    @classmethod
    def of(
        cls,
        piece: CharacterPiece,
        skill: str | None,
        attributes: tuple[Attribute, ...],
        specialised: bool,
        modifier: int,
        limit: int | InherentLimit | None,
        side: str = "",
    ) -> "TestSetup":
        """Check a command's fields and fill in the defaults. `side` is "opponent_" for the opponent's fields."""
        # The opponent's sheet may be secret, so no refusal may depend on which skills it has.
        sheet = Character() if side else piece.sheet
        usual = dict.fromkeys(sheet.knowledge_skills, Attribute.LOGIC) | dict.fromkeys(
            sheet.languages, Attribute.INTUITION
        )
        unknown_then = () if piece.table.has_fix(AS_PRINTED) else LATER_SKILLS
        usual |= {name: attribute for name, attribute in SKILLS.items() if name not in unknown_then}
        if skill:
            refuse_near_misses("skill", [skill], {*usual, *sheet.skills}, f"{side}skill")
        if not side:
            refuse_if_untrained(piece, skill)
        attributes = attributes or ((usual[skill],) if skill and skill in usual else ())
        if not 1 <= len(attributes) <= (1 if skill else 2):
            raise invalid(
                "give a skill with one attribute, or one or two attributes without a skill", f"{side}attribute"
            )
        if limit is None:
            limit = InherentLimit.of(attributes[0]) if skill else InherentLimit.NONE
        most = Limit(limit, "stated limit") if isinstance(limit, int) else inherent_limit(piece, limit)
        if most:
            using = (skill or "", *attributes, f"{limit}_limit")
            most = most.changed_by(Stat("limit", piece, most.hits, situation=Situation(using=using)))
        return cls(Pool(attributes, skill, specialised), modifier, most)

    def modifiers(self, piece: CharacterPiece) -> Iterator[Modifier]:
        if self.modifier:
            yield Modifier(CONDITIONS, self.modifier)
        if self.teamwork is not None:
            yield Modifier(TEAMWORK, self.teamwork)
        yield from skill_modifiers(piece) if self.pool.skill else injury_modifiers(piece, WOUNDS)


def skill_modifiers(piece: CharacterPiece) -> Iterator[Modifier]:
    """The modifiers on any use of a skill that is not an attack."""
    yield from injury_modifiers(piece, WOUNDS)
    yield from action_modifiers(piece)
    if is_running(piece):
        yield Modifier(RUNNING, -2)
