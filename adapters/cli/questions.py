"""The queries that can be typed at `rollwright join`: why, preview, whatif, export and report."""

import asyncio
from pathlib import Path

import msgspec

from rollwright.adapters.cli.output import say
from rollwright.adapters.cli.prompt import typed_command
from rollwright.adapters.cli.side_by_side import say_what_if
from rollwright.adapters.client import Client
from rollwright.adapters.files.atomic_write import write_file
from rollwright.adapters.files.logfile import write_entries
from rollwright.engine.base.refusal import invalid
from rollwright.events.entry import Entry
from rollwright.events.lines import read_log


async def ask(client: Client, line: str) -> bool:
    """If the line is a query, run it and return True."""
    word, _, rest = line.partition(" ")
    if word == "whatif":
        say_what_if(await client.query(typed_command(line)[0]))
    elif word in ("why", "preview"):
        query = typed_command(line)[0] if word == "why" else {"type": word, "command": typed_command(rest)[0]}
        for text in (await client.query(query))["lines"]:
            say(text)
    elif word in ("export", "report"):
        if not (name := rest.strip().strip('"')):
            raise invalid(f"say which file to write, as in `{word} session.{'html' if word == 'report' else 'jsonl'}`")
        try:
            await (_report if word == "report" else _export)(client, Path(name))
        except (OSError, ValueError) as error:
            raise invalid(str(error)) from None
        say(f"Wrote {name}. Your receipt is {client.receipt}")
    else:
        return False
    return True


async def _report(client: Client, path: Path) -> None:
    page = await client.query({"type": "report", "receipts": [client.receipt]})
    await asyncio.to_thread(write_file, path, [page["html"].encode()])


async def _export(client: Client, path: Path) -> None:
    entries: list[Entry] = []
    while page := (await client.query({"type": "log", "after": len(entries)}))["entries"]:
        entries += read_log(map(msgspec.json.encode, page))
    await asyncio.to_thread(write_entries, path, entries)
