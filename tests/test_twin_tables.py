"""Two tables that differ only in hidden pieces give a player the same frames.

The exceptions are those that the docs list: a player can count secret entries and private parts, and so hashes differ.
"""

import json
import os
from dataclasses import replace
from random import Random

import pytest

from rollwright.adapters.files.scripts import seeded_random
from rollwright.adapters.server.live.live_frames import LiveFrames
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from rollwright.engine.state.dice import LiveDice
from rollwright.engine.table import Request, RulesFault
from rollwright.events.catalogue import Seed
from tests.bench import Bench
from tests.random_play import DEALERS

pytestmark = pytest.mark.slow

# They sort before, among and after the other pieces, and one looks like a unit of Ann's army.
GHOSTS = ["!ghost", "ann_captain", "c_ghost", "~ghost"]
SECRET_NOTHING = {"type": "record", "origin": "roll20", "who": "Nobody", "audience": "blind"}
AREA_WEAPONS = {"onlywar": ["frag_grenade", "anti_plant_grenade"], "skirmish": ["launcher", "grenades"]}


@pytest.fixture(autouse=True)
def _same_luck(monkeypatch):
    """A ghost's rolls shift the secret ones after them. Ann cannot tell, so those fall alike at both tables."""
    real = LiveDice.faces

    def faces(chance, draw, count, sides):
        if draw.seed is Seed.OPEN or draw.lane.rpartition("/")[2] == "ann":
            return real(chance, draw, count, sides)
        luck = Random(f"{Twins.request_id} {count} {sides}")
        # The first die is never the highest, or exploding dice could go on for ever.
        return tuple(luck.randint(1, max(1, sides - (index == 0))) for index in range(count))

    monkeypatch.setattr(LiveDice, "faces", faces)


class Twins:
    """Only `haunted` has the ghosts. For each entry about them, `plain` gets a secret one that does nothing."""

    request_id = ""

    def __init__(self, game, seed):
        self.plain, self.haunted = (Bench(load_system(game), seed) for _ in range(2))
        self.secret, self.caught = set(), []

    def send(self, bench, request):
        """What Ann gets."""
        # A session's seeds are drawn first, so they are the same whatever salts follow.
        bench.random, Twins.request_id = seeded_random(request.id), request.id
        try:
            seq = bench.submit(request).entry.seq
        except RulesFault:
            raise
        except Refusal as refusal:
            return (refusal.code, refusal.message, refusal.rule) if request.seat == "ann" else None
        frame = LiveFrames(bench.table.system, bench.steps(seq, seq)[0]).for_seat("ann")
        return frame and countless(json.loads(frame))

    def haunt(self, command):
        if self.plain.state.session is None:
            self.both(Request("gm", f"s{self.plain.state.tip.seq}", {"type": "start_session"}))
        seq = self.haunted.state.tip.seq + 1
        assert self.send(self.haunted, Request("gm", f"g{seq}", command)) is None
        if self.haunted.state.tip.seq == seq:
            self.send(self.plain, Request("gm", f"g{seq}", SECRET_NOTHING))
            self.secret.add(seq)

    def both(self, request):
        seq = self.plain.state.tip.seq + 1
        assert self.send(self.plain, request) == self.send(self.haunted, request), request
        assert self.plain.state.tip.seq == self.haunted.state.tip.seq, request
        if self.haunted.state.tip.seq == seq:
            named = {getattr(each, "piece", None) for each in self.haunted.entries[-1].events()}
            self.caught += [seq] * any(key in GHOSTS or str(key).startswith("hidden") for key in named)

    def ghost_prompts(self):
        state = self.haunted.state
        return sorted(key for key, each in state.prompts.items() if each.piece not in self.plain.state.pieces)


def countless(frame):
    parts = [{key: value for key, value in part.items() if key != "salt"} for part in frame["parts"]]
    return {key: value for key, value in frame.items() if key not in ("hash", "header", "withheld")} | {"parts": parts}


