def pools(done):
    return [each["value"] for each in done.events("check_resolved") if each["check"] == "recovery"]


def test_stun_heals_by_the_hour_and_then_physical_damage_by_the_day(run):
    run.set("sam", physical=5, stun=2)
    faces = [5, 5] + [2] * 5 + ([5, 5] + [2] * 6) * 2
    done = run.do("recover", actor="sam", days=2, hours=1, dice={"recovery": faces})
    assert (pools(done), run.boxes("sam")) == ([7, 8, 8], (1, 0))
    assert run.lines()[-1] == "Sam is still hurt after 2 days and 1 hour"


def test_a_glitch_doubles_the_time(run):
    run.set("sam", physical=1)
    run.do("recover", actor="sam", days=5, dice={"recovery": [5] + [1] * 7})
    assert run.lines()[-1] == "Sam is well again after 2 days"


def test_a_doctor_and_quick_healer_add_dice(run):
    run.edit("sam", qualities=["Quick Healer"])
    run.do("add_piece", id="doc", owner="bob", sheet={"skills": {"medicine": 4}})
    run.set("sam", physical=1)
    assert pools(run.roll("recover", {"medicine": 3, "recovery": 1}, actor="sam", days=1, doctor="doc")) == [13]


def test_refusals(run):
    assert "has no wounds" in run.refused("recover", actor="sam", days=1).message
    run.set("sam", physical=1)
    assert "how many days or hours" in run.refused("recover", actor="sam").message
    assert "at least a day" in run.refused("recover", actor="sam", hours=3).message
    assert run.refused("recover", seat="ann", actor="sam", days=1).code == "forbidden"
    run.set("sam", physical=10)
    assert "must be stabilised" in run.refused("recover", actor="sam", days=1).message
