import pytest

from saves.library import profile
from tests.careers import begin, standing, store_long_career
from tests.tui.driver import running
from tui.astral.graph import _turn_numbers


@pytest.fixture
def solo(astral):
    astral.do("wizard Ada", "rivals pell")
    return astral


async def test_a_duel_by_keys_is_rated_and_undo_takes_it_out(solo):
    async with running(solo.session) as app:
        await app.press("enter", "enter")
        await app.press("enter")
        await app.press("d")
        await app.press("x", "y")
        (bout,) = standing().rated
        assert f"Rating {bout.before.value} → {bout.after}  ▼ {-bout.change}" in app.text
        assert f"Accuracy {bout.record.accuracy:.0%}" in app.text
        await app.press("v")
        assert f"{bout.record.accuracy:.0%}  costliest" in app.text
        await app.press("escape", "C")
        assert "1 rated duel" in app.text and "○ lost Pell the Eager" in app.text
        await app.press("escape", "u", "escape", "C")
        assert "No duel against the computer yet" in app.text
        await app.press("escape")
        assert "LADDER" in app.text


async def test_the_coach_says_why_and_the_duel_says_why_it_is_not_rated(solo):
    begin(solo)
    async with running(solo.session) as app:
        await app.press("o", "y")
        assert any(words in app.text for words in ("Attack hits", "Feint works", "Best: Transform"))
        await app.press("x", "y")
        assert "Not rated: the coach or a suggestion helped." in app.text
        await app.press("C")
        assert "the coach or a suggestion helped" in app.text


async def test_a_suggested_build_is_not_rated(solo):
    async with running(solo.session) as app:
        await app.press("enter", "g", "y")
        await app.press("enter")
        await app.press("enter")
        await app.press("x", "y")
    assert [bout.record.unrated for bout in standing().bouts] == ["coached"]


@pytest.mark.parametrize("size", [(80, 24), (100, 36), (130, 36), (200, 60)])
async def test_the_lobbys_palette_leads_to_the_career(size):
    store_long_career()
    async with running(size=size) as app:
        await app.press("ctrl+p", "'Career", "enter")
        for words in (f"± {standing().rating.margin}", "Puzzles", "Vesper", "○ lost"):
            assert words in app.text
        await app.press("escape")
        assert "lobby" in app.text


async def test_a_damaged_career_is_named_after_the_duel_and_on_its_page(solo):
    begin(solo)
    profile.path().write_text("[oops")
    async with running(solo.session) as app:
        await app.press("x", "y")
        assert "Your career is damaged" in app.text
        await app.press("C", "down")
        assert "Your career is damaged" in app.text
    assert profile.path().read_text() == "[oops"


async def test_a_review_starts_with_the_builds_and_explains_each_move(astral):
    astral.do("wizard Ada", "wizard Bo", "challenge Ada Bo technique=20 armor=100")
    astral.do("accept armor=30 power=60 technique=40 quickness=20", "commit power=1 quickness=29")
    astral.do("attack dice=1,50", "dodge dice=1,50", "flee")
    async with running(astral.session) as app:
        await app.press("p", "v")
        assert "Armor 100, Technique 20  " in app.text and "Other Stats were better" in app.text
        assert "Bo moved first, with Technique 40 against 20." in app.text
        await app.press("down", "down", "down")
        # 40 behind, a d100 wins in 59 * 60 / 2 of 10,000 ways.
        assert "Attack hits 18%" in app.text and "Feint works" in app.text


async def test_a_duel_is_reviewed_under_the_rules_that_it_was_played_by(astral):
    astral.duel()
    astral.do("attack dice=1,50", "dodge dice=1,50", "flee")
    reviews = []
    for riposte in ("no", "yes"):
        astral.do(f"option riposte={riposte}")
        async with running(astral.session) as app:
            await app.press("p", "v")
            await app.press("down", "down", "down")
            reviews.append(app.text)
    assert "Attack hits" in reviews[0]
    assert reviews[0] == reviews[1]


@pytest.mark.parametrize(("turns", "stretch", "wanted"), [(8, 8, "7"), (30, 2, "20"), (70, 1, "65")])
def test_the_reviews_graph_has_turn_numbers_however_long_the_duel(turns, stretch, wanted):
    axis = _turn_numbers(range(1, turns + 1), 3, stretch).plain
    assert {"▲3", wanted} <= set(axis.split()) and len(axis) <= 5 + turns * stretch


async def test_the_review_names_a_long_named_rival_and_owns_a_lost_build(solo):
    solo.do("rivals regent", 'challenge Ada "The Pale Regent" technique=147 power=1 equal=yes')
    solo.do("auto", "commit armor=1 quickness=1")
    async with running(solo.session) as app:
        await app.press("x", "y")
        await app.press("v")
        assert "Regent All four Stats" in app.words and "Rege…" not in app.text
        assert "no slip after the build" in app.text and "147 against 147 (a tie)" in app.text
