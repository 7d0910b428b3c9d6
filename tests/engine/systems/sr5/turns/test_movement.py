def test_the_rates_are_for_the_whole_combat_turn(run):
    run.start()
    run.do("move", actor="sam", distance=12, seat="ann")
    assert run.conditions("sam") == set()
    run.do("end_turn")
    run.do("end_turn")
    run.do("move", actor="sam", distance=11.5, seat="ann")
    assert (run.conditions("sam"), run.refused("move", actor="sam", distance=1, seat="ann").rule) == (
        {"running"},
        "sr5.movement",
    )
    run.roll("sprint", {"sprint": 2}, actor="sam", seat="ann")
    run.do("move", actor="sam", distance=4, seat="ann")
    run.next_round()
    assert run.conditions("sam") == set()


def test_outside_combat_a_run_lasts_for_the_charge(run):
    run.do("edit_piece", id="sam", at=[0, 0])
    run.do("move", actor="sam", to=[12, 1], run=True)
    assert [run.slash().check("attack")["value"] for _ in range(2)] == [14, 12]


def test_the_wounded_must_test_to_stand(run):
    run.do("drop_prone", actor="sam")
    assert run.refused("move", actor="sam", distance=1).rule == "sr5.movement"
    run.set("sam", stun=3)
    assert [run.roll("stand", {"stand": hits}, actor="sam") and run.has("sam", "prone") for hits in (1, 2)] == [
        True,
        False,
    ]


def test_a_stated_distance_cannot_shorten_a_move(run):
    run.do("edit_piece", id="sam", at=[0, 0])
    run.start()
    assert run.refused("move", actor="sam", to=[500, 0], distance=0, seat="ann").rule == "sr5.movement"


def test_a_long_walk_outside_combat_is_not_running_and_resets_recoil(run):
    run.fire()
    run.do("move", actor="sam", distance=50)
    assert (run.conditions("sam"), run.track("sam", "recoil")) == (set(), 0)


def test_the_running_range_on_the_map_allows_for_encumbrance(run):
    run.edit("sam", armour={"worn": 9, "accessories": 9})
    run.start()
    most = run.table.system.parse_sheet(run.state.pieces["sam"].sheet).reach(None)["run"]
    run.do("move", actor="sam", distance=most, seat="ann")
    assert (most, run.refused("move", actor="sam", distance=1, seat="ann").rule) == (16, "sr5.movement")
