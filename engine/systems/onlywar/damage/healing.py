"""First aid, and healing damage."""

from collections.abc import Iterable

from rollwright.engine import Modifier, Name, Origin, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.character.characteristics import bonus
from rollwright.engine.systems.onlywar.character.conditions import DEATH
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test, skill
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
        heal_damage(patient, bonus(medic, Characteristic.INTELLIGENCE) + result.degrees, FIRST_AID)


class FirstAid(CharacterAction, frozen=True, kw_only=True, tag="first_aid"):
    """Stop the target's bleeding or, if it is not bleeding, heal some of its damage. A full action."""

    checks = ("first_aid",)

    target: Name

    def do(self, table: Referee, actor: Fighter) -> None:
        patient = table.find(self.target, Character)
        if patient.has("dead"):
            raise illegal(DEATH, f"{patient.name} is dead, and cannot be treated")
        require_reach(actor, patient)
        take_action(actor, "first_aid", FULL)
        test: PendingTest
        if patient.has("blood_loss"):
            failed, difficulty = tell("bleeding", "is still bleeding"), Modifier(BLOOD_LOSS, -10)
            test = EffectTest(
                piece=actor.id, on=patient.id, rule=BLOOD_LOSS.id, passed=(end("blood_loss"),), failed=(failed,)
            )
        elif not patient.has("damaged") or patient.has("treated"):
            raise illegal(
                FIRST_AID, f"{patient.name} {'has already been treated' if patient.has('damaged') else 'is unhurt'}"
            )
        else:
            heavy = patient.track("damage") > 2 * bonus(patient, Characteristic.TOUGHNESS)
            difficulty = Modifier(FIRST_AID, -10 * (critical_damage(patient) or heavy))
            test = FirstAidTest(piece=actor.id, patient=patient.id)
            patient.gain("treated", FIRST_AID)
        roll_test(table, test, "first_aid", Characteristic.INTELLIGENCE, [skill(actor, "medicae"), difficulty], patient)


def heal_damage(piece: Target, amount: int, rule: Rule) -> None:
    piece.set_track("damage", max(0, piece.track("damage") - amount), rule)
    update_damage_conditions(piece)
