"""The spells of levels 1 to 3 that the table works out.

Ada's Casting Modifier is her level, so a spell's DC is its d20 plus that. Post saves at +0, and Bo is a
warrior of level 1 with scores of 10.
"""

from fractions import Fraction

import pytest

from tests.engine.empress.magic.magicians import HOUR, MINUTE, magician
from tui.empress.suggestions import harms

ROUND, TURN = 6, 10 * MINUTE
HOLDS, RESISTED = "dice=10,2", "dice=10,19"


@pytest.fixture
def ada(yard):
    """Return a function that seats Bo and makes Ada a mystic who knows these spells."""

    def make(spells, level=3):
        magician(yard, "mystic", spells, level=level)
        yard.pc("Bo", hp=30)
        return yard

    return make


def lasts(gm, name, effect, seconds):
    """Say whether an effect is there until its last second, and no longer."""
    gm.do(f"wait {seconds - 1}s")
    was_there = effect in gm.effects(name)
    gm.do("wait 1s")
    return was_there and effect not in gm.effects(name)


def names(gm):
    return [who.name for who in gm.table.roster()]


@pytest.mark.parametrize(
    ("spell", "effect", "dice", "seconds"),
    [
        ("bookspeak", "Bookspeak", "", 3 * ROUND),
        ("comprehend-languages", "Comprehend Languages", "", 3 * TURN),
        ("floating-disc", "Floating Disc", "", 6 * TURN),
        ("hold-portal", "Hold Portal", "dice=3,4", 7 * TURN),
        ("light", "Light", "", 9 * TURN),
        ("spider-climb", "Spider Climb", "", 4 * ROUND),
        ("unseen-servant", "Unseen Servant", "", 9 * TURN),
        ("light-continual", "Light, Continual", "", 24 * HOUR),
        ("wall-of-fog", "Wall of Fog", "", 8 * ROUND),
        ("detect-illusion", "Detect Illusion", "", 9 * ROUND),
        ("fly", "Fly", "dice=5", 8 * TURN),
        ("water-breathing", "Water Breathing", "", 18 * TURN),
    ],
)
def test_a_judged_spell_runs_on_the_clock(ada, spell, effect, dice, seconds):
    gm = ada(spell)
    gm.do(f"cast Ada {spell} {dice}")
    assert lasts(gm, "Ada", effect, seconds)


def test_bless_gives_d6_plus_level_points_to_spend(ada):
    gm = ada("bless")
    gm.do("cast Ada bless Bo dice=2")
    assert "only 5 points" in gm.refused("boost Bo 6")
    gm.do("boost Bo 5")
    assert gm.total("save Bo mind dc=10 dice=7") == 12
    assert gm.effects("Bo") == []


def test_charm_person_takes_people_of_any_level_and_small_humanoids(ada):
    gm = ada("charm-person")
    gm.do("add wolf", "add Giant hp=5d8 kinds=humanoid", "add Duke hp=9d8 kinds=person", "add goblin")
    for name in ("Wolf", "Giant", "Duke", "Goblin"):
        gm.do(f"cast Ada charm-person {name} result=success")
    charmed = [name for name in names(gm) if gm.effects(name)]
    assert charmed == ["Duke", "Goblin"]


def test_command_allows_a_save_only_above_5_hit_dice(ada):
    gm = ada("command")
    gm.do("add Five hp=5d8", "add Six hp=6d8", "add skeleton")
    gm.do("cast Ada command Five", f"cast Ada command Six {RESISTED}", "cast Ada command Skeleton")
    assert [gm.effects(name) for name in ("Five", "Six", "Skeleton")] == [["Command"], [], []]
    assert "cannot attack" in gm.refused("attack Five Bo")
    assert lasts(gm, "Five", "Command", ROUND)


@pytest.mark.parametrize(
    ("level", "form", "damage"), [(3, "", 8), (11, "", 15), (3, "reverse=yes", 2), (9, "reverse=yes", 2)]
)
def test_enlarge_changes_melee_damage_by_a_fifth_a_level(ada, level, form, damage):
    gm = ada("enlarge", level)
    gm.do(f"cast Ada enlarge Post {form} {HOLDS}")
    assert gm.loss("Bo", "attack Post Bo dice=15,5") == damage


