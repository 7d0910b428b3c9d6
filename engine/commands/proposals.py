"""Asking for what only the GM may do. Where there is no GM, the players grant it together."""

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
from rollwright.events.audience import ALL, GM
from rollwright.events.canonical import JsonObject, canonical, digest
from rollwright.events.catalogue import ProposalCarried

PREFIX = "proposal:"
_SHOWN = 400

Seq = Annotated[int, Meta(ge=1)]


class Proposal(Struct, frozen=True):
    """`agreed` begins with whoever made it. With no GM, `pieces` is a digest of the pieces that they agreed on."""

    command: JsonObject
    agreed: tuple[str, ...]
    pieces: str = ""


class Propose(Command, frozen=True, tag="propose"):
    """Ask, before everyone, for a `command` to be carried out as the GM's. The proposal has its entry's number."""

    command: JsonObject

    def decide(self, table: Referee) -> None:
        with within("command"):
            command = table.parse_command(self.command)
        if isinstance(command, Propose | Agree | Reject):
            raise invalid("a proposal cannot be about another", "command")
        if sum(each.agreed[0] == table.seat for each in _open(table).values()) >= MAX_PROPOSALS:
            raise Refusal(Code.TOO_LARGE, f"a seat may have {MAX_PROPOSALS} proposals open; reject one first")
        # What is last now will not be by the time that anyone agrees.
        proposed = self.command | ({"seq": command.entry(table)} if isinstance(command, AboutAnEntry) else {})
        if table.request.dice:
            raise invalid("a proposal takes no dice; roll them together, and enter them with the last `agree`", "dice")
        if same := [number for number, each in _open(table).items() if each.command == proposed]:
            Agree(same[0]).decide(table)
            return
        # With a GM there may be secrets, which a refusal would give away.
        if not table.has_gm:
            as_the_gm(tried := table.rehearsal(), proposed)
            if tried.has_gm or tried.state.players != table.state.players:
                raise illegal(NO_GM, "A new seat or a GM needs a token; whoever runs the server can `table invite` one")
        number, words = table.state.tip.seq + 1, json.dumps(proposed, sort_keys=True, ensure_ascii=False)
        shown = words if len(words) <= _SHOWN else f"{words[:_SHOWN]}... (the view has the rest)"
        table.tell("proposed", f"{table.seat} makes proposal {number}: {shown} (agree or reject)", PROPOSAL)
        _count(table, number, Proposal(proposed, (table.seat,), _pieces(table)))


class Agree(Command, frozen=True, tag="agree"):
    """Agree to a proposal, or to the only one. It is carried out once the GM has, or with no GM, every player."""

    proposal: Seq | None = None

    def decide(self, table: Referee) -> None:
        number, proposal = _find(table, self.proposal)
        if proposal.pieces != _pieces(table) and table.seat != GM:
            table.tell("stale", f"The pieces have changed since proposal {number}, so all must agree anew", PROPOSAL)
            proposal = Proposal(proposal.command, (), _pieces(table))
        if table.seat in proposal.agreed:
            raise illegal(PROPOSAL, "You have already agreed; it waits for the others")
        table.tell("agreed", f"{table.seat} agrees to proposal {number}", PROPOSAL)
        _count(table, number, replace(proposal, agreed=(*proposal.agreed, table.seat)))


class Reject(Command, frozen=True, tag="reject"):
    """Turn a proposal down, or withdraw your own."""

    proposal: Seq | None = None

    def decide(self, table: Referee) -> None:
        number, proposal = _find(table, self.proposal)
        if table.seat not in (GM, proposal.agreed[0]) and table.has_gm:
            raise Refusal(Code.FORBIDDEN, "only the GM or whoever made it may reject a proposal")
        table.facts.clear(f"{PREFIX}{number}")
        table.tell("rejected", f"{table.seat} rejects proposal {number}", PROPOSAL)


def _count(table: Referee, number: int, proposal: Proposal) -> None:
    if GM in proposal.agreed or (not table.has_gm and set(table.state.players) <= set(proposal.agreed)):
        table.facts.clear(f"{PREFIX}{number}")
        table.emit(ALL, ProposalCarried(number, proposal.command))
        as_the_gm(table, proposal.command)
    else:
        table.facts.set(f"{PREFIX}{number}", proposal, public=True)


def _pieces(table: Referee) -> str:
    return "" if table.has_gm else digest("pieces", canonical(table.state.pieces))[:16]


def _open(table: Referee) -> dict[int, Proposal]:
    found = ((name, table.facts.get(name, Proposal)) for name in table.state.facts if name.startswith(PREFIX))
    return {int(name.removeprefix(PREFIX)): proposal for name, proposal in found if proposal}


def _find(table: Referee, number: int | None) -> tuple[int, Proposal]:
    proposals = _open(table)
    if number is None and len(proposals) == 1:
        (number,) = proposals
    if number is None:
        listed = ", ".join(map(str, sorted(proposals)))
        raise invalid(f"say which of {listed}" if listed else "no proposal is open", "proposal")
    if number not in proposals:
        raise invalid(f"no proposal {number} is open", "proposal")
    return number, proposals[number]
