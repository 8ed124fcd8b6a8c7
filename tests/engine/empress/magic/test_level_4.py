"""The spells of level 4. Ada's DC is a d20 + 13, so on a 2 a foe's 15 saves and its 14 fails."""

import pytest

from tests.engine.empress.magic.archmage import (
    BEHAVIOURS,
    called,
    foe,
    is_dead,
    learn,
    lines,
    lost_turns,
    time_left,
)
from tests.engine.empress.magic.magicians import DAY, MINUTE

TURN = 10 * MINUTE


def allies(ada):
    return [who for who in ada.table.roster() if who.block and who.side == "party"]


@pytest.mark.parametrize(
    ("form", "count", "name"), [("", 10, "Skeleton"), ("form=walking", 5, "Walking corpse")]
)
def test_animate_dead_raises_a_hit_die_a_level(ada, form, count, name):
    ada.do(f"cast {learn(ada, 'animate-dead')} {form}", "wait 30d")
    assert [who.block.name for who in allies(ada)] == [name] * count


def test_chaos_lets_only_some_save(ada):
    foe(ada, "Orc")
    foe(ada, "Guard", kinds="warrior")
    ada.do(f"cast {learn(ada, 'chaos')} Orc,Guard dice=2,15")
    assert (ada.effects("Orc"), ada.effects("Guard")) == (["Chaos"], [])


def test_charm_monster_takes_3d6_of_up_to_4_hit_dice(ada):
    for name, hit_dice in [("Big", 5), ("Ant", 4), ("Bee", 4), ("Cat", 4), ("Dog", 4)]:
        foe(ada, name, hit_dice)
    ada.do(f"cast {learn(ada, 'charm-monster')} Big,Ant,Bee,Cat,Dog dice=1,1,1,2,14,14,15")
    charmed = [name for name in ("Big", "Ant", "Bee", "Cat", "Dog") if ada.effects(name)]
    assert charmed == ["Ant", "Bee"]


@pytest.mark.parametrize(("kinds", "effects"), [("animal", ["Charm Monster"]), ("undead", [])])
def test_charm_monster_takes_one_of_any_size_but_the_undead(ada, kinds, effects):
    foe(ada, "Big", 12, kinds=kinds)
    ada.do(f"cast {learn(ada, 'charm-monster')} Big result=success")
    assert ada.effects("Big") == effects


def test_cloudkill_kills_up_to_3_hit_dice_and_stays_a_round_a_level(ada):
    for name, hit_dice in [("Ant", 3), ("Bee", 3), ("Big", 4), ("Late", 1)]:
        foe(ada, name, hit_dice)
    ada.do(f"cast {learn(ada, 'cloudkill')} Ant,Bee,Big dice=2,14,15")
    assert [is_dead(ada, name) for name in ("Ant", "Bee", "Big")] == [True, False, False]
    ada.do("wait 9r", "cast Ada cloudkill Late form=engulfed dice=2,14", "wait 1r")
    assert is_dead(ada, "Late")
    assert ada.effects("Ada") == []


def test_commune_ages_the_faithless_who_fail(ada):
    spell = learn(ada, "commune")
    assert "years older: d10 [7]" in lines(ada, f"cast {spell} form=faithless dice=20,2,7")
    assert "years older" not in lines(ada, f"cast {spell} form=faithless dice=1,19")


@pytest.mark.parametrize(("face", "behaviour"), enumerate(BEHAVIOURS, 1))
def test_confusion_rolls_a_d6_for_each_turn(ada, face, behaviour):
    foe(ada, "Orc")
    ada.do("init Ada 20", "init Orc 1", "fight", f"cast {learn(ada, 'confusion')} Orc dice=2,14")
    assert behaviour in lines(ada, f"next dice={face}")


@pytest.mark.parametrize(("truth", "risk"), [(50, 5), (70, 25), (95, 50)])
def test_a_truer_star_is_likelier_to_possess(ada, truth, risk):
    question = f'cast {learn(ada, "contact-outer-sphere")} form="Star of {truth}%"'
    ada.do("cast Ada contact-outer-sphere")
    assert "A false answer" in lines(ada, f"{question} dice={truth + 1},{risk + 1}")
    assert "Possessed" not in ada.effects("Ada")
    assert "A true answer" in lines(ada, f"{question} dice={truth},{risk}")
    assert time_left(ada, "Ada", "Possessed") == 7 * DAY


