"""First aid, and healing damage."""

from collections.abc import Iterable

from rollwright.engine import Modifier, Name, Origin, Referee, Rule, counted, illegal
from rollwright.engine.systems.onlywar.character.characteristics import bonus, is_comrade
from rollwright.engine.systems.onlywar.character.conditions import DEATH
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test, skill
from rollwright.engine.systems.onlywar.comrades.cohesion import COMRADE_WOUNDS, ORDERS, comrades_of
from rollwright.engine.systems.onlywar.damage.injuries import EffectTest, end, tell
from rollwright.engine.systems.onlywar.damage.wounds import critical_damage, update_damage_conditions
from rollwright.engine.systems.onlywar.movement.reach import require_reach
from rollwright.engine.systems.onlywar.turns.actions import FULL, CharacterAction, take_action

FIRST_AID = Rule(
    "onlywar.first-aid",
    "First aid",
    "A full action and a Medicae test. The test is at -10 if the damage is more than twice the patient's Toughness "
    "bonus, or instead at -10 per point of critical damage. A pass heals the Intelligence bonus plus the degrees. A "
    "patient can be treated once between rests.",
    Origin.DEFAULT,
)
BLOOD_LOSS = Rule(
    "onlywar.blood-loss",
    "Blood loss",
    "Each turn a bleeding character dies on 10 or less on a d100. A full action and Medicae at -10 stops it.",
    Origin.DEFAULT,
)

WEEK = 7
# The fact that counts the days towards a week of healing.
DAYS_HEALING = "days_healing"


class FirstAidTest(PendingTest, frozen=True, kw_only=True, tag="treating"):
    """The Medicae test to heal a patient."""

    patient: Name

    def involved(self) -> Iterable[str]:
        return (self.patient,)

    def apply_result(self, table: Referee, result: Result) -> None:
        medic, patient = table.piece(self.piece), table.piece(self.patient)
        if not result.passed:
            medic.tell("no_help", "can do nothing for", FIRST_AID, patient)
            return
        medic.tell("treated", "patches up", FIRST_AID, patient)
        if is_comrade(patient):
            convalesce(patient, result.degrees)
        else:
            heal_damage(patient, bonus(medic, Characteristic.INTELLIGENCE) + result.degrees, FIRST_AID)


class FirstAid(CharacterAction, frozen=True, kw_only=True, tag="first_aid"):
    """Stop the target's bleeding or, if it is not bleeding, heal some of its damage. A full action."""

    checks = ("first_aid",)

    target: Name

    def do(self, table: Referee, actor: Fighter) -> None:
        patient = table.find(self.target, Character)
        if patient.has("dead"):
            raise illegal(DEATH, f"{patient.name} is dead, and cannot be treated")
        relay = next(iter(comrades_of(actor)), None) if actor.has("relaying") else None
        require_reach(relay or actor, patient)
        take_action(actor, "first_aid", FULL)
        test: PendingTest
        if patient.has("blood_loss"):
            failed, difficulty = tell("bleeding", "is still bleeding"), Modifier(BLOOD_LOSS, -10)
            test = EffectTest(
                piece=actor.id, on=patient.id, rule=BLOOD_LOSS.id, passed=(end("blood_loss"),), failed=(failed,)
            )
        elif not (hurt := patient.has("damaged") or patient.has("wounded")) or patient.has("treated"):
            raise illegal(FIRST_AID, f"{patient.name} {'has already been treated' if hurt else 'is unhurt'}")
        else:
            heavy = is_comrade(patient) or is_heavily_damaged(patient)
            difficulty = Modifier(FIRST_AID, -10 * (critical_damage(patient) or heavy))
            test = FirstAidTest(piece=actor.id, patient=patient.id)
            patient.gain("treated", FIRST_AID)
        modifiers = skill(actor, "medicae"), difficulty, Modifier(ORDERS, -10, "through the Comrade") if relay else None
        roll_test(table, test, "first_aid", Characteristic.INTELLIGENCE, modifiers, patient)


def heal_damage(piece: Target, amount: int, rule: Rule) -> None:
    piece.set_track("damage", max(0, piece.track("damage") - amount), rule)
    update_damage_conditions(piece)


def is_heavily_damaged(piece: Fighter) -> bool:
    return piece.track("damage") > 2 * bonus(piece, Characteristic.TOUGHNESS)


def convalesce(comrade: Fighter, days: int) -> None:
    """Count days towards the healing of a Comrade's wound."""
    total = (comrade.facts.get(DAYS_HEALING, int) or 0) + days
    if total >= WEEK:
        heal_comrade(comrade)
    elif comrade.has("wounded"):
        comrade.facts.set(DAYS_HEALING, total)
        comrade.note("healing", f"will be well in {counted(WEEK - total, 'day')}", COMRADE_WOUNDS)


def heal_comrade(comrade: Fighter) -> None:
    comrade.facts.clear(DAYS_HEALING)
    comrade.lose("wounded", COMRADE_WOUNDS)
