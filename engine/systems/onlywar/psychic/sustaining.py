"""Keeping powers going, and the boosts that they give meanwhile."""

from msgspec import Struct

from rollwright.engine import Referee, Word, illegal, spoken
from rollwright.engine.systems.onlywar.character.boosts import BOOST, Boost
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.psychic.powers import HALVES, Power, PowerKind, power_named
from rollwright.engine.systems.onlywar.turns.actions import SUSTAIN, SUSTAINING, CharacterAction

_SUSTAINED = "sustained:"


class Sustained(Struct, frozen=True):
    """A power that is being sustained, with the psy rating that it was manifested at."""

    power: Power
    rating: int


class EndPower(CharacterAction, frozen=True, kw_only=True, tag="end_power"):
    """Stop sustaining a `power`, or all of them if you name none. It takes no action."""

    needs_turn = needs_capable_actor = False

    power: Word | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        names = sustained_by(actor)
        chosen = list(filter(None, [power_named(self.power, names)])) if self.power else names
        if not chosen:
            raise illegal(
                SUSTAINING, f"{actor.name} is not sustaining {spoken(self.power) if self.power else 'any power'}"
            )
        for name in chosen:
            _end(actor, name)
        _refresh(actor)


def sustained_by(psyker: Fighter) -> list[str]:
    return sorted(name.removeprefix(_SUSTAINED) for name in psyker.facts.names() if name.startswith(_SUSTAINED))


def sustain(psyker: Fighter, name: str, power: Power, rating: int, targets: list[Fighter]) -> None:
    """Start to sustain a power. If it was already being sustained, this replaces it."""
    _end(psyker, name)
    psyker.facts.set(_SUSTAINED + name, Sustained(power, rating))
    psyker.gain(f"sustaining:{name}", SUSTAINING)
    for target in targets if power.kind is PowerKind.BOOST else ():
        target.facts.set(_boost_fact(psyker, name), _boost(psyker, name, power, rating), about=psyker.id)
        target.gain("empowered", SUSTAINING)
    _refresh(psyker)


def end_powers(psyker: Fighter) -> None:
    for name in sustained_by(psyker):
        _end(psyker, name)
    psyker.facts.clear(SUSTAIN)


def _end(psyker: Fighter, name: str) -> None:
    psyker.facts.clear(_SUSTAINED + name)
    psyker.lose(f"sustaining:{name}", SUSTAINING)
    for target in _boosted(psyker, name):
        target.facts.clear(_boost_fact(psyker, name))
        if not any(each.startswith(BOOST) for each in target.facts.names()):
            target.lose("empowered", SUSTAINING)


def _refresh(psyker: Fighter) -> None:
    """Work out again what sustaining costs and how strong each power is, which depend on how many there are."""
    found = ((name, psyker.facts.get(_SUSTAINED + name, Sustained)) for name in sustained_by(psyker))
    powers = {name: each for name, each in found if each}
    if halves := max((HALVES[each.power.sustain or "free"] for each in powers.values()), default=0):
        psyker.facts.set(SUSTAIN, halves)
    else:
        psyker.facts.clear(SUSTAIN)
    for name, (power, rating) in ((name, (each.power, each.rating)) for name, each in powers.items()):
        boost = _boost(psyker, name, power, max(0, rating - (len(powers) if len(powers) > 1 else 0)))
        for target in _boosted(psyker, name):
            if target.facts.get(_boost_fact(psyker, name), Boost) != boost:
                target.facts.set(_boost_fact(psyker, name), boost, about=psyker.id)


def _boost(psyker: Fighter, name: str, power: Power, rating: int) -> Boost:
    changed = sorted({*power.scores, *power.scores_per_rating})
    scores = {each: power.scores.get(each, 0) + rating * power.scores_per_rating.get(each, 0) for each in changed}
    return Boost(
        psyker.id, SUSTAINING.id, spoken(name).title(), scores, dict.fromkeys(power.unnatural, -(rating // -2))
    )


def _boosted(psyker: Fighter, name: str) -> list[Fighter]:
    return [each for each in psyker.table.pieces() if _boost_fact(psyker, name) in each.facts]


def _boost_fact(psyker: Fighter, name: str) -> str:
    return f"{BOOST}{name}:{psyker.id}"
