"""Reading the effect of a house rule or an ability back as a sentence."""

from collections.abc import Callable, Iterable, Iterator

from rollwright.engine.abilities.definitions import ANY, Amount, Effect, Formula, When
from rollwright.engine.base.normalize import spoken
from rollwright.replays.explain.phrases import Phrases, capitalised, in_a_sentence


def effect_in_words(effect: Effect, words: Phrases) -> str:
    """For example: Add 10 to attack when the target counts as ork, unless the piece is prone."""
    what = " and ".join("every check" if each == ANY else words.check(each) for each in effect.check)
    changes = " and ".join(_changes(effect, f"an opponent's {what}" if effect.opponent else what, words))
    when, unless = (" and ".join(_conditions(each, words)) for each in (effect.when, effect.unless))
    limits = f" when {when}" * bool(when) + f", unless {unless}" * bool(unless)
    return capitalised(changes) + limits + ", if the GM agrees that it applies" * effect.judgement + "."


def _changes(effect: Effect, what: str, words: Phrases) -> Iterator[str]:
    if effect.set is not None:
        yield f"set {what} to {_amount(effect.set)}"
    if isinstance(effect.value, int) and effect.value < 0:
        yield f"take {-effect.value} from {what}"
    elif effect.value is not None:
        yield f"add {_amount(effect.value)} to {what}"
    if effect.cancels:
        yield f"leave {' and '.join(map(words.rule, effect.cancels))} out of {what}"
    if effect.multiply is not None:
        yield f"multiply {what} by {_amount(effect.multiply)}"
    if effect.divide:
        yield f"divide {what} by {effect.divide}, rounding {effect.round}"
    for bound, amount in (("at most", effect.at_most), ("at least", effect.at_least)):
        if amount is not None:
            yield f"keep {what} {bound} {_amount(amount)}"
    if effect.grant:
        yield f"give the piece {' and '.join(map(spoken, effect.grant))}"


def _amount(amount: Amount) -> str:
    if not isinstance(amount, Formula):
        return str(amount) if isinstance(amount, int) else f"its {spoken(amount)}"
    times = f" times {amount.times}" * (amount.times != 1)
    divided = f" divided by {amount.divide}, rounded {amount.round}," * (amount.divide != 1)
    return f"its {spoken(amount.of)}{times}{divided}{f' plus {amount.plus}' * bool(amount.plus)}".rstrip(",")


def _conditions(when: When, words: Phrases) -> Iterator[str]:
    def state(name: str) -> str:
        return in_a_sentence(words.condition(name))

    lists: tuple[tuple[str, Iterable[str], Callable[[str], str]], ...] = (
        ("the piece counts as {}", when.tags, spoken),
        ("the piece is {}", when.conditions, state),
        ("the piece has {}", when.abilities, spoken),
        ("the target counts as {}", when.target_tags, spoken),
        ("the target is {}", when.target_conditions, state),
        ("the target has {}", when.target_abilities, spoken),
        ("the weapon is {}", when.weapon, words.item),
        ("the range is {}", when.range, spoken),
        ("it uses {}", when.using, spoken),
        ("{} applies", when.modifiers, words.rule),
    )
    yield from (phrase.format(" or ".join(map(named, names))) for phrase, names, named in lists if names)
    unit, score = (words.system.unit, words.system.score) if words.system else ("", "score")
    for side, length in (("within", when.within), ("beyond", when.beyond)):
        if length is not None:
            yield f"the target is {side} {length.stored()} {unit}"
    if when.score is not None:
        yield f"the attack scores at least {when.score} {score}"