def test_faerie_fire_gives_attackers_2(ada):
    gm = ada("faerie-fire")
    gm.do("cast Ada faerie-fire Bo")
    assert gm.total("attack Post Bo dice=5") == 7
    assert lasts(gm, "Bo", "Faerie Fire", 6 * ROUND)


def test_feather_fall_stops_falling_damage_and_no_other(ada):
    gm = ada("feather-fall")
    gm.do("cast Ada feather-fall Bo")
    assert gm.loss("Bo", "fall Bo 30 dice=4,4,4") == 0
    assert gm.loss("Bo", "attack Post Bo dice=15,5") == 5


@pytest.mark.parametrize("spell", ["light", "light-continual"])
def test_light_in_the_eyes_blinds_unless_dodged(ada, spell):
    gm = ada(spell)
    gm.do(f"cast Ada {spell} Post form=blinding {RESISTED}")
    assert gm.effects("Post") == []
    gm.do(f"cast Ada {spell} Post form=blinding {HOLDS}")
    assert gm.effects("Post") == ["blinded"]


def test_magic_missile_deals_d4_a_level_and_allows_a_save_only_when_split(ada):
    gm = ada("magic-missile")
    assert gm.loss("Post", "cast Ada magic-missile Post dice=1,2,4") == 7
    gm.do("add Pole hp=99", "cast Ada magic-missile Post,Pole dice=10,2,19,3,3,4")
    assert (gm.fields("Post", "hp"), gm.fields("Pole", "hp")) == (92 - 6, 99 - 2)


def test_protection_from_evil_counts_only_against_the_unnatural(ada):
    gm = ada("protection-from-evil")
    gm.do("add Ghoul hp=9 kinds=undead", "cast Ada protection-from-evil Bo")
    assert (gm.total("attack Ghoul Bo dice=9"), gm.total("attack Post Bo dice=9")) == (6, 9)
    assert gm.total("save Bo mind dc=5 situation=undead dice=9") == 12
    assert gm.total("save Bo mind dc=5 dice=9") == 9


def test_remove_fear_adds_the_level_to_saves_and_its_reverse_routs(ada):
    gm = ada("remove-fear")
    gm.do("cast Ada remove-fear Bo", "cast Ada remove-fear Post reverse=yes")
    assert gm.total("save Bo mind dc=5 situation=fear dice=9") == 12
    assert "cannot attack" in gm.refused("attack Post Bo")
    assert lasts(gm, "Post", "Cause Fear", 3 * ROUND)


def test_sanctuary_stops_a_foe_who_fails_until_the_subject_attacks(ada):
    gm = ada("sanctuary")
    gm.do("cast Ada sanctuary Bo dice=10", "add Pole hp=9")
    gm.rolls_next(12)
    assert gm.loss("Bo", "attack Post Bo dice=15,4") == 0
    gm.rolls_next(13)
    assert gm.loss("Bo", "attack Pole Bo dice=15,4") == 4
    gm.do("attack Bo Post dice=2")
    assert gm.effects("Bo") == []


def test_shield_is_hit_class_17_or_19_and_takes_1_from_a_hit(ada):
    gm = ada("shield")
    gm.do("add Archer hp=9", "give Archer sling", "cast Ada shield")
    assert gm.fields("Ada", "hc") == 17
    assert not gm.passes("attack Archer Ada with=sling dice=19")
    assert gm.loss("Ada", "attack Post Ada dice=18,4") == 3
    assert lasts(gm, "Ada", "Shield", 2 * TURN)


def test_sleep_takes_2d8_hit_dice_weakest_first_and_a_wound_wakes(ada):
    gm = ada("sleep")
    gm.do("add ogre", "add wolf", "add goblin", "add skeleton", "add bear")
    gm.do("cast Ada sleep Ogre,Wolf,Goblin,Skeleton,Bear dice=3,3,2")
    assert [name for name in names(gm) if gm.effects(name)] == ["Wolf", "Goblin"]
    gm.do("hurt Wolf 1")
    assert gm.effects("Wolf") == []
    assert lasts(gm, "Goblin", "Sleep", 2 * TURN)


