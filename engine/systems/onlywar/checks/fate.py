"""Spending and burning Fate.

Players spend Fate after they see a roll, so play never pauses to ask.
"""

from enum import StrEnum, auto

from rollwright.engine import Command, Moment, Name, Referee, Rule, illegal, invalid, restart_round, rewind
from rollwright.engine.systems.onlywar.character.characteristics import is_character, knows
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Talent
from rollwright.engine.systems.onlywar.checks.d100 import DEGREE, FATE, REROLL
from rollwright.engine.systems.onlywar.damage.healing import heal_damage
from rollwright.engine.systems.onlywar.damage.wounds import critical_damage
from rollwright.engine.systems.onlywar.turns.actions import actions_spent
from rollwright.engine.systems.onlywar.turns.initiative import count_as_ten

BURN_FATE = Rule(
    "onlywar.burn-fate",
    "Burning Fate",
    "A character who would die can permanently give up a Fate Point, even a spent one. It survives, but is out of the "
    "fight.",
)


class FateUse(StrEnum):
    """What a Fate Point can be spent on."""

    REROLL = REROLL
    DEGREE = DEGREE
    BONUS = auto()
    INITIATIVE = auto()
    HEAL = auto()
    STUN = auto()
    FATIGUE = auto()
    EYE_OF_VENGEANCE = auto()
    KILLING_STRIKE = auto()
    NEVER_DIE = auto()
    WARP_CONDUIT = auto()


FATE_PURPOSES = {
    FateUse.REROLL: "reroll",
    FateUse.DEGREE: "add a degree of success",
    FateUse.BONUS: "add 10 to the next test",
    FateUse.INITIATIVE: "count the initiative die as a 10",
    FateUse.HEAL: "heal",
    FateUse.STUN: "stop being stunned",
    FateUse.FATIGUE: "remove all fatigue",
    FateUse.EYE_OF_VENGEANCE: "use Eye of Vengeance",
    FateUse.KILLING_STRIKE: "use Killing Strike",
    FateUse.NEVER_DIE: "use Never Die",
    FateUse.WARP_CONDUIT: "use Warp Conduit",
}
# The uses that need the talent of the same name, with the condition that each gives and when that ends.
_TALENT_USES = {
    FateUse.EYE_OF_VENGEANCE: ("vengeance", None),
    FateUse.KILLING_STRIKE: ("killing_strike", Moment.ROUND_END),
    FateUse.NEVER_DIE: ("undying", Moment.COMBAT_END),
    FateUse.WARP_CONDUIT: ("conduit", None),
}


class SpendFate(Command, frozen=True, tag="spend_fate"):
    """Spend a Fate Point, at any time. `reroll` and `degree` change your last test and everything that it caused."""

    actor: Name
    use: FateUse = FateUse.REROLL

    def retakes(self) -> bool:
        return self.use in (FateUse.REROLL, FateUse.DEGREE)

    def decide(self, table: Referee) -> None:
        actor = _find_character(table, self.actor)
        if actor.track("fate") <= 0:
            raise illegal(FATE, f"{actor.name} has no Fate left")
        actor.set_track("fate", actor.track("fate") - 1, FATE)
        actor.tell("fate", f"spends Fate to {FATE_PURPOSES[self.use]}", FATE)
        if self.retakes():
            rewind(actor, FATE).resume(table, self.use)
        elif cause := self._why_unusable(actor):
            raise illegal(FATE, f"{actor.name} {cause}")
        elif self.use in _TALENT_USES:
            _use_talent(actor, Talent(self.use), *_TALENT_USES[self.use])
        elif self.use is FateUse.BONUS:
            actor.gain("fated", FATE)
        elif self.use is FateUse.INITIATIVE:
            _seize_initiative(table, actor)
        elif self.use is FateUse.HEAL:
            heal_damage(actor, actor.roll("healing", 1, 5)[0], FATE)
        elif self.use is FateUse.STUN:
            actor.lose("stunned", FATE)
        else:
            actor.set_track("fatigue", 0, FATE)

    def _why_unusable(self, actor: Fighter) -> str | None:
        causes = (
            (actor.has("dead"), "is dead"),
            (self.use is FateUse.BONUS and actor.has("fated"), "already has +10 to the next test"),
            (
                self.use is FateUse.INITIATIVE and "fated_initiative" in actor.facts,
                "already counts the initiative die as a 10",
            ),
            (self.use is FateUse.HEAL and actor.track("damage") <= 0, "is unhurt"),
            (self.use is FateUse.HEAL and critical_damage(actor) > 0, "has critical damage, which Fate does not heal"),
            (self.use is FateUse.STUN and not actor.has("stunned"), "is not stunned"),
            (self.use is FateUse.FATIGUE and actor.track("fatigue") <= 0, "is not fatigued"),
        )
        return next((cause for holds, cause in causes if holds), None)


class BurnFate(Command, frozen=True, tag="burn_fate"):
    """Permanently give up a Fate Point to survive being killed."""

    actor: Name

    def decide(self, table: Referee) -> None:
        actor = _find_character(table, self.actor)
        if not actor.has("dead"):
            raise illegal(BURN_FATE, f"{actor.name} is alive. Fate is burnt only to survive being killed")
        if actor.has("consumed"):
            raise illegal(BURN_FATE, f"{actor.name} was destroyed by the warp, and Fate cannot undo that")
        if most_fate(actor) <= 0:
            raise illegal(BURN_FATE, f"{actor.name} has no Fate to burn")
        actor.set_track("burnt_fate", actor.track("burnt_fate") + 1, BURN_FATE)
        actor.set_track("fate", min(actor.track("fate"), most_fate(actor)), BURN_FATE)
        for condition in ("dead", "blood_loss", "on_fire", "ruptured", "gutted"):
            actor.lose(condition, BURN_FATE)
        actor.gain("unconscious", BURN_FATE)


def most_fate(piece: Fighter) -> int:
    """The character's maximum Fate, after any points that it has burnt."""
    return max(0, piece.sheet.fate - piece.track("burnt_fate"))


def _use_talent(actor: Fighter, talent: Talent, condition: str, until: Moment | None) -> None:
    if not knows(actor, talent):
        raise illegal(talent.rule, f"{actor.name} needs the {talent.rule.title} talent")
    if actor.has(condition):
        raise illegal(talent.rule, f"{actor.name} is already using {talent.rule.title}")
    if until and not actor.table.in_combat:
        raise illegal(talent.rule, f"{talent.rule.title} can be used only in combat")
    actor.gain(condition, talent.rule, until=until)


def _find_character(table: Referee, name: str) -> Fighter:
    """Find the character even if it has a prompt open, as the test to be rerolled may have opened that prompt."""
    piece = table.controlled(name)
    if not is_character(piece):
        raise invalid(f"{piece.name} is not a character", "actor")
    return piece


def _seize_initiative(table: Referee, actor: Fighter) -> None:
    """Count the initiative die as a 10. The order changes now if nobody has acted yet, or else next round."""
    count_as_ten(actor)
    combat = table.combat
    acting = list(map(table.piece, combat.acting)) if combat else []
    # Restarting the round would apply start-of-turn effects, such as fire, a second time.
    untouched = not any(actions_spent(piece) or piece.conditions.keys() - {"damaged", "prone"} for piece in acting)
    if combat and combat.round == 1 and untouched and combat.order[0] in combat.acting and not table.has_prompts:
        restart_round(table)
