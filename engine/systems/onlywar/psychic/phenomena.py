"""Psychic phenomena and the perils of the warp. Their numbers are applied, and the GM is told the rest."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rollwright.engine import Damage, Moment, Name, Origin, Referee, Resume, Rule, ask, parse_sum
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData, Volley
from rollwright.engine.systems.onlywar.character.boosts import PHENOMENA
from rollwright.engine.systems.onlywar.character.characteristics import bonus, is_character, knows
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Category, Characteristic, DamageType, Location, Talent
from rollwright.engine.systems.onlywar.checks.fear import face_fear
from rollwright.engine.systems.onlywar.damage.damage_roll import apply_hits
from rollwright.engine.systems.onlywar.damage.hits import Hit
from rollwright.engine.systems.onlywar.damage.injuries import Effect, add, apply_effects, gain, lose, tell, unless
from rollwright.engine.systems.onlywar.damage.wounds import suffer, wound
from rollwright.engine.systems.onlywar.movement.falling import fall
from rollwright.engine.systems.onlywar.movement.reach import near
from rollwright.engine.systems.onlywar.psychic.sustaining import end_powers
from rollwright.engine.systems.onlywar.vehicles.occupants import position_of
from rollwright.engine.systems.onlywar.weapons.wielded import JAM, READY, usable_weapons

PERILS = Rule(
    "onlywar.psychic.perils",
    "Perils of the warp",
    "A d100 with no modifier for pushing. The results run from a short stun to the psyker's destruction. They come "
    "after the power has had its effect.",
    Origin.DEFAULT,
)

LOWER, HIGHER, ACCEPT, CANCEL = "lower", "higher", "accept", "cancel"
WARP_LOCK_USED = "warp_lock_used"
_PERILS_FROM = 75
_STRENGTH, _TOUGHNESS = Characteristic.STRENGTH, Characteristic.TOUGHNESS
_AGILITY, _WILLPOWER = Characteristic.AGILITY, Characteristic.WILLPOWER


class _Outburst(NamedTuple):
    """What a result is being applied to. `blow` is the power's attack, if it is one."""

    piece: Fighter
    rule: Rule
    blow: AttackData | None


_Step = Effect | Callable[[_Outburst], None]


class _Row(NamedTuple):
    """A row of a table, for rolls up to `most`. `text` follows the psyker's name.

    `own` happens to the psyker, and `area` to everyone within `radius` metres: the psyker too, unless it is `spared`.
    """

    most: int
    text: str
    own: Sequence[_Step] = ()
    radius: str = ""
    area: Sequence[_Step] = ()
    spared: bool = False


def _hurt(dice: str, damage_type: DamageType = DamageType.ENERGY, raw: bool = False) -> _Step:
    """Damage that ignores armour and, if it is `raw`, Toughness."""
    return lambda it: suffer(it.piece, it.rule, it.piece.roll_sum("effect", parse_sum(dice)), damage_type, raw=raw)


def _fear(rating: int) -> _Step:
    return lambda it: face_fear(it.piece, rating)


def _fall(dice: str) -> _Step:
    return lambda it: fall(it.piece, it.piece.roll_sum("effect", parse_sum(dice)))


def _keep_footing(it: _Outburst) -> None:
    best = max((_AGILITY, _STRENGTH), key=lambda each: getattr(it.piece.sheet, each))
    apply_effects(it.piece, [unless(best, gain("prone"), modifier=30)], it.rule)


def _jam_guns(it: _Outburst) -> None:
    for gun in usable_weapons(it.piece):
        if gun.weapon.category not in (Category.MELEE, Category.THROWN):
            it.piece.gain(gun.key("jammed"), JAM)


def _rebound(it: _Outburst) -> None:
    if it.blow:
        apply_hits(it.piece.table, Volley(it.blow, it.piece.id, (Location.BODY,), meets_cover=False))
    else:
        suffer(it.piece, it.rule, it.piece.roll_sum("effect", parse_sum("1d10+5")), DamageType.ENERGY, raw=False)


def _daemon(it: _Outburst) -> None:
    rounds = it.piece.roll("effect", 1, 5)[0] + bonus(it.piece, _TOUGHNESS)
    it.piece.note("daemon", f"is hunted by it for {rounds} rounds: add the daemon as a piece", it.rule)


def _burn(it: _Outburst) -> None:
    damage = Damage(it.piece, it.piece)
    damage.add(it.rule, it.piece.roll("effect", 1, 10)[0])
    wound(it.piece, Hit(damage, DamageType.ENERGY, Location.BODY, penetration=5))


def _destroy_gear(it: _Outburst) -> None:
    for wielded in usable_weapons(it.piece):
        it.piece.gain(wielded.key("destroyed"), READY)
    apply_effects(it.piece, [gain(f"bare:{each}") for each in Location], it.rule)


