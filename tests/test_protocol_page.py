"""The exchange on the protocol page, replayed against a real server."""

import json
import re
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import pytest
from websockets.asyncio.client import connect

from rollwright.adapters.store import Store
from tests.adapters.wire import Wire, serving, wire

PAGE = (Path(__file__).parents[1] / "docs" / "reference" / "protocol.md").read_text(encoding="utf-8")
FRAMES = re.findall(r"^\*\*(Ann|The GM) (sends|receives):\*\*\n\n```json\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)
LEFT_OUT = "…"
# Other values are compared only by type, because hashes and dice are random and sentences may be reworded.
EXACT = {"type", "id", "seq", "seat", "code", "audience", "op", "path", "piece", "prompt", "rule", "check", "value"}


def assert_matches(shown: Any, real: Any, path: str) -> None:
    assert type(shown) is type(real), path
    if isinstance(shown, dict):
        fields = shown.keys() - {LEFT_OUT}
        assert fields < real.keys() if LEFT_OUT in shown else fields == real.keys(), path
        for field in fields:
            assert_matches(shown[field], real[field], f"{path}/{field}")
    elif isinstance(shown, list):
        assert len(shown) == len(real), path
        for index, (shown_item, real_item) in enumerate(zip(shown, real, strict=True)):
            assert_matches(shown_item, real_item, f"{path}/{index}")
    elif path.rpartition("/")[2] in EXACT:
        assert shown == real, path


async def test_the_server_sends_the_frames_that_the_page_shows(cli: Any, tmp_path: Path) -> None:
    Path("camp.yaml").write_text(re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[0], encoding="utf-8")
    tokens = cli("table", "new", "--from", "camp.yaml", "--json").json["tokens"]
    with Store(tmp_path / "data" / "rollwright.db") as store:
        async with serving(store) as server, wire(server, tokens["gm"]) as gm, AsyncExitStack() as connections:
            seats = {"The GM": gm}
            for number, (who, verb, text) in enumerate(FRAMES, 1):
                frame = json.loads(text.replace("ANN_TOKEN", tokens["ann"]))
                if verb == "receives":
                    assert_matches(frame, await seats[who].next(), f"frame {number}")
                    continue
                if frame["type"] == "hello":
                    if who in seats:
                        # On the page, the server has stored the last command, but Ann never hears its answer.
                        assert [(await seats[who].next())["type"] for _ in range(2)] == ["entry", "accepted"]
                        await seats[who].socket.close()
                    seats[who] = Wire(await connections.enter_async_context(connect(server.url, proxy=None)))
                await seats[who].send(**frame)


def test_every_frame_on_the_page_is_replayed() -> None:
    shown = {json.loads(text)["type"] for _, _, text in FRAMES}
    assert shown == {"hello", "welcome", "command", "entry", "accepted", "refused", "query", "reply"}
    assert len(FRAMES) == PAGE.count("```json")


@pytest.mark.parametrize(
    "real",
    [
        {"type": "reply", "hash": "a"},
        {"type": "entry", "hash": 1},
        {"type": "entry"},
        {"type": "entry", "hash": "a", "b": 1},
    ],
    ids=["another frame", "another type of value", "a missing field", "an extra field"],
)
def test_a_frame_that_differs_from_the_page_is_caught(real: dict[str, Any]) -> None:
    with pytest.raises(AssertionError):
        assert_matches({"type": "entry", "hash": "a…"}, real, "frame")
