"""The source tree stays easy to find one's way in."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
LAYERS = ("events", "engine", "replays", "adapters")
# `piece.table` is public, so its type hint stays.
TYPE_HINT_ONLY = ("rollwright.engine.decide.piece", "rollwright.engine.decide.referee")


def test_no_modules_import_each_other_in_a_circle():
    paths = {
        ".".join(("rollwright", *path.relative_to(ROOT).with_suffix("").parts)).removesuffix(".__init__"): path
        for layer in LAYERS
        for path in (ROOT / layer).rglob("*.py")
    }
    imports = {name: set() for name in paths}
    for name, path in paths.items():
        for node in (x for x in ast.walk(ast.parse(path.read_bytes())) if isinstance(x, ast.ImportFrom)):
            submodules = (f"{node.module}.{each.name}" for each in node.names)
            imports[name] |= {each if each in paths else node.module for each in submodules} & paths.keys()
    imports[TYPE_HINT_ONLY[0]].remove(TYPE_HINT_ONLY[1])
    assert len(list(TopologicalSorter(imports).static_order())) == len(paths)


def test_no_folder_has_more_than_16_files():
    folders = (x for top in (*LAYERS, "docs", "tests") for x in (ROOT / top).glob("**/") if x.name != "__pycache__")
    sizes = {folder: sum(x.is_file() and x.name != "__init__.py" for x in folder.iterdir()) for folder in folders}
    assert {folder: size for folder, size in sizes.items() if size > 16} == {}