@pytest.mark.parametrize(
    ("form", "dice", "damage"),
    [("underfoot", "4", 4), ("at-the-brink", "2,14,4", 4), ("at-the-brink", "2,15", 0)],
)
def test_dig_is_a_fall_of_10_feet(ada, form, dice, damage):
    foe(ada, "Orc")
    assert ada.loss("Orc", f"cast {learn(ada, 'dig')} Orc form={form} dice={dice}") == damage


def test_dispel_evil_destroys_the_summoned_or_spoils_their_attacks_on_the_caster(ada):
    foe(ada, "Imp", kinds="summoned")
    foe(ada, "Fiend", kinds="magical")
    foe(ada, "Orc", kinds="humanoid")
    ada.do(f"cast {learn(ada, 'dispel-evil')} Imp,Fiend,Orc dice=2,14,15")
    assert [is_dead(ada, name) for name in ("Imp", "Fiend", "Orc")] == [True, False, False]
    assert time_left(ada, "Fiend", "Repelled") == 6 * TURN
    assert ada.total("attack Fiend Ada dice=10") == 10 - 7
    assert ada.total("attack Fiend Orc dice=10") == 10


@pytest.mark.parametrize(("face", "reading"), [(70, "A true reading"), (71, "A false reading")])
def test_divination_is_right_60_times_in_100_and_once_more_a_level(ada, face, reading):
    assert reading in lines(ada, f"cast {learn(ada, 'divination')} dice={face}")


def test_extension_adds_half(ada):
    ada.do(f"cast {learn(ada, 'wizard-eye')}", f"cast {learn(ada, 'extension')}")
    assert time_left(ada, "Ada", "Wizard Eye") == 15 * TURN


def test_the_faithful_hound_bites_for_3d6_and_shrugs_off_weapons(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'faithful-hound')}")
    assert ada.fields("Faithful hound", "hc") == 19
    assert ada.loss("Orc", "attack Faithful Orc dice=5,1,2,3") == 6
    assert ada.loss("Faithful hound", "attack Orc Faithful result=success") == 0
    ada.do("wait 10r")
    assert not allies(ada)


@pytest.mark.parametrize(("save", "effect"), [(18, "Feeblemind"), (19, "Haste")])
def test_feeblemind_is_saved_against_at_minus_4_and_hastes_one_who_does(ada, save, effect):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'feeblemind')} Orc dice=2,{save}", "wait 9r")
    assert ada.effects("Orc") == [effect]
    ada.do("wait 1r")
    assert ada.effects("Orc") == ([] if effect == "Haste" else [effect])


@pytest.mark.parametrize(("globe", "stopped"), [("minor", False), ("major", True)])
def test_a_globe_keeps_out_spells_by_their_level(ada, globe, stopped):
    ada.pc("Bo")
    ada.do(f"cast {learn(ada, f'globe-of-invulnerability-{globe}')} Bo", f"cast {learn(ada, 'fly')} Bo")
    assert "Fly" not in ada.effects("Bo")
    ada.do(f"cast {learn(ada, 'true-seeing')} Bo")
    assert ("True Seeing" not in ada.effects("Bo")) == stopped


@pytest.mark.parametrize(("save", "turns"), [(16, 10), (17, 0)])
def test_hold_monster_on_one_is_saved_against_at_minus_2(ada, save, turns):
    foe(ada, "Orc")
    assert lost_turns(ada, f"cast {learn(ada, 'hold-monster')} Orc dice=2,{save}") == turns


def test_hold_monster_on_several_takes_1d4_of_the_living(ada):
    foe(ada, "Bones", kinds="undead")
    for name in ("Ant", "Bee", "Cat"):
        foe(ada, name)
    ada.do(f"cast {learn(ada, 'hold-monster')} Bones,Ant,Bee,Cat dice=2,2,14,15")
    assert [name for name in ("Bones", "Ant", "Bee", "Cat") if ada.effects(name)] == ["Ant"]


