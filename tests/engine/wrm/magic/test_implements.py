import pytest

from tests.engine.wrm.magic.casters import Party


@pytest.fixture
def gm():
    with Party() as party:
        party.do("give Lys implement-3", "give Lys frostburn", "give Lys identify")
        yield party


def pools(gm):
    lys = gm.who("Lys")
    return lys.mana, lys.items["implement-3"].mana


def test_w42_each_point_stored_costs_two_and_an_odd_one_is_kept(gm):
    gm.do("charge Lys 2")
    assert pools(gm) == (8, 2)
    gm.refused("charge Lys 5")
    gm.do("set Lys mana=7", "charge Lys")
    assert pools(gm) == (1, 5)
    gm.refused("charge Lys")


def test_a_level_3_implement_holds_30_costs_60_to_fill_and_adds_3(gm):
    gm.do("set Lys max-mana=70 mana=70")
    gm.refused("charge Lys 31")
    gm.do("charge Lys")
    assert pools(gm) == (10, 30)
    gm.refused("charge Lys 1")
    assert gm.total("cast Lys identify dice=1") == 12


def test_w42_there_is_no_charging_in_a_fight_and_sleep_charges_nothing(gm):
    gm.do("charge Lys 1", "sleep", "ambush party")
    assert pools(gm) == (12, 1)
    gm.refused("charge Lys 1")


@pytest.mark.parametrize(
    ("spells", "fits"),
    [("firebolt", True), ("identify,frostburn", True), ("frostburn,sense-magic,telekinesis", True),
     ("identify,levitation", False), ("magic-step", False)],
)  # fmt: skip
def test_w43_circles_may_sum_to_the_level_and_storing_is_free(gm, spells, fits):
    for spell in spells.split(","):
        gm.casting(spell)
    (gm.do if fits else gm.refused)(f"store Lys {spells}")
    assert pools(gm) == (12, 0)


def test_only_known_spells_are_stored(gm):
    assert "book" in gm.refused("store Lys firebolt")


def test_w43_a_stored_spell_stays_until_it_is_replaced(gm):
    gm.do("charge Lys 6", "store Lys identify", *["cast Lys identify dice=1"] * 2, "store Lys frostburn")
    assert pools(gm) == (0, 2)
    gm.refused("cast Lys identify")


def test_w39_an_implement_casts_at_0_mana_but_cannot_burn(gm):
    gm.do("charge Lys 6", "store Lys identify")
    gm.refused("cast Lys identify burn=1")
    gm.do("cast Lys identify dice=1")
    assert pools(gm) == (0, 4)


def test_w40_the_implement_pays_spell_and_armor_on_success_and_the_caster_pays_burn(gm):
    gm.do("charge Lys 4", "store Lys identify", "give Lys leather", "cast Lys identify mod=-9 dice=1")
    assert pools(gm) == (4, 4)
    gm.do("cast Lys identify burn=2 dice=1")
    assert pools(gm) == (2, 1)


def test_w40_payment_is_never_split(gm):
    gm.do("charge Lys 1", "store Lys identify")
    gm.refused("cast Lys identify from=implement")
    gm.do("cast Lys identify dice=1")
    assert pools(gm) == (8, 1)
    gm.do("set Lys mana=1")
    gm.refused("cast Lys identify")


def test_w40_the_caster_may_pay_for_a_stored_spell(gm):
    gm.do("charge Lys 2", "store Lys identify", "cast Lys identify from=self dice=1")
    assert pools(gm) == (6, 2)


def test_w40_upkeep_is_personal(gm):
    gm.do("give Lys telekinesis", "charge Lys 4", "store Lys telekinesis")
    gm.do("cast Lys telekinesis sustain=yes dice=1", "wait 2min")
    assert pools(gm) == (2, 3)


def test_w41_the_bonus_needs_1_mana_before_the_cast(gm):
    assert gm.total("cast Lys identify dice=1") == 9
    gm.do("charge Lys 1", "store Lys frostburn")
    lines = ["cast Lys identify dice=1", "cast Lys frostburn Troll dice=1,1", "cast Lys identify dice=1"]
    assert [gm.total(line) for line in lines] == [12, 12, 9]


def test_w41_only_the_best_powered_implement_counts(gm):
    gm.do("give Lys implement-1", "charge Lys 1 in=implement-1")
    assert gm.total("cast Lys identify dice=1") == 10
    gm.do("charge Lys 1 in=implement-3")
    assert gm.total("cast Lys identify dice=1") == 12


def test_w41_an_implement_makes_no_die_explode(gm):
    gm.do("give Mira implement-2", "charge Mira 1")
    assert gm.total(gm.casting("sense-magic dice=6", "Mira")) == 11


def test_w42_an_implement_serves_only_its_owner(gm):
    gm.do("charge Lys 4", "store Lys identify", "pass Lys implement-3 Mira", "equip Mira implement-3")
    assert gm.total(gm.casting("identify dice=4", "Mira")) == 7
    assert gm.who("Mira").mana == 4
    for line in ("charge Mira 1", "store Mira identify", "fit Mira implement-3"):
        assert "owner" in gm.refused(line)
    gm.do("pass Mira implement-3 Lys", "equip Lys implement-3", "cast Lys identify dice=1")
    assert pools(gm) == (4, 2)
