import pytest


def comes_off(gm, how):
    return "brings off" in gm.do(f"attack Ada Post {how}").text


@pytest.mark.parametrize(
    ("feat", "training", "least"),
    [
        *[("trivial", "", 13), ("contact", "", 13), ("minor", "", 17), ("major", "", 23)],
        *[("trivial", "trip", 11), ("minor", "trip", 13), ("major", "trip", 17), ("major", "pin", 23)],
    ],
)
def test_e57_feat_thresholds(yard, feat, training, least):
    yard.pc(more=f"gear=club feat={training}" if training else "gear=club")
    how = f"feat={feat} trick=trip harmless=yes"
    assert not comes_off(yard, f"{how} mod={least - 13} dice=10")
    assert comes_off(yard, f"{how} mod={least - 12} dice=10,2")
    assert yard.fields("Post", "hp") == 99


@pytest.mark.parametrize(("save", "works"), [(16, True), (17, False)])
def test_e63_the_defender_saves_against_the_total_and_damage_lands_anyway(yard, save, works):
    yard.pc(more="gear=club")
    assert comes_off(yard, f"feat=minor dice=15,3,{save}") == works
    assert yard.fields("Post", "hp") == 96


@pytest.mark.parametrize(("resist", "works"), [("", True), ("resist=toughness", False)])
def test_e63_dexterity_resists_unless_the_gm_picks(yard, resist, works):
    yard.pc(more="gear=club")
    yard.do("set Post toughness=18")
    assert comes_off(yard, f"feat=trivial {resist} dice=11,1,10") == works


def test_e6_a_natural_twenty_reaches_a_major_feat(yard):
    yard.pc(more="gear=club")
    assert comes_off(yard, "feat=major mod=-10 dice=20,2")


def test_e64_a_specialization_moves_only_the_feats_threshold(yard):
    yard.pc(more="gear=club feat=trip")
    assert comes_off(yard, "feat=trivial trick=trip dice=9,2")
    assert yard.fields("Post", "hp") == 99
    assert yard.loss("Post", "attack Ada Post feat=major trick=trip dice=15,1,2") == 1
    assert not comes_off(yard, "feat=trivial trick=trip mod=9 dice=1,20")


def test_e65_a_blow_past_the_hit_points_makes_contact_without_a_save(yard):
    yard.pc(more="gear=club")
    yard.do("set Post hp=1 full-rules=yes")
    assert comes_off(yard, "feat=contact dice=12,3,20")
