"""Pictures of the GM's screen and the players', in any game."""

import pytest

from tests.player import Player, sample_of
from tests.tui.generic.lair import lair
from tests.tui.snapshots.sizes import SIZES


def fight_of(count):
    """A fight of `count`. Its page first says when it was left, which each scene has to clear."""
    player = Player("generic", "The Sunken Vault")
    player.do("add Brona side=party hp=22 init=12", "timer 1h torch out secret=no")
    if count > 1:
        player.do(
            'add "[Fire] [/]" side=party hp=9 init=17',
            "add 李雷 hp=30 init=3",
            "add Spider hidden=yes init=9",
        )
        player.do(
            f"add Goblin x{count - 4}",
            "count Brona arrows 18",
            "prepare Patrol Guard x3",
            "prepare Patrol Wolf",
        )
    player.do("fight", "effect Brona blessed for=3r", "next", "hurt Brona 2d6 dice=3,4")
    if count > 1:
        player.do("hurt g1 9", "attack Brona g2 dice=15,3")
    return player


@SIZES
@pytest.mark.parametrize(
    ("count", "keys"),
    [
        pytest.param(1, ["w", "escape"], id="1"),
        pytest.param(12, ["w", "escape", "3", "m", "4", "m"], id="12"),
        pytest.param(60, ["w", "escape", "end"], id="60"),
        pytest.param(12, ["e", "'bl 3"], id="effect"),
        pytest.param(12, ["a"], id="attack"),
        pytest.param(12, ["enter"], id="sheet"),
        pytest.param(12, ["l"], id="log"),
        pytest.param(12, ["p"], id="encounters"),
    ],
)
def test_gm(picture, count, keys, size):
    with fight_of(count) as player:
        assert picture(player.session, keys, size)


@SIZES
@pytest.mark.parametrize("keys", [["D", "down"], ["D", "'visitor", "enter"]], ids=["list", "rolled"])
def test_random_tables(picture, keys, size):
    with Player("generic") as player:
        assert picture(player.session, keys, size)


@SIZES
def test_watch(picture, size):
    with fight_of(12) as player:
        assert picture(player.session, [], size, watching=True)


STAT_BLOCK = {
    "card": [],
    "split": ["a", "down", "'bo"],
    "breath": ["c"],
    "whole": ["V"],
    "sheet": ["enter"],
    "blast": ["2", "*", "C", "'14", "enter", "'6d6", "down", "'fire"],
}


@SIZES
@pytest.mark.parametrize("scene", STAT_BLOCK)
def test_stat_block(picture, scene, size):
    with lair() as player:
        assert picture(player.session, ["w", "escape", *STAT_BLOCK[scene]], size)


MEMORY = {"notes": ["J"], "editor": ["J", "e"], "ending": ["."], "recap": [".", "e", "<"], "handout": []}


@SIZES
@pytest.mark.parametrize("scene", MEMORY)
def test_memory(picture, scene, size):
    with Player("generic") as player:
        player.do("add Ada side=party", "add Hob side=neutral", "add Rat x3", "fight dice=9,4,3,2")
        player.do("hurt foes 10", "end", "give Ada Opal", "note Hob lies secret=yes")
        player.do(r'write "Come to the mill.\n\nCome alone." title="A letter" pin=yes', "handout")
        assert picture(player.session, MEMORY[scene], size, watching=scene == "handout")


PEOPLE = {"board": ["end"], "list": ["@"], "search": ["@", "'baron"]}


@SIZES
@pytest.mark.parametrize("scene", PEOPLE)
def test_people(picture, scene, size):
    with sample_of("empress") as player:
        player.do("add Hobb side=neutral", "react Brona Hobb dice=17", "stay Hobb at=Mill")
        player.do("note Owes the baron forty silver. about=Hobb secret=yes")
        player.do("add Marta side=neutral", "note The miller's daughter about=Marta", "travel Marta")
        assert picture(player.session, PEOPLE[scene], size)
