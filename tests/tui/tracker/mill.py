"""A small adventure for the tests of its screens."""

from saves.exchange.adventures import import_adventure
from tests.player import Player

MILL = """\
# The Old Mill

The miller has not been seen since the thaw. Begin in the [[1. Cellar]].

## 1. Cellar
> Water drips from the beams. Flour lies over everything like snow, and something
> scratches behind the sacks.

Hungry rats: `add Rat x3 hp=4`. The third stair is **rotten**: `hurt party d4`.
Keep your footing: `{check}`. A ladder leads to [[2. Loft]], and a hatch to [[3. Race (ambush)]].

- The sacks are marked [bold]flour[/bold], and hold *sand*.
- Under them:
  1. a key
  2. a letter that was never sent

> The scratching stops.

### Noises
| d6 | Result |
|---|---|
| 1-4 | Only the wind |
| 5-6 | A wolf at the door, thin with the long winter and too hungry to be afraid of anyone |

## 2. Loft
> Pigeons burst from the rafters.

The miller hides here with a lantern. An owl: `add Owl hp=3`. A beam falls: `hurt 3`.
Back to the [[1. Cellar]].

## 3. Race (ambush)
> The wheel groans.
"""

CHECKS = {"generic": "save dc=11", "wrm": "check rogue dl=7", "empress": "check dexterity dc=12"}


def mill(folder, game="generic"):
    """A table with Ada and Bo in the cellar. The adventure's file is `mill.md` in the folder."""
    player = Player(game, "Thursday")
    player.do("add Ada hp=12 side=party", "add Bo hp=9 side=party")
    path = folder / "mill.md"
    path.write_text(MILL.format(check=CHECKS[game]))
    import_adventure(player.session, path)
    player.do("enter 1")
    return player
