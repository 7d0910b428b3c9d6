"""The defence roll, the interrupts that can add to it, and whether the attack hits."""

from collections.abc import Iterable, Sequence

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
from rollwright.engine.systems.sr5.abilities import AS_PRINTED, HIT_STATS, SKILL_IN_USE
from rollwright.engine.systems.sr5.attacks.attack_data import NET_HITS, AttackData, DamageTerm, TargetSituation
from rollwright.engine.systems.sr5.attacks.blasts import strike
from rollwright.engine.systems.sr5.attacks.defence_table import defence_modifiers
from rollwright.engine.systems.sr5.attacks.soak import soak_attack
from rollwright.engine.systems.sr5.character.attributes import physical_limit, rating, skill_rating
from rollwright.engine.systems.sr5.character.monitors import is_down
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import GYMNASTICS, UNARMED_COMBAT, Attribute
from rollwright.engine.systems.sr5.checks.pools import (
    SPECIALISATION,
    HitsNeeded,
    PendingTest,
    Pool,
    push_next,
    roll_test,
    unless_hidden,
)
from rollwright.engine.systems.sr5.checks.split import PendingSplit
from rollwright.engine.systems.sr5.magic.spell_defence import spend_spell_defence
from rollwright.engine.systems.sr5.turns.actions import REPEATED, refuse_if_down
from rollwright.engine.systems.sr5.turns.initiative_score import can_interrupt, interrupt
from rollwright.engine.systems.sr5.weapons.specialisations import BY_DEFENCE

DEFENCE = Rule(
    "sr5.defence",
    "Defence",
    "The defender rolls Reaction + Intuition. The attack hits if it has more hits than the defence. A defender who is "
    "unaware, surprised or unconscious does not roll.",
)
GRAZE = Rule(
    "sr5.graze",
    "Graze",
    "On a tie, the attack touches the target but does no damage. If neither side has a hit, it misses.",
    Origin.DEFAULT,
)
FULL_DEFENCE = Rule(
    "sr5.full-defence",
    "Full defence",
    "For 10 initiative, a character can interrupt to add Willpower to every defence for the rest of the Combat Turn.",
)
_ACTIVE = "For 5 initiative, a defender can add {} to one defence in melee. The Physical limit then applies."
ACTIVE_DEFENCES = {
    "dodge": Rule("sr5.dodge", "Dodge", _ACTIVE.format("Gymnastics")),
    "block": Rule("sr5.block", "Block", _ACTIVE.format("Unarmed Combat")),
    "parry": Rule("sr5.parry", "Parry", _ACTIVE.format("the skill with a melee weapon")),
}

FULL, PUSH_CHOICE = "full_defence", "edge"


class FullDefence(Command, frozen=True, tag="full_defence"):
    """Go on full defence, at any time. It costs 10 initiative and adds Willpower to your defence this Combat Turn.

    To combine it with a dodge, block or parry, do this first and then answer the prompt.
    """

    subject = "actor"

    actor: Name

    def decide(self, table: Referee) -> None:
        actor: CharacterPiece = table.controlled(self.actor)
        refuse_if_down(actor)
        if actor.has(FULL):
            raise illegal(FULL_DEFENCE, f"{actor.name} is already on full defence")
        _go_on_full_defence(actor)


class PendingAttack(PendingTest, frozen=True, kw_only=True, tag="attacking"):
    """The attacker's roll. The defender then rolls, after a prompt if it can afford an interrupt."""

    blow: AttackData

    def apply_hits(self, table: Referee, hits: int) -> None:
        attacker, target, attack = table.piece(self.piece), table.piece(self.blow.target), self.blow
        if hits and attack.setting.is_spell and not _is_defenceless(target, attack):
            attack = replace(attack, countered=spend_spell_defence(attacker, [target])[target.id])
        if _is_defenceless(target, attack):
            target.note("no_defence", "cannot defend", DEFENCE)
            _resolve_attack(table, attack, hits, 0)
        elif hits and (choices := _affordable_interrupts(target, attack)):
            source = "" if attacker.hidden else f" by {attacker.name}"
            question = f"Add anything to the defence against the attack{source}?"
            if target.track("edge") > 0:
                choices.append(PUSH_CHOICE)
            if target.sheet_audience != target.visible_to:
                # Everyone sees the choices. Offer them all, so that they reveal nothing about a closed sheet.
                choices = [FULL, *(ACTIVE_DEFENCES if attack.is_melee else ()), PUSH_CHOICE]
            ask(target, question, [DECLINE, *choices], DefencePrompt(attack, hits), [attacker])
        else:
            DefencePrompt(attack, hits).resume(table, DECLINE)


class PendingAttacks(PendingSplit, frozen=True, kw_only=True, tag="attacking_several"):
    """The attacker's rolls, one for each of the attacks that share its pool."""

    blows: tuple[AttackData, ...]

    def tests(self) -> Sequence[PendingAttack]:
        return [PendingAttack(piece=self.piece, blow=each) for each in self.blows]


