"""Finding and loading the installed games, through the `rollwright.systems` entry point."""

from functools import cache
from importlib.metadata import entry_points

from rollwright.engine.base.refusal import Refusal, invalid, unknown
from rollwright.engine.decide.system import System

GROUP = "rollwright.systems"


def find_system(name: str) -> System | None:
    """The game with this id, or None if it cannot be loaded. A log can still be read without its game."""
    try:
        return load_system(name)
    except Refusal:
        return None


@cache
def load_system(name: str) -> System:
    """The game with this id. Only that game's package is imported, so a broken plugin does not affect others."""
    installed = entry_points(group=GROUP)
    name = name if name in installed.names else name.strip().casefold()
    if name not in installed.names:
        raise unknown("game system", name, installed.names)
    try:
        system = installed[name].load()
    except Exception as error:
        raise invalid(f"the plugin for {name!r} cannot be loaded: {error!r}") from error
    if not isinstance(system, System) or system.id != name:
        raise invalid(f"the plugin for {name!r} must point to a System with that id; check its entry point")
    return system


def installed_systems() -> list[str]:
    return sorted(entry_points(group=GROUP).names)