def with_an_area_weapon(rng, game, command):
    if "gun" in (weapons := command.get("sheet", {}).get("weapons", {})) and game in AREA_WEAPONS:
        weapons["gun"] = rng.choice([weapons["gun"], *({"like": each} for each in AREA_WEAPONS[game])])
        weapons["gun"] = weapons["gun"] | {"clip": 50, "range": 30} if game == "onlywar" else weapons["gun"]
    return command


def ghost_command(rng, twins, dealer):
    ghost = rng.choice(GHOSTS)
    if ghost not in twins.haunted.state.pieces:
        sheet = dealer.sheet(rng.choice(["a", "b", "b", "v"]))
        sheet = sheet | {"tags": ["plant"]} if "fate" in sheet and rng.random() < 0.3 else sheet
        # A side is not beaten while it has units in hiding, as the docs say.
        sheet = sheet | {"side": "ghosts"} if "side" in sheet else sheet
        fields = {"owner": rng.choice([None, None, "bob"]), "reactions": rng.choice(["ask", "auto"])}
        return {"type": "add_piece", "id": ghost, "sheet": sheet, "hidden": True, "at": dealer.place()} | fields
    if ghost in twins.plain.state.pieces or rng.random() < 0.3:
        return {"type": "roll", "expr": "1d6", "audience": "blind"}
    return rng.choice(
        [{"type": "remove_piece", "id": ghost}, {"type": "edit_piece", "id": ghost, "at": dealer.place()}]
    )


def for_both(twins, request):
    """The request in a form that means the same at both tables, or None if the docs say that it can show a ghost."""
    command, last = request.command, twins.plain.state.tip.seq
    kind, last_caught = command["type"], max(twins.caught, default=0)
    if kind in ("undo", "ruling", "dispute") or (kind == "note" and command["seq"]):
        seq = last + 1 + command.get("seq", 0)
        # A ruling reaches back as far as the action that it is about, and the rulings in between.
        if not 0 < seq <= last or seq in twins.secret or (last_caught and seq - last_caught < 20):
            return None
        return replace(
            request, seat="gm" if kind in ("undo", "ruling") else "ann", command=command | {"seq": seq}, dice={}
        )
    if kind == "answer" and command.get("prompt", "").count(".") > 1:
        return replace(request, command={"type": "answer", "all": True})
    if kind in ("spend_fate", "spend_edge") and last_caught and max(twins.secret) > last_caught > last - 20:
        return None
    return None if kind == "release" or command.get("command", {}).get("type") == "undo" else request


def play_twins(game, seed):
    """Gives the number of actions that caught a ghost."""
    rng, twins = Random(seed), Twins(game, seed)
    for number in range(900):
        dealer = DEALERS[game](rng, twins.plain.table, number)
        request = dealer.request()
        if rng.random() < 0.1:
            twins.haunt(ghost_command(rng, twins, dealer))
        if game == "skirmish" and rng.random() < 0.005:
            request = replace(request, seat="ann", command={"type": "muster", "force": "wardens"}, dice={})
        if request.seat == "gm":
            # The GM chooses which faces go to hidden pieces, and must answer for them before going on.
            request = replace(request, dice={})
        while request.seat != "ann" and (waiting := twins.ghost_prompts()):
            twins.haunt({"type": "answer", "prompt": waiting[0]})
        if isinstance(request.command.get("sheet"), dict):
            with_an_area_weapon(rng, game, request.command)
        if request := for_both(twins, request):
            twins.both(request)
    assert twins.plain.view("ann") == twins.haunted.view("ann")
    return len(twins.caught)


@pytest.mark.parametrize("game", DEALERS)
def test_a_player_gets_the_same_frames_and_refusals(game):
    ghosts_caught = sum(play_twins(game, seed) for seed in range(int(os.environ.get("ROLLWRIGHT_TEST_SEEDS", "5"))))
    assert ghosts_caught
