import os
from datetime import datetime

import pytest

from saves.library import settings
from tests.careers import begin, store_long_career
from tests.player import Player, sample_of
from tests.saves.exchange.other_files import ELKS, OLD_SCHOOL
from tests.tui.driver import matches_snapshot
from tests.tui.generic.lair import lair
from tests.tui.screens.pretend import pretend_to_share
from tests.tui.solo.gate import Gate
from tests.tui.tracker.barrow import barrow
from tests.tui.tracker.mill import mill
from tui.app import Runetable
from tui.screens.page import Page

SIZES = pytest.mark.parametrize("size", [(80, 24), (140, 45)], ids=["80x24", "140x45"])
NAMES = {"plain": ("Ilsabet", "Corvin"), "odd": ("[Fire] [/]", "李雷")}

STORY = """\
wizard "{0}" rank=34
wizard "{1}" rank=41
wizard Pell
challenge "{0}" "{1}" technique=55 armor=30
accept armor=60 power=80 technique=40 quickness=25
commit power=60 quickness=25
feint dice=71,38
attack dice=31,93
attack dice=99,2
challenge "{0}" "{1}" technique=45 armor=30
accept armor=60 power=80 technique=40 quickness=25
commit power=85 quickness=25
feint dice=40,48
attack dice=31,63""".splitlines()

# How far into the story, and the keys from there.
SCENES = {
    "ladder": (9, []),
    "club": (9, ["c", "enter"]),
    "club-ended": (9, ["c", "enter", *["enter"] * 4, "=", "y", "escape", "x"]),
    "past": (9, ["p"]),
    "replay": (9, ["p", "enter", "right", "right"]),
    "challenge-1": (9, ["enter", "enter"]),
    "challenge-2": (10, ["'7"]),
    "challenge-3": (11, []),
    "arena": (14, []),
    "aftermath": (8, [":", "'attack dice=99,2", "enter"]),
    "transform": (14, ["t"]),
    "takeback": (14, ["u"]),
    "real-die": (14, ["R", "a", "'42", "enter"]),
    "command-bar": (9, [":", "'challenge "]),
    "form": (9, ["a"]),
    "share": (9, ["p", "s"]),
}
NAMELESS = {
    "empty-ladder": (0, []),
    "who-is-here": (9, ["c", "space"]),
    "help": (14, ["?"]),
    "palette": (14, ["ctrl+p"]),
    "how-to-play": (14, ["h"]),
    "dice": (14, ["r", "'3d6"]),
    "light": (14, ["T"]),
}


class StoppedClock(datetime):
    @classmethod
    def now(cls, tz=None):
        return cls(2026, 3, 5, 20, 30)


@pytest.fixture
def picture(snap_compare, monkeypatch):
    monkeypatch.setattr("saves.change.datetime", StoppedClock)
    monkeypatch.setattr(Page, "last_dice", "")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    settings.store(settings.Settings(motion=False))

    def compare(session, keys, size, watching=False):
        return matches_snapshot(
            snap_compare, Runetable(session, watching), size, lambda app: app.press(*keys)
        )

    return compare


def ladder_after(names, lines):
    """A duel table after the first `lines` of the story."""
    player = Player("astral", "Friday Ladder" if names == "plain" else NAMES[names][0])
    for line in STORY[:lines]:
        player.do(line.format(*NAMES[names]))
    return player


@SIZES
@pytest.mark.parametrize(
    ("scene", "names"),
    [(scene, names) for scene in SCENES for names in NAMES] + [(scene, "plain") for scene in NAMELESS],
)
def test_duel(picture, scene, names, size):
    lines, keys = (SCENES | NAMELESS)[scene]
    with ladder_after(names, lines) as player:
        assert picture(player.session, keys, size)


LEARNING = {
    "list": [],
    "lesson": ["3", "enter"],
    "wrong-move": ["2", "a"],
    "learned": ["1", "a", "enter", "a"],
    "builds": ["6"],
    "puzzle": ["z"],
    "verdict": ["z", "t", "enter"],
    "plain": ["f4", "2", "f"],
}


@SIZES
@pytest.mark.parametrize("scene", LEARNING)
def test_learning(picture, monkeypatch, scene, size):
    monkeypatch.setattr("tui.astral.learn.course.of_the_day", lambda puzzles, day: puzzles[100])
    assert picture(None, ["L", *LEARNING[scene]], size)


