"""Any input gives a result or a clear error: never another exception, and never a hang.

ROLLWRIGHT_FUZZ_SECONDS runs each reader for that long, and ROLLWRIGHT_FUZZ_SEED gives other cases.
"""

import json
import os
import re
import signal
from base64 import b64encode
from copy import deepcopy
from functools import cache
from itertools import count, takewhile
from pathlib import Path
from random import Random
from time import monotonic

import pytest
import xmltodict
from msgspec import to_builtins

from rollwright.adapters.files.character_files import convert
from rollwright.adapters.files.documents import Document
from rollwright.adapters.files.table_files import load_command
from rollwright.adapters.protocol import frames
from rollwright.adapters.protocol.queries import Asker, answer, read_query
from rollwright.adapters.protocol.upload import Upload
from rollwright.engine.base.json_values import to_json_value
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.notation import read_roll, roll_out
from rollwright.engine.registry import load_system
from rollwright.engine.table import Request, RulesFault
from rollwright.events.canonical import canonical, digest
from rollwright.events.catalogue import CommandAccepted
from rollwright.replays import Narrator
from rollwright.replays.rulings.service import LogRulings
from tests.adapters.files.test_character_files import FILES as CHARACTER_FILES
from tests.adapters.test_roll20 import RENDERED, SENT, embedded
from tests.bench import Bench
from tests.engine.notation.test_notation import BOTH, REFUSED, ROLLS
from tests.random_play import DEALERS, played
from tests.test_docs import blocks

pytestmark = pytest.mark.slow

SECONDS, SEED = float(os.environ.get("ROLLWRIGHT_FUZZ_SECONDS", 0)), os.environ.get("ROLLWRIGHT_FUZZ_SEED", "0")
HANG_SECONDS = 30
EXAMPLES = Path(__file__).parents[1] / "replays" / "examples"
GAMES = (*DEALERS, "freeform")
# fmt: off
ODD_VALUES = [
    None, True, False, 0, 1, -1, 2, 7, 1000, 10**9, -(10**9), 2**53 - 1, 2**64, 0.5, 1e300, "", " ", "0", "-1", "1.5",
    "1e999", "nan", "\u00b2", "\u0663", "gm", "all", "a:b", "a.b", "\0", "\ud800", "\U0001f3b2", "x" * 600, "9" * 5000,
    "1000d1000000", [], [[]], [None], [0, 0], [10**9, -1], ["a", "a"], {}, {"": {}}, {"type": 1}, {"like": "own"},
]
ODD_TEXT = [
    *"\"'()[]{}<>,:#&*!%@`|\\\t\r\n\0", "[[", "]]", "- ", "? ", "&a ", "*a", "<<: ", "!!set ", "!!binary ", "---\n",
    "\ufeff", "\u2028", "\u0130", "\u00b2", "\\ud800", "1e999", ".nan", "0x", "9" * 5000, "(" * 99,
    "[" * 2000, "999", "9" * 17,
]
# fmt: on
QUERIES = [
    {"type": "why", "seq": -2, "seat": "ann"},
    {"type": "why", "piece": "a", "track": "damage"},
    {"type": "why", "piece": "a", "condition": "prone"},
    {"type": "whatif", "seq": -3, "set": {"target": "b"}, "options": {"core.open-table": True}, "choices": {"a": "x"}},
    {"type": "whatif", "seq": -5, "void": True, "keep_turns": True},
    {"type": "reach", "piece": "a", "item": "lasgun"},
    {"type": "verify", "receipts": [[1, "0" * 64]]},
    {"type": "report", "session": 1, "receipts": [[1, "0" * 64]]},
    {"type": "parse", "name": "a.yaml"},
    {"type": "convert", "piece": "a"},
    {"type": "story", "after": 9, "seat": "ann"},
    *({"type": kind, "after": 9} for kind in ("log", "cards")),
    *({"type": kind} for kind in ("bars", "outline", "game")),
]


def _hang(*_):
    pytest.fail(f"it has hung for {HANG_SECONDS} seconds")