def test_sleep_surely_takes_one_creature_of_4_hit_dice(ada):
    gm = ada("sleep")
    gm.do("add ogre", "add bear")
    assert [Fraction(gm.chance(f"cast Ada sleep {name}")) for name in ("Ogre", "Bear")] == [1, 0]


@pytest.mark.parametrize(("contest", "side"), [("11,10", "party"), ("10,11", "foes")])
def test_summon_is_a_contest_of_level_against_hit_dice(ada, contest, side):
    gm = ada("summon")
    gm.do(f"cast Ada summon dice={contest}")
    assert gm.fields("Entity", "side") == side
    gm.do("wait 10r")
    assert "Entity" not in names(gm)


@pytest.mark.parametrize(("hit_dice", "needs"), [(1, 3), (2, 5), (3, 7), (4, 9), (5, 11), (6, 12)])
def test_turn_undead_needs_more_against_the_stronger(ada, hit_dice, needs):
    gm = ada("turn-undead")
    gm.do(f"add Ghoul hp={hit_dice}d8 kinds=undead")
    for total, effects in ((needs - 1, []), (needs, ["Turned"])):
        gm.do(f"cast Ada turn-undead Ghoul dice=6,{total // 2},{total - total // 2},1")
        assert gm.effects("Ghoul") == effects
    assert lasts(gm, "Ghoul", "Turned", 3 * TURN)


def test_turn_undead_destroys_the_mindless_9_levels_below(ada):
    gm = ada("turn-undead", level=10)
    gm.do("add skeleton", "add walking-corpse", "cast Ada turn-undead Skeleton,walking")
    assert gm.fields("Skeleton", "status") == "dead"
    assert gm.effects("Walking corpse") == ["Turned"]


@pytest.mark.parametrize("spell", ["invisibility", "invisibility-10-radius"])
def test_invisibility_hinders_attackers_until_the_subject_attacks(ada, spell):
    gm = ada(f"{spell} detect-invisible")
    gm.do(f"cast Ada {spell} Bo")
    assert gm.total("attack Post Bo dice=9") == 5
    gm.do("attack Bo Post dice=2")
    assert gm.effects("Bo") == []


def test_detect_invisible_lifts_the_penalty(ada):
    gm = ada("invisibility detect-invisible")
    gm.do("cast Ada invisibility Post", "wait 10min")
    unseen = gm.total("attack Ada Post dice=5")
    gm.do("cast Ada detect-invisible")
    assert gm.total("attack Ada Post dice=5") == unseen + 4


def test_invisibility_to_undead_ends_with_an_attack(ada):
    gm = ada("invisibility-to-undead")
    gm.do("cast Ada invisibility-to-undead Bo")
    assert gm.effects("Bo") == ["Invisibility to Undead"]
    gm.do("attack Bo Post dice=2")
    assert gm.effects("Bo") == []


def test_enthrall_holds_listeners_until_they_are_hurt(ada):
    gm = ada("enthrall")
    gm.do("cast Ada enthrall Post")
    assert "Enthrall" in gm.refused("attack Post Bo")
    gm.do("hurt Post 1")
    assert gm.effects("Post") == []


@pytest.mark.parametrize(
    ("spell", "targets", "least"),
    [
        ("force-of-forbidment", "Bandit", 15),
        ("forget", "Bandit", 15),
        ("forget", "Bandit,Post", 14),
        ("forget", "Bandit,Post,Bo", 13),
        ("hold-person", "Bandit", 15),
        ("suggestion", "Bandit", 13),
        ("levitate", "Bandit", 13),
        ("silence-15-radius", "Bandit", 13),
    ],
)
def test_the_least_face_that_saves_against_dc_13(ada, spell, targets, least):
    gm = ada(spell)
    gm.do("add bandit", f"cast Ada {spell} {targets} dice=10,{least}")
    assert gm.effects("Bandit") == []
    gm.do(f"cast Ada {spell} {targets} dice=10,{least - 1}")
    assert len(gm.effects("Bandit")) == 1


