"""Seeded random play, of legal and illegal commands, from every seat."""

from random import Random

from rollwright.engine.refusal import Refusal
from rollwright.engine.table import Request, RulesFault
from tests.bench import KARA, ORK, Bench

FIGHTERS = ["a", "b", "c", "d/~", "-"]
WALLS = ["v", "w"]
SEATS = ["gm", "ann", "bob"]


def random_request(rng, table, number):
    state = table.state
    pick, maybe = rng.choice, lambda chance=0.5: rng.random() < chance
    piece = pick(FIGHTERS + WALLS)
    actor = pick(state.combat.acting) if state.combat and state.combat.acting and maybe(0.7) else pick(FIGHTERS)
    weapon = pick(sorted(state.pieces[actor].sheet["weapons"])) if actor in state.pieces else "lasgun"
    exposure = {
        "owner": pick([None, None, "ann", "bob"]), "hidden": maybe(0.3), "open": maybe(0.2),
        "at": pick([None, [rng.randrange(90), rng.randrange(90)]]), "reactions": pick(["ask", "auto", "never"]),
        "name": f"Name {number}",
    }  # fmt: skip
    fighter = pick([KARA, ORK]) | {"wounds": pick([2, 12]), "hatred": pick([[], ["ork"]]), "ballistic_skill": 60}
    sheet = {"kind": "cover", "armour": 6} if piece in WALLS else fighter
    options = [rule for rule in table.system.rulebook.values() if rule.values]
    option = pick(options) if maybe(0.7) else table.system.rulebook["core.open-table"]
    by_gm = [
        (8, {"type": "add_piece", "id": piece, "sheet": sheet} | exposure),
        (8, {"type": "edit_piece", "id": piece} | {key: value for key, value in exposure.items() if maybe(0.4)}),
        (1, {"type": "edit_piece", "id": actor, "sheet": {"armour": {"head": rng.randrange(6)}, "agility": 35}}),
        (2, {"type": "remove_piece", "id": piece}),
        (2, {"type": "set_track", "piece": piece, "track": pick(["damage", "fatigue", "x"]), "value": pick([0, 3])}),
        (3, {"type": "set_condition", "piece": piece, "condition": pick(["pinned", "dead", "odd"]),
             "active": maybe(), "rounds": pick([None, 1, 2])}),
        (2, {"type": "set_option", "option": option.id, "value": pick(option.values)}),
        (2, {"type": "start_combat"} | ({"pieces": sorted(set(FIGHTERS) & set(state.pieces))} if maybe() else {})),
        (1, {"type": pick(["end_combat", "cancel_prompt", "end_session", "start_session"])}),
        (8, {"type": "end_turn"}),
    ]  # fmt: skip
    by_owner = [
        (12, {"type": "attack", "actor": actor, "target": pick(FIGHTERS), "weapon": weapon,
              "mode": pick(["standard", "semi", "full"]), "distance": pick([None, 1.5, 60, 250, 900]),
              "modifiers": [{"value": 10, "label": "luck", "check": pick(["attack", "evade"])}] * maybe(0.2)}),
        (4, {"type": "suppress", "actor": actor, "targets": rng.sample(FIGHTERS, 2), "weapon": weapon, "mode": "semi"}),
        (2, {"type": "aim", "actor": actor, "length": pick(["half", "full"])}),
        (3, {"type": "take_cover", "actor": actor, "cover": pick([*WALLS, None])}),
        (3, {"type": pick(["reload", "clear_jam"]), "actor": actor, "weapon": weapon}),
        (1, {"type": "rally", "actor": actor}),
        (1, {"type": "test", "actor": actor, "characteristic": "agility", "skill": "dodge"}),
        (2, {"type": "roll", "expr": "2d6-1d4+1", "audience": pick(["all", "gm", "blind"])}),
        (20 * len(state.prompts), {"type": "answer", "prompt": pick([*sorted(state.prompts), None]),
                                   "choice": pick(["dodge", "decline", None])}),
    ]  # fmt: skip
    weights, commands = zip(*by_gm, *by_owner, strict=True)
    (index,) = rng.choices(range(len(commands)), weights)
    owner = state.pieces[actor].owner if actor in state.pieces and index >= len(by_gm) and maybe(0.7) else None
    seat = pick(SEATS) if maybe(0.1) else owner or "gm"
    dice = {"attack": [pick([3, 15, 97])], "damage": [9, 10]} if maybe(0.1) else {}
    return Request(seat, f"r{number}", commands[index], dice, rng.randbytes(8).hex() if maybe(0.9) else "")


def play_at_random(seed, steps):
    """Yields the bench, the table before each request, and its entry or refusal."""
    rng, bench = Random(seed), Bench(seed=seed)
    for number in range(steps):
        before = bench.table
        try:
            yield bench, before, bench.submit(random_request(rng, before, number)).entry
        except RulesFault:
            raise
        except Refusal as refusal:
            yield bench, before, refusal


def played(seed, steps):
    *_, (bench, _, _) = play_at_random(seed, steps)
    return bench
