"""Reading YAML and JSON files, with line numbers for error messages."""

import json
import warnings
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError

from rollwright.engine.base.json_values import to_json_value
from rollwright.engine.base.limits import MAX_NESTING
from rollwright.engine.base.refusal import Code, Refusal, invalid
from rollwright.events.canonical import without_repeats

MAX_BYTES = 16 * 2**20
MAX_VALUES = 2_000_000


class _Constructor(SafeConstructor):
    """A YAML constructor that leaves dates as strings."""


_Constructor.add_constructor("tag:yaml.org,2002:timestamp", SafeConstructor.construct_yaml_str)


class Document:
    """A parsed YAML or JSON file. If `data` cannot be parsed, the constructor raises a `Refusal` with the line."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self._data = data
        try:
            self.value = to_json_value(self._read(), MAX_VALUES)
        except Refusal as refusal:
            raise self.placed(refusal) from None

    def line_of(self, path: Sequence[str | int]) -> int | None:
        """The line of the value at `path`, or of its nearest parent if the value is missing."""
        node, line = self._tree, None
        for key in path:
            if isinstance(node, SequenceNode) and isinstance(key, int) and key < len(node.value):
                start = node = node.value[key]
            elif isinstance(node, MappingNode) and (pairs := [each for each in node.value if each[0].value == key]):
                start, node = pairs[-1]
            else:
                break
            line = start.start_mark.line + 1
        return line

    def placed(self, refusal: Refusal, *within: str | int) -> Refusal:
        """Return the refusal with the file name and its field's line number put in front of the message."""
        path = (*within, *refusal.field)
        line = self.line_of(path) if path else None
        place = f"{self.name}, line {line}" if line else self.name
        return Refusal(refusal.code, f"{place}: {refusal.message}", refusal.rule)

    def _read(self) -> Any:
        if len(self._data) > MAX_BYTES:
            raise Refusal(Code.TOO_LARGE, f"a file may be at most {MAX_BYTES} bytes")
        try:
            if self.name.lower().endswith(".json"):
                return json.loads(self._data, object_pairs_hook=without_repeats)
            yaml, self._tree = _compose(self._data)
            if self._tree is None:
                raise invalid("it is empty")
            _count(self._tree, {})
            return yaml.constructor.construct_document(self._tree)
        except (RecursionError, MaxDepthExceededError):
            raise Refusal(Code.TOO_LARGE, f"nested more than {MAX_NESTING} deep") from None
        except (UnicodeDecodeError, ReaderError) as error:
            line = self._data.count(b"\n", 0, error.position if isinstance(error, ReaderError) else error.start) + 1
            raise invalid(f"it is not plain UTF-8 text at line {line}; save it as UTF-8") from None
        except MarkedYAMLError as error:
            raise invalid(_yaml_fault(error)) from None
        except (YAMLError, ValueError, TypeError, AssertionError, LookupError, ArithmeticError) as error:
            raise invalid(f"it cannot be read: {str(error)[:200]}") from None

    @cached_property
    def _tree(self) -> Node | None:
        """The YAML node tree. A JSON file is parsed as YAML only when a line number is needed."""
        try:
            return _compose(self._data.replace(b"\t", b" "))[1]
        except YAMLError:
            return None


def _compose(data: bytes) -> tuple[YAML, Node | None]:
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _Constructor
    yaml.max_depth = 2 * MAX_NESTING
    with warnings.catch_warnings(action="ignore"):
        return yaml, yaml.compose(data)


def _count(node: Node, counted: dict[int, int]) -> int:
    """Count the values in a node with its aliases expanded. A few nested aliases can expand to billions."""
    if isinstance(node, ScalarNode):
        return 1 + len(node.value) // 64
    if id(node) not in counted:
        children = [each for pair in node.value for each in pair] if isinstance(node, MappingNode) else node.value
        counted[id(node)] = 1 + sum(_count(child, counted) for child in children)
    if counted[id(node)] > MAX_VALUES:
        raise Refusal(Code.TOO_LARGE, f"more than {MAX_VALUES} values, counting each use of an alias")
    return counted[id(node)]


def _yaml_fault(error: MarkedYAMLError) -> str:
    parts = ((error.problem, error.problem_mark), (error.context, error.context_mark))
    return ", ".join(f"{text[:200]} at line {mark.line + 1}" if mark else text[:200] for text, mark in parts if text)


def read_document(path: Path) -> Document:
    with path.open("rb") as file:
        return Document(str(path), file.read(MAX_BYTES + 1))
