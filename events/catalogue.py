"""Every type of event that a log can hold. All games use the same events and cannot add their own.

Tags and field names are the stored format, so they can be added to but never renamed. Throughout, `piece` is the id of
a piece, `rule` is the id of the rule that caused the event, and `seq` is the number of an entry.
"""

from enum import StrEnum
from typing import Annotated, Any, Literal

from msgspec import Struct

from rollwright.events.canonical import JsonObject

OptionValue = bool | int | str

# Marks text that is only for people to read. No rule may depend on it, so a later version is free to reword it.
Prose = Annotated[str, "prose"]


# JSON values cannot form reference cycles, so the garbage collector does not need to track them.
class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """The base class of the immutable values that are stored in the log."""


class Tagged(Value, frozen=True, tag_field="type"):
    """The base class of events. An event's tag is stored in its `type` field."""


class Moment(StrEnum):
    """A point in a combat at which a condition or a fact expires. "Turn" means the turn of the piece that has it."""

    TURN_START = "turn_start"
    TURN_END = "turn_end"
    ROUND_END = "round_end"
    COMBAT_END = "combat_end"


class Seed(StrEnum):
    """Which of a session's two seeds a roll uses: open for public rolls, or sealed for secret ones."""

    OPEN = "open"
    SEALED = "sealed"


class Verdict(StrEnum):
    """The GM's decision on an entry: let it stand (uphold), change it (amend) or take it back (void).

    The GM can also put a forgotten command before it (insert).
    """

    UPHOLD = "uphold"
    AMEND = "amend"
    VOID = "void"
    INSERT = "insert"

    __aliases__ = {"upheld": "uphold", "amended": "amend", "voided": "void", "inserted": "insert"}


class Condition(Value, frozen=True):
    """A condition that a piece has, such as being prone or stunned.

    `rule` caused it. It ends at the moment `until`, or if it has `rounds`, once that moment has come that many times.
    Without `until`, it lasts until something removes it.
    """

    rule: str
    level: int | None = None
    until: Moment | None = None
    rounds: int | None = None


class Fact(Value, frozen=True):
    """A value that a game's rules store on a piece or on the table, such as the target that a piece is aiming at.

    It expires at the moment `until`. A fact that is `about` another piece is hidden and removed along with that piece.
    A `public` fact is visible even to seats that cannot see the sheet.
    """

    value: Any
    until: Moment | None = None
    about: str | None = None
    public: bool = False


class Draw(Value, frozen=True):
    """The inputs to a server roll. Together with the secret value of the seed, they determine its faces.

    `lane` is the sequence that the roll belongs to, and `roll` is its number in that sequence. `cut` is random text
    from a player's client, which keeps the server from choosing the result.
    """

    seed: Seed
    lane: str
    roll: int
    cut: str = ""


class CalledModifier(Value, frozen=True):
    """A one-off bonus or penalty to a check, as it was sent with a command. `pieces` limits it to those pieces.

    With an `ability`, it has no check or value of its own. It says that the command called on that ability.
    """

    check: str
    value: int
    label: str
    pieces: tuple[str, ...] = ()
    ability: str = ""


class Step(Value, frozen=True):
    """The rest of an action, saved until a prompt is answered.

    `data` is the game's `Resume`, which the core does not interpret. `holds` lists the pieces that must wait.
    """

    data: JsonObject
    holds: tuple[str, ...]
    modifiers: tuple[CalledModifier, ...] = ()


class CommandAccepted(Tagged, frozen=True, tag="command_accepted"):
    """A seat's command was accepted. This is the first event of every entry.

    `id` is the sender's id for the request, and `rules` is the version of the rules that decided it. `dice` has any
    faces that the sender typed in, by purpose.
    """

    seat: str
    id: str
    command: JsonObject
    rules: str
    dice: dict[str, tuple[int, ...]] = {}
    cut: str = ""


class TableCreated(Tagged, frozen=True, tag="table_created"):
    """A table was created for the game `system`. If it is `seeded`, its dice come from a fixed seed."""

    system: str
    seeded: bool = False


class SeatAdded(Tagged, frozen=True, tag="seat_added"):
    """A player joined the table."""

    seat: str


class OptionSet(Tagged, frozen=True, tag="option_set"):
    """One of the table's options was set."""

    option: str
    value: OptionValue


