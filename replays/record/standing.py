"""How each entry stands after the disputes and rulings that followed it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rollwright.events import catalogue as ev
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Entry

_OF_INTEREST = {ev.Ruled, ev.Disputed, ev.Noted}


class Mark(NamedTuple):
    """What has become of an entry, and the entry that did it."""

    word: Literal["disputed", "upheld", "changed", "amended", "void"]
    by: int


def retold_in(events: Iterable[ev.Event]) -> dict[int, list[ev.Event]]:
    """The new events that a ruling gives to each entry that it retells, by that entry's number."""
    retold: dict[int, list[ev.Event]] = {}
    for event in events:
        if type(event) is ev.Retold:
            retold.setdefault(event.seq, []).extend(event.events)
    return retold


class Standing:
    """Collects the disputes, rulings and notes of the entries that are added to it, in order."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.notes: list[ev.Noted] = []
        self.disputed: dict[int, int] = {}
        self._rulings: dict[int, list[ev.Ruled]] = defaultdict(list)
        self._changes: dict[int, JsonObject] = {}
        self._retold: dict[int, list[ev.Event]] = {}
        self._marks: dict[int, Mark] | None = None
        for entry in entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        if all(_OF_INTEREST.isdisjoint(map(type, part.events)) for part, _ in entry.parts):
            return
        self._marks, events = None, entry.events()
        for event in events:
            match event:
                case ev.Noted():
                    self.notes.append(event)
                case ev.Disputed():
                    self.disputed[event.seq] = entry.seq
                case ev.Ruled():
                    self._rulings[entry.seq].append(event)
                    for seq in event.entries:
                        self.disputed.pop(seq, None)
                    for seq in (*event.changed, *(() if event.verdict is ev.Verdict.UPHOLD else event.entries)):
                        self._retold.pop(seq, None)
                # At a table with no GM, the players know a ruling's changes from its proposal.
                case ev.Amended(changes=changes) | ev.ProposalCarried(command={"set": dict(changes)}) if changes:
                    self._changes[entry.seq] = changes
        self._retold |= retold_in(events)

    @property
    def withdrawn(self) -> set[int]:
        """The rulings that were taken back. One whose withdrawal was itself withdrawn counts again."""
        found: set[int] = set()
        for made in sorted(self._rulings, reverse=True):
            for ruled in () if made in found else self._rulings[made]:
                found.update(self._rulings.keys() & ruled.entries if ruled.verdict is ev.Verdict.VOID else ())
        return found

    @property
    def marks(self) -> dict[int, Mark]:
        """Each entry's strongest mark: void, then amended, changed and upheld."""
        if self._marks is None:
            self._marks = dict(self._marks_weakest_first())
        return self._marks

    def is_void(self, seq: int) -> bool:
        return seq in self.marks and self.marks[seq].word == "void"

    def retold(self, seq: int) -> list[ev.Event] | None:
        """The events of an entry that now goes differently, or those of the command that a ruling inserted."""
        differs = seq in self._rulings or (seq in self.marks and self.marks[seq].word in ("amended", "changed"))
        return self._retold.get(seq) if differs and not self.is_void(seq) else None

    def amendments(self, seq: int) -> list[JsonObject]:
        """The changes to an entry's command that are in force, oldest first."""
        withdrawn = self.withdrawn
        made = (made for made, rulings in self._rulings.items() if rulings[0].seq == seq and made not in withdrawn)
        return [self._changes[each] for each in made if each in self._changes]

    def _marks_weakest_first(self) -> Iterator[tuple[int, Mark]]:
        withdrawn = self.withdrawn
        every = [(made, ruled) for made, rulings in self._rulings.items() for ruled in rulings]
        in_force = [(made, ruled) for made, ruled in every if made not in withdrawn]
        yield from ((seq, Mark("upheld", made)) for made, x in in_force if x.verdict == "uphold" for seq in x.entries)
        for made, ruled in in_force:
            # Withdrawing a ruling puts back what that ruling changed.
            undone = self._rulings.get(ruled.seq, []) if ruled.verdict is ev.Verdict.VOID else []
            put_back = {seq for each in undone for seq in (*each.entries, *each.changed)}
            yield from ((seq, Mark("changed", made)) for seq in ruled.changed if seq not in put_back)
        amending = ((made, x) for made, x in in_force if x.verdict in (ev.Verdict.AMEND, ev.Verdict.INSERT))
        yield from ((seq, Mark("amended", made)) for made, ruled in amending for seq in ruled.entries)
        void: dict[int, int] = {}
        for made, ruled in every:
            void |= dict.fromkeys(ruled.fell, made)
            for seq in ruled.restored:
                void.pop(seq, None)
        for made, ruled in in_force:
            void |= dict.fromkeys(ruled.entries if ruled.verdict is ev.Verdict.VOID else (), made)
        yield from ((seq, Mark("void", made)) for seq, made in void.items())
