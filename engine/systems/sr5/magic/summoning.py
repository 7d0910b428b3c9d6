"""Summoning a spirit, using its services and dismissing it."""

from itertools import count
from typing import Annotated, Any

from msgspec import Meta

from rollwright.engine import (
    ALL,
    Name,
    Origin,
    Referee,
    Rule,
    Text,
    as_the_gm,
    counted,
    free_hidden_ids,
    illegal,
    spoken,
)
from rollwright.engine.systems.sr5.attacks.attack_data import DamageTerm
from rollwright.engine.systems.sr5.character.attributes import Limit
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.dice import hits_in
from rollwright.engine.systems.sr5.checks.pools import (
    PendingTest,
    Pool,
    RollRecord,
    push_next,
    require_skill,
    roll_test,
)
from rollwright.engine.systems.sr5.checks.setups import skill_modifiers
from rollwright.engine.systems.sr5.magic.drain import resist_drain
from rollwright.engine.systems.sr5.magic.spirits import find_spirit, spirit_sheet
from rollwright.engine.systems.sr5.turns.actions import ActionCost, CharacterAction, take_action

SUMMONING = Rule(
    "sr5.magic.summoning",
    "Summoning",
    "For a Complex Action, roll Summoning + Magic against a spirit's Force, which is the limit and at most twice "
    "Magic. Each net hit is a service. The Drain is twice the spirit's hits and at least 2, and it is Physical if the "
    "Force is more than Magic. A summoner has one spirit at a time.",
)
SERVICES = Rule(
    "sr5.magic.services",
    "A spirit's services",
    "A spirit arrives beside its summoner, already materialised. Asking it for a service is a Simple Action, and "
    "dismissing it is a Free Action. It stays until it is dismissed or the GM removes it.",
    Origin.DEFAULT,
)

_SKILL, _SPIRIT, _OWED = "summoning", "spirit", "services"


class Summon(CharacterAction, frozen=True, kw_only=True, tag="summon"):
    """Summon a kind of `spirit`, such as fire, at a `force`, and then resist the Drain. It becomes a piece of yours."""

    checks = ("summon", "drain")

    spirit: Name
    force: Annotated[int, Meta(ge=1, le=50)]
    edge: bool = False

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        kind = find_spirit(table, self.spirit)
        require_skill(actor, _SKILL)
        if self.force > 2 * actor.sheet.magic:
            raise illegal(
                SUMMONING, f"{actor.name} has too little Magic. A spirit's Force must be from 1 to twice Magic"
            )
        if (old := _spirit_of(actor)) and not old.has("dead"):
            raise illegal(SUMMONING, f"{actor.name} already has a spirit. Dismiss it first")
        take_action(actor, ActionCost.COMPLEX)
        _release(actor)
        if self.edge:
            push_next(actor, "summon")
        pending = PendingSummoning(piece=actor.id, kind=kind, force=self.force)
        pending.make_room(table)
        actor.tell("summoning", f"calls a spirit of {spoken(kind)}", SUMMONING)
        specialised = actor.sheet.is_specialised(_SKILL, kind, f"{kind} spirits", f"spirits of {kind}")
        pool = Pool((Attribute.MAGIC,), _SKILL, specialised)
        roll_test(table, pending, "summon", pool, skill_modifiers(actor), Limit(self.force, "Force"))


class PendingSummoning(PendingTest, frozen=True, kw_only=True, tag="summoning"):
    """The summoner's roll. Edge can only add to its hits, so a spirit that has come never has to be taken back."""

    kind: Name
    force: int

    def resume(self, table: Referee, choice: str) -> None:
        self.make_room(table)
        super().resume(table, choice)

    def make_room(self, table: Referee) -> None:
        """Free an id for the spirit, and refuse now if its piece could not be added after the roll."""
        if not _spirit_of(table.piece(self.piece)):
            arrival = self._arrival(table)
            free_hidden_ids(table, [arrival["id"]])
            as_the_gm(table.rehearsal(), arrival)

    def apply_hits(self, table: Referee, hits: int) -> None:
        summoner: CharacterPiece = table.piece(self.piece)
        opposed = hits_in(summoner.roll("opposition", self.force, 6))
        summoner.note("opposed", f"is opposed by the spirit with {counted(opposed, 'hit')}", SUMMONING)
        if hits > opposed:
            summoner.set_track(_OWED, hits - opposed, SUMMONING)
        else:
            summoner.tell("unanswered", "gets no answer from the spirit", SUMMONING)
        drain = DamageTerm(SUMMONING.id, 2 * opposed, "twice the spirit's hits")
        resist_drain(summoner, self.force > summoner.sheet.magic, drain)

    def follow_up(self, table: Referee, hits: int, rolled: RollRecord) -> None:
        summoner = table.piece(self.piece)
        if summoner.track(_OWED) > 0 and not _spirit_of(summoner):
            (spirit,) = as_the_gm(table, self._arrival(table))
            summoner.facts.set(_SPIRIT, spirit.id, about=spirit.id)

    def _arrival(self, table: Referee) -> dict[str, Any]:
        """The command that adds the spirit. It is as secret as its summoner, and its id gives no hidden piece away."""
        summoner = table.piece(self.piece)
        taken = {each.id for each in table.pieces() if not each.hidden or each.visible_to == summoner.visible_to}
        stem = f"{(self.kind if summoner.hidden else summoner.id)[:80]}_spirit"
        return {
            "type": "add_piece",
            "id": next(key for number in count(1) if (key := f"{stem}{number if number > 1 else ''}") not in taken),
            "name": f"Spirit of {spoken(self.kind).title()}",
            "sheet": spirit_sheet(table, self.kind, self.force),
            "owner": summoner.owner,
            "hidden": summoner.hidden,
            "open": summoner.owner is None and summoner.sheet_audience == ALL,
            "at": summoner.at,
        }


class CommandSpirit(CharacterAction, frozen=True, kw_only=True, tag="command_spirit"):
    """Use up one of the services that your spirit owes, as a Simple Action. `service` says what you ask of it."""

    service: Text = ""

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        spirit = _require_spirit(actor)
        if spirit.has("dead") or actor.track(_OWED) <= 0:
            raise illegal(SERVICES, f"{spirit.name} owes {actor.name} no more services")
        take_action(actor, ActionCost.SIMPLE)
        actor.tell("commanded", f"asks a service{f' ({self.service})' if self.service else ''} of", SERVICES, spirit)
        actor.change_track(_OWED, -1, SERVICES)


class DismissSpirit(CharacterAction, frozen=True, kw_only=True, tag="dismiss_spirit"):
    """Send your spirit away, as a Free Action. Its piece leaves the table."""

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        spirit = _require_spirit(actor)
        take_action(actor, ActionCost.FREE)
        actor.tell("dismissed", "dismisses", SERVICES, spirit)
        _release(actor)
        as_the_gm(table, {"type": "remove_piece", "id": spirit.id})


def _spirit_of(summoner: CharacterPiece) -> CharacterPiece | None:
    """The summoner's spirit. One that the GM has given to another seat no longer counts."""
    key = summoner.facts.get(_SPIRIT, str)
    return spirit if key and (spirit := summoner.table.piece(key)).owner == summoner.owner else None


def _require_spirit(summoner: CharacterPiece) -> CharacterPiece:
    if not (spirit := _spirit_of(summoner)):
        raise illegal(SERVICES, f"{summoner.name} has no spirit")
    return spirit


def _release(summoner: CharacterPiece) -> None:
    summoner.facts.clear(_SPIRIT)
    summoner.change_track(_OWED, -summoner.track(_OWED), SERVICES)