class RuleAdded(Tagged, frozen=True, tag="rule_added"):
    """The GM added a house rule, replacing any earlier one with the same id.

    It adds `value` to each `check` that matches `when`, except those that also match `unless`. If it has `effects`, it
    does those instead. If it has an `ability`, it applies only to the pieces and items that list it by name.
    """

    id: str
    title: str
    text: str
    check: str
    value: int
    when: JsonObject = {}
    unless: JsonObject = {}
    effects: list[JsonObject] = []
    ability: JsonObject | None = None


class Defined(Tagged, frozen=True, tag="defined"):
    """The table saved a sheet in its roster, an item in its armoury, or an encounter. `section` says which."""

    section: str
    name: str
    value: JsonObject


class SessionStarted(Tagged, frozen=True, tag="session_started"):
    """A session started. `open` and `sealed` are the hashes of its two seeds, which fix its dice in advance."""

    session: int
    scheme: str
    open: str
    sealed: str


class SessionEnded(Tagged, frozen=True, tag="session_ended"):
    """A session ended and its open seed was revealed. If there is no `seed`, the session was abandoned."""

    session: int
    seed: str | None = None


class SessionReleased(Tagged, frozen=True, tag="session_released"):
    """The GM made a finished session visible to every seat. `seed` is its sealed seed, unless that was lost."""

    session: int
    seed: str | None = None


class RuleOverridden(Tagged, frozen=True, tag="rule_overridden"):
    """The GM made a piece do something that a rule would have refused to a player."""

    piece: str
    rule: str
    reason: Prose


class PieceFace(Tagged, frozen=True):
    """The fields that anyone who can see a piece knows about it. It is the base of two events.

    `owner` is None for the GM's pieces. `open` means that players may see its sheet, and `at` is its position.
    """

    piece: str
    name: str
    owner: str | None = None
    hidden: bool = False
    open: bool = False
    at: tuple[int, ...] | None = None


class PieceAdded(PieceFace, frozen=True, tag="piece_added"):
    """A piece was put on the table."""


class PieceShown(PieceFace, frozen=True, tag="piece_shown"):
    """A piece was revealed, or its owner or visibility changed.

    This replaces everything that the reader knew about the piece. Its sheet and facts follow in separate events, for
    the seats that may see them.
    """

    conditions: tuple[tuple[str, Condition], ...] = ()


class SheetShown(Tagged, frozen=True, tag="sheet_shown"):
    """The sheet, tracks and reactions of the piece in the preceding `PieceShown` were sent again."""

    piece: str
    sheet: JsonObject
    tracks: tuple[tuple[str, int], ...]
    reactions: str | None = None


class PieceWithdrawn(Tagged, frozen=True, tag="piece_withdrawn"):
    """A piece went out of this audience's sight. It is still on the table."""

    piece: str


class PieceRemoved(Tagged, frozen=True, tag="piece_removed"):
    """A piece was taken off the table."""

    piece: str


class PieceRenamed(Tagged, frozen=True, tag="piece_renamed"):
    """A piece got a new name. Its id is unchanged."""

    piece: str
    name: str


class PieceMoved(Tagged, frozen=True, tag="piece_moved"):
    """A piece moved. If `at` is None, it no longer has a position."""

    piece: str
    at: tuple[int, ...] | None


class SheetSet(Tagged, frozen=True, tag="sheet_set"):
    """A piece got its first sheet, or its sheet was replaced."""

    piece: str
    sheet: JsonObject


class ReactionsSet(Tagged, frozen=True, tag="reactions_set"):
    """A piece's standing answer to prompts was set: `ask`, `auto`, `never` or a particular choice."""

    piece: str
    reactions: str


class TrackChanged(Tagged, frozen=True, tag="track_changed"):
    """One of a piece's counters changed, such as its damage or a weapon's ammunition."""

    piece: str
    track: str
    before: int
    after: int
    rule: str


class ConditionGained(Tagged, frozen=True, tag="condition_gained"):
    """A piece gained a condition, or the level or duration of one that it already had changed."""

    piece: str
    condition: str
    rule: str
    level: int | None = None
    until: Moment | None = None
    rounds: int | None = None


class ConditionAged(Tagged, frozen=True, tag="condition_aged"):
    """A timed condition counted down. `rounds` is how many are left."""

    piece: str
    condition: str
    rounds: int