def test_heat_metal_rises_and_falls_over_7_rounds(ada):
    gm = ada("heat-metal")
    gm.do("cast Ada heat-metal Post")
    dice = ["", "dice=1", "dice=2,2", "dice=2,3", "dice=3,3", "dice=3", ""]
    assert [gm.loss("Post", f"wait 1r {faces}") for faces in dice] == [0, 1, 4, 5, 6, 3, 0]
    assert gm.effects("Post") == []


def test_heroism_lends_a_warrior_d4_levels(ada):
    gm = ada("heroism")
    attack = gm.total("attack Bo Post dice=2")
    gm.do("cast Ada heroism Bo dice=2,8,5")
    assert gm.fields("Bo", "temp_hp") == 13
    assert gm.total("attack Bo Post dice=2") == attack + 2
    assert [gm.total(f"save Bo {save} dc=5 dice=9") for save in ("toughness", "mind")] == [12, 9]
    gm.do("wait 3r")
    assert gm.fields("Bo", "hp", "temp_hp") == (30, 0)


def test_mirror_image_loses_a_double_to_each_hit_that_finds_one(ada):
    gm = ada("mirror-image")
    gm.do("cast Ada mirror-image dice=1")
    assert Fraction(gm.chance("attack Post Ada")) == Fraction(8, 20) / 2
    gm.rolls_next(2)
    gm.do("attack Post Ada dice=15,6")
    assert (gm.fields("Ada", "hp"), gm.effects("Ada")) == (12, [])


@pytest.mark.parametrize(("spell", "stays"), [("phantasmal-force", False), ("phantasmal-psychedelia", True)])
def test_only_the_lesser_phantom_vanishes_when_hit(ada, spell, stays):
    gm = ada(spell)
    gm.do(f"cast Ada {spell} summon=bear")
    assert gm.fields("Bear", "side") == "party"
    gm.do("attack Post Bear dice=19,3")
    assert gm.fields("Bear", "sitting_out") != stays
    gm.do("wait 1r")
    assert ("Bear" in names(gm)) == stays
    gm.do("wait 2r")
    assert "Bear" not in names(gm)


@pytest.mark.parametrize(("level", "damage"), [(3, 75), (5, 71)])
def test_ray_of_enfeeblement_takes_a_quarter_and_more(ada, level, damage):
    gm = ada("ray-of-enfeeblement", level)
    gm.do("add Titan hp=9 damage=100", "set Post hp=99", f"cast Ada ray-of-enfeeblement Titan {HOLDS}")
    assert gm.loss("Post", "attack Titan Post dice=15") == damage


@pytest.mark.parametrize(("element", "bonus"), [("cold", 2), ("fire", 3)])
def test_resistance_adds_to_saves_and_takes_1_from_each_die(ada, element, bonus):
    gm = ada(f"resist-{element}")
    gm.do(f"cast Ada resist-{element} Bo")
    assert gm.total(f"save Bo mind dc=5 situation={element} dice=9") == 9 + bonus
    assert gm.loss("Bo", f"save Bo mind dc=19 damage=3d6 situation={element} dice=2,1,4,6") == 1 + 3 + 5
    assert gm.loss("Bo", "save Bo mind dc=19 damage=3d6 dice=2,1,4,6") == 11


def test_stinking_cloud_allows_a_save_only_against_its_aftermath(ada):
    gm = ada("stinking-cloud")
    gm.do("add skeleton", "cast Ada stinking-cloud Post,Skeleton dice=10")
    assert gm.effects("Skeleton") == []
    assert "Stinking Cloud" in gm.refused("attack Post Bo")
    gm.do("wait 3r dice=12,2")
    assert lasts(gm, "Post", "Retching", 3 * ROUND)


