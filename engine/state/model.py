"""A table's state, the same for every game. It is never changed in place: see `evolve`."""

from msgspec import Struct

from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import Condition, Disputed, Fact, OptionValue, Prose, RuleAdded, Seed, Step
from rollwright.events.chain import Tip


class PieceState(Struct, frozen=True):
    id: str
    name: str
    owner: str | None = None
    hidden: bool = False
    open: bool = False
    at: tuple[int, ...] | None = None
    conditions: dict[str, Condition] = {}
    sheet: JsonObject = {}
    tracks: dict[str, int] = {}
    facts: dict[str, Fact] = {}
    reactions: str | None = None


class Combat(Struct, frozen=True):
    order: tuple[str, ...] = ()
    round: int = 0
    acting: tuple[str, ...] = ()
    phase: str = ""


class Prompt(Struct, frozen=True):
    """`holds` has only pieces that all who see the prompt can see; the GM's `step` has the rest."""

    id: str
    piece: str
    question: Prose
    choices: tuple[str, ...]
    default: str
    holds: tuple[str, ...]
    step: Step | None = None

    def is_holding(self, piece: str) -> bool:
        return piece in (self.step or self).holds


class Session(Struct, frozen=True):
    """`open` and `sealed` are the seeds' digests, and `cut` is the first public cut."""

    number: int
    open: str
    sealed: str
    cut: str = ""
    rolls: dict[str, int] = {}

    def next_roll(self, seed: Seed, lane: str) -> int:
        return self.rolls.get(f"{seed}:{lane}", 0) + 1


class Remembered(Struct, frozen=True, array_like=True):
    seq: int
    fingerprint: str


class TableState(Struct, frozen=True):
    """`commands` has each seat's recent command ids in pages, so that adding one copies little.

    `session_ends` has the last entry of each finished session, and `released` is how many are open to all.
    """

    tip: Tip = Tip()
    system: str = ""
    seeded: bool = False
    players: tuple[str, ...] = ()
    options: dict[str, OptionValue] = {}
    rules: dict[str, RuleAdded] = {}
    defined: dict[str, JsonObject] = {}
    pieces: dict[str, PieceState] = {}
    facts: dict[str, Fact] = {}
    prompts: dict[str, Prompt] = {}
    combat: Combat | None = None
    session: Session | None = None
    sessions: int = 0
    session_ends: tuple[int, ...] = ()
    released: int = 0
    disputes: tuple[Disputed, ...] = ()
    commands: dict[str, tuple[dict[str, Remembered], ...]] = {}

    @property
    def seats(self) -> tuple[str, ...]:
        return (GM, *self.players)

    @property
    def released_upto(self) -> int:
        """The last entry that every seat may see whole."""
        return self.session_ends[self.released - 1] if self.released else 0

    def remembered(self, seat: str, command_id: str) -> Remembered | None:
        for page in self.commands.get(seat, ()):
            if command_id in page:
                return page[command_id]
        return None

    def facts_of(self, piece: str | None) -> dict[str, Fact]:
        return self.facts if piece is None else self.pieces[piece].facts

    def is_held(self, piece: str) -> bool:
        return any(prompt.is_holding(piece) for prompt in self.prompts.values())
