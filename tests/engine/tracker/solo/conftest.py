import pytest

from tests.engine.tracker.adventure.samples import take_up
from tests.player import Player

GATE = """---
solo: yes
---
# The Gate

> It is a hot day.

## 1. The Gate (dogs)

> Two mastiffs lie at a white gate.

The dogs are cowards: `add Decoy`.

- [ ] If not past-dogs: raise smoke: `{roll}` Wet wood smokes best.
  - **Success:** `remember past-dogs`
    > They lie down.
  - Failure: `add Hound hp=3`
    > The wind takes it.
    - Won: `remember past-dogs`
      > The path is clear.
- [ ] If not past-dogs: Draw steel: `add Hound hp=3`
  - Won: `remember past-dogs` [[2. The Yard]]
  - Lost: [[The Ditch]]
- [ ] Needs past-dogs: Go through to [[2. The Yard]]
- [ ] If never-set: Dig for the hoard

## 2. The Yard

> Sixty hives stand in rows.

- On arrival: `give Honey force=yes`
- On return:
  > The bees know you.
- [ ] Go back to [[1. The Gate (dogs)]]
- [ ] Knock three times
  - If past-dogs and not stung: `ending won Told`
  - Otherwise: `ending lost`

## The Ditch

> You wake in the nettles.

- [ ] Go home: `ending lost`
"""
ROLLS = {"generic": "save dc=11", "wrm": "check rogue dl=9", "empress": "check mind dc=11"}
HEROES = {
    "generic": ["add Ada hp=20 side=party save=5", "add Bo hp=20 side=party save=0"],
    "wrm": [
        f"pc {name} warrior={warrior} rogue={rogue} mage=1 skills=swords,athletics,lore talent=tough-as-nails"
        for name, warrior, rogue in (("Ada", 3, 6), ("Bo", 6, 3))
    ],
    "empress": [
        f"pc {name} class=warrior hp=9 toughness=12 dexterity=10 mind={mind} spirit=10 luck=12"
        for name, mind in (("Ada", 16), ("Bo", 10))
    ],
}


def table_with(text, game="generic", solo=True):
    """Seat Ada and Bo, both Pat's, at an adventure."""
    player = Player(game)
    player.do(*HEROES[game], "invite Pat Ada,Bo")
    take_up(player, text.replace("{roll}", ROLLS[game]), "gate")
    if solo:
        player.do("solo")
    return player


def story(body):
    return f"---\nsolo: yes\n---\n# A Tale\n\n{body}"


def offered(player, seat="Pat"):
    """List a seat's choices, with "(locked)" after those that are."""
    actions = [action for action in player.session.view(seat).actions if action.verb == "pick"]
    return [f"{action.title} (locked)" if action.barred else action.title for action in actions]


def told(player, *kinds):
    return [beat.text for beat in player.session.view("Pat").story.so_far if beat.kind in kinds]


@pytest.fixture
def gate():
    with table_with(GATE) as player:
        yield player
