"""Proposals, by which a player asks for something that only the GM may do. With no GM, all players must agree."""

import json
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rollwright.engine.base.core_rules import NO_GM, PROPOSAL
from rollwright.engine.base.limits import MAX_PROPOSALS
from rollwright.engine.base.refusal import Code, Refusal, illegal, invalid, within
from rollwright.engine.commands.rulings import AboutAnEntry
from rollwright.engine.decide.as_gm import as_the_gm
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.state.settings import active_players
from rollwright.events.audience import ALL, GM
from rollwright.events.canonical import JsonObject, canonical, digest
from rollwright.events.catalogue import ProposalCarried

PREFIX = "proposal:"
_MAX_SHOWN_CHARACTERS = 400

Seq = Annotated[int, Meta(ge=1)]


class Proposal(Struct, frozen=True):
    """An open proposal, stored as a public fact of the table.

    `agreed` lists the seats that have agreed, starting with the one that made it. At a table with no GM, `pieces` is a
    hash of the pieces at that time, so that everyone is asked again if they change.
    """

    command: JsonObject
    agreed: tuple[str, ...]
    pieces: str = ""


class Propose(Command, frozen=True, tag="propose"):
    """Ask for a `command` that normally only the GM may send. Everyone sees the proposal.

    It is carried out once the GM agrees, or once every player agrees if there is no GM. The proposal's number is the
    number of its log entry.
    """

    command: JsonObject

    def decide(self, table: Referee) -> None:
        with within("command"):
            command = table.parse_command(self.command)
        if isinstance(command, Propose | Agree | Reject):
            raise invalid("propose, agree and reject cannot be proposed; send the command directly", "command")
        if sum(each.agreed[0] == table.seat for each in _open_proposals(table).values()) >= MAX_PROPOSALS:
            raise Refusal(Code.TOO_LARGE, f"a seat may have {MAX_PROPOSALS} proposals open; reject one first")
        # Fix the entry's number now, because "the last action" may be a different one by the time anyone agrees.
        proposed = self.command | ({"seq": command.entry(table)} if isinstance(command, AboutAnEntry) else {})
        if table.request.dice:
            raise invalid("a proposal takes no dice; roll them together, and enter them with the last `agree`", "dice")
        if same := [number for number, each in _open_proposals(table).items() if each.command == proposed]:
            Agree(same[0]).decide(table)
            return
        # Try the command first, but only if there is no GM. Otherwise its refusal could reveal the GM's secrets.
        if not table.has_gm:
            as_the_gm(trial := table.rehearsal(), proposed)
            if trial.has_gm or trial.state.players != table.state.players:
                raise illegal(NO_GM, "A new player or GM needs a token; ask the host to run `rollwright table invite`")
        number, words = table.state.tip.seq + 1, json.dumps(proposed, sort_keys=True, ensure_ascii=False)
        shown = (
            words
            if len(words) <= _MAX_SHOWN_CHARACTERS
            else f"{words[:_MAX_SHOWN_CHARACTERS]}... (the view has the rest)"
        )
        table.tell("proposed", f"{table.seat} makes proposal {number}: {shown} (agree or reject)", PROPOSAL)
        _carry_out_or_store(table, number, Proposal(proposed, (table.seat,), _hash_of_pieces(table)))


class Agree(Command, frozen=True, tag="agree"):
    """Agree to a proposal. Leave out the number if only one is open.

    It is carried out once the GM agrees, or once every player agrees if there is no GM.
    """

    proposal: Seq | None = None

    def decide(self, table: Referee) -> None:
        number, proposal = _find_proposal(table, self.proposal)
        if proposal.pieces != _hash_of_pieces(table) and table.seat != GM:
            table.tell(
                "stale", f"The pieces have changed since proposal {number}, so everyone must agree again", PROPOSAL
            )
            proposal = Proposal(proposal.command, (), _hash_of_pieces(table))
        if table.seat in proposal.agreed:
            raise illegal(PROPOSAL, "You have already agreed; wait for the others to agree")
        table.tell("agreed", f"{_seat_name(table)} agrees to proposal {number}", PROPOSAL)
        _carry_out_or_store(table, number, replace(proposal, agreed=(*proposal.agreed, table.seat)))


class Reject(Command, frozen=True, tag="reject"):
    """Turn down a proposal, or withdraw your own. Leave out the number if only one is open."""

    proposal: Seq | None = None

    def decide(self, table: Referee) -> None:
        number, proposal = _find_proposal(table, self.proposal)
        if table.seat not in (GM, proposal.agreed[0]) and table.has_gm:
            raise Refusal(Code.FORBIDDEN, "only the GM or the player who made a proposal may reject it")
        table.facts.clear(f"{PREFIX}{number}")
        table.tell("rejected", f"{_seat_name(table)} rejects proposal {number}", PROPOSAL)


def _carry_out_or_store(table: Referee, number: int, proposal: Proposal) -> None:
    """Carry out the proposal if enough seats have agreed. Otherwise store it."""
    if GM in proposal.agreed or (not table.has_gm and set(active_players(table.state)) <= set(proposal.agreed)):
        table.facts.clear(f"{PREFIX}{number}")
        table.emit(ALL, ProposalCarried(number, proposal.command))
        as_the_gm(table, proposal.command)
    else:
        table.facts.set(f"{PREFIX}{number}", proposal, public=True)


def _seat_name(table: Referee) -> str:
    return "The GM" if table.seat == GM else table.seat


def _hash_of_pieces(table: Referee) -> str:
    return "" if table.has_gm else digest("pieces", canonical(table.state.pieces))[:16]


def _open_proposals(table: Referee) -> dict[int, Proposal]:
    found = ((name, table.facts.get(name, Proposal)) for name in table.state.facts if name.startswith(PREFIX))
    return {int(name.removeprefix(PREFIX)): proposal for name, proposal in found if proposal}


def _find_proposal(table: Referee, number: int | None) -> tuple[int, Proposal]:
    proposals = _open_proposals(table)
    if number is None and len(proposals) == 1:
        (number,) = proposals
    if number is None:
        listed = ", ".join(map(str, sorted(proposals)))
        raise invalid(f"say which proposal you mean: {listed}" if listed else "no proposal is open", "proposal")
    if number not in proposals:
        raise invalid(f"no proposal {number} is open", "proposal")
    return number, proposals[number]