class DefencePrompt(Resume, frozen=True, tag="defend"):
    """Rolls the defence against an attack with this many `hits`, once the defender has chosen what to add."""

    checks = ("defence", "soak", *HIT_STATS)

    blow: AttackData
    hits: int

    def resume(self, table: Referee, choice: str) -> None:
        attack, attacker, defender = self.blow, table.piece(self.blow.attacker), table.piece(self.blow.target)
        if _is_defenceless(defender, attack):
            _resolve_attack(table, attack, self.hits, 0)
            return
        # The defender may have spent its initiative on another prompt since this one was opened.
        possible = choice in _affordable_interrupts(defender, attack)
        active = _active_defences(defender).get(choice) if possible else None
        if choice == FULL and possible:
            _go_on_full_defence(defender)
        elif choice == PUSH_CHOICE and defender.track("edge") > 0:
            push_next(defender, "defence")
        elif active:
            interrupt(defender, 5, active.rule)
        modifiers = [*defence_modifiers(defender, attack), full_defence(defender), active]
        if choice in ACTIVE_DEFENCES and not active:
            modifiers.append(
                Modifier(ACTIVE_DEFENCES[choice], 0, suppressed="the defender lacks the skill or the initiative score")
            )
        elif choice == FULL and not defender.has(FULL):
            modifiers.append(Modifier(FULL_DEFENCE, 0, suppressed="the defender lacks the initiative score"))
        situation = attack.setting.situation.reversed()
        if active:
            skill = _defence_skills(defender)[choice]
            if (
                table.has_fix(AS_PRINTED)
                and choice in BY_DEFENCE
                and defender.sheet.is_specialised(skill, BY_DEFENCE[choice])
            ):
                modifiers.append(Modifier(SPECIALISATION, +2, BY_DEFENCE[choice]))
            if table.has_fix(SKILL_IN_USE):
                situation = situation._replace(using=(*situation.using, skill))
        defender.change_track("defences", 1, REPEATED)
        roll_test(
            table,
            PendingDefence(piece=defender.id, blow=attack, hits=self.hits),
            "defence",
            Pool((Attribute.REACTION, Attribute.INTUITION)),
            modifiers,
            physical_limit(defender) if active else None,
            HitsNeeded(self.hits + 1 if attack.touch and self.hits > 0 else self.hits, attacker.id),
            unless_hidden(attacker),
            situation,
        )


class PendingDefence(PendingTest, frozen=True, kw_only=True, tag="defending"):
    """The defender's roll, against an attack with this many `hits`."""

    blow: AttackData
    hits: int

    def involved(self) -> Iterable[str]:
        return (self.blow.attacker,)

    def apply_hits(self, table: Referee, hits: int) -> None:
        _resolve_attack(table, self.blow, self.hits, hits)


def full_defence(piece: CharacterPiece) -> Modifier | None:
    return Modifier(FULL_DEFENCE, rating(piece, Attribute.WILLPOWER)) if piece.has(FULL) else None


def _go_on_full_defence(piece: CharacterPiece) -> None:
    interrupt(piece, 10, FULL_DEFENCE)
    piece.gain(FULL, FULL_DEFENCE, until=Moment.ROUND_END if piece.table.in_combat else Moment.TURN_START)


def _is_defenceless(piece: CharacterPiece, attack: AttackData) -> bool:
    return is_down(piece) or piece.has("surprised") or piece.has("unaware") or TargetSituation.UNAWARE in attack.plights


def _affordable_interrupts(piece: CharacterPiece, attack: AttackData) -> list[str]:
    """The interrupts to offer. Outside combat full defence is free, so no prompt is opened just for that."""
    full = piece.table.in_combat and not piece.has(FULL) and can_interrupt(piece, 10)
    active = list(_active_defences(piece)) if attack.is_melee and can_interrupt(piece, 5) else []
    return [FULL, *active] if full else active


def _defence_skills(piece: CharacterPiece) -> dict[str, str]:
    armed = sorted(
        each.skill for each in piece.sheet.weapons.values() if each.is_melee and each.skill != UNARMED_COMBAT
    )
    return {
        "dodge": GYMNASTICS,
        "block": UNARMED_COMBAT,
        "parry": max(armed, key=lambda x: skill_rating(piece, x), default=""),
    }


def _active_defences(piece: CharacterPiece) -> dict[str, Modifier]:
    """The bonus from each of dodge, block and parry that the character has the skill for."""
    return {
        way: Modifier(ACTIVE_DEFENCES[way], dice, spoken(skill))
        for way, skill in _defence_skills(piece).items()
        if (dice := skill_rating(piece, skill))
    }


def _resolve_attack(table: Referee, attack: AttackData, hits: int, defence: int) -> None:
    attacker, target = table.piece(attack.attacker), table.piece(attack.target)
    if attack.blast:
        attacker.tell(*(("hit", "hits") if hits > defence else ("missed", "misses")), DEFENCE, target)
        strike(attacker, attack, hits > defence)
    elif hits < defence or not hits:
        attacker.tell("missed", "misses", DEFENCE, target)
    elif hits == defence and not attack.touch:
        attacker.tell("grazed", "only grazes", GRAZE, target)
    else:
        attacker.tell("hit", "touches" if attack.touch else "hits", DEFENCE, target)
        net = DamageTerm(NET_HITS.id, 0, "a touch") if attack.touch else DamageTerm(NET_HITS.id, hits - defence)
        soak_attack(attacker, target, attack.force, attack.setting, net)