def test_insect_plague_routs_up_to_2_hit_dice(ada):
    foe(ada, "Ant", 2)
    foe(ada, "Big", 3)
    ada.do(f"cast {learn(ada, 'insect-plague')} Ant,Big")
    assert (ada.effects("Ant"), ada.effects("Big")) == (["Insect Plague"], [])


def test_the_interposing_hand_has_the_casters_full_hit_points(ada):
    ada.do("hurt Ada 5", f"cast {learn(ada, 'interposing-hand')}")
    assert ada.fields("Interposing hand", "hp", "hc") == (ada.fields("Ada", "max_hp"), 12)


def test_improved_invisibility_outlasts_an_attack(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'invisibility-improved')}", "attack Ada Orc result=failure")
    assert time_left(ada, "Ada", "Invisibility, Improved") == 10 * TURN


def test_polymorph_self_stops_casting(ada):
    ada.do(f"cast {learn(ada, 'polymorph-self')}")
    assert "Polymorph Self" in ada.refused("cast Ada polymorph-self")


@pytest.mark.parametrize(("kinds", "total"), [("undead", 15 - 10), ("humanoid", 15)])
def test_protection_from_evil_in_a_radius_costs_the_undead_1_a_level(ada, kinds, total):
    foe(ada, "Orc", kinds=kinds)
    ada.do(f"cast {learn(ada, 'protection-from-evil-10-radius')}")
    assert ada.total("attack Orc Ada dice=15 result=failure") == total


@pytest.mark.parametrize(
    ("monster", "hurts"), [("Soldier", False), ("Knight", False), ("Wolf", False), ("Bear", True)]
)
def test_protection_from_normal_weapons_lets_through_only_claws_of_4_hit_dice(ada, monster, hurts):
    ada.do(f"add {monster}", f"cast {learn(ada, 'protection-from-normal-weapons')}")
    assert bool(ada.loss("Ada", f"attack {monster} Ada result=success")) == hurts


def test_seven_gates_strands_a_traveller_on_an_8(ada):
    ada.pc("Bo")
    ada.do(f"cast {learn(ada, 'seven-gates')} dice=1,2,3,4")
    assert time_left(ada, "Ada", "Seven Gates") == 10 * TURN
    assert "Gate 7" in lines(ada, "cast Ada seven-gates Bo form=stepping dice=7")
    ada.do("cast Ada seven-gates Bo form=stepping dice=8,3")
    assert time_left(ada, "Bo", "Adrift") == 3 * TURN


@pytest.mark.parametrize(("spell", "hp", "damage"), [("shadow-monsters", 10, 2), ("shades", 25, 4)])
def test_half_real_monsters_do_less_to_one_who_disbelieves(ada, spell, hp, damage):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, spell)} summon=bear")
    assert [who.hp for who in allies(ada)] == [hp, hp]
    assert ada.loss("Orc", "attack b1 Orc dice=15,8,2") == 8
    assert ada.loss("Orc", "attack b1 Orc situation=disbelieved dice=15,8,2") == damage


@pytest.mark.parametrize(
    ("situation", "bonus"),
    [("spell,charm", 8), ("fear", 8), ("spell,geas", 5), ("spell", 3), ("charisma", 0)],
)
def test_spell_immunity_by_the_kind_of_spell(ada, situation, bonus):
    foe(ada, "Ant")
    foe(ada, "Bee")
    ada.do(f"cast {learn(ada, 'spell-immunity')} Ant,Bee")
    assert time_left(ada, "Bee", "Spell Immunity") == 5 * TURN
    assert ada.total(f"save Ant spirit dc=10 situation={situation} dice=10") == 10 + bonus


@pytest.mark.parametrize(
    ("form", "on_target", "off_target", "similar"),
    [
        ("teleport", 97, 99, 100),
        ("studied", 94, 97, 99),
        ("seen-casually", 88, 94, 96),
        ("seen-once", 76, 88, 90),
    ],
)
def test_teleport_arrives_by_how_well_the_place_is_known(ada, form, on_target, off_target, similar):
    jump = f"cast {learn(ada, 'teleport')} form={form}"
    places = {on_target: "On target", on_target + 1: "Off target", off_target: "Off target"}
    places |= {off_target + 1: "A similar place", similar: "A similar place"}
    for face, place in places.items():
        assert place in lines(ada, f"{jump} dice={face}")
        ada.do("undo")


