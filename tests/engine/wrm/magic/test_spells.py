import pytest

from tests.engine.wrm.magic.casters import HOUR, MINUTE, Party, result_of


@pytest.fixture
def gm():
    with Party() as party:
        yield party


CIRCLES = {
    (1, 5): "frostburn healing-hand magic-light sense-magic telekinesis",
    (2, 7): "create-food-and-water healing-light identify levitation lightning-bolt magic-armor",
    (4, 9): "chain-lightning walk-on-air firebolt enchant-weapon stasis",
    (8, 13): "summon-earth-elemental magic-step use-moongate return-to-life summon-phantom-steed",
}
SPELLS = [(spell, *price) for price, spells in CIRCLES.items() for spell in spells.split()]
AIMED = {"frostburn", "lightning-bolt", "chain-lightning", "firebolt", "stasis", "return-to-life"}


def test_there_are_21_spells(gm):
    assert sorted(gm.session.context().content.spells) == sorted(spell for spell, *_ in SPELLS)
    assert len(SPELLS) == 21


@pytest.mark.parametrize(("spell", "mana", "dl"), SPELLS)
def test_w35_each_spell_has_the_cost_and_difficulty_of_its_circle(gm, spell, mana, dl):
    target = "Troll" if spell in AIMED else ""
    result = result_of(gm.cast(f"{spell} {target} dice=5,*"))
    assert (result.against, result.success, gm.who("Lys").mana) == (dl, True, 12 - mana)


@pytest.mark.parametrize(
    "spell",
    ["create-food-and-water", "levitation", "walk-on-air", "stasis Troll", "summon-earth-elemental",
     "use-moongate", "summon-phantom-steed"],
)  # fmt: skip
def test_w38_seven_spells_take_no_burn(gm, spell):
    assert "burn" in gm.refused(gm.casting(f"{spell} burn=1"))


@pytest.mark.parametrize(
    ("words", "damage"),
    [
        ("frostburn Troll dice=5,5", 3),
        ("frostburn Troll dice=5,1", 0),
        ("frostburn Troll burn=2 dice=5,1", 1),
        ("frostburn Troll dice=5,6,3", 7),
        ("lightning-bolt Troll dice=5,3", 5),
        ("lightning-bolt Troll burn=2 dice=5,3", 9),
        ("lightning-bolt Troll dice=6,1,3", 5),
        ("chain-lightning Troll burn=1 dice=5,3", 7),
        ("firebolt Troll dice=5,1,2,3", 6),
        ("firebolt Troll dice=5,6,1,6,2,3", 18),
    ],
)
def test_w17_w28_spell_damage_explodes_and_is_never_negative(gm, words, damage):
    gm.cast(words)
    assert gm.who("Troll").hp == 40 - damage


def test_frostburn_with_three_burns_is_4_mana_dl_8_and_d6_plus_1(gm):
    assert result_of(gm.cast("frostburn Troll burn=3 dice=5,4")).against == 8
    assert (gm.who("Lys").mana, gm.who("Troll").hp) == (8, 35)


def test_firebolt_with_two_burns_in_leather_is_9_mana_dl_11_and_3d6_plus_4(gm):
    gm.do("give Lys leather")
    assert result_of(gm.cast("firebolt Troll burn=2 dice=3,1,2,3")).against == 11
    assert (gm.who("Lys").mana, gm.who("Troll").hp) == (3, 30)


@pytest.mark.parametrize(
    ("words", "hp"),
    [
        ("healing-hand Mira dice=5,3", 4),
        ("healing-hand Mira dice=5,6", 7),
        ("healing-hand Mira burn=2 dice=5,3", 6),
        ("healing-light Mira dice=5,3", 4),
        ("healing-light Mira burn=2 dice=5,3", 8),
        ("healing-light Mira burn=3 dice=5,6", 10),
    ],
)
def test_w49_healing_does_not_explode_and_stops_at_the_maximum(gm, words, hp):
    gm.do("set Mira hp=1")
    gm.cast(words)
    assert gm.who("Mira").hp == hp


