import tomllib

from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from saves.store.patch import difference, patched

trees = st.dictionaries(
    st.sampled_from("abc"),
    st.recursive(
        st.integers(0, 2) | st.lists(st.integers(0, 1)),
        lambda inner: st.dictionaries(st.sampled_from("abc"), inner),
    ),
)


@given(trees, trees)
def test_a_patch_works_in_both_directions(old, new):
    before, after = difference(old, new)
    assert (patched(old, before, after), patched(new, after, before)) == (new, old)


def test_an_entry_stores_only_the_fields_that_changed(astral):
    astral.duel()
    astral.do("attack dice=60,50")
    entry = tomllib.loads(astral.session.past.journal.path.read_text("utf-8"))["entry"]["6"]
    assert entry["after"] == {"duel": {"turn": 2, "rival": {"stance": {"stats": {"armor": 30}}}}}
    assert [(face["who"], face["value"]) for face in entry["faces"]] == [("Ada", 60), ("Bo", 50)]


def test_undo_and_redo_say_what_they_did_and_survive_a_restart(astral):
    assert astral.refused("undo") == "There is nothing to undo."
    astral.do("wizard Ada", "wizard Bo")
    astral.reopen()
    assert astral.do("undo").text.startswith("Undid “Bo joins")
    astral.reopen()
    assert astral.do("redo").text.startswith("Redid “Bo joins")
    astral.do("undo", "wizard Cy")
    assert astral.refused("redo") == "There is nothing to redo."


def test_an_undone_removal_keeps_the_order_of_arrival(astral):
    astral.do("wizard Ada", "wizard Bo", "remove Ada", "undo")
    assert [who["name"] for who in astral.state["characters"]] == ["Ada", "Bo"]


def test_undo_reaches_across_chunks_and_opening_reads_only_the_last(astral):
    astral.do("wizard Ada", *(f"set Ada rank={rank}" for rank in range(31, 151)))
    first = astral.listing.folder / "history" / "00000001.toml"
    kept = first.read_bytes()
    first.write_bytes(b"")
    astral.reopen()
    astral.do(*["undo"] * 70)
    assert "Test is damaged" in astral.refused("undo")
    first.write_bytes(kept)
    astral.reopen()
    astral.do(*["undo"] * 50)
    assert astral.fields("Ada", "rank") == 30


def test_a_table_keeps_its_rule_data_until_told(astral, monkeypatch):
    content = astral.session.context().content
    edited = structs.replace(content, rules=content.rules.but(starting_rank=35))
    monkeypatch.setattr("saves.library.homebrew.load_content", lambda game: edited)
    astral.reopen()
    astral.do("wizard Ada", "update-rules", "wizard Bo")
    assert [who["rank"] for who in astral.state["characters"]] == [30, 35]
