"""Prompts, which pause an action to ask a piece's owner for a choice, such as whether to dodge."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import Any

from rollwright.engine.base.core_rules import SECRET_PROMPTS
from rollwright.engine.base.parsing import stored
from rollwright.engine.decide.hooks import Resume
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.engine.state.model import Prompt
from rollwright.events.audience import ALL, GM, narrowest
from rollwright.events.catalogue import PromptOpened, Step, StepSaved

# Values of a piece's `reactions`: always ask, take the default, or decline.
ASK, AUTO, NEVER = "ask", "auto", "never"
# The answer that means "do nothing".
DECLINE = "decline"


def ask(
    piece: Piece[Any],
    question: str,
    choices: Sequence[str],
    then: Resume,
    holds: Sequence[Piece[Any]] = (),
    ruling: bool = False,
) -> None:
    """Ask a piece's owner to choose, and continue the action with `then.resume(table, choice)`.

    If the piece's `reactions` already give an answer, `then` runs immediately. Otherwise a prompt is opened, and `then`
    runs when it is answered. So put everything that depends on the answer in `then`.

    - `question` is shown to everyone who can see the piece, so it must not reveal a secret.
    - `choices` are the answers, with the default first. `DECLINE` is added; list it first to make it the default.
    - `holds` are other pieces that must wait for the answer, as the piece itself does.
    - `ruling` marks a judgement call. `DECLINE` is not added, and the GM's pieces, which normally take the default, are
      asked too unless their `reactions` are set.
    """
    table, offered = piece.table, tuple(choices) if ruling else tuple(dict.fromkeys((*choices, DECLINE)))
    if not (ruling and piece.state.reactions is None) and (choice := standing_choice(piece, offered)):
        then.resume(table, table.chosen(piece.id, offered) or choice)
        return
    audience = piece.visible_to
    prompt = next(each for each in _prompt_ids(table, audience) if each not in table.state.prompts)
    held = {each.id: each for each in (piece, *holds)}
    seen = tuple(key for key, each in held.items() if narrowest(audience, each.visible_to) == audience)
    table.emit(audience, PromptOpened(prompt, piece.id, question, offered, offered[0], seen))
    modifiers = tuple(modifier for modifier in table.called if modifier.ability or modifier.check in then.checks)
    for modifier in modifiers:
        table.use(modifier)
    table.emit(GM, StepSaved(prompt, Step(stored(then), tuple(held), modifiers)))


def standing_choice(piece: Piece[Any], offered: Sequence[str]) -> str | None:
    """The answer that the piece's `reactions` give, or None if its owner must be asked."""
    reactions = piece.state.reactions
    if reactions in offered:
        return reactions
    if reactions not in (ASK, AUTO, NEVER):
        reactions = AUTO if piece.state.owner is None else ASK
    return {ASK: None, AUTO: offered[0], NEVER: DECLINE if DECLINE in offered else offered[0]}[reactions]


def opened_in(prompt: str) -> int:
    """The number of the entry that opened the prompt with this id."""
    return int(prompt[1:].partition(".")[0])


def oldest_first(prompt: Prompt) -> tuple[int, int, str]:
    """A sort key that orders prompts from oldest to newest."""
    return opened_in(prompt.id), len(prompt.id), prompt.id


def _prompt_ids(table: Referee, audience: str) -> Iterator[str]:
    """The ids available for prompts in the next entry. For entry 6, they are `p6`, `p6.2` and so on.

    Each secret audience is numbered separately, as in `p6.gm.1` or `p6.seat2.1`.
    """
    stem = f"p{table.state.tip.seq + 1}"
    if audience == ALL or not table.has_fix(SECRET_PROMPTS):
        return chain([stem], (f"{stem}.{number}" for number in count(2)))
    whose = GM if audience == GM else f"seat{table.state.seats.index(audience)}"
    return (f"{stem}.{whose}.{number}" for number in count(1))
