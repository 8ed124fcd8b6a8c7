import pytest

from engine.core.play import play
from engine.empress.sheet import card

CLASSES = ("warrior", "explorer", "sorcerer", "mystic")
SCORES = "toughness=10 dexterity=10 mind=10 spirit=10 luck=7"
MODIFIERS = dict(enumerate([-3, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 3], 1))
HIT_DICE = {"warrior": 8, "explorer": 6, "sorcerer": 4, "mystic": 4}


def made(gm, line, seed):
    """Try a command with seeded dice, and return the fields of each character that it makes."""
    gm.random.seed(seed)
    table = play(line, gm.table, gm.session.context()).table
    return [card.fields(table, who) | {"max_hp": who.max_hp} for who in table.roster()]


def test_e11_modifiers_follow_the_table_and_clamp(gm):
    gm.pc()
    for score, modifier in MODIFIERS.items():
        gm.do(f"set Ada mind={score}")
        assert gm.total("check Ada mind dc=10 dice=10") == 10 + modifier


def test_e12_modifiers_follow_the_current_score_but_hit_points_do_not(gm):
    gm.pc(toughness=16, hp=None, more="dice=5")
    gm.do("damage Ada toughness 8")
    assert gm.fields("Ada", "power", "max_hp") == (1, 7)


@pytest.mark.parametrize(("class_name", "die"), HIT_DICE.items())
def test_e18_each_class_rolls_its_own_hit_die(gm, class_name, die):
    assert f"d{die}" in gm.refused(f"pc Bo class={class_name} {SCORES} dice={die + 1},*")
    options = f"dice={die}"
    if class_name == "mystic":
        options += " mark=white-hair"
    gm.pc("Ada", class_name, options, toughness=13, hp=None)
    assert gm.fields("Ada", "hp", "max_hp", "level", "xp", "next_xp") == (die + 1, die + 1, 1, 5, 25)


def test_e18_every_level_is_rolled_and_gives_at_least_one(gm):
    gm.pc("Ada", "warrior", "level=3 dice=1,3,8", toughness=3, hp=None)
    assert gm.fields("Ada", "max_hp") == 1 + 1 + 5


@pytest.mark.parametrize(
    ("level", "xp", "next_xp"), [(2, 25, 55), (4, 80, 145), (10, 545, 655), (12, 775, 905)]
)
def test_e21_a_replacement_starts_with_the_xp_of_their_level(gm, level, xp, next_xp):
    gm.pc(more=f"level={level}")
    assert gm.fields("Ada", "level", "xp", "next_xp", "max_hp") == (level, xp, next_xp, 10)


@pytest.mark.parametrize(("toughness", "face", "hp"), [(10, 4, 4), (16, 2, 4), (3, 2, 1)])
def test_e19_level_0_has_a_d4_and_no_training(gm, toughness, face, hp):
    gm.do(f"pc Ada level=0 toughness={toughness} dexterity=10 mind=10 spirit=10 luck=7 dice={face}")
    assert gm.fields("Ada", "max_hp", "xp", "next_xp", "proficiencies", "aim") == (hp, 0, 5, [], 0)


def test_e19_promotion_replaces_the_hit_points_of_level_0(gm):
    gm.do(f"pc Ada level=0 {SCORES} dice=4", "promote Ada warrior dice=2")
    assert gm.fields("Ada", "hp", "max_hp", "level", "xp", "power") == (2, 2, 1, 5, 2)
    assert "level 0" in gm.refused("promote Ada warrior")


def test_e19_only_level_0_goes_without_a_class(gm):
    assert "class" in gm.refused(f"pc Ada {SCORES}")
    assert "class" in gm.refused(f"pc Ada class=warrior level=0 {SCORES}")


def test_e10_a_funnel_is_four_of_3d6_with_2d6_luck(gm):
    parties = [made(gm, "funnel Kim", seed) for seed in range(40)]
    everyone = [who for party in parties for who in party]
    assert {len(party) for party in parties} == {4}
    assert {(who["level"], who["xp"], who["player"]) for who in everyone} == {(0, 0, "Kim")}
    assert all(1 <= who["max_hp"] <= max(1, 4 + MODIFIERS[who["toughness"]]) for who in everyone)
    assert {who["luck"] for who in everyone} <= set(range(2, 13))
    scores = [who[key] for who in everyone for key in ("toughness", "dexterity", "mind", "spirit")]
    assert set(scores) <= set(range(3, 19))
    assert sum(scores) / len(scores) == pytest.approx(10.5, abs=0.5)