def test_w49_healing_light_has_one_target(gm):
    gm.refused(gm.casting("healing-light Mira,Lys"))


def test_w29_healing_raises_the_fallen_and_not_the_dead(gm):
    gm.do("hurt Mira,Troll 40")
    gm.cast("healing-hand Mira dice=5,3")
    gm.cast("healing-hand Troll dice=5,3")
    assert (gm.who("Mira").hp, gm.who("Troll").hp) == (3, 0)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("magic-light", "10 yards"),
        ("magic-light burn=1 into=beam", "15 yards"),
        ("sense-magic", "3 yards"),
        ("sense-magic burn=2", "5 yards"),
        ("telekinesis", "1 kg"),
        ("telekinesis burn=2", "3 kg"),
        ("identify", "learned: 1"),
        ("identify burn=2", "learned: 3"),
        ("magic-step", "10 yards"),
        ("magic-step burn=1", "20 yards"),
    ],
)
def test_the_log_gives_the_reach_of_a_spell(gm, words, said):
    assert said in gm.cast(f"{words} dice=6,1").text


@pytest.mark.parametrize(
    ("name", "seconds"),
    [("Magic Light", HOUR), ("Telekinesis", MINUTE), ("Levitation", 3 * MINUTE),
     ("Walk On Air", 3 * MINUTE), ("Use Moongate", 2 * MINUTE)],
)  # fmt: skip
def test_w47_w56_a_spell_lasts_its_time(gm, name, seconds):
    gm.cast(f"{name.lower().replace(' ', '-')} dice=5")
    assert gm.lasts("Lys", name, seconds)


def test_w47_each_burn_buys_one_trick_of_light(gm):
    gm.refused(gm.casting("magic-light burn=1 into=ball,beam"))
    text = gm.cast("magic-light burn=2 into=ball,colour dice=5").text
    assert ("ball" in text, "colour" in text, "beam" in text) == (True, True, False)


def test_w47_a_flash_lasts_a_round_blinds_for_a_plain_d6_and_cannot_be_sustained(gm):
    gm.refused(gm.casting("magic-light burn=1 into=flash sustain=yes"))
    gm.cast("magic-light Troll burn=1 into=flash dice=5,6")
    gm.refused("sustain Lys magic-light")
    assert gm.lasts("Lys", "Magic Light", 6)
    assert gm.lasts("Troll", "blinded", 30)


def test_one_blinded_by_a_flash_is_easier_to_hit_and_hits_less(gm):
    def numbers():
        return gm.fields("Troll", "defense"), gm.do("attack Troll Lys result=failure dice=1").fields["total"]

    defense, attack = numbers()
    gm.cast("magic-light Troll burn=1 into=flash dice=5,6")
    assert numbers() == (defense - 2, attack - 3)


def test_w48_sense_magic_is_instant_and_telekinesis_harms_nobody(gm):
    gm.cast("sense-magic dice=5")
    assert gm.effects("Lys") == []
    gm.refused(gm.casting("sense-magic sustain=yes"))
    gm.refused(gm.casting("telekinesis Troll"))


def test_create_food_and_water_makes_one_ration(gm):
    gm.cast("create-food-and-water dice=5")
    assert [(item.name, item.count) for item in gm.who("Lys").items.values()] == [("Day's ration", 1)]


def test_w50_a_bubble_of_8_breaks_on_20_and_passes_nothing_on(gm):
    gm.cast("magic-armor burn=1 dice=5")
    gm.do("hurt Lys 20")
    assert (gm.who("Lys").hp, gm.effects("Lys")) == (8, [])


