"""The way into the engine: it takes a seat's request and returns the next log entry.

There is no I/O here. The caller passes in the source of randomness and the time.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from rollwright.engine.base.core_rules import ENTERED_DICE, NO_GM
from rollwright.engine.base.fields import Name
from rollwright.engine.base.json_values import to_json_value
from rollwright.engine.base.limits import MAX_COMMAND_BYTES
from rollwright.engine.base.parsing import by_tag, parse, parse_typed, tagged
from rollwright.engine.base.refusal import Code, Refusal, invalid, unknown
from rollwright.engine.commands import command_parser
from rollwright.engine.commands.proposals import Propose
from rollwright.engine.commands.rulings import Undo
from rollwright.engine.commands.table import CreateTable, open_session
from rollwright.engine.decide.groups import decide_for_each
from rollwright.engine.decide.referee import Command, Referee, RulingService
from rollwright.engine.decide.ruling_service import NeedsHistory
from rollwright.engine.decide.sizes import refuse_if_too_full, refuse_if_too_long
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics import combat
from rollwright.engine.mechanics.retakes import lapse_retakes
from rollwright.engine.mechanics.warnings import warn_of_unused_modifiers
from rollwright.engine.state.dice import DiceSource, LiveDice, MissingDice, PreviewDice, Random, Seeds, may_enter_dice
from rollwright.engine.state.evolve import fingerprint
from rollwright.engine.state.model import TableState
from rollwright.engine.state.settings import settings_of
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject, canonical
from rollwright.events.catalogue import CommandAccepted, Ruled
from rollwright.events.chain import Tip, seal
from rollwright.events.entry import Entry
from rollwright.events.lines import check_readable

_CUT = re.compile(r"[0-9a-fA-F]{0,128}")


class RulesFault(Refusal):
    """A game's rules raised an unexpected exception.

    The exception may contain secrets, so it goes to the server's log and the sender gets a general message.
    """

    def __init__(self) -> None:
        super().__init__(Code.INVALID, "the game's rules failed on this command; nothing was changed")


@dataclass(frozen=True)
class Request:
    """A command as a seat sent it, before any validation.

    `id` is chosen by the sender, so that a retry can be recognised. `dice` has any faces that they typed in, by
    purpose. `cut` is random hex text that is mixed into the server's rolls.
    """

    seat: str
    id: str
    command: JsonObject
    dice: object = field(default_factory=dict)
    cut: str = ""


@dataclass(frozen=True)
class Table:
    """A table in play: its game, its state, and the seeds of the open session. It is immutable."""

    system: System
    state: TableState
    seeds: Seeds | None = None

    @classmethod
    def create(
        cls,
        system: System,
        table_id: str,
        players: Sequence[str],
        options: Mapping[str, Any],
        random: Random,
        time: str = "",
        seeded: bool = False,
        name: str = "",
    ) -> tuple["Table", Entry]:
        """A new table, and the first entry of its log."""
        command = {
            "type": "create_table",
            "players": list(players),
            "options": dict(options),
            "seeded": seeded,
        } | ({"name": name} if name else {})
        empty = cls(system, TableState(Tip(table_id)))
        return empty.submit(Request(GM, random(8).hex(), command), random, time)

    def earlier_seq(self, request: Request) -> int | None:
        """If this request is a retry, the number of the entry that it already made. Otherwise None."""
        if (earlier := self.state.remembered(request.seat, request.id)) is None:
            return None
        accepted = self.checked(request)
        if earlier.fingerprint != fingerprint(accepted.command, accepted.dice):
            raise invalid("this id was already used for a different command; send a new id")
        return earlier.seq

    def submit(
        self, request: Request, random: Random, time: str = "", rulings: RulingService | None = None
    ) -> tuple["Table", Entry]:
        """Decide a request. Returns the table after it and the entry that records it.

        Raises `Refusal` if it is not allowed, and `NeedsHistory` if it needs `rulings` and none was given.
        """
        dice_source = LiveDice(self.seeds, random)
        referee = decide(self.system, self.state, self.checked(request), dice_source, rulings, is_live=True)
        referee.dismiss()
        if referee.bulk:
            refuse_if_too_full(self.state, referee.state)
        try:
            entry = seal(self.state.tip, referee.told, random, time)
            # If a plugin's value of the wrong type were stored, the table would never load again.
            check_readable(entry)
        except (TypeError, ValueError) as error:
            raise RulesFault from error
        refuse_if_too_long(sum([len(data) for _, data in entry.parts]))
        return Table(self.system, replace(referee.state, tip=self.state.tip.after(entry)), dice_source.seeds), entry

    def checked(self, request: Request) -> CommandAccepted:
        """Check a request's size and format, and return the event that records it."""
        command, dice = (
            to_json_value(request.command),
            {} if request.dice == {} else to_json_value({"dice": request.dice})["dice"],
        )
        if len(canonical((command, dice))) > MAX_COMMAND_BYTES:
            raise Refusal(Code.TOO_LARGE, f"a command may be at most {MAX_COMMAND_BYTES} bytes")
        if not _CUT.fullmatch(request.cut):
            raise invalid("expected at most 128 hex digits", "cut")
        entered = {} if dice == {} else parse(dice, dict[Name, tuple[int, ...]], "dice")
        cut = "" if request.seat == GM else request.cut
        return CommandAccepted(request.seat, request.id, command, self.system.rules_version, entered, cut)


