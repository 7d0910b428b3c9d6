"""Checks that abilities which nobody has cost an attack nothing."""

import time
from collections import deque
from collections.abc import AsyncIterator, Iterator
from itertools import islice
from pathlib import Path

from benchmarks.fight import Fight
from benchmarks.figures import Row, micros, ratio

_COMMANDS = 500


def _seconds_each(play: Iterator[object]) -> float:
    start = time.process_time()
    deque(islice(play, _COMMANDS), maxlen=0)
    return (time.process_time() - start) / _COMMANDS


async def abilities(folder: Path, rounds: int) -> AsyncIterator[Row]:
    plain, full = Fight("plain"), Fight("full")
    ability = {"text": "Nobody has this.", "effects": [{"check": ["attack", "damage"], "value": 1}]}
    full.do("gm", {"type": "load", "abilities": {f"talent_{number}_of_many": ability for number in range(300)}})
    plays = full.play(), plain.play()
    many, none = zip(*(map(_seconds_each, plays) for _ in range(4 * rounds)), strict=True)
    yield ratio("An attack, with 300 more abilities defined against none", many, none, micros(many, none), most=1.1)
