"""The catalogue of ready-made weapons, armour, characters, spells and spirits."""

from functools import cache
from importlib.resources import files
from typing import Any

from ruamel.yaml import YAML

CATALOGUE = "\n".join(
    files(__package__).joinpath(name).read_text(encoding="utf-8") for name in ("catalogue.yaml", "grimoire.yaml")
)


def starter_armour() -> dict[str, dict[str, int]]:
    return dict(_sections()["armour"])


def starter_spells() -> dict[str, dict[str, Any]]:
    return dict(_sections()["data"]["spells"])


@cache
def _sections() -> dict[str, Any]:
    return dict(YAML(typ="safe").load(CATALOGUE))
