"""A table's state, which has the same shape in every game. It is immutable: `evolve` returns a new one."""

from msgspec import Struct

from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import Condition, Disputed, Fact, OptionValue, Prose, RuleAdded, Seed, Step
from rollwright.events.chain import Tip

# The name of the table's fact that holds its own changes to the game's data.
DATA = "data"


class PieceState(Struct, frozen=True):
    """The stored state of a piece, such as a character or a vehicle. Rules use it through `Piece`.

    `owner` is None for the GM's pieces. `open` means that players may see its sheet, `at` is its position, and
    `reactions` is its standing answer to prompts.
    """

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
    """A combat in progress. `order` has the ids of the pieces in turn order, and `acting` those whose turn it is."""

    order: tuple[str, ...] = ()
    round: int = 0
    acting: tuple[str, ...] = ()
    phase: str = ""


class Prompt(Struct, frozen=True):
    """A question that is waiting for an answer from a piece's owner.

    `holds` lists the pieces that must wait, but only those that everyone who sees the prompt can see. The full list is
    in `step`, which only the GM has.
    """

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
    """The open session.

    `open` and `sealed` are the hashes of its seeds. `cut` is the first cut that a player used in a public roll; the
    GM's rolls use it too. `rolls` counts the rolls so far for each seed and lane.
    """

    number: int
    open: str
    sealed: str
    cut: str = ""
    rolls: dict[str, int] = {}

    def next_roll(self, seed: Seed, lane: str) -> int:
        return self.rolls.get(f"{seed}:{lane}", 0) + 1


class Remembered(Struct, frozen=True, array_like=True):
    """A recent request: the entry that it made, and a hash by which a retry of it is recognised."""

    seq: int
    fingerprint: str


class TableState(Struct, frozen=True):
    """Everything about a table at one point in its log.

    - `rules` are the house rules and abilities that the GM added, and `defined` is the table's own roster and armoury.
    - `sessions` counts the sessions started, and `session_ends` has the last entry of each finished one.
    - `released` is how many sessions the GM has made visible to everyone.
    - `commands` has each seat's recent request ids. They are kept in pages, so that adding one copies only a page.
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
        """The last entry that every seat may see in full."""
        return self.session_ends[self.released - 1] if self.released else 0

    @property
    def own_data(self) -> JsonObject:
        fact = self.facts.get(DATA)
        return fact.value if fact and isinstance(fact.value, dict) else {}

    def remembered(self, seat: str, command_id: str) -> Remembered | None:
        for page in self.commands.get(seat, ()):
            if command_id in page:
                return page[command_id]
        return None

    def facts_of(self, piece: str | None) -> dict[str, Fact]:
        return self.facts if piece is None else self.pieces[piece].facts

    def is_held(self, piece: str) -> bool:
        """Whether the piece is waiting for a prompt to be answered."""
        return any(prompt.is_holding(piece) for prompt in self.prompts.values())
