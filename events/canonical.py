"""Canonical JSON and hashing. Equal values always encode to the same bytes, so they have the same hash."""

from collections import Counter
from hashlib import sha256
from typing import Any

import msgspec

JsonObject = dict[str, Any]

# This matches RFC 8785 as long as a value has no floats, no integer above 2**53 and no key outside the Basic
# Multilingual Plane. The engine keeps such values out of the log.
canonical = msgspec.json.Encoder(order="sorted").encode


def digest(kind: str, data: bytes) -> str:
    """The SHA-256 of `data`, prefixed with its `kind` so that, say, a seed's hash cannot pass for a header's."""
    return sha256(b"rollwright/%b\n%b" % (kind.encode(), data)).hexdigest()


def without_repeats(pairs: list[tuple[str, Any]]) -> JsonObject:
    """An `object_pairs_hook` that rejects duplicate keys, because JSON parsers disagree on which one wins."""
    if len(value := dict(pairs)) < len(pairs):
        raise ValueError(f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0][:100]!r} is repeated")
    return value
