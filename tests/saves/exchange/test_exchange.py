import tomllib
from html.parser import HTMLParser
from zipfile import ZipFile

import pytest
from markdown_it import MarkdownIt

from engine.core.commands.grammar import spell
from engine.refusal import Refusal
from saves.exchange import bundle, documents
from saves.exchange.importing import import_file
from saves.library import bestiary
from saves.session import Session
from saves.store import tables
from tests.player import Player, sample_of

CLEAN = "name,hp,attack,damage\nRat,3,1,d4\nBog Troll,20,4,2d6\n"
HOSTILE = "<script>x</script> *a* [b](http://c.example) | `d` &amp; www.e.example"


@pytest.fixture
def bring(tmp_path):
    def bring(player, content, name="brought.csv", **how):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return import_file(player.session, tmp_path / name, **how)

    return bring


@pytest.fixture
def gm():
    with Player("generic") as player:
        yield player


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        f"```csv\n{CLEAN}```",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Monsters, by name;\n\n NAME ; Hit Points;Attack ;DAMAGE;\n"
        ';;;\n "Rat" ;3.0; +1 ;d4;\n\nBog Troll;20;4;2d6\n',
    ],
)
def test_a_csv_as_people_save_it_reads_alike_and_is_one_undo_step(gm, bring, text):
    bring(gm, text)
    found = [(who["name"], who["hp"], who["attack"], who["damage"]) for who in gm.state["characters"]]
    assert found == [("Rat", 3, 1, "d4"), ("Bog Troll", 20, 4, "2d6")]
    gm.do("undo")
    assert not gm.table.characters


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (CLEAN + "Imp,lots,1,d4\nOrc,3,high,d4", ['line 4 ("Imp")', "lots", "line 5", '"high"']),
        (CLEAN + ",3,1,d4", ["line 4", "no name"]),
        (CLEAN + "Imp,3,1,d4,extra", ["line 4", '"extra"']),
        (CLEAN + "Total,23,5,", ["line 4", "row of totals"]),
        ("name,atack\nRat,1", ['"atack"', "Did you mean attack"]),
        ("name,hp,HP\nRat,1,2", ["two columns"]),
        ("who,hp\nRat,3", ["no header"]),
        ("name,hp\n", ["nobody"]),
        (b"name\n\x81\x8d\xff", ["not text"]),
        ("name\n" + "Rat\n" * 2_001, ["the most is 2,000"]),
    ],
    ids=range(10),
)
def test_a_bad_file_or_row_is_named_and_nothing_is_imported(gm, bring, text, causes):
    with pytest.raises(Refusal) as refusal:
        bring(gm, text)
    assert [cause for cause in causes if cause not in str(refusal.value)] == []
    assert gm.session.past.next_number == 1


def test_characters_and_monsters_share_a_sheet(bring):
    rows = "Name;Warrior;Rogue;Mage;Skills;Talent;HP;Count;Notes\n"
    rows += 'Ada;4;3;3;"swords, bows; lore";Sailor;;;\nWolf;;;;;;5;2;hungry'
    with Player("wrm") as wrm:
        bring(wrm, rows)
        assert wrm.fields("Ada", "skills", "side") == (["Bows", "Lore", "Swords"], "party")
        assert wrm.fields("Wolf 2", "hp", "notes") == (5, ["hungry"])


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", CLEAN), ("a.toml", '[Rat]\nhp = 3\n[troll]\nname = "Bog Troll"\nHP = 20')]
)
def test_the_bestiary_takes_them_with_a_flag_and_undo_takes_them_back(gm, bring, name, text):
    bring(gm, text, name, bestiary=True)
    assert not gm.table.characters
    gm.do("add bog-troll")
    assert gm.fields("Bog Troll", "hp") == 20
    gm.do("undo", "undo")
    assert not bestiary.load(gm.session.game)


def sheet_without_effects(player, who):
    lines = player.session.game.printed(player.table, player.session.context(), who)
    return [line for line in lines if line.section != "Effects"]


@pytest.mark.parametrize("game", ["astral", "generic", "wrm", "empress"])
def test_every_character_of_a_sample_travels_without_loss(game, bring):
    with sample_of(game) as here, Player(game, "There") as there:
        if game != "astral":
            there.do("add Stranger", "wait 5d")
        for who in here.table.roster():
            bring(there, documents.SHEETS["toml"](here.session, who), "who.toml")
            arrived = there.table.roster()[-1]
            assert sheet_without_effects(here, who) == sheet_without_effects(there, arrived)
            assert getattr(who, "effects", {}).keys() == getattr(arrived, "effects", {}).keys()


def test_a_character_needs_format_2_only_for_what_format_1_cannot_hold():
    with sample_of("empress") as gm:
        files = {who.name: documents.SHEETS["toml"](gm.session, who) for who in gm.table.roster()}
    formats = {name: tomllib.loads(file)["format"] for name, file in files.items()}
    # The magicians carry their spells' ranges and effects, which format 1 would drop.
    assert formats == {"Brona": 1, "Wren": 1, "Sel": 2, "Ysa": 2}


