import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.commands.completion import complete
from engine.core.commands.grammar import spell, tokens, unquoted


def test_any_letter_case_and_a_unique_prefix(astral):
    astral.do("WIZARD Ada RANK=40", "wizard Adam", "wizard Corvin")
    astral.do("Set ADA Rank=41", "set cor rank=42")
    assert [who["rank"] for who in astral.state["characters"]] == [41, 30, 42]


def test_an_ambiguous_or_unknown_word_is_refused_with_the_candidates(astral):
    astral.do("wizard Ada", "wizard Adam")
    assert "could be Ada or Adam" in astral.refused("remove ad")
    assert "Choose from Ada or Adam" in astral.refused("remove Zed")
    assert "Did you mean attack" in astral.refused("atack")
    assert "Did you mean rank" in astral.refused("wizard Cy rnak=3")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wizard", "NAME is missing"),
        ("wizard Old Maud", "double quotes"),
        ('wizard "Old Maud', "not closed"),
        ('wizard ""', "at least one"),
        ("wizard A rank=3.5", "not a whole number"),
        ("wizard A rank=1 rank=2", "twice"),
        ("wizard A rank=" + "9" * 3900, "outside"),
        ("wizard A\x1b[31m", "control character"),
        ("wizard A\udcff", "not UTF-8"),
        ("wizard " + "x" * 201, "200 characters"),
        ("note " + "x" * 4000, "4,000 characters"),
        ("note", "TEXT is missing"),
        ("wizard A dice=3", "rolls none"),
        ("roll 2d6 dice=3", "the d6 is missing"),
        ("roll d6 dice=3,4", "Too many dice"),
        ("roll d6 dice=7", "not a face of the d6"),
        ("roll d6 dice=0", "not a face of the d6"),
        ("roll d6 dice=x", "Die 1"),
        ("roll d6 dice=", "Die 1"),
        ("option fast=yes", "feint-chains"),
        ("note ambush secrt=yes", "Did you mean secret"),
        ("roll 2d6 dice=5,,6", "Die 2"),
        ("odds redo", "a command that acts"),
        ("odds odds attack", "a command that acts"),
        ("update-rules", "already"),
    ],
)
def test_bad_input_names_its_cause(astral, line, cause):
    assert cause in astral.refused(line)


def test_a_missing_or_impossible_die_is_named_by_its_roller(astral):
    astral.duel()
    assert "Bo's d100" in astral.refused("attack dice=50")
    assert "Ada's d100" in astral.refused("attack dice=101,5")


def test_a_star_has_the_program_roll(astral):
    astral.session.roller = lambda sides: 2
    assert astral.do("roll 3d6 dice=6,*,1").fields["total"] == 9
    assert astral.do("roll 4d6 dice=6,*").fields["total"] == 12
    assert astral.do("roll d6 dice=6,*").fields["total"] == 6
    assert astral.do("roll 2d6 - 1 dice=3, 4").fields["total"] == 6


@pytest.mark.parametrize(
    "text", ['he is 6" tall', "x=3 is the answer", "[b]bold[/b],  spaced", "it's dice=fun, they say"]
)
def test_a_note_is_kept_as_typed(astral, text):
    assert astral.do(f"note {text}").text == f"Note: {text}"
    assert astral.do(f"note {text} secret=yes").text == f"Secret note: {text}"


@given(st.text(st.sampled_from("ab \"=,'[/]李"), max_size=8), st.text(st.sampled_from('a "=,'), max_size=5))
def test_what_is_spelled_reads_back(word, option):
    _, first, second = tokens(spell("verb", word, key=option))
    assert (first.key, unquoted(first.raw), second.key, unquoted(second.raw)) == ("", word, "key", option)


@pytest.mark.parametrize(
    ("line", "start", "choices"),
    [
        ("chal", 0, ["challenge"]),
        ("challenge ", 10, ["Ada", '"Old Maud"']),
        ('challenge Ada "o', 14, ['"Old Maud"']),
        ("challenge Ada Old r", 18, ["ranked="]),
        ("challenge Ada Old ranked=n", 25, ["no"]),
        ("club Ada,", 9, ['"Old Maud"']),
        ("odds transform q", 15, ["quickness"]),
        ("nonsense ", 9, []),
    ],
)
def test_completion(astral, line, start, choices):
    astral.do("wizard Ada", 'wizard "Old Maud"')
    found = complete(line, astral.table, astral.session.context())
    assert (found.start, found.choices) == (start, choices)


def test_odds_of_dice_at_a_table(astral):
    assert astral.do("odds 2d6 at-least=10").fields == {"mean": "7", "chance": "1/6"}
    assert astral.session.past.next_number == 1
