"""Answering and cancelling prompts."""

from rollwright.engine.base.fields import AbilityNames, Name, Word
from rollwright.engine.base.refusal import invalid, unknown
from rollwright.engine.decide.one_offs import OneOffs
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.mechanics.prompts import DECLINE, oldest_first, standing_choice
from rollwright.engine.state.model import Prompt
from rollwright.engine.state.visibility import sees
from rollwright.events.audience import GM
from rollwright.events.catalogue import PromptClosed


class Answer(Command, frozen=True, tag="answer"):
    """Answer a prompt, such as whether to dodge. The piece's owner or the GM can answer.

    Leave out `choice` to take the piece's default. Leave out `prompt` to answer your oldest one, as long as all your
    prompts are for the same piece. `all` gives the same answer to each of your prompts that offers it.
    """

    prompt: Name | None = None
    choice: Word | None = None
    all: bool = False
    modifiers: OneOffs = ()
    using_abilities: AbilityNames = ()

    def decide(self, table: Referee) -> None:
        if not self.all:
            self._answer(table, _find_prompt(table, self.prompt))
            return
        if self.prompt or self.modifiers or self.using_abilities:
            raise invalid("leave out `prompt`, `modifiers` and `using_abilities` when you answer all prompts", "all")
        if not (prompts := [each for each in _answerable_prompts(table) if self.choice in (None, *each.choices)]):
            raise invalid("no such prompt is waiting for you")
        for prompt in prompts:
            if prompt.id in table.state.prompts:
                self._answer(table, prompt)

    def _answer(self, table: Referee, prompt: Prompt) -> None:
        piece = table.controlled(prompt.piece)
        choice = self.choice or standing_choice(piece, prompt.choices) or prompt.default
        if choice not in prompt.choices:
            raise unknown("choice", choice, prompt.choices, "choice")
        _resume(table, prompt, choice, self.modifiers, self.using_abilities)
        for key in sorted(table.state.prompts):
            other = table.state.prompts[key]
            if other.piece == piece.id and other.step and system_of(table).parse_step(other.step.data).is_moot(table):
                _resume(table, other, DECLINE)


class CancelPrompt(Command, frozen=True, tag="cancel_prompt"):
    """Cancel a prompt and the rest of its action. Whatever has already happened is not undone."""

    gm_only = True

    prompt: Name | None = None

    def decide(self, table: Referee) -> None:
        prompt = _find_prompt(table, self.prompt)
        table.emit(table.piece(prompt.piece).visible_to, PromptClosed(prompt.id, prompt.piece, table.named_seat))


def _find_prompt(table: Referee, prompt_id: str | None) -> Prompt:
    state = table.state
    visible = {key: prompt for key, prompt in state.prompts.items() if sees(state, table.seat, prompt.piece)}
    if prompt_id is not None:
        if prompt_id not in visible:
            raise unknown("open prompt", prompt_id, visible, "prompt")
        return visible[prompt_id]
    own = _answerable_prompts(table)
    if len({prompt.piece for prompt in own}) != 1:
        ids = ", ".join(prompt.id for prompt in own)
        raise invalid(f"say which prompt you mean: {ids}" if ids else "no prompt is waiting for you", "prompt")
    return own[0]


def _answerable_prompts(table: Referee) -> list[Prompt]:
    """The prompts that the sender may answer, oldest first."""
    state = table.state
    own = (prompt for prompt in state.prompts.values() if table.seat in (GM, state.pieces[prompt.piece].owner))
    return sorted(own, key=oldest_first)


def _resume(table: Referee, prompt: Prompt, choice: str, modifiers: OneOffs = (), abilities: AbilityNames = ()) -> None:
    assert prompt.step is not None
    then = system_of(table).parse_step(prompt.step.data)
    table.called = list(prompt.step.modifiers)
    table.call_modifiers(modifiers, then.checks)
    table.call_abilities(abilities, table.piece(prompt.piece))
    table.emit(table.piece(prompt.piece).visible_to, PromptClosed(prompt.id, prompt.piece, table.named_seat, choice))
    then.resume(table, choice)
