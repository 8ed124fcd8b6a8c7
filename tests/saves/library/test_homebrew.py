import shutil

import pytest

from engine.astral.duel.builds import fitted
from engine.tracker.computer.choosing import next_command
from tests.engine.empress.conftest import Gm
from tests.engine.wrm.conftest import pc_line
from tests.player import Player

ZAP = '[zap]\nname = "Zap"\ncircle = 1\ntargets = 1\nhostile = true\ndamage = "{}"\n'


@pytest.fixture
def write(home):
    def write(game, **texts):
        folder = home / "homebrew" / game / "mine"
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            (folder / f"{name}.toml").write_text(text)
        return folder

    return write


@pytest.fixture
def wrm(write):
    write("wrm", spells=ZAP.format("d4+10"), bestiary='[imp]\nmage = 3\nmana = 9\nspells = ["zap"]')
    with Player("wrm") as player:
        player.do(pc_line(), "add Post hp=99")
        yield player


def test_a_pack_counts_only_where_it_is_enabled_and_is_automated_there(wrm):
    # Until then the name is only loot of the GM's own.
    wrm.do("give Ada zap")
    assert "zap" not in wrm.table.characters["1"].spells
    wrm.do("undo", "homebrew mine", "give Ada zap", "cast Ada zap Post dice=5,3")
    assert (wrm.fields("Post", "hp"), wrm.fields("Ada", "mana")) == (86, 5)
    assert "Zap (spells)" in wrm.do("rules zap").text


def test_an_edit_is_taken_up_as_one_step_without_restarting(wrm, write):
    wrm.do("homebrew mine", "give Ada zap")
    assert not wrm.session.follow_homebrew()
    write("wrm", spells=ZAP.format("d4+200"))
    (reply,) = wrm.session.follow_homebrew()
    assert "for Zap" in reply.text and wrm.table.characters["1"].spells["zap"].damage == "d4+200"
    wrm.do("undo")
    assert not wrm.session.follow_homebrew() and wrm.table.characters["1"].spells["zap"].damage == "d4+10"


def test_a_pack_that_goes_bad_is_reported_once_and_play_goes_on(wrm, write):
    wrm.do("homebrew mine")
    write("wrm", spells="[zap")
    (reply,) = wrm.session.follow_homebrew()
    assert "last good copy" in reply.text and "mine/spells.toml" in reply.text
    assert not wrm.session.follow_homebrew()
    wrm.do("give Ada zap", "cast Ada zap Post dice=5,3")
    assert wrm.fields("Post", "hp") == 86 and "not TOML" in wrm.refused("homebrew mine")


@pytest.mark.parametrize("how", ["deleted", "emptied", "switched off"])
def test_losing_a_pack_breaks_neither_characters_nor_prepared_encounters(wrm, write, how):
    wrm.do("homebrew mine", "give Ada zap", "prepare Den imp")
    if how == "deleted":
        shutil.rmtree(write("wrm"))
    elif how == "emptied":
        write("wrm", spells="", bestiary="")
    else:
        wrm.do("homebrew mine off")
    wrm.session.follow_homebrew()
    wrm.reopen()
    wrm.do("start Den", "cast imp zap Post dice=5,3", "cast Ada zap Post dice=5,1")
    assert wrm.fields("Post", "hp") == 99 - 13 - 11


def test_every_kind_of_empress_entry_can_be_added(write):
    write(
        "empress",
        weapons='[pike]\ndamage = "d12"\ngroups = ["polearm"]',
        armor="[scale]\nac = 5",
        traits="[fleet]\nlevel = 1\nmove = 10",
        marks='[stone-skin]\nlevel = 1\nalignment = "lawful"\nac = 1',
        spells='[dart]\nlevel = 1\ndamage = "d4"',
        ailments='[bane]\ndc = 30\nabilities = ["mind"]\namount = 3',
        conditions='[dazed]\nabout = "Reeling."\nmods = { attack = -3 }',
        bestiary='[asp]\nhp = 40\nvenom = "bane"',
    )
    with Gm("empress") as gm:
        gm.do("homebrew mine", "add asp")
        gm.pc("Ada", "mystic", "alignment=lawful traits=fleet gear=scale,pike spells=dart dice=1,7")
        assert gm.fields("Ada", "marks", "hc", "move") == (["stone skin"], 18, 40)
        assert gm.loss("asp", "cast Ada dart asp dice=4") == 4
        gm.do("effect Ada dazed", "attack asp Ada dice=19,1,2,2")
        assert gm.fields("Ada", "mind") == 7 and gm.total("attack Ada asp dice=5") == 3


