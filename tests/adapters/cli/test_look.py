from rollwright.adapters.cli.look import look
from rollwright.adapters.cli.prompt import typed_command


def looked(table, capsys, seat="gm"):
    look(table.view(seat))
    return capsys.readouterr().out


def test_look_uses_display_names_and_shows_the_ids_to_type(table, capsys):
    table.do("set_condition", piece="kara", condition="jammed:lasgun", active=True)
    printed = looked(table, capsys, "ann")
    for words in ("Kara [kara], played by ann", "Ork [ork]", "lasgun [lasgun]", "Lasgun ammunition: 60"):
        assert words in printed
    assert "jammed" in printed.lower()
    assert ":lasgun" not in printed
    assert "shoota" not in printed.lower()


def test_look_gives_a_command_that_answers_each_prompt(table, capsys):
    table.do("edit_piece", id="ork", sheet={"skills": {"dodge": 0}}, reactions="ask")
    table.shoot(10)
    (prompt,) = table.state.prompts
    printed = looked(table, capsys)
    assert f"Ork must choose [{prompt}]" in printed
    command, _ = typed_command(printed.splitlines()[-1].partition(": ")[2])
    table.do(command.pop("type"), **command)
    assert prompt not in table.state.prompts
