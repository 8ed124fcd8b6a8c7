import pytest

from engine.log.entries import rows_of


def hit_points(gm):
    return [who.hp for who in gm.table.roster()]


def test_a_named_attack_rolls_each_part_and_resistance_halves_only_its_own(lair):
    reply = lair.do("attack Drake Bo with=bite dice=4,7,5")
    assert lair.fields("Bo", "hp") == 40 - 10 - 2
    assert "with Bite" in reply.text
    assert "resists fire 3" in reply.text
    (row,) = rows_of(next(lair.session.past.standing()))
    assert (row.outcome, row.cause) == ("Bo −12", "Drake, Bite, resists fire")


def test_a_multiattack_gives_each_target_one_attack_and_the_last_the_rest(lair):
    lair.do("attack Drake Ada,Bo dice=9,1,1,5,1,5,2")
    assert hit_points(lair) == [35, 35, 60]


def test_a_target_may_be_named_twice(lair):
    lair.do("attack Drake Ada,Ada,Bo dice=1,10,6,4")
    assert hit_points(lair) == [33, 40, 60]


def test_attacks_meant_for_one_who_falls_go_to_another_target(lair):
    lair.do("set Bo hp=1", "attack Drake Ada,Bo dice=1,5,1,10,6")
    assert hit_points(lair) == [33, 0, 60]


def test_more_targets_than_attacks_are_refused_unless_forced(lair):
    assert "1 attack, for 2 targets" in lair.refused("attack Drake party with=Claw")
    lair.do("attack Drake party with=Claw force=yes dice=20,1,20,2")
    assert hit_points(lair) == [38, 37, 60]


def test_the_start_of_a_name_still_means_that_target_and_not_a_group(lair):
    lair.do("add Allan hp=9", "attack Ada all dice=19")
    assert lair.fields("Allan", "hp") == 4


def test_an_action_with_a_dc_has_all_save_and_rolls_its_damage_once(lair):
    lair.do("ability Bo Dexterity score=16")
    assert lair.chance("attack Drake Bo with=Breath") == "11/20"
    lair.do("attack Drake party with=Breath dice=11,10,6,5,4")
    assert hit_points(lair) == [25, 37, 60]


def test_an_attack_with_a_dc_has_only_a_target_that_it_hits_save(lair):
    lair.do("action Drake Claw dc=11 save=con")
    assert "save" not in lair.do("use Drake Claw Ada dice=1").text
    assert "Ada makes a con save" in lair.do("use Drake Claw Ada dice=15,1,3").text


def test_an_action_with_neither_roll_simply_deals_its_damage(lair):
    lair.do('action Drake Embers damage="4 fire"', "use Drake Embers party")
    assert hit_points(lair) == [36, 38, 60]
    assert "TARGET is missing" in lair.refused("use Drake Embers")


def test_a_named_attack_does_not_displace_plain_numbers_that_differ(lair):
    lair.do("action Ada,Bo Dart attack=9 damage=1")
    assert lair.chance("attack Ada Drake") == "1/2"
    assert lair.chance("attack Bo Drake") == "4/5"
    assert lair.chance("attack Bo Drake with=Attack") == "7/20"


def test_a_save_falls_back_on_the_modifier_and_then_on_the_plain_save(lair):
    lair.do("ability Ada dex score=18 save=7", "ability Ada wis score=7")
    chances = [lair.chance(f"save Ada dc=11 ability={name}") for name in ("Dexterity", "wis", "con")]
    assert chances == ["17/20", "2/5", "11/20"]
    assert "no con save" in lair.do("save Ada dc=11 ability=con").text


def test_a_check_adds_a_skill_or_an_abilitys_modifier(lair):
    lair.do("ability Ada str score=14 save=9", "ability Ada climbing skill=5")
    chances = [lair.chance(f"check Ada {name} dc=11") for name in ("strength", "climbing", "luck")]
    assert chances == ["3/5", "3/4", "1/2"]
    assert lair.do("check Ada str dc=11 dice=9").fields == {"success": True, "total": 11}