@pytest.mark.parametrize(("burn", "points"), [(0, 4), (1, 8), (2, 12)])
def test_w50_a_bubble_has_no_duration_and_wears_down(gm, burn, points):
    gm.cast(f"magic-armor burn={burn} dice=5")
    gm.do("wait 3d", f"hurt Lys {points - 1}", "hurt Lys 1", "hurt Lys 3")
    assert gm.who("Lys").hp == 5


def test_w50_a_new_bubble_replaces_the_old_and_can_be_dismissed(gm):
    gm.cast("magic-armor burn=2 dice=5")
    gm.cast("magic-armor dice=5")
    gm.do("hurt Lys 4")
    assert gm.effects("Lys") == []
    gm.cast("magic-armor dice=5")
    gm.do("cure Lys magic-armor", "hurt Lys 1")
    assert gm.who("Lys").hp == 7


def test_w51_chain_lightning_gives_one_whole_roll_to_each_of_three(gm):
    gm.do("add Ogre hp=20", "add Imp hp=20")
    gm.refused(gm.casting("chain-lightning Troll,Ogre,Imp,Mira"))
    gm.cast("chain-lightning Troll,Ogre,Imp dice=5,4")
    assert [gm.who(name).hp for name in ("Troll", "Ogre", "Imp")] == [34, 14, 14]


def test_w51_a_target_named_twice_is_struck_once(gm):
    gm.cast("chain-lightning Troll,Troll dice=5,4")
    assert gm.who("Troll").hp == 34


def test_w52_firebolt_burns_friends_too_and_mixes_its_burns(gm):
    assert "5 yards" in gm.cast("firebolt Troll,Mira,Lys burn=2 into=damage,radius dice=5,1,1,2").text
    assert [gm.who(name).hp for name in ("Troll", "Mira", "Lys")] == [34, 4, 2]


@pytest.mark.parametrize(("burns", "bonus"), [([0], 2), ([1], 3), ([1, 0], 3), ([0, 1], 3), ([0, 0], 2)])
def test_w53_the_best_enchantment_adds_to_attack_and_damage(gm, burns, bonus):
    for burn in burns:
        gm.cast(f"enchant-weapon Mira burn={burn} dice=5")
    assert gm.total("attack Mira Troll dice=1,3") == 7 + bonus
    assert gm.who("Troll").hp == 37 - bonus


def test_w53_an_enchantment_is_on_one_weapon_and_ends_with_the_next_fight(gm):
    gm.cast("enchant-weapon Mira dice=5")
    gm.do("wait 2d", "ambush party")
    assert gm.total("attack Mira Troll dice=1,3") == 9
    assert gm.total("attack Mira Troll with=unarmed dice=1") == 5
    gm.do("end")
    assert gm.total("attack Mira Troll dice=1") == 7


def test_w53_an_enchantment_goes_with_the_weapon_to_its_next_wielder(gm):
    gm.cast("enchant-weapon Mira dice=5")
    gm.do("pass Mira sword Lys", "equip Lys sword")
    assert gm.total("attack Lys Troll dice=1") == 1 + 2 + 2


@pytest.mark.parametrize(("dice", "hours"), [("5", 1), ("6,1", 2), ("6,6,2", 3)])
def test_w18_stasis_lasts_an_hour_and_one_more_for_each_explosion(gm, dice, hours):
    gm.cast(f"stasis Troll dice={dice}")
    assert gm.lasts("Troll", "Stasis", hours * HOUR)


def test_w54_one_in_stasis_neither_acts_nor_is_harmed(gm):
    gm.cast("stasis Troll dice=5")
    for line in ("attack Troll Mira", "attack Mira Troll", gm.casting("frostburn Troll")):
        assert "stasis" in gm.refused(line)
    gm.cast("firebolt Troll,Mira dice=5,1,1,1")
    assert (gm.who("Troll").hp, gm.who("Mira").hp) == (40, 7)


def test_w54_stasis_stops_the_timers_of_its_target(gm):
    gm.do("effect Mira prone for=10min")
    gm.cast("stasis Mira dice=5")
    assert gm.lasts("Mira", "prone", HOUR + 10 * MINUTE)


