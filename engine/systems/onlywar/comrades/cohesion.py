"""When a Comrade is close enough to matter, and the hits, fear and pinning that it shares with its leader."""

from rollwright.engine import Moment, Origin, Rule, squared_distance
from rollwright.engine.systems.onlywar.character.characteristics import allies_with, is_comrade, knows, leader_of
from rollwright.engine.systems.onlywar.character.conditions import incapacitated_by
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Talent
from rollwright.engine.systems.onlywar.movement.reach import COHESION
from rollwright.engine.systems.onlywar.vehicles.occupants import position_of, vehicle_of

IN_COHESION = Rule(
    "onlywar.comrade.cohesion",
    "Cohesion",
    "A Comrade is in cohesion within 5 m of its leader, unless only one of them is in a vehicle. Without positions, it "
    "is taken to be. A hit on the leader that rolled a double then gives one of its hits to the Comrade. Outside "
    "combat, the Comrade follows its leader.",
)
COMRADE_WOUNDS = Rule(
    "onlywar.comrade.wounds",
    "A Comrade's wounds",
    "One hit wounds a Comrade, which then cannot run. A second kills it. A wound heals in seven days, less one for "
    "each degree of a Medicae test at -10.",
)
SHARED_FEAR = Rule(
    "onlywar.comrade.fear",
    "Comrades share Fear and pinning",
    "A Comrade makes no test of its own. If its leader fails against Fear, it flees until the combat ends. If its "
    "leader is pinned, so is it, and it recovers when its leader does.",
)
ORDERS = Rule(
    "onlywar.comrade.orders",
    "Orders",
    "An order is a free action for the leader, and takes a half or full action of the Comrade's. It helps only while "
    "the Comrade is in cohesion. It lasts for the turn or, outside combat, for the leader's next action.",
    Origin.DEFAULT,
)
SWEEPING_ORDERS = Rule(
    "onlywar.comrade.sweeping-orders",
    "Sweeping orders",
    "Once a turn, as a free action, a sergeant gives one of its sweeping orders to the whole squad. Covering Fire and "
    "Get Them! help each character whose Comrade is in cohesion, until the end of the next round.",
    Origin.DEFAULT,
)

# The conditions that orders give to a leader for one turn.
TURN_ORDERS = ("close_quarters", "keep_up", "pinning_fire", "ranged_volley", "relaying", "steadied")
# The conditions that sweeping orders give. Their level is how many more times a round must end before they do.
ROUND_ORDERS = ("covered", "get_them")
_JAWS_OF_HELL = 10


def comrades_of(leader: Target) -> list[Fighter]:
    """The leader's living Comrades, of both kinds."""
    return [each for each in leader.table.pieces() if leader_of(each) is leader and not each.has("dead")]


def in_cohesion(comrade: Fighter) -> bool:
    leader = leader_of(comrade)
    if leader is None or comrade.has("routed") or vehicle_of(comrade) is not vehicle_of(leader):
        return False
    return (squared_distance(position_of(comrade), position_of(leader)) or 0) <= COHESION**2


def has_help(leader: Fighter) -> bool:
    """Whether one of the leader's Comrades is in cohesion and able to act."""
    return any(in_cohesion(each) and not incapacitated_by(each) for each in comrades_of(leader))


def in_the_way(leader: Target) -> Fighter | None:
    """The Comrade who takes a hit on the leader that rolled a double.

    A hidden one would be revealed, so it does not.
    """
    exposed = (each for each in comrades_of(leader) if not (each.has("sheltering") or each.hidden))
    return next((each for each in exposed if is_comrade(each) and in_cohesion(each)), None)


def wound_comrade(comrade: Fighter) -> None:
    comrade.gain("dead" if comrade.has("wounded") else "wounded", COMRADE_WOUNDS)


def follows_leader(piece: Fighter) -> bool:
    """Whether it shares a living leader's tests against Fear and pinning, instead of making its own."""
    leader = leader_of(piece) if is_comrade(piece) else None
    return leader is not None and not leader.has("dead")


def share_failure(leader: Fighter, condition: str, on_double: bool) -> None:
    """Give the leader's Comrades the `condition`, after the leader failed against Fear or pinning."""
    for comrade in filter(is_comrade, comrades_of(leader)):
        if _is_inspired(comrade):
            comrade.tell("steady", "stands firm", Talent.INTO_THE_JAWS_OF_HELL.rule)
        elif knows(leader, Talent.IRON_DISCIPLINE) and not on_double:
            comrade.tell("steady", "stands firm", Talent.IRON_DISCIPLINE.rule)
        else:
            comrade.gain(condition, SHARED_FEAR, until=Moment.COMBAT_END if condition == "routed" else None)


def share_recovery(leader: Fighter) -> None:
    for comrade in filter(is_comrade, comrades_of(leader)):
        comrade.lose("pinned", SHARED_FEAR)


def follow(leader: Fighter, to: tuple[int, ...]) -> None:
    """Move the Comrades who keep up with their leader. Call it before the leader moves."""
    if leader.at is None or (leader.table.in_combat and not leader.has("keep_up")):
        return
    for comrade in comrades_of(leader):
        follows = (is_comrade(comrade) or leader.has("keep_up")) and not incapacitated_by(comrade)
        if follows and comrade.at and in_cohesion(comrade) and not comrade.has("pinned"):
            x, y = (own + end - start for own, start, end in zip(comrade.at[:2], leader.at, to, strict=False))
            comrade.move_to((x, y, *to[2:]))
            comrade.facts.clear("cover")


def end_orders(leader: Fighter) -> None:
    """End the orders that were for one turn or, outside combat, for one action."""
    for order in filter(leader.has, TURN_ORDERS if leader.table.in_combat else TURN_ORDERS + ROUND_ORDERS):
        leader.lose(order, ORDERS)


def _is_inspired(comrade: Fighter) -> bool:
    spans = (
        squared_distance(position_of(comrade), position_of(each))
        for each in allies_with(comrade, Talent.INTO_THE_JAWS_OF_HELL)
    )
    return any((squared or 0) <= _JAWS_OF_HELL**2 for squared in spans)
