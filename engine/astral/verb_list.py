"""Lists the verbs of Astral Warriors."""

from engine.astral import solo, tale, traditions
from engine.astral.apart import agreements, clock
from engine.astral.duel import challenge, options, turns
from engine.astral.ladder import club, notes, past_duels, wizards

VERBS = [
    *wizards.verb.declared,
    *traditions.verb.declared,
    *challenge.opening_verb.declared,
    *challenge.verb.declared,
    *turns.verb.declared,
    *agreements.verb.declared,
    *clock.verb.declared,
    *clock.ladder_verb.declared,
    *options.verb.declared,
    *club.verb.declared,
    *solo.verb.declared,
    *solo.duel_verb.declared,
    *past_duels.verb.declared,
    *past_duels.duel_verb.declared,
    *tale.verb.declared,
    *notes.verb.declared,
]
