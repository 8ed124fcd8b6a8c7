"""The limits in docs/scripting.md, reached by commands and by files."""

import tomllib
from random import Random

import pytest
import tomli_w

from engine.core.play import play
from engine.refusal import Refusal
from engine.tracker.forecast.trial import Trial
from saves.exchange import characters
from saves.exchange.importing import import_file
from tests.engine.wrm.conftest import pc_line
from tests.player import Player

ADA = {
    "generic": "add Ada",
    "wrm": pc_line(),
    "empress": "pc Ada class=warrior toughness=10 dexterity=10 mind=10 spirit=10 luck=7",
}


@pytest.mark.parametrize(
    ("game", "line", "room", "most"),
    [
        ("generic", "give Ada thing{}", 500, 500),
        ("generic", "count Ada thing{} 1", 500, 500),
        ("generic", "prepare Fight{} Rat", 500, 500),
        ("generic", "prepare Fight Rat{}", 100, 100),
        ("wrm", "advance Ada talent craftsman", 199, 200),
        ("empress", "research Ada topic{} skill=craft force=yes", 200, 200),
        ("empress", "language Ada tongue{}", 200, 200),
        ("empress", "choose Ada feat=trick{} force=yes", 200, 200),
    ],
)
def test_one_more_than_there_is_room_for(game, line, room, most):
    with Player(game) as gm:
        gm.do(ADA[game])
        table = gm.table
        for n in range(room):
            table = play(line.format(n), table, gm.session.context()).table
        forced = line if "force=" in line else f"{line} force=yes"
        with pytest.raises(Refusal, match=f"at most {most}"):
            play(forced.format(room), table, gm.session.context())


def test_the_dice_of_one_command():
    with Player("generic") as gm:
        assert "100,000 dice" in gm.refused("add Rat x101 hp=1000d6")
        gm.do("add Ada hp=1000000", "effect Ada rot hurts=10d6 every=1d", "wait 1y")


def test_a_forecast_may_roll_more_dice_than_one_command():
    with Player("generic") as gm:
        gm.do(
            "add Ada side=party hp=1000000 attack=99 damage=600d2", "add Bo hp=1000000 attack=99 damage=600d2"
        )
        random = Random(1)
        rolled = []

        def roller(sides):
            rolled.append(sides)
            return random.randint(1, sides)

        assert Trial(gm.table, gm.session.context(), None, {}).fight(roller).rounds == 100
        assert len(rolled) > 100_000


def test_a_blow_that_raises_the_dead_lands_though_no_timer_is_free():
    with Player("wrm") as gm:
        gm.do("add Zombie", "add Ada hp=1 side=party", *(f"timer 1d t{n}" for n in range(50)))
        assert "no room for a timer" in gm.do("attack Zombie Ada result=success").text
        assert (len(gm.table.timers), gm.fields("Ada", "hp")) == (50, 0)


def test_monsters_in_a_toml_file(tmp_path):
    file = tmp_path / "rats.toml"
    with Player("generic") as gm:
        file.write_text("".join(f"[rat{n}]\n" for n in range(2_001)))
        with pytest.raises(Refusal, match="2,000"):
            import_file(gm.session, file, bestiary=True)
        file.write_text("".join(f"[rat{n}]\n" for n in range(2_000)))
        import_file(gm.session, file, bestiary=True)
        assert len(gm.session.context().own_bestiary()) == 2_000


@pytest.mark.parametrize(
    ("game", "field", "item", "keyed", "most"),
    [
        ("generic", "effects", {"name": "x"}, True, 100),
        ("generic", "notes", {"text": "x"}, False, 200),
        ("generic", "items", {"name": "x"}, True, 500),
        ("generic", "counters", {"name": "x", "count": 1}, True, 500),
        ("wrm", "talents", {"name": "x"}, False, 200),
        ("empress", "levels", {"calling": "warrior"}, False, 100),
        ("empress", "quirks", {"sort": "mark", "quirk": {"name": "x"}}, False, 200),
        ("empress", "works", {"task": "cleanse", "title": "x"}, False, 100),
        ("empress", "studies", {"name": "x", "skill": "craft", "level": 1, "next": 0}, True, 200),
        ("empress", "tongues", {"name": "x", "grade": "none", "skill": 1}, True, 200),
    ],
)
def test_a_character_file_holds_no_more_than_play_allows(game, field, item, keyed, most):
    with Player(game) as gm:
        gm.do(ADA[game])
        tree = tomllib.loads(characters.to_toml(gm.session.game, gm.table, gm.table.characters["1"]))

    def faults(count):
        tree["character"][field] = {f"x{key}": item for key in range(count)} if keyed else [item] * count
        return characters.read(tomllib.loads(tomli_w.dumps(tree)), "ada.toml").faults

    assert not faults(most)
    assert f"at most {most}" in str(faults(most + 1))
