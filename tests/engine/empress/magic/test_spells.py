import pytest

from tests.engine.empress.magic.magicians import MINUTE, harm, magician, seconds

DISEASE = "afflict Bo pox kind=disease dc=30 abilities=dexterity amount=1 every=500d result=failure"
POISON = "afflict Bo {} kind={} dc=30 abilities=dexterity amount=4 onset=4h result=failure"


def healer(gm, spell, level=3):
    """With a Casting Modifier of level + 3. Bo makes Toughness saves at +1."""
    magician(gm, "mystic", spell, level=level, spirit=18, toughness=18, dexterity=18)
    gm.pc("Bo")


@pytest.mark.parametrize(("class_name", "ability"), [("mystic", "spirit"), ("sorcerer", "mind")])
def test_e95_one_dc_is_rolled_on_release_for_all_targets(yard, class_name, ability):
    magician(yard, class_name, "sleep", **{ability: 16})
    yard.do("add Rat hp=9", "spell sleep save=spirit lasts=1h")
    if class_name == "sorcerer":
        yard.do("store Ada sleep")
    yard.do("cast Ada sleep Post,Rat dice=10,13,12")
    assert (yard.effects("Post"), yard.effects("Rat")) == ([], ["Sleep"])


@pytest.mark.parametrize(
    ("half", "dice", "damage"), [("yes", "10,2,5", 5), ("yes", "10,19,5", 3), ("no", "10,19", 0)]
)
def test_e96_attached_damage_and_its_save(yard, half, dice, damage):
    magician(yard, "mystic", "magic-missile")
    yard.do(f"spell magic-missile save=dexterity damage=d6 half={half}")
    yard.reopen()
    assert yard.loss("Post", f"cast Ada magic-missile Post dice={dice}") == damage


def test_e96_details_scale_by_caster_level_and_come_off(yard):
    magician(yard, "mystic", "knock", level=3)
    yard.do("spell knock damage=d4 lasts=1h per-level=yes")
    assert yard.loss("Post", "cast Ada knock Post dice=1,2,4", "wait 179min") == 7
    assert yard.effects("Post") == ["Knock"]
    assert yard.loss("Post", "wait 1min", "spell knock damage=none lasts=none", "cast Ada knock Post") == 0
    assert yard.effects("Post") == []


@pytest.mark.parametrize(("hp", "after"), [(3, 7), (9, 10), (0, 5), (10, 10)])
def test_e122_second_wind_rounds_up_and_is_for_others(gm, hp, after):
    healer(gm, "second-wind")
    gm.do(f"set Bo hp={hp}", "cast Ada second-wind Bo")
    assert gm.fields("Bo", "hp") == after
    assert "someone else" in gm.refused("cast Ada second-wind Ada")


@pytest.mark.parametrize("castings", [1, 2])
def test_e123_quicken_recovery_heals_2_a_day_for_a_day_a_level(gm, castings):
    healer(gm, "quicken-recovery")
    gm.do("damage Bo toughness 9", "damage Bo luck 6", "fatigue Bo mind 3")
    gm.do(*["cast Ada quicken-recovery Bo"] * castings, "wait 1h")
    assert harm(gm, "mind", "Bo") == (2, 0, 0)
    gm.do("wait 95h")
    assert gm.fields("Bo", "toughness", "luck") == (8, 5)


def test_breath_of_life_stabilises_without_healing(gm):
    healer(gm, "breath-of-life")
    gm.do("damage Bo toughness 14", "cast Ada breath-of-life Bo", "wait 1h")
    assert gm.fields("Bo", "status", "toughness") == ("stable", -4)


@pytest.mark.parametrize("kind", ["poison", "drug"])
def test_e124_purify_blood_ends_the_cause_and_restores_nothing(gm, kind):
    healer(gm, "purify-blood")
    gm.do(POISON.format("bane", kind), "effect Bo painkillers", "effect Bo potion", "wait 2h")
    before = gm.fields("Bo", "dexterity")
    gm.do("cast Ada purify-blood Bo")
    assert (gm.effects("Bo"), gm.fields("Bo", "dexterity")) == ([], before)
    gm.do("wait 2h")
    assert gm.fields("Bo", "dexterity") >= before < 10


