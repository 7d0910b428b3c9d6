"""A table's house rules and abilities, for the screen that lists and edits them."""

from collections.abc import Callable, Iterable

from rollwright.engine.abilities.book import effects_of
from rollwright.engine.abilities.definitions import ANY
from rollwright.engine.base.normalize import spoken
from rollwright.engine.base.parsing import stored
from rollwright.engine.base.refusal import invalid
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics.validate_effects import named_values
from rollwright.engine.mechanics.warnings import WARNING, vocabulary, warn_of_idle_rules
from rollwright.engine.state.model import TableState
from rollwright.engine.table import read_only_referee
from rollwright.events import catalogue as ev
from rollwright.events.canonical import JsonObject
from rollwright.replays.controls.known import known_to
from rollwright.replays.explain.effect_words import effect_in_words
from rollwright.replays.explain.phrases import Phrases, capitalised


def house_rules(system: System, state: TableState, seat: str, draft: JsonObject | None) -> JsonObject:
    """The rules in force, and the words that a condition can use. With a `draft`, only the rules that it would add.

    Both come from the table as the seat knows it, so no hidden piece's tags are given away.
    """
    table = read_only_referee(system, known_to(system, state, seat).state)
    if draft is None:
        return {
            "rules": [_listed(system, table, rule) for rule in state.rules.values()],
            "words": _words(system, table),
        }
    if draft.get("type") not in ("add_rule", "load") or draft.keys() & {"pieces", "roster", "armoury", "data"}:
        raise invalid("expected add_rule, or load with only rules and abilities", "draft")
    table.parse_command(draft).decide(table)
    return {"rules": [_listed(system, table, each) for _, each in table.told if isinstance(each, ev.RuleAdded)]}


def _listed(system: System, table: Referee, rule: ev.RuleAdded) -> JsonObject:
    words, trial, is_on = (
        Phrases(system, {}, table.state.rules),
        table.rehearsal(),
        table.state.options.get(rule.id, True),
    )
    warn_of_idle_rules(trial, [rule])
    return {
        "id": rule.id,
        "title": rule.title,
        "text": rule.text,
        "ability": rule.ability,
        "on": is_on,
        "effects": stored(effects_of(rule)),
        "sentences": [effect_in_words(effect, words) for effect in effects_of(rule)],
        "warnings": [x.text for _, x in trial.told if isinstance(x, ev.TableTold) and x.outcome == WARNING],
    }


def _words(system: System, table: Referee) -> dict[str, list[JsonObject]]:
    """By the name of an effect's field, the values to offer."""
    words, known = Phrases(system, {}, table.state.rules), vocabulary(table)

    def choices(values: Iterable[str], named: Callable[[str], str] = spoken) -> list[JsonObject]:
        labels = {value: capitalised(named(value)) for value in values if value}
        return [{"value": value, "label": label} for value, label in sorted(labels.items(), key=lambda pair: pair[1])]

    tags, conditions = (
        choices(known["tags"]),
        choices((x for x in known["conditions"] if ":" not in x), words.condition),
    )
    abilities = choices(table.ability_book.titles)
    rules = choices({*system.rulebook, *table.state.rules}, words.rule)
    return {
        "check": [*choices({*system.checks, *system.stats}, words.check), {"value": ANY, "label": "Every check"}],
        "tags": tags,
        "target_tags": tags,
        "conditions": conditions,
        "target_conditions": conditions,
        "weapon": choices(known.get("weapon", ()), words.item),
        "using": choices(known.get("using", ())),
        "range": choices(system.ranges),
        "abilities": abilities,
        "target_abilities": abilities,
        "grant": abilities,
        "modifiers": rules,
        "cancels": rules,
        "value": choices(named_values(system)),
    }
