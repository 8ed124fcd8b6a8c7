import pytest


@pytest.fixture
def pair(gm):
    gm.pc("Ada", "explorer")
    gm.pc("Bo", "explorer")
    return gm


@pytest.mark.parametrize("verb", ["check", "save"])
def test_e5_matching_the_dc_succeeds(pair, verb):
    assert [pair.passes(f"{verb} Ada mind dc=12 dice={face}") for face in (11, 12)] == [False, True]


@pytest.mark.parametrize(("verb", "expected"), [("save", (False, True)), ("check", (True, False))])
def test_e6_naturals_decide_saves_but_not_checks(pair, verb, expected):
    lines = (f"{verb} Ada mind dc=1 dice=1", f"{verb} Ada mind dc=30 dice=20")
    assert tuple(map(pair.passes, lines)) == expected


@pytest.mark.parametrize(
    ("dc", "face", "critical"), [(5, 15, True), (5, 14, False), (30, 20, True), (5, 1, True), (20, 2, False)]
)
def test_e6_a_save_is_critical_on_a_natural_or_a_margin_of_10(pair, dc, face, critical):
    assert ("Critical" in pair.do(f"save Ada mind dc={dc} dice={face}").text) == critical


@pytest.mark.parametrize(("level", "bonus"), [(0, 0), (1, 0), (2, 2), (6, 6)])
def test_e36_a_skill_adds_its_whole_level_from_2_up(pair, level, bonus):
    pair.do(f"rate Ada athletics {level}")
    assert pair.total("check Ada dexterity dc=10 skill=athletics dice=10") == 10 + bonus
    assert pair.total("react Ada Bo skill=athletics dice=10") == 10 + bonus


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("dice=11,10", "Ada wins"),
        ("dice=10,11", "Bo wins"),
        ("dice=10,10", "nothing changes"),
        ("their=spirit their-skill=craft dice=14,10", "Bo wins"),
        ("needs=tinker dice=1,2", "Ada wins"),
        ("needs=tinker dice=2,1", "Bo wins"),
        ("needs=tinker dice=2,2", "nothing changes"),
        ("needs=tinker dice=1,1,3,4", "Bo wins"),
    ],
)
def test_e37_opposed_checks(pair, more, words):
    pair.do("set Bo spirit=16", "rate Bo craft 3")
    reply = pair.do(f"check Ada mind versus=Bo {more}")
    assert words in reply.text
    assert reply.fields["success"] == (words == "Ada wins")


@pytest.mark.parametrize(("half", "hp"), [("no", (10, 5)), ("yes", (7, 5))])
def test_a_group_saves_apart_and_shares_one_damage_roll(pair, half, hp):
    pair.do(f"save Ada,Bo dexterity dc=12 damage=2d6 half={half} dice=12,11,2,3")
    assert (pair.fields("Ada", "hp"), pair.fields("Bo", "hp")) == hp


def test_a_save_can_guard_an_ability(pair):
    pair.do("save Ada,Bo toughness dc=12 damage=d4 half=yes to=mind dice=12,11,3")
    assert [pair.fields(name, "mind", "hp") for name in ("Ada", "Bo")] == [(8, 10), (7, 10)]


def test_e16_a_luck_test_is_strictly_under_current_luck(pair):
    assert [pair.passes(f"luck-test Ada dice={face}") for face in (1, 6, 7)] == [True, True, False]
    pair.do("damage Ada luck 6")
    assert not pair.passes("luck-test Ada dice=1")


@pytest.mark.parametrize(
    ("dice", "won"), [("14,10", True), ("12,10", False), ("13,10,20,1", True), ("13,10,5,2,1,1", False)]
)
def test_e16_opposed_luck_adds_the_whole_score_and_rerolls_ties(pair, dice, won):
    pair.do("set Bo luck=10")
    assert pair.passes(f"luck-test Ada,Bo opposed=yes dice={dice}") == won


@pytest.mark.parametrize(
    ("face", "mod", "name", "future"),
    [
        (2, 0, "Very negative", -3),
        (3, 0, "Negative", -1),
        (6, 0, "Negative", -1),
        (7, 0, "Neutral", 0),
        (14, 0, "Neutral", 0),
        (15, 0, "Positive", 1),
        (18, 0, "Positive", 1),
        (19, 0, "Very positive", 3),
        (2, -9, "Very negative", -3),
        (19, 9, "Very positive", 3),
        (1, 15, "Very negative", -3),
        (20, -15, "Very positive", 3),
    ],
)
def test_e47_reactions_follow_the_table_clamp_and_obey_naturals(pair, face, mod, name, future):
    assert name in pair.do(f"react Ada Bo mod={mod} dice={face}").text
    assert pair.total("react Ada Bo dice=10") == 10 + future


def test_e47_the_latest_disposition_replaces_the_last_for_that_pair_alone(pair):
    pair.pc("Cy", spirit=16)
    pair.do("react Ada Bo dice=20", "react Ada Bo dice=13", "react Ada Bo remember=no dice=1")
    assert [pair.total(f"react {two} dice=10") for two in ("Cy Bo", "Ada Cy", "Ada Bo")] == [12, 10, 11]


@pytest.mark.parametrize(("word", "chance"), [("standard", "11/20"), ("hard", "3/10"), ("daunting", "1/20")])
def test_a_dc_may_be_a_word(gm, word, chance):
    gm.do("add Ada")
    lines = ["check Ada mind", "save Ada mind", "shock Ada", "afflict Ada bane kind=poison"]
    assert [gm.chance(f"{line} dc={word}") for line in lines] == [chance] * 4
    assert "standard, hard or daunting" in gm.refused("save Ada mind dc=zzz")
