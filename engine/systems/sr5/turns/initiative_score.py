"""The initiative score, which wounds and interrupts reduce during a Combat Turn."""

from dataclasses import replace

from rollwright.engine import Modifier, Moment, Rule, Stat, illegal
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece

SCORE = "initiative"

WOUNDS = Rule(
    "sr5.wounds",
    "Wound modifier",
    "Every 3 full boxes on either monitor give -1 to tests and to the initiative score, but not to the soak.",
)
INTERRUPT = Rule(
    "sr5.interrupt",
    "Interrupt action",
    "An interrupt is taken out of turn. Its cost comes off the initiative score, which must be high enough to pay it.",
)
SURPRISE = Rule(
    "sr5.surprise",
    "Surprise",
    "A character is surprised unless it gets 3 hits on Reaction + Intuition, with +3 dice if warned or +6 if lying in "
    "ambush. A surprised character loses 10 from its initiative score, and cannot defend or interrupt until its next "
    "Action Phase.",
)


def wound_modifier(piece: CharacterPiece) -> int:
    return sum(each.value for each in wound_modifiers(piece, WOUNDS) if not each.suppressed)


def wound_modifiers(piece: CharacterPiece, rule: Rule) -> list[Modifier]:
    """The usual wound modifier under `rule`, and then how each ability, such as High Pain Tolerance, changes it."""
    boxes = [piece.track("physical"), piece.track("stun")]
    if max(boxes) <= 0:
        return []
    numbers = {"ignored_boxes": 0, "compensated_boxes": 0, "boxes_per_penalty": 3}

    def penalty(ignored_boxes: int, compensated_boxes: int, boxes_per_penalty: int) -> int:
        physical, stun = (max(0, each - max(0, ignored_boxes)) for each in boxes)
        spare = max(0, compensated_boxes - physical)
        counted = (physical - max(0, compensated_boxes), stun - spare)
        return -sum(max(0, each) // max(1, boxes_per_penalty) for each in counted)

    listed = [Modifier(rule, penalty(**numbers))]
    for name, base in list(numbers.items()):
        for each in Stat(name, piece, base).modifiers:
            changed = numbers | {name: numbers[name] + each.value}
            listed.append(replace(each, value=penalty(**changed) - penalty(**numbers)))
            numbers = numbers if each.suppressed else changed
    return [each for each in listed if each.value]


def has_score(piece: CharacterPiece) -> bool:
    """Whether the character has rolled initiative in this combat."""
    return "counted_wounds" in piece.facts


def start_score(piece: CharacterPiece, score: int, rule: Rule) -> None:
    piece.set_track(SCORE, score, rule)
    piece.facts.set("counted_wounds", 0, until=Moment.COMBAT_END)
    apply_wounds_to_score(piece)


def change_score(piece: CharacterPiece, amount: int, rule: Rule) -> None:
    if has_score(piece):
        piece.change_track(SCORE, amount, rule)


def apply_wounds_to_score(piece: CharacterPiece) -> None:
    """Change the score by however much the wound modifier has changed since it was last applied."""
    if (counted := piece.facts.get("counted_wounds", int)) is not None:
        change_score(piece, wound_modifier(piece) - counted, WOUNDS)
        piece.facts.set("counted_wounds", wound_modifier(piece), until=Moment.COMBAT_END)


def can_interrupt(piece: CharacterPiece, cost: int) -> bool:
    """Outside combat there is no score to pay from, so interrupts are free."""
    return not piece.has("surprised") and (not piece.table.in_combat or piece.track(SCORE) >= cost)


def interrupt(piece: CharacterPiece, cost: int, rule: Rule) -> None:
    if piece.has("surprised"):
        raise illegal(INTERRUPT, f"{piece.name} is surprised, and cannot take an interrupt action")
    if not can_interrupt(piece, cost):
        piece.table.refuse_or_override(
            piece, INTERRUPT, f"{piece.name} needs an initiative score of at least {cost} for that"
        )
    change_score(piece, -cost, rule)
