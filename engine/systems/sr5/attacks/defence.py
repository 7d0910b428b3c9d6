"""From the attack's hits to whether it lands."""

from collections.abc import Iterable

from msgspec.structs import replace

from rollwright.engine import (
    DECLINE,
    Command,
    Modifier,
    Moment,
    Name,
    Origin,
    Referee,
    Resume,
    Rule,
    ask,
    illegal,
    spoken,
)
from rollwright.engine.systems.sr5.attacks.attack_data import NET_HITS, Blow, Plight, Step
from rollwright.engine.systems.sr5.attacks.defence_table import defence_rows
from rollwright.engine.systems.sr5.attacks.soak import soak
from rollwright.engine.systems.sr5.character.attributes import physical_limit
from rollwright.engine.systems.sr5.character.monitors import is_down
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import GYMNASTICS, UNARMED_COMBAT, Attribute
from rollwright.engine.systems.sr5.checks.pools import Goal, Pool, Trial, attempt, if_in_sight, push_next
from rollwright.engine.systems.sr5.turns.actions import REPEATED, refuse_if_down
from rollwright.engine.systems.sr5.turns.initiative_score import can_interrupt, interrupt

DEFENCE = Rule(
    "sr5.defence",
    "Defence",
    "The defender rolls Reaction + Intuition, and the attack lands if it has more hits. One who is unaware, surprised "
    "or unconscious does not roll.",
)
GRAZE = Rule(
    "sr5.graze", "Graze", "A tie touches and does no damage. No hits on either side is a miss.", Origin.DEFAULT
)
FULL_DEFENCE = Rule(
    "sr5.full-defence",
    "Full defence",
    "An interrupt for 10 adds Willpower to every defence for the rest of the Combat Turn.",
)
_ACTIVE = "An interrupt for 5 adds {} to one defence in melee, under the Physical limit."
WAYS = {
    "dodge": Rule("sr5.dodge", "Dodge", _ACTIVE.format("Gymnastics")),
    "block": Rule("sr5.block", "Block", _ACTIVE.format("Unarmed Combat")),
    "parry": Rule("sr5.parry", "Parry", _ACTIVE.format("the skill with a melee weapon")),
}

FULL, PUSH = "full_defence", "edge"


class FullDefence(Command, frozen=True, tag="full_defence"):
    """Go on full defence at any time. While a defence waits for an answer, this combines with that answer."""

    subject = "actor"

    actor: Name

    def decide(self, table: Referee) -> None:
        actor: Runner = table.controlled(self.actor)
        refuse_if_down(actor)
        if actor.has(FULL):
            raise illegal(FULL_DEFENCE, f"{actor.name} is already on full defence")
        _go_on_full_defence(actor)


class Attacking(Trial, frozen=True, kw_only=True, tag="attacking"):
    blow: Blow

    def settle(self, table: Referee, hits: int) -> None:
        attacker, target, blow = table.piece(self.piece), table.piece(self.blow.target), self.blow
        if _is_defenceless(target, blow):
            target.note("no_defence", "cannot defend", DEFENCE)
            _land(table, blow, hits, 0)
        elif hits and (choices := _interrupts(target, blow)):
            source = "" if attacker.hidden else f" by {attacker.name}"
            question = f"Spend anything on the defence against the attack{source}?"
            choices += [PUSH] * (target.track("edge") > 0)
            if target.sheet_audience != target.visible_to:
                # All see the choices, so those of a closed piece do not follow from its sheet.
                choices = [FULL, *(WAYS if blow.is_melee else ()), PUSH]
            ask(target, question, [DECLINE, *choices], Defend(blow, hits), [attacker])
        else:
            Defend(blow, hits).resume(table, DECLINE)


