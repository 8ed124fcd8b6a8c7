from engine.tracker.adventure.stored import Manuscript
from saves.exchange import adventures

MILL = """\
# The Old Mill

The miller owes the guild.

## 1. Cellar
> Water drips. Something scratches
> behind the sacks.

Hungry rats: `add Rat x2 hp=d4`. The third stair is rotten: `hurt party d4`.
Mould on the flour: `save dc=12`. A ladder leads to [[2. Loft]].

> Red eyes open.

### Noises
| d6 | Result |
|---|---|
| 1-4 | Only the wind |
| 5–6 | A wolf at the door: `add Wolf hp=9` |

## 2. Loft
> Sacks hang from the beams like sleepers.

The miller hides his ledger under a loose board: `give Ledger`. Climb [down](#1-cellar), or out to [[Wheel]].

## 3. Wheel
The paddles turn slowly, and a drowned man is tied to one of them.
"""


def take_up(player, text, name="mill"):
    return adventures.take_up(player.session, Manuscript(text, name), f"{name}.md")
