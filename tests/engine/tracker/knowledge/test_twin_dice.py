"""Twins with real dice: whether a seat's faces are refused, and in what words, must not turn on a secret."""

from itertools import product
from random import Random

import pytest

from engine.core.commands.grammar import spell
from engine.dice.source import Given
from engine.refusal import Refusal
from tests.engine.tracker.knowledge.sending import line_for
from tests.engine.tracker.knowledge.test_twins import SECRETS, SeatedTwin
from tests.engine.tracker.views.test_twins import steady_dice

every_game = pytest.mark.parametrize("game", ["generic", "wrm", "empress"])

GRANT = "grant Pat real-dice=yes"
FEEBLE_AND_MIGHTY = {
    "generic": ("defense=2 save=-9", "defense=40 save=30"),
    "wrm": ("defense=2 warrior=0 rogue=0 mage=0", "defense=40 warrior=9 rogue=9 mage=9"),
    "empress": ("hc=2 toughness=3 dexterity=3 mind=3 spirit=3", "hc=40 toughness=18 dexterity=18 mind=18"),
}
CHECKS = {"generic": "save {} dc={}", "wrm": "check {} mage dl={}", "empress": "save {} mind dc={}"}


def lists_of_faces(game):
    """List faces that are right, too few, too many, impossible at each place, or partly the program's."""
    good = 5 if game == "wrm" else 15
    firsts = [good, 2, "*", "=15"]
    rests = ["", ",3", ",99", ",0", ",3,99", ",3,3,3,3,3,3", ",=3,=3,99"]
    return ["99", *(f"{first}{rest}" for first, rest in product(firsts, rests))]


def refusal_of(twin, line, *faces):
    """Return how Pat's line is refused. If it counts, undo it and return None."""
    twin.session.roller = steady_dice(line)
    try:
        twin.session.run(line, *faces, seat="Pat")
    except Refusal as refusal:
        return type(refusal).__name__, str(refusal)
    twin.session.run("undo")
    return None


def assert_refused_alike(game, twins, commands):
    """Return the refusals, which are the same at both tables, of each command with each list of faces."""
    refusals = {}
    for command, faces in product(commands, lists_of_faces(game)):
        line = f"{command} dice={faces}"
        ours, theirs = (refusal_of(twin, line) for twin in twins)
        assert ours == theirs, line
        refusals[line] = ours
    assert None in refusals.values()
    return refusals


def against_unlike_foes(game, *lines):
    feeble, mighty = FEEBLE_AND_MIGHTY[game]
    return (
        SeatedTwin(game, True, GRANT, f"set Orc {feeble} hp=1", *lines),
        SeatedTwin(game, True, GRANT, f"set Orc {mighty}", *lines),
    )


def attack(twin):
    return spell("attack", twin.hero, "Orc")


@every_game
@pytest.mark.parametrize("waits", ["no", "yes"])
def test_an_attacks_faces_do_not_tell_a_foes_defense(game, waits):
    twins = against_unlike_foes(game, f"grant Pat waits={waits}")
    refusals = assert_refused_alike(game, twins, [attack(twins[0])])
    assert refusals[f"{attack(twins[0])} dice=2,99"][1].startswith("99 is not a face of")
    assert refusals[f"{attack(twins[0])} dice=2,3,3,3,3,3,3"] is None


@pytest.mark.parametrize("game", ["wrm", "empress"])
def test_a_spells_faces_do_not_tell_a_foes_numbers(game):
    twins = against_unlike_foes(game)
    casts = [
        line_for(twins[0].player, action, target)
        for action in twins[0].session.view("Pat").actions
        for target in action.targets
        if action.verb == "cast" and target.title == "Orc"
    ]
    assert casts
    assert any(assert_refused_alike(game, twins, casts).values())


@every_game
def test_faces_do_not_tell_a_secret_modifier_where_the_numbers_seem_known(game):
    jinx = "effect all jinx mod=-30 on=rolls secret=yes"
    known = (GRANT, f"set Orc {FEEBLE_AND_MIGHTY[game][0]}", "disclose Orc")
    twins = SeatedTwin(game, True, *known), SeatedTwin(game, True, *known, *SECRETS, jinx)
    check = CHECKS[game].format(f'"{twins[0].hero}"', 7)
    refusals = assert_refused_alike(game, twins, [attack(twins[0]), check, "next", "roll 2d20"])
    words = " ".join(refusal[1] for refusal in refusals.values() if refusal)
    assert "Too few dice" in words
    assert "Too many dice" in words


