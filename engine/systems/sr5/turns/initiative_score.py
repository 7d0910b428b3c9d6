"""The initiative score, which wounds and interrupts eat into as the Combat Turn goes on."""

from rollwright.engine import Moment, Rule, illegal
from rollwright.engine.systems.sr5.character.sheets import Runner

SCORE = "initiative"

WOUNDS = Rule(
    "sr5.wounds",
    "Wound modifier",
    "Every 3 full boxes on either monitor give -1 to tests and to the initiative score, but not to soaking. High pain "
    "tolerance ignores its rating in boxes first, and with low pain tolerance every 2 boxes count.",
)
INTERRUPT = Rule(
    "sr5.interrupt",
    "Interrupt action",
    "It is taken out of turn and paid for from the initiative score, which must be at least its cost.",
)
SURPRISE = Rule(
    "sr5.surprise",
    "Surprise",
    "Reaction + Intuition needs 3 hits, with +3 dice if warned and +6 in ambush. The surprised lose 10 from their "
    "initiative score, and cannot defend or interrupt until their next Action Phase.",
)


def wound_modifier(piece: Runner) -> int:
    sheet = piece.sheet
    felt = (max(0, piece.track(track) - sheet.high_pain_tolerance) for track in ("physical", "stun"))
    return -sum(boxes // (2 if sheet.low_pain_tolerance else 3) for boxes in felt)


def has_score(piece: Runner) -> bool:
    return "counted_wounds" in piece.facts


def open_score(piece: Runner, score: int, rule: Rule) -> None:
    piece.set_track(SCORE, score, rule)
    piece.facts.set("counted_wounds", 0, until=Moment.COMBAT_END)
    count_wounds(piece)


def change_score(piece: Runner, amount: int, rule: Rule) -> None:
    if has_score(piece):
        piece.change_track(SCORE, amount, rule)


def count_wounds(piece: Runner) -> None:
    if (counted := piece.facts.get("counted_wounds", int)) is not None:
        change_score(piece, wound_modifier(piece) - counted, WOUNDS)
        piece.facts.set("counted_wounds", wound_modifier(piece), until=Moment.COMBAT_END)


def can_interrupt(piece: Runner, cost: int) -> bool:
    """Outside combat there is no score to pay from."""
    return not piece.has("surprised") and (not piece.table.in_combat or piece.track(SCORE) >= cost)


def interrupt(piece: Runner, cost: int, rule: Rule) -> None:
    if piece.has("surprised"):
        raise illegal(INTERRUPT, f"{piece.name} is surprised")
    if not can_interrupt(piece, cost):
        piece.table.refuse_or_override(piece, INTERRUPT, f"{piece.name} has an initiative score of less than {cost}")
    change_score(piece, -cost, rule)
