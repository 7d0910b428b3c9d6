import base64
import json
from html import escape
from pathlib import Path

import pytest

from rollwright.adapters.roll20 import import_archive


def dice(sides, *values, **more):
    return {"type": "R", "dice": len(values), "sides": sides, "results": [{"v": value} for value in values]} | more


def results(total, *nodes):
    return {"type": "V", "rolls": nodes, "resultType": "sum", "total": total}


def inline(expr, total, *nodes):
    return {"expression": expr, "results": results(total, *nodes)}


SENT = [
    {"type": "rollresult", "origRoll": "2d6/2", "content": json.dumps(results(3.5, dice(6, 3, 4)))},
    {"type": "general", "content": "Zoë <b> hits for $[[0]]", "inlinerolls": [inline("1d8+2", 7, dice(8, 5))]},
    {"type": "whisper", "target_name": "GM", "content": "I pocket the gem"},
    {"type": "gmrollresult", "origRoll": "1d20", "content": json.dumps(results(17, dice(20, 17)))},
    {
        "type": "general",
        "rolltemplate": "simple",
        "content": "{{rname=Stealth}} {{mod=$[[1]]}} {{r1=$[[0]]}}",
        "inlinerolls": [
            inline("{1d20,1d4}kh1", 12, {"type": "G", "rolls": [[dice(20, 12)], [dice(4, 1)]]}),
            inline("3", 3),
        ],
    },
    {"type": "rollresult", "origRoll": "2dF", "content": json.dumps(results(-1, dice(3, -1, 0, fate=True)))},
    {"type": "rollresult", "origRoll": "1d6", "content": "a sword"},
]


def embedded(sent):
    keyed = [{f"-id{9 - index}": {".priority": 1.5e12 + index, "who": "Ann"} | each} for index, each in enumerate(sent)]
    data = base64.b64encode(json.dumps(keyed[::-1], ensure_ascii=False).encode(errors="replace")).decode().rstrip("=")
    return f'<html><script>var msgdata = "{data}";</script>'


def drawn(kind, body, by=""):
    head = f'<span class="tstamp">8:49PM</span><span class="by">{by}:</span>' if by else ""
    return f'<div class="message {kind}" data-messageid="x">{head}{body}</div>'


def whole(expr, total, sides, *faces):
    shown = "".join(f'<div class="diceroll d{sides}"><div class="didroll">{face}</div></div>' for face in faces)
    return (
        f'<div class="formula">rolling {expr}</div><div class="formula">{shown}</div><div class="rolled">{total}</div>'
    )


def tip(expr, total, *groups):
    shown = "+".join("(" + "+".join(f'<span class="basicdiceroll">{x}</span>' for x in group) + ")" for group in groups)
    return f'<span class="inlinerollresult" title="{escape(f"Rolling {expr} = {shown or total}")}">{total}</span>'


RENDERED = "<meta charset=utf-8>" + "".join(
    (
        drawn("rollresult", whole("2d6/2", 3.5, 6, 3, 4), "Ann"),
        drawn("general", f"Zoë &lt;b&gt; hits for {tip('1d8+2', 7, [5])}"),
        drawn("private whisper", "I pocket the gem", "(To GM)"),
        drawn("rollresult private", whole("1d20", 17, 20, 17), "Ann"),
        drawn(
            "general",
            f'<div class="sheet-rolltemplate-simple">Stealth {tip("3", 3)}{tip("{1d20,1d4}kh1", 12, [12], [1])}</div>',
        ),
        drawn("rollresult", whole("2dF", -1, 6, "-", "0")),
        drawn("rollresult", whole("1d6", "a sword", 6)),
    )
)


@pytest.mark.parametrize("page", [embedded(SENT), RENDERED], ids=["embedded", "rendered"])
def test_both_forms_give_the_same_rolls_and_keep_whispers_private(cli, page):
    Path("chat.html").write_text(page, encoding="utf-8")
    made = cli("import", "chat.html", "--json").json
    assert [made[key] for key in ("messages", "rolls", "private")] + [each["seq"] for each in made["as_text"]] == [
        7,
        5,
        2,
        8,
    ]
    for seat in ("gm", "players"):
        cli("export", made["table"], "--seat", seat, "-o", seat)
        assert "imported from another tabletop" in str(cli("verify", seat, "--json").json["unchecked"])
    told = " ".join(cli("replay", "gm").out.split())
    for line in (
        "Ann rolls 2d6/2: 3.5 (3, 4 on d6 [imported, unverified])",
        "Zoë <b> hits for 7",
        "(To GM) I pocket",
        "1d20: 17",
        ": 12 (12 on d20",
        "2dF: -1 (1, 2 on d3",
        "a sword",
    ):
        assert line in told
    public = Path("players").read_text(encoding="utf-8")
    assert ("gem" in public, '"total":17' in public, "Stealth" in public) == (False, False, True)
    cli("report", "gm", "-o", "report.html")
    report = Path("report.html").read_text(encoding="utf-8")
    assert ("imported, unverified" in report, "<b> hits" in report) == (True, False)


def read(page):
    recorded = [entry.events()[1:] for entry in import_archive(page.encode()).entries[1:-1]]
    return [
        (events[0].text, [getattr(event, "faces", None) or (event.label, event.total) for event in events[1:]])
        for events in recorded
    ]


