"""Actions that set a character up for what comes next."""

from typing import Literal

from rollwright.engine import Moment, Name, Referee, Rule, Text, illegal
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.turns.actions import ACTIONS, FULL, HALF, OVERWATCH, Deed, spent, take_action
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.wielded import arm_of

DEFENSIVE_STANCE = Rule(
    "onlywar.defensive-stance",
    "Defensive stance",
    "A full action. Until the next turn it gives one more evasion, and melee attackers are at -20.",
)
GUARDED = Rule(
    "onlywar.guarded-action", "Guarded action", "A half action. Until the next turn: +10 to evade and -10 to attack."
)
BRACE = Rule(
    "onlywar.brace",
    "Bracing",
    "A heavy weapon is at -30 from when its bearer moves until a half action braces it. Weapons start braced, and "
    "mounted ones always are.",
)


class DefensiveStance(Deed, frozen=True, kw_only=True, tag="defensive_stance"):
    """Do nothing but defend."""

    def do(self, table: Referee, actor: Fighter) -> None:
        take_action(actor, "defensive_stance", FULL)
        actor.gain("defensive", DEFENSIVE_STANCE, until=Moment.TURN_START)


class Guard(Deed, frozen=True, kw_only=True, tag="guard"):
    """Take a guarded action."""

    def do(self, table: Referee, actor: Fighter) -> None:
        take_action(actor, "guard", HALF)
        actor.gain("guarded", GUARDED, until=Moment.TURN_START)


class Brace(Deed, frozen=True, kw_only=True, tag="brace"):
    """Brace a heavy weapon after moving."""

    def do(self, table: Referee, actor: Fighter) -> None:
        take_action(actor, "brace", HALF)
        actor.lose("unbraced", BRACE)


class Overwatch(Deed, frozen=True, kw_only=True, tag="overwatch"):
    """Cover a zone. Until the next turn, `attack` with this weapon and mode needs no turn."""

    weapon: Name
    mode: Literal["standard", "semi", "full"] = "standard"

    def do(self, table: Referee, actor: Fighter) -> None:
        arm = arm_of(actor, self.weapon)
        if arm.weapon.is_melee or not Mode(self.mode).rate(arm.weapon):
            raise illegal(OVERWATCH, f"The {self.weapon} cannot fire in {self.mode} mode")
        take_action(actor, "overwatch", FULL)
        actor.gain("overwatch", OVERWATCH, until=Moment.TURN_START)
        actor.facts.set("overwatch", (self.weapon, self.mode), until=Moment.TURN_START)


class Act(Deed, frozen=True, kw_only=True, tag="act"):
    """Spend a half or full action on something that the GM judges."""

    label: Text
    length: Literal["half", "full"] = "half"

    def do(self, table: Referee, actor: Fighter) -> None:
        take_action(actor, f"act {len(spent(actor))}", HALF if self.length == "half" else FULL)
        actor.tell("acted", f"takes a {self.length} action: {self.label}", ACTIONS)
