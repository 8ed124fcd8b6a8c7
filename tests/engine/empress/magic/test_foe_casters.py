from tests.engine.empress.magic.magicians import magician


def test_a_monster_casts_its_stored_spells_at_its_caster_level(gm):
    gm.pc(hp=20)
    gm.do("add Hag hp=9 spells=magic-missile,magic-missile caster-level=3")
    assert gm.loss("Ada", "cast Hag magic-missile Ada dice=1,2,4") == 7
    assert gm.fields("Hag", "stored") == ["Magic Missile"]
    gm.do("cast Hag magic-missile Ada dice=1,1,1")
    assert "in no focus" in gm.refused("cast Hag magic-missile Ada")


def test_a_mystic_monster_stores_nothing_and_heals_its_own(gm):
    gm.do("add cult-priest", "add Thug hp=10", "hurt Thug 8", "cast cult second-wind Thug")
    assert gm.fields("Thug", "hp") == 6
    assert gm.fields("Cult priest", "stored") == []


def test_keep_remembers_spells_that_were_spent_or_given(gm):
    gm.pc(hp=20)
    gm.do("add Hag hp=9 spells=magic-missile,magic-missile caster-level=2", "give Hag sleep")
    gm.do("cast Hag magic-missile Ada", "keep Hag as=Crone", "add Crone")
    assert gm.fields("Crone", "stored") == ["Magic Missile", "Magic Missile", "Sleep"]
    assert gm.loss("Ada", "cast Crone magic-missile Ada dice=1,2") == 3


def test_a_kept_hero_casts_as_they_did(gm):
    magician(gm, "sorcerer", "magic-missile", level=2)
    gm.do("keep Ada as=Double", "add Double")
    assert gm.loss("Ada", "cast Double magic-missile Ada dice=1,2") == 3


def test_a_kept_monster_with_a_spell_of_one_table_still_comes_to_another(gm):
    gm.do("spell Zap level=1 damage=3", "add Hag hp=9 spells=zap,sleep", "keep Hag as=Crone")
    with type(gm)("empress") as other:
        assert "zap" in other.do("add Crone").text
        assert other.fields("Crone", "stored") == ["Sleep"]


def test_set_changes_a_monsters_spells(gm):
    gm.do("add Hag hp=9", "set Hag spells=sleep,web")
    assert gm.fields("Hag", "stored") == ["Sleep", "Web"]
    gm.do("set Hag casts-as=mystic")
    assert gm.fields("Hag", "stored") == []


def test_an_unknown_spell_is_refused(gm):
    assert "zzz" in gm.refused("add Hag hp=9 spells=zzz")


def test_every_caster_of_the_bestiary_knows_all_its_spells(gm):
    casters = {key: entry for key, entry in gm.session.content.bestiary.items() if entry.spells}
    assert casters
    for key, entry in casters.items():
        gm.do(f"add {key}")
        (who,) = [who for who in gm.session.table.roster() if who.kind == entry.name]
        assert {known.key for known in who.spells} == set(entry.spells)


def test_a_homebrew_monster_casts_a_homebrew_spell(gm, home):
    pack = home / "homebrew" / "empress" / "coven"
    pack.mkdir(parents=True)
    (pack / "spells.toml").write_text('[zap]\nname = "Zap"\nlevel = 1\ndamage = "2 per level"\n')
    (pack / "bestiary.toml").write_text('[hag]\nname = "Hag"\nspells = ["Zap"]\ncaster_level = 3\n')
    gm.pc()
    gm.do("homebrew coven", "add Hag")
    assert gm.loss("Ada", "cast Hag zap Ada") == 6
