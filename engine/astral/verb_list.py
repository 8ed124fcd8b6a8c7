"""Lists the verbs of Astral Warriors."""

from engine.astral import solo, tale, traditions
from engine.astral.duel import challenge, options, turns
from engine.astral.ladder import club, notes, past_duels, wizards

VERBS = [
    *wizards.verb.declared,
    *traditions.verb.declared,
    *challenge.verb.declared,
    *turns.verb.declared,
    *options.verb.declared,
    *club.verb.declared,
    *solo.verb.declared,
    *past_duels.verb.declared,
    *tale.verb.declared,
    *notes.verb.declared,
]
