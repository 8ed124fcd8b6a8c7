"""The spells of levels 5 and 6. Ada's DC is a d20 + 13, so on a 2 a foe's 15 saves and its 14 fails."""

import pytest

from tests.engine.empress.magic.archmage import ROUND, foe, is_dead, learn, lines, lost_turns, time_left
from tests.engine.empress.magic.magicians import DAY, HOUR, MINUTE, harm, magician, seconds

TURN = 10 * MINUTE


@pytest.mark.parametrize(
    ("spell", "count"), [("animate-dead-monsters", 2), ("animated-artwork", 1), ("phantasmal-supergoria", 1)]
)
def test_the_monster_of_the_casters_choice_comes(ada, spell, count):
    ada.do(f"cast {learn(ada, spell)} summon=bear")
    assert len([who for who in ada.table.present("party") if who.block]) == count


def test_nothing_is_cast_into_or_out_of_an_anti_magic_shell(ada):
    magician(ada, "mystic", "bless", name="Bo")
    ada.do(f"cast {learn(ada, 'anti-magic-shell')} Bo", f"cast {learn(ada, 'mind-blank')} Bo")
    assert ada.effects("Bo") == ["Anti-Magic Shell"]
    assert "Anti-Magic Shell" in ada.refused("cast Bo bless")


@pytest.mark.parametrize(
    ("form", "save", "damage"),
    [("crossing", 14, 30), ("crossing", 15, 15), ("caught", 14, 30), ("caught", 15, 0)],
)
def test_barrier_deals_1d6_a_level(ada, form, save, damage):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'barrier')}")
    threes = ",3" * 10 if damage else ""
    assert ada.loss("Orc", f"cast Ada barrier Orc form={form} dice=2,{save}{threes}") == damage


def test_barrier_gives_4_hit_class(ada):
    ada.pc("Bo")
    ada.do(f"cast {learn(ada, 'barrier')}", "cast Ada barrier Bo form=behind")
    assert ada.fields("Bo", "hc") == 12 + 4


def test_control_the_weather_lasts_4d12_hours(ada):
    ada.do(f"cast {learn(ada, 'control-the-weather')} dice=12,1,2,3,4")
    assert time_left(ada, "Ada", "Control the Weather") == 18 * HOUR


@pytest.mark.parametrize(
    ("spell", "hit_dice", "kinds", "dice", "dies"),
    [
        ("death-spell", 7, "animal", "dice=2,14", True),
        ("death-spell", 7, "animal", "dice=2,15", False),
        ("death-spell", 8, "animal", "result=success", False),
        ("death-spell", 1, "undead", "result=success", False),
        ("disintegrate", 20, "undead", "dice=2,14", True),
        ("disintegrate", 20, "undead", "dice=2,15", False),
    ],
)
def test_e96_spells_that_kill_one(ada, spell, hit_dice, kinds, dice, dies):
    foe(ada, "Orc", hit_dice, kinds=kinds)
    ada.do(f"cast {learn(ada, spell)} Orc {dice}")
    assert is_dead(ada, "Orc") == dies


def test_duo_dimension_triples_damage(ada):
    assert ada.loss("Ada", f"cast {learn(ada, 'duo-dimension')}", "hurt Ada 3") == 9


def test_an_earthquake_takes_a_turn_and_buries_for_7d6(ada):
    foe(ada, "Orc")
    assert lost_turns(ada, f"cast {learn(ada, 'earthquake')} Orc") == 1
    assert ada.loss("Orc", "cast Ada earthquake Orc form=under dice=1,2,3,4,5,6,6") == 27


@pytest.mark.parametrize(("save", "held"), [(14, True), (15, False)])
def test_the_grasping_hand_is_dodged(ada, save, held):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'grasping-hand')} Orc dice=2,{save}")
    assert ada.fields("Orc", "move") == (0 if held else 30)


