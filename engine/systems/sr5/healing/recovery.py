"""Natural recovery: healing by rest, over hours and days."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rollwright.engine import Modifier, Name, Origin, Referee, Rule, counted, illegal, invalid, parse_sum
from rollwright.engine.systems.sr5.character.attributes import mental_limit
from rollwright.engine.systems.sr5.character.monitors import heal_boxes, mark_damage
from rollwright.engine.systems.sr5.character.sheets import Character, CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute, DamageType
from rollwright.engine.systems.sr5.checks.dice import Glitch
from rollwright.engine.systems.sr5.checks.pools import PendingTest, Pool, RollRecord, roll_test
from rollwright.engine.systems.sr5.checks.setups import skill_modifiers
from rollwright.engine.systems.sr5.healing.first_aid import Place
from rollwright.engine.systems.sr5.healing.old_wounds import wounds
from rollwright.engine.systems.sr5.healing.patients import healing_bonus, patient_modifiers
from rollwright.engine.systems.sr5.turns.actions import CharacterAction, refuse_if_down

RECOVERY = Rule(
    "sr5.recovery",
    "Natural recovery",
    "A resting character rolls Body + Willpower each hour, and each hit heals a Stun box. Once the Stun is gone, it "
    "rolls twice its Body each day, and each hit heals a Physical box. The pool does not shrink, and wounds do not "
    "count. A glitch doubles the time that the roll takes, and a critical glitch also does 1d3 boxes.",
    Origin.DEFAULT,
)
MEDICINE = Rule(
    "sr5.recovery.medicine",
    "A doctor's care",
    "A doctor rolls Medicine + Logic once, and each hit adds a die to all the patient's rolls during that rest.",
    Origin.DEFAULT,
)

_DAY = 24
_MOST_ROLLS = 100


class Recover(CharacterAction, frozen=True, kw_only=True, tag="recover"):
    """Have a character rest for some `days` and `hours`, and roll for what heals. A `doctor` can add to those rolls."""

    checks = ("recovery", "medicine")
    gm_only = True
    needs_turn = False
    needs_consciousness = False

    days: Annotated[int, Meta(ge=0, le=60)] = 0
    hours: Annotated[int, Meta(ge=0, le=48)] = 0
    doctor: Name | None = None
    place: Place = Place.INDOORS

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        pending = PendingRecovery(piece=actor.id, hours=_DAY * self.days + self.hours)
        if not pending.hours:
            raise invalid("say how many days or hours the rest lasts", "days")
        if table.in_combat:
            raise illegal(RECOVERY, "Nobody can recover during a combat; end the combat first")
        if actor.has("dying"):
            raise illegal(RECOVERY, f"{actor.name} is dying, and must be stabilised first")
        if not any(wounds(actor)):
            raise illegal(RECOVERY, f"{actor.name} has no wounds")
        if not wounds(actor)[1] and pending.hours < _DAY:
            raise illegal(RECOVERY, "Physical damage takes at least a day to heal")
        if not self.doctor:
            pending.roll(table)
            return
        doctor = table.find(self.doctor, Character)
        refuse_if_down(doctor)
        if doctor.hidden and doctor.visible_to != actor.sheet_audience:
            raise illegal(MEDICINE, f"{doctor.name} is hidden, and would be given away by helping")
        roll_test(
            table,
            PendingMedicine(piece=doctor.id, recovery=pending),
            "medicine",
            Pool((Attribute.LOGIC,), "medicine"),
            [self.place.modifier, *skill_modifiers(doctor), *patient_modifiers(actor, doctor)],
            mental_limit(doctor),
            against=None if doctor is actor else actor,
        )


class PendingRecovery(PendingTest, frozen=True, kw_only=True, tag="recovering"):
    """One roll in a rest of this many `hours`, after `rolls` that took `spent` hours. `care` is the doctor's hits."""

    hours: int
    care: int = 0
    spent: int = 0
    rolls: int = 0
    stun: bool = False

    def roll(self, table: Referee) -> None:
        """Make the next roll, or end the rest if there is nothing to heal or no time for it."""
        piece = table.piece(self.piece)
        physical, stun = wounds(piece)
        has_time = self.spent + (1 if stun else _DAY) <= self.hours and self.rolls < _MOST_ROLLS
        if not ((physical or stun) and has_time) or piece.has("dying") or piece.has("dead"):
            days, hours = divmod(min(self.spent, self.hours), _DAY)
            time = " and ".join(counted(number, unit) for number, unit in ((days, "day"), (hours, "hour")) if number)
            piece.note(
                "recovered", f"{'is still hurt' if physical or stun else 'is well again'} after {time}", RECOVERY
            )
            return
        pool = Pool((Attribute.BODY, Attribute.WILLPOWER if stun else Attribute.BODY))
        modifiers = [Modifier(MEDICINE, self.care) if self.care else None, *healing_bonus(piece)]
        roll_test(table, replace(self, stun=stun > 0), "recovery", pool, modifiers)

    def apply_roll(self, table: Referee, hits: int, glitch: Glitch) -> None:
        piece = table.piece(self.piece)
        if self._end_of_roll(glitch) > self.hours:
            piece.note("slowed", "heals too slowly for this roll to count", RECOVERY)
        else:
            heal_boxes(piece, 0 if self.stun else hits, hits if self.stun else 0, RECOVERY)
        if glitch is Glitch.CRITICAL_GLITCH:
            damage_type = DamageType.STUN if self.stun else DamageType.PHYSICAL
            mark_damage(piece, piece.roll_sum("mishap", parse_sum("1d3")), damage_type)

    def follow_up(self, table: Referee, hits: int, rolled: RollRecord) -> None:
        replace(self, rolled=None, spent=self._end_of_roll(rolled.glitch), rolls=self.rolls + 1).roll(table)

    def _end_of_roll(self, glitch: Glitch) -> int:
        return self.spent + (1 if self.stun else _DAY) * (2 if glitch else 1)


class PendingMedicine(PendingTest, frozen=True, kw_only=True, tag="doctoring"):
    """The doctor's roll. The patient's rest follows."""

    recovery: PendingRecovery

    def involved(self) -> Iterable[str]:
        return (self.recovery.piece,)

    def apply_hits(self, table: Referee, hits: int) -> None:
        replace(self.recovery, care=hits).roll(table)
