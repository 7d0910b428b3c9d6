"""Showing a command's target number and odds before it is sent. No die is rolled, and nothing is written."""

from collections.abc import Container, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine.base.core_rules import NO_GM
from rollwright.engine.base.json_values import to_json_value
from rollwright.engine.base.refusal import Code, Refusal, invalid
from rollwright.engine.commands import command_parser
from rollwright.engine.commands.rulings import AboutAnEntry, Release
from rollwright.engine.decide.one_offs import judgement_abilities
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.ruling_service import NeedsHistory
from rollwright.engine.decide.system import System
from rollwright.engine.state.dice import PreviewDice
from rollwright.engine.state.model import TableState
from rollwright.engine.state.visibility import sheet_audience
from rollwright.engine.table import RulesFault, carry_out
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM, may_see
from rollwright.events.canonical import JsonObject
from rollwright.replays.controls.known import from_outside, known_to
from rollwright.replays.explain.breakdown import Breakdown, CheckBreakdown, Cited
from rollwright.replays.explain.phrases import Phrases


class Preview(Struct, frozen=True):
    """What a command would do.

    `checks` has only each acting piece's first check, because later ones depend on its dice. `abilities` are the
    actor's that count only if the command names them in `using_abilities`. `area` is where a blast is aimed: its centre
    `at`, its `radius`, the ids of the pieces `caught`, and a `text` that names them.
    """

    checks: list[CheckBreakdown]
    rules: list[Cited]
    overrides: list[str]
    limits: list[str]
    abilities: list[str] = []
    area: JsonObject | None = None

    def lines(self) -> Iterator[str]:
        for check in self.checks:
            yield from check.lines()
        if not self.checks:
            yield "It is allowed, and needs no check."
        yield from (f"As the GM you would override this: {each}" for each in self.overrides)
        yield from (f"Not counted: {limit}" for limit in self.limits)
        if self.area:
            yield self.area["text"]
        if self.abilities:
            yield f"If the GM agrees, name any of these in using_abilities: {', '.join(self.abilities)}"


def preview(system: System, state: TableState, seat: str, command: JsonObject) -> Preview:
    """Raises the `Refusal` that the command would get, unless the reason is a secret from this seat."""
    parsed = command_parser(system)(command := to_json_value(command))
    if isinstance(parsed, AboutAnEntry | Release):
        raise invalid("No preview: this command changes earlier entries. Try it as a what-if.")
    # A retake repeats a check that the seat has seen, and needs the pieces as they were left.
    pieces = {} if parsed.retakes() else state.pieces
    closed = {key: each for key, each in pieces.items() if not may_see(seat, sheet_audience(state, each))}
    try:
        known = replace(state, pieces=state.pieces | {key: from_outside(system, each) for key, each in closed.items()})
    except Refusal:
        raise invalid("No preview: this game cannot work one out without the sheets that you cannot see.") from None
    # With no GM it would be proposed, and then carried out as the GM's.
    sender = GM if parsed.is_for_gm() and state.options.get(NO_GM.id) else seat
    if parsed.gm_only and sender != GM:
        raise Refusal(Code.FORBIDDEN, f"only the GM may {command['type']}")
    table = Referee(
        system,
        command_parser(system),
        known,
        ev.CommandAccepted(sender, "", command, system.rules_version),
        parsed,
        PreviewDice(),
    )
    subject = parsed.subject and getattr(parsed, parsed.subject)
    actors = table.named([subject]) if subject else None
    offered = _judgement_calls(table, parsed, actors or [], closed)
    try:
        carry_out(table)
    except NeedsHistory:
        raise invalid("No preview: this command changes earlier entries. Try it as a what-if.") from None
    except RulesFault:
        if not closed:
            raise
        raise invalid("No preview: the result depends on a sheet you cannot see.") from None
    events = [event for audience, event in table.told if may_see(seat, audience)]
    first: dict[str, CheckBreakdown] = {}
    for check in Breakdown(system, known, events).checks:
        if check.piece in actors if actors else not first:
            first.setdefault(check.piece, replace(check, dice=[], score=None, success=None, rule=None, result=""))
    words = Phrases(system, state.pieces)
    against = sorted({words.piece(each.against) for each in first.values() if each.against in closed})
    return Preview(
        list(first.values()),
        list(dict.fromkeys(term.rule for check in first.values() for term in check.modifiers)),
        [each.reason for each in events if isinstance(each, ev.RuleOverridden)],
        [f"anything on {name}'s sheet that you cannot see" for name in against],
        offered,
        _area(system, state, seat, parsed, words),
    )


def _area(system: System, state: TableState, seat: str, command: Command, words: Phrases) -> JsonObject | None:
    try:
        area = system.controls.area(known_to(system, state, seat), command)
    except Refusal:
        return None
    names = ", ".join(map(words.piece, area.caught)) if area else ""
    return area and area._asdict() | {"text": f"If it lands where it is aimed, it catches {names or 'nobody'}."}


def _judgement_calls(table: Referee, command: Command, actors: Sequence[str], closed: Container[str]) -> list[str]:
    pieces = (table.piece(each) for each in actors if each in table.state.pieces and each not in closed)
    found = (judgement_abilities(table.ability_book, piece, command.checks) for piece in pieces)
    return sorted({title for titles in found for title in titles.values()})
