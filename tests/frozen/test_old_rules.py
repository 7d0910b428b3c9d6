"""Logs that were played under rules which have since been corrected."""

import gzip
import json
from pathlib import Path

import pytest

from rollwright.engine.base.refusal import Refusal
from rollwright.events.lines import read_log
from rollwright.replays import verify
from rollwright.replays.entries import NEVER_REWIND, command_of
from rollwright.replays.rulings.rerun import rewindable_state
from tests.bench import Bench
from tests.test_fuzz import rehashed

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[1] / "replays" / "examples"
SHORT = [*HERE.glob("*.jsonl"), *HERE.glob("*/*.jsonl"), *(x for x in EXAMPLES.glob("*.jsonl") if ".ann" not in x.name)]
LONG = sorted(HERE.glob("*/*.jsonl.gz"))
ONLY_WAR = HERE / "0.2.0" / "onlywar.jsonl"


def name(path):
    return f"{path.parent.name}/{path.name}"


def entries_of(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        return list(read_log(file))


@pytest.mark.parametrize("path", [*sorted(SHORT), *(pytest.param(x, marks=pytest.mark.slow) for x in LONG)], ids=name)
def test_it_verifies_for_every_seat(path):
    entries = entries_of(path)
    assert verify(entries).verdicts["rules"] == "ok"
    for seat in Bench.after(entries).state.players:
        assert verify(entry.for_seat(seat) for entry in entries).first_bad is None


@pytest.mark.slow
@pytest.mark.parametrize("path", [*sorted(SHORT), *LONG], ids=name)
def test_its_actions_can_be_undone_and_restored(path):
    entries = entries_of(path)
    actions = [each.seq for each in entries if (sent := command_of(each)) and sent.kind not in NEVER_REWIND]
    chosen, undone = actions[:: len(actions) // 8 + 1], 0
    for seq in chosen:
        table = Bench.after(entries)
        table.do("roll", expr="1")
        game = rewindable_state(table.state)
        try:
            table.do("undo", seq=seq)
        except Refusal as refusal:
            reason = refusal.message
        else:
            table.do("undo", seq=-1)
            assert same_tracks(table.state) == same_tracks(game), seq
            undone += 1
            continue
        assert "was taken back" in reason, seq
    assert 2 * undone > len(chosen)


def same_tracks(state):
    return {key: (each.tracks, each.conditions, each.at) for key, each in state.pieces.items()}, state.combat


def test_an_old_blow_is_amended_under_the_rule_that_it_was_struck_by():
    table = Bench.after(entries_of(ONLY_WAR))
    table.do("undo", seq=54)
    ruling = table.do("ruling", seq=10, verdict="amend", set={"dice": {"damage": [5]}})
    assert ("crushing-blow", 3) in ruling.steps()
    assert verify(table.log()).verdicts["rules"] == "ok"


@pytest.mark.parametrize("seat", ["gm", "bob"])
def test_why_gives_the_rule_as_it_stood(cli, seat):
    told = " ".join(cli("why", ONLY_WAR, 10, "--seat", seat).out.split())
    assert "rounded up, adds to melee damage. Corrected since: Crushing Blow rounds down." in told


@pytest.mark.parametrize("version", ["1.1", "1.2", "1.9", "2.1", "2.2", "9.9"])
def test_a_forged_one_is_tampered_whatever_version_it_claims(version):
    text = "".join(ONLY_WAR.read_text().splitlines(keepends=True)[:10])
    edited = text.replace('"rules":"1.1"', f'"rules":"{version}"').replace('"score":1', '"score":3')
    lines = rehashed(*([json.loads(line) for line in each.splitlines()] for each in (edited, text)))
    bad = verify(read_log(json.dumps(line).encode() for line in lines)).first_bad
    assert (bad.check, "tampered" in bad.cause) == ("rules", True)