def test_with_no_half_a_success_takes_nothing_and_no_damage_is_rolled_for_nobody(lair):
    lair.do("save party dc=10 damage=2d6 dice=10,9,3,4", "save party dc=10 damage=2d6 dice=20,20")
    assert hit_points(lair) == [40, 33, 60]


def test_damage_of_a_type_is_halved_ignored_or_doubled(lair):
    lair.do("resist Ada Fire how=vulnerable", "hurt all 7 type=FIRE", "hurt all 1 type=cold")
    assert hit_points(lair) == [25, 36, 59]


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("2d6+3", ["2d6+3"]),
        ("2d6 + 3 Slashing plus d6 fire damage", ["2d6 + 3 slashing", "d6 fire"]),
        ("d8 cold + 2 cold iron", ["d8 cold", "2 cold iron"]),
        ("7 (2d6) acid, d4[fire]", ["2d6 acid", "d4 fire"]),
        ("2d6 [fire] + d4 [cold]", ["2d6 fire", "d4 cold"]),
        ("{d8,d6}kh1 fire", ["{d8,d6}kh1 fire"]),
        ("2d6 + d4", ["2d6 + d4"]),
        ("none", []),
    ],
)
def test_damage_is_read_as_books_print_it(lair, typed, parts):
    lair.do(f'action Ada Zap damage="{typed}"')
    assert [str(part) for part in lair.table.roster()[0].actions[0].damage] == parts


@pytest.mark.parametrize("typed", ["fire", "d6,", "d6 fire, , d4", "d0 fire"])
def test_damage_that_cannot_be_read_is_refused(lair, typed):
    assert lair.refused(f'action Ada Zap damage="{typed}"').startswith("damage:")


def test_each_part_of_a_stat_block_can_be_erased(lair):
    lair.do("trait Drake Scales They shine.", "ability Drake dex score=12 save=3")
    lair.do(*(f"erase Drake {name}" for name in ("claw", "Scales", '"dex save"', "Dexterity", "fire")))
    drake = lair.table.roster()[2]
    assert drake.multiattack == ("Bite",)
    assert (drake.traits, drake.saves, drake.abilities, drake.immune) == ((), {}, {}, ())
    assert "No part of Drake's" in lair.refused("erase Drake claw")


def test_keep_and_show_carry_the_whole_block_and_a_copy_comes_rested(lair):
    lair.do("trait Drake Scales They shine.", "ability Drake dex score=12 save=3", "use Drake Roar")
    lair.do("keep Drake as=Wyrm", "add Wyrm")
    lair.reopen()
    keys = ("actions", "multiattack", "traits", "abilities", "saves", "immune")
    assert lair.fields("Wyrm", *keys) == lair.fields("Drake", *keys)
    assert lair.fields("Drake", "used") == {"roar": 1}
    assert lair.table.roster()[3].used == {}


def test_a_seat_uses_its_own_actions_and_types_only_its_own_dice(lair):
    lair.do('action Ada Frost dc=99 damage="d4 cold" uses=1', "invite Pat Ada", "grant Pat real-dice=yes")
    assert "not Pat's" in lair.refused("use Drake Roar", seat="Pat")
    assert "GM's to grant" in lair.refused("attack Ada Drake edge=advantage", seat="Pat")
    lair.do("attack Ada Drake with=Frost dice=3", seat="Pat")
    assert lair.fields("Drake", "hp") == 57
    assert "spent" in lair.refused("use Ada Frost Drake", seat="Pat")


def test_the_players_log_names_none_of_a_foes_actions_or_resistances(lair):
    lair.do("fight", "use Drake Breath party", "attack Drake Ada", "hurt Drake 3 type=fire", "next")
    log = " ".join(lair.do("show players").fields["state"]["log"])
    assert "Drake attacks Ada" in log
    assert not any(word in log for word in ("Breath", "Bite", "fire", "dex"))
