"""The commands that every game has. A game adds its own in `System.commands`.

- `table` and `seats`: options, sessions, seats, names and lent characters.
- `own_sheets`, `encounters` and `between_sessions`: players' sheets, saved groups and experience.
- `pieces`, `items` and `gm_edits`: adding and editing pieces, handing over items, and the GM's damage and healing.
- `turns` and `prompts`: running a combat and answering prompts.
- `roll`: dice rolls outside the game's rules.
- `house_rules` and `load`: adding house rules, abilities and prepared content.
- `proposals` and `rulings`: asking the GM for something, disputes, rulings and undo.

A command's docstring is shown to players as its help, in the web page's forms and in the JSON Schema.
"""

from collections.abc import Mapping

from rollwright.engine.base.parsing import by_tag, parse_typed, tagged
from rollwright.engine.commands.between_sessions import Award, Refill, Spend
from rollwright.engine.commands.encounters import Forget, MoveGroup, PlaceEncounter, SaveEncounter
from rollwright.engine.commands.gm_edits import DealDamage, Heal, Rest, SetCondition, SetTrack
from rollwright.engine.commands.house_rules import AddRule, RemoveRule
from rollwright.engine.commands.items import Give
from rollwright.engine.commands.load import Load
from rollwright.engine.commands.own_sheets import SaveSheet
from rollwright.engine.commands.pieces import AddPiece, EditPiece, RemovePiece
from rollwright.engine.commands.prompts import Answer, CancelPrompt
from rollwright.engine.commands.proposals import Agree, Propose, Reject
from rollwright.engine.commands.roll import Record, Roll
from rollwright.engine.commands.rulings import Dispute, Note, Release, Ruling, Undo
from rollwright.engine.commands.seats import EditSeat, EditTable, Lend
from rollwright.engine.commands.table import AddSeat, EndSession, SetOption, StartSession, TitleSession
from rollwright.engine.commands.turns import EndCombat, EndTurn, StartCombat
from rollwright.engine.decide.referee import Command, CommandParser
from rollwright.engine.decide.system import System

CORE_COMMANDS: tuple[type[Command], ...] = (
    Roll,
    Record,
    AddPiece,
    EditPiece,
    RemovePiece,
    SetTrack,
    SetCondition,
    DealDamage,
    Heal,
    Rest,
    Give,
    SetOption,
    AddRule,
    Load,
    Answer,
    CancelPrompt,
    StartCombat,
    EndTurn,
    EndCombat,
    StartSession,
    EndSession,
    AddSeat,
    Propose,
    Agree,
    Reject,
    Dispute,
    Undo,
    Ruling,
    Release,
    SaveSheet,
    RemoveRule,
    MoveGroup,
    SaveEncounter,
    PlaceEncounter,
    Forget,
    Award,
    Spend,
    Refill,
    Lend,
    EditTable,
    EditSeat,
    TitleSession,
    Note,
)


def commands_of(system: System) -> Mapping[str, type[Command]]:
    """Every command by its tag. A game's own wins, as it may be older than the core's command of that name."""
    return by_tag((*CORE_COMMANDS, *system.commands))


def command_parser(system: System) -> CommandParser:
    """A function that parses any core or game command, as a person typed it."""
    kinds = commands_of(system)
    return lambda command: parse_typed(command, tagged(command, kinds, "type", "command"))
