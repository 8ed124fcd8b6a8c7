import pytest

from engine.wrm.checks.hints import fate_hints
from tests.engine.wrm.magic.casters import Party


@pytest.fixture
def gm():
    with Party() as party:
        yield party


GOBLIN = "pc Gob warrior=4 rogue=3 mage=3 skills=swords,thievery,lore talent=hunter race=goblin buy=sword"


def outcome(reply):
    return reply.fields["success"], reply.fields["total"]


def hints(gm):
    return fate_hints(gm.table, gm.session.context())


def hinted(gm):
    return gm.hinted_lines()


def test_w10_fate_comes_only_by_award_and_has_no_maximum(gm):
    gm.do("fate Mira detail I know the guard", "rest 7")
    assert gm.who("Mira").fate == 2
    gm.do("award party 9")
    assert (gm.who("Mira").fate, gm.who("Lys").fate) == (11, 11)


@pytest.mark.parametrize("way", ["plus", "reroll", "ignore", "detail"])
def test_every_way_needs_a_point(gm, way):
    gm.do("set Mira fate=0", "attack Mira Troll dice=1", "hurt Mira 10")
    assert "no Fate" in gm.refused(f"fate Mira {way}")


@pytest.mark.parametrize(("die", "success"), [(4, True), (3, False)])
def test_w23_a_point_adds_2_after_the_roll(gm, die, success):
    gm.refused("fate Mira plus")
    assert outcome(gm.do(f"check Mira rogue dl=9 dice={die}", "fate Mira plus")) == (success, die + 5)
    assert gm.who("Mira").fate == 2


def test_w23_the_2_is_for_checks_and_not_for_damage(gm):
    gm.do("attack Mira Troll dice=3,4")
    gm.refused("fate Mira plus on=damage")


@pytest.mark.parametrize(
    "ways", [("plus", "plus"), ("plus", "reroll"), ("reroll", "plus"), ("reroll", "reroll")]
)
def test_w23_one_point_a_roll_even_after_a_reopen(gm, ways):
    gm.do("check Mira rogue dl=13 dice=1", f"fate Mira {ways[0]}")
    gm.reopen()
    assert "one point" in gm.refused(f"fate Mira {ways[1]}")


def test_w23_a_reroll_replaces_the_die_with_its_explosions_and_stands(gm):
    gm.do("attack Mira Troll dice=6,6,2,5")
    assert outcome(gm.do("fate Mira reroll dice=1")) == (False, 7)
    assert gm.who("Troll").hp == 40


def test_w23_a_rerolled_die_explodes_and_the_damage_die_is_kept(gm):
    gm.do("attack Mira Troll dice=3,4")
    assert outcome(gm.do("fate Mira reroll dice=6,2")) == (True, 14)
    assert gm.who("Troll").hp == 40 - 4 - 1


def test_w23_a_reroll_leaves_the_die_of_the_rival(gm):
    gm.do("check Mira rogue versus=Lys dice=1,5")
    assert outcome(gm.do("fate Mira reroll dice=4")) == (True, 7)


def test_w23_the_passive_side_of_an_opposed_check_may_spend_on_its_own_die(gm):
    gm.do("check Mira rogue versus=Lys dice=4,4")
    assert outcome(gm.do("fate Lys plus")) == (False, 7)


def test_w23_damage_and_healing_dice_can_be_rerolled(gm):
    gm.do("attack Mira Troll dice=3,1", "fate Mira reroll on=damage dice=6,2", "set Mira hp=1")
    gm.cast("healing-hand Mira dice=5,1")
    gm.do("fate Lys reroll on=healing dice=6")
    assert (gm.who("Troll").hp, gm.who("Mira").hp, gm.who("Lys").mana) == (32, 7, 11)