@every_game
def test_an_answers_faces_do_not_tell_what_the_gm_set_up(game):
    twins = against_unlike_foes(game)
    for twin, number in zip(twins, (2, 30), strict=True):
        twin.player.do(f"ask Pat {attack(twin)}", "ask Pat " + CHECKS[game].format(f'"{twin.hero}"', number))
        twin.player.do("ask Pat roll 2d20")
    refusals = assert_refused_alike(game, twins, ["answer 1", "answer 2", "answer 3"])
    assert refusals["answer 1 dice=99"][1].startswith("99 is not a face of the d")
    assert refusals["answer 3 dice=2"][1].startswith("Too few dice")


@pytest.mark.parametrize(
    ("game", "numbers", "spendings"),
    [("wrm", "defense", ["fate {} plus", "fate {} reroll"]), ("empress", "hc", ["luck {} 3"])],
)
def test_faces_do_not_tell_whether_luck_or_fate_would_turn_a_miss(game, numbers, spendings):
    twins = [SeatedTwin(game, True, GRANT, f"set Orc {numbers}=40") for _ in range(2)]
    hero = f'"{twins[0].hero}"'
    total = twins[0].player.do(f"{attack(twins[0])} dice=3", seat="Pat").fields["total"]
    twins[1].player.do(f"set Orc {numbers}={total + 1}")
    assert not twins[1].player.do(f"{attack(twins[1])} dice=3", seat="Pat").fields["success"]
    commands = [spending.format(hero) for spending in spendings]
    assert_refused_alike(game, twins, commands)
    turned = [twin.player.do(f"{commands[0]} dice=99", seat="Pat").fields["success"] for twin in twins]
    assert turned == [False, True]


def test_a_reroll_refuses_a_face_that_its_die_lacks_but_not_so_as_to_tell_of_a_secret_roll():
    twin = SeatedTwin("wrm", True, GRANT)
    reroll = spell("fate", twin.hero, "reroll", dice=7)
    unseen = [spell("hide", twin.hero), spell("check", twin.hero, "mage", dl=7), spell("reveal", twin.hero)]
    twin.player.do(*unseen)
    assert "not a face" not in str(refusal_of(twin, reroll))
    twin.player.do(f"{attack(twin)} dice=1", seat="Pat")
    assert "7 is not a face" in twin.player.refused(reroll, seat="Pat")


@every_game
@pytest.mark.parametrize("then", ["refuse", "ask", "ask-real"])
def test_faces_beside_the_line_are_checked_alike_and_no_next_die_is_asked_for(game, then):
    for twin in against_unlike_foes(game, "side-dice party real"):
        assert refusal_of(twin, attack(twin), Given([5], then)) is None
        assert "99 is not a face" in refusal_of(twin, attack(twin), Given([5, 99], then))[1]


@every_game
def test_faces_that_could_have_fallen_are_never_refused(game):
    random = Random(1)
    tried = 0
    for twin in (*against_unlike_foes(game), SeatedTwin(game, True, GRANT, "disclose Orc")):
        session = twin.session
        offers = [action for action in session.view("Pat").actions if action.fields]
        rolls = [action for action in offers if [field.name for field in action.fields] == ["dice"]]
        for action in rolls * 3:
            line = line_for(twin.player, action, random.choice(action.targets or [None]))
            session.roller = lambda sides: random.randint(1, sides)
            try:
                session.run(line, seat="Pat")
            except Refusal:
                continue
            faces = [face.value for face in next(session.past.standing()).faces]
            session.run("undo")
            if faces:
                tried += 1
                session.run(f"{line} dice={','.join(map(str, faces))}", seat="Pat")
                assert [face.value for face in next(session.past.standing()).faces] == faces
                session.run("undo")
    assert tried > 5


@pytest.fixture
def table(gm):
    """Ada's +4 hits the Orc's 15 on an 11 or more, for a d8. The program's dice show 2."""
    gm.do("add Ada hp=20 side=party attack=4 damage=d8", "add Orc hp=20 defense=15", "invite Pat Ada", GRANT)
    gm.session.roller = lambda sides: 2
    return gm


def test_faces_that_fit_are_used_and_one_that_only_the_true_table_calls_for_is_rolled(table):
    table.do("attack Ada Orc dice=11,7", seat="Pat")
    assert table.fields("Orc", "hp") == 13
    table.do("ask Pat attack Ada Orc")
    table.do("answer dice=11,9", seat="Pat")
    assert table.fields("Orc", "hp") == 11


def test_the_gms_own_dice_are_still_checked_on_an_approval(table):
    table.do("grant Pat waits=yes")
    table.do("attack Ada Orc", seat="Pat")
    assert "9 is not a face" in table.refused("approve Pat dice=11,9")