def decide(
    system: System,
    state: TableState,
    request: CommandAccepted,
    dice_source: DiceSource,
    rulings: RulingService | None = None,
    is_live: bool = False,
) -> Referee:
    """Apply the rules to one command. The returned referee holds the events in `told` and the new state in `state`.

    A command that `is_live` is refused as soon as it has written too much.
    """
    with _refuse_on_error():
        table = _make_referee(system, state, request, dice_source, rulings)
    table.bulk = 0 if is_live else None
    table.emit(request.seat, request)
    carry_out(table)
    return table


def read_only_referee(system: System, state: TableState, seat: str = GM) -> Referee:
    """A referee for asking the game questions about a table when no command is being decided."""
    return Referee(
        system,
        command_parser(system),
        state,
        CommandAccepted(seat, "", {}, system.rules_version),
        Command(),
        PreviewDice(),
    )


def carry_out(table: Referee, instead: Callable[[Referee], None] | None = None) -> None:
    """Run the referee's command, or `instead` if it is given, and then do the upkeep that follows every command."""
    before = table.state
    with _refuse_on_error():
        if before.session is None and table.command.opens_session:
            open_session(table)
        if instead:
            instead(table)
        else:
            decide_for_each(table, table.command)
        # New pieces roll initiative last, because a command must not be refused after a die is rolled.
        # They join together, so that the turn order is announced only once.
        combat.join(table, table.arrivals)
        warn_of_unused_modifiers(table)
        # A ruling has already decided which rolls can still be rerolled.
        if Ruled not in [type(event) for _, event in table.told]:
            lapse_retakes(table, before)


@contextmanager
def _refuse_on_error() -> Iterator[None]:
    try:
        yield
    except (Refusal, NeedsHistory, MissingDice):
        raise
    except Exception as error:
        raise RulesFault from error


def _make_referee(
    system: System, state: TableState, request: CommandAccepted, dice_source: DiceSource, rulings: RulingService | None
) -> Referee:
    """Parse the command, check that the seat may send it, and return the referee that will decide it."""
    if request.seat not in state.seats:
        raise unknown("seat", request.seat, state.seats, "seat")
    if request.seat in settings_of(state).retired:
        raise Refusal(Code.FORBIDDEN, "this seat has been retired; ask the GM to bring it back")
    if state.tip.seq:
        command = command_parser(system)(request.command)
    else:
        command = parse_typed(request.command, tagged(request.command, by_tag([CreateTable]), "type", "command"))
    needs_gm = command.is_for_gm() or any(getattr(command, each, None) for each in ("modifiers", "using_abilities"))
    if request.seat != GM and (isinstance(command, Undo) or (state.options.get(NO_GM.id) and needs_gm)):
        command = Propose(request.command)
    table = Referee(system, command_parser(system), state, request, command, dice_source, rulings)
    if command.gm_only and request.seat != GM:
        raise Refusal(Code.FORBIDDEN, f"only the GM may {request.command['type']}; ask the GM, or propose it")
    if request.dice and not may_enter_dice(state, request.seat):
        raise Refusal(Code.FORBIDDEN, f"you may not enter dice at this table ({ENTERED_DICE.id}); let the server roll")
    for purpose in sorted(request.dice):
        if purpose not in (purposes := {"roll", "damage", "healing", *system.purposes, *system.checks}):
            raise unknown("dice purpose", purpose, purposes, "dice", purpose)
    return table
