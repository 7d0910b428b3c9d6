"""A command that means "the current one" is refused if that has changed since its sender looked."""

from tests.adapters.wire import serving, wire


async def answer_to(client, name, command, seen=None):
    await client.send(type="command", id=name, command=command, **({"seen": seen} if seen else {}))
    while (frame := await client.next())["type"] == "entry":
        pass
    return frame.get("code") or frame["seq"]


async def test_a_late_end_turn_or_undo_is_stale_but_another_roll_does_not_end_a_turn(store, tokens):
    async with serving(store) as server, wire(server, tokens["gm"]) as gm:
        seen = await answer_to(gm, "a", {"type": "start_combat"})
        await answer_to(gm, "b", {"type": "roll", "expr": "1d6"})
        assert await answer_to(gm, "c", {"type": "undo"}, seen) == "stale"
        ended = await answer_to(gm, "d", {"type": "end_turn"}, seen)
        assert ended == seen + 2
        assert await answer_to(gm, "d", {"type": "end_turn"}, seen) == ended
        assert await answer_to(gm, "e", {"type": "end_turn"}, seen) == "stale"
        assert await answer_to(gm, "f", {"type": "end_turn"}) == ended + 1
