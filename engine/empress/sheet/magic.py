"""The part of the sheet that is about magic."""

from collections.abc import Iterator
from fractions import Fraction

from engine.core.check import Term, total
from engine.core.commands.offer import Offer
from engine.empress.arguments import NO_ADJUSTMENTS
from engine.empress.character.derived import casting_modifier
from engine.empress.checks.kinds import Natural
from engine.empress.checks.rolls import D20
from engine.empress.content import Rules, Spell
from engine.empress.magic import costs, foci, spellbook
from engine.empress.magic.forms import form_name
from engine.empress.magic.stored import Casting, Focus, KnownSpell, Work
from engine.empress.sheet.facts import facts
from engine.empress.sheet.spell_words import details, left_to_the_gm
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from engine.tracker.time.durations import format_duration
from engine.tracker.views.sheet_line import Gauge, Odds, SheetLine, Working
from engine.words import counted, listed

SECTION = "Magic"
_SAVE_BONUSES = (0, 2, 4, 6)


def is_ready(table: EmpressTable, who: Adventurer, known: KnownSpell) -> bool:
    """A mystic's spells are always ready, and a sorcerer's while a focus holds them."""
    return not spellbook.is_sorcery(table.rules, known) or bool(foci.foci_holding(who, known.key))


def casting_cost(table: EmpressTable, who: Adventurer, known: KnownSpell) -> str:
    """Say in a few words what casting a spell would take now."""
    if not spellbook.is_sorcery(table.rules, known):
        return str(costs.mystic_price(table.rules, who, known))
    stored = len(foci.foci_holding(who, known.key))
    return f"{stored} stored" if stored else "not stored"


def magic_lines(scene: EmpressScene, who: Adventurer) -> Iterator[SheetLine]:
    table = scene.table
    rules = table.rules
    for class_name in spellbook.magician_classes(rules, who):
        yield _casting_line(scene, who, class_name)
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


def _casting_line(scene: EmpressScene, who: Adventurer, class_name: str) -> SheetLine:
    terms = casting_modifier(scene.table.rules, who, class_name)
    value = f"{total(terms):+}"

    def odds() -> list[Odds]:
        modifier = total(spellbook.casting_terms(scene, who, class_name, NO_ADJUSTMENTS))
        chances = [(f"{bonus:+}", _chance_to_fail(scene, bonus, modifier)) for bonus in _SAVE_BONUSES]
        return [Odds("It beats a foe's save of", chances)]

    about = "A spell's DC is a d20 plus this."
    return SheetLine(
        SECTION,
        f"Casting as a {class_name}",
        value,
        about,
        workings=[Working(terms)],
        odds=odds,
        figure=value,
    )


def _chance_to_fail(scene: EmpressScene, save_bonus: int, modifier: int) -> Fraction:
    """Return the chance that a save fails against a DC of a d20 plus the caster's `modifier`."""
    save = scene.side(None, "save", D20, [Term("save", save_bonus)])
    passes = [Natural(save, face + modifier).chance for face in range(1, D20.sides + 1)]
    return 1 - sum(passes, Fraction(0)) / len(passes)


def _banked_line(rules: Rules, who: Adventurer, class_name: str) -> SheetLine:
    earned = rules.spell_levels * who.levels_in(class_name)
    banked = spellbook.unspent_spell_levels(rules, who, class_name)
    about = f"Of {earned}. They buy spells, level for level, or ease known ones."
    given = {"who": who.name, "as_": class_name}
    learn = Offer("Learn or invent a spell", "learn", given, ("spell", "way", "wait"))
    return SheetLine(SECTION, "Spell levels banked", str(banked), about, (learn,), figure=str(banked))


def _spell_line(table: EmpressTable, who: Adventurer, known: KnownSpell) -> SheetLine:
    rules = table.rules
    spell = spellbook.with_gm_changes(table, known).spell
    value = f"L{spell.level}"
    workings = []
    about = [spell.about, *_spell_in_sentences(who, known, spell)]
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
        workings.append(Working(costs.cost_table_terms(rules, who, known), "Its row in the table of costs"))
        about.append(f"It costs {casting_cost(table, who, known)}.")
    offers = tuple(_spell_offers(rules, who, known, spell))
    return SheetLine(
        SECTION,
        spell.name,
        value,
        "\n".join(filter(None, about)),
        offers,
        workings=workings,
        caption=f"level {spell.level}" if spell.about else "",
        brief=casting_cost(table, who, known),
        remarks=[spell.about or facts(spell).capitalize()],
    )


def _spell_in_sentences(who: Adventurer, known: KnownSpell, spell: Spell) -> Iterator[str]:
    for heading, words in details(spell, spellbook.caster_level(who, Casting(known))).items():
        yield f"{heading}: {words}."
    if spell.forms:
        yield f"Also cast as {listed((form_name(spell, form) for form in spell.forms), 'or')}."
    if judged := left_to_the_gm(spell):
        yield f"{judged[0].upper()}{judged[1:]}."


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
    stored = [Term(spell.name, spell.slots) for spell in focus.stored]
    held = [spell.name for spell in focus.stored for _ in range(spell.slots)]
    return SheetLine(
        SECTION,
        focus.name,
        value,
        "" if stored else "Nothing is stored.",
        (mislay, Offer("Break it", "break", given)),
        workings=[Working(stored, "Slots in use")],
        gauge=Gauge("slots", len(held), focus.capacity),
        slots=held,
    )


def _work_line(table: EmpressTable, who: Adventurer, work: Work) -> SheetLine:
    offers = (
        Offer("Wait until all work is done", "finish"),
        Offer("Abandon their work", "abandon", {"who": who.name}),
    )
    time_left = format_duration(work.ends - table.clock, 2)
    return SheetLine(SECTION, work.title.capitalize(), time_left, "It is done as the clock runs.", offers)
