"""The command by which players create and edit their own characters."""

from rollwright.engine.base.core_rules import OWN_SHEETS
from rollwright.engine.base.fields import Name
from rollwright.engine.base.json_values import difference
from rollwright.engine.base.parsing import stored
from rollwright.engine.base.refusal import Code, Refusal, illegal, invalid, within
from rollwright.engine.commands.encounters import free_id
from rollwright.engine.commands.proposals import Propose
from rollwright.engine.decide.as_gm import as_the_gm
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.mechanics.catalogue import Catalogue
from rollwright.engine.mechanics.reveal import free_hidden_ids
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject

NOTES = "notes"


class SaveSheet(Command, frozen=True, tag="save_sheet"):
    """Change the `sheet` or the `name` of your own `piece`, or leave out the piece to create a character.

    It goes to the GM as a proposal, unless the table lets players edit their sheets. Notes always apply at once. Only
    the GM can give an `owner`.
    """

    sheet: JsonObject | Name = {}
    piece: Name | None = None
    name: Name | None = None
    owner: Name | None = None

    def decide(self, table: Referee) -> None:
        if self.owner not in (None, table.seat) and table.seat != GM:
            raise Refusal(Code.FORBIDDEN, "only the GM may create a character for another seat")
        if self.piece:
            self._edit(table, self.piece)
        else:
            self._create(table)

    def _create(self, table: Referee) -> None:
        if not (self.name and self.name.strip()):
            raise invalid("give the character a name", "name")
        new = {"name": self.name, "sheet": self._complete(table, None), "owner": self.owner or table.seat}
        if _needs_approval(table):
            Propose({"type": "save_sheet"} | new).decide(table)
            return
        # Choose among the ids that every player can see, so that the choice does not reveal a hidden piece.
        key = free_id(self.name, {each.id for each in table.pieces() if not each.hidden})
        free_hidden_ids(table, [key])
        as_the_gm(table, {"type": "add_piece", "id": key} | new)

    def _edit(self, table: Referee, key: str) -> None:
        piece = table.controlled(key)
        old = stored(piece.sheet)
        changes = difference(old, stored(system_of(table).parse_sheet(self._complete(table, piece.state.sheet))))
        if "kind" in changes:
            raise invalid("a piece's kind cannot be changed; create another", "sheet", "kind")
        renamed = {} if self.name in (None, piece.name) else {"name": self.name}
        if not (changes or renamed):
            raise invalid("nothing on the sheet has changed")
        edit = {"type": "edit_piece", "id": key, "follow_tracks": True}
        if not _needs_approval(table):
            as_the_gm(table, edit | renamed | {"sheet": changes})
        elif not renamed and changes.keys() == {NOTES}:
            as_the_gm(table, edit | {"sheet": changes})
        elif piece.hidden:
            raise illegal(OWN_SHEETS, f"A proposal would show everyone that {piece.name} is here; ask the GM instead")
        else:
            Propose(edit | renamed | {"sheet": changes}).decide(table)

    def _complete(self, table: Referee, old: JsonObject | None) -> JsonObject:
        with within("sheet"):
            return Catalogue(table, public=table.seat != GM).sheet(self.sheet, old)


def _needs_approval(table: Referee) -> bool:
    return table.seat != GM and not table.option(OWN_SHEETS)
