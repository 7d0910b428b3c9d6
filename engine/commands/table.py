"""The commands for the table itself: seats, options and sessions."""

import re
from typing import Annotated

from msgspec import Meta

from rollwright.engine.base.core_rules import NO_GM, OPEN_TABLE, SESSION
from rollwright.engine.base.fields import Label, Name
from rollwright.engine.base.limits import MAX_PLAYERS
from rollwright.engine.base.normalize import SWITCH_WORDS, slug
from rollwright.engine.base.refusal import Code, Refusal, illegal, invalid, unknown
from rollwright.engine.base.rules import declared
from rollwright.engine.commands.seats import change_settings, return_loans
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.mechanics.reveal import show_again
from rollwright.engine.state.dice import SCHEME
from rollwright.engine.state.settings import settings_of
from rollwright.engine.state.visibility import sheet_audience
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL


class CreateTable(Command, frozen=True, tag="create_table"):
    """Create the table. This is always the first command in a log, and cannot be sent later."""

    opens_session = False

    players: tuple[Name, ...]
    options: dict[Name, ev.OptionValue]
    seeded: bool
    name: Label = ""

    def decide(self, table: Referee) -> None:
        table.emit(ALL, ev.TableCreated(table.system.id, self.seeded))
        for index, player in enumerate(self.players):
            _add_seat(table, player, "players", index)
        for option, value in sorted(self.options.items()):
            _set_option(table, option, value, "options", option)
        if name := self.name.strip():
            change_settings(table, name=name)
        open_session(table)


class AddSeat(Command, frozen=True, tag="add_seat"):
    """Add a seat for another player. To give them a token as well, use `rollwright table invite` instead."""

    gm_only = True

    player: Name

    def decide(self, table: Referee) -> None:
        _add_seat(table, self.player, "player")


class SetOption(Command, frozen=True, tag="set_option"):
    """Change one of the table's options from now on, for example to switch a house rule on or off."""

    gm_only = True

    option: Name
    value: ev.OptionValue

    def decide(self, table: Referee) -> None:
        before = table.state
        _set_option(table, self.option, self.value, "option")
        if self.option == NO_GM.id and not table.has_gm and any(piece.hidden for piece in table.pieces()):
            raise illegal(NO_GM, "Reveal or remove the hidden pieces first")
        if self.option in (OPEN_TABLE.id, NO_GM.id):
            for piece in table.pieces():
                if piece.sheet_audience != sheet_audience(before, piece.state):
                    show_again(table, piece.state)


class StartSession(Command, frozen=True, tag="start_session"):
    """Start a session with new dice. If no session is open, most other commands start one automatically."""

    gm_only = True
    opens_session = False

    def decide(self, table: Referee) -> None:
        if table.state.session:
            raise illegal(SESSION, "A session is already open; end it before starting another")
        open_session(table)


class TitleSession(Command, frozen=True, tag="title_session"):
    """Give a `session` a `title`. Leave out the number for the latest one."""

    gm_only = True
    opens_session = False

    title: Label
    session: Annotated[int, Meta(ge=1)] | None = None

    def decide(self, table: Referee) -> None:
        number, title = self.session or table.state.sessions, self.title.strip()
        if number > table.state.sessions:
            raise invalid(f"there have been only {table.state.sessions} sessions", "session")
        change_settings(table, session_titles=settings_of(table.state).session_titles | {str(number): title})
        table.tell("titled", f"Session {number} {f'is called {title}' if title else 'has no title now'}", SESSION)


class EndSession(Command, frozen=True, tag="end_session"):
    """End the session and reveal the seed of its public rolls, so that anyone can check that they were fair."""

    gm_only = True
    opens_session = False

    def decide(self, table: Referee) -> None:
        if table.state.session is None:
            raise illegal(SESSION, "No session is open, so there is none to end")
        number = table.state.session.number
        return_loans(table)
        table.emit(ALL, ev.SessionEnded(number, table.dice_source.close_session()))


def open_session(table: Referee) -> None:
    table.emit(ALL, ev.SessionStarted(table.state.sessions + 1, SCHEME, *table.dice_source.open_session()))


def _add_seat(table: Referee, seat: str, *field: str | int) -> None:
    if not re.fullmatch(r"\w([\w .'-]*[\w.])?", seat):
        raise invalid(f"{seat!r} is not a valid seat name; use letters, digits, spaces and . ' - _", *field)
    if seat.casefold() in map(str.casefold, (ALL, *table.state.seats, *settings_of(table.state).seat_names.values())):
        raise invalid(f"the seat name {seat!r} is taken; choose another", *field)
    if len(table.state.players) >= MAX_PLAYERS:
        raise Refusal(Code.TOO_LARGE, f"a table seats at most {MAX_PLAYERS} players")
    table.emit(ALL, ev.SeatAdded(seat))


def _set_option(table: Referee, option: str, value: ev.OptionValue, *field: str) -> None:
    table.emit(ALL, ev.OptionSet(option, checked_option(table, option, value, *field)))


def checked_option(table: Referee, option: str, value: ev.OptionValue, *field: str) -> ev.OptionValue:
    """The value of an option that was typed, such as True for "on". An unknown option or value is refused."""
    options = {key: rule for key, rule in table.system.rulebook.items() if rule.values} | declared(table.state.rules)
    if option not in options:
        raise unknown("option", option, options, *field)
    values = {str(each).lower(): each for each in options[option].values}
    word = slug(str(value))
    if word not in values and (word := str(SWITCH_WORDS.get(word, word)).lower()) not in values:
        raise unknown("value", value, values, *field)
    return values[word]
