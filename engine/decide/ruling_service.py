"""The types for rulings. A ruling needs the log's history, so `rollwright.replays` carries it out."""

from typing import NamedTuple

from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import OptionValue, Verdict


class Decision(NamedTuple):
    """The GM's ruling on entry `seq`.

    - `changes` are merged into the entry's command.
    - `options` apply from that entry on, and `future` options only from now on.
    - `choices` gives, by piece, the answer to use for its prompts.
    - `keep_turns` says whether later commands stay in the turns that they were sent in. None uses the default.
    - `inserted` is the command to put before the entry.
    """

    seq: int
    verdict: Verdict
    reason: str = ""
    changes: JsonObject = {}
    options: dict[str, OptionValue] = {}
    choices: dict[str, str] = {}
    future: dict[str, OptionValue] = {}
    keep_turns: bool | None = None
    inserted: JsonObject = {}


class NeedsHistory(Exception):
    """The command needs the log's history, so it must be submitted again with a `RulingService`.

    This lets a server read the log on another thread, and only for the commands that need it.
    """
