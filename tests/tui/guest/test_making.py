"""A guest makes and advances a character, by keys."""

from tests.player import Player
from tests.tui.guest.seated import seated

SCORES = "toughness=9 dexterity=9 mind=9 spirit=9 luck=7"


async def test_a_raise_gives_one_skill_two_and_another_one():
    with Player("empress") as gm:
        gm.do(f"pc Ada class=explorer {SCORES}", "invite Pat Ada")
        async with seated(gm, "Pat") as pat:
            await pat.press("m", *"raises", "enter", "enter", *"stealth", "right", "right", "right", "left")
            assert "Stealth ×2" in pat.words
            await pat.press(*"tinker", "enter", "enter")
            await pat.others("approve Pat")
            assert pat.table.present("party")[0].skills == {"stealth": 3, "tinker": 2}


async def test_a_trait_asks_for_its_detail_only_while_it_is_ticked():
    with Player("empress") as gm:
        gm.do("invite Pat")
        gm.do("scores", seat="Pat")
        async with seated(gm, "Pat") as pat:
            await pat.press("m", *"own", "space", *"warrior", "enter", "enter", *"Ada", "down")
            assert "which" not in pat.words
            await pat.press(*"gifted", "space", *"resistant", "enter")
            assert "Gifted: which skill" in pat.words and "Prodigy" not in pat.words
            await pat.press("enter", *"stealth", "enter", *"poison", "enter")
            await pat.others("approve Pat")
            quirks = pat.table.present("party")[0].quirks
            assert [held.detail for held in quirks] == ["Stealth", "poison"]


async def test_the_note_of_the_choice_under_the_cursor_shows_in_the_form_and_in_its_lists():
    with Player("wrm") as gm:
        gm.do("invite Pat")
        content = gm.session.content
        async with seated(gm, "Pat") as pat:
            await pat.press("m", *"own", "enter", *["down"] * 4, *"dwarf")
            assert content.races["dwarf"].about[:40] in pat.words
            await pat.press("down", "space", "down")
            first, second, *_ = content.skills.values()
            assert second.about[:40] in pat.words and first.about[:40] not in pat.words
            await pat.press("escape", "down", "space", *"hunter")
            assert content.talents["hunter"].about[-20:] in pat.words


async def test_the_longest_note_of_a_spell_shows_whole_on_a_small_screen():
    with Player("empress") as gm:
        gm.do(f"pc Ada class=mystic level=2 {SCORES}", "invite Pat Ada")
        longest = max(gm.session.content.spells.values(), key=lambda spell: len(spell.about))
        async with seated(gm, "Pat") as pat:
            await pat.press("m", *"learn", "enter", "enter", "enter", *longest.name)
            assert longest.about[-15:] in pat.words and "esc" in pat.words
            await pat.press("enter")
            assert longest.about[-15:] in pat.words and "esc" in pat.words