@pytest.mark.parametrize(
    ("hit_dice", "dice", "effect", "length"),
    [
        (4, "3", "Paralyzed", 3 * TURN),
        (7, "3", "Paralyzed", 3 * TURN),
        (8, "3,4", "Slowed", 7 * ROUND),
        (11, "3,4", "Slowed", 7 * ROUND),
        (12, "2", "Deafened", 2 * ROUND),
    ],
)
def test_holy_word_goes_by_hit_dice(ada, hit_dice, dice, effect, length):
    foe(ada, "Orc", hit_dice)
    ada.do(f"cast {learn(ada, 'holy-word')} Orc dice={dice}")
    assert time_left(ada, "Orc", effect) == length


def test_holy_word_kills_the_weak_banishes_outsiders_and_spares_the_holy(ada):
    foe(ada, "Orc", 3)
    foe(ada, "Imp", 3, kinds="otherworldly")
    foe(ada, "Saint", 3, kinds="holy")
    foe(ada, "Giant", 12)
    ada.do(f"cast {learn(ada, 'holy-word')} Orc,Imp,Saint,Giant")
    assert [is_dead(ada, name) for name in ("Orc", "Imp", "Saint")] == [True, False, False]
    assert (ada.effects("Imp"), ada.effects("Saint")) == (["Banished"], [])
    assert ada.total("attack Giant Saint dice=10") == 10 - 2


def test_mass_invisibility_ends_for_each_who_attacks(ada):
    ada.pc("Bo")
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'invisibility-mass')} Ada,Bo", "attack Bo Orc result=failure")
    assert (ada.effects("Ada"), ada.effects("Bo")) == (["Invisibility, Mass"], [])


@pytest.mark.parametrize(
    ("form", "dice", "length"),
    [("At hand", "3", 30 * TURN), ("Well described", "7", 7 * DAY), ("On hearsay", "1,2", 21 * DAY)],
)
def test_legend_lore_takes_longer_the_less_is_known(ada, form, dice, length):
    ada.do(f'cast {learn(ada, "legend-lore")} form="{form}" dice={dice}')
    (effect,) = ada.effects("Ada")
    assert time_left(ada, "Ada", effect) == length


def test_the_magic_sword_fights_at_half_the_casters_level_for_1d12(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'magic-sword')}")
    assert ada.loss("Orc", "attack Magic Orc dice=7") == 0
    assert ada.loss("Orc", "attack Magic Orc dice=8,12") == 12


@pytest.mark.parametrize(
    ("hp", "dice", "turns"),
    [
        (30, "dice=1,1,1,2", 6),
        (31, "dice=1,2", 4),
        (50, "dice=1,2", 4),
        (51, "dice=2", 3),
        (90, "dice=2", 3),
        (91, "", 0),
    ],
)
def test_power_word_stun_goes_by_hit_points(ada, hp, dice, turns):
    foe(ada, "Orc", hp=hp)
    assert lost_turns(ada, f"cast {learn(ada, 'power-word-stun')} Orc {dice}") == turns


@pytest.mark.parametrize(
    ("face", "save", "damage"), [(1, 14, 10), (1, 15, 5), (2, 14, 15), (3, 14, 20), (3, 15, 10)]
)
def test_the_warm_colours_of_prismatic_spray_hurt(ada, face, save, damage):
    foe(ada, "Orc", 9)
    assert ada.loss("Orc", f"cast {learn(ada, 'prismatic-spray')} Orc dice={face},2,{save}") == damage
    assert ada.effects("Orc") == []


@pytest.mark.parametrize(
    ("face", "effects"), [(4, []), (5, ["Petrified"]), (6, ["Insane"]), (7, ["Banished"])]
)
def test_the_cold_colours_of_prismatic_spray_do_worse(ada, face, effects):
    foe(ada, "Orc", 9)
    ada.do(f"cast {learn(ada, 'prismatic-spray')} Orc dice={face},2,14")
    assert (is_dead(ada, "Orc"), ada.effects("Orc")) == (face == 4, effects)


