"""The spells of a stat block, as a character knows and stores them."""

from engine.core.lookup import entry_called
from engine.empress.arguments import all_spells
from engine.empress.content import EmpressMonster, Rules, Spell
from engine.empress.magic.stored import Focus, KnownSpell, StoredSpell
from engine.empress.state import Adventurer, EmpressScene
from engine.refusal import Refusal
from engine.words import cited

FOCUS = "Focus"


def with_block_spells(scene: EmpressScene, who: Adventurer, block: EmpressMonster) -> Adventurer:
    """Return someone with this block, and its spells in place of any others. A sorcerer's are all stored."""
    listed = _spells_of(scene, block) if block.spells else []
    if not listed:
        return who.but(block=block.but(spells=()), spells=(), foci=())
    known = tuple(KnownSpell(key, spell, block.casts_as, gift=True) for key, spell in dict(listed).items())
    foci: tuple[Focus, ...] = ()
    if scene.table.rules.classes[block.casts_as].magic == "sorcery":
        stored = tuple(StoredSpell(key, spell.name, spell.level) for key, spell in listed)
        foci = (Focus(FOCUS, sum(spell.slots for spell in stored), stored),)
    block = block.but(spells=tuple(key for key, _ in listed), caster_level=max(1, block.caster_level))
    return who.but(block=block, spells=known, foci=foci)


def _spells_of(scene: EmpressScene, block: EmpressMonster) -> list[tuple[str, Spell]]:
    """Find a block's spells with their ids. One that was kept at another table may name some of its own."""
    book = all_spells(scene.table, scene.ctx.content)
    found = []
    for name in block.spells:
        try:
            found.append(entry_called(name, book, "spell"))
        except Refusal:
            scene.ctx.remark(f"This table has no spell called {cited(name)}, so {block.name} lacks it.")
    return found


def with_known_spells(rules: Rules, block: EmpressMonster, who: Adventurer) -> EmpressMonster:
    """Return a block with someone's spells, each as often as they began with it or now have it stored."""
    if not who.spells:
        return block.but(spells=())
    stored = [spell.key for focus in who.foci for spell in focus.stored]
    spells: list[str] = []
    for key in dict.fromkeys(known.key for known in who.spells):
        spells += [key] * max(1, block.spells.count(key), stored.count(key))
    calling = max((known.calling for known in who.spells), key=who.levels_in)
    return block.but(
        spells=tuple(spells),
        caster_level=max(1, who.levels_in(calling)),
        casts_as="sorcerer" if rules.classes[calling].magic == "sorcery" else "mystic",
    )
