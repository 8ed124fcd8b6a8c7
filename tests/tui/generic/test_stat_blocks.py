"""A stat block is read, played and written by keys."""

import pytest

from tests.player import Player
from tests.tui.driver import running
from tests.tui.generic.lair import lair


@pytest.fixture
def gm():
    with lair() as player:
        yield player


def last(gm):
    return next(gm.session.past.standing()).command


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_the_card_has_every_action_and_the_rest_is_one_key_away(gm, size):
    async with running(gm.session, size) as app:
        # Ada saves on 11 or more, and a +7 reaches her 16 on 9 or more.
        assert "c Ember breath DC15 8d6 fire dex ½ ready 50%" in app.words
        assert "a Claw +7 2d6+4 slashing 60% 0%" in app.words
        assert "a Multiattack Bite, Claw ×2 94%" in app.words
        assert "Immune fire Vulnerable cold Saves dex +4" in app.words
        await app.press("V")
        assert "Cinders fill a cone" in app.text
        assert "through smoke and ash" in app.text


async def test_a_plain_creature_has_nothing_more_on_its_card(gm):
    async with running(gm.session) as app:
        await app.press("5")
        assert "a Attack" in app.text
        assert "V reads it all" not in app.text


async def test_the_usual_attack_takes_a_target_and_enter(gm):
    async with running(gm.session) as app:
        await app.press("a", "'cy", "enter")
    assert last(gm) == "attack Wyrm Cy"


async def test_a_multiattack_is_split_and_each_target_has_the_odds_of_its_share(gm):
    async with running(gm.session) as app:
        await app.press("a", "down", "'bo")
        assert "Ada 60% 0% 40/40 Bite" in app.words
        # Two claws, each of which misses a quarter of the time.
        assert "Bo 94%" in app.words
        await app.press("down", "'ada", "enter")
    assert last(gm) == "attack Wyrm Ada,Bo,Ada"


async def test_an_edge_changes_the_odds_and_says_where_it_comes_from(gm):
    gm.do("effect Wyrm dazzled edge=disadvantage")
    async with running(gm.session) as app:
        await app.press("a", "up", "'claw")
        assert "Ada 36% 0% 40/40 disadvantage from dazzled" in app.words
        await app.press("down", "down", "right")
        assert "Ada 60%" in app.words
        await app.press("enter")
    assert last(gm) == "attack Wyrm Ada with=Claw edge=advantage"


async def test_a_breath_catches_the_marked_and_is_then_spent(gm):
    async with running(gm.session) as app:
        await app.press("2", "m", "3", "m", "c")
        assert "resists fire" in app.text
        await app.press("enter")
        assert last(gm) == 'use Wyrm "Ember breath" Ada,Bo'
        await app.press("1")
        assert "✗ recharges on 5-6" in app.text


async def test_the_hint_of_a_ready_action_opens_its_form_on_every_enemy(gm):
    async with running(gm.session) as app:
        await app.press("y", "enter")
    assert last(gm) == 'use Wyrm "Ember breath" Ada,Bo,Cy'


async def test_off_its_turn_a_creature_starts_with_a_legendary_action(gm):
    gm.do("next")
    async with running(gm.session) as app:
        await app.press("1", "c", "enter")
    assert last(gm) == "attack Wyrm Ada with=Tail"


async def test_an_action_with_no_target_is_taken_alone():
    with Player("generic") as gm:
        gm.do("add Ada side=party", "action Ada Rally uses=2")
        async with running(gm.session) as app:
            await app.press("c", "enter")
            assert "c Rally 1/2" in app.words


async def test_the_marked_save_against_a_blast(gm):
    async with running(gm.session) as app:
        await app.press("2", "*", "C", "'14", "down", "'dex", "enter", "'20", "down", "'fire")
        assert "Ada 55% 0%" in app.words
        assert "Cy 35% 65%" in app.words
        await app.press("enter")
    assert last(gm) == "save Ada,Bo,Cy dc=14 ability=dex damage=20 half=yes type=fire"


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        (["s", "'14"], "save Wyrm dc=14"),
        (["s", "'dex 14 adv +d4"], "save Wyrm dc=14 ability=dex mod=+d4 edge=advantage"),
        (["s", "'12 ste"], "check Wyrm stealth dc=12"),
        (["-", "'12"], "hurt Wyrm 12"),
        (["-", "'12 co"], "hurt Wyrm 12 type=cold"),
        (["-", "'2d6 + 1 acid"], "hurt Wyrm 2d6 + 1 type=acid"),
        (["e", "'charm d4 3"], "effect Wyrm charmed mod=d4 for=3r"),
        (["e", "'hexed -d4", "down", "down"], "effect Wyrm hexed mod=-d4 on=save"),
        (["e", "'hasted adv"], "effect Wyrm hasted edge=advantage"),
        (["2", "m", "a", "'wy dis"], "attack Ada Wyrm edge=disadvantage"),
    ],
)
async def test_the_quick_prompts_read_saves_types_dice_and_edges(gm, keys, command):
    async with running(gm.session) as app:
        await app.press(*keys, "enter")
    assert last(gm) == command


async def test_the_damage_prompt_says_what_a_type_comes_to(gm):
    async with running(gm.session) as app:
        await app.press("3", "-", "'13 fire")
        assert "Bo takes half, 6" in app.text
        await app.press("enter")
    assert gm.fields("Bo", "hp") == 16


@pytest.mark.parametrize(
    "keys",
    [["a", "up", "'bite", "down", "down", "down", "'lots"], ["C", "'14", "enter", "'8x"], ["s", "'1 2"]],
)
async def test_what_cannot_be_read_changes_nothing(gm, keys):
    before = gm.table
    async with running(gm.session) as app:
        await app.press(*keys, "enter")
        assert "✗" in app.text
    assert gm.table == before


async def test_the_sheet_adds_changes_and_takes_off_an_action(gm):
    async with running(gm.session, (140, 45)) as app:
        await app.press("5", "enter", "n", "enter", "'Sling", "down", "'3", "down", "'d4 crushing", "enter")
        assert "Sling d4 crushing +3" in app.words
        await app.press("f", "'sling", "enter", "enter", "down", "enter", "end", "backspace", "'5", "enter")
        assert "Sling d4 crushing +5" in app.words
        await app.press("enter", "'take", "enter")
    assert last(gm) == "erase Goblin Sling"


async def test_an_action_is_unchanged_by_its_own_form(gm):
    before = gm.fields("Wyrm", "actions", "multiattack")
    async with running(gm.session, (140, 45)) as app:
        await app.press("enter")
        for name in ("bite 2", "ember", "tail", "multi"):
            await app.press("f", f"'{name}", "enter", "enter", "down", "enter", "enter")
            assert "now has" in app.text
    assert gm.fields("Wyrm", "actions", "multiattack") == before


async def test_the_rule_book_has_a_kept_monsters_whole_block(gm):
    gm.do("keep Wyrm")
    async with running(gm.session, (140, 60)) as app:
        await app.press("b", "'wyrm")
        assert "DC 15 dex save for half" in app.text
        assert "through smoke and ash" in app.text
