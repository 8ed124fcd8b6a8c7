"""The optional rule of a duel."""

from typing import Annotated

from engine.astral.state import AstralContext, Ladder
from engine.core.commands.kinds import YesNo
from engine.core.commands.verb import Outcome, Verbs
from engine.core.events import OptionSet

verb = Verbs()


@verb("Optional rules", rule="A16")
def option(
    table: Ladder,
    ctx: AstralContext,
    *,
    feint_chains: Annotated[bool, YesNo(), "A Feint doubles a Feint's bonus"],
) -> Outcome[Ladder]:
    """With feint-chains=no, a Feint bonus helps the next Feint to succeed but is not doubled again."""
    return table.but(rules=table.rules.but(feint_chains=feint_chains)), [
        OptionSet("feint-chains", feint_chains)
    ]
