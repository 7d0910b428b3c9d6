"""Scripts: files that set up a new table and list commands to run on it, without a server."""

import secrets
from collections.abc import Iterator
from hashlib import shake_256
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from rollwright.adapters.clock import now
from rollwright.adapters.files.documents import Document, read_document
from rollwright.adapters.files.table_files import load_command
from rollwright.engine.base.fields import Name
from rollwright.engine.base.parsing import parse, parse_typed
from rollwright.engine.base.refusal import Refusal, invalid
from rollwright.engine.registry import load_system
from rollwright.engine.state.dice import Random
from rollwright.engine.table import Request, Table
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Entry
from rollwright.replays import Folded, fold
from rollwright.replays.history import InMemoryHistory
from rollwright.replays.rulings.service import LogRulings


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of a script file.

    Each step is a command, and may also have `seat` and `dice` fields. `include` lists table files to load first,
    relative to the script. `about` is a note for the reader.
    """

    system: Name
    players: tuple[Name, ...] | None = None
    options: dict[Name, Any] | None = None
    seed: int | str | None = None
    include: Annotated[tuple[str, ...], Meta(max_length=100)] = ()
    steps: tuple[JsonObject, ...] | None = None
    about: str = ""


def seeded_random(seed: int | str) -> Random:
    calls = count()
    return lambda size: shake_256(f"{seed}\n{next(calls)}".encode()).digest(size)


class Playthrough:
    """One run of a script. `table` and `entries` reflect the steps run so far.

    Set `live` if people will go on playing at the table. The script's seed is then ignored, and the default rule on
    entering physical dice applies.
    """

    def __init__(self, document: Document, live: bool = False, table_id: str | None = None) -> None:
        self._document = document
        try:
            self.script = script = parse_typed(document.value, Script)
            self._seeded = script.seed is not None and not live
            self._random = secrets.token_bytes if script.seed is None or live else seeded_random(script.seed)
            options = ({} if live else {"core.entered-dice": "all"}) | (script.options or {})
            try:
                system = load_system(script.system)
            except Refusal as refusal:
                raise invalid(refusal.message, "system") from None
            self.table, first = Table.create(
                system,
                table_id or self._random(6).hex(),
                script.players or (),
                options,
                self._random,
                self._now(),
                self._seeded,
            )
        except Refusal as refusal:
            raise document.placed(refusal) from None
        self.entries = [first]
        self._history = InMemoryHistory.of(fold([first]))
        for name in script.include:
            included = read_document(Path(document.name).parent / name)
            command = load_command(included)
            try:
                self._submit(command)
            except Refusal as refusal:
                raise included.placed(refusal) from None

    def steps(self) -> Iterator[Entry | Refusal]:
        """Run each step, yielding its entry or its refusal. A refusal does not stop the later steps."""
        for index, step in enumerate(self.script.steps or ()):
            try:
                yield self._submit(dict(step))
            except Refusal as refusal:
                yield self._document.placed(refusal, "steps", index)

    def _submit(self, command: JsonObject) -> Entry:
        seat, dice = parse(command.pop("seat", GM), Name, "seat"), command.pop("dice", None)
        request = Request(seat, self._random(8).hex(), command, {} if dice is None else dice)
        before = self.table
        if before.seeds:
            self._history.seeds[before.state.sessions] = before.seeds.sealed
        self.table, entry = before.submit(request, self._random, self._now(), LogRulings(self._history))
        self._history.add(Folded(before.state, entry, self.table.state))
        self.entries.append(entry)
        return entry

    def _now(self) -> str:
        return "" if self._seeded else now()
