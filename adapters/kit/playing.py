"""Playing seeded random commands and recording the results."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from rollwright.adapters.files.scripts import seeded_random
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.decide.system import System
from rollwright.engine.state.dice import PreviewDice
from rollwright.engine.state.model import TableState
from rollwright.engine.table import Request, RulesFault, Table, decide
from rollwright.events.canonical import canonical
from rollwright.events.catalogue import Draw
from rollwright.events.entry import Entry
from rollwright.replays import Folded, fold
from rollwright.replays.history import InMemoryHistory
from rollwright.replays.rulings.service import LogRulings

PLAYERS = ("ann", "bob")


class Refused(NamedTuple):
    """A refused command. `drew` says if a die was rolled first, and `changed` if the table was modified anyway."""

    state: TableState
    request: Request
    refusal: Refusal
    drew: bool
    changed: bool


class Play(NamedTuple):
    """The record of one game. `states` holds the state after each of `entries`."""

    entries: list[Entry]
    states: list[TableState]
    refused: list[Refused]


class _RecordingDice(PreviewDice):
    """A dice source that remembers whether any die was rolled."""

    drew = False

    def faces(self, draw: Draw, count: int, sides: int) -> tuple[int, ...]:
        self.drew = True
        return super().faces(draw, count, sides)


def play(system: System, seed: int, steps: int, request_for: Callable[[Random, Table, int], Request]) -> Play:
    """Play `steps` requests on a new table. An exception in the game's rules is re-raised with the seed and command."""
    rng, random = Random(seed), seeded_random(seed)
    table, first = Table.create(system, "t", PLAYERS, {"core.entered-dice": "all"}, random, seeded=True)
    played, history = Play([first], [table.state], []), InMemoryHistory.of(fold([first]))
    history.seeds[1] = table.seeds.sealed if table.seeds else None
    for number in range(steps):
        request, before = request_for(rng, table, number), canonical(table.state)
        try:
            table, entry = table.submit(request, random, rulings=LogRulings(history))
        except RulesFault as fault:
            cause = fault.__cause__ or fault
            cause.add_note(f"with seed {seed}, on {request.command} from {request.seat}")
            raise cause from None
        except Refusal as refusal:
            changed = canonical(table.state) != before
            played.refused.append(Refused(table.state, request, refusal, _drew(table, request, history), changed))
        else:
            history.add(Folded(played.states[-1], entry, table.state))
            if table.seeds:
                history.seeds[table.state.sessions] = table.seeds.sealed
            played.entries.append(entry)
            played.states.append(table.state)
    return played


def _drew(table: Table, request: Request, history: InMemoryHistory) -> bool:
    dice_source = _RecordingDice()
    try:
        decide(table.system, table.state, table.checked(request), dice_source, LogRulings(history))
    except Refusal:
        return dice_source.drew
    return True
