"""Programs that were written from the 0.2.0 docs run unchanged. If one breaks, add an alias; never edit the program."""

import inspect
import json
import os
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest

from rollwright import engine
from tests.adapters.wire import COMMAND, serving

PROGRAMS = Path(__file__).parent / "0.2.0" / "programs"


def defined_in(name):
    names = {}
    exec((PROGRAMS / f"{name}.txt").read_text(encoding="utf-8"), names)
    return names


async def test_the_client(store, tokens, capsys):
    async with serving(store) as server:
        await defined_in("client.py")["shoot"](server.url, tokens["ann"])
    assert "'ammo:lasgun': 59" in capsys.readouterr().out


def test_reading_events(store, tokens, capsys):
    defined_in("print_events.py")["print_events"](store.path, "t")
    assert "3 all PieceAdded(piece='ork'" in capsys.readouterr().out


@pytest.mark.slow
def test_the_plugin_passes_its_contract_and_its_old_log_verifies(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    for name in ("pyproject.toml", "twenty.py", "test_twenty.py"):
        (source / name).write_bytes((PROGRAMS / f"{name}.txt").read_bytes())
    install = ["pip", "install", "--no-deps", "--no-build-isolation", "--no-index", "--target", site, source]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
    env = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=source, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    verdict = json.loads(subprocess.check_output([*COMMAND, "verify", PROGRAMS / "twenty.jsonl", "--json"], env=env))
    assert verdict["verdicts"]["rules"] == "ok"


def test_every_name_of_the_plugin_interface_is_there_with_its_arguments_in_order():
    for name, arguments in json.loads((PROGRAMS / "plugin_interface.json").read_bytes()).items():
        found = reduce(getattr, name.split("."), engine)
        if arguments:
            now = [each for each in inspect.signature(found).parameters if each not in ("self", "cls")]
            assert now[: len(arguments)] == arguments, name
