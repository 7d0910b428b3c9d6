from rollwright.replays import Narrator


def test_a_shot_as_the_gm_and_a_player_read_it(table):
    table.edit("kara", hatred=["ork"], training=[])
    table.shoot(23, 7)
    assert table.lines() == [
        "Kara: ammo:lasgun 60 -> 59 (Ammunition)",
        "Kara, attack against Ork: ballistic skill 40, +10 Standard attack, +0 Range (normal, 60 m), "
        "-20 Weapon training (not trained in las), "
        "[not +10 Hatred: not trained in this weapon (onlywar.talent-training)] = 30. "
        "Rolled 23 on d100 [entered]: success, degrees 2 (Degrees by tens digit)",
        "Kara hits Ork",
        "Kara rolls 7 on d10 [entered] for damage",
        "Hit on Ork: +7 Damage (dice, body), +3 Damage (bonus), -2 Armour, -4 Toughness = 4",
        "Ork is wounded in the body",
        "Ork: damage 0 -> 4 (Wounds)",
        "Ork is now damaged (Wounds)",
    ]
    assert table.lines("bob")[4:] == [
        "Hit on Ork: +7 Damage (dice, body), +3 Damage (bonus) = 10",
        "Ork is wounded in the body",
        "Ork is now damaged (Wounds)",
    ]


def test_without_the_game_rules_go_by_id(table):
    assert Narrator(None, {}).lines(table.shoot(90).entry)[0] == "kara: ammo:lasgun 60 -> 59 (onlywar.ammunition)"


def test_a_name_cannot_forge_a_line_or_steer_a_terminal(table):
    table.do("edit_piece", id="ork", name="Grøt\n\x1b[2J\u202e")
    assert table.lines() == [r"Ork is now called Grøt\n\x1b[2J\u202e"]