def test_w23_of_several_damage_dice_one_is_rerolled(gm):
    gm.cast("firebolt Troll dice=5,6,1,2,4")
    gm.do("fate Lys reroll on=damage dice=5")
    assert gm.who("Troll").hp == 40 - 7 - 4 - 5


def test_w23_the_attack_and_its_damage_are_two_rolls(gm):
    gm.do("attack Mira Troll dice=1")
    gm.refused("fate Mira reroll on=damage")
    gm.do("fate Mira plus dice=1", "fate Mira reroll on=damage dice=5")
    assert (gm.who("Troll").hp, gm.who("Mira").fate) == (35, 1)
    gm.refused("fate Mira reroll on=damage")


def test_a_cast_turned_by_fate_is_paid_for_and_works(gm):
    gm.cast("summon-earth-elemental dice=3")
    gm.do("fate Lys plus")
    assert (gm.fields("Lys", "mana", "fate"), gm.who("Earth Elemental").hp) == ((4, 1), 40)


def test_a_ritual_turned_by_fate_takes_its_time_once(gm):
    start = gm.table.clock
    gm.cast("magic-step ritual=1h dice=2")
    assert outcome(gm.do("fate Lys plus")) == (True, 12)
    assert gm.table.clock - start == 3600


def test_no_point_is_spent_on_an_outcome_that_the_gm_ruled(gm):
    gm.do("check Mira rogue dl=9 result=failure dice=5")
    assert hinted(gm) == []
    gm.refused("fate Mira plus")


def test_w22_a_blow_that_would_fell_is_cancelled_whole(gm):
    gm.do("attack Troll Mira dice=5,6,3")
    gm.refused("fate Mira ignore")
    gm.do("attack Troll Mira dice=5,4", "fate Mira ignore")
    assert gm.fields("Mira", "hp", "fate") == (1, 2)
    gm.refused("fate Mira ignore")


def test_w22_an_ignored_bite_brings_no_poison(gm):
    gm.do("add giant-spider", "set Mira hp=1", "attack Giant Mira dice=5,4,1", "fate Mira ignore")
    assert (gm.who("Mira").hp, gm.effects("Mira")) == (1, [])


def test_w22_the_attacks_after_an_ignored_one_are_still_made(gm):
    gm.do("add Ogre attack=3 damage=d6 attacks=2", "attack Ogre Mira with=all dice=5,6,5")
    gm.do("fate Mira ignore dice=5,2")
    assert gm.who("Mira").hp == 8


def test_w22_the_price_of_blood_magic_is_no_attack(gm):
    gm.do("advance Lys talent blood-mage")
    gm.cast("magic-step blood=8 dice=5")
    gm.refused("fate Lys ignore")
    assert hinted(gm) == []


@pytest.mark.parametrize(("first", "second"), [("Lys", "Mira"), ("Mira", "Lys")])
def test_w22_each_victim_of_one_blast_ignores_it_alone(gm, first, second):
    gm.cast("firebolt Troll,Mira,Lys dice=5,4,4,4")
    assert sorted(hinted(gm)) == ["fate Lys ignore", "fate Mira ignore"]
    gm.do(f"fate {first} ignore")
    assert (gm.who(second).hp, hinted(gm)) == (0, [f"fate {second} ignore"])
    gm.do(f"fate {second} ignore")
    assert [gm.fields(name, "hp", "fate") for name in gm.names()] == [(8, 1), (10, 2), (28, 0)]


@pytest.mark.parametrize("reopening", [False, True])
@pytest.mark.parametrize("order", [1, -1])
def test_two_characters_amend_their_rolls_in_either_order(gm, order, reopening):
    gm.do("ambush party", "attack Mira Troll dice=1")
    gm.cast("firebolt Troll burn=1 dice=1")
    for line in ["fate Mira plus dice=5", "fate Lys reroll dice=2,1,2,3"][::order]:
        if reopening:
            gm.reopen()
        gm.do(line)
    assert (gm.who("Troll").hp, gm.who("Mira").fate, gm.fields("Lys", "fate", "mana")) == (27, 2, (1, 6))