WHOLE = "shares = { armor = 1, power = 1, technique = 1, quickness = 1 }"


@pytest.mark.parametrize(
    ("file", "fields", "fault"),
    [
        ("presets", 'announces = "power"\nshares = { armor = 1 }', "all four"),
        ("presets", 'announces = "power"\nshares = {}', "all four"),
        ("presets", f'announces = "technique"\n{WHOLE}', "other than Technique"),
        ("levels", "depth = 1\nshares = { armor = 1 }", "all four"),
        ("rivals", 'rank = 30\nlevel = "novice"\nshares = { armor = 1 }', "all four"),
        ("rivals", 'rank = 30\nlevel = "nonesuch"', "Nothing in levels"),
    ],
)
def test_an_astral_entry_that_could_not_be_played_is_a_fault(write, astral, file, fields, fault):
    write("astral", **{file: f'[odd]\nabout = "Odd."\n{fields}'})
    assert fault in astral.refused("homebrew mine")


@pytest.mark.parametrize("skill", ["", 'skill = "Swords"', 'skill = "thaumaturgy"'])
def test_random_characters_can_be_made_whatever_a_weapons_skill(write, skill):
    stick = '[stick{}]\ndamage = "d6"\nprice = 1\nattribute = "{}"\n{}\n'
    attributes = ["warrior", "rogue"] * 30
    sticks = [stick.format(number, attribute, skill) for number, attribute in enumerate(attributes)]
    write("wrm", weapons="".join(sticks))
    with Player("wrm") as gm:
        gm.do("homebrew mine", *["surprise"] * 12)
        assert [len(who.skills) for who in gm.table.roster()] == [3] * 12


@pytest.mark.parametrize(("before", "after"), [("Lucky.", "Lucky."), ("Lucky.", "Very lucky."), ("", "")])
def test_an_edited_condition_reaches_running_effects_but_not_the_gms_own_modifier(write, before, after):
    write("generic", conditions=f'[lucky]\nabout = "{before}"\nmods = {{ rolls = 1 }}')
    with Player("generic") as gm:
        gm.do("homebrew mine", "add Ada", "add Bo", "effect Ada lucky", "effect Bo lucky mod=1")
        write("generic", conditions=f'[lucky]\nabout = "{after}"\nmods = {{ rolls = 5 }}')
        gm.reopen()
        gm.do("homebrew mine")
        # On a d20, 11 takes a 6 with +5, and a 10 with +1.
        assert [gm.chance(f"save {name} dc=11") for name in ("Ada", "Bo")] == ["3/4", "11/20"]
        assert [who.effects["lucky"].about for who in gm.table.roster()] == [after, after]


def test_a_pack_can_add_a_temper_which_the_computer_plays(write):
    write("generic", tempers="[craven]\nflees = [{ hp_left = 90 }]")
    with Player("generic") as gm:
        gm.do("homebrew mine")
        assert gm.table.format_needed() == 2
        gm.do("add Ada side=party init=1", "add Imp hp=10 temper=craven init=9", "fight", "hurt Imp 1")
        assert next_command(gm.scene) == "flee Imp"


def test_partial_shares_that_a_table_holds_already_still_make_a_build(astral):
    rules = astral.table.rules.but(least_stat=1, least_technique=10)
    build = fitted({"armor": 1, "power": 1}, 101, {}, rules)
    assert build == {"armor": 45, "power": 45, "technique": 10, "quickness": 1}


def test_an_edit_reaches_scrolls_and_venoms(wrm, write):
    wrm.do("homebrew mine", "give Ada zap stow=yes", "add giant-spider")
    write("wrm", spells=ZAP.format("d4+20"), hazards='[mild-poison]\nname = "Mild poison"\ndamage = "5"')
    wrm.session.follow_homebrew()
    wrm.do("use Ada scroll", "cast Ada zap Post dice=5,3")
    assert wrm.fields("Post", "hp") == 99 - 23
    wrm.do("attack Giant Post dice=5,1")
    assert wrm.fields("Post", "hp") == 99 - 23 - 3 - 5


def test_a_talent_may_share_its_id_with_a_skill(wrm, write):
    write("wrm", talents='[swords]\nname = "Swords"\njudged = true')
    wrm.do("homebrew mine", "advance Ada talent swords")
    assert "Swords" in wrm.fields("Ada", "talents")
