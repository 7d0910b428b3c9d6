import msgspec

from rollwright.adapters.protocol.incoming import patched, read_frame, read_part
from rollwright.events.catalogue import CombatEnded


def test_what_a_newer_server_adds_is_ignored():
    assert read_frame('{"type": "news"}') is None
    assert read_frame('{"type": "accepted", "id": "a", "seq": 1, "more": 2}').seq == 1
    assert read_frame('{"type": "refused", "id": "a", "code": "new", "message": "No"}').code == "invalid"
    part = read_part(
        msgspec.Raw(b'{"audience": "all", "more": 1, "events": [{"type": "new"}, {"type": "combat_ended"}]}')
    )
    assert part.events == ({"type": "new"}, CombatEnded())


def test_a_patch_copies_only_its_path():
    old = {"pieces": {"a/b": {"n": 1}, "c": {}}}
    new = patched(old, [{"op": "replace", "path": "/pieces/a~1b/n", "value": 2}])
    assert (old["pieces"]["a/b"], new["pieces"]["a/b"]) == ({"n": 1}, {"n": 2})
    assert new["pieces"]["c"] is old["pieces"]["c"]