def test_an_8_on_prismatic_spray_is_two_colours_and_8_hit_dice_are_blinded(ada):
    foe(ada, "Orc", 8)
    assert ada.loss("Orc", f"cast {learn(ada, 'prismatic-spray')} Orc dice=8,1,3,2,14,14,2,3") == 30
    assert time_left(ada, "Orc", "Dazzled") == 5 * TURN


@pytest.mark.parametrize("spell", ["prismatic-sphere", "prismatic-wall"])
def test_crossing_prismatic_layers_meets_all_seven(ada, spell):
    foe(ada, "Orc", 7)
    foe(ada, "Giant", 8)
    ada.do(f"cast {learn(ada, spell)}", f"cast Ada {spell} Orc,Giant form=dazzled dice=1,1")
    assert (len(ada.effects("Orc")), len(ada.effects("Giant"))) == (1, 0)
    assert (
        ada.loss("Giant", f"cast Ada {spell} Giant form=crossing dice=2,14,14,15,15,15,14,15") == 10 + 15 + 10
    )
    assert ada.effects("Giant") == ["Insane"]


def test_the_prismatic_sphere_stops_attacks(ada):
    foe(ada, "Orc")
    assert ada.loss("Ada", f"cast {learn(ada, 'prismatic-sphere')}", "attack Orc Ada result=success") == 0


def test_reverse_gravity_is_a_fall_of_20_feet(ada):
    foe(ada, "Orc")
    assert ada.loss("Orc", f"cast {learn(ada, 'reverse-gravity')} Orc dice=3,4") == 7


def test_a_simulacrum_has_half_of_the_hit_points(ada):
    ada.do("set Ada max_hp=40", f"cast {learn(ada, 'simulacrum')}")
    assert ada.fields("Simulacrum", "hp") == 20


def test_spell_turning_sends_an_aimed_spell_back(ada):
    magician(ada, "mystic", "magic-missile", name="Bo")
    ada.do(f"cast {learn(ada, 'spell-turning')}")
    assert ada.loss("Ada", "cast Bo magic-missile Ada dice=3") == 0
    assert ada.fields("Bo", "hp") == 10 - 3


@pytest.mark.parametrize(("spell", "effect"), [("bless", "Bless"), ("faerie-fire", "Faerie Fire")])
def test_spell_turning_lets_in_a_touch_or_an_area(ada, spell, effect):
    magician(ada, "mystic", spell, name="Bo")
    ada.do(f"cast {learn(ada, 'spell-turning')}", f"cast Bo {spell} Ada")
    assert (effect in ada.effects("Ada"), ada.effects("Bo")) == (True, [])


def test_stone_to_flesh_undoes_its_reverse_and_any_other_petrifying(ada):
    foe(ada, "Ant")
    foe(ada, "Bee")
    ada.do(f"cast {learn(ada, 'stone-to-flesh')} Ant reverse=yes dice=2,14")
    ada.do(f"cast {learn(ada, 'polymorph-any-object')} Bee form=into-stone dice=2,18")
    assert ada.fields("Ant", "move") == ada.fields("Bee", "move") == 0
    ada.do("wait 1d", "cast Ada stone-to-flesh Ant", "cast Ada stone-to-flesh Bee")
    assert ada.effects("Ant") == ada.effects("Bee") == []


@pytest.mark.parametrize(
    ("face", "answer"),
    [
        (1, "Destroyed"),
        (2, "Geas"),
        (3, "No answer"),
        (5, "No answer"),
        (6, "Part of"),
        (10, "Part of"),
        (11, "A full"),
    ],
)
def test_vision_answers_by_a_d20(ada, face, answer):
    assert f", {answer}" in lines(ada, f"cast {learn(ada, 'vision')} dice={face}")
    assert is_dead(ada, "Ada") == (face == 1)


@pytest.mark.parametrize(
    ("offered", "face", "answer"), [(5, 6, "A full"), (5, 5, "Part of"), (12, 1, "Geas")]
)
def test_an_offering_improves_a_vision_but_never_a_natural_1_past_a_geas(ada, offered, face, answer):
    assert f", {answer}" in lines(ada, f"cast {learn(ada, 'vision')} mod={offered} dice={face}")


