"""The book of rulings: every ruling of a campaign, with its date, its reason and the rules that it touched."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine.base.core_rules import CALLED_MODIFIER, RULING
from rollwright.engine.registry import find_system
from rollwright.engine.state.model import TableState
from rollwright.events import catalogue as ev
from rollwright.events.canonical import JsonObject
from rollwright.replays.explain.narrator import Narrator
from rollwright.replays.explain.phrases import Phrases
from rollwright.replays.fold import Folded
from rollwright.replays.record.standing import Standing


class BookEntry(Struct, frozen=True):
    """One ruling, in entry `seq`, `about` an earlier entry. `date` is empty in a player's copy.

    `rules` are the ids of the rules that the action used before or after the ruling, with those that the ruling brought
    in or took out first. `titles` has their titles. `effects` are its one-off modifiers, as a house rule's effects.
    """

    seq: int
    about: int
    verdict: ev.Verdict
    reason: str
    rules: list[str]
    titles: list[str]
    date: str
    session: int
    headline: str
    effects: list[JsonObject]
    withdrawn: bool = False


def book_of_rulings(steps: Iterable[Folded]) -> list[BookEntry]:
    standing, book = Standing(), list[BookEntry]()
    cited: dict[int, tuple[str, ...]] = {}
    for before, entry, after in steps:
        events = entry.events()
        standing.add(entry)
        cited[entry.seq] = rules_cited(events)
        for ruled in (each for each in events if isinstance(each, ev.Ruled) and each.entries):
            system = find_system(after.system)
            old = dict.fromkeys(rule for seq in ruled.entries for rule in cited.get(seq, ()))
            new = dict.fromkeys(cited[entry.seq])
            rules = list(
                dict.fromkeys([*(each for each in new if each not in old), *(x for x in old if x not in new), *old])
            )
            titles = list(map(Phrases(system, {}, before.rules | after.rules).rule, rules))
            headline, reason = Narrator.at(system, before).summary(events)[0], ruled.reason or _asked(before, ruled)
            book.append(
                BookEntry(
                    entry.seq,
                    ruled.seq,
                    ruled.verdict,
                    reason,
                    rules,
                    titles,
                    entry.time[:10],
                    after.sessions,
                    headline,
                    _effects(events),
                )
            )
    withdrawn = standing.withdrawn
    return [replace(each, withdrawn=each.seq in withdrawn) for each in book]


def rules_cited(events: Sequence[ev.Event]) -> tuple[str, ...]:
    """The ids of the rules that the events apply, or switch on or off."""
    named = (each.option if isinstance(each, ev.OptionSet) else getattr(each, "rule", "") for each in events)
    return tuple(dict.fromkeys(each for each in named if each and each != RULING.id))


def _asked(before: TableState, ruled: ev.Ruled) -> str:
    """The reason that was given in the dispute, for a ruling that gives none."""
    return next((each.reason for each in before.disputes if each.seq in ruled.entries and each.reason), "")


def _effects(events: Sequence[ev.Event]) -> list[JsonObject]:
    called = (each for each in events if isinstance(each, ev.ModifierApplied) and each.rule == CALLED_MODIFIER.id)
    return [{"check": [check], "value": value} for check, value in dict.fromkeys((x.check, x.value) for x in called)]