@pytest.mark.parametrize("order", [1, -1])
def test_two_characters_amend_one_group_check_in_either_order(gm, order):
    gm.do("check Lys,Mira rogue dl=7 dice=3,1")
    reply = gm.do(*["fate Lys plus", "fate Mira reroll dice=5"][::order])
    assert [event.result.throw.total for event in reply.events if getattr(event, "result", None)] == [7, 8]
    assert (gm.who("Lys").fate, gm.who("Mira").fate) == (1, 2)


def test_later_commands_are_carried_along_on_their_own_dice(gm):
    gm.do("ambush party", "attack Mira Troll dice=1", "hurt Troll 2d6", "attack Troll Lys dice=5,3")
    gm.do("give Lys rope", "award Mira", "fate Lys detail a ladder", "next")
    before = gm.table
    gm.do("fate Mira plus dice=5")
    troll = before.characters[gm.who("Troll").id]
    mira = before.characters[gm.who("Mira").id]
    assert gm.table == before.put(troll.but(hp=troll.hp - 5)).put(mira.but(fate=3))


def test_a_command_undone_is_not_carried_along(gm):
    gm.do("attack Mira Troll dice=1", "hurt Troll 9", "undo", "fate Mira plus dice=5")
    assert gm.who("Troll").hp == 35


def test_a_point_is_one_entry_to_undo_and_may_then_be_spent_another_way(gm):
    gm.do("attack Mira Troll dice=1", "hurt Lys 2")
    before = gm.table
    gm.do("fate Mira plus dice=5")
    after = gm.table
    gm.do("undo")
    assert gm.table == before
    gm.reopen()
    gm.do("redo")
    assert gm.table == after
    gm.do("undo", "fate Mira reroll dice=4,2")
    assert (gm.who("Troll").hp, gm.who("Mira").fate, gm.who("Lys").hp) == (38, 2, 6)


@pytest.mark.parametrize(
    ("line", "hp"), [("fate Mara reroll dice=4", 39), ("fate Mara reroll on=damage dice=5", 35)]
)
def test_a_new_name_does_not_lose_the_roll(gm, line, hp):
    gm.do("attack Mira Troll dice=3,1", "rename Mira Mara", line)
    assert gm.who("Troll").hp == hp


@pytest.mark.parametrize(
    ("line", "total"), [("plus dice=5", 9), ("reroll dice=4,5", 10), ("reroll dice==11,5", 11)]
)
def test_a_called_total_is_amended_like_a_die(gm, line, total):
    gm.do("attack Mira Troll total=7")
    assert outcome(gm.do(f"fate Mira {line}")) == (True, total)
    assert gm.who("Troll").hp == 35


def test_called_totals_are_carried_along(gm):
    gm.do("attack Mira Troll dice=1", "attack Troll Lys dice==8,=3", "fate Mira plus dice=5")
    assert (gm.who("Troll").hp, gm.who("Lys").hp) == (35, 5)


def test_it_is_refused_where_a_later_command_could_not_have_happened(gm):
    gm.do("set Troll hp=3", "attack Mira Troll dice=1", "attack Troll Lys dice=5,3")
    assert "attack Troll Lys" in gm.refused("fate Mira plus dice=5")
    gm.do("undo", "fate Mira plus dice=5")
    assert gm.fields("Troll", "dead")


@pytest.mark.parametrize(("first", "later", "line"), [(1, "1", "plus"), (3, "1,4", "reroll dice=1")])
def test_it_is_refused_where_a_later_command_would_need_other_dice(gm, first, later, line):
    gm.cast(f"enchant-weapon Mira burn=2 dice={first}")
    gm.do(f"attack Mira Troll dice={later}")
    assert "dice" in gm.refused(f"fate Lys {line}")


