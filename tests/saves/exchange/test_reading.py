"""Users' files are read right, or refused."""

from zipfile import ZipFile

import pytest

from engine.refusal import Refusal
from saves.exchange import bundle, checks, documents
from saves.exchange.importing import import_file
from saves.session import Session
from tests.player import Player, sample_of


@pytest.fixture
def gm():
    with Player("generic") as player:
        yield player


@pytest.fixture
def bring(gm, tmp_path):
    def bring(text, name="foes.csv", encoding="utf-8", **options):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        return import_file(gm.session, path, **options)

    return bring


def names(gm):
    return [who.name for who in gm.table.roster()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.csv", "name,hp\r\nZoë’s Wächter,7\r\n"), ("a.toml", '["Zoë’s Wächter"]\r\nhp = 7\r\n')],
)
def test_a_file_is_read_as_excel_and_powershell_save_it(gm, bring, name, text, encoding):
    bring(text, name, encoding)
    assert gm.fields("Zoë’s Wächter", "hp") == 7


@pytest.mark.parametrize("name", ["Иван", "−2", "£5"])
def test_utf_8_is_never_taken_for_another_encoding(gm, bring, name):
    bring(f"name,hp,notes\n{name},30,Fears fire\nOrc,5,\n")
    assert names(gm) == [name, "Orc"]


@pytest.mark.parametrize(
    "rows",
    ['Ann,3,"oops\nBo,4,\n', 'Ann,3,"oops', 'Ann,3,"oops\nBo,4,\nCy,5,"fine"\n', '"Ann,3,\nBo,4,\n'],
)
def test_an_unclosed_quote_is_refused_with_its_line(bring, rows):
    with pytest.raises(Refusal, match="line 2: a double quote is not closed"):
        bring("name,hp,notes\n" + rows)


def test_a_quoted_cell_may_span_lines_and_hold_quotes(gm, bring):
    bring('name,notes,hp\nAnn,"one\n""two""" ,3\nBo,6" tall,4\n')
    assert [who.notes[0].text for who in gm.table.roster()] == ['one "two"', '6" tall']


@pytest.mark.parametrize(
    "below", ["All from the old book,\n", "\nHomebrew\n", "Source: page 3\n", "# later\nBo,4\n", "* elite,\n"]
)
def test_a_remark_under_the_rows_is_no_monster(bring, below):
    with pytest.raises(Refusal, match="looks like a remark"):
        bring("name,hp\nAnn,3\n" + below)


def test_a_name_alone_is_still_somebody(gm, bring):
    reply = bring("name,hp\nSir Bors of the Vale,\nAnn,3\nBo,\n\nOrc,\n")
    assert names(gm) == ["Sir Bors of the Vale", "Ann", "Bo", "Orc"]
    assert reply.remarks == ('foes.csv, line 4 ("Bo"): It has only a name, and was not taken for a remark.',)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "name,hp,damage,attack\nWyrm,22 (5d8),2–8,−1\n"),
        ("a.toml", '[Wyrm]\nhp = "22 (5d8)"\ndamage = "2–8"\nattack = "−1"\n'),
    ],
)
def test_an_import_reads_what_books_print_and_says_so(gm, bring, name, text):
    reply = bring(text, name)
    assert gm.fields("Wyrm", "max_hp", "damage", "attack") == (22, "2d4", -1)
    assert "is read as 22." in reply.text and "is read as 2d4." in reply.text


def test_columns_that_a_bestiary_cannot_keep_are_pointed_out(bring):
    reply = bring("name,count,side,hp\nWyrm,3,party,9\n", bestiary=True)
    assert "side= had no effect" in reply.text and "count had no effect" in reply.text


def test_homebrew_reads_what_books_print_and_says_so(gm, home):
    folder = home / "homebrew" / "generic" / "mine"
    folder.mkdir(parents=True)
    (folder / "bestiary.toml").write_text('[wyrm]\nhp = "45/45"\ndamage = "1-6"\n')
    faults, summary = checks.check(folder, None)
    assert not faults and '[wyrm], damage: "1-6" is read as d6.' in summary
    assert '[wyrm], hp: "45/45" is read as 45.' in gm.do("homebrew mine").text
    gm.do("add wyrm")
    assert gm.fields("wyrm", "max_hp", "damage") == (45, "d6")


def test_a_doubtful_monster_does_not_shut_the_bestiary(gm, home):
    (home / "bestiary").mkdir()
    (home / "bestiary" / "generic.toml").write_text(
        '[wyrm]\nname = "Wyrm"\ndamage = "1-6"\n[hag]\nname = "Hag"\nhp = "30/45"\n'
    )
    assert '"1-6" is read as d6.' in gm.do("add Wyrm").text
    assert "30 of 45" in gm.refused("add Hag")


@pytest.mark.parametrize(
    ("game", "field", "value"),
    [
        ("wrm", "warrior", 9999999999),
        ("wrm", "count", -5),
        ("empress", "score", 9999999999),
        ("empress", "played", -5),
        ("generic", "max_hp", 1000001),
        ("generic", "attacks", 21),
        ("astral", "peak", 100001),
    ],
)
def test_a_character_file_holds_only_numbers_that_play_could(tmp_path, game, field, value):
    with sample_of(game) as player:
        text = documents.sheet_toml(player.session, player.table.roster()[0])
    lines = [line for line in text.splitlines() if not line.startswith("attacks = 1")]
    if field == "attacks":
        lines.insert(lines.index("[character]") + 1, "attacks = 1")
    start = lines.index("[character.counters.silver]") if field == "count" else 0
    place = next(at for at in range(start, len(lines)) if lines[at].startswith(f"{field} = "))
    lines[place] = f"{field} = {value}"
    path = tmp_path / "hero.toml"
    path.write_text("\n".join(lines), encoding="utf-8")
    (fault,), _ = checks.check(path, None)
    assert field in str(fault) or "counters.silver" in str(fault)


@pytest.mark.parametrize("harm", ["fatigue", "damage", "loss"])
def test_a_character_file_cannot_raise_an_ability_by_negative_harm(tmp_path, harm):
    with Player("empress") as gm:
        gm.do("pc Ann class=warrior toughness=12 dexterity=12 mind=12 spirit=12 luck=12")
        text = documents.sheet_toml(gm.session, gm.table.roster()[0])
    path = tmp_path / "ann.toml"
    path.write_text(text.replace("abilities.mind]", f"abilities.mind]\n{harm} = -5"), encoding="utf-8")
    (fault,), _ = checks.check(path, None)
    assert "abilities.mind" in str(fault)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[imp]\nhp\N{NO-BREAK SPACE}= 4", "no-break space"),
        ("[imp]\nname = “Imp”", "curly quote"),
        ("```toml\n[imp]\nhp = 4\n```", "backticks"),
    ],
)
def test_toml_pasted_from_a_web_page_is_refused_with_the_cause(bring, text, cause):
    with pytest.raises(Refusal, match=cause):
        bring(text, "foes.toml")


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_tables_folder_that_was_zipped_by_hand_unpacks(gm, tmp_path, slash):
    gm.do("add Ada hp=7")
    folder = gm.listing.folder
    with ZipFile(tmp_path / "keep.zip", "w") as zipped:
        zipped.writestr("__MACOSX/keep/._table.toml", b"?")
        for path in folder.rglob("*.*"):
            zipped.writestr(slash.join(["keep", *path.relative_to(folder).parts]), path.read_bytes())
    with Session(bundle.unpack(tmp_path / "keep.zip", "Copy"), "a test") as session:
        assert session.table == gm.table
