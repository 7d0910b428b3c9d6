"""The GM stepping in on a track or a condition."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta

from rollwright.engine.core_rules import BY_HAND
from rollwright.engine.fields import Name, Number
from rollwright.engine.limits import MAX_NAME, MAX_NUMBER, MAX_PER_PIECE
from rollwright.engine.referee import Referee
from rollwright.engine.refusal import Code, Refusal
from rollwright.engine.system import Command

# Long enough for NAME:ITEM.
Label = Annotated[str, Meta(min_length=1, max_length=2 * MAX_NAME + 1)]
Positive = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]


class SetTrack(Command, frozen=True, tag="set_track"):
    """Set one of the game's tracks, or one of any name."""

    gm_only = True

    piece: Name
    track: Label
    value: Number

    def decide(self, table: Referee) -> None:
        piece = table.visible(self.piece)
        _check_room(piece.state.tracks, self.track, "tracks")
        piece.set_track(self.track, self.value, BY_HAND)
        piece.sheet.track_set(piece, self.track)


class SetCondition(Command, frozen=True, tag="set_condition"):
    """Give or end one of the game's conditions, or one of any name, for good or for some rounds."""

    gm_only = True

    piece: Name
    condition: Label
    active: bool
    rounds: Positive | None = None
    level: Positive | None = None

    def decide(self, table: Referee) -> None:
        piece = table.visible(self.piece)
        if self.active:
            _check_room(piece.state.conditions, self.condition, "conditions")
            piece.gain(self.condition, BY_HAND, self.level, rounds=self.rounds)
        else:
            piece.lose(self.condition, BY_HAND)


def _check_room(names: Collection[str], name: str, what: str) -> None:
    if name not in names and len(names) >= MAX_PER_PIECE:
        raise Refusal(Code.TOO_LARGE, f"a piece may have at most {MAX_PER_PIECE} {what}")
