"""The one spelling of a value that is hashed, and the labelled hash."""

from collections import Counter
from hashlib import sha256
from typing import Any

import msgspec

JsonObject = dict[str, Any]

# Equal to RFC 8785 for values with no floats, no integer past 2**53 and no key outside the Basic
# Multilingual Plane. The engine lets no other value in.
canonical = msgspec.json.Encoder(order="sorted").encode


def digest(kind: str, data: bytes) -> str:
    """SHA-256 under a label, so that one kind of thing can never pass for another."""
    return sha256(b"rollwright/%b\n%b" % (kind.encode(), data)).hexdigest()


def without_repeats(pairs: list[tuple[str, Any]]) -> JsonObject:
    """An `object_pairs_hook`. Readers differ on which of two equal keys counts."""
    if len(value := dict(pairs)) < len(pairs):
        raise ValueError(f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0][:100]!r} is repeated")
    return value
