"""A ladder that is served with no GM, and played from what its views offer."""

from tests.player import Player
from tests.tui.serve.guests import shared, true_view


async def test_four_members_make_wizards_and_duel_in_pairs_across_a_restart():
    with Player("astral") as gm:
        seats = ("Pat", "Sam", "Kim", "Lee")
        gm.do(*(f"invite {seat}" for seat in seats))

        async def take(guest, title, **values):
            await guest.comes_to_show(true_view(gm.session, guest.view["seat"]))
            answers = [answer for ask in guest.view["asks"] for answer in ask["answers"]]
            (action,) = [action for action in guest.view["actions"] + answers if action["title"] == title]
            args = action["args"] | {field["name"]: field["value"] for field in action["fields"]} | values
            ack = await guest.act(action["verb"], **args)
            assert ack.get("ok"), ack

        async with shared(gm.listing) as table:
            pat, sam, kim, lee = guests = [await table.sit(seat) for seat in seats]
            for guest, name in zip(guests, ("Ada", "Bo", "Cy", "Di"), strict=True):
                await take(guest, "Make your wizard", name=name)
            await take(pat, "Challenge to a duel", rival="Bo")
            await take(kim, "Challenge to a duel", rival="Di")
            for guest in (sam, lee):
                await take(guest, "Accept the challenge")
            for guest in (pat, kim):
                await take(guest, "Commit the last two Stats")

        async with shared(gm.listing) as table:
            pat, sam, kim, lee = [await table.sit(seat) for seat in seats]
            # Both rivals move first, and Lee has yet to hear of Sam's move.
            await take(sam, "Dodge")
            assert (await lee.act("dodge")).get("ok")
            assert (await kim.act("dodge")).get("stale")
            await take(sam, "Ask for a takeback")
            await take(kim, "Dodge")
            await take(pat, "Agree")
            spectator = await table.sit("spectator")
            statuses = [bout["status"] for bout in spectator.view["duel"]["bouts"]]
            assert statuses == ["Turn 1: Bo to move", "Turn 3: Di to move"]
