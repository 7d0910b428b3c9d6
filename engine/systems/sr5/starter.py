"""The catalogue of ready-made weapons, armour and characters."""

from functools import cache
from importlib.resources import files

from ruamel.yaml import YAML

CATALOGUE = files(__package__).joinpath("catalogue.yaml").read_text(encoding="utf-8")


@cache
def starter_armour() -> dict[str, dict[str, int]]:
    return dict(YAML(typ="safe").load(CATALOGUE)["armour"])