@pytest.mark.parametrize(
    "lines",
    [["wait 1min"], ["sleep"], ["rest 7"], ["meditate Lys 8h"], ["ambush foes"]],
    ids=lambda lines: lines[0],
)
def test_the_chance_passes_when_the_story_moves_on(gm, lines):
    gm.do("check Mira rogue dl=9 dice=4", *lines)
    gm.refused("fate Mira plus")
    assert hinted(gm) == []


def test_the_chance_passes_with_the_round(gm):
    gm.do("ambush party", "attack Mira Troll dice=1")
    while gm.table.fight.round == 1:
        assert hinted(gm) == ["fate Mira plus"]
        gm.do("next")
    gm.refused("fate Mira plus")


def test_a_lucky_devil_rerolls_for_nothing_once_in_a_scene_or_fight(gm):
    gm.do(GOBLIN, "check Gob,Mira rogue dl=9 dice=1,1")
    gm.refused("lucky Mira")
    assert gm.do("lucky Gob dice=6").fields["total"] == 9
    for fresh in ("scene", "ambush party"):
        gm.do("check Gob rogue dl=9 dice=1")
        gm.refused("lucky Gob")
        assert outcome(gm.do(fresh, "check Gob rogue dl=9 dice=5", "lucky Gob dice=2")) == (False, 5)
    assert gm.who("Gob").fate == 3


def test_a_lucky_reroll_is_no_point_so_fate_may_follow_and_is_hinted(gm):
    gm.do(GOBLIN, "check Gob rogue dl=9 dice=1", "lucky Gob dice=4")
    offered = hinted(gm)
    assert outcome(gm.do("fate Gob plus")) == (True, 9)
    assert offered == ["fate Gob plus"]


@pytest.mark.parametrize(
    ("line", "way", "said"),
    [
        ("check Mira rogue dl=9 dice=4", "plus", "by 2"),
        ("check Mira rogue dl=9 total=8", "plus", "by 1"),
        ("check Mira rogue dl=9 dice=3", "reroll", "17%"),
        ("check Mira rogue dl=13 skill=thievery dice=1", "reroll", "14%"),
        ("check Mira rogue versus=Lys dice=1,5", "reroll", "50%"),
        ("attack Troll Mira dice=5,6,4", "ignore", "blow"),
    ],
)
def test_a_hint_says_what_a_point_would_change_and_its_line_spends_it(gm, line, way, said):
    gm.do(line)
    (hint,) = hints(gm)
    assert said in hint.title
    assert gm.hinted_lines() == [f"fate Mira {way}"]
    gm.do(*gm.hinted_lines())
    assert (gm.who("Mira").fate, hinted(gm)) == (2, [])


@pytest.mark.parametrize(
    "lines",
    [["note nothing yet"], ["check Mira rogue dl=9 dice=6"], ["check Mira rogue dl=13 dice=1"],
     ["set Mira fate=0", "check Mira rogue dl=9 dice=5"], ["attack Troll Mira dice=5,4"],
     ["attack Troll Mira dice=1"], ["check Mira rogue dl=9 dice=5", "undo"]],
)  # fmt: skip
def test_there_is_no_hint_where_a_point_would_change_nothing(gm, lines):
    gm.do(*lines)
    assert hinted(gm) == []


@pytest.mark.parametrize(("race", "said"), [("elf", "75%"), ("dwarf", "25%")])
def test_a_hint_knows_the_chance_of_two_dice(gm, race, said):
    gm.do(f"pc Ana warrior=4 rogue=3 mage=3 skills=thaumaturgy,lore,axes talent=hunter race={race}")
    gm.cast("identify dl-mod=2 dice=1,1", "Ana")
    assert said in hints(gm)[0].title


def test_a_free_reroll_is_hinted_before_a_paid_one(gm):
    gm.do(GOBLIN, "check Gob rogue dl=9 dice=1")
    assert hinted(gm) == ["lucky Gob"]
