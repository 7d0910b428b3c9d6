"""Running one command for every piece in a group."""

from collections.abc import Sized

from msgspec.structs import replace

from rollwright.engine.base.core_rules import GROUP
from rollwright.engine.base.limits import MAX_ENTRY_BYTES, MAX_GROUP
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.engine.decide.action import Action
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.state.dice import MissingDice
from rollwright.events.catalogue import DiceRolled, OutcomeTold


def refuse_if_too_many(members: Sized) -> None:
    if len(members) > MAX_GROUP:
        raise Refusal(Code.TOO_LARGE, f"one command may be for at most {MAX_GROUP} pieces; use smaller groups")


def decide_for_each(table: Referee, command: Command) -> None:
    """Run a command, once for each member if its subject is the name of a group.

    A member for which it is refused is skipped, and the sender is told why. If it is refused for every member, the
    whole command is refused.
    """
    subject = command.subject and getattr(command, command.subject)
    if not subject or not (members := table.members(subject)):
        command.decide(table)
        return
    if isinstance(command, Action) and command.needs_turn:
        # Prefer the members whose turn it is. Hidden reserves act only if the group has nobody else.
        unhidden = [member for member in members if not member.state.hidden]
        members = [member for member in members if member.is_acting] or unhidden or members
    refuse_if_too_many(members)
    refusals, was_in_combat = [], table.in_combat
    table.group = {member.id for member in members}
    for member in members:
        if was_in_combat and not table.in_combat:
            break
        state, told = table.state, len(table.told)
        table.command, table.called = replace(command, **{command.subject: member.id}), []
        try:
            table.command.decide(table)
        except MissingDice:
            continue
        except Refusal as refusal:
            if (
                refusal.code is Code.NEED_DICE
                or (table.bulk or 0) > MAX_ENTRY_BYTES
                or any(isinstance(each, DiceRolled) for _, each in table.told[told:])
            ):
                raise
            refusals.append(refusal)
            table.state, table.told = state, table.told[:told]
            table.emit(table.seat, OutcomeTold(member.id, "left_out", f"is left out: {refusal.message}", GROUP.id))
    if len(refusals) == len(members):
        raise refusals[0]
