import pytest


@pytest.mark.parametrize(("size", "target"), [(3, 55), (4, 45), (5, 35)])
def test_size_modifies_stealth_and_no_other_skill(melee, size, target):
    melee.edit("kara", size=size, skills={"stealth": 10, "dodge": 10})
    tests = (melee.do("test", actor="kara", characteristic="agility", skill=skill) for skill in ("stealth", "dodge"))
    assert [each.check("test")["value"] for each in tests] == [target, 45]
    assert melee.do("sneak_attack", actor="kara", target="ork", weapon="sword").check("stealth")["value"] == target
