import pytest


def have(run, piece, *names):
    run.edit(piece, qualities=list(names))
    assert run.view()["pieces"][piece]["unapplied"] == []


@pytest.mark.parametrize(
    ("name", "defence", "soak"),
    [
        ("Toughness", 8, 16), ("Combat Sense 2", 10, 15), ("Bone Lacing (Plastic)", 8, 16),
        ("Bone Lacing (Aluminum)", 8, 17), ("Bone Lacing (Titanium)", 8, 18), ("Bone Density Augmentation 3", 8, 18),
        ("Spell Resistance 2", 8, 15),
        # These are already in the sheet's numbers.
        ("Wired Reflexes 2", 8, 15), ("Reaction Enhancers 2", 8, 15), ("Muscle Replacement 1", 8, 15),
        ("Dermal Plating 3", 8, 15), ("Synaptic Booster 1", 8, 15), ("Muscle Toner (Rating 2)", 8, 15),
        ("Muscle Augmentation 2", 8, 15), ("Cerebral Booster 1", 8, 15), ("Orthoskin 2", 8, 15),
        ("Improved Reflexes 2", 8, 15), ("Improved Physical Attribute (STR) 1", 8, 15), ("Mystic Armor 2", 8, 15),
    ],
)  # fmt: skip
def test_against_a_shot(run, name, defence, soak):
    have(run, "guard", name)
    done = run.fire(3, 0)
    assert (done.check("defence")["value"], done.check("soak")["value"]) == (defence, soak)


@pytest.mark.parametrize(
    ("name", "skill", "bonus", "judged"),
    [
        ("Catlike", "sneaking", 2, False), ("Catlike", "running", 0, False),
        ("Natural Athlete", "gymnastics", 2, False),
        ("Reflex Recorder (Skill) (Pistols)", "pistols", 1, False),
        ("Improved Ability (skill) [Blades] 3", "blades", 3, False),
        ("First Impression", "con", 2, True), ("Tailored Pheromones 3", "etiquette", 3, True),
        ("Codeslinger (Data Spike)", "cybercombat", 2, True), ("Codeblock (Hide)", "electronic_warfare", -2, True),
        ("Control Rig 2", "pilot_ground_craft", 2, True),
    ],
)  # fmt: skip
def test_on_a_skill(run, name, skill, bonus, judged):
    def pool(**fields):
        return run.do("test", actor="sam", skill=skill, **fields).check("test")["value"]

    plain = pool()
    have(run, "sam", name)
    assert (pool() - plain, pool(using_abilities=[name] * judged) - plain) == (0 if judged else bonus, bonus)


def test_each_improved_ability_keeps_its_own_rating(run):
    have(run, "sam", "Improved Ability (Pistols) 1", "Improved Ability (Blades) 3")
    assert (run.fire().check("attack")["value"], run.slash().check("attack")["value"]) == (13, 15)


def test_a_control_rig_raises_the_limit_and_lowers_the_threshold(run):
    have(run, "sam", "Control Rig 2")
    done = run.do("test", actor="sam", skill="pilot_aircraft", limit=3, threshold=2, using_abilities=["Control Rig"])
    assert (done.check("test")["limit"], done.check("test")["needs"]) == (5, 1)


@pytest.mark.parametrize(
    ("name", "penalty"),
    [
        ("Catlike", 3),
        ("High Pain Tolerance 1", 2),
        ("Pain Resistance 2", 1),
        ("Low Pain Tolerance", 5),
        ("Damage Compensators 8", 0),
    ],
)
def test_wound_modifiers(run, name, penalty):
    have(run, "sam", name)
    run.set("sam", physical=6, stun=4)
    assert run.fire().check("attack")["value"] == 12 - penalty


@pytest.mark.parametrize(
    ("name", "using", "boxes"),
    [
        ("Killing Hands", [], (0, 6)), ("Killing Hands", ["Killing Hands"], (6, 0)),
        ("Bone Lacing (Aluminum)", [], (8, 0)),
        ("Bone Density Augmentation 2", [], (7, 0)), ("Critical Strike (Unarmed Combat)", [], (0, 7)),
        ("Critical Strike (Blades)", [], (0, 6)),
    ],
)  # fmt: skip
def test_unarmed_damage(run, name, using, boxes):
    have(run, "sam", name)
    run.edit("guard", armour=0)
    run.slash(1, 0, weapon="unarmed", using_abilities=using)
    assert run.boxes("guard") == boxes


def test_enhanced_accuracy(run):
    have(run, "sam", "Enhanced Accuracy (Pistols)")
    assert (run.fire().check("attack")["limit"], run.slash().check("attack")["limit"]) == (6, 7)


@pytest.mark.parametrize(("amount", "boxes"), [(1, 1), (2, 1), (5, 4)])
def test_platelet_factories(run, amount, boxes):
    have(run, "sam", "Platelet Factories")
    run.roll("damage", {"soak": 0}, piece="sam", amount=amount)
    assert run.track("sam", "physical") == boxes


def test_a_pain_editor_works_only_while_it_is_on(run):
    have(run, "sam", "Pain Editor")
    run.do("switch_pain_editor", actor="sam")
    run.set("sam", stun=10)
    pools = [run.do("test", actor="sam", attribute=each).check("test")["value"] for each in ("willpower", "intuition")]
    assert (pools, run.has("sam", "unconscious")) == ([4, 2], False)
    run.do("switch_pain_editor", actor="sam")
    assert run.has("sam", "unconscious")


@pytest.mark.parametrize(("name", "dice"), [("Danger Sense 2", 8), ("Combat Paralysis", 3)])
def test_surprise(run, name, dice):
    have(run, "sam", name)
    assert run.do("surprise", actor="sam").check("surprise")["value"] == dice


def test_combat_paralysis_halves_only_the_first_initiative(run):
    have(run, "sam", "Combat Paralysis")
    run.do("start_combat", pieces=["sam"], dice={"initiative": [3]})
    assert run.track("sam", "initiative") == 5
    run.do("end_turn", dice={"initiative": [3]})
    assert run.track("sam", "initiative") == 9


@pytest.mark.parametrize("name", ["Magic Resistance 2", "Spell Resistance 2"])
def test_resisting_spells(magic, name):
    have(magic, "guard", name, "Combat Sense 1")
    assert magic.cast("manabolt", 3, defence=3, target="guard").check("defence")["value"] == 5
    assert magic.cast("fireball", 3, soak=9, target="guard").check("soak")["value"] == 15
