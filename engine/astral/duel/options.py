"""The optional rules of a duel."""

from typing import Annotated

from engine.astral.state import AstralContext, Ladder
from engine.core.commands.kinds import YesNo
from engine.core.commands.verb import Outcome, Verbs
from engine.core.events import Event, OptionSet
from engine.refusal import Illegal, Malformed

verb = Verbs()


@verb("Optional rules", rule="A16")
def option(
    table: Ladder,
    ctx: AstralContext,
    *,
    feint_chains: Annotated[bool | None, YesNo(), "A Feint doubles a Feint's bonus"] = None,
    riposte: Annotated[bool | None, YesNo(), "Riposte, the house variant"] = None,
) -> Outcome[Ladder]:
    """With feint-chains=no, a Feint bonus helps the next Feint to succeed but is not doubled again. With
    riposte=yes, Confuse and Dodge leave a Feint bonus too, and the challenger begins with one.
    """
    rules = table.rules
    events: list[Event] = []
    if feint_chains is not None:
        rules = rules.but(feint_chains=feint_chains)
        events.append(OptionSet("feint-chains", feint_chains))
    if riposte is not None:
        rules = rules.but(riposte=riposte)
        events.append(OptionSet("riposte", riposte))

    if not events:
        raise Malformed("Name an option: feint-chains= or riposte=.")
    if rules.riposte and not rules.feint_chains:
        raise Illegal("Riposte needs Feint chains, so riposte=yes and feint-chains=no do not go together.")
    if rules.riposte != table.rules.riposte and table.duels:
        raise Illegal(f"Riposte changes which builds are good, so finish {table.duels[0].title} first.")
    return table.but(rules=rules), events
