"""Asking a piece's owner for a choice, unless the piece's `reactions` already make it."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from rollwright.engine.parsing import stored
from rollwright.engine.piece import Piece
from rollwright.engine.system import Resume
from rollwright.events.audience import GM, narrowest
from rollwright.events.catalogue import PromptOpened, Step, StepSaved

ASK, AUTO, NEVER = "ask", "auto", "never"
DECLINE = "decline"


def ask(
    piece: Piece[Any],
    question: str,
    choices: Sequence[str],
    then: Resume,
    holds: Sequence[Piece[Any]] = (),
    ruling: bool = False,
) -> None:
    """Offer `choices`, the default first, and `decline`; `then` goes on with the answer, now or later.

    Put `DECLINE` first to make that the default. All who see the piece see the question. The piece and `holds` do
    nothing until it is answered. A `ruling` cannot be declined, and is asked of the GM's pieces too unless their
    `reactions` are set.
    """
    table, offered = piece.table, tuple(choices) if ruling else tuple(dict.fromkeys((*choices, DECLINE)))
    if not (ruling and piece.state.reactions is None) and (choice := standing_choice(piece, offered)):
        then.resume(table, table.chosen(piece.id, offered) or choice)
        return
    seq, audience = table.state.tip.seq + 1, piece.face_audience
    ids = (f"p{seq}" if number == 1 else f"p{seq}.{number}" for number in count(1))
    prompt = next(each for each in ids if each not in table.state.prompts)
    held = {each.id: each for each in (piece, *holds)}
    seen = tuple(key for key, each in held.items() if narrowest(audience, each.face_audience) == audience)
    table.emit(audience, PromptOpened(prompt, piece.id, question, offered, offered[0], seen))
    modifiers = tuple(modifier for modifier in table.called if modifier.check in then.checks)
    table.emit(GM, StepSaved(prompt, Step(stored(then), tuple(held), modifiers)))


def standing_choice(piece: Piece[Any], offered: Sequence[str]) -> str | None:
    """What the piece's `reactions` choose among these, or None if its owner must be asked."""
    reactions = piece.state.reactions
    if reactions in offered:
        return reactions
    if reactions not in (ASK, AUTO, NEVER):
        reactions = AUTO if piece.state.owner is None else ASK
    return {ASK: None, AUTO: offered[0], NEVER: DECLINE if DECLINE in offered else offered[0]}[reactions]
