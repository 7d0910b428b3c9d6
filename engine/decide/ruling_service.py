"""What the rules of one command cannot do alone: look back over the log. `rollwright.replays` does it for them."""

from typing import NamedTuple

from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import OptionValue, Verdict


class Decision(NamedTuple):
    """`changes` are merged into the entry's command, `options` hold from that entry on, and `future` from now on."""

    seq: int
    verdict: Verdict
    reason: str = ""
    changes: JsonObject = {}
    options: dict[str, OptionValue] = {}
    choices: dict[str, str] = {}
    future: dict[str, OptionValue] = {}
    keep_turns: bool | None = None


class NeedsHistory(Exception):
    """The command must be decided again, with a `RulingService`. A server reads the log on another thread."""