class ConditionLost(Tagged, frozen=True, tag="condition_lost"):
    """One of a piece's conditions ended."""

    piece: str
    condition: str
    rule: str


class FactSet(Tagged, frozen=True, tag="fact_set"):
    """A fact was stored on a piece, or on the table if there is no `piece`."""

    name: str
    fact: Fact
    piece: str | None = None


class FactCleared(Tagged, frozen=True, tag="fact_cleared"):
    """A fact was removed from a piece, or from the table if there is no `piece`."""

    name: str
    piece: str | None = None


class DiceRolled(Tagged, frozen=True, tag="dice_rolled"):
    """Dice were rolled for a `purpose`, such as an attack or damage.

    `source` says whether the server rolled them, someone typed them in, or they came from another tabletop. A server
    roll has a `draw`, from which it can be verified.
    """

    purpose: str
    sides: int
    faces: tuple[int, ...]
    source: Literal["server", "entered", "imported"]
    piece: str | None = None
    draw: Draw | None = None


class DiceKept(Tagged, frozen=True, tag="dice_kept"):
    """Dice from an earlier entry were reused, because the action was redone after a reroll or a ruling."""

    purpose: str
    sides: int
    faces: tuple[int, ...]
    piece: str | None = None


class Die(Value, frozen=True):
    """One die in a roll's result.

    `marks` say what happened to it, such as being dropped. `count` is what it adds to the total, if that is not its
    `value`.
    """

    value: int
    marks: tuple[str, ...] = ()
    count: int | None = None


class DiceTerm(Value, frozen=True):
    """One group of dice in a roll's result, such as `4d6kh3`. `sides` is F for Fate dice and c for coins."""

    expr: str
    sides: int | str
    dice: tuple[Die, ...]
    total: int


class RollTotalled(Tagged, frozen=True, tag="roll_totalled"):
    """The dice that were just rolled were added up.

    The roll belongs to a `piece` or a `seat`, or was made `by` someone on another tabletop. A plain sum such as `2d6+1`
    has no `dialect` and no `terms`. A total with decimals is stored as text. If there is a `fault`, the roll could not
    be completed and the total means nothing.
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
    """A message from another tabletop was copied in by `seat`, and cannot be verified. Its rolls follow it."""

    origin: str
    who: str
    seat: str
    text: str = ""
    time: str = ""


class ModifierApplied(Tagged, frozen=True, tag="modifier_applied"):
    """A bonus or penalty was listed for a check. If it does not count, `suppressed` gives the reason."""

    check: str
    rule: str
    value: int
    label: Prose = ""
    suppressed: Prose | None = None


class CheckResolved(Tagged, frozen=True, tag="check_resolved"):
    """A piece's check succeeded or failed.

    - `base` is the number before modifiers, `label` says where it came from, and `value` is the number after modifiers.
    - `score` is how well the roll went, such as degrees of success or hits. `rule` is the rule for reading the dice.
    - `against` is the opposing piece, if any.
    - `needs` is the score needed to succeed. It is left out if it is secret.
    - `limit` is the highest score allowed.
    - `critical` is the roll at or above which the dice succeed regardless of the score.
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
    """The score that the preceding check needed was secret, and was told to the seats that may know it."""

    piece: str
    needs: int


class DamageStepped(Tagged, frozen=True, tag="damage_stepped"):
    """One step of a hit's damage was worked out, such as adding the roll or subtracting armour.

    `piece` is the target. `step` counts from 0, `value` is this step's change, and `total` is the damage so far.
    """

    piece: str
    step: int
    rule: str
    value: int
    total: int
    label: Prose = ""


class OutcomeTold(Tagged, frozen=True, tag="outcome_told"):
    """Something happened to a piece, such as a hit or a jam.

    `outcome` is a short id for programs. `text` describes it for people, and is shown after the piece's name.
    """

    piece: str
    outcome: str
    text: Prose
    rule: str
    against: str | None = None


class TableTold(Tagged, frozen=True, tag="table_told"):
    """Something happened to the table as a whole, such as a change of weather or a victory."""

    outcome: str
    text: Prose
    rule: str


class CombatStarted(Tagged, frozen=True, tag="combat_started"):
    """A combat started."""


