"""What the GM has said about the table and its seats. It is kept in public facts of the table."""

from msgspec import Struct

from rollwright.engine.base.parsing import parse_stored
from rollwright.engine.state.model import TableState

SETTINGS = "core:table"


class Settings(Struct, frozen=True, omit_defaults=True):
    """`seat_names` has the display names that were given to seats, and `session_titles` is by session number."""

    name: str = ""
    archived: bool = False
    seat_names: dict[str, str] = {}
    retired: tuple[str, ...] = ()
    session_titles: dict[str, str] = {}


_DEFAULTS = Settings()


def settings_of(state: TableState) -> Settings:
    return parse_stored(fact.value, Settings) if (fact := state.facts.get(SETTINGS)) else _DEFAULTS


def seat_name(state: TableState, seat: str) -> str:
    return settings_of(state).seat_names.get(seat, seat)


def active_players(state: TableState) -> list[str]:
    return [seat for seat in state.players if seat not in settings_of(state).retired]
