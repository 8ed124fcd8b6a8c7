import pytest

from engine.empress.magic.release.words import spell_in_words


def hit_points(gm, *names):
    return [gm.fields(name, "hp") for name in names]


def test_damage_by_level_is_rolled_once_halved_by_a_save_and_doubled_by_kind(brew):
    gm = brew("save = 'dexterity'\nhalf = true\ndamage = '1d4 per level'\ndouble_against = ['undead']")
    gm.do("cast Ada zap Rat,Wolf,Ghoul dice=6,2,19,2,1,2,4")
    assert hit_points(gm, "Rat", "Wolf", "Ghoul") == [23, 36, 6]


def test_split_damage_gives_each_target_dice_of_their_own(brew):
    gm = brew("damage = '1d4 per level'\nsplits = true")
    gm.do("cast Ada zap Rat,Wolf dice=1,2,4")
    assert hit_points(gm, "Rat", "Wolf") == [27, 36]


def test_a_drain_heals_the_caster(brew):
    gm = brew("damage = 'd6+1'\ndrains = true")
    gm.do("set Ada hp=2", "cast Ada zap Rat dice=4")
    assert hit_points(gm, "Ada", "Rat") == [7, 25]


def test_healing_by_level_reaches_several_if_the_spell_has_a_count(brew):
    gm = brew("heals = 'd4 + level'\nlimits = { count = '2' }")
    gm.do("set Bo hp=1", "set Rat hp=1", "cast Ada zap Bo,Rat dice=1,2")
    assert hit_points(gm, "Bo", "Rat") == [5, 6]


def test_hit_points_are_given_as_named_or_as_needed(brew):
    gm = brew("gives_hit_points = true")
    gm.do("set Bo hp=1", "cast Ada zap Bo points=2")
    assert hit_points(gm, "Ada", "Bo") == [10, 3]
    assert "only 10 hit points" in gm.refused("cast Ada zap Bo points=11")
    gm.do("cast Ada zap Bo")
    assert hit_points(gm, "Ada", "Bo") == [3, 10]


def test_a_spell_kills_those_who_fail_and_never_its_caster_for_want_of_a_target(brew):
    gm = brew("save = 'toughness'\nkills = true")
    gm.do("cast Ada zap Rat,Wolf dice=6,11,12", "cast Ada zap")
    assert [gm.fields(name, "status") for name in ("Rat", "Wolf", "Ada")] == ["dead", "ok", "ok"]


@pytest.mark.parametrize(("face", "mind"), [(2, 9), (20, 10)])
def test_a_caster_saves_against_a_spell_on_themself(brew, face, mind):
    gm = brew("aim = 'self'\nsave = 'spirit'\nloses = { mind = 1 }")
    gm.do(f"cast Ada zap dice=10,{face}")
    assert gm.fields("Ada", "mind") == mind


def test_those_who_save_have_an_outcome_of_their_own(brew):
    gm = brew("save = 'mind'\nlasts = 'permanent'\nsaved = { name = 'Quick', lasts = '1r' }")
    gm.do("cast Ada zap Rat,Wolf dice=6,2,19")
    assert (gm.effects("Rat"), gm.effects("Wolf")) == (["Zap"], ["Quick"])


def test_a_cure_that_needs_a_passed_save_has_the_odds_of_passing(brew):
    gm = brew("save = 'spirit'\nsaved = { cures = ['curse'] }")
    gm.do("effect Rat curse", "cast Ada zap Rat dice=6,11")
    assert gm.effects("Rat") == ["curse"]
    # 14 faces pass DC 7, down to 1 face at DC 20, and the 20 passes the six DCs above that.
    assert gm.chance("cast Ada zap Rat") == "111/400"
    gm.do("cast Ada zap Rat result=success")
    assert gm.effects("Rat") == []


STUN = """[[zap.tables]]
by = '{by}'
rows = [{{ up_to = {low}, name = 'Low', lasts = '1h' }}, {{ up_to = {high}, name = 'High', lasts = '1h' }}]"""


@pytest.mark.parametrize(
    ("by", "low", "high"), [("hit dice", 1, 5), ("hit points", 30, 59), ("hit dice over level", -2, 2)]
)
def test_a_table_by_the_targets_own_number(brew, by, low, high):
    gm = brew(STUN.format(by=by, low=low, high=high))
    assert (gm.chance("cast Ada zap Wolf"), gm.chance("cast Ada zap Troll")) == ("1", "0")
    gm.do("cast Ada zap Rat,Wolf,Troll")
    assert [gm.effects(name) for name in ("Rat", "Wolf", "Troll")] == [["Low"], ["High"], []]


def test_a_table_by_mind_and_a_row_for_one_kind(brew):
    rows = "{ kinds = ['undead'], kills = true }, { up_to = 9, damage = '5' }, { damage = '1' }"
    gm = brew(f"tables = [{{ by = 'mind', rows = [{rows}] }}]")
    gm.do("set Rat mind=9", "cast Ada zap Rat,Wolf,Ghoul")
    assert hit_points(gm, "Rat", "Wolf", "Ghoul") == [25, 39, 0]


SPRAY = """[[zap.tables]]
roll = 'd4'
rows = [
  { up_to = 1, name = 'Red', damage = '10', save = 'dexterity', half = true },
  { up_to = 2, name = 'Blue', condition = 'prone' },
  { up_to = 3 },
  { up_to = 4, again = 2 },
]"""