def _lose_powers(it: _Outburst) -> None:
    end_powers(it.piece)
    it.piece.gain("powerless", it.rule)


def _destroy(it: _Outburst) -> None:
    for condition in ("consumed", "dead"):
        it.piece.gain(condition, it.rule)


_PHENOMENA = (
    _Row(3, "makes everyone nearby uneasy"),
    _Row(5, "makes every sound echo"),
    _Row(8, "fills the air with a foul smell"),
    _Row(11, "is gripped by doubt", [gain("doubting", until=Moment.TURN_START)]),
    _Row(14, "brings a sudden frost"),
    _Row(17, "panics the animals nearby"),
    _Row(20, "makes everyone nearby forget some small thing"),
    _Row(23, "rots the food nearby"),
    _Row(26, "stirs up gusts of wind"),
    _Row(29, "brings darkness for the rest of the round", radius="3d10"),
    _Row(32, "breaks the mirrors nearby"),
    _Row(35, "leaves everyone too short of breath to run", radius="3d10", area=[gain("limping", 1)]),
    _Row(38, "has a monstrous face, and Fear (1), until the next turn", [add(1, "corruption")]),
    _Row(41, "kills the plants nearby"),
    _Row(44, "raises a strong wind", radius="4d10", area=[_keep_footing]),
    _Row(47, "makes the walls bleed"),
    _Row(50, "shakes the ground", radius="5d10", area=[unless(_AGILITY, gain("prone"), modifier=10)]),
    _Row(53, "makes the electronics nearby flicker"),
    _Row(56, "calls up apparitions", radius="3d10", area=[_fear(1)], spared=True),
    _Row(59, "lifts everyone into the air", radius="2d10", area=[_fall("1d10")]),
    _Row(
        62,
        "lets loose a shriek, heard far and wide",
        radius="1000",
        area=[unless(_TOUGHNESS, gain("deafened", "1d10"))],
    ),
    _Row(65, "is attacked by something unseen", [gain("prone"), _hurt("1d5", DamageType.IMPACT), _fear(2)]),
    _Row(
        68,
        "shares a horrible vision",
        radius="1d100",
        area=[unless(_WILLPOWER, add("1d5", "corruption"), modifier=-10)],
    ),
    _Row(
        71,
        "makes machines fail; anyone with implants tests Toughness at +10 or takes 1d5 unreduced damage",
        radius="5d10",
        area=[_jam_guns],
    ),
    _Row(
        74,
        "spreads rage",
        radius="2d10",
        area=[unless(_WILLPOWER, gain("frenzied", 1), add("1d5", "corruption"), modifier=-10)],
        spared=True,
    ),
)
_PERILS = (
    _Row(5, "has a screaming fit", [unless(_WILLPOWER, gain("stunned", "1d5"))]),
    _Row(9, "is burnt from within", [_hurt("2d5", raw=True), gain("stunned", "1d5")]),
    _Row(
        13,
        "is knocked out by a psychic shock",
        [gain("unconscious", "1d5")],
        "3d10",
        [unless(_WILLPOWER, gain("stunned", 1), modifier=10)],
        spared=True,
    ),
    _Row(18, "is hurled into the air", [_fall("3d10")]),
    _Row(24, "loses all powers for an hour", [_lose_powers, add("2d5", "corruption")]),
    _Row(30, "is in a trance, until a full action's Willpower test at -10 passes", [gain("helpless"), gain("prone")]),
    _Row(
        38,
        "slips out of time",
        [
            tell("absent", "is gone for # rounds", "1d10"),
            add("1d5", "corruption"),
            lose(1, _TOUGHNESS, Characteristic.INTELLIGENCE),
        ],
    ),
    _Row(46, "is struck by the power itself", [_rebound]),
    _Row(
        55,
        "lets in corrupting voices",
        [add("1d5+5", "drained:willpower")],
        "4d10",
        [unless(_WILLPOWER, add("1d5", "corruption"), add("1d5", "drained:willpower"), modifier=-20)],
    ),
    _Row(
        58,
        "swaps bodies with someone nearby, who also loses 1d5 Intelligence",
        [tell("swapped", "stays in that body for # rounds", "1d10"), add("1d5", "drained:intelligence")],
    ),
    _Row(67, "draws a daemon out of the warp", [_daemon]),
    _Row(72, "spreads terror", [_fear(4)], "1d100", [_fear(2)], spared=True),
    _Row(
        78,
        "raises a psychic tempest, in which every power brings perils",
        radius="5d10",
        area=[unless(_STRENGTH, gain("prone")), gain("tempest", "1d5"), add("1d5+1", "corruption")],
    ),
    _Row(
        82,
        "bursts with energy, which destroys all gear",
        [_destroy_gear, _lose_powers, tell("powerless", "has no powers for # hours", "1d5")],
        "1d10",
        [_burn],
    ),
    _Row(
        86, "opens every mind to daemons; those who do not resist are possessed for up to 2d10 rounds", radius="1d100"
    ),
    _Row(90, "tears matter apart", radius="3d10", area=[_hurt("2d10", DamageType.RENDING)]),
    _Row(99, "must resist being possessed by a daemon", [add("2d10", "drained:toughness"), add(10, "warp_taint")]),
    _Row(100, "is destroyed by the warp", [_destroy]),
)


