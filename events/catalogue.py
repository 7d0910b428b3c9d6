"""The closed set of events. Tags and field names are the stored format: add to them, never rename."""

from enum import StrEnum
from typing import Annotated, Any, Literal

from msgspec import Struct

from rollwright.events.canonical import JsonObject

OptionValue = bool | int | str

# Text that only explains. No rule may read it, so a later version is free to reword it.
Prose = Annotated[str, "prose"]


# Being JSON, a value is in no cycle, and so the collector need not track it.
class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Tagged(Value, frozen=True, tag_field="type"):
    pass


class Moment(StrEnum):
    """When something ends. The turn is that of the piece that holds it."""

    TURN_START = "turn_start"
    TURN_END = "turn_end"
    ROUND_END = "round_end"
    COMBAT_END = "combat_end"


class Seed(StrEnum):
    OPEN = "open"
    SEALED = "sealed"


class Verdict(StrEnum):
    UPHOLD = "uphold"
    AMEND = "amend"
    VOID = "void"

    __aliases__ = {"upheld": "uphold", "amended": "amend", "voided": "void"}


class Condition(Value, frozen=True):
    rule: str
    level: int | None = None
    until: Moment | None = None
    rounds: int | None = None


class Fact(Value, frozen=True):
    """A value typed by the game. One that is `about` another piece is hidden and removed with it."""

    value: Any
    until: Moment | None = None
    about: str | None = None
    public: bool = False


class Draw(Value, frozen=True):
    """Everything but the seed's value that fixes a server roll."""

    seed: Seed
    lane: str
    roll: int
    cut: str = ""


class CalledModifier(Value, frozen=True):
    check: str
    value: int
    label: str


class Step(Value, frozen=True):
    """What to resume once a prompt is answered. `data` is opaque to the core."""

    data: JsonObject
    holds: tuple[str, ...]
    modifiers: tuple[CalledModifier, ...] = ()


class CommandAccepted(Tagged, frozen=True, tag="command_accepted"):
    """The first event of every entry: what was asked, and which version of the rules decided it."""

    seat: str
    id: str
    command: JsonObject
    rules: str
    dice: dict[str, tuple[int, ...]] = {}
    cut: str = ""


class TableCreated(Tagged, frozen=True, tag="table_created"):
    system: str
    seeded: bool = False


class SeatAdded(Tagged, frozen=True, tag="seat_added"):
    seat: str


class OptionSet(Tagged, frozen=True, tag="option_set"):
    option: str
    value: OptionValue


class RuleAdded(Tagged, frozen=True, tag="rule_added"):
    """A house rule of this table's own, which replaces any with its id."""

    id: str
    title: str
    text: str
    check: str
    value: int
    when: JsonObject = {}
    unless: JsonObject = {}


class Defined(Tagged, frozen=True, tag="defined"):
    """An entry of the table's own roster or armoury."""

    section: str
    name: str
    value: JsonObject


class SessionStarted(Tagged, frozen=True, tag="session_started"):
    """Commits to the session's two seeds by their digests."""

    session: int
    scheme: str
    open: str
    sealed: str


class SessionEnded(Tagged, frozen=True, tag="session_ended"):
    """Reveals the open seed. Without one, the session was abandoned."""

    session: int
    seed: str | None = None


class SessionReleased(Tagged, frozen=True, tag="session_released"):
    """Opens a session to every seat, and reveals its sealed seed unless that is lost."""

    session: int
    seed: str | None = None


class RuleOverridden(Tagged, frozen=True, tag="rule_overridden"):
    piece: str
    rule: str
    reason: Prose


class PieceFace(Tagged, frozen=True):
    piece: str
    name: str
    owner: str | None = None
    hidden: bool = False
    open: bool = False
    at: tuple[int, ...] | None = None


class PieceAdded(PieceFace, frozen=True, tag="piece_added"):
    pass


class PieceShown(PieceFace, frozen=True, tag="piece_shown"):
    """Replaces all that a reader knew of a piece. Its sheet and facts follow, for those who may see them."""

    conditions: tuple[tuple[str, Condition], ...] = ()


class SheetShown(Tagged, frozen=True, tag="sheet_shown"):
    piece: str
    sheet: JsonObject
    tracks: tuple[tuple[str, int], ...]
    reactions: str | None = None


class PieceWithdrawn(Tagged, frozen=True, tag="piece_withdrawn"):
    piece: str


