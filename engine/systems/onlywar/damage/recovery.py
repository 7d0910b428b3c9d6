"""Healing that takes no medic: over days, or by regeneration."""

from typing import Annotated

from msgspec import Meta

from rollwright.engine import Modifier, Origin, Referee, Rule, abilities_of, counted, illegal, invalid
from rollwright.engine.systems.onlywar.character.characteristics import bonus, is_comrade, knows
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Talent, Trait
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test
from rollwright.engine.systems.onlywar.damage.healing import (
    DAYS_HEALING,
    WEEK,
    convalesce,
    heal_damage,
    is_heavily_damaged,
)
from rollwright.engine.systems.onlywar.turns.actions import CharacterAction

NATURAL_HEALING = Rule(
    "onlywar.natural-healing",
    "Natural healing",
    "Damage up to twice the Toughness bonus heals 1 a day, or the Toughness bonus for a day of rest. Heavier damage "
    "heals that much in a week. Critical damage heals 1 a week, and only with rest and care. An hour of rest removes 1 "
    "fatigue, and six remove all. A drained characteristic regains 1 an hour.",
    Origin.DEFAULT,
)


class Recover(CharacterAction, frozen=True, kw_only=True, tag="recover"):
    """Let `days` or `hours` pass for a character, who heals naturally. Only the GM can do this.

    `rest` means that it does nothing else in that time, and `care` that it has medical care.
    """

    gm_only = True
    needs_turn = needs_capable_actor = False

    days: Annotated[int, Meta(ge=0, le=3660)] = 0
    hours: Annotated[int, Meta(ge=0, le=1000)] = 0
    rest: bool = False
    care: bool = False

    def do(self, table: Referee, actor: Fighter) -> None:
        if not (self.days or self.hours):
            raise invalid("give a number of days or hours", "days")
        if table.in_combat:
            raise illegal(NATURAL_HEALING, "End the combat before letting time pass")
        days, hours = self.days + self.hours // 24, 24 * self.days + self.hours
        span = counted(self.days, "day") if not self.hours else counted(hours, "hour")
        actor.tell("recovered", f"{'rests' if self.rest else 'recovers'} for {span}", NATURAL_HEALING)
        if days:
            actor.lose("treated", NATURAL_HEALING)
        if is_comrade(actor):
            convalesce(actor, days)
            return
        # A day always includes a night's sleep.
        if fatigue := actor.track("fatigue") if self.rest or days else 0:
            actor.set_track("fatigue", 0 if hours >= 6 else max(0, fatigue - hours), NATURAL_HEALING)
        for track in (f"drained:{each}" for each in Characteristic):
            if actor.track(track):
                actor.set_track(track, max(0, actor.track(track) - hours), NATURAL_HEALING)
        self._heal(actor, days)

    def _heal(self, actor: Fighter, days: int) -> None:
        toughness, hardy = bonus(actor, Characteristic.TOUGHNESS), knows(actor, Talent.HARDY)
        damage, waited = actor.track("damage"), actor.facts.get(DAYS_HEALING, int) or 0
        step = max(1, toughness) if self.rest else 1
        if hardy and days and is_heavily_damaged(actor):
            actor.note("healing", "heals as if lightly damaged", Talent.HARDY.rule)
        for _ in range(days):
            is_critical = damage > actor.sheet.wounds
            if hardy or not (is_critical or damage > 2 * toughness):
                damage, waited = max(0, damage - step), 0
            elif not is_critical or (self.rest and self.care):
                weeks, waited = divmod(waited + 1, WEEK)
                damage -= weeks * (1 if is_critical else step)
        if days and damage > actor.sheet.wounds and not (hardy or (self.rest and self.care)):
            actor.note("healing", "has critical damage, which heals only with rest and care", NATURAL_HEALING)
        if waited:
            actor.facts.set(DAYS_HEALING, waited)
        else:
            actor.facts.clear(DAYS_HEALING)
        heal_damage(actor, actor.track("damage") - damage, NATURAL_HEALING)


class RegenerationTest(PendingTest, frozen=True, kw_only=True, tag="regenerating"):
    """The Toughness test to heal by Regeneration."""

    def apply_result(self, table: Referee, result: Result) -> None:
        if result.passed:
            piece = table.piece(self.piece)
            heal_damage(piece, abilities_of(piece).rating(Trait.REGENERATION), Trait.REGENERATION.rule)


def regenerate(piece: Fighter) -> None:
    if piece.track("damage") and knows(piece, Trait.REGENERATION):
        modifiers = [Modifier(Trait.REGENERATION.rule, 0)]
        roll_test(piece.table, RegenerationTest(piece=piece.id), "endure", Characteristic.TOUGHNESS, modifiers)