@pytest.mark.parametrize(("dice", "damage"), [("2,2,14" + ",3" * 10, 30), ("2,2,15" + ",3" * 10, 15)])
def test_the_lightning_of_a_weird_vortex(ada, dice, damage):
    foe(ada, "Orc")
    assert ada.loss("Orc", f"cast {learn(ada, 'weird-vortex')} Orc dice={dice}") == damage


def test_a_weird_vortex_makes_a_dancer_who_fails_every_save(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'weird-vortex')} Orc dice=5,3,4")
    assert time_left(ada, "Orc", "Dancing") == 7 * ROUND
    assert not ada.passes("save Orc spirit dc=2 dice=19")


def test_the_armor_of_a_weird_vortex_goes_with_its_extra_hit_points(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'weird-vortex')} Orc dice=18,2,3,4", "hurt Orc 8")
    assert ada.fields("Orc", "hc", "temp_hp") == (22, 1)
    ada.do("hurt Orc 1")
    assert ada.fields("Orc", "hc", "temp_hp") == (12, 0)


@pytest.mark.parametrize("face", range(1, 21))
def test_every_face_of_a_weird_vortex_has_its_own_row(ada, face):
    foe(ada, "Orc")
    (table,) = ada.session.content.spells["weird-vortex"].tables
    assert table.rows[face - 1].name in lines(ada, f"cast {learn(ada, 'weird-vortex')} Orc dice={face}")


@pytest.mark.parametrize(
    ("form", "face", "result"),
    [
        ("aimed", 2, "rebounds"),
        ("aimed", 3, "at random"),
        ("area", 5, "It fails"),
        ("area", 9, "Half the area"),
    ],
)
def test_witchlamp_aura_warps_spells(ada, form, face, result):
    ada.do(f"cast {learn(ada, 'witchlamp-aura')}")
    assert result in lines(ada, f"cast Ada witchlamp-aura form={form} dice={face}")


def test_one_who_resists_sympathy_saves_again_in_1d6_turns(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'antipathy-sympathy')}", "cast Ada antipathy Orc form=drawn dice=2,15,4")
    assert time_left(ada, "Orc", "Resisting the pull") == 4 * TURN


def test_mass_charm_takes_2_hit_dice_a_level(ada):
    for name, hit_dice in [("Ann", 11), ("Bob", 10), ("Cy", 10)]:
        foe(ada, name, hit_dice, kinds="person")
    ada.do(f"cast {learn(ada, 'charm-person-mass')} Ann,Bob,Cy result=success")
    assert [name for name in ("Ann", "Bob", "Cy") if ada.effects(name)] == ["Bob", "Cy"]


def test_only_its_reverse_ends_imprisonment(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'imprisonment')} Orc dice=2,14", f"cast {learn(ada, 'dispel-magic')} Orc")
    assert ada.loss("Orc", "hurt Orc 5") == 0
    assert ada.effects("Orc") == ["Imprisonment"]
    ada.do("cast Ada imprisonment Orc reverse=yes")
    assert ada.effects("Orc") == []


@pytest.mark.parametrize(
    ("mind", "dice", "length"),
    [
        (3, "1,2,3", 6 * TURN),
        (5, "1,2", 3 * TURN),
        (8, "2", 2 * TURN),
        (9, "1,2,3,4", 10 * ROUND),
        (12, "1,2,3,4", 10 * ROUND),
        (15, "1,2,3", 6 * ROUND),
        (17, "1,2", 3 * ROUND),
        (18, "2", 2 * ROUND),
    ],
)
def test_a_maze_holds_the_dull_longest(ada, mind, dice, length):
    ada.pc("Bo", mind=mind)
    ada.do(f"cast {learn(ada, 'maze')} Bo dice={dice}")
    assert time_left(ada, "Bo", "In the maze") == length