LOOT = dice(2, 1, table="loot", results=[{"v": 0, "tableItem": {"name": "a sword"}}])


@pytest.mark.parametrize(
    ("sent", "wanted"),
    [
        ({"origRoll": "1t[loot]", "content": json.dumps(results(0, LOOT))}, ("a sword", [("", 0)])),
        ({"content": "It is $[[0]]", "inlinerolls": [inline("1t[loot]", 0, LOOT)]}, ("It is a sword", [])),
        ({"content": "$[[0]]", "inlinerolls": [inline("5[wildfire]", 5, {"type": "M", "expr": 5})]}, ("5", [])),
        (
            {
                "rolltemplate": "simple",
                "content": "{{rname=^{stealth-u}}} {{r1=$[[0]]}} {{hit=[Axe](~a|b)}} {{set={1}}}",
                "inlinerolls": [inline("1d20", 9, dice(20, 9))],
            },
            ("rname: stealth; r1: 9; hit: Axe; set: {1}", [(9,), ("stealth r1", 9)]),
        ),
    ],
)
def test_tables_and_sheets_in_the_embedded_form(sent, wanted):
    assert read(embedded([{"type": "general"} | sent])) == [wanted]


@pytest.mark.parametrize(
    ("kind", "body", "wanted"),
    [
        ("rollresult", whole("2dF", 2, 6, "+", "+"), ("", [(3, 3), ("", 2)])),
        ("rollresult", whole("1d6 take that!!", 4, 6, 4), ("", [(4,), ("", 4)])),
        ("rollresult", whole("2t[loot]", 0, "", "a sword", '<img title="a gem">'), ("a sword, a gem", [("", 0)])),
        ("general", tip("4d6d1", 9, [1, 2, 3, 4]), ("9", [(1, 2, 3, 4), ("", 9)])),
    ],
)
def test_dice_as_roll20_draws_them(kind, body, wanted):
    assert read(drawn(kind, body, "Ann")) == [wanted]


@pytest.mark.parametrize(
    "page",
    [
        embedded([{"type": "general", "content": "psst", "secret": True}]),
        embedded([{"type": "general", "content": "psst", "secrecy": "gm"}]),
        drawn("general", "psst", "(To Bob)"),
    ],
)
def test_any_sign_of_secrecy_keeps_a_message_private(page):
    assert import_archive(page.encode()).counts["private"] == 1


def test_a_drawn_emote_belongs_to_the_name_that_it_starts_with():
    roll = tip("3d6", 6, [1, 2, 3])
    emotes = [
        ("Kara", f"swings and rolls {roll}"),
        ("old man Harl", f"Shoots for {roll}"),
        ("Ric (GM)", f"rolls {roll}"),
        ("Élise Valmont", f"hits for {roll}"),
        ("ork boy 2", "roars"),
        ("ork boy 2", f"rolls Dodge with {roll} additional degree(s) of success!"),
        ("Ilse the Grey", f"does {roll} Energy damage! (Pen: 4)"),
        ("grot", f"hides {roll}"),
    ]
    page = "".join(drawn("emote", f'<div class="spacer"></div>{name} {text}') for name, text in emotes)
    page += drawn("general", "Hello", "old man Harl") + drawn("desc", f"Rocks fall for {roll}") + drawn("emote", "")
    entries = import_archive(f"<meta charset=utf-8>{page}".encode()).entries[1:-1]
    assert [(entry.events()[1].who, entry.events()[1].text) for entry in entries] == [
        *((name, text.replace(roll, "6")) for name, text in emotes),
        ("old man Harl", "Hello"),
        ("Narration", "Rocks fall for 6"),
        ("Narration", ""),
    ]
    assert entries[0].events()[-1].by == "Kara"


def test_with_an_output_it_writes_a_log_and_no_table(cli, tmp_path):
    Path("chat.html").write_text(embedded(SENT), encoding="utf-16")
    ran = cli("import", "chat.html", "-o", "log")
    assert ("Messages read: 7" in ran.out, "entry 8, from Ann" in ran.out) == (True, True)
    assert (cli("verify", "log").code, (tmp_path / "data").exists()) == (0, False)


def test_a_message_of_any_other_shape_is_kept_and_kept_private(cli):
    odd = [{"type": "secretnew", "content": "psst"}, {"type": "general", "who": None, "content": 5, "inlinerolls": 3}]
    odd.append({"type": "rollresult", "origRoll": "1d6", "content": json.dumps(results(1e17, dice(6, 1)))})
    Path("chat.html").write_text(embedded(odd), encoding="utf-8")
    made = cli("import", "chat.html", "--json").json
    assert (made["messages"], made["private"], len(made["as_text"])) == (3, 1, 2)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ("<html><p>Sign in</p>", "Show on One Page"),
        ("Dear diary", "Show on One Page"),
        (embedded(SENT)[:200], "cut off"),
        (drawn("general", "<div>hello") + drawn("private whisper", "psst"), "runs on"),
    ],
)
def test_a_file_that_is_not_an_archive_is_refused(cli, page, cause):
    Path("chat.html").write_text(page, encoding="utf-8")
    ran = cli("import", "chat.html")
    assert (ran.code, cause in " ".join(ran.err.split())) == (2, True)
