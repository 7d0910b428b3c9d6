"""The dice of a span, to be used again by entry, purpose, piece and order."""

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


class Slot(NamedTuple):
    seq: int
    purpose: str
    piece: str | None
    sides: int


Fresh = Callable[[Slot, int, str], Faces]
"""Gives that many faces which nobody has rolled, for an audience."""


def unrolled(slot: Slot, count: int, audience: str) -> Faces:
    raise MissingDice


def middling(slot: Slot, count: int, audience: str) -> Faces:
    return ((slot.sides + 1) // 2,) * count


class RecordedDice:
    """Serves one course of play. `lent` is all that an entry used beyond its own dice.

    A ruling records those, so that no later ruling can have them rolled again.
    """

    def __init__(self, entry_range: EntryRange, amendments: Iterable[ev.Amended], fresh: Fresh) -> None:
        self.lent: list[ev.Lent] = []
        self._range, self._fresh = entry_range, fresh
        self._rolls: dict[Slot, dict[int, Faces]] = defaultdict(dict)
        self._used: Counter[Slot] = Counter()
        self._given: dict[tuple[int, str], Iterator[int]] = {}
        self._swapped: dict[int, set[str]] = defaultdict(set)
        for seq in entry_range.commands:
            for dice in (each for each in entry_range[seq].entry.events() if isinstance(each, ev.DiceRolled)):
                rolls = self._rolls[Slot(seq, dice.purpose, dice.piece, dice.sides)]
                rolls[len(rolls)] = dice.faces
        for _, ruling in sorted(entry_range.rulings.items()):
            for each in ruling.dice:
                self._rolls[Slot(each.seq, each.purpose, each.piece, each.sides)][each.index] = each.faces
        self._surplus = self._not_needed()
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

    def faces(self, slot: Slot, count: int, audience: str) -> Faces:
        index, own = self._used[slot], self._rolls[slot]
        self._used[slot] += 1
        given = _fitting(self._given.get(slot[:2], ()), count, slot.sides)
        if len(given) == count:
            return given
        entry_range = self._range
        faces = own.get(index) or self._taken_over(
            slot, index - len(own), entry_range.parts_of(entry_range.actions_of(slot.seq))
        )
        if len(faces) < count:
            faces += _fitting(self._surplus.get(slot[:2], ()), count - len(faces), slot.sides)
        faces = faces or self._taken_over(slot, index - len(own), entry_range.related_entries(slot.seq))
        if len(faces) < count:
            faces += self._fresh(slot, count - len(faces), audience)
        if faces != own.get(index):
            self.lent.append(ev.Lent(slot.seq, slot.purpose, slot.sides, index, faces, slot.piece))
        return given + faces[len(given) : count]

    def _taken_over(self, slot: Slot, index: int, kin: list[int]) -> Faces:
        """From the action's other entries, or from the piece whose place this one has taken."""
        swapped = {name for seq in kin for name in self._swapped[seq]}
        pieces = (slot.piece, *(sorted(swapped - {slot.piece}) if slot.piece in swapped else ()))
        entries = kin + self._round_ends(slot)
        others = (slot._replace(seq=seq, piece=piece) for piece in pieces for seq in entries)
        rolls = [faces for other in others if other != slot for _, faces in sorted(self._rolls[other].items())]
        return rolls[index] if 0 <= index < len(rolls) else ()

    def _round_ends(self, slot: Slot) -> list[int]:
        """If turns have shifted, another `end_turn` of the round holds the next round's initiative."""
        entry_range = self._range

        def round_of(seq: int) -> int | None:
            combat = entry_range[seq].before.combat
            return combat.round if combat else None

        if (
            slot.purpose not in ("initiative", "tie")
            or not entry_range.ends_turn(slot.seq)
            or round_of(slot.seq) is None
        ):
            return []
        later = filter(entry_range.ends_turn, range(slot.seq + 1, entry_range.last + 1))
        return list(takewhile(lambda seq: round_of(seq) == round_of(slot.seq), later))

    def _not_needed(self) -> dict[tuple[int, str], Iterator[int]]:
        """By entry and purpose, the faces that were typed in with the command and have never been used."""
        used: Counter[tuple[int, str]] = Counter()
        for slot, rolls in self._rolls.items():
            used[slot[:2]] += sum(map(len, rolls.values()))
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
