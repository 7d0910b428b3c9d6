"""What the rules of one command cannot do alone: look back over the log. `rollwright.replays` does it for them."""

from typing import TYPE_CHECKING, NamedTuple, Protocol

from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import OptionValue, Verdict

if TYPE_CHECKING:
    from rollwright.engine.decide.referee import Referee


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


class RulingService(Protocol):
    def last_action(self, table: "Referee") -> int:
        """The newest entry that the sender can see, that did something, and that still stands."""

    def rule(self, table: "Referee", decision: Decision) -> None:
        """Record the ruling and its consequences."""

    def sealed_seed(self, session: int) -> str | None: ...


class NeedsHistory(Exception):
    """The command must be decided again, with an `RulingService`. Reading the log blocks, so a server does that aside."""