def test_each_target_rolls_on_a_table_and_may_roll_again(brew):
    gm = brew(SPRAY)
    gm.do("cast Ada zap Rat,Wolf dice=1,6,19,4,4,2,1,2")
    assert hit_points(gm, "Rat", "Wolf") == [25, 30]
    assert (gm.effects("Rat"), gm.effects("Wolf")) == ([], ["Blue"])


def test_the_odds_of_a_table_follow_its_rerolls(brew):
    # Two rows of three work: 1/2 at once, and 8/9 of the quarter that rolls twice more.
    assert brew(SPRAY).chance("cast Ada zap Rat save=none") == "13/18"


def test_one_roll_may_choose_the_row_for_all(brew):
    gm = brew("tables = [{ for_all = true, rows = [{ damage = '1' }, { damage = '5' }] }]")
    gm.do("cast Ada zap Rat,Wolf dice=2")
    assert hit_points(gm, "Rat", "Wolf") == [25, 35]


def test_every_row_strikes_in_turn(brew):
    gm = brew(
        "aim = 'self'\nlasts = '1h'\n"
        "tables = [{ by = 'every row', rows = [{ damage = '1' }, { damage = '2' }] }]"
    )
    assert gm.loss("Ada", "cast Ada zap") == 0
    assert gm.loss("Rat", "cast Ada zap Rat") == 3
    assert (gm.effects("Ada"), gm.effects("Rat")) == (["Zap"], [])


TURNING = """lasts = '1h'
limits = { pool = '2' }
[[zap.tables]]
by = 'hit dice'
roll = '2d6'
rows = [
  { up_to = 1, needs = 5, counts_half = true, condition = 'prone' },
  { up_to = 2, needs = 9, counts_half = true, condition = 'prone' },
]"""


def test_one_roll_must_reach_each_rows_need_and_some_take_half_the_pool(brew):
    gm = brew(TURNING)
    assert gm.chance("cast Ada zap Wolf,Rat") == "5/18"
    gm.do("cast Ada zap Wolf,Rat dice=4,4")
    assert (gm.effects("Rat"), gm.effects("Wolf")) == (["prone"], [])
    gm.do("cast Ada zap Wolf,Rat dice=4,5", "wait 59min")
    assert gm.effects("Wolf") == ["prone"]
    gm.do("wait 1min")
    assert gm.effects("Wolf") == []


def test_a_reverse_and_a_named_form(brew):
    gm = brew("heals = '2'\nforms = [{ damage = '3' }, { name = 'Smite', damage = '7' }]")
    assert gm.loss("Rat", "cast Ada zap Rat reverse=yes") == 3
    assert gm.loss("Rat", "cast Ada zap Rat form=smi") == 7
    assert "Ada casts Zap (Smite) on Rat." in gm.do("cast Ada zap Rat form=smite").text
    assert "form of Zap" in gm.refused("cast Ada zap Rat form=frog")
    gm.do("learn Ada second-wind way=free")
    assert "no reverse" in gm.refused("cast Ada second-wind Bo reverse=yes")


def test_the_gm_changes_one_cast_and_it_is_logged(brew):
    gm = brew("save = 'spirit'\ndamage = 'd4'\nlasts = '1h'\nper_level = true")
    reply = gm.do("cast Ada zap Rat,Wolf save=mind damage=2d6 half=yes dice=6,2,19,3,4")
    assert "Zap, this once: a Mind save, 2d6 damage, a save halves it." in reply.text
    assert hit_points(gm, "Rat", "Wolf") == [23, 36]
    assert gm.table.characters["3"].effects["zap"].ends == 3 * 3_600
    assert gm.loss("Troll", "cast Ada zap Troll dice=6,2,1,1,1") == 3
    assert "not a length of time" in gm.refused("cast Ada zap Rat lasts=soon")


def test_dice_that_a_script_stops_short_of_are_rolled_and_extra_ones_refused(brew):
    gm = brew("save = 'spirit'\ndamage = '1d4 per level'")
    assert 3 <= gm.loss("Rat", "cast Ada zap Rat dice=20,2") <= 12
    assert "Too many" in gm.refused("cast Ada zap Rat dice=20,2,1,1,1,1")


def test_an_overcasts_dice_and_its_marks_come_before_the_spells_own(brew):
    gm = brew("aim = 'foe'\ndamage = 'd4'", level=6)
    before = len(gm.table.characters["1"].quirks)
    assert "(mark level) is missing" in gm.refused("cast Ada zap Rat dice=1")
    gm.do("cast Ada zap Rat dice=1,1,3,4")
    assert (gm.fields("Rat", "hp"), len(gm.table.characters["1"].quirks)) == (26, before + 1)


def test_a_spell_in_words_for_its_caster(brew):
    gm = brew(
        "range = '30 + 10 per level'\nsave = 'spirit'\nsave_mod_by_count = [-2]\ndamage = 'd4 per level'\n"
        "lasts = '2 rounds per level'\nlimits = { pool = 'd6 + level', immune = ['undead'] }\n"
        "does = { modifiers = [{ on = 'attack', by = '-1 per level' }] }\n"
        + STUN.format(by="hit dice", low=1, high=5)
    )
    assert spell_in_words(gm.table.characters["1"].spells[0].spell, 3) == {
        "Range": "60 ft",
        "Affects": "d6+3 hit dice in all, weakest first, not undead",
        "Save": "Spirit negates, at -2 with 1 target",
        "Does": "3d4 damage, -3 attack",
        "Lasts": "6 rounds",
        "By hit dice": "up to 1: Low, 1 hour; up to 5: High, 1 hour",
    }
