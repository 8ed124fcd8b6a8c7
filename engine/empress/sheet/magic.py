"""The part of the sheet that is about magic."""

from collections.abc import Iterator

from engine.core.check import total
from engine.core.commands.offer import Offer
from engine.empress.character.derived import casting_modifier
from engine.empress.content import Rules, Spell
from engine.empress.magic import costs, foci, spellbook
from engine.empress.sheet.facts import facts
from engine.empress.state import Adventurer, EmpressTable, Focus, KnownSpell, Work
from engine.tracker.time.durations import format_duration
from engine.tracker.views.sheet import terms_column
from engine.tracker.views.sheet_line import SheetLine
from engine.words import counted

SECTION = "Magic"


def casting_cost(table: EmpressTable, who: Adventurer, known: KnownSpell) -> str:
    """Say in a few words what casting a spell would take now."""
    if not spellbook.is_sorcery(table.rules, known):
        return str(costs.mystic_price(table.rules, who, known))
    stored = len(foci.foci_holding(who, known.key))
    return f"{stored} stored" if stored else "not stored"


def magic_lines(table: EmpressTable, who: Adventurer) -> Iterator[SheetLine]:
    rules = table.rules
    for class_name in spellbook.magician_classes(rules, who):
        yield _casting_line(rules, who, class_name)
        yield _banked_line(rules, who, class_name)
    if who.unclean:
        cleanse = Offer("Hold the ceremony", "cleanse", {"who": who.name})
        about = "No mysticism until it is done."
        yield SheetLine(SECTION, "Cleansing owed", f"{who.unclean}h", about, (cleanse,))
    for known in sorted(who.spells, key=lambda known: (known.spell.level, known.key)):
        yield _spell_line(table, who, known)
    for focus in who.foci:
        yield _focus_line(who, focus)
    unspent = foci.unspent_capacity(rules, who)
    if unspent > 0:
        make = Offer("Make a focus", "focus", {"who": who.name}, ("name", "capacity", "wait"))
        about = "A new focus takes a day for each slot."
        yield SheetLine(SECTION, "Capacity unspent", str(unspent), about, (make,))
    for work in who.works:
        yield _work_line(table, who, work)


def _casting_line(rules: Rules, who: Adventurer, class_name: str) -> SheetLine:
    terms = casting_modifier(rules, who, class_name)
    about = f"{terms_column(terms)}\nA spell's DC is a d20 plus this."
    return SheetLine(SECTION, f"Casting as a {class_name}", f"{total(terms):+}", about)


def _banked_line(rules: Rules, who: Adventurer, class_name: str) -> SheetLine:
    earned = rules.spell_levels * who.levels_in(class_name)
    banked = spellbook.unspent_spell_levels(rules, who, class_name)
    about = f"Of {earned}. They buy spells, level for level, or ease known ones."
    given = {"who": who.name, "as_": class_name}
    learn = Offer("Learn or invent a spell", "learn", given, ("spell", "way", "wait"))
    return SheetLine(SECTION, "Spell levels banked", str(banked), about, (learn,))


def _spell_line(table: EmpressTable, who: Adventurer, known: KnownSpell) -> SheetLine:
    rules = table.rules
    spell = spellbook.with_gm_changes(table, known).spell
    value = f"L{spell.level}"
    about = [spell.about, facts(spell).capitalize() + "."]
    if spellbook.is_sorcery(rules, known):
        time = format_duration(foci.casting_time(rules, spell))
        slots = counted(spellbook.slots(known), "slot")
        about.append(
            f"Storing takes {time} and {slots}. In blood it costs {costs.blood_price(rules, known)}."
        )
        stored = len(foci.foci_holding(who, known.key))
        if stored:
            value += f", {stored} stored"
    else:
        row = terms_column(costs.cost_table_terms(rules, who, known))
        about.append(f"It costs {casting_cost(table, who, known)}, by the row for:\n{row}")
    offers = tuple(_spell_offers(rules, who, known, spell))
    return SheetLine(SECTION, spell.name, value, "\n".join(filter(None, about)), offers)


def _spell_offers(rules: Rules, who: Adventurer, known: KnownSpell, spell: Spell) -> Iterator[Offer]:
    given = {"who": who.name, "spell": spell.name, "as_": known.calling}
    is_sorcery = spellbook.is_sorcery(rules, known)
    yield Offer("Cast it", "cast", given, ("target",))
    if is_sorcery:
        storing = {"who": [who.name], "spell": [spell.name]}
        yield Offer("Store it, and wait", "store", storing)
        yield Offer("Begin storing it", "store", storing | {"wait": "no"})
        if foci.foci_holding(who, known.key):
            yield Offer("Discharge it", "discharge", {"who": who.name, "spell": spell.name})
    can_be_eased = not is_sorcery or known.invested < spell.level // 2
    if can_be_eased and spellbook.unspent_spell_levels(rules, who, known.calling) > 0:
        yield Offer("Invest a spell level in it", "invest", given)
    attachments = ("save", "damage", "half", "lasts", "per_level", "note")
    yield Offer("Attach a save, damage or note", "spell", {"name": spell.name}, attachments)
    yield Offer("Forget it", "unlearn", given)


def _focus_line(who: Adventurer, focus: Focus) -> SheetLine:
    given = {"who": who.name, "focus": focus.name}
    if focus.mislaid:
        value = "out of reach"
        mislay = Offer("They have it back", "mislay", given | {"found": "yes"})
    else:
        value = f"{focus.free}/{focus.capacity} free"
        mislay = Offer("They lose hold of it", "mislay", given)
    about = "\n".join(f"{spell.slots:>4}  {spell.name}" for spell in focus.stored) or "Nothing is stored."
    return SheetLine(SECTION, focus.name, value, about, (mislay, Offer("Break it", "break", given)))


def _work_line(table: EmpressTable, who: Adventurer, work: Work) -> SheetLine:
    offers = (
        Offer("Wait until all work is done", "finish"),
        Offer("Abandon their work", "abandon", {"who": who.name}),
    )
    time_left = format_duration(work.ends - table.clock, 2)
    return SheetLine(SECTION, work.title.capitalize(), time_left, "It is done as the clock runs.", offers)