def test_web_holds_for_2d4_turns(ada):
    gm = ada("web")
    gm.do("cast Ada web Post dice=1,2")
    assert gm.fields("Post", "move") == 0
    assert lasts(gm, "Post", "Stuck", 3 * TURN)
    assert lasts(gm, "Ada", "Web", 3 * TURN)


def test_army_of_one_rolls_an_attack_on_each_foe_in_melee(ada):
    gm = ada("army-of-one")
    gm.do("add Pole hp=99")
    line = "attack Post Bo,Pole dice=15,4,13,2"
    assert gm.refused(line)
    gm.do("cast Ada army-of-one Post", line)
    assert (gm.fields("Bo", "hp"), gm.fields("Pole", "hp")) == (26, 97)


def test_dispel_magic_ends_spells_and_nothing_else(ada):
    gm = ada("haste dispel-magic")
    gm.do("cast Ada haste Bo", "effect Bo prone", "cast Ada dispel-magic Bo")
    assert gm.effects("Bo") == ["prone"]


def test_explosive_runes_deal_2d6_and_the_reader_has_no_save(ada):
    gm = ada("explosive-runes")
    gm.do("cast Ada explosive-runes")
    assert gm.loss("Post", "cast Ada explosive-runes Post form=reader dice=3,5") == 8
    assert gm.loss("Post", f"cast Ada explosive-runes Post form=blast {RESISTED},3,5") == 4


def test_gaseous_form_cannot_cast(ada):
    gm = ada("gaseous-form")
    gm.do("cast Ada gaseous-form")
    assert "cannot cast" in gm.refused("cast Ada gaseous-form")
    assert lasts(gm, "Ada", "Gaseous Form", 3 * MINUTE)


def test_gust_of_wind_halts_for_a_round(ada):
    gm = ada("gust-of-wind")
    gm.do("cast Ada gust-of-wind Post")
    assert gm.fields("Post", "move") == 0
    assert lasts(gm, "Post", "Gust of Wind", ROUND)


def test_haste_doubles_once_and_slow_halves(ada):
    gm = ada("haste")
    gm.do("cast Ada haste Bo", "cast Ada haste Bo", "cast Ada haste Post reverse=yes")
    assert (gm.fields("Bo", "move"), gm.fields("Post", "move")) == (60, 15)


def test_hold_person_takes_d3_plus_1_of_no_higher_level(ada):
    gm = ada("hold-person")
    gm.do("add knight", "add bandit", "add goblin", "add peasant", "add wolf")
    gm.do("cast Ada hold-person Knight,Wolf,Bandit,Goblin,Peasant dice=1,10,12,12")
    assert [name for name in names(gm) if gm.effects(name)] == ["Bandit", "Goblin"]
    assert lasts(gm, "Bandit", "Hold Person", 6 * ROUND)


def test_howl_of_the_moon_begins_after_a_turn(ada):
    gm = ada("howl-of-the-moon")
    gm.do("cast Ada howl-of-the-moon Bo")
    attack = gm.total("attack Bo Post dice=2")
    gm.do("wait 10min")
    assert (gm.total("attack Bo Post dice=2"), gm.fields("Bo", "move")) == (attack + 2, 45)
    assert lasts(gm, "Bo", "Feral", 3 * HOUR)


def test_magic_vestments_add_the_level_without_armor(ada):
    gm = ada("magic-vestments")
    gm.pc("Cy")
    gm.do("give Bo padded", "give Cy padded", "cast Ada magic-vestments Bo", "cast Ada magic-vestments Post")
    assert gm.fields("Post", "hc") == 15
    assert gm.fields("Bo", "hc") == gm.fields("Cy", "hc")


def test_protection_from_normal_missiles_lets_blows_and_magic_through(ada):
    gm = ada("protection-from-normal-missiles")
    gm.do("add Archer hp=9", "give Archer sling", "cast Ada protection-from-normal-missiles Bo")
    assert gm.loss("Bo", "attack Archer Bo with=sling dice=15,3") == 0
    assert gm.loss("Bo", "attack Archer Bo with=sling situation=magical dice=15,3") == 3
    assert gm.loss("Bo", "attack Post Bo dice=15,3") == 3


