"""Dodging, between the hit and the damage."""

from msgspec.structs import replace

from rollwright.engine import Origin, Referee, Resume, Rule, ask
from rollwright.engine.systems.onlywar.actions import REACTION, can_react, react
from rollwright.engine.systems.onlywar.d100 import skill, take_test
from rollwright.engine.systems.onlywar.damage import Volley, land
from rollwright.engine.systems.onlywar.modes import hits_for
from rollwright.engine.systems.onlywar.sheets import Fighter
from rollwright.engine.systems.onlywar.words import Characteristic

EVASION = Rule(
    "onlywar.evasion",
    "Evasion",
    "A pass cancels the last hit, and further degrees cancel more by the measure that scored them.",
    Origin.HOUSE,
)
PUBLISHED_EVASION = Rule(
    "onlywar.evasion.published",
    "Evasion as published",
    "Each degree of success cancels one hit, the last first.",
)

DODGE = "dodge"


class Evade(Resume, frozen=True, tag="evade"):
    checks = ("evade",)

    volley: Volley

    def resume(self, table: Referee, choice: str) -> None:
        land(table, _dodge(table, self.volley) if choice == DODGE else self.volley)


def offer_evasion(table: Referee, volley: Volley) -> None:
    target, hits = table.piece(volley.target), len(volley.locations)
    if can_react(target):
        question = "Dodge the hit?" if hits == 1 else f"Dodge the {hits} hits?"
        ask(target, question, [DODGE], Evade(volley), holds=[table.piece(volley.attacker)])
        return
    if not target.has("dead"):
        target.note("no_reaction", "has no reaction to dodge with", REACTION)
    land(table, volley)


def _dodge(table: Referee, volley: Volley) -> Volley:
    """The hits that are left."""
    target: Fighter = table.piece(volley.target)
    attacker: Fighter = table.piece(volley.attacker)
    react(target)
    # A roll against a hidden piece is secret, and a player must still see their own dodge.
    against = None if attacker.state.hidden else attacker
    result = take_test("evade", target, Characteristic.AGILITY, [skill(target, DODGE)], against)
    rule, measure = (EVASION, volley.degrees_per_hit) if table.option(EVASION) else (PUBLISHED_EVASION, 1)
    hits = len(volley.locations)
    if dodged := hits_for(result.degrees, measure, hits):
        target.tell("dodged", "dodges" if dodged == hits else f"dodges {dodged} of {hits} hits", rule)
    else:
        target.tell("not_dodged", "fails to dodge", rule)
    return replace(volley, locations=volley.locations[: hits - dodged])
