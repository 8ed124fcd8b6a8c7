import pytest

from engine.tracker.computer.choosing import next_command
from tests.engine.wrm.conftest import pc_line
from tests.player import Player


@pytest.fixture(params=["generic", "wrm", "empress"])
def any_game(request):
    with Player(request.param) as gm:
        yield gm


@pytest.fixture
def wrm():
    with Player("wrm") as gm:
        yield gm


@pytest.fixture
def empress():
    with Player("empress") as gm:
        yield gm


def choice_of(gm, name):
    """Give someone the turn, in a fight that is started if need be, and return what they would send."""
    if not gm.table.fight:
        gm.do("fight")
    if gm.table.actor.name != name.strip('"'):
        gm.do(f"act {name} force=yes")
    return next_command(gm.scene)


def heroes(gm):
    gm.do("add Ada hp=40 side=party", "add Bo hp=40 side=party", "add Cy hp=40 side=party")


def test_an_attack_spends_the_turn_even_if_the_gm_typed_it(any_game):
    any_game.do("add Ada hp=40 side=party", "add Thug hp=40")
    assert choice_of(any_game, "Thug") == "attack Thug Ada"
    any_game.do("attack Thug Ada")
    assert next_command(any_game.scene) == "next"


def test_one_with_no_attack_passes(any_game):
    any_game.do("add Ada hp=40 side=party", "add Post attacks=0")
    assert choice_of(any_game, "Post") in ("next", "attack Post Ada with=Unarmed")
    any_game.do(choice_of(any_game, "Post"))


def test_with_nobody_standing_the_fight_is_ended(any_game):
    any_game.do("add Ada hp=4 side=party", "add Thug hp=4", "fight", "hurt all 50")
    assert next_command(any_game.scene) == "end"


def test_awkward_names_are_spelt_so_that_they_are_read_back(any_game):
    any_game.do("add party hp=40 side=party", 'add "Bo, the Bold" hp=40')
    assert choice_of(any_game, "party") == 'attack party "Bo, the Bold"'
    any_game.do(next_command(any_game.scene))


def test_the_hidden_show_themselves_only_where_no_gm_would_do_it(any_game):
    any_game.do("add Ada hp=40 side=party", "add Lurker hidden=yes")
    assert choice_of(any_game, "Ada") == "next"
    assert choice_of(any_game, "Lurker") == "attack Lurker Ada"
    scene = any_game.scene
    scene.alter(solo=True)
    assert next_command(scene) == "reveal Lurker"


SECRETS = [
    ["add Lurker hp=20 hidden=yes init=-5", "hurt Lurker 19"],
    ["add Lurker hp=20 side=party init=-5", "hurt Lurker 19", "sit-out Lurker"],
    ["hurt Second 3"],
    ["set Second max-hp=8 hp=5"],
    ["temp First 50"],
    ["effect First cursed mod=-9 on=defense secret=yes"],
    ["effect Mage cursed mod=-9 on=attack secret=yes"],
    ["set First {defense}=40"],
    ["set First {defense}=1"],
]


@pytest.mark.parametrize("secret", SECRETS, ids=lambda lines: lines[0])
@pytest.mark.parametrize("temper", ["plain", "wary", "savage", "protective"])
def test_twin_tables_that_differ_in_a_secret_get_the_same_command(any_game, temper, secret):
    gm = any_game
    game = gm.session.game.id
    mage = {"generic": "Cultist", "wrm": '"Journeyman Mage"', "empress": "Warlock"}[game]
    gm.do(f"add {mage} temper={temper} init=30", f"rename {mage} Mage")
    gm.do("add First hp=40 side=party", "add Second hp=40 side=party", "hurt party 10")
    before = choice_of(gm, "Mage")
    if "hidden=yes" in secret[0]:
        secret = [f"{secret[0]} side=party", *secret[1:]]
    gm.do(*(line.format(defense="hc" if game == "empress" else "defense") for line in secret))
    assert before != "next" and choice_of(gm, "Mage") == before


def test_a_magician_knows_no_hit_dice(empress):
    empress.do("add Hag spells=sleep", "add Giant hp=90 side=party")
    assert choice_of(empress, "Hag") == "cast Hag sleep Giant"


def test_the_party_and_the_wary_strike_whoever_looks_worst(any_game):
    heroes(any_game)
    any_game.do("add Thug hp=40 temper=wary", "add Lout hp=40", "hurt Bo,Lout 25")
    assert choice_of(any_game, "Thug") == "attack Thug Bo"
    assert choice_of(any_game, "Ada") == "attack Ada Lout"


def test_plain_foes_spread_their_blows(any_game):
    heroes(any_game)
    any_game.do("add Thug x12")
    assert {choice_of(any_game, f'"Thug {n}"').split()[-1] for n in range(1, 13)} == {"Ada", "Bo", "Cy"}


@pytest.mark.parametrize("attacker", ["Ada", "Bo", "Cy"])
def test_the_savage_turn_on_their_attacker(any_game, attacker):
    heroes(any_game)
    any_game.do("add Brute hp=90 temper=savage", "fight", f"attack {attacker} Brute")
    assert choice_of(any_game, "Brute") == f"attack Brute {attacker}"


