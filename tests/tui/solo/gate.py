"""A small adventure for play with no GM, and a table that has just begun it."""

from engine.tracker.adventure.stored import Manuscript
from engine.tracker.solo.events import SoloSet
from saves.library import solo_tables
from saves.session import Session
from tests.player import Player

GATE = """\
---
game: wrm
solo: yes
---
# The Gate

SECRET: the gardener did it.

## 1. The White Gate
> A wolf lies across the path, and watches you come.

SECRET: it is only hungry.

- [ ] Stare it down: `check warrior dl=9`
  - Success: `remember secret-calm`
    > It slinks away.
  - Failure:
    > It yawns at you.
- [ ] Draw steel: `add Wolf hp=9 defense=7`
  > It gets up, all teeth.
  - Won: `remember secret-calm`
    > The path is clear.
- [ ] Needs secret-calm: Go through to [[2. The Yard|the yard]]

## 2. The Yard
> Sixty hives stand in rows.

- On arrival: `ending won Home by dark`
"""


class Gate(Player):
    """Mira and Oda at the gate. The dice show `first_faces`, and then always `face`."""

    def __init__(self, text=GATE):
        self.face = 5
        self.first_faces = []
        super().__init__("wrm", "Gate")
        self.do(
            "pc Mira warrior=4 rogue=3 mage=3 skills=swords,thievery,lore talent=hunter buy=sword",
            "pc Oda warrior=6 rogue=0 mage=4 skills=swords,axes,lore talent=hunter buy=axe",
        )
        self.session.run_change("solo", lambda table, ctx: (table.but(solo=True), [SoloSet(True)]))
        solo_tables.begin(self.session, solo_tables.Tale(Manuscript(text, "gate")), staying=())

    def _open(self):
        return Session(self.listing, "a test", self._roll)

    def _roll(self, sides):
        return min(self.first_faces.pop(0) if self.first_faces else self.face, sides)

    def win_initiative(self):
        self.first_faces = [5, 2]
