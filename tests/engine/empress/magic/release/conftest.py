import pytest

from tests.engine.empress.magic.magicians import magician


@pytest.fixture
def brew(gm, home):
    """Teach Ada the homebrew spell Zap, with these fields. She is of level 3, and its DC is d20 + 6.

    Bo is her ally. Rat, Wolf and Troll have 1, 2 and 6 Hit Dice, Ghoul is undead with 2, and all save at +0.
    """

    def brew(fields, level=1):
        folder = home / "homebrew" / "empress" / "mine"
        folder.mkdir(parents=True)
        (folder / "spells.toml").write_text(f"[zap]\nname = 'Zap'\nlevel = {level}\n{fields}")
        magician(gm, "mystic", level=3, spirit=18, toughness=18, dexterity=18)
        gm.pc("Bo")
        gm.do("homebrew mine", "learn Ada zap way=free")
        gm.do(
            "add Rat hp=30 hit-dice=1 kinds=animal",
            "add Wolf hp=40",
            "add Troll hp=60 hit-dice=6 kinds=humanoid",
        )
        gm.do("add Ghoul hp=20 hit-dice=2 kinds=undead")
        return gm

    return brew
