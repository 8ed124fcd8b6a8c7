import pytest

from tests.engine.wrm.magic.casters import MINUTE, Party, result_of


@pytest.fixture
def gm():
    with Party() as party:
        yield party


def test_w32_a_cast_is_d6_plus_mage_and_thaumaturgy_adds_2_and_explodes(gm):
    assert gm.total(gm.casting("sense-magic dice=6,6,2")) == 22
    assert gm.total(gm.casting("sense-magic dice=6", "Mira")) == 9


def test_a_spell_must_be_in_the_book_and_needs_mage_1(gm):
    assert "book" in gm.refused("cast Lys sense-magic")
    gm.do("give Lys sense-magic", "set Lys mage=0")
    assert "Mage 1" in gm.refused("cast Lys sense-magic")


def test_the_fallen_cannot_cast(gm):
    gm.do("give Lys healing-hand", "hurt Lys 8")
    gm.refused("cast Lys healing-hand")


def test_w33_a_failed_cast_costs_nothing_not_even_burn_or_armor(gm):
    gm.do("give Lys leather")
    assert not gm.cast("firebolt Troll burn=2 dice=2").fields["success"]
    assert (gm.who("Lys").mana, gm.who("Troll").hp) == (12, 40)


def test_w33_the_whole_cost_must_be_there_before_the_roll(gm):
    gm.do("give Lys leather", "set Lys mana=8")
    assert "9 mana" in gm.refused(gm.casting("firebolt Troll burn=2 dice=1"))
    gm.do("set Lys mana=9", "cast Lys firebolt Troll burn=2 dice=3,1,1,1")
    assert gm.who("Lys").mana == 0


def test_w33_a_failed_cast_uses_the_turn(gm):
    gm.do("ambush party")
    gm.cast("magic-step dice=1")
    gm.do("attack Mira Troll dice=1", "next")
    assert gm.table.actor.name == "Troll"


def test_w34_an_attack_spell_ignores_defense(gm):
    gm.do("set Troll defense=30")
    gm.cast("lightning-bolt Troll dice=1,1")
    assert gm.who("Troll").hp == 37


@pytest.mark.parametrize(("die", "mana", "hp"), [("1", 12, 40), ("2", 7, 40), ("3", 7, 40), ("4,1", 7, 31)])
def test_w34_option_the_difficulty_spends_the_mana_and_defense_hits(gm, die, mana, hp):
    gm.do("option spell-attacks=yes", "set Troll defense=12")
    gm.cast(f"lightning-bolt Troll burn=3 dice={die}")
    assert (gm.who("Lys").mana, gm.who("Troll").hp) == (mana, hp)


@pytest.mark.parametrize(
    ("spell", "hits"),
    [("frostburn", False), ("chain-lightning", False), ("stasis", False), ("firebolt", True)],
)
def test_w34_option_covers_touches_and_lightning_and_not_firebolt(gm, spell, hits):
    gm.do("option spell-attacks=yes", "set Troll defense=14")
    assert gm.cast(f"{spell} Troll dice=5,*").fields["success"] is hits
    assert gm.who("Lys").mana < 12


def test_w34_option_one_roll_of_chain_lightning_meets_each_defense(gm):
    gm.do("option spell-attacks=yes", "add Ogre hp=20 defense=12")
    gm.cast("chain-lightning Troll,Ogre dice=3,4")
    assert (gm.who("Troll").hp, gm.who("Ogre").hp) == (34, 20)


def test_w54_option_a_willing_target_of_stasis_needs_only_the_difficulty(gm):
    gm.do("option spell-attacks=yes", "set Mira defense=20")
    gm.cast("stasis Mira dice=1")
    assert gm.effects("Mira") == ["Stasis"]


def test_w36_circles_are_not_gated_by_mage(gm):
    gm.do("set Lys mage=1")
    assert gm.cast("magic-step dice=6,4").fields["success"]


@pytest.mark.parametrize(
    ("spell", "mana", "dl"),
    [
        ("sense-magic", 1 + 2, 7),
        ("identify", 2 + 2, 9),
        ("enchant-weapon", 4 + 4, 11),
        ("magic-step", 8 + 8, 15),
    ],
)
def test_w13_w37_burn_is_half_rounded_up_a_level_and_armor_and_shield_are_paid_once(gm, spell, mana, dl):
    gm.do("set Lys max-mana=30 mana=30", "give Lys leather", "give Lys small-shield")
    assert result_of(gm.cast(f"{spell} burn=2 dice=6,1")).against == dl
    assert gm.who("Lys").mana == 30 - mana - 3


def test_w38_only_mana_limits_burn(gm):
    gm.refused(gm.casting("sense-magic burn=12"))
    assert result_of(gm.cast("sense-magic burn=11 dice=6,2")).against == 16
    assert gm.who("Lys").mana == 0


def test_golem_armor_bars_casting(gm):
    gm.do("give Lys golem-armor")
    gm.refused(gm.casting("sense-magic"))