@SIZES
@pytest.mark.parametrize("keys", [[], ["enter"], ["f2"]], ids=["lobby", "quick-duel", "about"])
def test_first_run(picture, keys, size):
    assert picture(None, keys, size)


@SIZES
def test_lobby(picture, size):
    for day, (names, lines) in enumerate([("plain", 9), ("odd", 14)]):
        with ladder_after(names, lines) as player:
            os.utime(player.session.past.journal.path, (0, datetime(2020, 3, 5 + day, 12).timestamp()))
    assert picture(None, [], size)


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


ADVENTURE = {
    "table": [],
    "hooks": ["h", "3"],
    "who": ["h", "3", "enter"],
    "exits": ["G"],
    "page": ["#"],
    "search": ["#", "/", "'the mill"],
}


@SIZES
@pytest.mark.parametrize("scene", ADVENTURE)
def test_adventure(picture, tmp_path, scene, size):
    with mill(tmp_path, "wrm") as player:
        player.do("read", "hook 2 dice=2")
        assert picture(player.session, ADVENTURE[scene], size)


@SIZES
def test_passage(picture, tmp_path, size):
    with mill(tmp_path, "wrm") as player:
        player.do("read")
        assert picture(player.session, [], size, watching=True)


@SIZES
@pytest.mark.parametrize("drawn", [True, False], ids=["drawn", "from-exits"])
@pytest.mark.parametrize("scene", ["table", "page", "players"])
def test_map(picture, tmp_path, scene, drawn, size):
    with barrow(tmp_path, drawn) as player:
        keys = ["#", "m"] if scene == "page" else []
        assert picture(player.session, keys, size, watching=scene == "players")


@SIZES
def test_spectators(picture, size):
    with ladder_after("odd", 14) as player:
        assert picture(player.session, [], size, watching=True)


WRM = {
    "table": [":", "'attack Tam gs range=50 dice=5,2", "enter"],
    "attack": ["4", "a"],
    "cast": ["3", "c", "'fire", "enter", "down", "right"],
    "check": ["*", "s"],
    "give": ["g", "'heal"],
    "options": ["o"],
    "sheet": ["3", "enter", "tab", "tab"],
    "creation-attributes": ["N"],
    "creation-skills": ["N", "enter", "down", "enter", "space"],
    "creation-surprise": ["N", "s"],
    "advance": ["1", "A"],
    "advance-skill": ["1", "A", "'skill", "enter"],
    "bestiary": ["b", "'drake"],
    "rule-book": ["b", "'stasis"],
}


@SIZES
@pytest.mark.parametrize("scene", WRM)
def test_wrm(picture, scene, size):
    with sample_of("wrm") as player:
        player.do("start the dice=5,2")
        assert picture(player.session, WRM[scene], size)


EMPRESS = {
    "cast-changed": [":", "'add warlock init=-9", "enter", "9", "c", "'hold", "enter", "up", "right"],
    "table": [":", "'attack Brona Ogre dice=6", "enter"],
    "attack": ["1", "a", "down", "down", "down", "m", "m", "down", "d"],
    "rolls": ["1", "s"],
    "cast": [":", "'act Ysa", "enter", "c", "'breath", "enter"],
    "sheet": ["4", "enter", "f", "'casting", "enter"],
    "portrait": ["2", "enter", "p", "right", "down", "right"],
    "creation-scores": ["N"],
    "creation-magic": [
        "N",
        "enter",
        "end",
        "up",
        "enter",
        "backspace",
        "backspace",
        "backspace",
        "backspace",
    ],
    "level-up": ["1", "A", "down", "enter", "right", "right", "down", "space"],
}


@SIZES
@pytest.mark.parametrize("scene", EMPRESS)
def test_empress(picture, scene, size):
    with sample_of("empress") as player:
        player.do("xp Brona 30", "order fixed", "start ambush")
        player.do(
            "shock Wren dc=12 dice=5,3,2",
            "fatigue Wren physical 2",
            "loss Wren spirit 1",
            "hurt Sel 7 dice=2",
        )
        assert picture(player.session, EMPRESS[scene], size)