@pytest.mark.parametrize("menace", ["Bo", "Cy"])
def test_the_protective_go_for_whoever_attacks_their_worst_hurt_friend(any_game, menace):
    heroes(any_game)
    any_game.do("add Nurse temper=protective", "add Cub hp=90", "add Elder hp=900", "hurt Cub 40", "fight")
    any_game.do("attack Ada Elder", f"attack {menace} Cub")
    assert choice_of(any_game, "Nurse") == f"attack Nurse {menace}"


@pytest.mark.parametrize(
    ("temper", "hp", "fallen", "flees"),
    [
        ("plain", 25, 1, False),
        ("plain", 26, 2, False),
        ("plain", 25, 2, True),
        ("wary", 25, 0, True),
        ("wary", 50, 0, False),
        ("wary", 50, 1, True),
        ("wary", 100, 2, False),
        ("wary", 100, 3, True),
        ("protective", 1, 3, False),
        ("protective", 50, 4, True),
        ("savage", 1, 4, False),
    ],
)
def test_a_foe_runs_when_its_temper_breaks(any_game, temper, hp, fallen, flees):
    any_game.do("add Ada side=party", f"add Thug hp=100 temper={temper}", "add Lout x4", "fight")
    any_game.do(f"set Thug hp={hp}", *(f'hurt "Lout {n + 1}" 50' for n in range(fallen)))
    assert (choice_of(any_game, "Thug") == "flee Thug") == flees


def test_those_who_fled_count_as_lost_and_an_earlier_fights_dead_do_not(any_game):
    any_game.do("add Ada side=party", "add Body x9", "hurt foes 50", "add Thug temper=wary", "add Lout")
    assert choice_of(any_game, "Thug") == "attack Thug Ada"
    any_game.do("flee Lout")
    assert choice_of(any_game, "Thug") == "flee Thug"


def test_nobody_of_the_party_runs(any_game):
    any_game.do("add Ada hp=20 side=party temper=wary", "add Thug", "set Ada hp=1")
    assert choice_of(any_game, "Ada") == "attack Ada Thug"


def test_the_mindless_and_the_held_never_run_and_the_fearful_always_do(empress):
    empress.do("add Ada hp=40 side=party", "add Bones hp=20 kinds=mindless temper=wary", "add Thug")
    empress.do("set Bones hp=1", "effect Thug,Ada fearful")
    assert choice_of(empress, "Bones") == "attack Bones Ada"
    assert choice_of(empress, "Thug") == "flee Thug"
    assert choice_of(empress, "Ada") == "next"
    empress.do("effect Thug held")
    assert choice_of(empress, "Thug") == "next"


@pytest.mark.parametrize(
    ("temper", "line"),
    [
        ("protective", 'use Thug "Healing Potion" on=Lout'),
        ("wary", 'use Thug "Healing Potion"'),
        ("plain", "attack Thug Ada"),
        ("savage", "attack Thug Ada"),
    ],
)
def test_a_temper_says_who_gets_the_potion(wrm, temper, line):
    wrm.do("add Ada side=party", f"add Thug hp=20 temper={temper}", "add Lout hp=20", "hurt foes 10")
    wrm.do("give Thug healing-potion")
    assert choice_of(wrm, "Thug") == line


def test_a_priest_heals_a_friend_by_spell(empress):
    empress.do("add Ada side=party", 'add "Cult priest"', 'rename "Cult priest" Abbot', "add Lout hp=20")
    empress.do("hurt Lout 9")
    assert choice_of(empress, "Abbot") == "cast Abbot second-wind Lout"


def test_a_mage_casts_and_then_drinks_for_more_mana(wrm):
    wrm.do(pc_line("Lys", (0, 4, 6), "thaumaturgy,lore,bows"), "give Lys lightning-bolt", "add Thug")
    wrm.do("give Lys mana-potion")
    assert choice_of(wrm, "Lys") == 'cast Lys "Lightning Bolt" Thug'
    wrm.do("set Lys mana=0")
    assert choice_of(wrm, "Lys") == 'use Lys "Mana Potion"'


def turns_of(gm, name, rounds):
    """Return the line that someone sends in each of so many rounds, while nobody else does anything."""
    lines = []
    gm.do("fight")
    while gm.table.fight.round <= rounds:
        if gm.table.actor.name == name:
            lines.append(next_command(gm.scene))
            gm.do(lines[-1])
        gm.do("next")
    return lines


def test_a_bandit_looses_a_bolt_and_then_takes_up_the_axe(wrm):
    wrm.do("add Post hp=900 side=party", "add Bandit")
    assert turns_of(wrm, "Bandit", 3) == [
        "attack Bandit Post with=Crossbow",
        "attack Bandit Post with=Axe",
        "attack Bandit Post",
    ]


def test_a_crossbow_is_reloaded_until_the_bolts_run_out(wrm):
    wrm.do("add Post hp=900", pc_line("Ada", (0, 6, 4), "bows,lore,thaumaturgy"), "give Ada crossbow")
    wrm.do("count Ada bolts 2")
    shot = "attack Ada Post"
    assert turns_of(wrm, "Ada", 4) == [shot, "reload Ada", shot, f"{shot} with=Unarmed"]


def test_an_empress_crossbow_is_loaded_and_shot(empress):
    empress.do("add Post hp=900 side=party", "add Thug damage=1", 'give Thug "heavy crossbow"')
    lines = turns_of(empress, "Thug", 6)
    assert {line.split()[0] for line in lines} == {"load", "attack"}
    assert not any("with=" in line for line in lines)
