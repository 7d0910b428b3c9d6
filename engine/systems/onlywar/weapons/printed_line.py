"""Splitting a weapon's whole line from the book into its columns. `printed` reads each column."""

import re
from typing import Any

from rollwright.engine import invalid

_DASH = "[-\u2010-\u2015\u2212]"
_BLANK = rf"{_DASH}+|n/a"
# A table's row has no labels, and a stat block has some, so each label is optional.
_LINE = re.compile(
    rf"""(?P<name>.+?)\ (?P<category>melee|thrown|pistol|basic|heavy)(?:[,/]\ ?(?:melee|thrown))?
    (?:\ (?:range\ )?(?P<range>[0-9]+\ ?m?(?:\ ?{_DASH}\ ?[0-9]+\ ?m)?|sb\ ?[x\u00d7*]\ ?3\ ?m?|{_BLANK}))?
    (?:\ (?:rof\ )?(?P<rof>(?:s|{_DASH}+)/(?:[0-9]+|{_DASH}+)/(?:[0-9]+|{_DASH}+)|{_BLANK}))?
    \ (?:dam(?:age)?\ )?(?P<dam>[0-9]*d[0-9]+(?:\ ?[+-]\ ?(?:[0-9]+|sb))*\ ?(?:energy|explosive|impact|rending|[exir]))
    \ (?:pen\ )?(?P<pen>[0-9]+|{_BLANK})
    (?:\ (?:clip\ )?(?P<clip>[0-9]+|{_BLANK})(?=\ |$))?
    (?:\ (?:(?:rld|reload)\ )?(?P<rld>(?:[0-9]+\ ?)?(?:free|half|full)|{_BLANK})(?=\ |$))?
    (?:\ (?![0-9.]+\ ?kg)(?P<special>.+?))?
    (?:\ (?P<weight>[0-9.]+\ ?kg)(?:\ (?P<availability>.+))?)?""",
    re.IGNORECASE | re.VERBOSE,
)
_BRACKETED = re.compile(r"([^(]+)\((.*;.*)\)\.?")


def read_line(text: str) -> tuple[str, dict[str, Any]]:
    """A weapon's name and columns, from a row of a table or from a stat block such as `Lasgun (Basic; 100m; ...)`."""
    line = " ".join(text.split())
    if block := _BRACKETED.fullmatch(line):
        line = f"{block[1]} {block[2]}"
    if not (found := _LINE.fullmatch(" ".join(re.sub("[;:|]", " ", line).split()))):
        raise invalid("expected the name, class, range, rate of fire, damage with its type, and penetration", "text")
    fields = {column: value for column, value in found.groupdict().items() if value}
    if fields["category"].casefold() == "thrown" and "clip" not in fields:
        fields["clip"] = "1"
    return fields.pop("name"), fields