class OrderSet(Tagged, frozen=True, tag="order_set"):
    """The turn order was set or changed."""

    order: tuple[str, ...]


class TurnStarted(Tagged, frozen=True, tag="turn_started"):
    """A turn started for the pieces in `acting`. `phase` is the game's name for this part of the round."""

    round: int
    acting: tuple[str, ...]
    phase: str = ""


class CombatEnded(Tagged, frozen=True, tag="combat_ended"):
    """The combat ended."""


class PromptOpened(Tagged, frozen=True, tag="prompt_opened"):
    """A piece's owner was asked to make a choice. The pieces in `holds` must wait for the answer."""

    prompt: str
    piece: str
    question: Prose
    choices: tuple[str, ...]
    default: str
    holds: tuple[str, ...]


class StepSaved(Tagged, frozen=True, tag="step_saved"):
    """The rest of an action was saved until its prompt is answered. Only the GM sees this."""

    prompt: str
    step: Step


class PromptClosed(Tagged, frozen=True, tag="prompt_closed"):
    """A prompt was answered by `seat`. If there is no `choice`, it was cancelled."""

    prompt: str
    piece: str
    seat: str
    choice: str | None = None


class ProposalCarried(Tagged, frozen=True, tag="proposal_carried"):
    """A proposal was accepted. The rest of the entry is the result of its command, run as if the GM sent it."""

    proposal: int
    command: JsonObject


class Disputed(Tagged, frozen=True, tag="disputed"):
    """A seat asked for a ruling on entry `seq`. `asks` has the fields of the ruling that it would like, if it said."""

    seq: int
    seat: str
    reason: str = ""
    asks: JsonObject = {}


class Noted(Tagged, frozen=True, tag="noted"):
    """A seat put some words on the record, alone or about entry `seq`."""

    seat: str
    text: str
    seq: int | None = None


class Ruled(Tagged, frozen=True, tag="ruled"):
    """The GM ruled on entry `seq`.

    - `entries` are all the entries of the action that `seq` belongs to. Their disputes are now settled.
    - `fell` lists the entries that no longer count, `restored` those that count again, and `changed` those that now
      have a different result.
    - `rules` is the version of the rules that decided entry `seq`, if it differs from the ruling's own.

    If `entries` is empty, the ruling was about a secret entry, and this event only reports its effect on public
    entries. `seq` is then the first of those.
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
    """Dice from an earlier entry that a ruling reused.

    They were roll number `index`, counting from 0, of those that entry `seq` made for this purpose and piece.
    """

    seq: int
    purpose: str
    sides: int
    index: int
    faces: tuple[int, ...]
    piece: str | None = None


class Amended(Tagged, frozen=True, tag="amended"):
    """A ruling was applied by re-running play from entry `start`. This has the details that later rulings need.

    - `entries` are the entries that were ruled on. They were taken back if `void` is set.
    - `changes`, `options`, `choices` and `future` are as in the engine's `Decision`.
    - `withdraws` is the entry of an earlier ruling that this one takes back.
    - `keeps_turns` says whether later commands stayed in the turns that they were sent in.
    - `fell` and `restored` are as in `Ruled`, and `dice` are the rolls that were reused.
    - `inserted` is a command to decide just before entry `before`. Its dice are filed under the ruling's entry.
    """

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
    inserted: JsonObject = {}
    before: int = 0


Result = (
    ModifierApplied | DiceRolled | DiceKept | CheckResolved | NeedsTold | RollTotalled | DamageStepped | OutcomeTold
    | TrackChanged | ConditionGained | ConditionLost | PieceMoved
)  # fmt: skip


class Retold(Tagged, frozen=True, tag="retold"):
    """How entry `seq` goes after a ruling. These `events` only tell it, and do not change the table.

    A ruling can have several of these for one entry, for different audiences. Read them one after another.
    """

    seq: int
    events: tuple[Result, ...]


class EntryFell(Tagged, frozen=True, tag="entry_fell"):
    """A ruling made the command in entry `seq` illegal, so that entry no longer counts."""

    seq: int
    reason: Prose


class Forgotten(Tagged, frozen=True, tag="forgotten"):
    """Something is unset, such as an option or a track. It was removed, or a ruling took back the entry that set it."""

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
    | Noted
    | Retold
)
