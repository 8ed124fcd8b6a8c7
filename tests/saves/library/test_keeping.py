"""What `keep` stores must come back with `add`, in every game."""

from random import Random

import pytest
from msgspec.structs import asdict

from engine.core.commands.grammar import spell
from tests.player import Player

GAMES = ["generic", "wrm", "empress"]
THINGS = ["dagger", "sword", "rope", "torch", "large shield", "Odd idol"]
COUNTERS = ["rage", "arrows", "silver", "Spell slots"]


def lasting(who):
    """Give all of someone that does not belong to one table or one roll of their hit points."""
    notes = tuple(note.text for note in who.notes)
    items = {key: item.but(owner="") if hasattr(item, "owner") else item for key, item in who.items.items()}
    same = who.but(items=items, id="", name="", label="", kind="", seat=0, hp=1, max_hp=1, notes=notes)
    if getattr(who, "block", None):
        same = same.but(block=who.block.but(name="Any", hp=1, hit_dice=0))
    return asdict(same)


def change(random):
    count = random.randint(1, 9)
    return random.choice(
        [
            f'note "Knows [secret] {count}" about=Subject secret={random.choice(["yes", "no"])}',
            spell("count", "Subject", random.choice(COUNTERS), str(count)),
            spell("count", "Subject", f"uses {count}", str(count), max=count),
            spell("give", "Subject", random.choice(THINGS), count=count, stow=count > 5, force=True),
            spell("set", "Subject", temper=random.choice(["wary", "savage"])),
        ]
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(12))
def test_whoever_is_kept_comes_back_the_same(game, seed):
    random = Random(seed)
    with Player(game) as gm:
        kind = random.choice(sorted(gm.session.content.bestiary))
        gm.do(f"add {kind}")
        gm.do(spell("rename", gm.table.roster()[0].name, "Subject"))
        gm.do(
            *(change(random) for _ in range(8)),
            "portrait Subject hair=red",
            "keep Subject as=Copy",
            "add Copy",
        )
        subject, copy = gm.table.roster()
        assert lasting(copy) == lasting(subject)
        assert all(note.secret for note in copy.notes)


@pytest.mark.parametrize("game", GAMES)
def test_hit_dice_are_kept_unless_the_maximum_was_changed(game):
    with Player(game) as gm:
        gm.do("add Thing hp=2d8+1 dice=1,2", "hurt Thing 1", "keep Thing as=Rolled")
        gm.do("set Thing max_hp=9", "keep Thing as=Fixed", "add Rolled dice=8,8", "add Fixed")
        assert (gm.fields("Rolled", "hp"), gm.fields("Fixed", "hp")) == (17, 9)


def test_a_counter_that_refills_is_kept_full():
    with Player("generic") as gm:
        gm.do("add Mage", "count Mage slots 3 max=3", "count Mage slots -2", "keep Mage as=Copy", "add Copy")
        assert gm.table.roster()[1].counters["slots"].count == 3


@pytest.mark.parametrize("game", GAMES)
def test_a_bestiarys_notes_are_on_the_card_and_only_the_gm_sees_them(game, home):
    with Player(game) as gm:
        (home / "bestiary").mkdir()
        file = home / "bestiary" / f"{game}.toml"
        file.write_text('[spy]\nname = "Spy"\nabout = "Serves the duke."\nnotes = ["Fears fire."]\n')
        gm.do("add Spy side=party", "invite Ann Spy", "keep Spy", "add Spy")
        assert [[note.text for note in who.notes] for who in gm.table.roster()] == [
            ["Serves the duke.", "Fears fire."]
        ] * 2
        told = str(gm.session.view("Ann"))
        assert "duke" not in told and "fire." not in told


def test_clear_takes_away_a_runaway_with_only_the_bestiarys_notes():
    with Player("generic") as gm:
        gm.do("add Imp", "note Sly about=Imp", "keep Imp", "remove Imp", "add Imp x2", "fight")
        gm.do('note "Has the key" about=i2', "flee i1,i2", "clear")
        assert [who.name for who in gm.table.roster()] == ["Imp 2"]