def test_w54_stasis_holds_back_recurring_damage(gm):
    gm.do("effect Mira burning hurts=1 every=10min")
    gm.cast("stasis Mira dice=5")
    gm.do("wait 69min")
    assert gm.who("Mira").hp == 10
    gm.do("wait 1min")
    assert gm.who("Mira").hp == 9


def test_w55_a_caster_keeps_one_elemental_until_it_is_dismissed_or_destroyed(gm):
    gm.cast("summon-earth-elemental dice=5")
    assert gm.fields("Earth Elemental", "hp", "defense", "side") == (40, 10, "party")
    gm.do("rest 3")
    assert "only one" in gm.refused("cast Lys summon-earth-elemental")
    gm.do("cure Earth summon-earth-elemental")
    assert gm.names() == ["Lys", "Mira", "Troll"]
    gm.do("cast Lys summon-earth-elemental dice=5", "hurt Earth 40", "sleep")
    assert gm.names() == ["Lys", "Mira", "Troll"]
    assert gm.cast("summon-earth-elemental dice=5").fields["success"]


def test_w6_an_elemental_joins_the_fight_on_the_side_of_its_caster(gm):
    gm.do("ambush party")
    gm.cast("summon-earth-elemental dice=5")
    assert gm.who("Earth Elemental").init == gm.who("Lys").init
    gm.do("attack Earth Troll with=all dice=1,1,2,1,3,4")
    assert gm.who("Troll").hp == 40 - 5 - 9


def test_w56_a_moongate_opens_once_in_6_hours_and_cannot_be_held(gm):
    gm.do("set Lys max-mana=40 mana=40")
    gm.refused(gm.casting("use-moongate sustain=yes"))
    gm.do("cast Lys use-moongate gate=North dice=1", "cast Lys use-moongate gate=North dice=5", "wait 359min")
    gm.refused("cast Lys use-moongate gate=North")
    gm.do("cast Lys use-moongate gate=South dice=5", "wait 1min", "cast Lys use-moongate gate=North dice=5")
    assert gm.who("Lys").mana == 16


@pytest.mark.parametrize(("burn", "hp"), [(0, 2), (1, 4), (2, 6)])
def test_w57_return_to_life_gives_2_and_2_more_a_burn(gm, burn, hp):
    gm.do("set Lys max-mana=16 mana=16", "hurt Mira 10", "die Mira", "wait 1h")
    gm.cast(f"return-to-life Mira burn={burn} dice=6,1")
    assert gm.fields("Mira", "hp", "dead") == (hp, False)


def test_w57_after_an_hour_the_body_is_warm_only_if_the_gm_says_so(gm):
    gm.do("hurt Mira 10", "die Mira", "wait 61min")
    assert "warm" in gm.refused(gm.casting("return-to-life Mira"))
    gm.cast("return-to-life Mira dice=5 force=yes")
    assert gm.who("Mira").hp == 2


def test_w6_the_steed_is_a_horse_for_24_hours_and_cannot_be_sustained(gm):
    gm.refused(gm.casting("summon-phantom-steed sustain=yes"))
    gm.do("cast Lys summon-phantom-steed dice=5", "wait 1439min")
    assert gm.fields("Phantom Steed", "hp", "defense", "side") == (12, 9, "party")
    gm.do("wait 1min")
    assert "Phantom Steed" not in gm.names()


def test_w34_a_spell_says_whom_it_missed(gm):
    gm.do("option spell-attacks=yes", "add Imp defense=13", "set Lys max-mana=20 mana=20")
    text = gm.cast("chain-lightning Troll,Imp dice=2,1").text
    assert "Imp is untouched: missed." in text
    assert "Troll is untouched" not in text
    assert "Imp is untouched" in gm.cast("lightning-bolt Imp dice=2").text