def test_surprise_makes_a_finished_character_of_every_class(gm):
    everyone = [made(gm, "surprise", seed)[0] for seed in range(150)]
    assert {class_name for who in everyone for class_name in who["classes"]} == set(CLASSES)
    for who in everyone:
        (class_name,) = who["classes"]
        assert (who["level"], who["xp"], who["choices"], who["status"]) == (1, 5, [], "ok")
        assert len(who["marks"]) == (1 if class_name == "mystic" else 0)
        assert bool(who["spells"]) == (class_name in ("sorcerer", "mystic"))
        if class_name != "mystic":
            points = MODIFIERS[who["mind"]] + 1
            if class_name == "explorer":
                points += 4
            assert sum(level - 1 for level in who["skills"].values()) == points
            assert 1 <= who["max_hp"] <= HIT_DICE[class_name] + MODIFIERS[who["toughness"]]


@pytest.mark.parametrize(("level", "xp"), [(3, 55), (7, 275), (13, 905)])
def test_surprise_makes_a_replacement_at_any_level(gm, level, xp):
    for seed in range(25):
        (who,) = made(gm, f"surprise level={level}", seed)
        assert (who["level"], who["xp"]) == (level, xp)
        assert len(who["marks"]) == who["classes"].get("mystic", 0)


@pytest.mark.parametrize(("mind", "points"), [(9, 1), (13, 2), (16, 3), (18, 4)])
def test_e25_starting_skill_points_are_the_mind_modifier_plus_one(gm, mind, points):
    gm.pc(mind=mind)
    assert gm.refused(f"choose Ada skills={','.join(['craft'] * (points + 1))}")
    gm.do(f"choose Ada skills={','.join(['craft'] * points)}")
    assert gm.fields("Ada", "skills") == {"craft": 1 + points}


@pytest.mark.parametrize(("mind", "zeroed"), [(4, ["craft"]), (3, ["craft", "tinker"])])
def test_e25_negative_points_zero_skills(gm, mind, zeroed):
    gm.pc(mind=mind, more=f"skills={','.join(zeroed)}")
    assert gm.fields("Ada", "skills") == dict.fromkeys(zeroed, 0)
    assert gm.refused("choose Ada skills=stealth")


def test_e25_points_are_fixed_at_creation(gm):
    gm.pc(mind=6)
    gm.do("set Ada mind=18")
    assert gm.refused("choose Ada skills=craft")


def test_e25_points_add_to_class_raises(gm):
    gm.pc("Ada", "explorer", "skills=craft raises=craft,craft,tinker")
    assert gm.fields("Ada", "skills") == {"craft": 4, "tinker": 2}


@pytest.mark.parametrize(
    ("class_name", "picks", "trained", "untrained"),
    [
        (
            "warrior",
            "javelin,swords,shield,sling,longbow",
            "club staff spear dagger mace halberd gladius",
            "short-bow",
        ),
        ("explorer", "short-bow,sling", "dagger club staff gladius mace short-bow sling", "spear longbow"),
        ("sorcerer", "dagger", "dagger", "staff club"),
        ("mystic", "staff", "staff", "dagger"),
    ],
)
def test_e30_e31_e32_class_proficiencies_decide_the_attack_die(yard, class_name, picks, trained, untrained):
    yard.pc("Ada", class_name, f"proficiencies={picks}")
    assert yard.passes("attack Ada Post with=unarmed dice=17,*")
    for weapon in trained.split():
        yard.do(f"give Ada {weapon}")
        assert yard.passes(f"attack Ada Post with={weapon} dice=17,*")
    for weapon in untrained.split():
        yard.do(f"give Ada {weapon}")
        assert "d16" in yard.refused(f"attack Ada Post with={weapon} dice=17,*")


@pytest.mark.parametrize(
    ("class_name", "picks"),
    [
        ("warrior", "crossbows,javelin"),
        ("warrior", "swords,axes,shield"),
        ("warrior", "sling,longbow,short-bow"),
        ("explorer", "short-bow,crossbows"),
        ("explorer", "sling,thrown-blade"),
        ("sorcerer", "dagger,staff"),
        ("mystic", "swords"),
    ],
)
def test_e31_each_alternative_is_one_choice(gm, class_name, picks):
    gm.pc("Ada", class_name)
    assert "not on offer" in gm.refused(f"choose Ada proficiencies={picks}")


def test_open_choices_are_listed_until_they_are_made(gm):
    gm.pc("Ada", "explorer")
    left_after = {
        "skills=craft": 3,
        "raises=craft,craft,tinker": 2,
        "saves=mind,spirit": 1,
        "proficiencies=sling,crossbows": 0,
    }
    for choice, left in left_after.items():
        gm.do(f"choose Ada {choice}")
        assert len(gm.fields("Ada", "choices")) == left
    assert "nothing" in gm.refused("choose Ada")