class PieceRemoved(Tagged, frozen=True, tag="piece_removed"):
    piece: str


class PieceRenamed(Tagged, frozen=True, tag="piece_renamed"):
    piece: str
    name: str


class PieceMoved(Tagged, frozen=True, tag="piece_moved"):
    piece: str
    at: tuple[int, ...] | None


class SheetSet(Tagged, frozen=True, tag="sheet_set"):
    piece: str
    sheet: JsonObject


class ReactionsSet(Tagged, frozen=True, tag="reactions_set"):
    piece: str
    reactions: str


class TrackChanged(Tagged, frozen=True, tag="track_changed"):
    piece: str
    track: str
    before: int
    after: int
    rule: str


class ConditionGained(Tagged, frozen=True, tag="condition_gained"):
    piece: str
    condition: str
    rule: str
    level: int | None = None
    until: Moment | None = None
    rounds: int | None = None


class ConditionAged(Tagged, frozen=True, tag="condition_aged"):
    piece: str
    condition: str
    rounds: int


class ConditionLost(Tagged, frozen=True, tag="condition_lost"):
    piece: str
    condition: str
    rule: str


class FactSet(Tagged, frozen=True, tag="fact_set"):
    """Without a piece, the fact is the table's."""

    name: str
    fact: Fact
    piece: str | None = None


class FactCleared(Tagged, frozen=True, tag="fact_cleared"):
    name: str
    piece: str | None = None


class DiceRolled(Tagged, frozen=True, tag="dice_rolled"):
    purpose: str
    sides: int
    faces: tuple[int, ...]
    source: Literal["server", "entered", "imported"]
    piece: str | None = None
    draw: Draw | None = None


class DiceKept(Tagged, frozen=True, tag="dice_kept"):
    """Faces from an earlier entry that stand, though what led to them was taken again."""

    purpose: str
    sides: int
    faces: tuple[int, ...]
    piece: str | None = None


class Die(Value, frozen=True):
    """`count` is what it adds up as, if not its `value`."""

    value: int
    marks: tuple[str, ...] = ()
    count: int | None = None


class DiceTerm(Value, frozen=True):
    """`sides` is F for Fate dice, and c for coins."""

    expr: str
    sides: int | str
    dice: tuple[Die, ...]
    total: int


class RollTotalled(Tagged, frozen=True, tag="roll_totalled"):
    """What the dice just rolled come to, for a piece or a seat, or `by` someone on another tabletop.

    A plain sum has no `dialect` and no `terms`. A total with decimals is text. With a `fault` there is no total.
    """

    expr: str
    total: int | str
    label: str = ""
    piece: str | None = None
    seat: str | None = None
    dialect: Literal["foundry", "roll20", "both"] | None = None
    terms: tuple[DiceTerm, ...] = ()
    fault: str = ""
    by: str | None = None


class Recorded(Tagged, frozen=True, tag="recorded"):
    """A message from another tabletop, on the word of `seat`. Its rolls follow."""

    origin: str
    who: str
    seat: str
    text: str = ""
    time: str = ""


class ModifierApplied(Tagged, frozen=True, tag="modifier_applied"):
    check: str
    rule: str
    value: int
    label: Prose = ""
    suppressed: Prose | None = None


class CheckResolved(Tagged, frozen=True, tag="check_resolved"):
    """`label` says what the base is, and `rule` how the dice were read.

    `needs` is the score that succeeds, unless that is a secret, and `limit` the most that the score can be.
    From `critical` up, the dice alone succeed.
    """

    check: str
    piece: str
    base: int
    value: int
    score: int
    success: bool
    rule: str
    label: Prose = ""
    against: str | None = None
    needs: int | None = None
    limit: int | None = None
    critical: int | None = None


class NeedsTold(Tagged, frozen=True, tag="needs_told"):
    """What the check just resolved needed, for the fewer seats that may know."""

    piece: str
    needs: int


class DamageStepped(Tagged, frozen=True, tag="damage_stepped"):
    """One step in the sum of a hit on `piece`; `total` is the sum so far, and `step` counts from 0."""

    piece: str
    step: int
    rule: str
    value: int
    total: int
    label: Prose = ""


class OutcomeTold(Tagged, frozen=True, tag="outcome_told"):
    """What anyone who can see the pieces would notice, with no numbers from a sheet."""

    piece: str
    outcome: str
    text: Prose
    rule: str
    against: str | None = None


