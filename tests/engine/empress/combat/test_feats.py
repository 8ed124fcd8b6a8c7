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


@pytest.mark.parametrize(
    ("trick", "face", "condition"),
    [("trip", 15, "prone"), ("grab", 15, "held"), ("disarm", 20, "disarmed"), ("pin", 20, "pinned")],
)
def test_a_named_feat_has_its_size_and_puts_on_its_condition(yard, trick, face, condition):
    yard.pc(more="gear=club")
    attack = f"attack Ada Post trick={trick} harmless=yes"
    yard.do(f"{attack} dice={face - 1}", f"{attack} dice={face},20")
    assert yard.effects("Post") == []
    yard.do(f"{attack} dice={face},2")
    assert yard.effects("Post") == [condition]


def test_any_condition_may_be_a_feat_of_the_size_that_the_gm_gives(yard):
    yard.pc(more="gear=club")
    assert "size" in yard.refused("attack Ada Post trick=blinded")
    yard.do("attack Ada Post feat=minor trick=blinded dice=15,1,2")
    assert yard.total("attack Post Ada dice=10") == 6


def test_a_feint_helps_the_attacker(yard):
    yard.pc(more="gear=club")
    yard.do("attack Ada Post trick=feint dice=11,1,2")
    assert yard.total("attack Ada Post dice=5") == 8


def test_the_disarmed_do_not_swing_their_sword_until_they_have_it_back(yard):
    yard.pc()
    yard.do("give Post longsword", "attack Ada Post trick=disarm dice=20,2")
    assert "longsword" not in yard.do("attack Post Ada dice=5").text
    assert "disarmed" in yard.refused("attack Post Ada with=longsword")
    assert "longsword" in yard.do("attack Post Ada with=longsword force=yes dice=5").text
    assert "longsword" in yard.do("cure Post disarmed", "attack Post Ada dice=5").text


def test_another_weapon_arms_the_disarmed(gm):
    gm.pc(more="gear=club")
    gm.do("effect Ada disarmed")
    assert gm.hinted_lines() == ["cure Ada disarmed"]
    gm.do("give Ada dagger")
    assert gm.effects("Ada") == []


def test_a_stat_blocks_weapon_is_dropped_but_not_its_teeth(gm):
    gm.pc()
    gm.do("add Ogre", "add Wolf")
    gm.do(*[f"attack Ada {foe} trick=disarm harmless=yes dice=20,2" for foe in ("Ogre", "Wolf")])
    assert "great club" not in gm.do("attack Ogre Ada dice=2").text
    assert gm.effects("Wolf") == []


def test_acid_spittle_does_no_damage_and_stings_the_eyes(yard):
    yard.pc(more="gear=club")
    assert "Acid spittle" in yard.refused("attack Ada Post trick=spit")
    yard.do("mark Ada acid-spittle", "attack Ada Post trick=spit dice=11,2")
    assert (yard.fields("Post", "hp"), yard.effects("Post")) == (99, ["stinging eyes"])


@pytest.mark.parametrize(
    ("state", "forbidden", "allowed"),
    [
        ("effect Ada fearful", "attack Ada Post dice=5", "run Ada"),
        ("effect Ada aggressive", "withdraw Ada Post dice=5", "attack Ada Post dice=5"),
        ("effect Ada aggressive", "stance Ada guard", "stance Ada press"),
        ("effect Ada feeding", "run Ada", "save Ada mind dc=10"),
        ("mark Ada sworn-to-peace", "attack Ada Post dice=5", "run Ada"),
        ("mark Ada sworn-to-stand", "withdraw Ada Post dice=5", "attack Ada Post dice=5"),
    ],
)
def test_a_compulsion_warns_and_lets_the_deed_go_on(yard, state, forbidden, allowed):
    yard.pc()
    yard.do(state)
    reply = yard.do(forbidden)
    assert reply.events
    assert reply.remarks[0].startswith("Ada is ")
    assert not yard.do(allowed).remarks


def test_the_fixated_are_warned_off_any_other_foe_until_theirs_is_dead(yard):
    yard.pc(more="gear=club")
    yard.do("add Rat hp=3", "mark Ada relentless", "attack Ada Rat dice=15,2,2")
    assert not yard.do("attack Ada Rat dice=5").remarks
    assert "fixated" in yard.do("attack Ada Post dice=5").remarks[0]
    yard.do("attack Ada Rat dice=15,2,1")
    assert yard.effects("Ada") == []


def test_the_blind_neither_aim_nor_raise_a_buckler(yard):
    yard.pc(more="gear=sling,buckler")
    yard.do("effect Ada blinded")
    assert "cannot see" in yard.refused("aim Ada")
    assert "seen coming" in yard.refused("attack Post Ada buckler=yes")


def test_spittle_in_the_eyes_costs_one_turn(yard):
    yard.pc()
    yard.do("mark Ada acid-spittle", "order fixed", "init Ada 9", "init Post 1", "fight")
    yard.do("attack Ada Post trick=spit dice=11,2", "next")
    assert (yard.table.actor.name, yard.table.fight.round, yard.effects("Post")) == ("Ada", 2, [])
    yard.do("next")
    assert yard.table.actor.name == "Post"


def test_the_pinned_cannot_attack(yard):
    yard.pc()
    yard.do("attack Ada Post trick=pin dice=20,2")
    assert "pinned" in yard.refused("attack Post Ada")


def test_the_disarmed_may_draw_another_weapon(yard):
    yard.pc(more="gear=dagger")
    yard.do("give Ada club", "effect Ada disarmed")
    assert "dagger" in yard.do("attack Ada Post with=dagger dice=5").text
    assert yard.effects("Ada") == []
