"""The modifiers that a healer gets from the patient's own sheet."""

from collections.abc import Iterable, Iterator
from math import floor

from rollwright.engine import Modifier, Origin, Rule, Stat
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece, shares_sheet

AWAKENED = Rule("sr5.patient.awakened", "Awakened patient", "-2 to treat a patient who has Magic or Resonance.")
IMPLANTS = Rule(
    "sr5.patient.implants", "Patient's implants", "-1 to treat a patient for every 2 full points of Essence lost."
)
CLOSED_SHEET = Rule(
    "sr5.patient.closed-sheet",
    "A patient's closed sheet",
    "A roll that the players can see takes no modifier from a patient's closed sheet, because its dice would give the "
    "sheet away. The GM is told what was left out.",
    Origin.DEFAULT,
)


def essence_lost(patient: CharacterPiece) -> int:
    """In full points. A spirit's Essence is its Force, so it has lost none."""
    return 0 if "spirit" in patient.sheet.tags else max(0, floor(6 - patient.sheet.essence))


def healing_bonus(patient: CharacterPiece) -> list[Modifier]:
    """The dice that abilities such as Quick Healer add to any test to heal the patient."""
    return Stat("healing", patient, 0).modifiers


def patient_modifiers(patient: CharacterPiece, medic: CharacterPiece) -> list[Modifier]:
    """The modifiers to First Aid and Medicine."""
    return unless_secret(patient, medic, _own_modifiers(patient))


def unless_secret(patient: CharacterPiece, healer: CharacterPiece, modifiers: Iterable[Modifier]) -> list[Modifier]:
    """These modifiers from the patient's sheet, or none if the healer's roll would reveal them."""
    if shares_sheet(patient, healer):
        return list(modifiers)
    for each in (each for each in modifiers if not each.suppressed):
        text = f"would give {each.value:+} to the roll ({each.rule.title}), but that would reveal the sheet"
        patient.note("withheld", text, CLOSED_SHEET)
    return []


def _own_modifiers(patient: CharacterPiece) -> Iterator[Modifier]:
    if patient.sheet.magic or patient.sheet.resonance:
        yield Modifier(AWAKENED, -2)
    if penalty := essence_lost(patient) // 2:
        yield Modifier(IMPLANTS, -penalty)
    yield from healing_bonus(patient)
