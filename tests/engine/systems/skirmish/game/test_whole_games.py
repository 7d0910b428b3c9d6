import os
from contextlib import AsyncExitStack, suppress
from random import Random

import pytest

from rollwright.adapters.client import Client
from rollwright.adapters.files.documents import Document
from rollwright.adapters.files.scripts import Playthrough, seeded_random
from rollwright.adapters.protocol.lobby import set_up
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from rollwright.engine.state.view import view
from rollwright.engine.table import Request, RulesFault
from rollwright.replays import fold, verify
from tests.adapters.wire import serving
from tests.engine.systems.skirmish.bots import candidate_commands, seat_to_act

pytestmark = pytest.mark.slow

GAMES = int(os.environ.get("ROLLWRIGHT_TEST_GAMES", "200"))
DEMO = load_system("skirmish").demo


@pytest.fixture(scope="module")
def deployed():
    played = Playthrough(Document("demo", f"seed: 1\n{DEMO}".encode()))
    assert not [each for each in played.steps() if isinstance(each, Refusal)]
    return played


def play(deployed, seed):
    rng, random, table, entries = Random(seed), seeded_random(seed), deployed.table, list(deployed.entries)

    def send(seat, command):
        nonlocal table
        try:
            table, entry = table.submit(Request(seat, str(len(entries)), command, cut=rng.randbytes(4).hex()), random)
        except RulesFault:
            raise
        except Refusal:
            return False
        entries.append(entry)
        return True

    def agree_to(kind):
        return send("ann", {"type": kind}) and send("bob", {"type": "agree"})

    assert agree_to("start_combat")
    while (seen := view(table.state, "ann"))["combat"]:
        assert any(send(seat_to_act(seen), candidate) for candidate in candidate_commands(rng, seen, seat_to_act(seen)))
    assert agree_to("end_session")
    return entries, table.state


def test_bots_play_whole_games_to_a_winner_and_each_replays_and_verifies(deployed):
    winners = []
    for seed in range(GAMES):
        entries, state = play(deployed, seed)
        assert (list(fold(entries))[-1].after, verify(entries).first_bad) == (state, None), seed
        winners.append(state.facts["winner"].value)
    assert min(winners.count("blue"), winners.count("red")) > GAMES / 10 > winners.count(None)


async def play_crossroads(store, seed):
    demo, rng = set_up(Document("demo", DEMO.encode())), Random(seed)
    tokens = store.create(demo.entries, demo.table.state, demo.table.seeds)
    async with serving(store, rate=0) as server, AsyncExitStack() as stack:
        seats = {name: await stack.enter_async_context(Client(server.url, token)) for name, token in tokens.items()}
        ann = seats["ann"]

        async def send(seat, command):
            seq = await seats[seat].send(command)
            await ann.until(lambda: ann.receipt.seq >= seq)

        await send("ann", {"type": "start_combat"})
        await send("bob", {"type": "agree"})
        while ann.view["combat"]:
            for candidate in candidate_commands(rng, ann.view, seat := seat_to_act(ann.view)):
                with suppress(Refusal):
                    await send(seat, candidate)
                    break
        await send("bob", {"type": "end_session"})
        await send("ann", {"type": "agree"})
    return list(seats), ann.view, list(store.entries(ann.table))


async def test_two_players_need_no_gm_over_the_websocket(store):
    seats, seen, entries = await play_crossroads(store, 1)
    assert (seats, "winner" in seen["facts"], seen["session"], verify(entries).first_bad) == (
        ["ann", "bob"],
        True,
        None,
        None,
    )
