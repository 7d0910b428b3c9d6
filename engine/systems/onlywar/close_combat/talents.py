"""The actions that talents give: Disarm, Frenzy and Assassin Strike."""

from collections.abc import Sequence

from rollwright.engine import Moment, Name, Position, Referee, Rule, illegal, position
from rollwright.engine.systems.onlywar.attacks.melee import contest_sides
from rollwright.engine.systems.onlywar.character.boosts import FRENZY
from rollwright.engine.systems.onlywar.character.characteristics import knows
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Talent
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test, skill
from rollwright.engine.systems.onlywar.checks.skill_tests import Contest
from rollwright.engine.systems.onlywar.damage.injuries import EffectTest, end, tell
from rollwright.engine.systems.onlywar.movement.moving import travel
from rollwright.engine.systems.onlywar.movement.reach import Place
from rollwright.engine.systems.onlywar.turns.actions import ATTACK, FREE, FULL, CharacterAction, take_action
from rollwright.engine.systems.onlywar.weapons.dropping import drop, weapon_held


class DisarmContest(Contest, frozen=True, kw_only=True, tag="disarming"):
    """The opposed Weapon Skill test to disarm."""

    def on_winner(self, table: Referee, first: Fighter, second: Fighter, won: bool, margin: int) -> None:
        assert self.lead is not None
        if won and (wielded := weapon_held(second)):
            drop(wielded)
            if self.lead.degrees >= 3:
                first.tell("disarmed", "may take the weapon from", Talent.DISARM.rule, second)


class Disarm(CharacterAction, frozen=True, kw_only=True, tag="disarm"):
    """Try to make an enemy in melee drop its weapon. A full action, which needs the talent."""

    checks = ("test", "resist")

    target: Name

    def foes(self) -> Sequence[str]:
        return (self.target,)

    def do(self, table: Referee, actor: Fighter) -> None:
        _require(actor, Talent.DISARM, Talent.DISARM.rule)
        first, second = contest_sides(actor, self.target, ATTACK, Characteristic.WEAPON_SKILL, 0, FULL)
        DisarmContest(piece=actor.id, first=first, second=second).begin(table)


class Frenzy(CharacterAction, frozen=True, kw_only=True, tag="frenzy"):
    """Work yourself into a frenzy: a full action, which needs the talent.

    After the combat, send it again to calm down.
    """

    checks = ("test",)

    def do(self, table: Referee, actor: Fighter) -> None:
        if not actor.has("frenzied"):
            _require(actor, Talent.FRENZY, FRENZY)
            take_action(actor, "frenzy", FULL)
            actor.gain("frenzied", FRENZY)
            return
        if table.in_combat:
            table.refuse_or_override(actor, FRENZY, f"{actor.name} cannot calm down until the combat ends")
        failed = tell("raging", "is still in a frenzy")
        test = EffectTest(piece=actor.id, rule=FRENZY.id, passed=(end("frenzied"),), failed=(failed,))
        roll_test(table, test, "test", Characteristic.WILLPOWER, using=["calm_down"])


class SlipAwayTest(PendingTest, frozen=True, kw_only=True, tag="slipping_away"):
    """The Acrobatics test of an Assassin Strike."""

    to: Place | None

    def apply_result(self, table: Referee, result: Result) -> None:
        piece = table.piece(self.piece)
        if result.passed:
            travel(piece, self.to, 1, disengaging=True)
        piece.tell(
            *(("moved", "springs away") if result.passed else ("stays", "cannot get away")), Talent.ASSASSIN_STRIKE.rule
        )


class AssassinStrike(CharacterAction, frozen=True, kw_only=True, tag="assassin_strike"):
    """After a melee attack, try to spring a half move away, to the position `to`.

    A free action, which needs the talent.
    """

    checks = ("test",)

    to: Position | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        rule = Talent.ASSASSIN_STRIKE.rule
        _require(actor, Talent.ASSASSIN_STRIKE, rule)
        if "struck" not in actor.facts or "sprang" in actor.facts:
            raise illegal(rule, "An Assassin Strike must follow a melee attack, and can be made once a round")
        take_action(actor, "assassin_strike", FREE)
        actor.facts.clear("struck")
        if table.in_combat:
            actor.facts.set("sprang", True, until=Moment.ROUND_END)
        test = SlipAwayTest(piece=actor.id, to=position(table, self.to, "to"))
        # Try the move first, so that an impossible one is refused before any dice are rolled.
        test.apply_result(table.rehearsal(), Result(0, 0, 1))
        roll_test(table, test, "test", Characteristic.AGILITY, [skill(actor, "acrobatics")])


def _require(actor: Fighter, talent: Talent, rule: Rule) -> None:
    if not knows(actor, talent):
        raise illegal(rule, f"{actor.name} needs the {rule.title} talent")
