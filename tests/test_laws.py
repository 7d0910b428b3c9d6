"""What must hold for any play at all."""

import json
import os
from typing import get_args

import pytest

from rollwright.adapters import snapshots
from rollwright.adapters.incoming import patched
from rollwright.adapters.kit import Contract
from rollwright.engine.registry import load_system
from rollwright.engine.view import patch, view
from rollwright.events.canonical import canonical
from rollwright.events.catalogue import CommandAccepted, Event
from rollwright.replays import Narrator
from tests.random_play import DEALERS
from tests.random_play.dealer import SEATS


class Laws(Contract):
    """The plugins' contract and the core's own laws, over play that knows the game."""

    seeds = int(os.environ.get("ROLLWRIGHT_TEST_SEEDS", "5"))
    steps = 500

    def request(self, rng, table, number):
        return DEALERS[self.system.id](rng, table, number).request()

    def test_patches_keep_each_view_and_a_secret_entry_changes_none(self):
        for before, entry, after in self.accepted():
            for seat in SEATS:
                changes = json.loads(json.dumps(patch(before, after, seat)))
                assert canonical(patched(view(before, seat), changes)) == canonical(view(after, seat))
                assert entry.for_seat(seat).parts or not changes

    @pytest.mark.parametrize("seat", SEATS)
    def test_the_live_lines_are_those_of_the_seats_replay(self, seat):
        for before, entry, _ in self.accepted():
            if entry.seq == 2:
                replay = Narrator(self.system, {})
            live = Narrator(self.system, before.pieces, before.rules)
            assert live.lines(entry.for_seat(seat)) == replay.lines(entry.for_seat(seat))

    def test_a_snapshot_is_the_state(self):
        for _, _, after in list(self.accepted())[::20]:
            assert snapshots.unpack(snapshots.pack(after)) == after


class TestOnlyWar(Laws):
    system = load_system("onlywar")


class TestShadowrun(Laws):
    system = load_system("sr5")


class TestSkirmish(Laws):
    system = load_system("skirmish")


def test_random_play_reaches_every_kind_of_event_and_most_commands():
    entries = [entry for game in Laws.__subclasses__() for _, entry, _ in game().accepted()]
    events = [event for entry in (*entries, TestOnlyWar().plays()[0].entries[0]) for event in entry.events()]
    assert set(get_args(Event)) == set(map(type, events))
    assert len({event.command["type"] for event in events if isinstance(event, CommandAccepted)}) > 60
