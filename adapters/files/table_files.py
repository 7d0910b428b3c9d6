"""Table files: YAML that adds an armoury, roster, abilities, house rules or prepared pieces to a table."""

from io import StringIO

from ruamel.yaml import YAML

from rollwright.adapters.files.documents import Document
from rollwright.engine.base.refusal import invalid, unknown
from rollwright.events.canonical import JsonObject


def load_command(document: Document) -> JsonObject:
    if not isinstance(document.value, dict):
        raise document.placed(invalid("expected any of armoury, roster, abilities, rules, pieces and data"))
    return document.value | {"type": "load"}


def sheet_file(view: JsonObject, piece_id: str) -> str:
    """A table file that adds this piece, undamaged. It names no owner, because another table has other players."""
    with_sheets = {key: piece for key, piece in view["pieces"].items() if "sheet" in piece}
    if piece_id not in with_sheets:
        raise unknown("sheet for", piece_id, with_sheets)
    piece = with_sheets[piece_id]
    return as_yaml({"pieces": [{"id": piece_id, "name": piece["name"], "sheet": piece["sheet"]}]})


def as_yaml(content: JsonObject) -> str:
    yaml, text = YAML(typ="safe", pure=True), StringIO()
    yaml.default_flow_style, yaml.allow_unicode = None, False
    yaml.dump(content, text)
    return text.getvalue()
