"""Bots that look only at their own view, and try commands from best to worst until one is accepted."""

from math import dist, hypot


def candidate_commands(rng, view, seat):
    """Commands for the seat whose turn it is, best first."""
    units = {key: each for key, each in sorted(view["pieces"].items()) if each["owner"]}
    fit = {key: each for key, each in units.items() if "out_of_combat" not in each["conditions"]}
    own = [key for key, each in fit.items() if each["owner"] == seat]
    for actor in rng.sample(own, len(own)) if view["facts"]["actions"] else ():
        unit = fit[actor]
        target = min(fit.keys() - own, key=lambda key, unit=unit: (dist(fit[key]["at"][:2], unit["at"][:2]), key))
        (x, y), (to_x, to_y) = (each["at"][:2] for each in (unit, fit[target]))
        step = rng.uniform(40, 95) / (hypot(to_x - x, to_y - y) or 1)
        near, far = ([round(x + (to_x - x) * k) / 10, round(y + (to_y - y) * k) / 10] for k in (step, 2 * step))
        gun = rng.choice(
            [name for name, each in sorted(unit["sheet"]["weapons"].items()) if each["category"] != "melee"]
        )
        options = [("mend", {"weapon": gun}), ("mend", {})] if unit["conditions"].keys() - {"tired"} else []
        options += [("disengage", {"to": [x / 10 + 6, y / 10]})] * (rng.random() < 0.1)
        options += [(kind, {"target": target}) for kind in ("strike", "charge")]
        options += [("shoot", {"target": target, "weapon": gun} | move) for move in ({"to": near}, {})]
        options += [("run", {"to": far, "climb": True}), ("move", {"to": [x / 10 + rng.choice([-8, 8]), y / 10]})]
        yield from ({"type": kind, "actor": actor} | fields for kind, fields in options)
    yield {"type": "end_turn"}


def seat_to_act(view):
    return view["pieces"][view["combat"]["acting"][0]]["owner"]
