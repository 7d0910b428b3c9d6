"""A character on Roll20's Only War sheet, as the VTT Enhancement Suite exports it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rollwright.engine import FileNode, ImportedCharacter, name_id, name_key
from rollwright.engine.systems.onlywar.abilities import BUNDLED
from rollwright.engine.systems.onlywar.character.skills import SKILLS, SPECIALIST
from rollwright.engine.systems.onlywar.character.terms import Category, Characteristic, Location
from rollwright.engine.systems.onlywar.importers.weapons import add_weapon

_ROW = re.compile(r"repeating_([a-z]+)_(.+)_(?!max$)([a-z]+(?:_max)?)")
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
_UNNATURAL = ("ws", "bs", "s", "t", "ag", "int", "per", "wp", "fel")
_ARMOUR = ("harmour", "barmour", "ararmour", "alarmour", "lrarmour", "llarmour")
_SPECIALISMS = {
    "surface": "navigate (surface)", "stellar": "navigate (stellar)", "warp": "navigate (warp)",
    "osurface": "operate (surface)", "aeronautica": "operate (aeronautica)", "voidship": "operate (voidship)",
}  # fmt: skip
# Skills whose specialisms the player types, in fields such as `1stLanguage`.
_TYPED = {
    "language": "linguistics", "trade": "trade", "common": "common_lore", "scholastic": "scholastic_lore",
    "forbidden": "forbidden_lore",
}  # fmt: skip
_TEXTS = {
    "player": "player", "home_world": "homeworld", "regiment": "regiment", "speciality": "speciality",
    "demeanour": "demeanour", "description": "notes", "allies": "allies", "enemies": "enemies",
}  # fmt: skip
_NUMBERED = {"disorders": "disorder", "malignancies": "malignancy", "mutations": "mutation", "aptitudes": "aptitude"}


class _Attributes:
    """A character's attributes, by their names in lower case. A maximum has `_max` after its name."""

    def __init__(self, file: FileNode) -> None:
        self._values = dict[str, FileNode]()
        self._rows = defaultdict[str, defaultdict[str, dict[str, FileNode]]](lambda: defaultdict(dict))
        for each in file.first("character.attribs", "attribs").all():
            name = each["name"].text()[:200].lower()
            for key, value in ((name, each["current"]), (f"{name}_max", each["max"])):
                if value and (row := _ROW.fullmatch(key)):
                    self._rows[row[1]][row[2]][row[3]] = value
                elif value:
                    self._values[key] = value

    def __getitem__(self, name: str) -> FileNode:
        return self._values.get(name, FileNode(None))

    def count(self, name: str) -> int:
        return max(0, self[name].number())

    def rows(self, section: str, prefix: str = "") -> list[FileNode]:
        """The rows of a repeating section, with `prefix` taken off their fields' names."""
        rows = self._rows[section].values()
        return [FileNode({key.removeprefix(prefix): each.value for key, each in row.items()}) for row in rows]

    def names(self, first: str, section: str) -> list[str]:
        """A list on the sheet has one fixed line, and then a repeating section."""
        return [self[first].text(), *(row[section].text() for row in self.rows(section))]


def recognises(file: FileNode) -> bool:
    sheet = _Attributes(file)
    return bool(file["schema_version"] and (sheet["weaponskill"] or sheet["ballisticskill"]))


def read(file: FileNode) -> list[ImportedCharacter]:
    sheet = _Attributes(file)
    trooper = ImportedCharacter(file.first("character.name", "name").text())
    trooper.sheet = {each.value: sheet.count(name_key(each)) for each in Characteristic}
    unnatural = zip(Characteristic, (sheet.count(f"mut{each}") for each in _UNNATURAL), strict=True)
    trooper.sheet |= {
        "unnatural": {key.value: bonus for key, bonus in unnatural if bonus},
        "wounds": sheet.count("wounds_max") or sheet.count("wounds"),
        "fate": sheet.count("fate_max") or sheet.count("fate"),
        "size": max(1, min(sheet["size"].number() + 4, 10)),
        "armour": {location.value: sheet.count(name) for location, name in zip(Location, _ARMOUR, strict=True)},
        "skills": dict(_skills(sheet)),
        "psy_rating": sheet.count("psyrating"),
        "insanity": sheet.count("insanity"),
        "corruption": sheet.count("corruption"),
        "experience": {"spent": sheet.count("xpspent"), "unspent": sheet.count("xptospend")},
    }
    _set_lists(trooper, sheet)
    _set_weapons(trooper, sheet)
    for key, name in _TEXTS.items():
        trooper.set_text(key, sheet[name].text())
    trooper.note("The Comrade was left out. Add it as a piece of its own", [sheet["comrade_name"].text()])
    trooper.note("These conditions were left out", (sheet[f"{each}condition"].text() for each in _ORDINALS))
    if sheet["wounds"].number(trooper.sheet["wounds"]) < trooper.sheet["wounds"] or sheet.count("fatigue"):
        trooper.note("The damage and Fatigue marked in the file were left out.")
    return [trooper]


def _skills(sheet: _Attributes) -> Iterator[tuple[str, int]]:
    """A skill's first box takes away the -20 for being untrained, and each of the others adds 10."""
    plain = {name_key(skill): skill for skill in SKILLS if skill not in SPECIALIST}
    typed = {
        f"{ordinal}{field}": f"{skill} ({specialism[:50]})"
        for field, skill in _TYPED.items()
        for ordinal in _ORDINALS
        if (specialism := name_id(sheet[f"{ordinal}{field}"].text()))
    }
    for field, skill in (plain | _SPECIALISMS | typed).items():
        worth = zip("1234", (20, 10, 10, 10), strict=True)
        if total := sum(value for box, value in worth if sheet[f"{field}{box}"].text() not in ("", "0")):
            yield skill, total - 20


def _set_lists(trooper: ImportedCharacter, sheet: _Attributes) -> None:
    traits = tuple(name_key(key) for key, each in BUNDLED.items() if each.kind == "trait")
    mixed = sheet.names("talent", "talents")
    trooper.set_names("talents", (each for each in mixed if not name_key(each).startswith(traits)))
    trooper.set_names("traits", (each for each in mixed if name_key(each).startswith(traits)))
    trooper.set_names("special_abilities", sheet.names("ability", "abilities"))
    trooper.set_names("gear", sheet.names("gear", "gears"))
    trooper.set_names("powers", sheet.names("psypower", "psypowers"))
    for key, field in _NUMBERED.items():
        trooper.set_names(key, (sheet[f"{each}{field}"].text() for each in _ORDINALS))


def _set_weapons(trooper: ImportedCharacter, sheet: _Attributes) -> None:
    trooper.sheet["weapons"] = {}
    for row in sheet.rows("rangedweapons", "rangedweapon"):
        semi, full = row["semi"].number(), row["full"].number()
        firing = {
            "range": row["range"].text(),
            "single": row["single"].text() not in ("", "0", "-") or not (semi or full),
            "semi": semi,
            "full": full,
            "clip": row["clip_max"].number() or row["clip"].number(),
            "reload": row["reload"].text(),
        }
        add_weapon(trooper, row["name"].text(), _columns(row) | firing, Category.BASIC)
    for row in sheet.rows("meleeweapons", "meleeweapon"):
        add_weapon(
            trooper,
            row["name"].text(),
            _columns(row) | {"class": "melee", "group": row["class"].text()},
            Category.MELEE,
        )


def _columns(row: FileNode) -> dict[str, object]:
    return {"damage_type": row["type"].text()} | {key: row[key].text() for key in ("class", "damage", "pen", "special")}
