"""Lists the verbs of Warrior, Rogue & Mage."""

from engine.tracker import verb_list as tracker
from engine.tracker.fight import missiles
from engine.wrm.character import advancement, creation, followers, gear, random_character
from engine.wrm.checks import attributes, fate
from engine.wrm.combat import berserk, initiative
from engine.wrm.combat import verbs as combat_verbs
from engine.wrm.health import damage, hazards, rest
from engine.wrm.magic import implements, sustaining
from engine.wrm.magic import verbs as magic_verbs

# Help and menus list the verbs in this order.
_VERB_MODULES = (
    creation,
    random_character,
    attributes,
    combat_verbs,
    magic_verbs,
    sustaining,
    fate,
    hazards,
    damage,
    berserk,
    initiative,
    rest,
    gear,
    missiles,
    implements,
    advancement,
    followers,
)
_WRM_VERBS = [verb for module in _VERB_MODULES for verb in module.verb.declared]
VERBS = [*tracker.VERBS, *_WRM_VERBS]
