"""The queries about an uploaded file that is not a log."""

import msgspec

from rollwright.adapters.files.character_files import convert
from rollwright.adapters.files.reimport import update_piece
from rollwright.adapters.protocol.queries.asker import Asker, Query
from rollwright.engine.base.fields import Name, Text
from rollwright.engine.registry import load_system
from rollwright.engine.state.view import view
from rollwright.events.canonical import JsonObject


class Parse(Query, frozen=True, tag="parse"):
    """Parse the uploaded file as YAML, or as JSON if `name` ends in .json."""

    name: Text


class Convert(Query, frozen=True, tag="convert"):
    """Turn the uploaded character file into pieces. With `piece`, work out how to update that piece from it."""

    piece: Name | None = None

    def ask_with(self, asker: Asker | None, data: bytes) -> JsonObject:
        conversion = convert(data)
        result: JsonObject = msgspec.to_builtins(conversion)
        if asker is None:
            return result
        state = asker.log.state
        pieces = view(state, asker.seat, asker.system)["pieces"]
        if self.piece is None:
            return result | {"command": conversion.load_command(state.system, pieces)}
        return result | update_piece(load_system(state.system), pieces, self.piece, conversion)._asdict()
