"""The shipped adventures, played from their first page to each ending."""

from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

import content
from engine.tracker.adventure.current import present_place
from engine.tracker.adventure.wording import wanted
from saves.exchange.adventures import followed_file
from saves.library import samples
from saves.session import Session
from saves.store import tables
from tests.player import Player
from tui.cli import main

FOLDER = Path(content.__file__).parent / "adventures"
ROUTES = [
    ("wrm", "1 2 3 4 5 4 6 7 9 7 8 10", "The Orchard Road"),
    ("wrm", "1 2 3 4 6 7 8", "The Quay at Dusk"),
    ("wrm", "1 2 3 4 5 4 6 7 8", "The Pay Table"),
    ("empress", "1 2 3 4 5 6 5 7 8 9 10", "The Churchyard"),
    ("empress", "1 2 3 4 8 9 10", "The Honey Cart"),
    ("empress", "1 2 3 4 5 7 8 9 10", "The Keeper's Door"),
]


class Evening(Player):
    """A GM who reads every passage and runs every hook, and whose first hero wins each fight."""

    def __init__(self, game):
        self.listing = samples.create_sample_table(samples.adventure_for(game))
        self.random = Random(1)
        self.session = self._open()
        self.hero = self.table.present("party")[0].name
        for hero in self.table.present("party"):
            self.do(f"set {hero.name} max-hp=500 hp=500")

    @property
    def place(self):
        return present_place(self.table, self.session.game)

    def go(self, where):
        exits = [way.place for way in self.place.exits]
        self.do(f"enter {where}")
        assert self.place.name in exits
        if self.table.progress.at(self.place.name).read:
            return
        for passage in self.place.gm_passages():
            assert self.do("read").fields["passage"] == passage.text
        for hook in self.place.gm_hooks():
            who = f" who={self.hero}" if wanted(self.scene, hook.command) else ""
            self.do(f"hook {hook.number}{who}")
            self.fight()

    def standing_foes(self):
        return [foe for foe in self.table.present("foes") if not self.session.game.health.is_down(foe)]

    def fight(self):
        if not self.standing_foes():
            return
        self.do("fight")
        while foes := self.standing_foes():
            self.do(f'attack {self.hero} "{foes[0].name}" result=success force=yes')
        self.do("end")


@pytest.mark.parametrize(("game", "route", "ending"), ROUTES)
def test_an_adventure_plays_by_its_exits_to_an_ending(game, route, ending):
    with Evening(game) as evening:
        for where in [*route.split(), ending]:
            evening.go(where)
        assert evening.state["place"] == ending
        assert evening.place.exits == ()
        assert evening.do("show players").fields["state"]["passage"] == evening.place.gm_passages()[-1].text
        evening.do("end-evening")
        assert ending.removeprefix("The ") in evening.do("recap").text


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.md")), ids=lambda file: file.stem)
def test_check_finds_nothing(file):
    result = CliRunner().invoke(main, ["check", str(file)])
    assert result.exit_code == 0
    *remarks, summary = result.output.splitlines()
    assert all("were only sampled" in remark for remark in remarks)
    assert summary.endswith(": 0 faults.")


def test_check_finds_a_gift_that_is_nearly_one_of_the_games(tmp_path):
    file = tmp_path / "keys.md"
    file.write_text('## Hall\n`give swrod`\n\n`give swrod force=yes`\n\n`give "Silver key"`\n')
    result = CliRunner().invoke(main, ["check", str(file), "--game", "wrm"])
    assert "line 2" in result.output and "Add force=yes." in result.output
    assert ": 1 fault." in result.output


def test_the_command_line_starts_an_adventure_under_the_name_given():
    result = CliRunner().invoke(main, ["new", "Friday", "--game", "empress", "--adventure"])
    assert "ready to play Telling the Bees" in result.output
    with Session(tables.find("Friday"), "a test") as session:
        assert [who.name for who in session.table.present("party")] == ["Garrow", "Nan", "Osric", "Ilse"]
        assert "Fourteen cots" in session.run("place 1").text
        assert followed_file(session) is None


def test_a_game_with_no_adventure_is_refused_and_makes_no_table():
    result = CliRunner().invoke(main, ["new", "Friday", "--game", "astral", "--adventure"])
    assert result.exit_code == 1
    assert "Choose the game wrm or empress" in result.output
    assert tables.tables() == []
