from fractions import Fraction

import pytest

SKILLS = """arcana culture research tinker sleight-of-hand perception deception ambush stealth athletics
construction craft bushcraft languages business medicine leadership animal-handling carousing cantrips"""


@pytest.fixture
def ada(gm):
    gm.pc()
    return gm


def test_all_20_skills_start_at_level_1(ada):
    assert [ada.chance(f"skill Ada {skill}") for skill in SKILLS.split()] == ["1/6"] * 20


@pytest.mark.parametrize(("level", "ways"), enumerate([1, 6, 12, 18, 24, 30, 35]))
def test_e38_e39_five_grades_at_every_level(ada, level, ways):
    ada.do(f"rate Ada craft {level}")
    normal = Fraction(ways, 36)
    grades = ("very-easy", "easy", "normal", "hard", "very-hard")
    chances = [Fraction(ada.chance(f"skill Ada craft difficulty={grade}")) for grade in grades]
    assert chances == [1 - (1 - normal) ** 3, 1 - (1 - normal) ** 2, normal, normal**2, normal**3]


@pytest.mark.parametrize(
    ("level", "grade", "passing", "failing"),
    [
        (3, "normal", "3", "4"),
        (0, "normal", "1,1", "1,2"),
        (6, "normal", "6,5", "6,6"),
        (3, "very-easy", "6,6,3", "4,4,4"),
        (3, "hard", "3,3", "1,4"),
        (0, "easy", "6,6,1,1", "1,6,6,1"),
        (6, "hard", "1,6,6,1", "1,1,6,6"),
    ],
)
def test_e38_e39_each_trial_is_judged_on_its_own_dice(ada, level, grade, passing, failing):
    ada.do(f"rate Ada craft {level}")
    assert ada.passes(f"skill Ada craft difficulty={grade} dice={passing}")
    assert not ada.passes(f"skill Ada craft difficulty={grade} dice={failing}")


@pytest.mark.parametrize(
    ("vigilant", "unnoticed"), [("no", [True, True, False, True]), ("yes", [False, True, False, False])]
)
def test_e40_the_vigilant_need_one_roll_to_go_their_way_and_others_both(ada, vigilant, unnoticed):
    ada.do("add Guard")
    rolls = ("1,1", "1,2", "2,1", "2,2")
    assert [ada.passes(f"sneak Ada Guard vigilant={vigilant} dice={dice}") for dice in rolls] == unnoticed


@pytest.mark.parametrize(("dice", "known"), [("2", 0), ("1,1,2", 2), ("1,1,1", 3)])
def test_e42_knowledge_stops_at_a_failure_or_the_last_tier(ada, dice, known):
    assert f"{known} of 3" in ada.do(f"skill Ada culture tiers=3 dice={dice}").text


def test_e43_a_topic_rises_weekly_to_research_and_decays_to_the_skill(ada):
    ada.do("rate Ada research 4", "rate Ada culture 2", "research Ada heraldry skill=culture")
    for line, chance in [
        ("wait 6d", "1/3"),
        ("wait 1d", "1/2"),
        ("wait 5w", "2/3"),
        ("research Ada heraldry stop=yes", "2/3"),
        ("wait 1w", "1/2"),
    ]:
        ada.do(line)
        assert (ada.chance("skill Ada culture topic=heraldry"), ada.chance("skill Ada culture")) == (
            chance,
            "1/3",
        )
    ada.do("wait 9w", "research Ada heraldry skill=culture")
    assert ada.chance("skill Ada culture topic=heraldry") == "1/3"


def test_e43_research_limits_the_number_of_topics(ada):
    ada.do("rate Ada research 2", "research Ada ships skill=craft", "research Ada locks skill=tinker")
    assert "2 topics" in ada.refused("research Ada wine skill=culture")


@pytest.mark.parametrize(
    ("level", "dice", "words"),
    [
        (3, "4", "no Elvish"),
        (3, "3,2", "halting"),
        (3, "3,1", "fluent"),
        (1, "1,1,2", "halting"),
        (1, "1,1,1", "fluent"),
        (6, "6,5,3", "fluent"),
        (6, "6,5,4", "halting"),
    ],
)
def test_e46_fluency_is_a_second_check_at_half_level(ada, level, dice, words):
    assert words in ada.do(f"rate Ada languages {level}", f"language Ada Elvish dice={dice}").text


@pytest.mark.parametrize(("before", "region"), [("wait 1w", "south"), ("rate Ada languages 2", "north")])
def test_e46_another_try_takes_a_new_region_or_a_higher_skill(ada, before, region):
    ada.do("language Ada Elvish region=north dice=6")
    assert "new region" in ada.refused("language Ada elvish region=North")
    assert "halting" in ada.do(before, f"language Ada Elvish region={region} dice=1,6,*").text


def test_e46_a_region_already_tried_is_not_new(ada):
    ada.do("language Ada Elvish region=north dice=6", "language Ada Elvish region=south dice=6")
    assert "new region" in ada.refused("language Ada Elvish region=north")


@pytest.mark.parametrize("line", ["skill Ada craft", "language Ada Elvish"])
def test_the_dead_make_no_skill_checks(ada, line):
    ada.do("set Ada status=dead")
    assert "dead" in ada.refused(line)
