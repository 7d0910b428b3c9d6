"""Size limits for commands and tables. A command that exceeds one is refused as `too_large` or `invalid`."""

MAX_NESTING = 32
MAX_VALUES = 20_000
MAX_COMMAND_BYTES = 256 * 1024
MAX_SHEET_BYTES = 64 * 1024
MAX_NUMBER = 10**9
MAX_NAME = 100
MAX_TEXT = 500
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_MODIFIERS = 50
MAX_PLAYERS = 100
MAX_PIECES = 1_000
MAX_PER_PIECE = 200  # tracks, and also conditions
REMEMBERED_COMMANDS = 1_000  # request ids kept for each seat, to recognise retries
MAX_RULES = 200
MAX_DEFINED = 2_000  # sheets and items in a table's own roster and armoury
MAX_COPIES = 100
MAX_GROUP = 200
MAX_PROPOSALS = 10
MAX_DISPUTES = 20
MAX_LOOK_BACK = 20_000
MAX_EXPECTED_DICE = 2_000
MAX_DRAWN_DICE = 4_000
MAX_ROLL_NESTING = 100
MAX_TOTAL = 10**15
MAX_MESSAGE = 50_000
