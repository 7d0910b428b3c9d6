"""The command that loads prepared content, such as a table file."""

from rollwright.engine.base.fields import Name
from rollwright.engine.base.refusal import within
from rollwright.engine.commands.house_rules import AddRule
from rollwright.engine.commands.pieces import AddPiece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.mechanics.catalogue import Catalogue
from rollwright.engine.mechanics.table_data import replace_data
from rollwright.events.canonical import JsonObject


class Load(Command, frozen=True, tag="load"):
    """Load prepared content: items (`armoury`), sheets (`roster`), house rules, pieces and changes to the game's data.

    If any part has a mistake, nothing is loaded.
    """

    gm_only = True

    armoury: dict[Name, JsonObject | Name] = {}
    roster: dict[Name, JsonObject | Name] = {}
    rules: tuple[AddRule, ...] = ()
    pieces: tuple[AddPiece, ...] = ()
    data: JsonObject = {}

    def decide(self, table: Referee) -> None:
        if self.data:
            with within("data"):
                replace_data(table, self.data)
        Catalogue(table).define(armoury=self.armoury, roster=self.roster)
        for field, commands in (("rules", self.rules), ("pieces", self.pieces)):
            for index, command in enumerate(commands):
                with within(field, index):
                    command.decide(table)
