"""How often each house rule mattered."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rollwright.engine.base.rules import Origin, Rule
from rollwright.engine.decide.system import System
from rollwright.engine.state.model import TableState
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM
from rollwright.replays.entries import command_of
from rollwright.replays.explain.breakdown import rules_in_force
from rollwright.replays.fold import Folded
from rollwright.replays.history import InMemoryHistory
from rollwright.replays.rulings.entry_range import EntryRange
from rollwright.replays.rulings.recorded_dice import stop_at_missing_dice
from rollwright.replays.rulings.rerun import Rerun


class Use(NamedTuple):
    """The number of entries in which a house rule `applied`, and in which it was only `suppressed`.

    `decided` lists the entries whose result it changed. It is None for a player's copy, which cannot be run again.
    """

    rule: Rule
    applied: int
    suppressed: int
    decided: list[int] | None


def house_rule_stats(system: System | None, steps: Sequence[Folded]) -> list[Use]:
    rules = rules_in_force(system, {key: rule for step in steps for key, rule in step.after.rules.items()})
    house = {key: rule for key, rule in rules.items() if rule.origin is Origin.HOUSE}
    whole = system is not None and all(step.entry.seat == GM for step in steps)
    applied: Counter[str] = Counter()
    suppressed: Counter[str] = Counter()
    decided: dict[str, list[int]] = {key: [] for key in house}
    for step in steps:
        events = step.entry.events()
        if any(isinstance(each, ev.Ruled) for each in events):
            continue
        cited = [(getattr(each, "rule", ""), getattr(each, "suppressed", None)) for each in events]
        listed = {key for key, _ in cited if key in house}
        counted = {key for key, reason in cited if key in house and not reason}
        applied.update(counted)
        suppressed.update(listed - counted)
        switches = [key for key in sorted(listed) if False in house[key].values]
        if system and whole and switches and command_of(step.entry):
            for key in _decisive(system, step, switches):
                decided[key].append(step.entry.seq)
    uses = (Use(rule, applied[key], suppressed[key], decided[key] if whole else None) for key, rule in house.items())
    return sorted(uses, key=lambda use: (-use.applied, -use.suppressed, use.rule.title))


def _decisive(system: System, step: Folded, options: list[str]) -> list[str]:
    """The house rules without which this entry, with the same dice, would have had another result."""
    seq, entry_range = step.entry.seq, EntryRange(system, InMemoryHistory.of([step]), step.entry.seq, step.entry.seq)

    def outcome(off: dict[str, ev.OptionValue]) -> object:
        rerun = Rerun(system, entry_range, ev.Amended(seq, (seq,), options=off), stop_at_missing_dice)
        successes = [each.success for _, each in rerun.told[seq] if isinstance(each, ev.CheckResolved)]
        return successes, seq in rerun.illegal, _harm(rerun.game)

    plain = outcome({})
    return [key for key in options if outcome({key: False}) != plain]


def _harm(state: TableState) -> object:
    return {key: (piece.tracks, sorted(piece.conditions), piece.at) for key, piece in state.pieces.items()}