def test_e124_each_purifying_leaves_the_others_ills(gm):
    healer(gm, "purify-blood purify-flesh")
    gm.do(DISEASE, "cast Ada purify-blood Bo", POISON.format("bane", "poison"))
    assert gm.effects("Bo") == ["pox", "bane"]
    gm.do("cast Ada purify-flesh Bo dice=9")
    assert gm.effects("Bo") == ["bane"]


def test_e124_a_failed_purify_flesh_bars_every_caster_for_365_days(gm):
    healer(gm, "purify-flesh")
    magician(gm, "sorcerer", "purify-flesh", name="Cy")
    gm.do(
        DISEASE,
        "cast Ada purify-flesh Bo dice=8",
        "wait 364d",
        "cast Cy purify-flesh Bo blood=yes result=success",
    )
    assert gm.effects("Bo") == ["pox"]
    gm.do("wait 1d", "cast Ada purify-flesh Bo dice=9")
    assert gm.effects("Bo") == []


@pytest.mark.parametrize(("dc", "chance"), [("", "17/20"), ("dc=crippling", "3/5"), ("dc=twins", "7/20")])
def test_e125_the_dcs_of_mend_flesh(gm, dc, chance):
    healer(gm, "mend-flesh")
    assert gm.chance(f"cast Ada mend-flesh Bo {dc}") == chance


@pytest.mark.parametrize(
    ("more", "left"),
    [
        ("dice=3,4,1,1", (1, 1, 2)),
        ("dice=3,4,2,2", (1, 0, 1)),
        ("dice=3,4,6,6", (1, 0, 0)),
        ("deformity=yes dice=3,4", (1, 3, 2)),
        ("dice=3,3,13", (1, 3, 2)),
        ("dice=3,3,12,3", (1, 3, 5)),
    ],
)
def test_e125_mend_flesh_heals_damage_then_loss_or_does_lasting_harm(gm, more, left):
    healer(gm, "mend-flesh")
    gm.do("damage Bo toughness 3", "loss Bo toughness 2", "fatigue Bo toughness 1")
    assert seconds(gm, f"cast Ada mend-flesh Bo {more}") == 30 * MINUTE
    assert harm(gm, name="Bo") == left


def test_e125_a_stored_mend_flesh_still_takes_its_turns(gm):
    magician(gm, "sorcerer", "mend-flesh")
    gm.do("store Ada mend-flesh", "damage Ada toughness 5")
    assert seconds(gm, "cast Ada mend-flesh Ada dice=2,9,1,2") == 20 * MINUTE
    assert harm(gm) == (0, 2, 0)


def test_e126_restoration_gives_a_point_a_level_where_the_patient_chooses(gm):
    healer(gm, "restoration")
    gm.do("loss Bo dexterity,mind,spirit 2", "damage Bo mind 1")
    gm.do("cast Ada restoration Bo first=spirit,mind,spirit dice=2")
    assert gm.fields("Bo", "dexterity", "mind", "spirit") == (8, 8, 10)


def test_e126_restoration_leaves_luck_and_marks(gm):
    healer(gm, "restoration")
    gm.do("loss Bo luck 2", "mark Bo flagellant", "loss Bo mind 1", "cast Ada restoration Bo dice=10")
    assert gm.fields("Bo", "luck", "dexterity", "mind") == (5, 9, 10)


@pytest.mark.parametrize(
    ("lost", "face", "status"), [(8, 5, "ok"), (8, 4, "dead"), (4, 3, "ok"), (1, 1, "dead")]
)
def test_e126_the_dc_is_the_points_restored_and_failure_kills(gm, lost, face, status):
    healer(gm, "restoration", level=6)
    gm.do(f"loss Bo mind {lost}", f"cast Ada restoration Bo dice={face}")
    assert gm.fields("Bo", "status") == status


def test_a_wall_cast_at_someone_says_which_forms_work_on_them(yard):
    yard.pc("Sel", "sorcerer", "level=2 spells=barrier", toughness=18)
    (remark,) = yard.do("cast Sel barrier Post blood=yes").remarks
    assert '"crossing"' in remark
    assert yard.fields("Post", "hp") == 99
    assert not yard.do("cast Sel barrier Post form=crossing dice=10,2,1,1").remarks
    assert yard.fields("Post", "hp") == 97