def test_a_chosen_portrait_travels_in_a_file_of_format_2(bring):
    with sample_of("generic") as here, Player("generic", "There") as there:
        here.do("portrait Brona head=horns skin=dark")
        who = here.table.roster()[0]
        file = documents.SHEETS["toml"](here.session, who)
        assert "format = 2" in file
        bring(there, file, "who.toml")
        assert str(there.table.roster()[0].portrait) == "head horns, skin dark"


def test_what_is_running_on_a_character_keeps_its_time_at_the_new_table(bring):
    with sample_of("empress") as here, Player("empress", "There") as there:
        here.do(
            "fatigue Sel mind 1", "effect Sel blessed for=2h", "store Sel second-wind wait=no", "wait 20min"
        )
        there.do("add Stranger", "wait 9d")
        bring(there, documents.SHEETS["toml"](here.session, here.table.characters["3"]), "sel.toml")
        there.do("wait 39min")
        assert there.fields("Sel", "mind", "focus_free") == (15, 0)
        there.do("wait 61min")
        assert there.fields("Sel", "mind", "effects") == (16, [])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("max_hp = 4", "max_hp = 1", "hp: It must be from 0"),
        ("max_hp = 4", "maxhp = 4", "Did you mean max_hp"),
        ('calling = "sorcerer"', 'calling = "bard"', "The classes are"),
        ("[character.abilities.luck]\nscore = 6", "", "all five"),
        ('game = "empress"', 'game = "wrm"', "at a table of that game"),
        ("format = 2", "format = 3", "newer Runetable"),
        ("", "", "already at this table"),
    ],
)
def test_a_character_file_with_a_fault_is_refused_by_its_cause(bring, old, new, cause):
    with sample_of("empress") as gm:
        text = documents.SHEETS["toml"](gm.session, gm.table.characters["3"])
        assert tomllib.loads(text)["character"]["name"] == "Sel" and old in text
        with pytest.raises(Refusal, match=cause):
            bring(gm, text.replace(old, new), "sel.toml")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags = set()
        self.text = ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def rendered(markdown):
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))


def test_users_text_stays_text_in_every_export():
    with Player("generic", HOSTILE) as gm:
        gm.do(
            spell("add", HOSTILE, side="party"),
            spell("give", HOSTILE, "1. _x_"),
            spell("note", "# not ~~a~~ heading", about=HOSTILE),
        )
        (who,) = gm.table.roster()
        pages = [
            Page(documents.sheet_html(gm.session, who)),
            rendered(documents.sheet_markdown(gm.session, who)),
            rendered(documents.recap(gm.session, for_players=False)),
        ]
    for page in pages:
        assert not page.tags & {"script", "a", "em", "code", "s", "ol", "link", "img"}
        assert all(text in page.text for text in (HOSTILE, "1. _x_", "# not ~~a~~ heading"))


def test_the_players_recap_and_a_sheet_hold_no_secret():
    with sample_of("generic") as gm:
        gm.do("note cursed about=Brona secret=yes")
        full = documents.recap(gm.session, for_players=False)
        public = documents.recap(gm.session, for_players=True)
        sheet = documents.sheet_html(gm.session, gm.table.characters["1"])
    for secret in ("middle heron", "Spider", "cursed", "guards return"):
        assert secret in full and secret not in public + sheet
    assert "three herons" in public


def test_a_packed_table_restores_with_its_history(tmp_path):
    with sample_of("astral") as played:
        (tmp_path / "t").write_bytes(bundle.pack_table(played.listing))
        with Session(bundle.unpack(tmp_path / "t"), "a test") as copy:
            assert copy.listing.name == "Friday Ladder 2" and copy.table == played.table
            assert copy.run("log 999").text == played.do("log 999").text
            assert copy.run("undo").text == played.do("undo").text


@pytest.mark.parametrize("harm", ["cut", "altered", "a chunk missing", "another zip"])
def test_a_damaged_pack_is_refused_and_makes_no_table(tmp_path, harm):
    with sample_of("astral") as played:
        data = bundle.pack_table(played.listing)
    (tmp_path / "good").write_bytes(data)
    with ZipFile(tmp_path / "good") as good, ZipFile(tmp_path / "bad", "w") as bad:
        for name in good.namelist():
            if harm == "a chunk missing" and "00000001" in name:
                continue
            content = good.read(name)
            if harm == "altered":
                content = content.replace(b"Ilsabet", b"Ilsabex")
            bad.writestr(f"../{name}" if harm == "another zip" else name, content)
    if harm == "cut":
        (tmp_path / "bad").write_bytes(data[:-40])
    with pytest.raises(Refusal):
        bundle.unpack(tmp_path / "bad")
    assert len(tables.tables()) == 1


def test_an_ac_column_is_defense_and_two_columns_for_one_thing_are_refused(gm, bring):
    bring(gm, "Name,AC\nTroll,15")
    assert gm.fields("Troll", "defense") == 15
    with pytest.raises(Refusal, match='"hp" and "hit-points" are the same thing'):
        bring(gm, "name,hp,hit points\nImp,3,30")


def test_a_temper_column_is_read(gm, bring):
    bring(gm, "Name,Temper\nTroll,Savage")
    assert gm.fields("Troll", "temper") == "savage"


def test_two_columns_of_notes_are_both_kept(gm, bring):
    bring(gm, "name,description,remarks\nTroll,Tall.,Fears fire.")
    assert [note.text for who in gm.table.roster() for note in who.notes] == ["Tall. Fears fire."]