@pytest.fixture
def fuzz(request):
    """Runs `case` with a generator of its own each time, so that any case can be run again alone."""

    def run(cases, case):
        end = monotonic() + SECONDS
        for number in takewhile(lambda _: monotonic() < end, count()) if SECONDS else range(cases):
            signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
            try:
                case(Random(f"{SEED}/{number}"))
            except BaseException as error:
                if isinstance(error, RulesFault) or not isinstance(error, Refusal):
                    error.add_note(f"with seed {SEED}, in case {number}")
                    raise
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        print(f"{request.node.name}: {number + 1} cases")

    before = signal.signal(signal.SIGVTALRM, _hang)
    yield run
    signal.signal(signal.SIGVTALRM, before)


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def mutated(rng, value):
    """Mostly a value of the same type, as that gets past the parser."""
    value = deepcopy(value)
    for _ in range(rng.choice([1, 1, 2, 3])):
        if not (found := list(places(value))):
            break
        inner, key = rng.choice(found)
        others = rng.choice([ODD_VALUES, [each[at] for each, at in found]])
        alike = [each for each in others if type(each) is type(inner[key])]
        other, way = deepcopy(rng.choice(alike if alike and rng.random() < 0.7 else others)), rng.random()
        if way < 0.15:
            del inner[key]
        elif way < 0.25 and isinstance(inner, list):
            inner.insert(rng.randrange(len(inner)), deepcopy(inner[key]))
        elif way < 0.25:
            inner[str(rng.choice(found)[1] if way < 0.22 else other)] = inner.pop(key)
        else:
            inner[key] = other
    return value


def garbled(rng, text):
    words = re.findall(r"\d+|[^\W\d]+|.", text, re.DOTALL) or [""]
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, other = rng.randrange(len(words) + 1), rng.randrange(len(words) + 1)
        new = rng.choice([[], [rng.choice(ODD_TEXT)], words[other : other + rng.choice([1, 1, 5, 40])]])
        words[at : at + rng.choice([0, 1, 1, 3])] = new
    return "".join(words)


def damaged(rng, text):
    data = garbled(rng, text).encode(rng.choice(["utf-8"] * 8 + ["utf-8-sig", "utf-16", "cp1252"]), "replace")
    at = rng.randrange(len(data) + 1)
    return rng.choice([data] * 6 + [data[:at], data[:at] + rng.randbytes(2) + data[at:]])


def rehashed(lines, originals):
    """The chain made whole again. The digests of withheld parts stay."""
    previous = "0" * 64
    for line, original in zip(lines, originals, strict=True):
        header = line["header"]
        withheld = set(header["private"]) - {digest("part", canonical(part)) for part in original["parts"]}
        digests = {part["audience"]: digest("part", canonical(part)) for part in line["parts"]}
        header |= {"prev": previous, "public": digests.pop("all", None)}
        header["private"] = sorted({*withheld, *digests.values()})
        line["hash"] = previous = digest("header", canonical(header))
    return lines


def forged(rng, text, seq):
    lines, originals = ([json.loads(line) for line in text.splitlines()] for _ in range(2))
    if parts := [part for part in lines[seq - 1]["parts"] if part["events"]]:
        part = rng.choice(parts)
        part["events"] = json.loads(json.dumps(mutated(rng, part["events"])).replace("\\ud800", ""))
    return "\n".join(map(json.dumps, rehashed(lines, originals))).encode()


@cache
def bench_of(game, seed):
    if game in DEALERS:
        return played(game, seed, 70)
    bench = Bench(load_system(game), seed)
    for piece, owner in (("a", "ann"), ("b", None)):
        bench.do("add_piece", id=piece, owner=owner, sheet={"tracks": {"damage": 9}, "rolls": {"axe": "2d20kh1+5"}})
    bench.do("start_combat")
    bench.do("roll_for", seat="ann", actor="a", roll="axe")
    bench.do("roll_for", actor="b", expr="{3d6!+1}>5f1/3", dialect="roll20")
    bench.do("adjust", actor="a", track="damage", by=-2)
    bench.do("mark", actor="a", condition="prone")
    bench.do("move", actor="a", to=[1, 2])
    bench.do("set_initiative", actor="b", value=3)
    bench.do(
        "record", origin="foundry", who="Cy", rolls=[{"expr": "d2", "total": 1, "dice": [{"sides": 2, "faces": [1]}]}]
    )
    bench.do("undo", seq=7)
    bench.do("end_session")
    return bench


def any_bench(rng):
    return bench_of(rng.choice(GAMES), rng.randrange(12 if SECONDS else 1))


def commands_of(bench):
    return [event for entry in bench.entries[1:] for event in entry.events() if isinstance(event, CommandAccepted)]


