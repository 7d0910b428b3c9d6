"""What must hold for any play at all."""

import json
import os
from random import Random
from typing import get_args

import pytest

from rollwright.adapters.kit import Contract
from rollwright.adapters.protocol.frames import encode, entry_frame
from rollwright.adapters.protocol.incoming import patched
from rollwright.adapters.server.live.live_frames import LiveFrames
from rollwright.adapters.store import snapshots
from rollwright.adapters.store.archive import shared
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from rollwright.engine.state.view import patch, view
from rollwright.engine.table import RulesFault
from rollwright.events.canonical import canonical
from rollwright.events.catalogue import CommandAccepted, Event
from rollwright.replays import Folded, Narrator, fold, verify
from rollwright.replays.history import InMemoryHistory
from rollwright.replays.reports.report import report
from rollwright.replays.rulings.rerun import rewindable_state
from rollwright.replays.rulings.whatif import WhatIf, WhatIfRequest, what_if
from tests.bench import Bench
from tests.random_play import DEALERS
from tests.random_play.dealer import SEATS

pytestmark = pytest.mark.slow


class Laws(Contract):
    """The plugins' contract and the core's own laws, over play that knows the game."""

    seeds = int(os.environ.get("ROLLWRIGHT_TEST_SEEDS", "5"))
    steps = 500

    def request(self, rng, table, number):
        return DEALERS[self.system.id](rng, table, number).request()

    def test_patches_keep_each_view_and_a_secret_entry_changes_none(self):
        for before, entry, after in self.accepted():
            for seat in SEATS:
                changes = json.loads(json.dumps(patch(before, after, seat, self.system)))
                assert canonical(patched(view(before, seat, self.system), changes)) == canonical(
                    view(after, seat, self.system)
                )
                assert entry.for_seat(seat).parts or not changes

    @pytest.mark.parametrize("seat", SEATS)
    def test_the_live_lines_are_those_of_the_seats_replay(self, seat):
        for before, entry, _ in self.accepted():
            if entry.seq == 2:
                replay = Narrator(self.system, {})
            live = Narrator(self.system, before.pieces, before.rules)
            assert live.lines(entry.for_seat(seat)) == replay.lines(entry.for_seat(seat))

    def test_a_frame_that_seats_share_is_the_one_that_each_would_get_alone(self):
        for step in map(Folded._make, self.accepted()):
            frames = LiveFrames(self.system, step)
            for seat in Random(step.entry.seq).sample([*SEATS, "cy", "dee"], len(SEATS) + 2):
                seen = step.entry.for_seat(seat)
                words = Narrator(self.system, step.before.pieces, step.before.rules).summary(seen.events())
                alone = encode(entry_frame(seen, words, patch(step.before, step.after, seat, self.system)))
                assert frames.for_seat(seat) == (alone if seen.parts else None)

    def test_no_ruling_is_refused_for_a_log_that_cannot_be_reproduced(self):
        assert not [
            each for played in self.plays() for each in played.refused if "Today's rules" in each.refusal.message
        ]

    def test_a_what_if_that_changes_nothing_differs_in_nothing(self):
        for played in self.plays():
            history, last = InMemoryHistory.of(fold(played.entries)), len(played.entries)
            for seq in (None, last // 2, last - 5):
                result = what_if(self.system, history, last, WhatIfRequest(seq))
                assert result == WhatIf([], [], view(played.states[-1], "gm", self.system), [])

    def test_undoing_an_undo_restores_the_game(self):
        rounds, finished = 6, 0
        for played in self.plays():
            bench, rng = Bench.after(played.entries), Random(1)
            for _ in range(rounds):
                game, last = rewindable_state(bench.state), bench.state.tip.seq
                try:
                    bench.do("undo", seq=rng.randint(last - 60, last))
                except RulesFault:
                    raise
                except Refusal:
                    continue
                bench.do("undo", seq=-1)
                assert rewindable_state(bench.state) == game
                finished += 1
        # The others picked an entry that cannot be undone, such as the end of a session.
        assert 2 * finished > rounds * self.seeds

    def test_a_released_session_is_whole_in_a_seats_copy_which_verifies(self):
        for played in self.plays():
            copy = list(shared(played.entries, "ann", played.states[-1]))
            assert (verify(copy).first_bad, list(fold(copy))[-1].view()) == (
                None,
                view(played.states[-1], "ann", self.system),
            )

    def test_every_entry_can_be_explained_and_reported(self):
        for seat in SEATS[:2]:
            page = report([entry.for_seat(seat) for entry in self.plays()[0].entries])
            assert page.count("<details><summary>Breakdown") > 3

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
