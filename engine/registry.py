"""The installed games."""

from functools import cache
from importlib.metadata import entry_points

from rollwright.engine.base.refusal import Refusal, invalid, unknown
from rollwright.engine.decide.system import System

GROUP = "rollwright.systems"


def find_system(name: str) -> System | None:
    """For work on a log, which opens without its game."""
    try:
        return load_system(name)
    except Refusal:
        return None


@cache
def load_system(name: str) -> System:
    """Only this game's package is imported, so a broken plugin troubles no other."""
    installed = entry_points(group=GROUP)
    if name not in installed.names:
        raise unknown("game system", name, installed.names)
    try:
        system = installed[name].load()
    except Exception as error:
        raise invalid(f"the plugin for {name!r} cannot be loaded: {error!r}") from error
    if not isinstance(system, System) or system.id != name:
        raise invalid(f"the plugin for {name!r} does not name a System with that id")
    return system


def installed_systems() -> list[str]:
    return sorted(entry_points(group=GROUP).names)