def test_one_in_a_maze_is_out_of_reach(ada):
    foe(ada, "Orc", hp=9)
    ada.do(f"cast {learn(ada, 'maze')} Orc", f"cast {learn(ada, 'power-word-kill')} Orc")
    assert not is_dead(ada, "Orc")
    assert "In the maze" in ada.refused("attack Ada Orc")
    assert "In the maze" in ada.refused("attack Orc Ada")


@pytest.mark.parametrize("spell", ["charm-monster", "geas", "confusion", "feeblemind", "demand"])
def test_mind_blank_keeps_off_what_sways_the_mind(ada, spell):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'mind-blank')} Orc", f"cast {learn(ada, spell)} Orc result=success")
    assert ada.effects("Orc") == ["Mind Blank"]


@pytest.mark.parametrize(("dice", "lost"), [("20,2", 1), ("1,19", 0)])
def test_permanency_may_cost_a_point_of_toughness(ada, dice, lost):
    ada.do(f"cast {learn(ada, 'true-seeing')}", f"cast {learn(ada, 'permanency')} dice={dice}", "wait 30d")
    assert ada.effects("Ada") == ["True Seeing"]
    assert harm(ada) == (0, 0, lost)


@pytest.mark.parametrize(("hp", "dies"), [(60, True), (61, False)])
def test_power_word_kill_on_one(ada, hp, dies):
    foe(ada, "Orc", hp=hp)
    ada.do(f"cast {learn(ada, 'power-word-kill')} Orc")
    assert is_dead(ada, "Orc") == dies


def test_power_word_kill_on_a_crowd_takes_120_hit_points_of_those_with_up_to_10(ada):
    ada.do("add Rat x13 hp=10", "add Orc hp=11", f"cast {learn(ada, 'power-word-kill')} foes")
    survivors = [who.hp for who in ada.table.roster() if who.side == "foes" and who.lost != "dead"]
    assert sorted(survivors) == [10, 11]


@pytest.mark.parametrize(
    ("form", "dice", "length"),
    [
        ("Conflict", "1,1,1,1,2", 6 * ROUND),
        ("Despair", "2,14,1,2,3", 6 * TURN),
        ("Fear", "2,18", 10 * ROUND),
        ("Pain", "10,3", 13 * TURN),
        ("Sleep", "12", 16 * TURN),
        ("Stunning", "1,2,3", 6 * ROUND),
    ],
)
def test_a_symbol_is_sprung_once(ada, form, dice, length):
    foe(ada, "Orc", 8)
    ada.do(f"cast {learn(ada, 'symbol')}", f"cast Ada symbol Orc form={form} dice={dice}")
    (effect,) = ada.effects("Orc")
    assert time_left(ada, "Orc", effect) == length
    assert "not running" in ada.refused(f"cast Ada symbol Orc form={form}")


@pytest.mark.parametrize(("form", "pool"), [("death", 80), ("insanity", 120), ("stunning", 160)])
def test_a_symbol_takes_so_many_hit_points_worth(ada, form, pool):
    foe(ada, "Ant", hp=30)
    foe(ada, "Bee", hp=pool - 30)
    foe(ada, "Cat", hp=pool - 29)
    ada.do(f"cast {learn(ada, 'symbol')}", f"cast Ada symbol Ant,Bee,Cat form={form}")
    assert [name for name in ("Ant", "Bee", "Cat") if is_dead(ada, name) or ada.effects(name)] == [
        "Ant",
        "Bee",
    ]


def test_e96_temporal_stasis_allows_the_unwilling_a_save_and_is_dispelled(ada):
    foe(ada, "Orc")
    ada.pc("Bo")
    ada.do(f"cast {learn(ada, 'temporal-stasis')} Orc dice=2,15", "cast Ada temporal-stasis Bo", "wait 30d")
    assert (ada.effects("Orc"), ada.effects("Bo")) == ([], ["Temporal Stasis"])
    ada.do(f"cast {learn(ada, 'dispel-magic')} Bo")
    assert ada.effects("Bo") == []


