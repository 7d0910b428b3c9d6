"""Linking a Comrade to its leader, and assisting another character."""

from rollwright.engine import Name, Referee, hand_over, illegal
from rollwright.engine.systems.onlywar.attacks.to_hit import COMRADE
from rollwright.engine.systems.onlywar.character.characteristics import leader_of
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter
from rollwright.engine.systems.onlywar.checks.d100 import ASSISTANCE
from rollwright.engine.systems.onlywar.movement.reach import ARMS_LENGTH, COHESION, require_reach
from rollwright.engine.systems.onlywar.turns.actions import HALF, CharacterAction, take_action


class LinkComrade(CharacterAction, frozen=True, kw_only=True, tag="link_comrade"):
    """Make this character the Comrade of `leader`, whose player then controls it. `leader: null` ends the link."""

    gm_only = True
    needs_turn = needs_capable_actor = False

    leader: Name | None

    def do(self, table: Referee, actor: Fighter) -> None:
        if self.leader is None:
            actor.facts.clear("comrade_of")
            return
        leader = table.find(self.leader, Character)
        if leader is actor or leader_of(leader) or any(leader_of(each) is actor for each in table.pieces()):
            raise illegal(COMRADE, "Choose another leader: a Comrade cannot lead itself or have a Comrade")
        hand_over(actor, leader.owner)
        actor.facts.set("comrade_of", leader.id, about=leader.id, public=True)
        actor.tell("linked", "is now the Comrade of", COMRADE, leader)


class Assist(CharacterAction, frozen=True, kw_only=True, tag="assist"):
    """Give the target +10 on its next task. A half action."""

    target: Name

    def do(self, table: Referee, actor: Fighter) -> None:
        target = table.find(self.target, Character)
        helping = f"assisting:{target.id}"
        if target is actor or target.level("assisted") >= 2 or (target.has("assisted") and helping in actor.facts):
            raise illegal(ASSISTANCE, f"{actor.name} cannot assist {target.name}: it takes one or two other helpers")
        require_reach(actor, target, COHESION if leader_of(actor) is target else ARMS_LENGTH)
        take_action(actor, "assist", HALF)
        actor.facts.set(helping, True, about=target.id)
        target.gain("assisted", ASSISTANCE, target.level("assisted") + 1)
        if leader_of(actor) is target:
            target.gain("supported", COMRADE)
