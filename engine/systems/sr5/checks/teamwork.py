"""Teamwork. The assistants roll one after another, and then the leader does."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rollwright.engine import GM, Name, Referee, illegal, invalid, narrowest
from rollwright.engine.systems.sr5.character.attributes import rating, skill_rating
from rollwright.engine.systems.sr5.character.sheets import Character, CharacterPiece
from rollwright.engine.systems.sr5.checks.dice import Glitch
from rollwright.engine.systems.sr5.checks.pools import PendingTest, roll_test
from rollwright.engine.systems.sr5.checks.setups import TEAMWORK, TestSetup
from rollwright.engine.systems.sr5.checks.thresholds import SuccessTest
from rollwright.engine.systems.sr5.turns.actions import refuse_if_down

MAX_ASSISTANTS = 10


def find_assistants(leader: CharacterPiece, names: Sequence[str]) -> list[CharacterPiece]:
    table = leader.table
    assistants = [table.find(each, Character) for each in table.named(names)]
    if len(assistants) > MAX_ASSISTANTS:
        raise invalid(f"a test can have at most {MAX_ASSISTANTS} assistants", "assistants")
    for each in assistants:
        if each is leader:
            raise illegal(TEAMWORK, f"{leader.name} cannot be their own assistant")
        if each.owner is None and table.has_gm and table.seat != GM:
            raise illegal(TEAMWORK, f"Only the GM can have {each.name} assist")
        if narrowest(leader.sheet_audience, each.visible_to) != leader.sheet_audience:
            raise illegal(TEAMWORK, f"{each.name} is hidden, and would be given away by helping")
        refuse_if_down(each)
    return assistants


def roll_as_team(table: Referee, test: SuccessTest, assistants: Sequence[tuple[str, TestSetup]]) -> None:
    if assistants:
        PendingAssist(piece=assistants[0][0], test=test, waiting=tuple(assistants)).roll(table)
    else:
        test.roll(table)


class PendingAssist(PendingTest, frozen=True, kw_only=True, tag="assisting"):
    """The roll of the first assistant in `waiting`.

    The earlier ones got `hits` in all, and `helpful` of them raise the limit, unless one of them has `spoiled` that.
    """

    test: SuccessTest
    waiting: tuple[tuple[Name, TestSetup], ...]
    hits: int = 0
    helpful: int = 0
    spoiled: bool = False

    def involved(self) -> Iterable[str]:
        return (self.test.piece, *(name for name, _ in self.waiting))

    def roll(self, table: Referee) -> None:
        setup = self.waiting[0][1]
        roll_test(table, self, "assist", setup.pool, setup.modifiers(table.piece(self.piece)), setup.limit)

    def apply_roll(self, table: Referee, hits: int, glitch: Glitch) -> None:
        team = replace(
            self,
            rolled=None,
            waiting=self.waiting[1:],
            hits=self.hits + hits,
            helpful=self.helpful + (hits > 0 and not glitch),
            spoiled=self.spoiled or glitch is Glitch.CRITICAL_GLITCH,
        )
        if team.waiting:
            replace(team, piece=team.waiting[0][0]).roll(table)
            return
        leader, setup = table.piece(self.test.piece), self.test.setup
        skill, attributes = setup.pool.skill, setup.pool.attributes
        most = skill_rating(leader, skill) if skill else max(rating(leader, each) for each in attributes)
        limit = setup.limit and setup.limit.plus(0 if team.spoiled else team.helpful, TEAMWORK.title)
        replace(self.test, setup=replace(setup, limit=limit, teamwork=min(team.hits, most))).roll(table)
