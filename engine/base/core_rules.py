"""The rules and options that every game shares."""

from rollwright.engine.base.rules import Change, Origin, Rule

_OURS = Origin.DEFAULT

STARTING_VALUE = Rule("core.starting-value", "Starting value", "A track starts where the sheet says.", _OURS)
BY_HAND = Rule("core.gm", "Set by the GM", "The GM may set any track or condition at any time.", _OURS)
CALLED_MODIFIER = Rule(
    "core.modifier",
    "One-off modifier",
    "A labelled bonus or penalty that the GM calls out for a check.",
    _OURS,
)
EXPIRY = Rule(
    "core.expiry",
    "Time is up",
    "A timed condition counts down with its piece's turns. Outside combat, each of its actions is a turn.",
    _OURS,
)
TURN_ORDER = Rule(
    "core.turn-order",
    "Turn order",
    "In combat a piece acts on its own turn. The GM may act out of turn, and the log shows it.",
    _OURS,
)
PROMPT = Rule(
    "core.prompt",
    "Waiting for an answer",
    "While a choice is open, the pieces that it holds do nothing and the turn cannot end.",
    _OURS,
)
NAMES_SENDER = Change(2, "When a game rolls or answers in the GM's name, the log names the seat whose dice it used.")
SESSION = Rule(
    "core.session",
    "Sessions",
    "One session is open at a time. It commits to its dice first and reveals the open ones at the end.",
    _OURS,
    changes=(NAMES_SENDER,),
)
ENTERED_DICE = Rule(
    "core.entered-dice",
    "Physical dice",
    "Who may type in the faces of real dice: the GM, all seats or none.",
    _OURS,
    values=("gm", "all", "none"),
)
DIALECT = Rule(
    "core.dialect",
    "Dice notation",
    "Whose notation a free roll is in, unless it says. With both, it must mean the same in Foundry and in Roll20.",
    _OURS,
    values=("both", "foundry", "roll20"),
)
OPEN_TABLE = Rule(
    "core.open-table",
    "Open table",
    "Players see the sheets, tracks and rolls of all the GM's pieces that are not hidden.",
    _OURS,
    values=(False, True),
)
SURPRISE = Rule(
    "core.surprise", "Surprise", "The surprised miss the first round, unless the game has a rule of its own.", _OURS
)
GROUP = Rule(
    "core.group",
    "Groups",
    "A command for a group is made for each member in turn, leaving out those that cannot take part.",
    _OURS,
)
HAND_OVER = Rule("core.hand-over", "Handing over", "An item changes hands as it is: loaded, empty or jammed.", _OURS)
NO_GM = Rule(
    "core.no-gm",
    "No GM",
    "The table is open and has no secrets, and what would need the GM needs every player to agree.",
    _OURS,
    values=(False, True),
)
PROPOSAL = Rule(
    "core.proposal",
    "Proposals",
    "A player may propose any command. It is carried out as the GM's once the GM agrees, or with no GM, every player.",
    _OURS,
)
TABLE_DATA = Rule(
    "core.table-data", "The table's own figures", "A table may replace a game's data with its own.", _OURS
)
RULING = Rule(
    "core.ruling",
    "Ruling",
    "The GM may uphold, amend or void an entry. Play since then is decided again with the same dice, and the table is "
    "corrected to match. Nothing is erased.",
    _OURS,
)
RELEASE = Rule("core.release", "Release", "The GM may open finished sessions to every seat, secrets and all.", _OURS)

SECRET_LANES = Change(
    2, "Secret rolls are numbered apart for each audience, so no number counts a roll that you cannot see."
)
SECRET_PROMPTS = Change(
    2, "A hidden piece's prompts have ids of their own, and no longer hold up a player who cannot see them."
)
SECRET_FACES = Change(2, "Dice that a player types in are not used up on a hidden piece that their action catches.")
COPY_WARNING = Change(2, "The GM is warned when the numbers of new copies skip those of hidden pieces.")
HIDDEN = Rule(
    "core.hidden",
    "Hidden pieces",
    "A player is told nothing of a hidden piece, and gets the same numbers and ids as if it were not there.",
    _OURS,
    changes=(SECRET_LANES, SECRET_PROMPTS, SECRET_FACES, COPY_WARNING),
)