class ChoosePhenomenon(Resume, frozen=True, tag="favoured"):
    """Asks a psyker who is Favoured by the Warp which of two rolls counts."""

    checks = ("endure", "fear")

    piece: Name
    rolls: tuple[int, int]
    blow: AttackData | None

    def resume(self, table: Referee, choice: str) -> None:
        _offer_lock(table.piece(self.piece), max(self.rolls) if choice == HIGHER else min(self.rolls), self.blow)


class WarpLockPrompt(Resume, frozen=True, tag="warp_lock"):
    """Asks a psyker with Warp Lock whether to cancel a phenomenon."""

    checks = ("endure", "fear")

    piece: Name
    roll: int
    blow: AttackData | None

    def resume(self, table: Referee, choice: str) -> None:
        psyker, rule = table.piece(self.piece), Talent.WARP_LOCK.rule
        if choice != CANCEL:
            _strike(psyker, self.roll, self.blow)
            return
        psyker.facts.set(WARP_LOCK_USED, True)
        psyker.tell("warp_lock", "shuts out the warp", rule)
        suffer(psyker, rule, psyker.roll("effect", 1, 5)[0], DamageType.ENERGY, Location.HEAD)


def cause_phenomena(psyker: Fighter, added: int, blow: AttackData | None) -> None:
    """Roll for phenomena, with `added` on the roll. In a tempest, go straight to the perils."""
    if psyker.has("tempest"):
        _offer_lock(psyker, _PERILS_FROM, blow)
        return
    first = _roll(psyker, "phenomena", added)
    if first >= _PERILS_FROM or not knows(psyker, Talent.FAVOURED_BY_THE_WARP):
        _offer_lock(psyker, first, blow)
        return
    psyker.note("rerolls", "rolls twice for phenomena", Talent.FAVOURED_BY_THE_WARP.rule)
    rolls = first, _roll(psyker, "phenomena", added)
    question = (
        f"Which phenomenon happens: the psyker {_describe(min(rolls))} (lower), or {_describe(max(rolls))} (higher)?"
    )
    ask(psyker, question, [LOWER, HIGHER], ChoosePhenomenon(psyker.id, rolls, blow))


def _roll(psyker: Fighter, purpose: str, added: int) -> int:
    total = added + psyker.track("warp_taint")
    return psyker.roll_sum(purpose, parse_sum(f"1d100{total:+}" if total else "1d100"))


def _row(rows: Sequence[_Row], roll: int) -> _Row:
    return next((row for row in rows if roll <= row.most), rows[-1])


def _describe(roll: int) -> str:
    return "suffers the perils of the warp" if roll >= _PERILS_FROM else _row(_PHENOMENA, roll).text


def _offer_lock(psyker: Fighter, roll: int, blow: AttackData | None) -> None:
    if knows(psyker, Talent.WARP_LOCK) and WARP_LOCK_USED not in psyker.facts:
        question = f"The psyker {_describe(roll)}. Accept that, or cancel it and take 1d5 damage?"
        ask(psyker, question, [ACCEPT, CANCEL], WarpLockPrompt(psyker.id, roll, blow))
    else:
        _strike(psyker, roll, blow)


def _strike(psyker: Fighter, roll: int, blow: AttackData | None) -> None:
    row, rule, outcome = _row(_PHENOMENA, roll), PHENOMENA, "phenomenon"
    if roll >= _PERILS_FROM:
        psyker.tell(outcome, _describe(roll), rule)
        row, rule, outcome = _row(_PERILS, _roll(psyker, "perils", 0)), PERILS, "peril"
    metres = psyker.roll_sum("effect", parse_sum(row.radius)) if row.radius else 0
    psyker.tell(outcome, f"{row.text} (within {metres} m)" if metres else row.text, rule)
    others = [
        each for each in near(psyker.table, position_of(psyker), metres) if is_character(each) and each is not psyker
    ]
    for piece in (*([] if row.spared else [psyker]), *others) if row.area else ():
        _apply(row.area, _Outburst(piece, rule, blow))
    _apply(row.own, _Outburst(psyker, rule, blow))


def _apply(steps: Sequence[_Step], outburst: _Outburst) -> None:
    for step in steps:
        if outburst.piece.has("dead"):
            return
        if isinstance(step, Effect):
            apply_effects(outburst.piece, [step], outburst.rule)
        else:
            step(outburst)
