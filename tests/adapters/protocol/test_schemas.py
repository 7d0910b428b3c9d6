import pytest
from jsonschema import Draft202012Validator

from tests.adapters.wire import ROLL, serving, wire
from tests.bench import KARA
from tests.random_play import played


@pytest.fixture
def validator(cli):
    def of(subject):
        schema = cli("schema", subject, "--system", "onlywar").json
        Draft202012Validator.check_schema(schema)
        return Draft202012Validator(schema)

    return of


def test_accepted_commands_fit_their_schema(validator):
    commands = validator("commands")
    for entry in played("onlywar", 1, 200).entries[1:]:
        commands.validate(entry.events()[0].command)
    assert commands.is_valid({"type": "attack", "actor": "a", "target": "b", "weapon": "c", "distance": 1.5})
    assert not commands.is_valid({"type": "attack", "actor": "a"})


def test_sheets_fit_theirs(validator):
    sheets = validator("sheets")
    assert [sheets.is_valid(sheet) for sheet in (KARA, {"kind": "cover"}, {"wound": 1})] == [True, True, False]


async def test_frames_fit_theirs(validator, store, tokens):
    frames = validator("frames")
    async with serving(store) as server, wire(server, tokens["gm"], since=0) as gm:
        sent = [{"type": "hello", "token": "x"}, {"type": "command", "id": "1", "command": ROLL, "cut": "ab"}]
        for frame in (*sent, gm.welcome, *await gm.ask("1"), *await gm.ask("2", {})):
            frames.validate(frame)
    assert not frames.is_valid({"type": "accepted", "id": "1"})
