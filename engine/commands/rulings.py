"""Disputing an entry, ruling on it, taking it back, and opening a finished session to all."""

from typing import Annotated

from msgspec import Meta

from rollwright.engine.base.core_rules import RELEASE, RULING
from rollwright.engine.base.fields import Name, Text, Word
from rollwright.engine.base.limits import MAX_DISPUTES
from rollwright.engine.base.refusal import Code, Refusal, illegal, invalid
from rollwright.engine.commands.table import checked_option
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.ruling_service import Decision
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL, GM
from rollwright.events.canonical import JsonObject

Options = dict[Name, ev.OptionValue]


class AboutAnEntry(Command, frozen=True, kw_only=True):
    """A negative `seq` counts back, -1 being the sender's newest entry. Without one, it is the last action."""

    seq: int | None = None
    reason: Text = ""

    def entry(self, table: Referee) -> int:
        if self.seq is None:
            return table.rulings.last_action(table)
        tip = table.state.tip
        newest = tip.seq if table.seat == GM else tip.seen_by(table.seat).seq
        if not 1 <= abs(self.seq) <= newest:
            raise invalid(f"there is no entry {self.seq}; the newest is {newest}", "seq")
        return self.seq if self.seq > 0 else newest + 1 + self.seq


class Dispute(AboutAnEntry, frozen=True, kw_only=True, tag="dispute"):
    """Flag an entry for a ruling. Play goes on."""

    def decide(self, table: Referee) -> None:
        seq, own = self.entry(table), [each.seq for each in table.state.disputes if each.seat == table.seat]
        if seq in own:
            raise illegal(RULING, f"You have already disputed entry {seq}")
        if len(own) >= MAX_DISPUTES:
            raise Refusal(Code.TOO_LARGE, f"a seat may have {MAX_DISPUTES} disputes open")
        table.emit(ALL, ev.Disputed(seq, table.seat, self.reason))


class Undo(AboutAnEntry, frozen=True, kw_only=True, tag="undo"):
    """Take an action back with all that came of it, or withdraw an undo or a ruling. A player's is a proposal."""

    gm_only = True

    keep_turns: bool = False

    def decide(self, table: Referee) -> None:
        decision = Decision(self.entry(table), ev.Verdict.VOID, self.reason, keep_turns=self.keep_turns)
        table.rulings.rule(table, decision)


class Ruling(AboutAnEntry, frozen=True, kw_only=True, tag="ruling"):
    """Uphold, amend or void an entry, by default the only one in dispute.

    To amend it, `set` fields of its command, decide it and all since under other `options`, or give the `choices` that
    pieces make in it. `from_now_on` sets options for the future, whatever the verdict. `keep_turns`, the default
    for an amendment, keeps later commands in the turns that they were sent in.
    """

    gm_only = True

    verdict: ev.Verdict
    set: JsonObject = {}
    options: Options = {}
    choices: dict[Name, Word] = {}
    from_now_on: Options = {}
    keep_turns: bool | None = None

    def entry(self, table: Referee) -> int:
        disputed = sorted({each.seq for each in table.state.disputes})
        if self.seq is None and len(disputed) != 1:
            raise invalid("say which entry" + f", such as {', '.join(map(str, disputed))}" * bool(disputed), "seq")
        return disputed[0] if self.seq is None else super().entry(table)

    def decide(self, table: Referee) -> None:
        if (self.verdict is ev.Verdict.AMEND) != bool(self.set or self.options or self.choices):
            raise invalid("an amendment, and only that, takes `set`, `options` or `choices`", "verdict")
        options, future = (
            game_options(table, self.options, "options"),
            game_options(table, self.from_now_on, "from_now_on"),
        )
        decision = Decision(self.entry(table), self.verdict, self.reason, self.set, options, self.choices, future)
        table.rulings.rule(table, decision._replace(keep_turns=self.keep_turns))


class Release(Command, frozen=True, tag="release"):
    """Open a finished `session`, by default the last, to every seat: its secrets, and the seed of its secret dice.

    A session can be checked only along with those before it, so these go too, if `earlier` says so.
    """

    gm_only = True
    opens_session = False

    session: Annotated[int, Meta(ge=1)] | None = None
    earlier: bool = False

    def decide(self, table: Referee) -> None:
        done, finished = table.state.released, len(table.state.session_ends)
        last = self.session or finished
        if not 0 < last <= finished:
            raise illegal(RELEASE, "Only a session that has ended can be released")
        if last <= done:
            raise illegal(RELEASE, f"Session {last} is already released")
        if last > done + 1 and not self.earlier:
            raise illegal(RELEASE, f"That would release all sessions from {done + 1} on; say `earlier: true` if it may")
        for session in range(done + 1, last + 1):
            table.emit(ALL, ev.SessionReleased(session, table.rulings.sealed_seed(session)))


def game_options(table: Referee, typed: Options, field: str) -> dict[str, ev.OptionValue]:
    for option in sorted(typed):
        if option.startswith("core."):
            raise invalid("a ruling is about the game's own options; use set_option for this", field, option)
    return {option: checked_option(table, option, value, field, option) for option, value in sorted(typed.items())}
