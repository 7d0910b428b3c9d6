"""The queries about a table as it stands: what can be done, and how its pieces and sheets look."""

from typing import Any

from rollwright.adapters.protocol.describe import bars, describe, reach
from rollwright.adapters.protocol.queries.asker import Asker, Query, with_lines
from rollwright.adapters.protocol.upload import UploadedLog
from rollwright.engine.base.core_rules import NO_GM
from rollwright.engine.base.fields import Name, Position, Text
from rollwright.engine.base.refusal import Code, Refusal, invalid
from rollwright.engine.decide.system import System
from rollwright.engine.registry import load_system
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.replays.controls.actions import actions
from rollwright.replays.controls.house_rules import house_rules
from rollwright.replays.controls.sheets import item_for, sheet_for
from rollwright.replays.controls.status import status
from rollwright.replays.explain.preview import preview
from rollwright.replays.history import step_at


class Preview(Query, frozen=True, tag="preview"):
    """Show a command's target numbers and odds without running it."""

    command: JsonObject

    def ask(self, asker: Asker) -> Any:
        if isinstance(asker.log, UploadedLog):
            raise invalid("a preview needs a live table, not an uploaded log")
        return with_lines(preview(load_system(asker.log.state.system), asker.log.state, asker.seat, self.command))


class Bars(Query, frozen=True, tag="bars"):
    """The health bars of the pieces whose sheets the seat may see."""

    def ask(self, asker: Asker) -> Any:
        return bars(asker.system, asker.log.state, asker.seat) if asker.system else {}


class Actions(Query, frozen=True, tag="actions"):
    """What this seat can have a `piece` do now: to a `target`, at a `point`, or to get `to` a position.

    With `before`, the GM gets what it could have done just before that entry.
    """

    piece: Name | None = None
    target: Name | None = None
    to: Position | None = None
    point: Position | None = None
    before: int | None = None

    def ask(self, asker: Asker) -> Any:
        if isinstance(asker.log, UploadedLog):
            raise invalid("only a live table has actions, not an uploaded log")
        if self.before is not None and asker.seat != GM and not asker.log.state.options.get(NO_GM.id):
            raise Refusal(Code.FORBIDDEN, "only the GM may ask for earlier actions; dispute the entry")
        state = asker.log.state if self.before is None else step_at(asker.log, asker.entry(self.before)).before
        found = actions(
            load_system(asker.log.state.system), state, asker.seat, self.piece, self.target, self.to, self.point
        )
        return {"actions": found}


class Status(Query, frozen=True, tag="status"):
    """How the pieces and the table stand, now or after entry `seq`. The GM may ask for another `seat`'s."""

    seq: int | None = None
    seat: Name | None = None

    def ask(self, asker: Asker) -> Any:
        asker = asker.as_seat(self.seat)
        state = asker.state_after(self.seq)
        return status(asker.system or System(state.system, state.system, 0), state, asker.seat_at(self.seq))


class Game(Query, frozen=True, tag="game"):
    """The game's commands, sheets, rules and display names."""

    def ask(self, asker: Asker) -> Any:
        state = asker.log.state
        return describe(asker.system or System(state.system, state.system, 0), state)


class Reach(Query, frozen=True, tag="reach"):
    """The range bands of an `item`, or the piece's own reach if no item is given."""

    piece: Name
    item: Name | None = None

    def ask(self, asker: Asker) -> Any:
        return reach(load_system(asker.log.state.system), asker.log.state, asker.seat, self.piece, self.item)


class Sheet(Query, frozen=True, tag="sheet"):
    """A `piece`'s sheet, now or after entry `seq`, with what its abilities do. `sheet` tries changes, or a new one."""

    piece: Name | None = None
    sheet: JsonObject | Name | None = None
    seq: int | None = None
    seat: Name | None = None

    def ask(self, asker: Asker) -> Any:
        asker = asker.as_seat(self.seat)
        state = asker.state_after(self.seq)
        return sheet_for(load_system(state.system), state, asker.seat_at(self.seq), self.piece, self.sheet)


class Item(Query, frozen=True, tag="item"):
    """An item for a sheet: the armoury's entry with this `name`, or the profile printed in `text`."""

    name: Name | None = None
    text: Text | None = None

    def ask(self, asker: Asker) -> Any:
        return item_for(load_system(asker.log.state.system), asker.log.state, asker.seat, self.name, self.text)


class HouseRules(Query, frozen=True, tag="house_rules"):
    """The table's house rules and abilities as sentences, or those that a `draft` command would add."""

    draft: JsonObject | None = None

    def ask(self, asker: Asker) -> Any:
        return house_rules(load_system(asker.log.state.system), asker.log.state, asker.seat, self.draft)
