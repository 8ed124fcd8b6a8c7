"""The part of the sheet that is about magic."""

from collections.abc import Iterator

from engine.core.check import total
from engine.core.commands.offer import Offer
from engine.empress.character.derived import casting_modifier
from engine.empress.magic import costs, foci, spellbook
from engine.empress.sheet.facts import facts
from engine.empress.state import Adventurer, EmpressTable, KnownSpell
from engine.tracker.time.durations import spelled
from engine.tracker.views.sheet import summed
from engine.tracker.views.sheet_line import SheetLine
from engine.words import counted


def price(table: EmpressTable, who: Adventurer, known: KnownSpell) -> str:
    """What casting it now would take, in a few words."""
    if not spellbook.is_sorcery(table.rules, known):
        return str(costs.for_a_mystic(table.rules, who, known))
    held = len(foci.holding(who, known.key))
    return f"{held} stored" if held else "not stored"


def _spell(table: EmpressTable, who: Adventurer, known: KnownSpell) -> SheetLine:
    rules, spell = table.rules, spellbook.as_played(table, known).spell
    it = {"who": who.name, "spell": spell.name, "as_": known.calling}
    offers, about = (
        [Offer("Cast it", "cast", it, ("target",))],
        [spell.about, facts(spell).capitalize() + "."],
    )
    if spellbook.is_sorcery(rules, known):
        held = len(foci.holding(who, known.key))
        about.append(
            f"Storing takes {spelled(foci.casting_time(rules, spell))} and "
            f"{counted(spellbook.slots(known), 'slot')}. In blood it costs {costs.in_blood(rules, known)}."
        )
        storing = {"who": [who.name], "spell": [spell.name]}
        offers += [
            Offer("Store it, and wait", "store", storing),
            Offer("Begin storing it", "store", storing | {"wait": "no"}),
        ]
        offers += [Offer("Discharge it", "discharge", {"who": who.name, "spell": spell.name})] * bool(held)
        value = f"L{spell.level}{f', {held} stored' * bool(held)}"
    else:
        about.append(
            f"It costs {price(table, who, known)}, by the row for:\n{summed(costs.ease(rules, who, known))}"
        )
        value = f"L{spell.level}"
    eases = not spellbook.is_sorcery(rules, known) or known.invested < spell.level // 2
    offers += [
        *[Offer("Invest a spell level in it", "invest", it)]
        * (eases and spellbook.banked(rules, who, known.calling) > 0),
        Offer(
            "Attach a save, damage or note",
            "spell",
            {"name": spell.name},
            ("save", "damage", "half", "lasts", "per_level", "note"),
        ),
        Offer("Forget it", "unlearn", it),
    ]
    return SheetLine("Magic", spell.name, value, "\n".join(filter(None, about)), tuple(offers))


def lines(table: EmpressTable, who: Adventurer) -> Iterator[SheetLine]:
    rules, it = table.rules, {"who": who.name}
    for calling in spellbook.traditions(rules, who):
        terms, left = casting_modifier(rules, who, calling), spellbook.banked(rules, who, calling)
        yield SheetLine(
            "Magic",
            f"Casting as a {calling}",
            f"{total(terms):+}",
            f"{summed(terms)}\nA spell's DC is a d20 plus this.",
        )
        learning = Offer("Learn or invent a spell", "learn", it | {"as_": calling}, ("spell", "way", "wait"))
        about = (
            f"Of {rules.spell_levels * who.levels_in(calling)}. They buy spells, level for level, "
            "or ease known ones."
        )
        yield SheetLine("Magic", "Spell levels banked", str(left), about, (learning,))
    if who.unclean:
        yield SheetLine(
            "Magic",
            "Cleansing owed",
            f"{who.unclean}h",
            "No mysticism until it is done.",
            (Offer("Hold the ceremony", "cleanse", it),),
        )
    yield from (
        _spell(table, who, one) for one in sorted(who.spells, key=lambda one: (one.spell.level, one.key))
    )
    for focus in who.foci:
        that = it | {"focus": focus.name}
        offers = (
            Offer("They have it back", "mislay", that | {"found": "yes"})
            if focus.mislaid
            else Offer("They lose hold of it", "mislay", that),
            Offer("Break it", "break", that),
        )
        held = "\n".join(f"{one.slots:>4}  {one.name}" for one in focus.stored) or "Nothing is stored."
        yield SheetLine(
            "Magic",
            focus.name,
            "out of reach" if focus.mislaid else f"{focus.free}/{focus.capacity} free",
            held,
            offers,
        )
    if (left := foci.unspent(rules, who)) > 0:
        making = Offer("Make a focus", "focus", it, ("name", "capacity", "wait"))
        yield SheetLine(
            "Magic", "Capacity unspent", str(left), "A new focus takes a day for each slot.", (making,)
        )
    for work in who.works:
        offers = (
            Offer("Wait until all work is done", "finish", {}),
            Offer("Abandon their work", "abandon", it),
        )
        yield SheetLine(
            "Magic",
            work.title.capitalize(),
            spelled(work.ends - table.clock, 2),
            "It is done as the clock runs.",
            offers,
        )
