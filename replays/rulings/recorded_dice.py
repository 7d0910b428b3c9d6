"""The dice of a range of entries, to be used again by entry, purpose, piece and order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from rollwright.engine.base.parsing import parse
from rollwright.engine.state.dice import MissingDice
from rollwright.events import catalogue as ev
from rollwright.replays.entries import events_of
from rollwright.replays.rulings.entry_range import EntryRange

Faces = tuple[int, ...]


class RollKey(NamedTuple):
    """Which rolls a recorded roll can stand in for."""

    seq: int
    purpose: str
    piece: str | None
    sides: int


NewDice = Callable[[RollKey, int, str], Faces]
"""Gives that many faces for a roll that the log does not have. The last argument is the roll's audience."""


def stop_at_missing_dice(key: RollKey, count: int, audience: str) -> Faces:
    """A `NewDice` that stops the action instead of rolling."""
    raise MissingDice


def middle_faces(key: RollKey, count: int, audience: str) -> Faces:
    """A `NewDice` in which every die shows its middle face."""
    return ((key.sides + 1) // 2,) * count


class RecordedDice:
    """Hands out the recorded faces during one rerun.

    `lent` lists the faces that an entry used beyond its own. A ruling records them, so that a later ruling cannot get
    them rolled again.
    """

    def __init__(self, entry_range: EntryRange, amendments: Iterable[ev.Amended], new_dice: NewDice) -> None:
        self.lent: list[ev.Lent] = []
        self._range, self._new_dice = entry_range, new_dice
        self._rolls: dict[RollKey, dict[int, Faces]] = defaultdict(dict)
        self._used: Counter[RollKey] = Counter()
        self._given: dict[tuple[int, str], Iterator[int]] = {}
        self._swapped: dict[int, set[str]] = defaultdict(set)
        for seq in entry_range.commands:
            for dice in (each for each in entry_range[seq].entry.events() if isinstance(each, ev.DiceRolled)):
                rolls = self._rolls[RollKey(seq, dice.purpose, dice.piece, dice.sides)]
                rolls[len(rolls)] = dice.faces
        for _, ruling in sorted(entry_range.rulings.items()):
            for each in ruling.dice:
                self._rolls[RollKey(each.seq, each.purpose, each.piece, each.sides)][each.index] = each.faces
        self._surplus = self._unused_entered_faces()
        amendments = list(amendments)
        for ruling in (*entry_range.rulings.values(), *amendments):
            for seq in (seq for seq in ruling.entries if seq in entry_range.commands):
                old = (entry_range.commands[seq].command.get(field) for field in ruling.changes)
                for action in entry_range.actions_of(seq):
                    self._swapped[action].update(_names([*old, *ruling.changes.values()]))
        for ruling in amendments:
            for purpose, faces in parse(ruling.changes.get("dice", {}), dict[str, Faces], "set", "dice").items():
                parts = entry_range.parts_of(entry_range.actions_of(ruling.entries[0]))
                self._given |= dict.fromkeys(((seq, purpose) for seq in parts), iter(faces))

    def faces(self, key: RollKey, count: int, audience: str) -> Faces:
        """Faces from the ruling, then the entry's own, then any that it can borrow, and only then new ones."""
        index, own = self._used[key], self._rolls[key]
        self._used[key] += 1
        given = _fitting(self._given.get(key[:2], ()), count, key.sides)
        if len(given) == count:
            return given
        entry_range = self._range
        faces = own.get(index) or self._borrowed(
            key, index - len(own), entry_range.parts_of(entry_range.actions_of(key.seq))
        )
        if len(faces) < count:
            faces += _fitting(self._surplus.get(key[:2], ()), count - len(faces), key.sides)
        faces = faces or self._borrowed(key, index - len(own), entry_range.related_entries(key.seq))
        if len(faces) < count:
            faces += self._new_dice(key, count - len(faces), audience)
        if faces != own.get(index):
            self.lent.append(ev.Lent(key.seq, key.purpose, key.sides, index, faces, key.piece))
        return given + faces[len(given) : count]

    def _borrowed(self, key: RollKey, index: int, related: list[int]) -> Faces:
        """Faces from the action's other entries, or from the piece that this one replaces in an amendment."""
        swapped = {name for seq in related for name in self._swapped[seq]}
        pieces = (key.piece, *(sorted(swapped - {key.piece}) if key.piece in swapped else ()))
        entries = related + self._round_ends(key)
        others = (key._replace(seq=seq, piece=piece) for piece in pieces for seq in entries)
        rolls = [faces for other in others if other != key for _, faces in sorted(self._rolls[other].items())]
        return rolls[index] if 0 <= index < len(rolls) else ()

    def _round_ends(self, key: RollKey) -> list[int]:
        """The round's later `end_turn` entries. If turns have shifted, one has the next round's initiative."""
        entry_range = self._range

        def round_of(seq: int) -> int | None:
            combat = entry_range[seq].before.combat
            return combat.round if combat else None

        if key.purpose not in ("initiative", "tie") or not entry_range.ends_turn(key.seq) or round_of(key.seq) is None:
            return []
        later = filter(entry_range.ends_turn, range(key.seq + 1, entry_range.last + 1))
        return list(takewhile(lambda seq: round_of(seq) == round_of(key.seq), later))

    def _unused_entered_faces(self) -> dict[tuple[int, str], Iterator[int]]:
        """By entry and purpose, the faces that were typed in with the command and have never been used."""
        used: Counter[tuple[int, str]] = Counter()
        for key, rolls in self._rolls.items():
            used[key[:2]] += sum(map(len, rolls.values()))
        return {
            (seq, purpose): iter(faces[used[seq, purpose] :])
            for seq in self._range.commands
            for request in events_of(self._range[seq].entry, ev.CommandAccepted)
            for purpose, faces in request.dice.items()
        }


def _fitting(faces: Iterable[int], count: int, sides: int) -> Faces:
    return tuple(face for face in islice(faces, count) if 1 <= face <= sides)


def _names(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for each in value if isinstance(value, list) else ():
        yield from _names(each)
