"""Lists the verbs of Empress."""

from engine.core.commands.verb import Verb
from engine.empress.character import bestiary, choices, gear, languages, levels, work
from engine.empress.checks import d20, duties, luck, occasions, reactions, skills
from engine.empress.combat import attacks, initiative, loading, manoeuvres
from engine.empress.creating import archetypes, creation, random_character
from engine.empress.health import ability_verbs, ailments, hurting, medicine, shock
from engine.empress.lasting import pools
from engine.empress.magic import cantrips, casting, foci, marks, research, spellbook
from engine.tracker import verb_list as tracker
from engine.tracker.fight import missiles

# Help lists the verbs in this order.
_VERB_MODULES = (
    archetypes,
    creation,
    random_character,
    levels,
    choices,
    d20,
    skills,
    research,
    languages,
    reactions,
    luck,
    pools,
    attacks,
    manoeuvres,
    loading,
    missiles,
    gear,
    initiative,
    ability_verbs,
    shock,
    ailments,
    medicine,
    occasions,
    duties,
    casting,
    foci,
    spellbook,
    marks,
    cantrips,
    work,
)


def _all_verbs() -> list[Verb]:
    own = {verb.name: verb for verb in hurting.verb.declared}
    verbs = [own.get(verb.name) or bestiary.with_own_numbers(verb) for verb in tracker.VERBS]
    for module in _VERB_MODULES:
        verbs += module.verb.declared
    return verbs


VERBS = _all_verbs()
