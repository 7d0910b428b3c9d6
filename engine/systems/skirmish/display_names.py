"""The words that players read in the log for this game's conditions, checks and dice."""

from rollwright.engine import CheckResolved, ConditionName, DisplayNames


def _result(check: CheckResolved) -> str:
    # What a Damage Check does depends on the target's earlier damage, so the next line of the log says that.
    if check.check == "damage":
        return f"comes to {check.score}"
    success, failure = ("hits", "misses") if check.check == "power" else ("succeeds", "fails")
    return f"{success if check.success else failure} with a total of {check.score}"


_FIELDS = {
    "under": "Under the template", "via": "By way of", "rise": "Height climbed", "height": "Height",
    "shoot_first": "Shoot before moving", "bulls_eye": "Bull's eye", "medium": "Medium range", "long": "Long range",
    "base": "Base diameter",
}  # fmt: skip

NAMES = DisplayNames(
    conditions={
        "lightly_damaged": ConditionName("Lightly damaged"),
        "severely_damaged": ConditionName("Severely damaged"),
        "out_of_combat": ConditionName("Out of combat", lost="{name} is back in the fight"),
        "tired": ConditionName("Tired"),
        "surprised": ConditionName("Surprised"),
    },
    checks={
        "power": "Power Roll",
        "damage": "Damage Check",
        "drift": "Drift roll",
        "mend": "Mend check",
        "climb": "Climb check",
        "disengage": "Disengage check",
        "worsening": "worsening roll",
        "direction": "the direction of the drift",
        "distance": "the distance of the drift",
        "initiative": "the first turn",
    },
    result=_result,
    fields=_FIELDS,
)
