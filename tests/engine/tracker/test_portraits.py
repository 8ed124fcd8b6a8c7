from content import artwork
from engine.tracker.roster.portraits import HAIR, HEADS, ROBES, SKINS
from engine.tracker.roster.stored import Portrait


def ada(trio):
    return trio.table.roster()[0]


def test_every_choice_has_art_and_all_art_can_be_chosen():
    art = artwork.portraits()
    assert set(HEADS) == {*art.people, *art.monsters}
    assert (set(ROBES), set(HAIR), set(SKINS)) == (set(art.robes), set(art.hair), set(art.skin))


def test_parts_are_chosen_one_at_a_time_and_need_format_2_only_while_chosen(trio):
    assert trio.table.format_needed() == 1
    trio.do("portrait Ada head=helm", "portrait Ada robe=tea")
    assert ada(trio).portrait == Portrait(head="helm", robe="teal")
    assert trio.table.format_needed() == 2
    trio.do("portrait Ada reset=yes")
    assert ada(trio).portrait == Portrait()
    assert ada(trio).format_needed() == 1


def test_an_unknown_part_or_no_change_is_refused(trio):
    assert 'No skin is called "plaid"' in trio.refused("portrait Ada skin=plaid")
    assert "looks like that already" in trio.refused("portrait Ada")
