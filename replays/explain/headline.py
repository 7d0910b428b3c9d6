"""An entry in one line: what happened, without the sums."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from rollwright.events import catalogue as ev
from rollwright.replays.explain.phrases import Phrases, in_a_sentence
from rollwright.replays.explain.sentences import proposal_in

_MOST_PHRASES = 4
# These outcomes say how something was measured, which is detail.
_DETAILS = (
    "measured",
    "declared",
    "limited",
    "landed",
    "final",
    "organization",
    "caught",
    "modified",
    "unused",
    "warning",
)
_RESULTS = ("hit", "missed")
_SUMS = {ev.CommandAccepted, ev.DiceRolled, ev.ModifierApplied, ev.DamageStepped}


def headline(events: Sequence[ev.Event], lines: Sequence[str], words: Phrases) -> str:
    """`lines` tell the same events in full. If nothing stands out, the first of them are the headline."""
    if ev.Ruled in map(type, events):
        ruled = next((line for line in lines if line.startswith(("Entry ", "A ruling "))), lines[0])
        outcomes = (each for each in events if isinstance(each, ev.OutcomeTold) and each.outcome not in _DETAILS)
        return ": ".join([ruled, *map(words.outcome, list(outcomes)[:1])])
    phrases = dict(_phrases([each for each in events if type(each) not in _SUMS], words))
    if not phrases:
        return "; ".join(lines[:2]) + ("; …" if len(lines) > 2 else "")
    if len(phrases) <= _MOST_PHRASES:
        return "; ".join(phrases)
    first, *middle, last = phrases
    kept = sorted(middle, key=lambda phrase: not phrases[phrase])[: _MOST_PHRASES - 1]
    shown = [first, *(phrase for phrase in middle if phrase in kept)]
    return "; ".join([*shown, last] if len(kept) == len(middle) else [*shown, "…", last])


def _phrases(events: Sequence[ev.Event], words: Phrases) -> Iterator[tuple[str, bool]]:
    """Each phrase comes with whether it is a main result, which is kept when the headline has to be cut."""
    system = words.system
    told = any(type(each) is ev.OutcomeTold and each.outcome not in _DETAILS for each in events)
    turn = next((each for each in reversed(events) if type(each) is ev.TurnStarted), None)
    harm = _harm(events, system.harm if system else ("damage",))
    hurt = {
        (each.piece, each.rule) for each in events if type(each) is ev.TrackChanged and harm[each.piece, each.track]
    }
    for event in events:
        match event:
            case ev.TrackChanged() if (amount := harm[event.piece, event.track]) > 0:
                yield f"{words.piece(event.piece)} takes {amount} {in_a_sentence(words.track(event.track))}", True
            case ev.OutcomeTold() if event.outcome not in _DETAILS:
                yield words.outcome(event), event.outcome in _RESULTS
            case ev.FactSet() if proposal := proposal_in(event, words):
                yield proposal, True
            case ev.TableTold() if event.outcome not in (*_DETAILS, "proposed"):
                yield words.logged(event.text), False
            case ev.CheckResolved() if not told:
                yield f"{words.piece(event.piece)}'s {words.check(event.check)} {words.result(event)}", True
            case ev.ConditionGained() if system and event.condition in (*system.fallen, *system.harm):
                yield words.gained(event), True
            # One that only mirrors the damage adds nothing to the number.
            case ev.ConditionGained() if (event.piece, event.rule) not in hurt:
                yield words.gained(event), False
            case ev.PieceMoved() if event.at:
                yield f"{words.piece(event.piece)} moves", False
            case ev.PromptOpened():
                yield f"{words.piece(event.piece)} must choose", False
            case ev.CombatStarted() | ev.CombatEnded():
                yield "Combat begins" if isinstance(event, ev.CombatStarted) else "Combat ends", False
            case ev.TurnStarted() if event is turn:
                yield _turn(event, words), False


def _harm(events: Sequence[ev.Event], tracks: Collection[str]) -> Counter[tuple[str, str]]:
    """By piece and track, the damage of the whole entry."""
    totals: Counter[tuple[str, str]] = Counter()
    for event in events:
        if type(event) is ev.TrackChanged and event.track in tracks:
            totals[event.piece, event.track] += event.after - event.before
    return totals


def _turn(turn: ev.TurnStarted, words: Phrases) -> str:
    """When a whole side acts, its phase names it."""
    has_leader = len(turn.acting) == 1 or (turn.acting and not turn.phase)
    acting = f"{words.piece(turn.acting[0])} to act" if has_leader else ""
    return ", ".join(filter(None, (f"Round {turn.round}", words.logged(turn.phase), acting)))
