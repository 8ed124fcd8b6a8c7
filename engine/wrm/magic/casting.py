"""Who may cast a spell, where its mana burn goes, and the check to cast it."""

from collections.abc import Sequence

from engine.core.check import Check, Term
from engine.core.lookup import entry_called, find
from engine.core.text import hyphenated
from engine.refusal import Illegal, Malformed
from engine.tracker.time.durations import Duration, read_duration
from engine.words import counted
from engine.wrm.character.derived import attribute_title, highest_circle, implements
from engine.wrm.checks.rolls import attribute_side, check_against
from engine.wrm.combat.actions import has_unused_perk
from engine.wrm.content import Burn, Spell
from engine.wrm.magic.spells import Casting
from engine.wrm.state import Hero, WrmContext, WrmScene, WrmTable


def why_spell_barred(table: WrmTable, who: Hero, spell: Spell) -> str:
    """Say why someone may not learn or cast a spell, or return "" if they may."""
    if spell.circle <= highest_circle(table, who):
        return ""
    if table.plays_with("no-magic"):
        return "This table plays without magic."
    if who.mage < 1:
        return f"Spells need {attribute_title(table, 'mage')} 1 or more."
    talent = "Advanced Spellcaster" if spell.circle > 1 else "Spellcaster"
    return f"A spell of circle {spell.circle} needs the talent {talent}."


def spell_called(ctx: WrmContext, who: Hero, name: str) -> Spell:
    """Find a spell in someone's book. Any other spell of the game has to be forced."""
    if any(key.startswith(hyphenated(name)) for key in who.spells):
        _, spell = entry_called(name, who.spells, f"spell in {who.name}'s book")
    else:
        _, spell = entry_called(name, ctx.content.spells, "spell")
    ctx.require(hyphenated(spell.name) in who.spells, f"{spell.name} is not in {who.name}'s spell book.")
    return spell


def assign_burn(spell: Spell, levels: int, into: Sequence[str]) -> tuple[Burn, ...]:
    """Say what each level of mana burn goes to. The last effect named takes the remaining levels."""
    if levels and not spell.burns:
        raise Illegal(f"{spell.name} gains nothing from mana burn.")
    if len(into) > levels:
        raise Malformed(f"into= names {counted(len(into), 'effect')}, and burn= gives {levels}.")
    if not levels:
        return ()
    offered = [burn for burn, _ in spell.burns]
    candidates = [(burn, "", burn) for burn in offered]
    chosen = [find(word, candidates, "burn effect") for word in into]
    last = chosen[-1] if chosen else offered[0]
    remaining = levels - len(chosen)
    return tuple(chosen + [last] * remaining)


def split_burn(spell: Spell, levels: int, for_second: int) -> list[str]:
    """Name the effect of each level of burn, when some go to the spell's second and the rest to its first."""
    first, second = (burn for burn, _ in spell.burns[:2])
    if for_second > levels:
        raise Malformed(
            f"{second.capitalize()} cannot have {for_second} of {counted(levels, 'level')} of burn. "
            f"Burn {for_second} or more, or give it fewer."
        )
    # The last effect named takes the remaining levels.
    return [*[first] * (levels - for_second), second]


def can_channel(who: Hero, spell: Spell) -> bool:
    """Say whether a caster could add their Mage to this spell's damage, as they may once in a fight."""
    return bool(spell.damage) and has_unused_perk(who, "spell_surge")


def can_dazzle(spell: Spell) -> bool:
    """Say whether a spell is a light that burn can make a flash. Each level buys it another trick."""
    return any(burn == "flash" for burn, _ in spell.burns)


def difficulty(table: WrmTable, casting: Casting, ritual: Duration | None, dl_mod: int = 0) -> list[Term]:
    spell = casting.spell
    return [
        Term(f"circle {spell.circle}", table.rules.circle_of(spell).dl),
        Term("burn", len(casting.burns)),
        Term("ritual", -_ritual_bonus(table, spell, ritual)),
        Term("modifier", dl_mod),
    ]


def _ritual_bonus(table: WrmTable, spell: Spell, ritual: Duration | None) -> int:
    """A ritual takes 1 off the difficulty for the least time, and 1 more each time that doubles."""
    if not ritual:
        return 0
    least = read_duration(table.rules.circle_of(spell).ritual)
    return (ritual.seconds // least.seconds).bit_length()


def cast_check(
    scene: WrmScene, who: Hero, dl: Sequence[Term], mod: int = 0, ruling: bool | None = None
) -> Check:
    modifiers = []
    charged = [implement for implement in implements(who) if implement.item.mana]
    if charged:
        modifiers.append(Term("implement", charged[0].level))
    modifiers.append(Term("modifier", mod))
    side = attribute_side(scene, who, "casting", "mage", ["thaumaturgy"], modifiers)
    return check_against(side, dl, ruling)


def plain_cast_check(scene: WrmScene, who: Hero, spell: Spell) -> Check:
    """Make the check for a spell with no burn, ritual or modifier."""
    return cast_check(scene, who, difficulty(scene.table, Casting(spell), None))
