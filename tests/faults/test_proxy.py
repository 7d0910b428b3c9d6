"""The operating guide's nginx configuration, in front of two nodes."""

import asyncio
import re
import shutil
import socket
import subprocess
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path

import pytest

from rollwright.adapters.client import Client
from rollwright.adapters.store.event_store import Store
from tests.adapters.wire import ROLL, on_postgres, serving
from tests.faults.crowd import create_table

pytestmark = [on_postgres, pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed")]

GUIDE = Path(__file__).parents[2] / "docs" / "guides" / "operating.md"


@contextmanager
def nginx(folder, *ports):
    location, upstream = re.findall(r"```nginx\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    upstream = upstream.replace("8765", str(ports[0])).replace("8766", str(ports[1]))
    location = location.replace("127.0.0.1:8765", "rollwright")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {temporary} {upstream} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    with subprocess.Popen(["nginx", "-e", folder / "log", "-c", folder / "nginx.conf"]) as process:
        try:
            yield f"ws://127.0.0.1:{port}/ws"
        finally:
            process.kill()


async def test_each_table_stays_on_one_node_and_moves_if_that_stops(store, tmp_path):
    tables = {name: create_table(store, name) for name in (f"table{number}" for number in range(24))}
    async with AsyncExitStack() as stack, AsyncExitStack() as second_node:
        one = await stack.enter_async_context(serving(store))
        two = await second_node.enter_async_context(serving(stack.enter_context(Store(store.path))))
        url = stack.enter_context(nginx(tmp_path, one.port, two.port))
        while not (tmp_path / "pid").exists():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        clients = [
            await stack.enter_async_context(Client(url, tokens[seat], table=name))
            for name, tokens in tables.items()
            for seat in ("gm", "ann")
        ]
        assert (sorted([*one.hosts, *two.hosts]), bool(one.hosts), bool(two.hosts)) == (sorted(tables), True, True)
        await second_node.aclose()
        await asyncio.gather(*(each.send(ROLL) for each in clients))
        assert sorted(one.hosts) == sorted(tables)