@pytest.mark.parametrize(
    ("form", "roll", "total"),
    [("bestow", "save Post mind dc=5", 7), ("curse", "attack Post Bo", 5)],
)
def test_a_curse_stays_until_its_bearer_saves_under_remove_curse(ada, form, roll, total):
    gm = ada("remove-curse")
    gm.do(f"cast Ada remove-curse Post form={form} {HOLDS}", f"cast Ada remove-curse Post {HOLDS}")
    assert gm.total(f"{roll} dice=9") == total
    gm.do(f"cast Ada remove-curse Post {RESISTED}")
    assert gm.effects("Post") == []


def test_sacrifice_gives_hit_points_and_its_reverse_steals_them(ada):
    gm = ada("sacrifice")
    gm.do("hurt Bo 10", "cast Ada sacrifice Bo points=7")
    assert (gm.fields("Ada", "hp"), gm.fields("Bo", "hp")) == (5, 27)
    assert gm.loss("Post", "cast Ada sacrifice Post reverse=yes dice=4") == 5
    assert gm.fields("Ada", "hp") == 10


@pytest.mark.parametrize(
    ("dice", "effect", "turns"),
    [("2,5", "Fly", 5), ("3,5,6", "Tiny", 11), ("10,3", "Haste", 3), ("15,6", "Invisibility", 6)],
)
def test_strange_waters_rolls_d20_for_each_eater(ada, dice, effect, turns):
    gm = ada("strange-waters-ii")
    gm.do(f"cast Ada strange-waters-ii Bo dice={dice}")
    assert lasts(gm, "Bo", effect, turns * TURN)


def test_the_first_strange_fish_kills_on_a_failed_save(ada):
    gm = ada("strange-waters-ii")
    gm.do("cast Ada strange-waters-ii Post dice=1,10,12")
    assert gm.fields("Post", "status") == "dead"


@pytest.mark.parametrize("ending", ["cure Bo howl", "cast Ada dispel-magic Bo"])
def test_howl_of_the_moon_that_is_cut_short_turns_nobody_feral(ada, ending):
    gm = ada("howl-of-the-moon dispel-magic", level=6)
    gm.do("cast Ada howl-of-the-moon Bo", ending)
    assert not gm.effects("Bo")


@pytest.mark.parametrize(("target", "bearer"), [("Bo", "Bo"), ("", "Ada")])
def test_heroism_leaves_one_effect_and_no_timer_besides(ada, target, bearer):
    gm = ada("heroism")
    gm.do(f"cast Ada heroism {target} dice=1,3")
    assert [*gm.effects("Ada"), *gm.effects("Bo")] == list(gm.effects(bearer)) == ["Heroic"]


def test_nobody_stays_stuck_in_a_web_that_has_gone(ada):
    gm = ada("web")
    gm.do("cast Ada web Post dice=4,4")
    assert lasts(gm, "Post", "Stuck", 6 * TURN)
    gm.do("cast Ada web Post dice=4,4 force=yes", "cure Ada web")
    assert not gm.effects("Post")


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("hurt Bo 3d6 situation=fire dice=1,4,6", 1 + 3 + 5),
        ("hurt Bo 3d6 dice=1,4,6", 11),
        ("hurt Bo 3d6+2 situation=fire total=14", 11),
        ("hurt Bo 3d6 situation=fire total=4", 3),
        ("attack Post Bo situation=fire dice=20", 5),
    ],
)
def test_resist_fire_takes_one_from_each_die_however_the_damage_comes(ada, line, lost):
    gm = ada("resist-fire")
    gm.do("cast Ada resist-fire Bo", line)
    assert gm.fields("Bo", "hp") == 30 - lost


def test_the_damage_prompt_offers_what_a_ward_stops(ada):
    gm = ada("resist-fire")
    gm.do("cast Ada resist-fire Bo")
    (offer,) = harms([who for who in gm.table.roster() if who.name == "Bo"], "2d6 fire")
    gm.do(offer.line(gm.session.game.verbs) + " dice=3,3")
    assert gm.fields("Bo", "hp") == 26