def submit(bench, request):
    """The bench stays as it was."""
    table, entry = bench.table.submit(request, Random(0).randbytes, rulings=LogRulings(bench))
    frames.entry_frame(entry, Narrator(table.system, bench.state.pieces, bench.state.rules).summary(entry.events()))


def sent(rng, frame):
    return frames.read_frame(garbled(rng, json.dumps(frame)) if rng.random() < 0.1 else json.dumps(mutated(rng, frame)))


@pytest.fixture
def command_line(cli):
    def run(*args):
        ran = cli(*args)
        assert ran.code in (0, 1, 2)
        assert RulesFault().message not in " ".join((ran.out + ran.err).split()) or args[0] == "verify"
        return ran.code

    return run


def test_command_frames(fuzz):
    def case(rng):
        bench = any_bench(rng)
        game, earlier = bench.table.system.id, rng.choice(commands_of(bench))
        request = DEALERS[game](rng, bench.table, 0).request() if game in DEALERS and rng.random() < 0.7 else earlier
        dice = {purpose: list(faces) for purpose, faces in request.dice.items()}
        frame = sent(rng, {"type": "command", "id": "new", "command": request.command, "dice": dice})
        if isinstance(frame, frames.CommandFrame):
            submit(bench, Request(request.seat, frame.id, frame.command, frame.dice or {}, frame.cut or ""))

    fuzz(1000, case)


def test_other_frames(fuzz):
    def case(rng):
        bench, upload = any_bench(rng), Upload()
        upload.add(0, bench.text())
        query = rng.choice([*QUERIES, {"type": "preview", "command": rng.choice(commands_of(bench)).command}])
        others = [
            {"type": "hello", "token": "t", "since": 1},
            {"type": "upload", "id": "u", "offset": 0, "data": b64encode(b"a: 1").decode()},
        ]
        match frame := sent(rng, rng.choice([*others, *[{"type": "query", "id": "q", "query": query}] * 18])):
            case frames.QueryFrame():
                frames.encode(answer(Asker(Live(bench), rng.choice(["gm", "ann"])), upload, read_query(frame.query)))
            case frames.UploadFrame():
                upload.add(frame.offset, frame.data)

    fuzz(150, case)


class Live:
    """A bench as queries see a stored table."""

    def __init__(self, bench):
        self.state, self.steps, self.sealed_seed, self._log = bench.state, bench.steps, bench.sealed_seed, bench.log

    def copy_for(self, seat, after=0, upto=None):
        return iter(self._log(seat)[after:upto])


def test_scripts(fuzz, command_line):
    Path("ambush.table.yaml").write_bytes((EXAMPLES / "ambush.table.yaml").read_bytes())
    texts = [(EXAMPLES / "ambush.yaml").read_text().partition("# Round 1")[0], *blocks("notation", "yaml")]

    def case(rng):
        bench = any_bench(rng)
        steps = [each.command | {"seat": each.seat} for each in commands_of(bench)[:20]]
        script = {"system": bench.table.system.id, "players": ["ann", "bob"], "seed": 1, "steps": steps, "include": []}
        path = Path(rng.choice(["script.yaml", "script.json"]))
        if path.suffix == ".json":
            path.write_text(json.dumps(mutated(rng, script | {"options": {"core.dialect": "roll20"}})))
        else:
            path.write_bytes(damaged(rng, "seed: 1\n" + rng.choice(texts)))
        command_line("play", path, *rng.choice([(), ("--json",), ("--out", "log")]))

    fuzz(25, case)


@pytest.mark.parametrize("path", CHARACTER_FILES, ids=lambda path: path.name)
def test_character_files(fuzz, path):
    text = path.read_text(encoding="utf-8-sig")
    # XML is read as the same values as JSON, so those values can be changed and written back.
    read, write = (xmltodict.parse, xmltodict.unparse) if text.startswith("<") else (json.loads, json.dumps)

    def case(rng):
        if rng.random() < 0.2:
            convert(damaged(rng, text))
            return
        value = mutated(rng, read(text))
        try:
            changed = write(value)
        except (ValueError, TypeError, AttributeError):
            changed = json.dumps(value)
        convert(changed.encode(errors="replace"))

    fuzz(40, case)


