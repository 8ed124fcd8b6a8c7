import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.text import checked_text
from engine.refusal import Malformed
from engine.tracker.adventure.markdown import parser
from tests.engine.tracker.adventure.samples import MILL


def parse(text):
    return parser.parse(text, {"add", "hurt", "save", "give"}, "file")


def passages(text):
    return [passage.text for passage in parse(f"## Hall\n{text}").places["Hall"].passages]


def test_the_parts_of_a_place():
    adventure = parse(MILL)
    cellar = adventure.places["1. Cellar"]
    assert (adventure.title, list(adventure.places)) == ("The Old Mill", ["1. Cellar", "2. Loft", "3. Wheel"])
    assert [(hook.command, hook.line, hook.cue) for hook in cellar.hooks] == [
        ("add Rat x2 hp=d4", 9, "Hungry rats"),
        ("hurt party d4", 9, "The third stair is rotten"),
        ("save dc=12", 10, "Mould on the flour"),
    ]
    assert [(table.name, len(table.rows)) for table in cellar.tables] == [("Noises", 2)]
    assert [way.place for way in adventure.places["2. Loft"].exits] == ["1. Cellar", "3. Wheel"]
    assert (adventure.flaws, adventure.doubts) == ((), ())


@pytest.mark.parametrize(
    "saved",
    [MILL.replace("\n", "\r\n"), MILL.replace("\n", "\r"), f"\ufeff{MILL}", MILL.replace(" ", "\u00a0")],
    ids=["crlf", "cr", "bom", "hard spaces"],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert parse(saved) == parse(MILL)


def test_a_terminals_colour_codes_are_dropped_whole():
    assert list(parse("\x1b[1;31m## Hall\x1b[0m").places) == ["Hall"]


def test_front_matter_is_no_heading_and_keeps_the_lines_numbered():
    adventure = parse(
        '---\ntitle: "Mill: a tale"\nGame: wrm # ours\ntags:\n  - x\n---\nYard\n----\n`add Hen`'
    )
    assert (adventure.title, adventure.front["game"]) == ("Mill: a tale", "wrm")
    assert [(place.name, place.hooks[0].line) for place in adventure.places.values()] == [("Yard", 9)]


@pytest.mark.parametrize(
    ("text", "title", "places"),
    [
        ("Mill\n====\n\nYard\n----\n", "Mill", ["Yard"]),
        ("# Yard\nMud.\n# Loft\nDust.", "file", ["Yard", "Loft"]),
        ("# Mill\n### Yard\n#### Well\n### Loft", "Mill", ["Yard", "Loft"]),
        ("# Mill\nOnly notes.", "Mill", ["Mill"]),
        ("Only notes.", "file", ["file"]),
        ("# Mill\n# Part one\n## Yard\n# Appendix\nStats.", "Mill", ["Yard", "Appendix"]),
        ("## Hall\n## hall\n## **Bold** `one` {#b}", "file", ["Hall", "hall (2)", "Bold one"]),
        ("## Yard\n```\n## Code\n```\n> ## Quoted\n\n%%\n\n## Cut\n\n%%", "file", ["Yard"]),
        ("---\n\n## Yard\n\n---\n", "file", ["Yard"]),
    ],
)
def test_what_is_a_place(text, title, places):
    adventure = parse(text)
    assert (adventure.title, list(adventure.places)) == (title, places)


@pytest.mark.parametrize(
    ("heading", "number", "title"),
    [
        ("1. Cellar", "1", "Cellar"),
        ("A2 - Cellar", "A2", "Cellar"),
        ("Room 3b: Cellar", "3b", "Cellar"),
        ("2.1 Cellar", "2.1", "Cellar"),
        ("B) Cellar", "B", "Cellar"),
        ("A Cellar", "", "A Cellar"),
        ("12", "12", "12"),
    ],
)
def test_a_headings_number(heading, number, title):
    place = parse(f"## {heading}").places[heading]
    assert (place.number, place.title) == (number, title)


@pytest.mark.parametrize(
    "link",
    [
        *("[[2. Émile's Loft]]", "[[#2. émile’s loft|up]]", "[[mill#2. Émile's Loft]]", "[[Émile's Loft]]"),
        *("[up](#2-émiles-loft)", "[up](#2.%20%C3%89mile's%20Loft)", "[up](mill.md#2-émiles-loft)"),
        *("[up][way]\n\n[way]: #2-émiles-loft", "[[Beams]]", "|a|\n|-|\n|[[2\\|up]]|"),
    ],
)
def test_any_link_to_a_heading_is_an_exit(link):
    adventure = parse(f"## Yard\n{link}\n## 2. Émile's Loft\n### Beams")
    assert [way.place for way in adventure.places["Yard"].exits] == ["2. Émile's Loft"]


def test_links_that_are_no_exits():
    text = "[web](https://example.org/#Loft) ![[map.png]] [[Yard]] [[Noises]]\n`a\nb` [[Attic]]"
    adventure = parse(f"## Yard\n{text}\n## Loft\n### Noises\n|d4|x|\n|-|-|\n|1-4|y|")
    assert adventure.places["Yard"].exits == ()
    assert [(flaw.line, flaw.message) for flaw in adventure.flaws] == [
        (4, "The link [[Attic]] leads to no heading.")
    ]


@pytest.mark.parametrize(
    ("text", "aloud"),
    [
        ("> One.\n>\n> - *Two*\n\n> ==Three== ^id", ["One.\n\n• Two", "Three"]),
        ("> [!read-aloud]- Box\n> Dark.", ["Dark."]),
        ("> [!note] Read aloud\n> Dark.", ["Dark."]),
        ("> [!quote] Dark.", ["Dark."]),
        ("> [!warning] Trap\n> A pit.", []),
        ("> [!do-not-read]\n> A pit.", []),
        ("> Dark.\n> > [!secret]\n> > A pit.", ["Dark."]),
        ("> Dark%% a pit %%<!-- deep -->.", ["Dark."]),
        ("> Dark.\n> %% a pit\n>\n> deep %%", ["Dark."]),
        ("> Dark.\n>\n> <!-- a pit\n>\n> deep -->", ["Dark."]),
        ("> It gives way: `hurt party d4`.", ["It gives way."]),
        ("> `add Rat`", []),
        ("> Go [[Hall|on]] &#8238;&#27;now.", ["Go on \ufffdnow."]),
    ],
)
def test_what_is_read_aloud(text, aloud):
    assert passages(text) == aloud


def test_the_words_inside_html_are_kept():
    (block,) = parse("## Hall\n<div>A pit: `hurt party 1`</div>").places["Hall"].blocks
    assert block.text.strip() == "A pit: hurt party 1"


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a" * 1_000_001, "1,000,000 characters"),
        ("\n" * 40_001, "40,000 lines"),
        ("## a\n" * 2_001, "2,000 places"),
        ("`add a` " * 501, "500 hooks"),
        ("a" * 20_001, "20,000 characters"),
        ("[" * 100_001, "100,000 of the signs"),
        ("|a" * 300 + "\n" + "|-" * 300 + "\n" + "x\n" * 200, "60,000 cells"),
    ],
    ids=lambda value: value[:20],
)
def test_a_text_past_a_limit_is_refused(text, limit):
    with pytest.raises(Malformed, match=limit):
        parse(text)