class TableTold(Tagged, frozen=True, tag="table_told"):
    """What happens to the table as a whole, such as a change of weather or a win."""

    outcome: str
    text: Prose
    rule: str


class CombatStarted(Tagged, frozen=True, tag="combat_started"):
    pass


class OrderSet(Tagged, frozen=True, tag="order_set"):
    order: tuple[str, ...]


class TurnStarted(Tagged, frozen=True, tag="turn_started"):
    round: int
    acting: tuple[str, ...]
    phase: str = ""


class CombatEnded(Tagged, frozen=True, tag="combat_ended"):
    pass


class PromptOpened(Tagged, frozen=True, tag="prompt_opened"):
    prompt: str
    piece: str
    question: Prose
    choices: tuple[str, ...]
    default: str
    holds: tuple[str, ...]


class StepSaved(Tagged, frozen=True, tag="step_saved"):
    prompt: str
    step: Step


class PromptClosed(Tagged, frozen=True, tag="prompt_closed"):
    """Without a choice, the prompt was cancelled."""

    prompt: str
    piece: str
    seat: str
    choice: str | None = None


class ProposalCarried(Tagged, frozen=True, tag="proposal_carried"):
    """The rest of the entry is this command's, decided as the GM's."""

    proposal: int
    command: JsonObject


class Disputed(Tagged, frozen=True, tag="disputed"):
    seq: int
    seat: str
    reason: str = ""


class Ruled(Tagged, frozen=True, tag="ruled"):
    """Settles the disputes of `entries`, which are the action that `seq` is a part of.

    The entries that `fell` no longer count, those that are `restored` count again, and the `changed` go otherwise.
    Without `entries`, it tells what a secret ruling has done to public ones, and `seq` is the first of those.
    `rules` is the version that decided entry `seq`, if that is not the ruling's own.
    """

    seq: int
    verdict: Verdict
    reason: str = ""
    entries: tuple[int, ...] = ()
    fell: tuple[int, ...] = ()
    restored: tuple[int, ...] = ()
    changed: tuple[int, ...] = ()
    rules: str = ""


class Lent(Value, frozen=True):
    """The faces of an entry's roll number `index`, from 0, for this purpose and piece."""

    seq: int
    purpose: str
    sides: int
    index: int
    faces: tuple[int, ...]
    piece: str | None = None


class Amended(Tagged, frozen=True, tag="amended"):
    """A ruling in full, which later rulings build on. Play was decided again from entry `start`."""

    start: int
    entries: tuple[int, ...] = ()
    void: bool = False
    changes: JsonObject = {}
    options: dict[str, OptionValue] = {}
    choices: dict[str, str] = {}
    future: dict[str, OptionValue] = {}
    withdraws: int | None = None
    keeps_turns: bool = False
    fell: tuple[int, ...] = ()
    restored: tuple[int, ...] = ()
    dice: tuple[Lent, ...] = ()


class EntryFell(Tagged, frozen=True, tag="entry_fell"):
    """Why a ruling has made a later command illegal."""

    seq: int
    reason: Prose


class Forgotten(Tagged, frozen=True, tag="forgotten"):
    """After a ruling, something was never set at all."""

    what: Literal["option", "rule", "defined", "track", "reactions"]
    name: str
    piece: str | None = None


Event = (
    CommandAccepted
    | TableCreated
    | SeatAdded
    | OptionSet
    | RuleAdded
    | Defined
    | SessionStarted
    | SessionEnded
    | RuleOverridden
    | PieceAdded
    | PieceShown
    | SheetShown
    | PieceWithdrawn
    | PieceRemoved
    | PieceRenamed
    | PieceMoved
    | SheetSet
    | ReactionsSet
    | TrackChanged
    | ConditionGained
    | ConditionAged
    | ConditionLost
    | FactSet
    | FactCleared
    | DiceRolled
    | DiceKept
    | RollTotalled
    | Recorded
    | ModifierApplied
    | CheckResolved
    | NeedsTold
    | DamageStepped
    | OutcomeTold
    | TableTold
    | CombatStarted
    | OrderSet
    | TurnStarted
    | CombatEnded
    | PromptOpened
    | StepSaved
    | PromptClosed
    | SessionReleased
    | ProposalCarried
    | Disputed
    | Ruled
    | Amended
    | EntryFell
    | Forgotten
)
