"""The words that players read for a game's tracks, conditions, checks, items and choices.

The log stores ids, and these words are looked up when it is shown. So a game can reword them at any time.

A title or a sentence is a template. `{name}` is the piece, and `{item}` is the item in an id such as `ammo:lasgun`.
A number can take a noun: `{after:round/rounds}` gives "1 round" or "57 rounds".
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from rollwright.engine.base.normalize import spoken
from rollwright.events.catalogue import CheckResolved


@dataclass(frozen=True)
class TrackName:
    """What a track is called, and the sentences for when it goes `up` and `down`.

    The sentences can also use `{before}`, `{after}` and `{amount}`. If only one is given, it is used for both.
    For example: `TrackName("{item} ammunition", down="{name}'s {item} has {after:round/rounds} left")`.
    """

    title: str
    up: str = ""
    down: str = ""


@dataclass(frozen=True)
class ConditionName:
    """What a condition is called, and the sentences for when it is `gained` and `lost`.

    Without them, the log says "Kara is prone" and "Kara is no longer prone". `gained` can also use `{level}`. If the
    levels read differently, `levels` has a sentence for each, from level 1.
    """

    title: str
    gained: str = ""
    lost: str = ""
    levels: Sequence[str] = ()


@dataclass(frozen=True)
class DisplayNames:
    """A game's words, by id. An id that is left out is shown with spaces in place of its underscores.

    `tracks` and `conditions` are by the part of the id before any colon. `checks` also names the purposes of dice.
    `choices` names the answers to prompts and the values of options. Those two and `items` are written as they would be
    in the middle of a sentence. `result` says how a check went, as in "fails by 1 degree". `towards` has a word
    such as "on" for each check that is not made "against" the other piece. `fields` has the labels that forms show for
    the fields of commands and sheets.
    """

    tracks: Mapping[str, TrackName] = field(default_factory=dict)
    conditions: Mapping[str, ConditionName] = field(default_factory=dict)
    checks: Mapping[str, str] = field(default_factory=dict)
    items: Mapping[str, str] = field(default_factory=dict)
    choices: Mapping[str, str] = field(default_factory=dict)
    result: Callable[[CheckResolved], str] | None = None
    towards: Mapping[str, str] = field(default_factory=dict)
    fields: Mapping[str, str] = field(default_factory=dict)

    def item_title(self, item: str) -> str:
        """An item's name as it starts a label, such as "Frag grenade"."""
        name = self.items.get(item) or spoken(item)
        return name[:1].upper() + name[1:]


def counted(number: int, one: str, many: str = "") -> str:
    """`counted(1, "hit")` is "1 hit", and `counted(2, "die", "dice")` is "2 dice"."""
    return f"{number} {one if abs(number) == 1 else many or f'{one}s'}"
