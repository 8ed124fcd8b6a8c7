"""A small dungeon, with its map and without."""

DRAWING = """\
```map
+---------+   +---------------+   +--------+
|         |   |               |   |        |
| 2 Stair |---|    3 Hall     D---| 4 Tomb |
|         |   |               |   |        |
+---------+   |               |   +--------+
     |        |  ~~~       $  |
+---------+   +-----------S---+   +--------+
| 1 Door  |               +-------| 5 Well |
+---------+                       +--------+
```
"""

PLACES = """\
## 1. Door
> A slab leans across the mouth of the barrow.

Steps go down to the [[2. Stair]].

## 2. Stair
East is the [[3. Hall of the Sleepers]].

## 3. Hall of the Sleepers
> Six stone beds line the hall, and three are empty.

The sleepers wake: `add Zombie x2 hp=9`. A door leads to the [[4. Tomb]].

A secret slab in the south wall opens on the [[5. Well]].

## 4. Tomb
The king lies here.

## 5. Well
It is dry.
"""

BARROW = f"# The Cold Barrow\n\n{DRAWING}\n{PLACES}"
UNDRAWN = f"# The Cold Barrow\n\n{PLACES}"
