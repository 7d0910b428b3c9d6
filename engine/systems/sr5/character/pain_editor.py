"""Switching a pain editor on and off. What it does to the character's numbers is in `abilities`."""

from rollwright.engine import Referee, abilities_of, illegal
from rollwright.engine.systems.sr5.abilities import rule_of
from rollwright.engine.systems.sr5.character.monitors import PAIN_EDITOR, update_conditions
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.turns.actions import ActionCost, CharacterAction, take_action


class SwitchPainEditor(CharacterAction, frozen=True, kw_only=True, tag="switch_pain_editor"):
    """Switch your pain editor on, or off if it is on. This is a Free Action."""

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        rule = rule_of(actor, PAIN_EDITOR)
        if PAIN_EDITOR not in abilities_of(actor):
            raise illegal(rule, f"{actor.name} has no pain editor")
        take_action(actor, ActionCost.FREE)
        if actor.has(PAIN_EDITOR):
            actor.lose(PAIN_EDITOR, rule)
        else:
            actor.gain(PAIN_EDITOR, rule)
        update_conditions(actor, can_start_dying=False)
