"""The rules and options that every game shares."""

from rollwright.engine.base.rules import Change, Origin, Rule

_OURS = Origin.DEFAULT

STARTING_VALUE = Rule(
    "core.starting-value", "Starting value", "A track starts at the value that the piece's sheet gives.", _OURS
)
RANGE_WARNING = Change(2, "The GM is warned when a track is set outside its usual range.")
BY_HAND = Rule(
    "core.gm", "Set by the GM", "The GM may set any track or condition at any time.", _OURS, changes=(RANGE_WARNING,)
)
FOLLOWS_SHEET = Rule(
    "core.follows-sheet",
    "Follows the sheet",
    "When a number on a sheet is raised, its track rises by as much. When it is lowered, the track is capped at it. "
    "A track goes when the sheet no longer has it.",
    _OURS,
)
OWN_SHEETS = Rule(
    "core.own-sheets",
    "Players edit their sheets",
    "A player's new character or change to a sheet applies at once. If this is off, it goes to the GM as a proposal. "
    "Notes never need approval.",
    _OURS,
    values=(False, True),
)
SEATS = Rule(
    "core.seats",
    "Table and seats",
    "The GM names the table and its seats. A retired seat sends no commands, and its pieces go to the GM.",
    _OURS,
)
LOAN = Rule("core.loan", "Lent character", "A lent character goes back to its owner when the session ends.", _OURS)
EXPERIENCE = Rule(
    "core.experience",
    "Experience",
    "The GM awards experience, and its owner spends it. Each award and purchase is recorded with its reason.",
    _OURS,
)
REFILL = Rule("core.refill", "Refill", "The GM may refill the points that a game gives back for each session.", _OURS)
MODIFIERS_COUNT = Change(
    2,
    "A one-off modifier to the `damage` command is no longer dropped, and the GM is told of any that was not used.",
    was="A bonus or penalty that the GM gives to a single check, with a label that says why.",
)
CALLED_MODIFIER = Rule(
    "core.modifier",
    "One-off modifier",
    "A bonus or penalty that the GM gives to a single check or to its damage, with a label that says why.",
    _OURS,
    changes=(MODIFIERS_COUNT,),
)
BOOK_SPELLINGS = Change(2, "An ability applies in any spelling, and a name that no rule reads is reported.")
ABILITIES = Rule(
    "core.abilities",
    "Abilities",
    "A talent, trait, quality or piece of gear applies to the piece or the weapon that lists it, and counts once. A "
    "name that no rule reads is kept on the sheet and listed as unapplied.",
    _OURS,
    changes=(BOOK_SPELLINGS,),
)
EXPIRY = Rule(
    "core.expiry",
    "Time is up",
    "A timed condition counts down on its piece's turns. Outside combat, each action by the piece counts as a turn.",
    _OURS,
)
SHARED_TURNS = Change(
    2,
    "In a turn that several seats share, a player ends it only for their own pieces.",
    was="In combat a piece acts on its own turn. The GM may make a piece act out of turn, and the log shows it.",
)
TURN_ORDER = Rule(
    "core.turn-order",
    "Turn order",
    "In combat a piece acts on its own turn. The GM may make a piece act out of turn, and the log shows it. A shared "
    "turn goes on until every player in it has ended it, or the GM does.",
    _OURS,
    changes=(SHARED_TURNS,),
)
PROMPT = Rule(
    "core.prompt",
    "Waiting for an answer",
    "Until a prompt is answered, the pieces involved cannot act and the turn cannot end.",
    _OURS,
)
NAMES_SENDER = Change(2, "When a game rolls or answers in the GM's name, the log names the seat whose dice it used.")
SESSION = Rule(
    "core.session",
    "Sessions",
    "One session is open at a time. Its dice are fixed by seeds chosen at the start. When it ends, the seed of the "
    "public rolls is revealed so that anyone can check them.",
    _OURS,
    changes=(NAMES_SENDER,),
)
ENTERED_DICE = Rule(
    "core.entered-dice",
    "Physical dice",
    "Who may type in the faces of real dice: only the GM, everyone, or nobody.",
    _OURS,
    values=("gm", "all", "none"),
)
MARKED_FAILURES = Change(
    2,
    "In Foundry's notation, `df` and `sf` take every die that `cf` marked as a failure, and no longer those that it "
    "did not mark.",
)
DIALECT = Rule(
    "core.dialect",
    "Dice notation",
    "Which dice notation a roll uses if it does not name one: Foundry's or Roll20's. With both, a roll must mean the "
    "same in each.",
    _OURS,
    values=("both", "foundry", "roll20"),
    changes=(MARKED_FAILURES,),
)
OPEN_TABLE = Rule(
    "core.open-table",
    "Open table",
    "Players see the sheets, tracks and rolls of all the GM's pieces that are not hidden.",
    _OURS,
    values=(False, True),
)
SURPRISE = Rule(
    "core.surprise", "Surprise", "Surprised pieces miss the first round, unless the game has its own rule.", _OURS
)
GROUP = Rule(
    "core.group",
    "Groups",
    "A command given to a group is carried out by each member in turn. Members that cannot do it are skipped. "
    "The group `party` is every player's character.",
    _OURS,
)
HAND_OVER = Rule(
    "core.hand-over",
    "Handing over",
    "An item that is handed over stays as it was, whether loaded, empty or jammed.",
    _OURS,
)
NO_GM = Rule(
    "core.no-gm",
    "No GM",
    "The table has no GM and no secrets. Anything that only a GM could do needs every player to agree.",
    _OURS,
    values=(False, True),
)
PROPOSAL = Rule(
    "core.proposal",
    "Proposals",
    "A player may propose any command. Once the GM agrees, it is carried out as if the GM had sent it. At a table "
    "with no GM, every player must agree.",
    _OURS,
)
TABLE_DATA = Rule(
    "core.table-data", "Custom game data", "A table may replace the numbers in a game's data with its own.", _OURS
)
RETELLS = Change(2, "A ruling records how each entry that it changes now goes, and can insert a forgotten command.")
RULING = Rule(
    "core.ruling",
    "Ruling",
    "The GM may uphold, amend or void an entry. Everything since that entry is re-run with the same dice, and the "
    "table is corrected to match. Nothing is erased from the log.",
    _OURS,
    changes=(RETELLS,),
)
RELEASE = Rule(
    "core.release", "Release", "The GM may let every player see a finished session, including its secrets.", _OURS
)

SECRET_LANES = Change(
    2,
    "Secret rolls are numbered separately for each audience, so roll numbers do not reveal rolls that you cannot see.",
)
SECRET_PROMPTS = Change(
    2, "A hidden piece's prompts are numbered separately, and no longer block a player who cannot see them."
)
SECRET_FACES = Change(2, "Dice that a player types in are not used up on a hidden piece that their action affects.")
COPY_WARNING = Change(2, "The GM is warned when the numbers of new copies skip those of hidden pieces.")
HIDDEN = Rule(
    "core.hidden",
    "Hidden pieces",
    "A player is told nothing about a hidden piece, and sees the same numbers and ids as if it were not there.",
    _OURS,
    changes=(SECRET_LANES, SECRET_PROMPTS, SECRET_FACES, COPY_WARNING),
)