PIECES = [
    *("\n", "\n", "\n\n", "\r\n", "# ", "## ", "### ", "> ", "- ", "1. ", "    ", "\t", "---", "===", "```"),
    *("`", "`add x`", "[[", "]]", "[", "](#", ")", "|", "|d6|a|\n|-|-|\n", "|1-3|", "[!note]", "[!read]"),
    *("%%", "<!--", "-->", "<div>", "**", "&#27;", "&#8238;", "\x1b", "\u202e", "a", "Hall", "a: b", "%1b"),
]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join))
def test_any_text_is_an_adventure_that_is_safe_to_show(text):
    adventure = parse(text)
    assert adventure.places
    checked_text(adventure.title)
    for place in adventure.sections():
        assert {way.place for way in place.exits} <= adventure.places.keys()
        assert [hook.number for hook in place.hooks] == list(range(1, len(place.hooks) + 1))
        for words in (place.name, *(part.text for part in (*place.blocks, *place.passages))):
            checked_text(words.replace("\n", " "))


def test_a_task_box_is_a_marker_and_a_bare_read_aloud_callout_needs_no_heading():
    text = "## Loft\n> [!read-aloud]\n> Sacks.\n\n- [ ] The miller: `add Miller`\n- [x] Done"
    loft = parse(text).places["Loft"]
    assert [(block.marker, block.line) for block in loft.blocks] == [("", 3), ("☐", 5), ("☑", 6)]
    assert (loft.passages[0].text, loft.hooks[0].cue) == ("Sacks.", "The miller")