class Defend(Resume, frozen=True, tag="defend"):
    checks = ("defence", "soak")

    blow: Blow
    hits: int

    def resume(self, table: Referee, choice: str) -> None:
        blow, attacker, defender = self.blow, table.piece(self.blow.attacker), table.piece(self.blow.target)
        if _is_defenceless(defender, blow):
            _land(table, blow, self.hits, 0)
            return
        # An earlier answer may have spent what this one counted on.
        possible = choice in _interrupts(defender, blow)
        active = _active_defences(defender).get(choice) if possible else None
        if choice == FULL and possible:
            _go_on_full_defence(defender)
        elif choice == PUSH and defender.track("edge") > 0:
            push_next(defender, "defence")
        elif active:
            interrupt(defender, 5, active.rule)
        modifiers = [*defence_rows(defender, blow), full_defence(defender), active]
        if choice in WAYS and not active:
            modifiers.append(Modifier(WAYS[choice], 0, suppressed="it lacks the skill or the initiative score"))
        elif choice == FULL and not defender.has(FULL):
            modifiers.append(Modifier(FULL_DEFENCE, 0, suppressed="it lacks the initiative score"))
        defender.change_track("defences", 1, REPEATED)
        attempt(
            table,
            Defending(piece=defender.id, blow=blow, hits=self.hits),
            "defence",
            Pool((Attribute.REACTION, Attribute.INTUITION)),
            modifiers,
            physical_limit(defender) if active else None,
            Goal(self.hits + (blow.touch and self.hits > 0), attacker.id),
            if_in_sight(attacker),
            blow.setting.situation,
        )


class Defending(Trial, frozen=True, kw_only=True, tag="defending"):
    blow: Blow
    hits: int

    def involved(self) -> Iterable[str]:
        return (self.blow.attacker,)

    def settle(self, table: Referee, hits: int) -> None:
        _land(table, self.blow, self.hits, hits)


def full_defence(piece: Runner) -> Modifier | None:
    return Modifier(FULL_DEFENCE, piece.sheet.willpower) if piece.has(FULL) else None


def _go_on_full_defence(piece: Runner) -> None:
    interrupt(piece, 10, FULL_DEFENCE)
    piece.gain(FULL, FULL_DEFENCE, until=Moment.ROUND_END if piece.table.in_combat else Moment.TURN_START)


def _is_defenceless(piece: Runner, blow: Blow) -> bool:
    return is_down(piece) or piece.has("surprised") or piece.has("unaware") or Plight.UNAWARE in blow.plights


def _interrupts(piece: Runner, blow: Blow) -> list[str]:
    """Outside combat full defence is free, so it is not worth a question."""
    full = piece.table.in_combat and not piece.has(FULL) and can_interrupt(piece, 10)
    return [*[FULL] * full, *(_active_defences(piece) if blow.is_melee and can_interrupt(piece, 5) else ())]


def _active_defences(piece: Runner) -> dict[str, Modifier]:
    skills = piece.sheet.skills
    armed = sorted(
        each.skill for each in piece.sheet.weapons.values() if each.is_melee and each.skill != UNARMED_COMBAT
    )
    using = {
        "dodge": GYMNASTICS,
        "block": UNARMED_COMBAT,
        "parry": max(armed, key=lambda x: skills.get(x, 0), default=""),
    }
    return {way: Modifier(WAYS[way], skills[skill], spoken(skill)) for way, skill in using.items() if skills.get(skill)}


def _land(table: Referee, blow: Blow, hits: int, defence: int) -> None:
    attacker, target = table.piece(blow.attacker), table.piece(blow.target)
    if hits < defence or not hits:
        attacker.tell("missed", "misses", DEFENCE, target)
    elif hits == defence and not blow.touch:
        attacker.tell("grazed", "only grazes", GRAZE, target)
    else:
        attacker.tell("hit", "touches" if blow.touch else "hits", DEFENCE, target)
        net = Step(NET_HITS.id, 0, "a touch") if blow.touch else Step(NET_HITS.id, hits - defence)
        soak(attacker, target, replace(blow.force, steps=(*blow.force.steps, net)), blow.setting)
