"""Actions that prepare for later: defensive stance, guarding, bracing, overwatch, delay.

Also `act`, for anything else.
"""

from typing import Literal

from rollwright.engine import Moment, Name, Referee, Rule, Text, illegal, spoken
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.turns.actions import (
    ACTIONS,
    DELAY,
    FULL,
    HALF,
    OVERWATCH,
    CharacterAction,
    actions_spent,
    take_action,
)
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.wielded import find_weapon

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
    "Once its bearer moves, a heavy weapon is at -30 until it is braced, which takes a half action. Weapons start "
    "braced, and mounted weapons always are.",
)


class DefensiveStance(CharacterAction, frozen=True, kw_only=True, tag="defensive_stance"):
    """Until your next turn, you get one more evasion and melee attackers are at -20. A full action."""

    def do(self, table: Referee, actor: Fighter) -> None:
        take_action(actor, "defensive_stance", FULL)
        actor.gain("defensive", DEFENSIVE_STANCE, until=Moment.TURN_START)


class Guard(CharacterAction, frozen=True, kw_only=True, tag="guard"):
    """Until your next turn, you have +10 to evade and -10 to attack. A half action."""

    def do(self, table: Referee, actor: Fighter) -> None:
        take_action(actor, "guard", HALF)
        actor.gain("guarded", GUARDED, until=Moment.TURN_START)


class Brace(CharacterAction, frozen=True, kw_only=True, tag="brace"):
    """Brace a heavy weapon after moving. A half action."""

    def do(self, table: Referee, actor: Fighter) -> None:
        take_action(actor, "brace", HALF)
        actor.lose("unbraced", BRACE)


class Overwatch(CharacterAction, frozen=True, kw_only=True, tag="overwatch"):
    """Watch a zone. Until your next turn, you can `attack` out of turn with this weapon and mode. A full action."""

    weapon: Name
    mode: Literal["standard", "semi", "full"] = "standard"

    def do(self, table: Referee, actor: Fighter) -> None:
        wielded = find_weapon(actor, self.weapon)
        if wielded.weapon.is_melee or not Mode(self.mode).rate(wielded.weapon):
            raise illegal(OVERWATCH, f"The {spoken(self.weapon)} cannot fire in {self.mode} mode")
        take_action(actor, "overwatch", FULL)
        actor.gain("overwatch", OVERWATCH, until=Moment.TURN_START)
        actor.facts.set("overwatch", (self.weapon, self.mode), until=Moment.TURN_START)


class Delay(CharacterAction, frozen=True, kw_only=True, tag="delay"):
    """Keep a half action, to take at any time before your next turn. It takes your whole turn."""

    def do(self, table: Referee, actor: Fighter) -> None:
        if not actor.is_acting:
            raise illegal(DELAY, f"{actor.name} can delay only in its own turn of a combat")
        take_action(actor, "delay", FULL)
        actor.gain("delaying", DELAY, until=Moment.TURN_START)


class Act(CharacterAction, frozen=True, kw_only=True, tag="act"):
    """Spend a half or full action on something that has no command. The GM decides what happens."""

    label: Text
    length: Literal["half", "full"] = "half"

    def do(self, table: Referee, actor: Fighter) -> None:
        take_action(actor, f"act {len(actions_spent(actor))}", HALF if self.length == "half" else FULL)
        actor.tell("acted", f"takes a {self.length} action: {self.label}", ACTIONS)
