import re
from pathlib import Path

import pytest

from engine.tracker.solo import checking
from saves.exchange.adventure_checks import check_adventure
from tests.engine.tracker.solo.conftest import story

HOME = "\n## Home\n- On arrival: `ending won`\n"


@pytest.fixture
def check(tmp_path):
    def run(text, game="generic"):
        path = tmp_path / "tale.md"
        path.write_text(text, encoding="utf-8")
        faults, report = check_adventure(path, game)
        return [str(fault).removeprefix("tale.md, ") for fault in faults], report

    return run


def test_the_manuals_example_is_sound(check):
    manual = (Path(__file__).parents[4] / "docs" / "adventures.md").read_text(encoding="utf-8")
    example = re.search(r"```markdown\n(---\ngame: empress\nsolo: yes.*?)```", manual, re.DOTALL)[1]
    faults, report = check(example, None)
    assert faults == []
    assert "3 choices" in report


LOCKED = """## Hall
- [ ] Pick the lock: `save dc=10`
  - Success: `remember open`
  - Failure:
    > It jams.
- [ ] Needs open: Go [[Home]]
"""


def test_a_spent_choice_that_leaves_the_only_way_locked_is_a_dead_end(check):
    assert check(story(LOCKED + HOME))[0] == [
        "line 9: This can be a dead end: after it, no ending can be reached from Hall."
    ]
    assert check(story(LOCKED + "- [ ] Break it: `remember open`\n" + HOME))[0] == []


def test_a_dead_end_is_found_among_more_situations_than_are_gone_through(check, monkeypatch):
    monkeypatch.setattr(checking, "MOST_SITUATIONS", 2)
    faults, report = check(story(LOCKED + HOME))
    assert [fault[:7] for fault in faults] == ["line 9:"]
    assert "only sampled" in report


def test_a_way_that_leaves_the_key_behind_is_a_dead_end(check):
    text = (
        "## Hall\n- [ ] Take it: `remember key`\n- [ ] Jump to [[Pit]]\n## Pit\n- [ ] Needs key: Go [[Home]]"
    )
    assert check(story(text + HOME))[0] == [
        "line 8: This can be a dead end: after it, no ending can be reached from Pit."
    ]


@pytest.mark.parametrize("most", [2, 1_000])
def test_a_place_whose_key_is_inside_it_cannot_be_reached(check, monkeypatch, most):
    monkeypatch.setattr(checking, "MOST_SITUATIONS", most)
    text = "## Hall\n- [ ] Go [[Home]]\n- [ ] If key: To [[Vault]]\n"
    text += "## Vault\n- On arrival: `remember key` [[Hall]]"
    assert check(story(text + HOME + "## Notes\nFor a GM."))[0] == [
        "line 9: No choice can lead the party to Vault."
    ]


def test_a_random_table_may_hold_the_key_or_the_ending(check):
    text = "## Hall\n- [ ] Dig: `roll-on Mud`\n- [ ] Needs key: Go [[Home]]\n### Mud\n"
    text += "| d2 | Result |\n|---|---|\n"
    assert check(story(f"{text}| 1 | `remember key` |\n| 2 | `ending lost` |\n{HOME}"))[0] == []
    assert "line 7: This can" in check(story(f"{text}| 1 | `remember key` |\n| 2 | Mud |\n{HOME}"))[0][0]


def test_a_story_with_no_ending_is_one_fault(check):
    assert check(story("## Hall\n- [ ] Wait"))[0] == [
        "line 1: No ending can be reached. Give one the hook `ending won`."
    ]


@pytest.mark.parametrize(
    ("item", "fault"),
    [
        (
            "- [ ] If kye: Turn it\n- [ ] Take: `remember key`",
            "line 8: No choice ever remembers kye. Did you",
        ),
        ("- [ ] If you dare: Jump", 'line 8: "you dare" is no condition'),
        ("- [ ] `hurt 1`", "line 8: A choice needs words"),
        ("- [ ] Wait\n  - Success: `hurt 1`", "line 9: Success: follows no hook that makes a roll"),
        ("- [ ] Wait\n  - Won: `hurt 1`", "line 9: Won: follows no hook that brings in a foe"),
        ("- [ ] Wait\n  - Otherwise: `hurt 1`", "line 9: Otherwise: follows no If"),
        ("- [ ] Try: `save dc=9`\n  - Sucess: `hurt 1`", "line 9: This never happens"),
        ("- [ ] Wait\n  - [ ] And wait", "line 9: This cannot stand under another item"),
        ("- Failure: `hurt 1`", "line 8: This follows nothing"),
        ("- [ ] Think: `remember two words`", "line 8: The hook `remember two words` would be refused"),
        ("- [ ] Again: `pick 1`", "line 8: The hook `pick 1` would be refused"),
    ],
)
def test_a_malformed_choice_is_listed_with_its_line(check, item, fault):
    (found,) = check(story(f"## Hall\n- [ ] Go [[Home]]\n{item}\n{HOME}"))[0]
    assert found.startswith(fault)


def test_a_file_for_a_gm_alone_gets_only_doubts(check):
    faults, report = check(
        "## A\n[[B]] `pick lock`\n## B\n[[C]] `remember x`\n## C\n- [ ] If you like: snacks\n## D\n> Dust."
    )
    assert faults == []
    assert "line 7: No links lead from the start to D." in report
    assert "line 4: `remember x` is a hook only with solo: yes" in report
