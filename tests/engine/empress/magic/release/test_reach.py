import pytest

FOES = ("Rat", "Wolf", "Troll", "Ghoul")


def caught(gm, line):
    gm.do(line)
    return [name for name in FOES if gm.effects(name)]


@pytest.mark.parametrize(
    ("limits", "names"),
    [
        ("immune = ['undead']", ["Rat", "Wolf", "Troll"]),
        ("only = ['undead', 'humanoid']", ["Troll", "Ghoul"]),
        ("only = ['living']", ["Rat", "Wolf", "Troll"]),
        ("hit_dice = '2'", ["Rat", "Wolf", "Ghoul"]),
        ("hit_dice = '2 per level'", list(FOES)),
        ("hit_dice = '1', any_size = ['humanoid']", ["Rat", "Troll"]),
        ("hit_points = '30'", ["Rat", "Ghoul"]),
        ("count = 'level'", ["Rat", "Wolf", "Troll"]),
        ("count = '2', immune = ['animal']", ["Troll", "Ghoul"]),
        ("pool = '50', pool_of = 'hit points'", ["Rat", "Ghoul"]),
    ],
)
def test_limits_choose_who_is_affected(brew, limits, names):
    gm = brew(f"lasts = '1h'\nlimits = {{ {limits} }}")
    assert caught(gm, "cast Ada zap Rat,Wolf,Troll,Ghoul") == names


@pytest.mark.parametrize(
    ("dice", "names"), [("1,1", ["Rat"]), ("1,2", ["Rat", "Wolf"]), ("1,8", ["Rat", "Wolf", "Troll"])]
)
def test_a_pool_goes_to_the_weakest_first_and_passes_over_the_immune(brew, dice, names):
    gm = brew("lasts = '1h'\nlimits = { pool = '2d8', immune = ['undead'] }")
    assert caught(gm, f"cast Ada zap Troll,Ghoul,Wolf,Rat dice={dice}") == names


def test_each_target_has_its_exact_chance_of_the_pool(brew):
    gm = brew("lasts = '1h'\nlimits = { pool = '2d8', immune = ['undead'] }")
    # The Troll needs 9 on 2d8, and the Wolf 3.
    odds = gm.do("odds cast Ada zap Troll,Ghoul,Wolf,Rat")
    assert odds.fields["chance"] == "9/16"
    assert "Ghoul 0.0%, Wolf 98.4%, Rat 100.0%" in odds.text


def test_one_target_alone_has_limits_of_its_own(brew):
    gm = brew("lasts = '1h'\nlimits = { hit_dice = '1' }\nalone = { hit_dice = '6' }")
    assert caught(gm, "cast Ada zap Troll,Wolf") == []
    assert caught(gm, "cast Ada zap Troll") == ["Troll"]


def test_the_gm_reads_why_it_did_nothing_and_can_waive_its_limits(brew):
    gm = brew("lasts = '1h'\nlimits = { immune = ['undead'] }")
    assert "Ghoul is unaffected by Zap: undead creatures are immune." in gm.do("cast Ada zap Ghoul").text
    assert caught(gm, "cast Ada zap Ghoul limits=no") == ["Ghoul"]


def test_an_improvised_monster_is_whatever_the_spell_needs_until_the_gm_says(brew):
    gm = brew("damage = '1'\nlimits = { only = ['undead'], hit_dice = '2' }")
    gm.do("add Bones hp=9", "add Giant hp=14")
    assert gm.loss("Bones", "cast Ada zap Bones") == 1
    assert gm.loss("Giant", "cast Ada zap Giant") == 0
    assert gm.loss("Giant", "set Giant hit-dice=2", "cast Ada zap Giant") == 1
    assert gm.loss("Bones", "set Bones kinds=plant,magical", "cast Ada zap Bones") == 0


@pytest.mark.parametrize("ward", ["blocks_spells = 1", "immune = ['Charm']"])
def test_a_ward_keeps_a_spell_off(brew, ward):
    gm = brew(
        f"tags = ['charm']\ndamage = '1'\nforms = [{{ name = 'Ward', lasts = '1h', does = {{ {ward} }} }}]"
    )
    assert gm.loss("Rat", "cast Ada zap Rat form=ward", "cast Ada zap Rat") == 0
    assert gm.loss("Rat", "wait 1h", "cast Ada zap Rat") == 1


@pytest.mark.parametrize(
    ("fields", "line", "names"),
    [
        ("", "Rat,Wolf dice=6,12,11", ["Wolf"]),
        ("save_mod = -4", "Rat,Wolf dice=6,16,15", ["Wolf"]),
        ("save_mod_by_count = [-2, -1]", "Rat dice=6,13", ["Rat"]),
        ("save_mod_by_count = [-2, -1]", "Rat,Wolf dice=6,13,12", ["Wolf"]),
        ("save_mod_by_count = [-2, -1]", "Rat,Wolf,Troll dice=6,12,12,11", ["Troll"]),
        ("save_if = { hit_dice_over = 5 }", "Rat,Troll dice=6,20", ["Rat"]),
        ("save_if = { kinds = ['undead'] }", "Rat,Ghoul dice=6,20", ["Rat"]),
        ("save_if = { mind_over = 9 }", "Rat dice=6,20", []),
        ("save_if = { mind_under = 5 }", "Rat", ["Rat"]),
        ("save_if = { several = true }", "Rat,Wolf dice=6,20,20", []),
        ("save_if = { unwilling = true }", "Bo,Rat dice=6,20", []),
        ("save_later = true", "Rat,Wolf dice=6", ["Rat", "Wolf"]),
        ("", "Rat save=none", ["Rat"]),
    ],
)
def test_who_saves_and_at_what(brew, fields, line, names):
    gm = brew(f"save = 'spirit'\nlasts = '1h'\n{fields}")
    assert caught(gm, f"cast Ada zap {line}") == names


def test_a_ward_against_casters_helps_the_save(brew):
    ward = "{ modifiers = [{ on = 'save', by = 3, when = ['caster'] }] }"
    gm = brew(f"save = 'spirit'\nkills = true\nforms = [{{ lasts = '1h', does = {ward} }}]")
    gm.do("cast Ada zap Rat reverse=yes", "cast Ada zap Rat,Wolf dice=6,9,9")
    assert (gm.fields("Rat", "status"), gm.fields("Wolf", "status")) == ("ok", "dead")


def test_a_save_for_later_keeps_the_dc(brew):
    gm = brew("save = 'mind'\nsave_later = true\nlasts = '1h'")
    gm.do("cast Ada zap Bo dice=9")
    assert gm.table.characters["2"].effects["zap"].dc == 15


def test_the_odds_count_the_saves_modifier(brew):
    gm = brew("save = 'spirit'\nsave_mod = -2\nlasts = '1h'")
    # A save fails on a face below d20 + 8, but never on a 20: 8 to 19 faces, and then 19 eight times.
    assert gm.chance("cast Ada zap Rat") == "157/200"
