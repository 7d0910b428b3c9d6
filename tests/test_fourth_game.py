"""The game in the guide "Write a game", installed as a package and played."""

import json
import subprocess
import sys

import pytest

from rollwright.adapters.client import Client
from tests.adapters.wire import COMMAND, server_process
from tests.guide_game import install
from tests.test_docs import blocks, missing_lines

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("step", [1, 2, 3, 4, 5])
def test_each_step_prints_what_the_guide_shows_and_passes_the_contract(tmp_path, step):
    source, env = install(tmp_path, step)
    played = subprocess.run([*COMMAND, "play", "try.yaml"], cwd=source, env=env, capture_output=True, encoding="utf-8")
    assert played.returncode == 0, played.stderr
    assert missing_lines(blocks("write-a-game", "text")[step - 1], played.stdout) == []
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=source, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


async def test_it_is_played_over_the_websocket(installed, tmp_path):
    env, db, log = installed[1], tmp_path / "twenty.db", tmp_path / "log"

    def run(*args):
        return json.loads(subprocess.check_output([*COMMAND, *args, "--json"], env=env))

    made = run("table", "new", "--system", "twenty", "--players", "ann", "--db", db)
    with server_process(db, "--port", "0", env=env) as server:
        async with Client(server.url, made["tokens"]["gm"]) as gm, Client(server.url, made["tokens"]["ann"]) as ann:
            await gm.send({"type": "add_piece", "id": "hero", "owner": "ann", "sheet": {}})
            await gm.send({"type": "add_piece", "id": "orc", "sheet": {"armour": 17}})
            attack = {"type": "attack", "actor": "hero", "target": "orc"}
            await gm.send(attack | {"advantage": True}, {"attack": [2, 14], "damage": [7]})
            await ann.send(attack)
            assert ("prone" in ann.view["pieces"]["orc"]["conditions"], ann.view["pieces"]["orc"]["tracks"]) == (
                True,
                {},
            )
    run("export", made["table"], "--db", db, "-o", log)
    assert run("verify", log)["checked"]["rules"].endswith(": 5")
