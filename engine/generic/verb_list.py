"""Lists the verbs of the table for any game."""

from dataclasses import replace

from engine.core.commands.verb import Verb
from engine.generic import attacks, editing, saving
from engine.generic.arguments import RESISTANCES
from engine.generic.options import concentration, dying, morale
from engine.tracker import verb_list


def _with_resistances(verb: Verb) -> Verb:
    """Let the verbs that take a monster's numbers take its resistances too."""
    if verb.name not in ("add", "prepare"):
        return verb
    return replace(verb, arguments=(*verb.arguments, *RESISTANCES))


VERBS = [
    *map(_with_resistances, verb_list.VERBS),
    # These come last, since their `hurt` and `effect` take the place of the shared ones.
    *attacks.verb.declared,
    *saving.verb.declared,
    *editing.verb.declared,
    *concentration.verb.declared,
    *dying.verb.declared,
    *morale.verb.declared,
]