@pytest.mark.parametrize(("time", "mana"), [("59min", 0), ("1h", 3), ("119min", 3), ("2h", 6), ("5h", 6)])
def test_w44_meditation_gives_mage_for_each_whole_hour_up_to_the_maximum(gm, time, mana):
    gm.do("set Mira mana=0", f"meditate Mira {time}")
    assert gm.who("Mira").mana == mana


def test_w44_several_meditate_in_the_same_hour_and_nobody_in_a_fight(gm):
    start = gm.table.clock
    gm.do("set Mira mana=0", "set Lys mana=0", "meditate Lys,Mira 1h", "ambush party")
    assert (gm.who("Lys").mana, gm.who("Mira").mana, gm.table.clock - start) == (6, 3, 60 * MINUTE)
    gm.refused("meditate Lys 1h")


@pytest.mark.parametrize(("line", "mana"), [("sleep", 12), ("rest", 12), ("wait 8h", 1)])
def test_sleep_refills_mana_and_waiting_does_not(gm, line, mana):
    gm.do("set Lys mana=1", line)
    assert gm.who("Lys").mana == mana


def test_w45_upkeep_and_the_penalty_begin_when_the_duration_ends_without_armor_penalty(gm):
    gm.do("give Lys leather")
    gm.cast("levitation sustain=yes dice=5")
    for time, mana, total in [("179s", 9, 7), ("1s", 8, 6), ("59s", 8, 6), ("1s", 7, 6)]:
        gm.do(f"wait {time}")
        assert (gm.who("Lys").mana, gm.total("check Lys mage dl=5 dice=1")) == (mana, total)


@pytest.mark.parametrize(
    ("spell", "time", "mana"),
    [("magic-light", "2h", 9), ("telekinesis", "2min", 9), ("walk-on-air", "4min", 6)],
)
def test_w45_each_spell_has_its_own_period_of_upkeep(gm, spell, time, mana):
    gm.cast(f"{spell} dice=5")
    gm.do(f"sustain Lys {spell}", f"wait {time}")
    assert gm.who("Lys").mana == mana


def test_w45_each_sustained_spell_takes_1_off_checks_attacks_and_casts(gm):
    gm.cast("levitation sustain=yes dice=5")
    gm.cast("telekinesis sustain=yes dice=5")
    gm.do("wait 3min", "give Lys sense-magic")
    lines = ["check Lys mage dl=5", "attack Lys Troll", "cast Lys sense-magic"]
    assert [gm.total(f"{line} dice=1") for line in lines] == [5, 1, 7]


def test_w45_a_spell_ends_when_the_next_period_cannot_be_paid(gm):
    gm.do("set Lys mana=3")
    gm.cast("telekinesis sustain=yes dice=5")
    assert gm.lasts("Lys", "Telekinesis", 3 * MINUTE)
    assert gm.who("Lys").mana == 0


def test_w45_a_spell_let_go_runs_out_the_period_paid_for(gm):
    gm.cast("telekinesis sustain=yes dice=5")
    gm.do("wait 1min", "sustain Lys telekinesis no")
    assert gm.lasts("Lys", "Telekinesis", MINUTE)
    assert gm.who("Lys").mana == 10


@pytest.mark.parametrize("line", ["sleep", "rest", "hurt Lys 8", "set Lys hp=0"])
def test_w45_sustaining_ends_on_sleep_or_at_0_hit_points(gm, line):
    gm.cast("magic-light sustain=yes dice=5")
    gm.do("wait 1h", line)
    assert gm.effects("Lys") == []


@pytest.mark.parametrize(
    ("spell", "time", "minutes", "dl"),
    [("sense-magic", "1min", 1, 4), ("identify", "5min", 5, 6), ("identify", "9min", 9, 6),
     ("identify", "10min", 10, 5), ("identify", "20min", 20, 4), ("enchant-weapon", "15min", 15, 8),
     ("magic-step", "1h", 60, 12), ("magic-step", "2h", 120, 11)],
)  # fmt: skip
def test_a_ritual_takes_its_time_and_1_off_the_difficulty_for_each_doubling(gm, spell, time, minutes, dl):
    start = gm.table.clock
    assert result_of(gm.cast(f"{spell} ritual={time} dice=1")).against == dl
    assert gm.table.clock - start == minutes * MINUTE


def test_a_ritual_has_a_least_time_and_a_most_participants(gm):
    gm.refused(gm.casting("identify ritual=4min"))
    gm.refused("cast Lys identify helpers=Mira")
    gm.do("add Imp side=party")
    gm.refused(gm.casting("sense-magic ritual=1min helpers=Mira,Imp,Troll"))
    assert gm.cast("sense-magic ritual=1min helpers=Mira,Imp dice=1").fields["success"]


def test_a_ritual_pools_mana_for_the_same_cost_and_may_burn(gm):
    gm.do("set Lys mana=7")
    gm.refused(gm.casting("magic-step burn=1 ritual=1h"))
    gm.cast("magic-step burn=1 ritual=1h helpers=Mira dice=5")
    assert (gm.who("Lys").mana, gm.who("Mira").mana) == (0, 1)