def test_table_files(fuzz):
    text, skirmish = (EXAMPLES / "ambush.table.yaml").read_text(), load_system("skirmish")
    files = [("onlywar", Document("a.yaml", text.encode()).value), ("skirmish", {"data": skirmish.starter["data"]})]
    for game in DEALERS:
        starter = load_system(game).starter
        for name in starter["roster"]:
            files.append((game, {"roster": {"x": starter["roster"][name]}, "pieces": [{"id": "x", "sheet": "x"}]}))
        files.append((game, {"armoury": dict(starter.get("armoury", {}))}))

    def case(rng):
        game, value = rng.choice(files[:2] if rng.random() < 0.5 else files)
        if rng.random() < 0.1:
            game, document = "onlywar", Document("a.yaml", damaged(rng, text))
        else:
            document = Document("a.json", json.dumps(mutated(rng, value)).encode())
        try:
            submit(Bench(load_system(game)), Request("gm", "new", load_command(document)))
        except RulesFault:
            raise
        except Refusal as refusal:
            raise document.placed(refusal) from None

    fuzz(60, case)


@pytest.mark.parametrize("spoil", [forged, lambda rng, text, _: damaged(rng, text.decode())], ids=["forged", "damaged"])
def test_logs(fuzz, command_line, spoil):
    def case(rng):
        bench = any_bench(rng)
        # By kind, so that a rare event is forged as often as a common one.
        seq = rng.choice(list({type(x): each.seq for each in bench.entries[::-1] for x in each.events()}.values()))
        lines = bench.text(rng.choice(["gm", "gm", "ann"])).splitlines(keepends=True)
        Path("log").write_bytes(spoil(rng, b"".join(lines[: seq + rng.choice([0, 2, 9, 99])]), seq))
        uses = [
            ("replay",), ("replay", "--json"), ("verify",), ("report", "-o", "page"), ("import", "-o", "copy"),
            ("why", seq), ("why", seq, "--seat", "ann"), ("why", "--piece", "a", "--track", "damage"),
            ("whatif", seq, "--void"), ("whatif", "--option", "core.open-table=true"), ("preview", "end_turn"),
        ]  # fmt: skip
        for command, *rest in rng.sample(uses, 3):
            command_line(command, "log", *rest)

    fuzz(15, case)


@pytest.mark.parametrize("seat", ["gm", "ann"])
def test_the_forger_hashes_as_the_product_does(seat):
    lines = [json.loads(line) for line in bench_of("freeform", 0).text(seat).splitlines()]
    assert rehashed(deepcopy(lines), lines) == lines


def test_roll20_archives(fuzz, command_line):
    def case(rng):
        sent = [each | {"content": json.loads(each["content"])} if '{"' in each["content"] else each for each in SENT]
        sent = [each for each in mutated(rng, sent) if isinstance(each, dict)]
        sent = [x | {"content": json.dumps(x["content"])} if isinstance(x.get("content"), dict) else x for x in sent]
        pages = [embedded(sent).encode(), damaged(rng, embedded(SENT)), damaged(rng, RENDERED)]
        Path("chat.html").write_bytes(rng.choices(pages, [3, 1, 3])[0])
        if command_line("import", "chat.html", "-o", "log") == 0:
            assert command_line("verify", "log") == 0

    fuzz(40, case)


def test_notation(fuzz):
    def case(rng):
        first, second = (rng.choice(rng.choice([ROLLS, ROLLS, REFUSED]))[1] for _ in range(2))
        text = rng.choice(["{0}", "{0}+{1}", "({0})d({1})", "{{{0},{1}}}kh", "({0})**({1})"]).format(first, second)
        before, after = rng.choice(["(", "-{1+", "d(", "1**-(", "[[1*", "abs("]), rng.choice(["", "k", "[a]"])
        for _ in range(rng.choice([0] * 20 + [1, 30, 70])):
            text = before + text + ("}" if "{" in before else "]]" if "[" in before else ")") + after
        text, dialect = garbled(rng, text) if rng.random() < 0.7 else text, rng.choice(BOTH)
        formula = read_roll(text, dialect)
        rolled = roll_out(formula, lambda number, sides: [rng.randint(1, sides) for _ in range(number)])
        try:
            to_json_value(to_builtins(rolled.terms), 10**6)
            assert read_roll(str(formula.tree), dialect).tree == formula.tree
        except Refusal as refusal:
            pytest.fail(f"{text} cannot be logged and read again: {refusal}")

    fuzz(3000, case)
