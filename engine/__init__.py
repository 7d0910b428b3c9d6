"""The rules engine. A game plugin imports everything that it needs from this module.

To write a game, start with `System`, then read `Sheet`, `Action`, `Referee`, `Piece` and `Check`.

The packages are layers. Each one imports only from those listed before it:

- `base`: rules, refusals, field types and parsing.
- `abilities`: talents, qualities, gear and house rules as data.
- `importing`: reading other programs' character files.
- `state`: a table's state, how events change it, and who may see what.
- `notation`: dice expressions such as `4d6kh3`.
- `decide`: the objects that turn one command into events.
- `mechanics`: what games share, such as checks, turns, prompts and rerolls.
- `commands`: the commands that every game has.

`table` takes a request and returns the next log entry, `registry` finds the installed games, and `systems` holds the
built-in games. `plugin_api` lists this module's names. It is loaded when one of them is first used, so that a program
which only rolls dice starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rollwright.engine.plugin_api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        api = import_module("rollwright.engine.plugin_api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__getattr__("__all__")})
