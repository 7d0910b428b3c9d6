"""Disputes, rulings and undo, and releasing a finished session's secrets to the players."""

from typing import Annotated

from msgspec import Meta

from rollwright.engine.base.core_rules import RELEASE, RULING
from rollwright.engine.base.fields import Name, Text, Word
from rollwright.engine.base.limits import MAX_DISPUTES, MAX_NOTES
from rollwright.engine.base.parsing import parse_typed
from rollwright.engine.base.refusal import Code, Refusal, illegal, invalid
from rollwright.engine.commands.roll import Audience, audience_for
from rollwright.engine.commands.table import checked_option
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.ruling_service import Decision
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL, GM
from rollwright.events.canonical import JsonObject

Options = dict[Name, ev.OptionValue]


class AboutAnEntry(Command, frozen=True, kw_only=True):
    """The base class for commands that refer to a log entry by its number, `seq`.

    A negative `seq` counts back, so -1 is the newest entry that the sender can see. Without `seq`, the command refers
    to the last action.
    """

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
    """Ask for a ruling on log entry number `seq`, or on the last action if you leave it out. Play continues.

    `asks` can have the `verdict` that you would like, with its `set`, `choices` or `command`. Everyone sees it.
    """

    asks: JsonObject = {}

    def decide(self, table: Referee) -> None:
        seq, own = self.entry(table), [each.seq for each in table.state.disputes if each.seat == table.seat]
        if seq in own:
            raise illegal(RULING, f"You have already disputed entry {seq}; wait for the ruling")
        if len(own) >= MAX_DISPUTES:
            raise Refusal(Code.TOO_LARGE, f"a seat may have {MAX_DISPUTES} disputes open; wait for a ruling on one")
        if self.asks:
            parse_typed(self.asks, Ruling, "asks")
        table.emit(ALL, ev.Disputed(seq, table.seat, self.reason, self.asks))


class Note(Command, frozen=True, tag="note"):
    """Put some `text` on the record, alone or about entry `seq`. With the `audience` gm, only you and the GM see it."""

    opens_session = False

    text: Annotated[str, Meta(min_length=1, max_length=MAX_NOTES)]
    seq: int | None = None
    audience: Audience = "all"

    def decide(self, table: Referee) -> None:
        if not self.text.strip():
            raise invalid("write something", "text")
        about = None if self.seq is None else AboutAnEntry(seq=self.seq).entry(table)
        table.emit(audience_for(table, self.audience), ev.Noted(table.named_seat, self.text, about))


class Undo(AboutAnEntry, frozen=True, kw_only=True, tag="undo"):
    """Take back an action and everything that it caused. You can also take back an undo or a ruling.

    `seq` is the number of the log entry; leave it out for the last action. `keep_turns` keeps later commands in the
    turns that they were sent in. If a player sends this, it becomes a proposal.
    """

    gm_only = True

    keep_turns: bool = False

    def decide(self, table: Referee) -> None:
        decision = Decision(self.entry(table), ev.Verdict.VOID, self.reason, keep_turns=self.keep_turns)
        table.rulings.rule(table, decision)


class Ruling(AboutAnEntry, frozen=True, kw_only=True, tag="ruling"):
    """Rule on a log entry: `uphold` lets it stand, `amend` changes it, and `void` takes it back.

    Leave out `seq` if only one entry is disputed. To amend an entry, use `set` to change fields of its command,
    `options` to re-run play from there with different options, or `choices` to change how pieces answered its prompts.
    `insert` decides a forgotten `command` just before the entry, and then all later play again.

    With any verdict, `from_now_on` sets options for future play. `keep_turns` keeps later commands in the turns that
    they were sent in, and is on by default except for `void`.
    """

    gm_only = True

    verdict: ev.Verdict
    set: JsonObject = {}
    options: Options = {}
    choices: dict[Name, Word] = {}
    from_now_on: Options = {}
    keep_turns: bool | None = None
    command: JsonObject = {}

    def entry(self, table: Referee) -> int:
        disputed = sorted({each.seq for each in table.state.disputes})
        if self.seq is None and len(disputed) != 1:
            examples = f", such as {', '.join(map(str, disputed))}" if disputed else ""
            raise invalid(f"say which entry{examples}", "seq")
        return disputed[0] if self.seq is None else super().entry(table)

    def decide(self, table: Referee) -> None:
        if (self.verdict is ev.Verdict.AMEND) != bool(self.set or self.options or self.choices):
            raise invalid("amend takes `set`, `options` or `choices`; the other verdicts take none of them", "verdict")
        if (self.verdict is ev.Verdict.INSERT) != bool(self.command):
            raise invalid("insert needs a `command`, and no other verdict takes one", "command")
        options, future = (
            game_options(table, self.options, "options"),
            game_options(table, self.from_now_on, "from_now_on"),
        )
        decision = Decision(self.entry(table), self.verdict, self.reason, self.set, options, self.choices, future)
        table.rulings.rule(table, decision._replace(keep_turns=self.keep_turns, inserted=self.command))


class Release(Command, frozen=True, tag="release"):
    """Show every player all of a finished `session`, including its secrets and the seed of its secret rolls.

    Leave out `session` for the last one. A session can only be checked along with those before it, so they must be
    released too. Set `earlier` to confirm that.
    """

    gm_only = True
    opens_session = False

    session: Annotated[int, Meta(ge=1)] | None = None
    earlier: bool = False

    def decide(self, table: Referee) -> None:
        done, finished = table.state.released, len(table.state.session_ends)
        last = self.session or finished
        if not 0 < last <= finished:
            raise illegal(RELEASE, "Only a session that has ended can be released; end it first")
        if last <= done:
            raise illegal(RELEASE, f"Session {last} is already released")
        if last > done + 1 and not self.earlier:
            raise illegal(
                RELEASE, f"That would release all sessions from {done + 1} on; add `earlier: true` to confirm"
            )
        for session in range(done + 1, last + 1):
            table.emit(ALL, ev.SessionReleased(session, table.rulings.sealed_seed(session)))


def game_options(table: Referee, typed: Options, field: str) -> dict[str, ev.OptionValue]:
    """Validate the options in a ruling. Only the game's options and house rules are allowed, not the core's."""
    for option in sorted(typed):
        if option.startswith("core."):
            raise invalid("a ruling cannot change a core option; use set_option instead", field, option)
    return {option: checked_option(table, option, value, field, option) for option, value in sorted(typed.items())}
