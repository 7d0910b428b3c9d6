"""Builds the game in the guide "Write a game" from the page's code blocks, by following the page's instructions."""

import os
import subprocess
import sys
from pathlib import Path

from tests.test_docs import blocks


def files_after(step: int) -> dict[str, str]:
    """The files that a reader has at the end of a step, from 1 to 5."""
    (project,) = blocks("write-a-game", "toml")
    game, test, prompt, condition, guard_modifier, option, critical_damage, *talent = blocks("write-a-game", "python")
    assert len((project + game + test).splitlines()) < 100, "the first game should stay short"
    if step >= 2:
        game = _replace_system(game, prompt)
    if step >= 3:
        game = _insert_above(_replace_system(game, condition), 'check = Check("attack"', guard_modifier)
    if step >= 4:
        game = _insert_above(_replace_system(game, option), "target.change_track(", critical_damage)
    if step >= 5:
        sheet, data, stat = talent
        game = game[: game.index("class Fighter")] + f"{sheet}\n\n" + game[game.index("class Attack") :]
        game = _insert_above(_replace_system(game, data), "target.change_track(", stat)
    script = "".join(blocks("write-a-game", "yaml")[:step])
    return {"pyproject.toml": project, "twenty.py": game, "test_twenty.py": test, "try.yaml": script}


def install(folder: Path, step: int) -> tuple[Path, dict[str, str]]:
    """Install the game as it is after a step. Return its source folder, and an environment that finds the package."""
    source, site = folder / "source", folder / "site"
    source.mkdir()
    for name, text in files_after(step).items():
        (source / name).write_text(text, encoding="utf-8")
    options = ["--no-deps", "--no-build-isolation", "--no-index", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True, capture_output=True)
    return source, os.environ | {"PYTHONPATH": str(site)}


def _replace_system(game: str, block: str) -> str:
    return game[: game.index("SYSTEM = System(")] + block


def _insert_above(game: str, code: str, block: str) -> str:
    start_of_line = game.rindex("\n", 0, game.index(code)) + 1
    return game[:start_of_line] + block + game[start_of_line:]
