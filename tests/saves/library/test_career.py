import json
import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from content.ratings import anchors
from engine.refusal import Refusal
from saves.career.standing import standing_of
from saves.library import profile
from saves.session import Session
from saves.store import tables
from tests.careers import begin, lose, standing
from tests.player import Player
from tui.cli import main

START = anchors().start


@pytest.fixture
def solo(astral):
    astral.do("wizard Ada", "rivals pell,regent")
    return astral


def test_four_losses_lower_the_rating_while_they_raise_the_rank(solo):
    for _ in range(4):
        lose(solo)
    bouts = standing().rated
    assert len(bouts) == 4 and all(bout.change < 0 for bout in bouts)
    assert bouts[-1].after.margin < bouts[0].before.margin == 2 * anchors().doubt
    assert solo.fields("Ada", "rank") > 30


def test_a_scripted_win_raises_it_and_has_an_accuracy(solo):
    while not standing().rivals_beaten:
        begin(solo, "equal=yes")
        while solo.table.duel:
            solo.do("attack", "auto")
    win = standing().bouts[-1]
    assert win.record.result == "won" and win.change > 0 and 0 < win.record.accuracy <= 1


def test_the_computer_counts_for_more_when_it_answers_and_has_more_points(solo):
    solo.do("set Pell magic=170")
    lose(solo)
    expected = anchors().rivals["pell"] + anchors().answering + 20 * anchors().point
    assert standing().bouts[0].record.strength == pytest.approx(expected)


def test_a_great_gap_in_points_is_unrated_but_equal_points_are(solo):
    lose(solo, rival="The")
    lose(solo, "equal=yes", rival="The")
    assert [bout.why_unrated for bout in standing().bouts] == ["you had far fewer points", ""]


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["coach"], "coached"),
        (["coach", "undo"], "coached"),
        (["dodge", "undo"], "taken back"),
        (["flee", "undo"], "taken back"),
        (["dodge dice=1,50"], "typed dice"),
        (["dodge mod=5"], "forced"),
        (["dodge result=failure"], "forced"),
        (["set Ada armor=500"], "forced"),
        (["transform armor technique 1 force=yes"], "forced"),
        (["dodge", "flee"], "by hand"),
        (["dodge", "dodge", "rename Pell Pip"], "by hand"),
        (["seat Pell master"], "by hand"),
        (["draw"], "drawn"),
    ],
)
def test_help_of_any_kind_leaves_a_duel_unrated(solo, lines, reason):
    solo.do("challenge Ada Pell technique=147 power=1", "auto", "commit armor=1 quickness=1")
    solo.do(*lines)
    if solo.table.duel:
        solo.do("auto")
    if solo.table.duel:
        solo.do("flee")
    (bout,) = standing().bouts
    assert (bout.record.unrated, standing().rating.value) == (reason, START)


def test_other_terms_leave_a_duel_unrated(solo):
    lose(solo, "ranked=no")
    solo.do("play-on 1 1", "auto", "flee", "option feint-chains=no")
    lose(solo)
    assert [bout.record.unrated for bout in standing().bouts] == ["unranked", "played on", "house rules"]


def test_a_duel_between_people_is_no_part_of_it(astral):
    astral.duel()
    astral.do("flee", "undo")
    assert not profile.path().exists()


def test_undo_removes_a_result_and_redo_puts_it_back(solo):
    lose(solo)
    after = standing()
    solo.do("undo")
    assert (standing().bouts, standing().rating.value) == ([], START)
    solo.do("redo")
    assert standing() == after


def test_a_duplicate_counts_once_and_a_deleted_table_keeps_its_record(solo):
    lose(solo)
    begin(solo)
    solo.do("dodge", "auto")
    copy = tables.duplicate(solo.listing, "Copy")
    solo.do("flee")
    after = standing()
    with Session(copy, "a test") as session:
        for line in ("flee", "undo", "redo", "undo"):
            session.run(line)
            assert standing() == after
    solo.session.close()
    tables.delete(solo.listing)
    assert standing() == after and len(after.rated) == 2


def test_one_career_spans_tables(solo):
    lose(solo)
    with Player("astral", "Other", seed=2) as other:
        other.do("wizard Bo", "wizard Ada", "rivals pell")
        lose(other)
    assert [bout.record.table for bout in standing().rated] == ["Test", "Other"]


def test_puzzles_and_lessons_count_once():
    for solved in (False, True, False, True):
        profile.record_puzzle("a", solved)
    profile.record_puzzle("b", False)
    profile.record_lesson("feint", date(2026, 1, 1))
    career = profile.record_lesson("feint")
    assert career.solved == {"a"} and career.puzzles["a"].failures == 1
    assert career.lessons == {"feint": date(2026, 1, 1)}


def test_two_programs_at_once_lose_nothing():
    script = (
        "import sys; from saves.library import profile\n"
        "for number in range(25): profile.record_puzzle(f'{sys.argv[1]}{number}', True)"
    )
    programs = [subprocess.Popen([sys.executable, "-c", script, name]) for name in "ab"]
    assert [program.wait() for program in programs] == [0, 0]
    assert len(profile.load().solved) == 50


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "is damaged"),
        (b'{"format": 1, "duels": [{"id"', "is damaged"),
        (b'{"format": 1, "puzzles": 3}', "is damaged"),
        (b'{"format": 1, "lessons": {"\xff": "2026-01-01"}}', "is damaged"),
        (b'{"format": 2}', "needs a newer Runetable"),
    ],
)
def test_a_file_that_cannot_be_read_is_reported_and_left_alone(solo, data, words):
    profile.path().write_bytes(data)
    assert words in lose(solo).text and solo.table.duels_fought == 1
    with pytest.raises(Refusal, match=words):
        profile.record_lesson("feint")
    result = CliRunner().invoke(main, ["career"])
    assert result.exit_code == 1 and words in result.output
    assert profile.path().read_bytes() == data


def test_the_frozen_career_opens_and_prints(home):
    home.mkdir()
    shutil.copy(Path(__file__).parent / "career-1.json", profile.path())
    fields = json.loads(CliRunner().invoke(main, ["career", "--json"]).output)
    assert (fields["rated_duels"], fields["puzzles_solved"], fields["lessons_done"]) == (2, 1, 1)
    assert fields["rivals_beaten"] == ["Pell the Eager"] and fields["accuracy"] == pytest.approx(0.7)
    assert [duel["result"] for duel in fields["duels"]] == ["lost", "won", "won"]
    printed = CliRunner().invoke(main, ["career"]).output
    assert f"Rating {fields['rating']} ± {fields['uncertainty']}" in printed
    assert "not rated, since the coach" in printed


def test_the_margin_holds_the_true_rating_about_19_times_in_20():
    random = Random(0)
    held = 0
    for _ in range(200):
        skill = random.gauss(START, anchors().doubt)
        duels = []
        for number in range(20):
            strength = random.uniform(1100, 1500)
            wins = random.random() < 1 / (1 + 10 ** ((strength - skill) / 400))
            facts = {"day": date(2026, 1, 1), "table": "T", "wizard": "Ada", "rival": "pell"}
            result = "won" if wins else "lost"
            duels.append(profile.DuelRecord(id=str(number), result=result, strength=strength, **facts))
        rating = standing_of(profile.Profile(duels=tuple(duels))).rating
        held += abs(rating.value - skill) <= rating.margin
    assert 182 <= held <= 198
