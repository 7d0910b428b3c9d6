"""An entry in one line: what came of it, without the sums."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from rollwright.engine.base.normalize import spoken
from rollwright.engine.commands.proposals import PREFIX
from rollwright.events import catalogue as ev

_MOST_PHRASES = 4
# How a thing was measured is detail, not news.
_ASIDES = ("measured", "declared", "limited", "landed", "final", "organization")
_SUMS = {ev.CommandAccepted, ev.DiceRolled, ev.ModifierApplied, ev.DamageStepped, ev.TrackChanged}


def headline(events: Sequence[ev.Event], lines: Sequence[str], name: Callable[[str], str]) -> str:
    """`lines` tell the same events. If nothing in them stands out, the first will do."""
    if ev.Ruled in map(type, events):
        ruled = next((line for line in lines if line.startswith(("Entry ", "A ruling "))), lines[0])
        return ": ".join(
            [ruled, *islice(_phrases([each for each in events if isinstance(each, ev.OutcomeTold)], name), 1)]
        )
    phrases = list(dict.fromkeys(_phrases([each for each in events if type(each) not in _SUMS], name)))
    if not phrases:
        return "; ".join(lines[:2]) + "; …" * (len(lines) > 2)
    if len(phrases) > _MOST_PHRASES:
        phrases[_MOST_PHRASES - 1 : -1] = ["…"]
    return "; ".join(phrases)


def _phrases(events: Sequence[ev.Event], name: Callable[[str], str]) -> Iterator[str]:
    told = any(type(each) is ev.OutcomeTold and each.outcome not in _ASIDES for each in events)
    turn = next((each for each in reversed(events) if type(each) is ev.TurnStarted), None)
    for event in events:
        match event:
            case ev.OutcomeTold() if event.outcome not in _ASIDES:
                yield f"{name(event.piece)} {event.text}" + (f" {name(event.against)}" if event.against else "")
            case ev.FactSet(fact=ev.Fact(value={"command": command, "agreed": [seat]})) if event.name.startswith(
                PREFIX
            ):
                yield f"{seat} proposes: {spoken(command['type'])}"
            case ev.TableTold() if event.outcome not in (*_ASIDES, "proposed"):
                yield event.text
            case ev.CheckResolved() if not told:
                yield f"{name(event.piece)} {'passes' if event.success else 'fails'} {spoken(event.check)}"
            case ev.ConditionGained():
                yield f"{name(event.piece)} is {spoken(event.condition)}"
            case ev.PieceMoved() if event.at:
                yield f"{name(event.piece)} moves"
            case ev.PromptOpened():
                yield f"{name(event.piece)} must choose"
            case ev.CombatStarted() | ev.CombatEnded():
                yield "Combat begins" if isinstance(event, ev.CombatStarted) else "Combat ends"
            case ev.TurnStarted() if event is turn:
                acting = (
                    [f"{name(event.acting[0])} to act"]
                    if len(event.acting) == 1 or (event.acting and not event.phase)
                    else []
                )
                yield ", ".join(filter(None, (f"Round {event.round}", event.phase, *acting)))
