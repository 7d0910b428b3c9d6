"""The boxes that a dying character loses until someone stabilises it."""

from typing import Annotated

from msgspec import Meta

from rollwright.engine import Change, Command, Referee, Rule, counted, illegal
from rollwright.engine.systems.sr5.character.monitors import SECONDS_DYING, overflow_size, update_conditions
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece

LOSES_BOXES = Change(
    2, "A dying character loses boxes as Combat Turns pass.", was="The GM marks a dying character's boxes."
)
DYING = Rule(
    "sr5.dying",
    "Dying",
    "Until it is stabilised, a dying character takes a box of overflow each time that as many minutes pass as its "
    "Body. A Combat Turn is 3 seconds.",
    changes=(LOSES_BOXES,),
)

SECONDS_PER_TURN = 3


class PassTime(Command, frozen=True, tag="pass_time"):
    """Let some `minutes` pass outside combat, so that everyone who is dying loses boxes."""

    gm_only = True

    minutes: Annotated[int, Meta(ge=1, le=100_000)]

    def decide(self, table: Referee) -> None:
        if table.in_combat:
            raise illegal(DYING, "In combat, time passes turn by turn. End the combat first")
        table.tell("time", counted(self.minutes, "minute passes", "minutes pass"), DYING)
        for piece in table.pieces():
            bleed(piece, 60 * self.minutes)


def bleed(piece: CharacterPiece, seconds: int) -> None:
    if not (piece.has("dying") and piece.table.has_fix(LOSES_BOXES)) or piece.has("dead"):
        return
    elapsed = (piece.facts.get(SECONDS_DYING, int) or 0) + seconds
    boxes, left_over = divmod(elapsed, 60 * max(1, piece.sheet.body))
    piece.facts.set(SECONDS_DYING, left_over)
    if boxes:
        piece.change_track("overflow", min(boxes, max(1, overflow_size(piece) + 1 - piece.track("overflow"))), DYING)
        update_conditions(piece, can_start_dying=False)
