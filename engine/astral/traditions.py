"""A wizard's tradition, which decides how they are drawn and told of, and changes no rule."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Annotated

from engine.astral.content import AstralContent, Tradition
from engine.astral.events import TraditionChosen
from engine.astral.ladder.wizards import Who
from engine.astral.state import AstralContext, AstralScope, Duelist, Ladder, Wizard
from engine.core.commands.kinds import Listed
from engine.core.commands.power import Power
from engine.core.commands.verb import Outcome, Verbs
from engine.core.text import folded
from engine.refusal import Illegal

verb = Verbs()


def dealt_tradition(name: str, content: AstralContent) -> str:
    """Return the id of the tradition that a name is dealt. It is the same on every machine."""
    known = content.traditions.known
    for tradition_id, entry in known.items():
        if folded(name) in map(folded, entry.followers):
            return tradition_id
    # Each tradition draws a lot, so that a new one takes a few wizards and moves no others.
    return max(known, key=lambda tradition_id: sha256(f"{tradition_id} {folded(name)}".encode()).digest())


def tradition_of(who: Wizard | Duelist, table: Ladder, content: AstralContent) -> str:
    """Return the id of a wizard's tradition: the one they chose, or else the one their name is dealt."""
    wizard = table.characters.get(who.id)
    if wizard and wizard.tradition in content.traditions.known:
        return wizard.tradition
    return dealt_tradition(who.name, content)


def _known(scope: AstralScope) -> Mapping[str, Tradition]:
    return scope.content.traditions.known


@verb("Choose a tradition", seats=Power("who"))
def tradition(
    table: Ladder,
    ctx: AstralContext,
    who: Who,
    tradition: Annotated[tuple[str, Tradition], Listed(_known, "tradition"), "Tradition"],
) -> Outcome[Ladder]:
    """Choose a wizard's school of magic. It changes how they look and are described, but no rule."""
    tradition_id, chosen = tradition
    if who.tradition == tradition_id:
        raise Illegal(f"{who.name} has chosen that tradition already.")
    return table.put(who.but(tradition=tradition_id)), [TraditionChosen(who.name, chosen.name)]