def test_teleport_strays_by_1d10_times_1d10_percent(ada):
    assert "= 28" in lines(ada, f"cast {learn(ada, 'teleport')} dice=98,4,7")


def test_a_mishap_in_teleporting_deals_1d10_and_is_rolled_again_on_d20_plus_80(ada):
    assert ada.loss("Ada", f"cast {learn(ada, 'teleport')} form=seen-once dice=91,3,11,4,10") == 3 + 4
    assert ada.loss("Ada", "cast Ada teleport form=no dice=13,2,12") == 2


def test_mud_takes_nine_tenths_of_a_move(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'transmute-rock-to-mud')} dice=1,2,3", "cast Ada transmute Orc form=mired")
    assert time_left(ada, "Ada", "Transmute Rock to Mud") == 6 * DAY
    assert ada.fields("Orc", "move") == 3


def test_true_seeing_finds_the_invisible(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'invisibility-improved')}", f"cast {learn(ada, 'true-seeing')} Orc")
    assert ada.total("attack Orc Ada dice=10 result=failure") == 10


@pytest.mark.parametrize(
    ("form", "dice", "kinds", "damage"),
    [
        ("crossing", "3,4", "animal", 7),
        ("crossing", "3,4", "undead", 14),
        ("near", "5", "animal", 5),
        ("near", "5", "undead", 10),
    ],
)
def test_a_wall_of_fire_burns_the_undead_twice_over(ada, form, dice, kinds, damage):
    foe(ada, "Orc", kinds=kinds)
    ada.do(f"cast {learn(ada, 'wall-of-fire')}")
    assert ada.loss("Orc", f"cast Ada wall-of-fire Orc form={form} dice={dice}") == damage


def test_a_wall_of_force_outlasts_dispelling(ada):
    ada.do(f"cast {learn(ada, 'wall-of-force')}", f"cast {learn(ada, 'wall-of-stone')}")
    ada.do(f"cast {learn(ada, 'dispel-magic')} Ada")
    assert ada.effects("Ada") == ["Wall of Force"]


@pytest.mark.parametrize(
    ("hit_dice", "kinds", "damage"), [(3, "animal", 0), (4, "animal", 5), (4, "fiery", 10)]
)
def test_a_wall_of_ice_is_broken_from_4_hit_dice(ada, hit_dice, kinds, damage):
    foe(ada, "Orc", hit_dice, kinds=kinds)
    ada.do(f"cast {learn(ada, 'wall-of-ice')}")
    dice = "dice=5" if damage else ""
    assert ada.loss("Orc", f"cast Ada wall-of-ice Orc form=breaking {dice}") == damage


def test_meeting_a_wall_costs_its_caster_neither_an_action_nor_fatigue(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'wall-of-fire')}", "fight")
    before = called(ada, "Ada")
    ada.do("cast Ada wall-of-fire Orc form=crossing")
    assert called(ada, "Ada") == before


def test_a_wall_that_has_ended_burns_nobody(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'wall-of-fire')}", "wait 10r")
    assert "not running" in ada.refused("cast Ada wall-of-fire Orc form=crossing")


def test_a_lesser_form_is_no_reverse(ada):
    assert "no reverse" in ada.refused(f"cast {learn(ada, 'teleport')} reverse=yes")


@pytest.mark.parametrize(
    ("spell", "form", "face", "result"),
    [
        ("secret-chest", "with", 75, "It fails"),
        ("secret-chest", "with", 76, "It works"),
        ("wall-of-iron", "unpropped", 1, "towards the caster"),
        ("wall-of-iron", "unpropped", 2, "away from the caster"),
    ],
)
def test_the_chances_that_a_spell_goes_wrong(ada, spell, form, face, result):
    assert result in lines(ada, f"cast {learn(ada, spell)} form={form} dice={face}")


def test_only_the_unwilling_save_against_a_dimension_door(ada):
    ada.pc("Bo")
    foe(ada, "Orc")
    assert "saves" not in lines(ada, f"cast {learn(ada, 'dimension-door')} Bo")
    assert "Resisted" in lines(ada, "cast Ada dimension-door Orc dice=2,15")
