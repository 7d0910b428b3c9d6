"""Changes to characteristics that last a while: a frenzy, psychic powers and their phenomena."""

from collections.abc import Iterator

from msgspec import Struct

from rollwright.engine import Modifier, Name, Origin, Prose, Rule
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Characteristic

FRENZY = Rule(
    "onlywar.frenzy",
    "Frenzy",
    "A full action starts a frenzy, which gives +10 WS, Strength, Toughness and Willpower, and -20 BS, Intelligence "
    "and Fellowship. The character ignores Fear, pinning, stunning and fatigue. It must attack the nearest enemy, and "
    "cannot parry or retreat. Outside combat, a Willpower test ends it.",
)
PHENOMENA = Rule(
    "onlywar.psychic.phenomena",
    "Psychic phenomena",
    "An unfettered power causes phenomena on a double, and a pushed one always, whether it works or not. Roll d100, at "
    "+10 for a bound psyker who pushes. On 75 or more, roll on the perils instead.",
    Origin.DEFAULT,
)

BOOST = "boost:"
_FRENZIED = {
    Characteristic.WEAPON_SKILL: 10, Characteristic.STRENGTH: 10, Characteristic.TOUGHNESS: 10,
    Characteristic.WILLPOWER: 10, Characteristic.BALLISTIC_SKILL: -20, Characteristic.INTELLIGENCE: -20,
    Characteristic.FELLOWSHIP: -20,
}  # fmt: skip


class Boost(Struct, frozen=True):
    """What something adds to a character's scores and Unnatural ratings.

    It is kept in a fact whose name starts with `BOOST`, and counts while the character is `empowered` and the
    `psyker` is awake.
    """

    psyker: Name
    rule: str
    label: Prose
    scores: dict[Characteristic, int] = {}
    unnatural: dict[Characteristic, int] = {}


def boosts(piece: Fighter) -> list[Boost]:
    if not piece.has("empowered"):
        return []
    names = [name for name in piece.facts.names() if name.startswith(BOOST)]
    found = filter(None, (piece.facts.get(name, Boost) for name in names))
    return [each for each in found if not any(map(piece.table.piece(each.psyker).has, ("dead", "unconscious")))]


def score_changes(piece: Fighter, characteristic: Characteristic) -> Iterator[Modifier]:
    """What is added to the characteristic for now. It counts for tests and for the characteristic's bonus."""
    if piece.has("frenzied") and characteristic in _FRENZIED:
        yield Modifier(FRENZY, _FRENZIED[characteristic])
    if characteristic is Characteristic.WILLPOWER and piece.has("doubting"):
        yield Modifier(PHENOMENA, -5, "doubts")
    for boost in boosts(piece):
        if value := boost.scores.get(characteristic):
            yield Modifier(piece.table.rule(boost.rule), value, boost.label)
