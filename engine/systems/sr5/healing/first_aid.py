"""First aid: treating fresh wounds, and stabilising a character who is dying."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rollwright.engine import (
    Distance,
    Modifier,
    Moment,
    Name,
    Origin,
    Referee,
    Rule,
    abilities_of,
    counted,
    illegal,
    invalid,
    parse_sum,
    spoken,
)
from rollwright.engine.systems.sr5.abilities import rule_of
from rollwright.engine.systems.sr5.character.attributes import Limit, mental_limit, rounded_up, skill_rating
from rollwright.engine.systems.sr5.character.monitors import FAILED_TO_STABILISE, heal_boxes, mark_damage, stabilise
from rollwright.engine.systems.sr5.character.sheets import Character, CharacterPiece, sender_sees_sheet
from rollwright.engine.systems.sr5.character.terms import Attribute, DamageType
from rollwright.engine.systems.sr5.checks.dice import Glitch
from rollwright.engine.systems.sr5.checks.pools import HitsNeeded, PendingTest, Pool, push_next, roll_test
from rollwright.engine.systems.sr5.checks.setups import skill_modifiers
from rollwright.engine.systems.sr5.healing.old_wounds import old_wounds, record_old_wounds, wounds
from rollwright.engine.systems.sr5.healing.patients import patient_modifiers
from rollwright.engine.systems.sr5.turns.actions import ActionCost, CharacterAction, take_action
from rollwright.engine.systems.sr5.weapons.ranges import require_reach

FIRST_AID = Rule(
    "sr5.first-aid",
    "First aid",
    "With a medkit, roll First Aid + Logic. Each hit beyond 2 heals a box, up to the skill's rating, or half as many "
    "through full body armour, rounded up. A critical glitch does 1d3 boxes. Wounds can be treated only once, and not "
    "after a healing spell.",
)
PACE = Rule(
    "sr5.first-aid.pace",
    "First aid, box by box",
    "Physical boxes are treated before Stun. In combat, each box takes a Complex Action in a Combat Turn of its own.",
    Origin.DEFAULT,
)
STABILISING = Rule(
    "sr5.first-aid.stabilise",
    "Stabilising",
    "With 3 hits on First Aid or Medicine + Logic, a character stops dying. Each earlier failure gives -2.",
)
CARE = Rule(
    "sr5.first-aid.conditions",
    "Conditions for treatment",
    "A sterile room gives no penalty, indoors -1, the street or the wilds -2, combat or bad weather -3, and a fire or "
    "a storm -4. Having no supplies gives -3, improvised ones -1, remote care -2 and an uncooperative patient -2.",
)

_HITS_TO_TREAT, _HITS_TO_STABILISE = 2, 3
_TENDED = "tended"


class Place(StrEnum):
    """Where a patient is treated."""

    STERILE = auto()
    INDOORS = auto()
    STREET = auto()
    COMBAT = auto()
    STORM = auto()

    __aliases__ = {"wilds": "street", "bad_weather": "combat", "fire": "storm"}

    @property
    def modifier(self) -> Modifier:
        return Modifier(CARE, -list(Place).index(self), self.value)


class Hindrance(StrEnum):
    """Something that makes treatment harder and that the table cannot know."""

    NO_SUPPLIES = auto()
    IMPROVISED = auto()
    REMOTE = auto()
    UNCOOPERATIVE = auto()
    FULL_BODY_ARMOUR = auto()

    __aliases__ = {"full_body_armor": "full_body_armour"}


_PENALTIES = {Hindrance.NO_SUPPLIES: -3, Hindrance.IMPROVISED: -1, Hindrance.REMOTE: -2, Hindrance.UNCOOPERATIVE: -2}


class FirstAid(CharacterAction, frozen=True, kw_only=True, tag="first_aid"):
    """Treat the wounds of a `target`, or your own. With `stabilise`, stop a dying target from getting worse instead.

    The medkit is the one in your gear; `medkit` says how it is used. In combat one box is healed in each Combat Turn,
    so send this again to carry on, with no new roll.
    """

    checks = ("first_aid",)

    target: Name | None = None
    stabilise: bool = False
    skill: Literal["first_aid", "medicine"] = "first_aid"
    place: Place | None = None
    situation: Annotated[tuple[Hindrance, ...], Meta(max_length=20)] = ()
    medkit: Literal["wireless", "offline", "unattended"] = "wireless"
    specialised: bool = False
    edge: bool = False

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        patient = table.find(self.target or actor.id, Character)
        if patient.has("dead"):
            raise illegal(FIRST_AID, f"{patient.name} is dead")
        if patient is not actor and Hindrance.REMOTE not in self.situation:
            require_reach(actor, patient, Distance.between(table, actor.at, patient.at))
        take_action(actor, ActionCost.COMPLEX)
        old = old_wounds(patient)
        if not self.stabilise and (old.mending_physical or old.mending_stun):
            if _TENDED in patient.facts:
                table.refuse_or_override(
                    actor, PACE, f"{patient.name} has already been treated in this Combat Turn", patient
                )
            _mend(patient)
            return
        kit = abilities_of(actor).rating("medkit")
        unattended = self.medkit == "unattended"
        most = kit if unattended else skill_rating(actor, self.skill)
        self._refuse_if_impossible(actor, patient, kit, most)
        if self.edge:
            push_next(actor, "first_aid")
        halved = Hindrance.FULL_BODY_ARMOUR in self.situation
        roll_test(
            table,
            PendingFirstAid(piece=actor.id, patient=patient.id, stabilising=self.stabilise, most=most, halved=halved),
            "first_aid",
            Pool(()) if unattended else Pool((Attribute.LOGIC,), self.skill, self.specialised),
            [*self._modifiers(actor, patient, kit), *patient_modifiers(patient, actor)],
            Limit(kit, "medkit") if unattended else mental_limit(actor).plus(kit, "Medkit"),
            HitsNeeded(_HITS_TO_STABILISE if self.stabilise else _HITS_TO_TREAT + 1),
            None if patient is actor else patient,
        )

    def _refuse_if_impossible(self, actor: CharacterPiece, patient: CharacterPiece, kit: int, most: int) -> None:
        if self.medkit == "unattended" and (self.edge or not kit):
            raise illegal(FIRST_AID, "An unattended medkit must be in the gear, with its rating, and has no Edge")
        if self.stabilise:
            if not patient.has("dying"):
                raise illegal(STABILISING, f"{patient.name} is not dying")
            return
        if self.skill != "first_aid":
            raise invalid("Medicine can stabilise a patient, or help one to `recover`", "skill")
        if not most:
            raise illegal(FIRST_AID, f"{actor.name} has no First Aid skill, and so can only try to stabilise")
        if sender_sees_sheet(patient) and not any(_fresh_wounds(patient)):
            raise illegal(FIRST_AID, f"{patient.name} has no wounds that first aid can still treat")
        if not (kit or Hindrance.IMPROVISED in self.situation):
            actor.table.refuse_or_override(actor, FIRST_AID, f"{actor.name} needs a medkit, or improvised supplies")

    def _modifiers(self, actor: CharacterPiece, patient: CharacterPiece, kit: int) -> Iterator[Modifier]:
        yield (self.place or (Place.COMBAT if actor.table.in_combat else Place.INDOORS)).modifier
        stated = {*self.situation, *([] if kit or Hindrance.IMPROVISED in self.situation else [Hindrance.NO_SUPPLIES])}
        yield from (Modifier(CARE, value, spoken(each)) for each, value in _PENALTIES.items() if each in stated)
        if self.medkit == "unattended":
            yield Modifier(rule_of(actor, "medkit"), 2 * kit, "unattended")
        else:
            yield from skill_modifiers(actor)
            if kit:
                yield Modifier(rule_of(actor, "medkit"), kit).unless(self.medkit == "offline", "it is offline")
        if self.stabilise and (failures := patient.facts.get(FAILED_TO_STABILISE, int)):
            yield Modifier(STABILISING, -2 * failures, counted(failures, "earlier failure"))


class PendingFirstAid(PendingTest, frozen=True, kw_only=True, tag="treating"):
    """The medic's roll. It heals at `most` this many boxes, which are `halved` through full body armour."""

    patient: Name
    stabilising: bool
    most: int
    halved: bool

    def involved(self) -> Iterable[str]:
        return (self.patient,)

    def apply_roll(self, table: Referee, hits: int, glitch: Glitch) -> None:
        medic, patient = table.piece(self.piece), table.piece(self.patient)
        if glitch is Glitch.CRITICAL_GLITCH:
            patient.tell("mistreated", "is made worse by the treatment", FIRST_AID)
            mark_damage(patient, medic.roll_sum("mishap", parse_sum("1d3")), DamageType.PHYSICAL)
        if not self.stabilising:
            self._treat(patient, min(max(0, hits - _HITS_TO_TREAT), self.most))
        elif hits >= _HITS_TO_STABILISE:
            patient.tell("stabilised", "is stabilised", STABILISING)
            stabilise(patient, STABILISING)
        elif patient.has("dying"):
            patient.tell("unstable", "is still dying", STABILISING)
            patient.facts.set(FAILED_TO_STABILISE, (patient.facts.get(FAILED_TO_STABILISE, int) or 0) + 1, public=True)

    def _treat(self, patient: CharacterPiece, boxes: int) -> None:
        boxes = rounded_up(boxes, 2) if self.halved else boxes
        (fresh_physical, fresh_stun), (physical, stun) = _fresh_wounds(patient), wounds(patient)
        mending = min(boxes, fresh_physical)
        treated = replace(old_wounds(patient), physical=physical, stun=stun)
        record_old_wounds(
            patient, replace(treated, mending_physical=mending, mending_stun=min(boxes - mending, fresh_stun))
        )
        if boxes:
            _mend(patient)
        else:
            patient.tell("untreated", "is no better for the first aid", FIRST_AID)


def _fresh_wounds(patient: CharacterPiece) -> tuple[int, int]:
    (physical, stun), old = wounds(patient), old_wounds(patient)
    return max(0, physical - old.physical), max(0, stun - old.stun)


def _mend(patient: CharacterPiece) -> None:
    """Heal the boxes that a test has paid for: one of them in combat, and otherwise all."""
    old = old_wounds(patient)
    physical, stun = old.mending_physical, old.mending_stun
    if patient.table.in_combat:
        physical, stun = (1, 0) if physical else (0, min(1, stun))
        patient.facts.set(_TENDED, True, until=Moment.ROUND_END)
    patient.tell("treated", "is given first aid", FIRST_AID)
    rest = replace(old, mending_physical=old.mending_physical - physical, mending_stun=old.mending_stun - stun)
    record_old_wounds(patient, replace(rest, physical=old.physical - physical, stun=old.stun - stun))
    heal_boxes(patient, physical, stun, FIRST_AID)
    if left := rest.mending_physical + rest.mending_stun:
        patient.note("mending", f"can have {counted(left, 'more box', 'more boxes')} healed without a new roll", PACE)
