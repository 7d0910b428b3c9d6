"""What would have happened instead, with the same dice. Nothing is written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from rollwright.engine.base.fields import Name, Word
from rollwright.engine.base.refusal import invalid
from rollwright.engine.commands.rulings import AboutAnEntry, Options, game_options
from rollwright.engine.decide.ruling_service import Decision
from rollwright.engine.decide.system import System
from rollwright.engine.state.dice import MissingDice
from rollwright.engine.state.model import TableState
from rollwright.engine.state.view import view
from rollwright.engine.table import read_only_referee
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM, may_see
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Told
from rollwright.replays.explain.narrator import Narrator
from rollwright.replays.explain.phrases import Phrases
from rollwright.replays.history import History, step_at
from rollwright.replays.meaning import Meaning
from rollwright.replays.rulings.amendments import amendment_for, check_amendment, range_for
from rollwright.replays.rulings.corrections import emit_corrections
from rollwright.replays.rulings.entry_range import EntryRange
from rollwright.replays.rulings.recorded_dice import Faces, RollKey, middle_faces
from rollwright.replays.rulings.rerun import Rerun, rewindable_state, with_rewindable_state

# Later turns depend on these commands, so a missing die shows its middle face and does not stop them.
_KEEPING_TURNS = ("start_combat", "end_turn", "add_piece", "edit_piece", "remove_piece", "load")
_DEPENDS = "this depends on a die not yet rolled"


class WhatIfRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """What to change, with the same fields as a ruling. Without `seq`, the `options` apply from the start."""

    seq: int | None = None
    set: JsonObject = {}
    options: Options = {}
    choices: dict[Name, Word] = {}
    void: bool = False
    keep_turns: bool | None = None
    insert: JsonObject = {}


class Change(Struct, frozen=True):
    """One entry as it is and as it would be. `illegal` says why it would be refused.

    An `inserted` command has the number of the entry that it goes before.
    """

    seq: int
    before: list[str]
    after: list[str]
    illegal: str | None
    unrolled: list[str]
    defaults: list[str]
    inserted: bool = False


class WhatIf(Struct, frozen=True):
    """The result of a what-if. `corrections` tells what a ruling would change on the table now, and `view` is the table
    after that. If that hangs on dice that nobody has rolled, `needs_dice` has their purposes and neither changes.
    """

    changes: list[Change]
    corrections: list[str]
    view: JsonObject
    limits: list[str]
    needs_dice: list[str] = []


class _MissingDiceNotes:
    """A `NewDice` that notes which dice nobody rolled, and stops the action there if it can."""

    def __init__(self, system: System, entry_range: EntryRange) -> None:
        self._system = system
        self.named: dict[int, list[str]] = defaultdict(list)
        self.purposes: dict[str, None] = {}
        self._range = entry_range

    def __call__(self, key: RollKey, count: int, audience: str) -> Faces:
        faces, sent = middle_faces(key, count, audience), self._range.commands.get(key.seq)
        goes_on = sent is not None and sent.kind in _KEEPING_TURNS
        then = f"it is taken as {faces[0]}" if goes_on else "the action stops there"
        words = Phrases(self._system, self._range[min(max(key.seq, self._range.first), self._range.last)].before.pieces)
        self.purposes[key.purpose] = None
        what = f"{words.piece(key.piece)}'s {words.check(key.purpose)}" if key.piece else words.check(key.purpose)
        self.named[key.seq].append(f"nobody rolled {count}d{key.sides} for {what}, so {then}")
        if not goes_on:
            raise MissingDice
        return faces


def what_if(
    system: System, history: History, last: int, request: WhatIfRequest, seat: str = GM, most: int = 0
) -> WhatIf:
    """Run the log up to entry `last` again with one change, and tell `seat` what differs.

    It is refused if that means running more than `most` entries.
    """
    now = step_at(history, last).after
    scratch = read_only_referee(system, now)
    seq = 1 if request.seq is None else AboutAnEntry(seq=request.seq).entry(scratch)
    if request.seq is None and (request.set or request.choices or request.void or request.insert):
        raise invalid("say which entry to change", "seq")
    if request.void and (request.set or request.choices):
        raise invalid("either void the entry or change it, not both", "void")
    if request.insert and (request.void or request.set or request.choices or request.options):
        raise invalid("either insert a command or change the entry, not both", "insert")
    options = game_options(scratch, request.options, "options")
    verdict = ev.Verdict.VOID if request.void else ev.Verdict.INSERT if request.insert else ev.Verdict.AMEND
    entry_range = range_for(system, history, seq, last, most)
    amendment = amendment_for(
        entry_range,
        Decision(seq, verdict, "", request.set, options, request.choices, {}, request.keep_turns, request.insert),
    )
    was, would = _MissingDiceNotes(system, entry_range), _MissingDiceNotes(system, entry_range)
    old, new = Rerun(system, entry_range, None, was), Rerun(system, entry_range, amendment, would)
    check_amendment(system, entry_range, amendment, new)
    meaning = Meaning(system)
    reproduced = meaning.same_game(old.game, rewindable_state(now))
    start = rewindable_state(now) if reproduced else old.game
    wanted = with_rewindable_state(now, meaning.keep_recorded(start, old.game, new.game))
    scratch = read_only_referee(system, with_rewindable_state(now, start))
    emit_corrections(scratch, wanted)
    drifted = "today's rules do not give what the log has, so both sides are as they would decide it"
    changes = list(_changes(system, entry_range, seat, old, new, was.named, would.named))
    limits = [] if reproduced else [drifted]
    if not would.purposes or would.named == was.named:
        return WhatIf(changes, _lines(system, old.game, scratch.told, seat), view(wanted, seat, system), limits)
    known = next((index + 1 for index, each in enumerate(changes) if each.unrolled), 0)
    unknown = [Change(each.seq, each.before, [], None, [_DEPENDS], [], each.inserted) for each in changes[known:]]
    limits.append("what follows, and the table now, depends on a die not yet rolled")
    return WhatIf(changes[:known] + unknown, [], view(now, seat, system), limits, list(would.purposes))


def _changes(
    system: System,
    entry_range: EntryRange,
    seat: str,
    old: Rerun,
    new: Rerun,
    was: dict[int, list[str]],
    would: dict[int, list[str]],
) -> Iterator[Change]:
    places = {made: ruling.before for made, ruling in (old.insertions | new.insertions).items()}
    for seq in sorted(
        {*old.told, *new.told, *new.illegal}, key=lambda seq: (places.get(seq, seq), seq not in places, seq)
    ):
        if old.told[seq] == new.told[seq] and was[seq] == would[seq] and (seq in old.illegal) == (seq in new.illegal):
            continue
        before, after = (_lines(system, each.before.get(seq, each.game), each.told[seq], seat) for each in (old, new))
        illegal = new.illegal[seq].message if seq in new.illegal else None
        words = Phrases(system, new.before.get(seq, new.game).pieces)
        defaults = ((words.piece(piece), words.choice(choice)) for at, piece, choice in new.defaults if at == seq)
        chosen = [f"nobody chose for {piece}, so it takes {choice}" for piece, choice in defaults]
        if before != after or illegal or would[seq]:
            yield Change(places.get(seq, seq), before, after, illegal, would[seq], chosen, seq in places)


def _lines(system: System, state: TableState, told: Sequence[Told], seat: str) -> list[str]:
    return Narrator.at(system, state).tell([event for audience, event in told if may_see(seat, audience)])