def test_the_players_are_not_told_how_long_time_stops(ada):
    ada.do(f"cast {learn(ada, 'time-stop')} dice=3")
    assert time_left(ada, "Ada", "Time Stop") == 5 * ROUND
    assert all(effect.secret for effect in ada.table.roster()[0].all_effects())


@pytest.mark.parametrize(
    ("how", "trapped"), [("dice=2,14", True), ("dice=2,15", False), ("form=by-a-token", True)]
)
def test_trap_the_soul_allows_no_save_by_a_token(ada, how, trapped):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'trap-the-soul')} Orc {how}")
    assert bool(ada.effects("Orc")) == trapped


@pytest.mark.parametrize(
    ("spell", "ability"),
    [
        ("magic-jar", "spirit"),
        ("polymorph-others", "toughness"),
        ("quest", "spirit"),
        ("telekinesis", "spirit"),
        ("geas", "spirit"),
        ("mind-switch", "spirit"),
        ("tongues", "spirit"),
        ("demand", "mind"),
        ("polymorph-any-object", "toughness"),
    ],
)
def test_what_the_gm_plays_still_has_its_save(ada, spell, ability):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, spell)} Orc dice=2,15")
    assert ada.session.content.spells[spell].save == ability
    assert ada.effects("Orc") == []
    ada.do(f"cast Ada {spell} Orc dice=2,14")
    assert len(ada.effects("Orc")) == 1


@pytest.mark.parametrize(
    ("targets", "dice", "swayed"), [("Ant", "2,16", True), ("Ant,Bee", "2,15,15", False)]
)
def test_mass_suggestion_on_one_is_saved_against_at_minus_2(ada, targets, dice, swayed):
    foe(ada, "Ant")
    foe(ada, "Bee")
    ada.do(f"cast {learn(ada, 'suggestion-mass')} {targets} dice={dice}")
    assert bool(ada.effects("Ant")) == swayed


@pytest.mark.parametrize(
    ("spell", "recalled", "too_great"), [("lucubration", "Dig", "Geas"), ("mnemonic-enhancer", "Fly", "Dig")]
)
def test_a_spell_is_recalled_to_a_focus_in_no_time(gm, spell, recalled, too_great):
    magician(gm, "sorcerer", f"{spell} {recalled} {too_great}", level=4, toughness=18)
    assert "above level" in gm.refused(f"cast Ada {spell} which={too_great} blood=yes")
    gm.do(f"store Ada {recalled}")
    assert "free in one focus" in gm.refused(f"cast Ada {spell} which={recalled} blood=yes")
    gm.do(f"discharge Ada {recalled}")
    assert seconds(gm, f"cast Ada {spell} which={recalled} blood=yes") == 0
    assert gm.fields("Ada", "stored") == [recalled]


def test_the_numbers_that_are_left_to_the_gm_are_worked_out(ada):
    assert "uses: 5" in lines(ada, f"cast {learn(ada, 'phase-door')}")
    assert "months of growing: 2d4 [3, 4] = 7" in lines(ada, f"cast {learn(ada, 'clone')} dice=3,4")


def test_a_symbol_of_pain_takes_4_from_attacks_and_2_from_dexterity(ada):
    ada.pc("Bo", dexterity=12)
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'symbol')}", "cast Ada symbol Bo,Orc form=pain")
    assert ada.fields("Bo", "dexterity") == 10
    assert ada.total("attack Orc Bo dice=10") == 6


def test_the_fog_of_a_weird_vortex_deals_1d4_for_1d4_plus_2_rounds(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'weird-vortex')} Orc dice=1,1")
    assert ada.loss("Orc", "wait 10r dice=1,2,4") == 7


def test_a_weird_vortex_trades_body_for_mind(ada):
    foe(ada, "Orc")
    ada.do(f"cast {learn(ada, 'weird-vortex')} Orc dice=13")
    totals = [ada.total(f"save Orc {ability} dc=10 dice=10") for ability in ("toughness", "mind", "spirit")]
    assert totals == [8, 14, 12]