PREPARING = {
    "exchange": ["I"],
    "homebrew": ["b", "'heavy cross", "ctrl+e"],
}


@SIZES
@pytest.mark.parametrize("scene", PREPARING)
def test_preparing(picture, scene, size):
    with sample_of("empress") as player:
        assert picture(player.session, PREPARING[scene], size)


@SIZES
@pytest.mark.parametrize(("lines", "keys"), [(14, ["o", "y"]), (9, ["p", "v", "c"])], ids=["coach", "review"])
def test_solo(picture, lines, keys, size):
    with ladder_after("plain", lines) as player:
        assert picture(player.session, keys, size)


def test_too_small(picture):
    assert picture(None, [], (60, 15))


PEOPLE = {"board": ["end"], "list": ["@"], "search": ["@", "'baron"]}


@SIZES
@pytest.mark.parametrize("scene", PEOPLE)
def test_people(picture, scene, size):
    with sample_of("empress") as player:
        player.do("add Hobb side=neutral", "react Brona Hobb dice=17", "stay Hobb at=Mill")
        player.do("note Owes the baron forty silver. about=Hobb secret=yes")
        player.do("add Marta side=neutral", "note The miller's daughter about=Marta", "travel Marta")
        assert picture(player.session, PEOPLE[scene], size)


SEATS = {
    "invitation": ["&"],
    "addresses": ["&", "a"],
    "causes": ["&", "?"],
    "board": ["&", "escape"],
    "talk": ['"'],
    "ask": ["%"],
}


@SIZES
@pytest.mark.parametrize("scene", SEATS)
def test_seats(picture, monkeypatch, scene, size):
    pretend_to_share(monkeypatch)
    with sample_of("wrm") as player:
        player.do("start the dice=5,2", "invite Pat Mira", "invite Sam Tam", "grant Sam waits=yes")
        player.session.run("attack Tam Skeleton", seat="Sam")
        assert picture(player.session, SEATS[scene], size)


@SIZES
@pytest.mark.parametrize("keys", [["c", "enter", "&"], ["T", "&"]], ids=["club", "light"])
def test_seats_at_a_ladder(picture, monkeypatch, keys, size):
    pretend_to_share(monkeypatch)
    with ladder_after("odd", 9) as player:
        player.do('invite "[/]" "[Fire] [/]"', "invite 李雷 李雷")
        assert picture(player.session, keys, size)


@SIZES
@pytest.mark.parametrize("is_long", [False, True], ids=["new", "long"])
def test_career(picture, is_long, size):
    if is_long:
        store_long_career()
    assert picture(None, ["C"], size)


@SIZES
@pytest.mark.parametrize("keys", [[], ["v"]], ids=["aftermath", "builds"])
def test_rated_duel(picture, keys, size):
    with Player("astral", "Solo") as player:
        player.do("wizard Ada", "rivals pell")
        begin(player)
        player.do("dodge", "auto")
        assert picture(player.session, ["x", "y", *keys], size)


@SIZES
def test_equal_points_offered(picture, size):
    with Player("astral", "Solo") as player:
        player.do("wizard Ada rank=36", "rivals regent")
        assert picture(player.session, ["enter"], size)


NO_GM = {
    "story": [],
    "who": ["1"],
    "fight": ["2", "space"],
    "sheet": ["s"],
    "ending": ["1", "1", "2"],
    "light": ["T", "2", "space", "1"],
}


@SIZES
@pytest.mark.parametrize("scene", NO_GM)
def test_no_gm(picture, scene, size):
    with Gate() as player:
        player.win_initiative()
        assert picture(player.session, NO_GM[scene], size)


@SIZES
@pytest.mark.parametrize("keys", [["a", "2"], ["A", "enter"]], ids=["party", "bees"])
def test_no_gm_from_the_lobby(picture, keys, size):
    assert picture(None, keys, size)


IMPORTS = {"foes.csv": OLD_SCHOOL, "elk.md": ELKS["note.md"]}


@SIZES
@pytest.mark.parametrize("file", IMPORTS)
def test_import_preview(picture, file, size, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / file).write_text(IMPORTS[file])
    with Player("generic", "Fen") as player:
        assert picture(player.session, ["I", "enter", "enter"], size)
