"""What the actors of every Foundry system share: their items and their Active Effects."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from operator import add, mul
from typing import NamedTuple

from rollwright.engine.importing.nodes import FileNode

# How a change combines with a value, by its mode. Foundry names the modes from version 14 and numbers them before.
_MODES: dict[str, Callable[[int, int], int]] = {
    mode: combine
    for modes, combine in (
        ("0 2 custom add", add),
        ("1 multiply", mul),
        ("3 downgrade", min),
        ("4 upgrade", max),
        ("5 override", lambda _, new: new),
        ("subtract", lambda old, amount: old - amount),
    )
    for mode in modes.split()
}
_LARGEST = 10**6


class FoundryItem(NamedTuple):
    """One of an actor's items. `system` has its fields, and `node` is the whole item."""

    type: str
    name: str
    system: FileNode
    node: FileNode

    @classmethod
    def of(cls, node: FileNode) -> "FoundryItem":
        return cls(node["type"].text(), node["name"].text(), node.first("system", "data"), node)


class FoundryActor:
    """An exported actor. A file holds only stored values, so use `changed` to apply the actor's effects to one.

    `in_use` says whether the effects of an item count, for a system in which items can be taken off.
    """

    def __init__(self, file: FileNode, in_use: Callable[[FoundryItem], bool] = lambda _: True) -> None:
        self.type, self.name, self.system, _ = FoundryItem.of(file)
        self.system_id = file.first(
            "_stats.systemId", "_stats.exportSource.systemId", "flags.exportSource.system"
        ).text()
        self.items = [FoundryItem.of(each) for each in file["items"].all()]
        self._changes = defaultdict[str, list[tuple[str, FileNode]]](list)
        self._unused = dict[tuple[str, str], None]()
        carried = (each for item in self.items if in_use(item) for each in item.node["effects"].all())
        for effect in (*file["effects"].all(), *(each for each in carried if each["transfer"].flag(True))):
            self._add_effect(effect)

    def _add_effect(self, effect: FileNode) -> None:
        if effect["disabled"].flag():
            return
        name = effect.first("name", "label").text()
        lasts = not effect.first("statuses", "duration.seconds", "duration.rounds", "duration.turns", "duration.value")
        for change in effect.first("changes", "system.changes").all():
            key = change["key"].text().partition(".")[2]
            self._unused[name, key] = None
            if lasts:
                self._changes[key].append((name, change))

    def items_of(self, *types: str) -> list[FoundryItem]:
        return [item for item in self.items if item.type in types]

    def changed(self, value: int, *paths: str) -> int:
        """A value after the lasting effects that change any of these paths under `system`."""
        for path in paths:
            for name, change in self._changes.get(path, ()):
                combine, amount = _MODES.get(change.first("mode", "type").text() or "add"), change["value"]
                if combine and amount.text().lstrip("+-").isdecimal():
                    value = max(-_LARGEST, min(combine(value, amount.number()), _LARGEST))
                    self._unused.pop((name, path), None)
        return value

    def unused_effects(self) -> Iterator[str]:
        """The names of the effects with a change that `changed` has not applied. These include all temporary ones."""
        return (name for name, _ in self._unused)