@pytest.mark.parametrize(("blood", "hp", "mana"), [(1, 7, 9), (4, 4, 12)])
def test_a_blood_mage_pays_any_part_in_hit_points(gm, blood, hp, mana):
    assert "Blood Mage" in gm.refused(gm.casting("walk-on-air blood=1"))
    gm.do("advance Lys talent blood-mage", f"cast Lys walk-on-air blood={blood} dice=1")
    assert gm.fields("Lys", "hp", "mana") == (hp, mana)


def test_blood_is_paid_only_on_success_up_to_the_cost_and_past_all_protection(gm):
    gm.do("advance Lys talent blood-mage", "advance Lys talent tough-as-nails")
    gm.cast("magic-armor dice=5")
    gm.refused(gm.casting("sense-magic blood=2"))
    gm.cast("magic-step blood=3 dice=1")
    assert gm.who("Lys").hp == 8
    gm.cast("magic-step blood=3 dice=5")
    assert (gm.who("Lys").hp, gm.who("Lys").mana, gm.effects("Lys")) == (5, 5, ["Magic Armor"])


def test_a_blood_mage_draws_on_the_helpers_in_a_ritual(gm):
    gm.do("advance Lys talent blood-mage", "set Lys hp=3")
    gm.refused(gm.casting("magic-step blood=8"))
    gm.cast("magic-step blood=8 ritual=1h helpers=Mira dice=5")
    assert (gm.who("Lys").hp, gm.who("Mira").hp, gm.who("Lys").mana) == (1, 4, 12)


def test_a_channeller_adds_mage_to_damage_once_in_a_fight(gm):
    gm.refused(gm.casting("lightning-bolt Troll surge=yes"))
    gm.do("advance Lys talent channeller", "ambush party")
    gm.refused(gm.casting("sense-magic surge=yes"))
    gm.cast("lightning-bolt Troll surge=yes burn=3 dice=1")
    gm.cast("lightning-bolt Troll surge=yes dice=1,1")
    assert gm.who("Troll").hp == 31
    gm.refused("cast Lys lightning-bolt Troll surge=yes")
    gm.do("end", "ambush party", "cast Lys lightning-bolt Troll surge=yes dice=1,1")
    assert gm.who("Troll").hp == 22


@pytest.mark.parametrize(
    ("armor", "times", "mana"),
    [("chain-mail", 0, 5), ("chain-mail", 1, 3), ("chain-mail", 2, 1), ("leather", 1, 1)],
)
def test_armored_caster_takes_2_off_the_penalty_each_time_down_to_0(gm, armor, times, mana):
    gm.do(f"give Lys {armor}", *["advance Lys talent armored-caster"] * times)
    gm.cast("sense-magic dice=5")
    assert gm.who("Lys").mana == 12 - mana


def test_no_talent_for_magic_keeps_the_worse_die_and_doubles_the_spell_but_not_the_armor(gm):
    gm.do("pc Dur warrior=2 rogue=2 mage=6 skills=thaumaturgy,lore,axes talent=hunter race=dwarf buy=leather")
    assert gm.total(gm.casting("identify dice=6,2", "Dur")) == 10
    assert gm.who("Dur").mana == 12 - 4 - 1
    assert gm.total("cast Dur identify dice=6,6,3") == 17
    assert gm.total("check Dur mage dl=5 dice=4") == 10


def test_w46_a_scholar_needs_spellcaster_for_circle_1_and_advanced_for_the_rest(gm):
    gm.do("give Lys sense-magic", "give Lys identify", "option scholar=yes")
    assert "Spellcaster" in gm.refused("cast Lys sense-magic")
    for talent in ("advanced-spellcaster", "blood-mage", "channeller", "armored-caster"):
        assert "Spellcaster" in gm.refused(f"advance Lys talent {talent}")
    assert "Scholar 6" in gm.do("advance Lys talent spellcaster", "cast Lys sense-magic dice=1").text
    assert "Advanced" in gm.refused("cast Lys identify")
    gm.do("advance Lys talent advanced-spellcaster", "cast Lys identify dice=1", "set Lys mage=0")
    assert "Scholar 1" in gm.refused("cast Lys sense-magic")


def test_w46_a_new_scholar_has_the_usual_mana_and_cannot_start_advanced(gm):
    line = "pc Ana warrior=3 rogue=3 scholar=4 skills=lore,swords,bows talent="
    gm.refused(f"{line}spellcaster")
    gm.do("option scholar=yes")
    gm.refused(f"{line}advanced-spellcaster")
    gm.refused(f"{line}spellcaster buy=identify")
    gm.do(f"{line}spellcaster buy=frostburn")
    assert gm.who("Ana").mana == 8


def test_without_magic_nobody_casts_buys_a_spell_or_takes_a_magical_talent(gm):
    gm.do("give Lys sense-magic", "add Priest", "option no-magic=yes scholar=yes")
    lines = ["cast Lys sense-magic", "cast Priest healing-hand", "buy Lys frostburn"]
    for line in (*lines, "advance Lys talent spellcaster", "advance Lys talent blood-mage"):
        assert "without magic" in gm.refused(line)
