"""Interpreting the lines typed at `rollwright join`."""

import re
from inspect import cleandoc
from pathlib import Path

from msgspec.structs import fields

from rollwright.adapters.cli.look import look
from rollwright.adapters.cli.output import say
from rollwright.adapters.files.documents import Document, read_document
from rollwright.adapters.files.table_files import load_command, sheet_file
from rollwright.engine.base.parsing import by_tag, parse
from rollwright.engine.base.refusal import invalid
from rollwright.engine.commands import CORE_COMMANDS, commands_of
from rollwright.engine.registry import find_system
from rollwright.events.canonical import JsonObject

# These commands accept one field without its name, as in `roll 2d6`.
_SHORT_FORMS = {"roll": "expr", "answer": "choice"}
_NUMBERED = dict.fromkeys(("undo", "dispute", "ruling", "why", "whatif"), "seq") | dict.fromkeys(
    ("agree", "reject"), "proposal"
)


def interpret(line: str, view: JsonObject) -> tuple[JsonObject, dict[str, list[int]]] | None:
    """Return the command and dice that a line asks for, or None if it only prints something, as `help` does.

    A command is written as `TYPE field: value, ...`, or in braces like a step in a script.
    """
    word, _, rest = line.partition(" ")
    if word == "help":
        _help(view["system"], rest.strip())
    elif word == "look":
        look(view)
    elif word == "rules":
        for key, rule in sorted(view["rules"].items()):
            switched_off = "" if view["options"].get(key, True) else " (off)"
            say(f"  {rule['title']} [{key}]{switched_off}: {rule['text']}")
    elif word == "sheet":
        for text in sheet_file(view, rest.strip()).splitlines():
            say(text)
    elif word == "load" and not re.match(r"\s*\w\w+:", rest):
        try:
            return load_command(read_document(Path(rest.strip().strip('"')))), {}
        except (OSError, ValueError) as error:
            raise invalid(str(error)) from None
    elif word and not word.startswith("#"):
        return typed_command(line)
    return None


def typed_command(line: str) -> tuple[JsonObject, dict[str, list[int]]]:
    word, _, rest = line.strip().partition(" ")
    if word in _SHORT_FORMS and rest and ":" not in rest:
        return {"type": word, _SHORT_FORMS[word]: rest.strip()}, {}
    # A number may follow without its name, as in `dispute 12, reason: he was in cover`.
    if word in _NUMBERED and re.match(r"\s*-?\d+\s*(,|$)", rest):
        rest = f"{_NUMBERED[word]}: {rest}"
    step = line if word.startswith("{") else f"{{type: {word}, {rest}}}"
    command = parse(Document("the command", step.encode(errors="replace")).value, JsonObject)
    return command, parse(command.pop("dice", {}), dict[str, list[int]], "dice")


def _help(system_id: str, name: str) -> None:
    system = find_system(system_id)
    commands = commands_of(system) if system else by_tag(CORE_COMMANDS)
    if name in commands:
        for line in cleandoc(commands[name].__doc__ or "").splitlines():
            say(f"  {line}")
        return
    say("Type a command and its fields, as in `set_condition piece: kara, condition: prone, active: true`.")
    say("Short forms: `roll 2d6+1`, `answer dodge`, `load FILE`. To see the table: `look`, `rules`, `sheet PIECE`.")
    say("To ask: `why 12`, `preview COMMAND`, `whatif 12, set: {cover: 50}`, `export FILE`, `report FILE`.")
    say("`help COMMAND` explains a command. In the list below, ? marks an optional field.")
    for tag, command in commands.items():
        names = (f"{field.name}{'' if field.required else '?'}" for field in fields(command))
        say(f"  {tag:<16} {', '.join(names)}{'  (GM)' if command.gm_only else ''}")
