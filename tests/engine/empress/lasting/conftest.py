import pytest


@pytest.fixture
def brew(home):
    """Write one file of the pack `mine`."""

    def brew(file, text):
        folder = home / "homebrew" / "empress" / "mine"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{file}.toml").write_text(text)

    return brew


@pytest.fixture
def under(gm, brew):
    """Put a homebrew condition on someone. Ada and Orc have 40 hp and HC 12, and hit at +0 for a d6."""
    gm.do("add Ada hp=40 side=party", "add Brute hp=40", "rename Brute Orc")
    conditions = {}

    def under(who, does, more="", name="ward"):
        conditions[name] = does
        brew("conditions", "".join(f"[{key}]\ndoes = {{ {text} }}\n" for key, text in conditions.items()))
        if len(conditions) == 1 and "mine" not in gm.table.packs:
            gm.do("homebrew mine")
        gm.session.follow_homebrew()
        return gm.do(f"effect {who} {name} {more}")

    return under
