"""The arguments that the verbs of every game share."""

from typing import Annotated

from engine.core.commands.kinds import Ruling, Whole, YesNo

Secret = Annotated[bool, YesNo(), "For the GM alone"]
Mod = Annotated[int, Whole(), "Modifier to the roll"]
Ruled = Annotated[bool | None, Ruling(), "Rule the result"]
