"""The command that hands an item to another piece."""

from itertools import chain, count
from typing import Any

from rollwright.engine.base.core_rules import HAND_OVER
from rollwright.engine.base.fields import Name
from rollwright.engine.base.parsing import stored
from rollwright.engine.base.refusal import illegal, unknown
from rollwright.engine.decide.action import Action
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.mechanics.catalogue import Catalogue
from rollwright.engine.state.sheets import Sheet
from rollwright.events.catalogue import SheetSet


class Give(Action, frozen=True, kw_only=True, tag="give"):
    """Hand an item `to` another piece. It keeps its ammunition and conditions, such as a jam.

    `rename` gives it a new id. If the other piece already has an item with that id, a number is added, as in `knife_2`.
    """

    item: Name
    to: Name
    rename: Name | None = None

    def act(self, table: Referee, actor: Piece[Any]) -> None:
        field, receiver, name = system_of(table).items, table.find(self.to, Sheet), self.rename or self.item
        items, receiver_items = stored(actor.sheet).get(field, {}), stored(receiver.sheet).get(field)
        if self.item not in items:
            raise unknown("item", self.item, items, "item")
        if receiver is actor or receiver_items is None:
            raise illegal(HAND_OVER, f"{receiver.name} cannot take it; give it to another piece that can carry items")
        system_of(table).by_hand.giving(actor)
        system_of(table).by_hand.receiving(receiver, actor)
        item = items[self.item]
        stacked = receiver_items.get(name) == item and system_of(table).by_hand.stacks(item)
        if not stacked:
            # Number a duplicate id, because refusing it would reveal what is on a sheet that the sender cannot see.
            name = next(each for each in chain([name], (f"{name}_{n}" for n in count(2))) if each not in receiver_items)
            for piece, change in ((actor, {self.item: None}), (receiver, {name: item})):
                sheet = Catalogue(table).sheet({field: change}, piece.state.sheet)
                table.emit(piece.sheet_audience, SheetSet(piece.id, sheet))
        for track, value in sorted(actor.state.tracks.items()):
            if (split := track.partition(":"))[2] == self.item:
                actor.set_track(track, 0, HAND_OVER)
                already_held = receiver.track(f"{split[0]}:{name}") if stacked else 0
                receiver.set_track(f"{split[0]}:{name}", value + already_held, HAND_OVER)
        for condition, held in sorted(actor.state.conditions.items()):
            if (split := condition.partition(":"))[2] == self.item:
                actor.lose(condition, HAND_OVER)
                receiver.gain(f"{split[0]}:{name}", HAND_OVER, held.level, held.until, held.rounds)
        actor.tell("gave", "hands something to", HAND_OVER, receiver)
