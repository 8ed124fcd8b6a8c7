import pytest

from tests.engine.empress.magic.magicians import magician


@pytest.fixture
def ada(gm):
    """Ada is a mystic of level 10 with a Casting Modifier of 13, and the Toughness for several spells."""
    magician(gm, "mystic", level=10, spirit=18, toughness=18, dexterity=18)
    return gm
