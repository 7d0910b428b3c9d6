"""What a command would be rolled against, and its odds. No die is drawn, and nothing is written."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine.base.core_rules import NO_GM
from rollwright.engine.base.json_values import to_json_value
from rollwright.engine.base.refusal import Code, Refusal, invalid
from rollwright.engine.commands import command_parser
from rollwright.engine.commands.rulings import AboutAnEntry, Release
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.ruling_service import NeedsHistory
from rollwright.engine.decide.system import System
from rollwright.engine.state.dice import PreviewDice
from rollwright.engine.state.model import PieceState, TableState
from rollwright.engine.state.visibility import sheet_audience
from rollwright.engine.table import RulesFault, carry_out
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM, may_see
from rollwright.events.canonical import JsonObject
from rollwright.replays.explain.breakdown import Breakdown, CheckBreakdown, Cited


class Preview(Struct, frozen=True):
    """`checks` has the first of each piece that acts, as later ones hang on its dice."""

    checks: list[CheckBreakdown]
    rules: list[Cited]
    overrides: list[str]
    limits: list[str]

    def lines(self) -> Iterator[str]:
        for check in self.checks:
            yield from check.lines()
        yield from ["It is allowed, and needs no check."] * (not self.checks)
        yield from (f"As the GM you would override this: {each}" for each in self.overrides)
        yield from (f"Not counted: {limit}" for limit in self.limits)


def preview(system: System, state: TableState, seat: str, command: JsonObject) -> Preview:
    """Raises the `Refusal` that the command would get, as far as the seat could know."""
    parsed = command_parser(system)(command := to_json_value(command))
    if isinstance(parsed, AboutAnEntry | Release):
        raise invalid("this is about the log, so try it as a what-if")
    # A retake repeats a check that the seat has seen, and needs the pieces as they were left.
    pieces = {} if parsed.retakes() else state.pieces
    closed = {key: each for key, each in pieces.items() if not may_see(seat, sheet_audience(state, each))}
    try:
        known = replace(state, pieces=state.pieces | {key: _outside(system, each) for key, each in closed.items()})
    except Refusal:
        raise invalid("this game's closed sheets cannot be left out, so it has no preview for players") from None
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
    try:
        carry_out(table)
    except NeedsHistory:
        raise invalid("this is about the log, so try it as a what-if") from None
    except RulesFault:
        if not closed:
            raise
        raise invalid("this hangs on a closed sheet, so it has no preview") from None
    events = [event for audience, event in table.told if may_see(seat, audience)]
    first: dict[str, CheckBreakdown] = {}
    for check in Breakdown(system, known, events).checks:
        if check.piece in actors if actors else not first:
            first.setdefault(check.piece, replace(check, dice=[], score=None, success=None, rule=None, result=""))
    against = sorted({closed[each.against].name for each in first.values() if each.against in closed})
    return Preview(
        list(first.values()),
        list(dict.fromkeys(term.rule for check in first.values() for term in check.modifiers)),
        [each.reason for each in events if isinstance(each, ev.RuleOverridden)],
        [f"whatever is on {name}'s closed sheet, beyond its looks" for name in against],
    )


def _outside(system: System, piece: PieceState) -> PieceState:
    """With nothing of its sheet but what anyone could see by looking, so that no result can hang on a secret."""
    shown = ("kind", *system.parse_sheet(piece.sheet).outward)
    sheet = {field: value for field, value in piece.sheet.items() if field in shown}
    facts = {name: fact for name, fact in piece.facts.items() if fact.public}
    return replace(
        piece, sheet=sheet, tracks=dict(system.parse_sheet(sheet).starting_tracks()), facts=facts, reactions=None
    )
