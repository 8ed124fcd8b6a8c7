"""What the menus and forms ask the engine, before any command is sent."""

from engine.empress.combat.loading import arms_to_load
from engine.empress.combat.manoeuvres import can_aim
from engine.empress.health import medicine
from engine.empress.magic.costs import Price, worst_tolls


def test_the_worst_toll_counts_the_highest_face_of_the_die(gm):
    gm.pc(toughness=7, dexterity=8)
    (ada,) = gm.table.roster()
    tolls = worst_tolls(ada, Price(1, "damage", ("toughness", "dexterity"), die=6))
    assert [(toll.now, toll.lowest, toll.drops_them) for toll in tolls] == [(7, 0, True), (8, 1, False)]


def test_aiming_and_loading_need_something_to_shoot(gm):
    gm.pc()
    rules = gm.table.rules
    assert not can_aim(rules, gm.table.roster()[0])
    gm.do("give Ada heavy-crossbow")
    assert arms_to_load(rules, gm.table.roster()[0]) == []
    gm.do("add Post hp=99", "attack Ada Post with=heavy-crossbow dice=2")
    ada = gm.table.characters["1"]
    assert can_aim(rules, ada)
    assert [arm.name for arm in arms_to_load(rules, ada)] == ["heavy crossbow"]


def test_care_is_for_those_who_need_it_from_the_best_healer(gm):
    gm.pc()
    gm.pc("Bo")
    gm.pc("Cy", more="skills=medicine")
    assert medicine.to_tend(gm.table) == []
    gm.do("damage Ada mind 2")
    (patient,) = medicine.to_tend(gm.table)
    assert (patient.name, medicine.best_healer(gm.table, patient).name) == ("Ada", "Cy")
    assert medicine.to_stabilise(gm.table) == medicine.to_treat(gm.table) == []
