"""What must hold for any play at all."""

import json
import os
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import get_args

import jsonpatch
import pytest

from rollwright.adapters import snapshots
from rollwright.engine.evolve import apply
from rollwright.engine.refusal import Refusal
from rollwright.engine.state import TableState
from rollwright.engine.view import patch, view
from rollwright.engine.visibility import sees
from rollwright.events.canonical import canonical
from rollwright.events.catalogue import Event
from rollwright.events.entry import Entry
from rollwright.events.lines import read_log
from rollwright.replays import Narrator, fold, verify
from tests.random_play import SEATS, play_at_random, played

STEPS = 400
seeds = pytest.mark.parametrize("seed", range(int(os.environ.get("ROLLWRIGHT_TEST_SEEDS", "8"))))


def accepted(seed):
    return ((bench, before, entry) for bench, before, entry in play_at_random(seed, STEPS) if isinstance(entry, Entry))


@seeds
def test_a_replay_of_the_file_equals_the_live_state_at_every_entry(seed):
    live = {}
    for bench, _, entry in accepted(seed):
        live[entry.seq] = bench.state
    replayed = {step.entry.seq: step.after for step in fold(read_log(bench.text().splitlines())) if step.entry.seq > 1}
    assert replayed == live


@seeds
def test_a_seats_events_fold_to_exactly_its_view(seed):
    folded = {}
    for bench, _, entry in accepted(seed):
        for seat in SEATS:
            earlier = folded.get(seat) or apply(TableState(), bench.entries[0].for_seat(seat))
            state = folded[seat] = apply(earlier, entry.for_seat(seat))
            assert view(state, seat) == bench.view(seat), (entry.seq, seat)
            # Read with the GM's eyes, the seat's own state still holds nothing more than it may see.
            whole = view(state, "gm")
            for piece in whole["pieces"].values():
                if piece["sheet"] == {}:
                    assert (piece.pop("sheet"), piece.pop("reactions")) == ({}, None)
            assert whole == bench.view(seat), (entry.seq, seat)


@seeds
def test_patches_keep_each_view_and_a_secret_entry_changes_none(seed):
    for bench, before, entry in accepted(seed):
        for seat in SEATS:
            changes = json.loads(json.dumps(patch(before.state, bench.state, seat)))
            assert jsonpatch.apply_patch(view(before.state, seat), changes) == bench.view(seat)
            assert entry.for_seat(seat).parts or not changes


@seeds
def test_no_event_names_a_piece_that_its_reader_cannot_see(seed):
    for bench, before, entry in accepted(seed):
        for seat in ("ann", "bob"):
            ids = before.state.pieces.keys() | bench.state.pieces.keys()
            unseen = {key for key in ids if not (sees(before.state, seat, key) or sees(bench.state, seat, key))}
            text = canonical(entry.for_seat(seat).events()).decode()
            assert not [key for key in unseen if json.dumps(key) in text], (entry.seq, seat)


@seeds
def test_the_live_lines_are_those_of_the_seats_replay(seed):
    narrators = {}
    for bench, before, entry in accepted(seed):
        for seat in SEATS:
            replayed = narrators.setdefault(seat, Narrator(bench.table.system, {})).lines(entry.for_seat(seat))
            assert Narrator(bench.table.system, before.state.pieces).lines(entry.for_seat(seat)) == replayed


@seeds
def test_a_refusal_changes_nothing(seed):
    refusals, last = 0, None
    for bench, _, result in play_at_random(seed, STEPS):
        now = canonical((bench.state, bench.table.seeds, len(bench.entries)))
        if isinstance(result, Refusal) and last:
            assert now == last
            refusals += 1
        last = now
    assert refusals > 50


@seeds
def test_every_seats_log_verifies_and_ends_in_the_same_hash(seed):
    bench = played(seed, STEPS)
    for seat in SEATS:
        verdict = verify(read_log(bench.text(seat).splitlines()))
        assert (verdict.first_bad, verdict.hash) == (None, bench.state.tip.hash)


@seeds
def test_a_snapshot_is_the_state(seed):
    for bench, _, entry in accepted(seed):
        if entry.seq % 20 == 0:
            assert snapshots.unpack(snapshots.pack(bench.state)) == bench.state


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_one_seed_gives_the_same_bytes_in_another_process(hash_seed):
    code = (
        "import hashlib; from tests.random_play import played;"
        f"print(hashlib.sha256(played(3, {STEPS}).text()).hexdigest())"
    )
    env = os.environ | {"PYTHONHASHSEED": hash_seed}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[1], env=env, text=True)
    assert printed.strip() == sha256(played(3, STEPS).text()).hexdigest() != sha256(played(4, STEPS).text()).hexdigest()


def test_random_play_reaches_every_kind_of_event():
    kinds = Counter(
        type(event) for seed in range(8) for entry in played(seed, STEPS).entries for event in entry.events()
    )
    assert set(get_args(Event)) == set(kinds)
