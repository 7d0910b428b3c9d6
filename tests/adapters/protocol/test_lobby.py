import base64
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import jsonpatch
import pytest

from rollwright.engine.state.view import view
from tests.adapters.wire import on_both, server_process, serving, sql, wire

CREATE = {"type": "create", "table": "0123456789ab", "system": "sr5", "players": ["ann"]}
get = build_opener(ProxyHandler({})).open


async def asked(each, kind, **frame):
    await each.send(type=kind, id="1", **frame)
    answer = await each.next()
    return answer.get("code") or answer["result"]


async def test_the_host_makes_a_table_once_and_sees_no_log(store):
    async with serving(store) as server, wire(server, store.new_host_token()) as host:
        first, again = [await asked(host, "host", request=CREATE) for _ in range(2)]
        assert (list(store.tables()), sorted(again["tokens"])) == (["0123456789ab"], ["ann", "gm"])
        assert await asked(host, "query", query={"type": "log"}) == "forbidden"
        assert await asked(host, "command", command={"type": "roll", "expr": "1d6"}) == "forbidden"
        for made, greeting in ((first, "refused"), (again, "welcome")):
            async with wire(server, made["tokens"]["ann"]) as ann:
                assert ann.welcome["type"] == greeting


@pytest.mark.parametrize(
    ("seat", "request_"),
    [
        ("gm", CREATE),
        ("gm", {"type": "overview"}),
        ("gm", {"type": "invite", "table": "other", "seat": "gm"}),
        ("ann", {"type": "invite", "table": "t", "seat": "gm"}),
        ("ann", {"type": "revoke", "table": "t", "seat": "bob"}),
    ],
)
async def test_a_seat_cannot_make_the_hosts_requests(store, tokens, seat, request_):
    async with serving(store) as server, wire(server, tokens[seat]) as each:
        assert await asked(each, "host", request=request_) == "forbidden"


async def test_a_new_link_revokes_the_hosts_earlier_ones(store):
    old = store.new_host_token()
    store.new_host_token(False)
    async with serving(store) as server, wire(server, old) as host:
        assert host.welcome["code"] == "unauthorized"


async def test_a_revoked_link_is_refused_on_an_open_connection(store):
    async with serving(store) as server, wire(server, store.new_host_token()) as host:
        store.new_host_token(False)
        assert await asked(host, "upload", offset=0, data="") == "unauthorized"
        assert await asked(host, "query", query={"type": "log"}, file=True) == "unauthorized"
        assert await asked(host, "host", request=CREATE) == "unauthorized"


@on_both
@pytest.mark.parametrize("names", [{"table": "t\0", "seat": "ann"}, {"table": "t", "seat": "a\0"}])
async def test_a_name_that_no_database_can_hold_is_invalid(store, tokens, names):
    async with serving(store) as server, wire(server, store.new_host_token()) as host:
        assert await asked(host, "host", request={"type": "invite", **names}) == "invalid"


async def test_a_story_folds_to_the_seats_view_and_only_the_gm_reads_anothers(store, table):
    table.do("add_piece", id="lurker", sheet={}, hidden=True)
    table.shoot(10, 9)
    tokens = store.create(table.entries, table.state, table.table.seeds)
    async with serving(store) as server, wire(server, tokens["gm"]) as gm, wire(server, tokens["ann"]) as ann:
        story = await asked(ann, "query", query={"type": "story"})
        assert story == await asked(gm, "query", query={"type": "story", "seat": "ann"})
        assert await asked(ann, "query", query={"type": "story", "seat": "gm"}) == "forbidden"
        assert await asked(ann, "query", query={"type": "reach", "piece": "ork"}) == "invalid"
    patches = [step for entry in story["entries"] for step in entry["patch"]]
    assert ("lurker" in str(story), jsonpatch.apply_patch(story["view"], patches)) == (False, ann.welcome["view"])
    assert ann.welcome["view"]["pieces"].keys() == view(table.state, "ann")["pieces"].keys()


async def test_an_upload_is_private_to_its_connection(store, tokens):
    data = base64.b64encode((Path(__file__).parents[3] / "replays/examples/dock.jsonl").read_bytes()[:100_000]).decode()
    async with serving(store) as server, wire(server, tokens["ann"]) as ann, wire(server, tokens["ann"]) as other:
        assert await asked(ann, "upload", offset=64 * 2**20, data="AAAA") == "too_large"
        await asked(ann, "upload", offset=0, data=data)
        assert "line" in (await asked(ann, "query", query={"type": "outline"}, file=True))["fault"]
        assert await asked(other, "query", query={"type": "outline"}, file=True) == "invalid"


def test_the_demo_ends_in_the_page_and_only_shipped_files_are_served(tmp_path):
    with server_process(tmp_path / "db", "--port", "0", "--demo") as server:
        base = f"http://127.0.0.1:{server.port}"
        assert any(f"{base}/#host=" in line for line in server.stdout)
        for path in ("/", "/main.js", "/vendor/preact.js", "/style.css", "/foundry/module.zip"):
            with get(base + path) as answer:
                assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
                assert answer.headers["Referrer-Policy"] == "no-referrer"
        for path in ("/../store.py", "/%2e%2e/store.py", "/types.d.ts"):
            with pytest.raises(HTTPError, match="404"):
                get(base + path)


async def test_an_uploaded_character_file_is_converted_for_the_table(store, tokens):
    files = Path(__file__).parents[2] / "engine/systems/onlywar/importers/files"
    data = base64.b64encode(next(files.glob("*.json")).read_bytes()).decode()
    async with serving(store) as server, wire(server, tokens["gm"]) as gm:
        await asked(gm, "upload", offset=0, data=data)
        converted = await asked(gm, "query", query={"type": "convert"}, file=True)
        assert (converted["system"], converted["command"]["type"]) == ("onlywar", "load")
        assert converted["command"]["pieces"][0]["sheet"] == converted["pieces"][0]["sheet"]


@on_both
async def test_a_further_link_leaves_the_first_working_until_the_seat_gets_a_new_one(store, tokens):
    async with serving(store) as server, wire(server, store.new_host_token()) as host:
        further = (await asked(host, "host", request={"type": "further_link", "table": "t", "seat": "gm"}))["tokens"]
        assert [store.grant(each["gm"]).seat for each in (tokens, further)] == ["gm", "gm"]
        await asked(host, "host", request={"type": "invite", "table": "t", "seat": "gm"})
        assert [store.grant(each["gm"]) for each in (tokens, further)] == [None, None]


@on_both
async def test_only_the_host_deletes_a_table_and_nothing_of_it_is_left(store, tokens):
    delete = {"type": "delete", "table": "t"}
    async with serving(store) as server, wire(server, store.new_host_token()) as host, wire(server, tokens["gm"]) as gm:
        assert await asked(gm, "host", request=delete) == "forbidden"
        await asked(host, "host", request=delete)
        assert (await gm.next())["code"] == "unauthorized"
    assert [sql(store, f"SELECT * FROM {name}") for name in ("tables", "entries", "seeds", "snapshots")] == [[]] * 4


def test_a_table_is_listed_with_its_name(cli):
    cli("table", "new", "--system", "sr5", "--players", "ann", "--name", "Neon Rain")
    (listed,) = cli("table", "list", "--json").json
    assert (listed["name"], listed["archived"], listed["played"][:2]) == ("Neon Rain", False, "20")
