"""Play Shadowrun's demo fight to the end over the websocket, with clients that choose moves from their views."""

from contextlib import AsyncExitStack, suppress

from rollwright.adapters.client import Client, Refusal
from rollwright.adapters.files.documents import Document
from rollwright.adapters.protocol.lobby import set_up
from rollwright.engine.registry import load_system
from rollwright.events.catalogue import TurnStarted
from rollwright.replays import verify
from tests.adapters.wire import serving


async def play_dock(store):
    demo = set_up(Document("demo", load_system("sr5").demo.encode()))
    tokens = store.create(demo.entries, demo.table.state, demo.table.seeds)
    async with serving(store, rate=0) as server, AsyncExitStack() as stack:
        seats = {name: await stack.enter_async_context(Client(server.url, token)) for name, token in tokens.items()}
        gm = seats["gm"]

        async def send(piece, kind, **fields):
            """Send a command from the seat that owns the piece, and ignore a refusal."""
            with suppress(Refusal):
                seq = await seats[gm.view["pieces"][piece]["owner"] or "gm"].send({"type": kind} | fields)
                await gm.until(lambda: gm.receipt.seq >= seq)

        def harm(piece):
            return [gm.view["pieces"][piece]["tracks"][track] for track in ("physical", "stun")]

        def standing(players):
            pieces = sorted(gm.view["pieces"].items())
            up = [(key, each) for key, each in pieces if not each["hidden"] and "unconscious" not in each["conditions"]]
            return [key for key, each in up if bool(each["owner"]) == players]

        await gm.send({"type": "start_combat"})
        while standing(True) and standing(False) and (combat := gm.view["combat"])["round"] < 9:
            actor = combat["acting"][0]
            piece, opening = gm.view["pieces"][actor], (combat["round"], combat["phase"]) == (1, "pass 1")
            foes = standing(not piece["owner"])
            weapon, target = "smg" if "guard" in actor else "rifle", foes[-len(actor) % len(foes)]
            before = harm(target)
            if actor == "sable":
                await send(actor, "cast", actor=actor, spell="stunbolt", force=5, target=target)
            elif actor == "kestrel":
                await send(actor, "attack", actor=actor, weapon="flash_bang", target=target)
            elif piece["tracks"][f"ammo:{weapon}"] < 3:
                await send(actor, "reload", actor=actor, weapon=weapon)
            elif actor == "brick" and opening:
                await send(actor, "suppress", actor=actor, weapon=weapon, targets=foes)
            else:
                await send(actor, "stand" if "prone" in piece["conditions"] else "aim", actor=actor)
                await send(actor, "attack", actor=actor, target=target, weapon=weapon, mode="burst")
                if piece["owner"] and harm(target) == before:
                    await send(actor, "spend_edge", actor=actor)
            for prompt in gm.view["prompts"].values():
                await send(prompt["piece"], "answer", choice=prompt["choices"][prompt["piece"] == "wire"])
            if gm.view["pieces"]["lieutenant"]["hidden"] and (not opening or not standing(False)):
                await gm.send({"type": "edit_piece", "id": "lieutenant", "hidden": False})
            await send(actor, "end_turn")
        await gm.send({"type": "end_combat"})
        await gm.send({"type": "end_session"})
    return list(store.entries(gm.table))


async def test_the_demo_fight_lasts_several_passes_and_every_copy_of_its_log_verifies(store):
    entries = await play_dock(store)
    assert "pass 2" in {event.phase for entry in entries for event in entry.events() if isinstance(event, TurnStarted)}
    assert [verify(entry.for_seat(seat) for entry in entries).first_bad for seat in ("gm", "ann")] == [None, None]
