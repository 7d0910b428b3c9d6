"""The command that loads prepared content, such as a table file."""

from rollwright.engine.abilities.definitions import Ability
from rollwright.engine.base.fields import Name
from rollwright.engine.base.refusal import within
from rollwright.engine.commands.house_rules import AddRule, add_abilities
from rollwright.engine.commands.pieces import AddPiece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.mechanics.catalogue import Catalogue
from rollwright.engine.mechanics.table_data import replace_data
from rollwright.engine.mechanics.warnings import warn_of_idle_rules, warn_of_unapplied_entries
from rollwright.events.canonical import JsonObject


class Load(Command, frozen=True, tag="load"):
    """Load prepared content: items (`armoury`), sheets (`roster`), abilities, house rules, pieces and game data.

    If any part has a mistake, nothing is loaded.
    """

    gm_only = True

    armoury: dict[Name, JsonObject | Name] = {}
    roster: dict[Name, JsonObject | Name] = {}
    rules: tuple[AddRule, ...] = ()
    pieces: tuple[AddPiece, ...] = ()
    data: JsonObject = {}
    abilities: dict[Name, Ability] = {}

    def decide(self, table: Referee) -> None:
        if self.data:
            with within("data"):
                replace_data(table, self.data)
        Catalogue(table).define(armoury=self.armoury, roster=self.roster)
        with within("abilities"):
            added = add_abilities(table, self.abilities)
        for index, rule in enumerate(self.rules):
            with within("rules", index):
                added.append(rule.add(table))
        warn_of_unapplied_entries(table, self.roster, self.armoury)
        for index, piece in enumerate(self.pieces):
            with within("pieces", index):
                piece.decide(table)
        warn_of_idle_rules(table, added)
