"""Lists the verbs of the table for any game."""

from dataclasses import replace

from engine.core.commands.verb import Verb
from engine.generic import editing
from engine.generic.arguments import RESISTANCES, SCORES, with_typed_damage
from engine.generic.combat import attacks, saving
from engine.generic.options import concentration, dying, morale
from engine.tracker import verb_list


def _with_stat_block(verb: Verb) -> Verb:
    """Let the verbs that take a monster's numbers take its scores, its resistances and typed damage too."""
    if verb.name not in ("add", "prepare"):
        return verb
    return replace(verb, arguments=(*with_typed_damage(verb.arguments), *RESISTANCES, *SCORES))


VERBS = [
    *map(_with_stat_block, verb_list.VERBS),
    # These come last, since their `hurt` and `effect` take the place of the shared ones.
    *attacks.verb.declared,
    *saving.verb.declared,
    *editing.verb.declared,
    *concentration.verb.declared,
    *dying.verb.declared,
    *morale.verb.declared,
]
