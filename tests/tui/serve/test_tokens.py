import io
import re
import sys
import zipfile
from base64 import b32decode

import pytest

from saves.exchange import bundle
from saves.store import tables, tokens
from saves.store.faults import DiskFault
from tests.tui.serve.guests import shared


async def issued(gm):
    async with shared(gm.listing) as table:
        return dict(table.hub.tokens)


async def test_each_seat_has_eighty_bits_of_its_own_that_outlast_a_restart(gm):
    first = await issued(gm)
    assert list(first) == ["Pat", "Sam", "spectator"]
    assert len(set(first.values())) == 3
    assert {len(b32decode(token.upper())) * 8 for token in first.values()} == {80}
    assert await issued(gm) == first


async def test_tokens_are_in_neither_the_table_nor_its_pack_nor_its_copy(gm, home):
    secrets = await issued(gm)
    stored = [file.read_bytes() for file in (home / "tables").rglob("*") if file.is_file()]
    with zipfile.ZipFile(io.BytesIO(bundle.pack_table(gm.listing))) as pack:
        stored += [pack.read(name) for name in pack.namelist()]
    assert not re.search("|".join(secrets.values()).encode(), b"".join(stored))
    assert tokens.load(tables.duplicate(gm.listing, "Copy").folder) == {}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_only_the_user_can_read_them(gm, home):
    await issued(gm)
    assert [path.stat().st_mode & 0o077 for path in (home / "tokens", *home.glob("tokens/*"))] == [0, 0]


@pytest.mark.parametrize("back", ["invite Pat Ada", "undo"])
async def test_a_token_goes_with_its_seat_even_while_nothing_is_shared(gm, back):
    before = await issued(gm)
    gm.do("uninvite Pat", back)
    after = await issued(gm)
    assert after["Pat"] != before["Pat"]
    assert after["Sam"] == before["Sam"]


async def test_uninviting_sends_the_guest_away_and_inviting_makes_a_token(gm):
    async with shared(gm.listing) as table:
        pat = await table.sit("Pat")
        gm.do("uninvite Pat", "invite Pat Ada", "whisper Pat The door is trapped")
        bye = await pat.next("bye")
        assert "withdrawn" in bye["bye"]
        assert bye["retry"] is False
        assert "trapped" not in str(pat.heard)
        assert "trapped" in str((await table.sit("Pat")).view)


async def test_revoking_replaces_one_token_and_leaves_the_other_guests_seated(gm):
    async with shared(gm.listing) as table:
        old = table.hub.tokens["spectator"]
        watcher = await table.sit("spectator")
        sam = await table.sit("Sam")
        table.hub.revoke("spectator")
        assert "withdrawn" in (await watcher.next("bye"))["bye"]
        assert table.hub.seat_of(old) is None
        assert (await sam.act("say", text="Still here"))["ok"]


async def test_a_token_that_another_program_has_just_revoked_cannot_act(gm):
    async with shared(gm.listing) as table:
        pat = await table.sit("Pat")
        entries = gm.session.past.next_number
        tokens.revoke(gm.listing.folder, ["Pat"])
        await pat.ws.send_json(pat.message("next"))
        assert "withdrawn" in (await pat.next("bye"))["bye"]
    gm.session.catch_up()
    assert gm.session.past.next_number == entries


async def test_an_old_token_stops_working_even_if_a_new_one_cannot_be_saved(gm, monkeypatch):
    def fail(*_):
        raise DiskFault("The disk is full.")

    async with shared(gm.listing) as table:
        old = table.hub.tokens["Pat"]
        pat = await table.sit("Pat")
        monkeypatch.setattr(tokens, "issue", fail)
        gm.do("uninvite Pat", "invite Pat Ada")
        assert "withdrawn" in (await pat.next("bye"))["bye"]
        assert table.hub.seat_of(old) is None
        assert table.server.status().warnings == ("The disk is full.",)


async def test_a_new_table_does_not_inherit_a_deleted_ones_tokens(gm):
    await issued(gm)
    gm.session.close()
    tables.delete(gm.listing)
    assert tokens.load(tables.create("Test", "generic").folder) == {}


@pytest.mark.parametrize("spoilt", [b"", b"\xff{", b'{"Pat": ""}', b"[]"])
async def test_a_spoilt_file_is_replaced_by_new_tokens(gm, home, spoilt):
    before = await issued(gm)
    (home / "tokens" / "test.json").write_bytes(spoilt)
    after = await issued(gm)
    assert len(after["Pat"]) == 16
    assert after["Pat"] != before["Pat"]
