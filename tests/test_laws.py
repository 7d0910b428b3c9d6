"""What must hold for any play at all."""

import json
import os
import subprocess
import sys
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import get_args

import pytest

from rollwright.adapters import snapshots
from rollwright.adapters.incoming import patched
from rollwright.engine import dice
from rollwright.engine.evolve import apply
from rollwright.engine.refusal import Refusal
from rollwright.engine.state import TableState
from rollwright.engine.view import patch, view
from rollwright.engine.visibility import sees
from rollwright.events.canonical import canonical
from rollwright.events.catalogue import CommandAccepted, Event
from rollwright.events.entry import Entry
from rollwright.events.lines import read_log
from rollwright.replays import Narrator, fold, verify
from tests.random_play import DEALERS, play_at_random
from tests.random_play.dealer import SEATS

STEPS = 500
SEEDS = range(int(os.environ.get("ROLLWRIGHT_TEST_SEEDS", "6")))
seeds = pytest.mark.parametrize("seed", [(game, seed) for game in DEALERS for seed in SEEDS], ids=str, scope="module")


@lru_cache(maxsize=24)
def history(seed):
    """The bench at the end, and for each accepted command the table before it, its entry and the state after."""
    steps = [(bench, before, result, bench.state) for bench, before, result in play_at_random(*seed, STEPS)]
    return steps[0][0], [step[1:] for step in steps if isinstance(step[2], Entry)]


@seeds
def test_a_replay_of_the_file_equals_the_live_state_at_every_entry(seed):
    bench, steps = history(seed)
    assert [step.after for step in fold(read_log(bench.text().splitlines()))][1:] == [after for _, _, after in steps]


@seeds
@pytest.mark.parametrize("seat", SEATS)
def test_a_seats_events_fold_to_exactly_its_view(seed, seat):
    bench, steps = history(seed)
    state = apply(TableState(), bench.entries[0].for_seat(seat))
    for _, entry, after in steps:
        state = apply(state, entry.for_seat(seat))
        # Read with the GM's eyes, the seat's own state still holds nothing more than it may see.
        whole = view(state, "gm")
        for piece in whole["pieces"].values():
            if piece["sheet"] == {}:
                assert (piece.pop("sheet"), piece.pop("reactions")) == ({}, None)
        assert whole == view(state, seat) == view(after, seat), entry.seq


@seeds
@pytest.mark.parametrize("seat", SEATS)
def test_patches_keep_each_view_and_a_secret_entry_changes_none(seed, seat):
    for before, entry, after in history(seed)[1]:
        changes = json.loads(json.dumps(patch(before.state, after, seat)))
        assert canonical(patched(view(before.state, seat), changes)) == canonical(view(after, seat))
        assert entry.for_seat(seat).parts or not changes


@seeds
@pytest.mark.parametrize("seat", SEATS[1:])
def test_no_event_names_a_piece_that_its_reader_cannot_see(seed, seat):
    for before, entry, after in history(seed)[1]:
        ids = before.state.pieces.keys() | after.pieces.keys()
        unseen = {key for key in ids if not (sees(before.state, seat, key) or sees(after, seat, key))}
        text = canonical(entry.for_seat(seat).events()).decode()
        names = [f'{start}{key}"' for key in unseen for start in '":']
        names += [f"{after.pieces[key].name}{end}" for key in unseen & after.pieces.keys() for end in "\"'"]
        shared = {piece.name for key, piece in (before.state.pieces | after.pieces).items() if key not in unseen}
        assert not [name for name in names if name in text and name[:-1] not in shared], entry.seq


@seeds
@pytest.mark.parametrize("seat", SEATS)
def test_the_live_lines_are_those_of_the_seats_replay(seed, seat):
    bench, steps = history(seed)
    replay = Narrator(bench.table.system, {})
    for before, entry, _ in steps:
        live = Narrator(before.system, before.state.pieces, before.state.rules)
        assert live.lines(entry.for_seat(seat)) == replay.lines(entry.for_seat(seat))


@seeds
def test_a_refusal_changes_nothing_and_comes_before_any_die(seed, monkeypatch):
    drawn, refusals, last = [], 0, None
    monkeypatch.setattr(dice, "faces_of", lambda *draw, real=dice.faces_of: drawn.append(draw) or real(*draw))
    for bench, _, result in play_at_random(*seed, STEPS):
        now = canonical((bench.state, bench.table.seeds, len(bench.entries), len(drawn)))
        if isinstance(result, Refusal) and last:
            assert now == last, result
            refusals += 1
        last = now
    assert refusals > 50


@seeds
@pytest.mark.parametrize("seat", SEATS)
def test_every_seats_log_verifies_and_ends_in_the_same_hash(seed, seat):
    bench, _ = history(seed)
    verdict = verify(read_log(bench.text(seat).splitlines()))
    assert (verdict.first_bad, verdict.hash) == (None, bench.state.tip.hash)


@seeds
def test_a_snapshot_is_the_state(seed):
    for _, _, after in history(seed)[1][::20]:
        assert snapshots.unpack(snapshots.pack(after)) == after


@pytest.mark.parametrize("game", DEALERS)
def test_one_seed_gives_the_same_bytes_in_another_process(game):
    code = (
        "import hashlib; from tests.random_play import played;"
        f"print(hashlib.sha256(played({game!r}, 3, {STEPS}).text()).hexdigest())"
    )
    env = os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[1], env=env, text=True)
    same, other = (sha256(history((game, seed))[0].text()).hexdigest() for seed in (3, 4))
    assert printed.strip() == same != other


def test_random_play_reaches_every_kind_of_event_and_most_commands():
    events = [
        event
        for game in DEALERS
        for seed in range(6)
        for entry in history((game, seed))[0].entries
        for event in entry.events()
    ]
    assert set(get_args(Event)) == set(map(type, events))
    assert len({event.command["type"] for event in events if isinstance(event, CommandAccepted)}) > 50
