"""A rolled term in words, such as "3, 5 dropped on d6"."""

from rollwright.events import catalogue as ev


def told_term(term: ev.DiceTerm) -> str:
    dice = (
        " ".join((str(die.value), *die.marks)) + (f" as {die.count}" if _recounted(die) else "") for die in term.dice
    )
    return f"{', '.join(dice) or 'nothing'} on d{term.sides}"


def _recounted(die: ev.Die) -> bool:
    return die.count not in (None, 0, die.value) and not {"success", "failure"} & set(die.marks)
