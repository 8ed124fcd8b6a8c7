from tests.saves.frozen import opened, undo_and_redo_everything
from tests.tui.driver import running


def points(duel):
    return [sum(duelist.build.values()) for duelist in duel.duelists]


def test_both_spend_the_weaker_wizards_points_and_keep_their_own(astral):
    astral.do("wizard Ada", "wizard Bo rank=50")
    assert "more than the 150" in astral.refused("challenge Bo Ada technique=150 power=50 equal=yes")
    assert "150 points each" in astral.do("challenge Ada Bo technique=50 power=50 equal=yes").text
    assert "more than the 150" in astral.refused("accept armor=100 power=50 technique=50 quickness=50")
    astral.do("accept armor=25 power=50 technique=50 quickness=25", "commit armor=25 quickness=25")
    assert points(astral.table.duel) == [150, 150]
    assert astral.state["duel"]["equal_points"] == 150 and astral.table.format_needed() == 2
    assert astral.fields("Bo", "magic") == 250


async def test_a_large_gap_is_named_and_one_key_closes_it(astral):
    astral.do("wizard Ada rank=36", "rivals regent")
    async with running(astral.session) as app:
        await app.press("enter")
        assert "The Pale Regent has 270 points to 180. Press e for equal points." in app.text
        await app.press("e", "e")
        assert "270 Magic Points" in app.text
        await app.press("e", "enter")
        await app.press("enter")
    assert points(astral.table.duel) == [180, 180]


async def test_the_computer_challenges_at_equal_points(astral):
    astral.do("wizard Ada", "rivals regent")
    async with running(astral.session) as app:
        await app.press("enter", "e", "s", "enter")
        await app.press("enter")
    assert points(astral.table.duel) == [150, 150]


def test_a_frozen_challenge_at_equal_points_goes_on(home):
    with opened(home, "the-level-field") as session:
        assert session.past.journal.format == 2
        undo_and_redo_everything(session)
        session.run("commit armor=25 quickness=25")
        assert points(session.table.duel) == [150, 150]
