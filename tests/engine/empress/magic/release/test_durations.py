import pytest

from engine.tracker.time.stored import Origin


def names(gm):
    return [who.name for who in gm.table.roster()][6:]


@pytest.mark.parametrize(
    ("lasts", "dice", "minutes"),
    [
        ("2d6 turns", "dice=1,2", 30),
        ("1 turn per level", "", 30),
        ("until dawn", "", 22 * 60),
        ("20r", "", 2),
    ],
)
def test_a_duration_runs_on_the_clock_and_is_rolled_once_for_all(brew, lasts, dice, minutes):
    gm = brew(f"lasts = '{lasts}'")
    gm.do(f"cast Ada zap Rat,Wolf {dice}", f"wait {60 * minutes - 1}s")
    gm.reopen()
    assert gm.effects("Rat") == gm.effects("Wolf") == ["Zap"]
    gm.do("wait 1s")
    assert gm.effects("Rat") == gm.effects("Wolf") == []


@pytest.mark.parametrize(
    ("lasts", "effects"), [("permanent", ["Zap"]), ("until broken", ["Zap"]), ("instant", [])]
)
def test_a_duration_with_no_length(brew, lasts, effects):
    gm = brew(f"lasts = '{lasts}'")
    gm.do("cast Ada zap Rat", "wait 30d")
    assert gm.effects("Rat") == effects


def test_a_shared_duration(brew):
    gm = brew("lasts = '1 turn per level'\nsplits = true")
    gm.do("cast Ada zap Rat,Wolf")
    assert gm.table.characters["3"].effects["zap"].ends == 15 * 60


@pytest.mark.parametrize(
    ("aim", "name", "works"),
    [("foe", "Zap (cast)", False), ("place", "Zap", False), ("ally", "Zap", True), ("self", "Zap", True)],
)
def test_with_no_target_only_a_friendly_spell_works_on_its_caster(brew, aim, name, works):
    gm = brew(f"aim = '{aim}'\nlasts = '1h'\ndoes = {{ unseen = true }}")
    gm.do("cast Ada zap")
    (effect,) = gm.table.characters["1"].all_effects()
    assert (effect.name, effect.does is not None) == (name, works)


@pytest.mark.parametrize(
    "breaks", ["hurt Ada 1", "attack Ada Troll", "cure Ada zap", "cast Ada zap Rat form=nod", "wait 1h"]
)
def test_a_spell_ends_with_its_casters_concentration(brew, breaks):
    gm = brew("lasts = 'concentration, up to 1h'\nforms = [{ name = 'Nod' }]")
    gm.do("cast Ada zap Rat,Wolf", "cure Wolf zap", "wait 10min")
    assert (gm.effects("Ada"), gm.effects("Rat")) == (["Zap (concentrating)"], ["Zap"])
    gm.do(breaks)
    assert gm.effects("Ada") == gm.effects("Rat") == []


def test_an_exported_character_is_no_longer_tied_to_their_spells_caster(brew):
    gm = brew("lasts = 'concentration, up to 1h'")
    gm.do("cast Ada zap Bo")
    bo = gm.session.game.portable(gm.table, gm.table.characters["2"])
    assert bo.effects["zap"].spell == Origin("Zap")


def test_a_pack_with_the_new_fields_needs_the_newer_format(gm):
    def needed(**pack):
        return gm.table.but(packs={"own": pack}).format_needed()

    assert needed(spells={"zap": {"name": "Zap", "level": 1, "damage": "d6", "lasts": "1h"}}) == 1
    assert needed(spells={"zap": {"name": "Zap", "level": 1, "damage": "d6 per level"}}) == 2
    assert needed(bestiary={"imp": {"name": "Imp", "kinds": ["magical"]}}) == 2


def test_concentration_ends_with_the_last_thing_that_it_keeps_up(brew):
    gm = brew("lasts = 'concentration'")
    gm.do("cast Ada zap Rat", "cure Rat zap")
    assert gm.effects("Ada") == []


@pytest.mark.parametrize("ending", ["dispels = true", "cures = ['zap']", "cures = ['Fear']"])
def test_dispelling_and_curing_leave_other_effects(brew, ending):
    gm = brew(f"tags = ['fear']\nlasts = '1h'\ncondition = 'prone'\nforms = [{{ {ending} }}]")
    gm.do("cast Ada zap Rat", "effect Rat burning", "cast Ada zap Rat reverse=yes")
    assert gm.effects("Rat") == ["burning"]
    assert "nothing for it to end" in gm.do("cast Ada zap Rat reverse=yes").text


@pytest.mark.parametrize(("form", "ends"), [("extends = 50", 90 * 60), ("makes_permanent = true", None)])
def test_a_running_spell_is_prolonged_on_all_who_have_it(brew, form, ends):
    gm = brew(f"lasts = '1h'\nforms = [{{ aim = 'self', {form} }}]")
    gm.do("cast Ada zap Rat,Wolf", "cast Ada zap reverse=yes")
    assert [gm.table.characters[key].effects["zap"].ends for key in "34"] == [ends, ends]


def test_a_summoned_creature_joins_the_fight_and_leaves_when_the_spell_ends(brew):
    numbers = "name = 'Hound', hit_points = '2 per level', hc = 19, attack = 'level', damage = '3d6'"
    gm = brew(f"lasts = '2r'\nsummons = {{ {numbers} }}")
    gm.do("fight", "cast Ada zap")
    hound = gm.table.characters["7"]
    assert (hound.side, hound.hp, hound.block.hc, hound.block.attack) == ("party", 6, 19, 3)
    assert hound.init is not None
    while gm.table.fight.round < 4:
        gm.do("next")
    assert names(gm) == []


def test_as_many_of_the_chosen_monster_come_as_fit_the_pool(brew):
    gm = brew("lasts = '1h'\nsummons = { monster = 'goblin', pool = 'level', hit_points_per_die = 2 }")
    gm.do("cast Ada zap")
    assert names(gm) == ["Goblin 1", "Goblin 2", "Goblin 3"]
    gm.do("wait 1h", "cast Ada zap summon=giant-spider")
    assert (names(gm), gm.fields("Giant spider", "hp")) == (["Giant spider"], 4)
    assert "too weak" in gm.do("cast Ada zap summon=bear").text
    assert "monster" in gm.refused("cast Ada zap summon=dragon")


@pytest.mark.parametrize(("dice", "side"), [("10,11", "party"), ("10,13", "foes"), ("10,12,20,1", "party")])
def test_a_contest_decides_whose_side_it_takes(brew, dice, side):
    gm = brew("summons = { name = 'Thing', hit_dice = '1', casters_hit_points = 50, contest = true }")
    gm.do(f"cast Ada zap dice={dice}")
    assert gm.fields("Thing", "side", "hp") == (side, 6)


@pytest.mark.parametrize("ends", ["cast Ada zap Thing reverse=yes", "hurt Ada 1"])
def test_a_summoned_creature_is_dispelled_or_goes_with_concentration(brew, ends):
    gm = brew("lasts = 'concentration'\nsummons = { name = 'Thing' }\nforms = [{ dispels = true }]")
    gm.do("cast Ada zap", ends)
    assert (names(gm), gm.effects("Ada")) == ([], [])
    gm.do("undo")
    assert names(gm) == ["Thing"]
