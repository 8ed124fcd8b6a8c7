"""What the keys for rolls, manoeuvres, hazards, magic and the party offer."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from engine.core.check import total
from engine.core.commands.offer import Offer
from engine.empress.arguments import all_spells
from engine.empress.character.derived import modifier, situations_of, skill_level, skill_title
from engine.empress.checks.rolls import save_check, skill_check
from engine.empress.combat.content import Combat
from engine.empress.combat.loading import arms_to_load
from engine.empress.combat.manoeuvres import (
    arms_to_draw,
    can_aim,
    gains_from_two_weapons,
    stance_in_words,
    suits_off_hand,
)
from engine.empress.content import SAVES, VITAL, EmpressContent, Spell
from engine.empress.health import medicine
from engine.empress.health.ailments import all_ailments
from engine.empress.magic import foci, spellbook
from engine.empress.sheet.facts import facts
from engine.empress.sheet.spell_words import book_entry
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from engine.tracker.time.durations import spell_out_duration
from engine.words import in_letters
from tui.art.parts import whole_percent


def _names(characters: Sequence[Adventurer]) -> list[str]:
    return [who.name for who in characters]


def _under(heading: str, offers: Iterable[Offer]) -> list[Offer]:
    return [replace(offer, kind=heading) for offer in offers]


def _modifier_arguments(table: EmpressTable) -> tuple[str, ...]:
    """Name what every roll asks for last. A situation is asked for only if anyone has one."""
    if any(situations_of(who) for who in table.roster()):
        return "mod", "situation"
    return ("mod",)


def rolls(scene: EmpressScene, rollers: Sequence[Adventurer]) -> Iterator[Offer]:
    """Offer every roll. A lone roller's own numbers stand beside them."""
    yield from _under("Saves", _saves(scene, rollers))
    yield from _under("Checks", _checks(scene.table, rollers))
    yield from _under("Care", _medicine(scene.table, rollers[0]))
    yield from _under("Skills", _skills(scene, rollers))


def _saves(scene: EmpressScene, rollers: Sequence[Adventurer]) -> Iterator[Offer]:
    first = rollers[0]
    names = _names(rollers)
    alone = len(rollers) == 1
    modifiers = _modifier_arguments(scene.table)
    for ability in SAVES:
        bonus = total(save_check(scene, first, ability, 0).side.terms)
        yield Offer(
            f"{ability.title()} save",
            "save",
            {"who": names, "ability": ability},
            asks=("dc", "damage", "half", "to", "as_", *modifiers),
            note=f"{bonus:+}" if alone else "",
        )
    yield Offer("Shock", "shock", {"who": names}, ("dc", *modifiers))
    if alone:
        yield Offer("Luck test", "luck-test", {"who": names}, modifiers, f"under {first.current('luck')}")
    else:
        yield Offer("Luck test", "luck-test", {"who": names}, ("opposed", *modifiers))


def _checks(table: EmpressTable, rollers: Sequence[Adventurer]) -> Iterator[Offer]:
    first = rollers[0]
    names = _names(rollers)
    modifiers = _modifier_arguments(table)
    for ability in SAVES:
        bonus = modifier(table.rules, first, ability).value
        yield Offer(
            f"{ability.title()} check",
            "check",
            {"who": names, "ability": ability},
            asks=("dc", "skill", *modifiers),
            note=f"{bonus:+}" if len(rollers) == 1 else "",
        )
    yield Offer(
        "Opposed check",
        "check",
        {"who": names},
        asks=("ability", "skill", "versus", "their", "their_skill", "needs", *modifiers),
    )
    yield Offer(
        "Sneak past someone",
        "sneak",
        {"who": names},
        asks=("past", "skill", "vigilant", "difficulty", *modifiers),
        note="against Perception",
    )
    yield Offer("Reaction to them", "react", {"who": first.name}, ("npc", "skill", "remember", *modifiers))
    yield Offer("Meet a language", "language", {"who": names}, ("name", "region"))


def _medicine(table: EmpressTable, selected: Adventurer) -> Iterator[Offer]:
    """Offer each kind of care that someone needs, from the best healer at hand."""

    def care(title: str, verb: str, patients: Sequence[Adventurer], *more_asks: str) -> Offer:
        patient = selected if selected in patients else patients[0]
        healer = medicine.best_healer(table, patient) or selected
        asks = ("who", "patient", *more_asks, "difficulty", *_modifier_arguments(table))
        return Offer(title, verb, {"who": healer.name, "patient": patient.name}, asks, "Medicine")

    if critical := medicine.to_stabilise(table):
        yield care("Stabilise", "stabilise", critical)
    if ailing := medicine.to_treat(table):
        yield care("Treat poison or disease", "treat", ailing)
    if damaged := medicine.to_tend(table):
        yield care("Tend for the day", "tend", damaged, "ability")


def _skills(scene: EmpressScene, rollers: Sequence[Adventurer]) -> Iterator[Offer]:
    first = rollers[0]
    asks = ["difficulty", "tiers", *_modifier_arguments(scene.table)]
    if first.studies:
        asks.append("topic")
    levels = {key: skill_level(scene.table.rules, first, key) for key in scene.ctx.content.skills}
    for key in sorted(levels, key=lambda key: (-levels[key], key)):
        note = "skill"
        if len(rollers) == 1:
            note = f"skill {levels[key]}, {whole_percent(skill_check(scene, first, key).chance)}"
        yield Offer(skill_title(key), "skill", {"who": _names(rollers), "skill": key}, tuple(asks), note)


def manoeuvres(table: EmpressTable, content: EmpressContent, chosen: Sequence[Adventurer]) -> Iterator[Offer]:
    """Offer what can be done in a fight besides attacking. What only one can do falls to the first."""
    yield from _under("Get ready", _readying(table, chosen))
    yield from _under("Stances", _stances(content.combat, _names(chosen)))
    yield from _under("Movement", _moving(chosen))
    yield from _under("Weapons", _changing_weapons(table, chosen[0]))
    as_it_is = {"way": table.order, "disarray": list(table.disarray)}
    title = "Change how initiative works"
    yield Offer(title, "order", as_it_is, ("way", "disarray"), table.order, kind="The order")


def _stances(combat: Combat, names: Sequence[str]) -> Iterator[Offer]:
    for way in combat.stances:
        yield Offer(way.title(), "stance", {"who": names, "way": way}, note=stance_in_words(combat, way))
        extreme = {"who": names, "way": way, "extreme": "yes"}
        yield Offer(f"{way.title()} hard", "stance", extreme, note=stance_in_words(combat, way, extreme=True))


def _moving(chosen: Sequence[Adventurer]) -> Iterator[Offer]:
    first = chosen[0]
    yield Offer("Run", "run", {"who": _names(chosen)}, note="twice as far, for the action")
    yield Offer(
        "Pull out of melee", "withdraw", {"who": first.name}, ("foes",), "those yet to act may attack"
    )
    yield Offer("Move past foes", "rush", {"who": first.name}, ("foes",), "each has a free attack")


def _readying(table: EmpressTable, chosen: Sequence[Adventurer]) -> Iterator[Offer]:
    first = chosen[0]
    for arm in arms_to_load(table.rules, first):
        yield Offer(f"Load the {arm.name}", "load", {"who": first.name, "weapon": arm.name})
    if gains_from_two_weapons(first):
        yield Offer("Two weapons: +1 to hit", "dual", {"who": first.name, "for_": "attack"})
        yield Offer("Two weapons: +1 Hit Class", "dual", {"who": first.name, "for_": "hc"})
    if can_aim(table.rules, first):
        yield Offer("Take aim", "aim", {"who": _names(chosen)}, note=f"{table.rules.aim:+} on the next shot")
    if table.actor:
        yield Offer(f"Delay {table.actor.name}'s turn", "delay", note="d on their row has them act")


def _changing_weapons(table: EmpressTable, who: Adventurer) -> Iterator[Offer]:
    for arm in arms_to_draw(table.rules, who):
        yield Offer(f"Draw the {arm.name}", "equip", {"who": who.name, "thing": arm.name})
        if suits_off_hand(who, arm):
            yield Offer(f"Take the {arm.name} in the off hand", "dual", {"who": who.name, "second": arm.name})
    yield Offer("Improvise a weapon", "improvise", {"who": who.name}, ("name", "like"))


def hazards(table: EmpressTable, content: EmpressContent, victims: Sequence[Adventurer]) -> Iterator[Offer]:
    names = _names(victims)
    yield from _under("Sudden harm", _sudden_harms(names))
    yield from _under("Your own", _new_ailments(names))
    for ailment in all_ailments(table, content).values():
        given = {"who": names, "name": ailment.name, "dc": str(ailment.dc), "amount": ailment.amount}
        asks = ("dc", "amount", "mod")
        note = facts(ailment).removeprefix(f"{ailment.kind}, ")
        yield Offer(ailment.name, "afflict", given, asks, note, kind=f"{ailment.kind.title()}s")


def _sudden_harms(names: Sequence[str]) -> Iterator[Offer]:
    yield Offer("Shock", "shock", {"who": names}, ("dc", "mod"))
    yield Offer("Fall", "fall", {"who": names}, ("feet",))


def _new_ailments(names: Sequence[str]) -> Iterator[Offer]:
    any_ailment = ("name", "dc", "abilities", "amount", "onset")
    for kind in ("poison", "drug"):
        yield Offer(
            f"A new {kind}", "afflict", {"who": names, "kind": kind}, (*any_ailment, "side_effect", "lasts")
        )
    disease = (*any_ailment, "every", "saves", "unavoidable")
    yield Offer("A new disease", "afflict", {"who": names, "kind": "disease"}, disease)


def magic(table: EmpressTable, who: Adventurer) -> Iterator[Offer]:
    yield from _under("Rites", _storing(table, who))
    yield from _under("Rites", _rites(table, who))
    yield from _under("Cantrips", _cantrips(table, who))
    yield from _under("Study", _study(table, who))


def _rites(table: EmpressTable, who: Adventurer) -> Iterator[Offer]:
    if any(worker.works for worker in table.roster()):
        yield Offer("Wait until all long work is done", "finish")
    if who.unclean:
        yield Offer("Cleansing ceremony", "cleanse", {"who": who.name})


def _study(table: EmpressTable, who: Adventurer) -> Iterator[Offer]:
    if spellbook.magician_classes(table.rules, who):
        yield Offer("Learn or invent a spell", "learn", {"who": who.name}, ("spell", "way", "as_", "wait"))
    if any(table.rules.classes[level.calling].magic == "sorcery" for level in who.levels):
        yield Offer("Make a focus", "focus", {"who": who.name}, ("name", "capacity", "wait"))
    spell_details = ("name", "save", "damage", "half", "lasts", "per_level", "note", "level")
    yield Offer("Fill in a spell, or start a new one", "spell", asks=spell_details)


def spending_spell_levels(table: EmpressTable, content: EmpressContent, who: Adventurer) -> Iterator[Offer]:
    """Offer all that a magician's unspent spell levels would pay for."""
    for class_name in spellbook.magician_classes(table.rules, who):
        left = spellbook.unspent_spell_levels(table.rules, who, class_name)
        if left > 0:
            yield from _under(f"Invest, as a {class_name}", _investments(table, who, class_name))
            yield from _spells_to_learn(all_spells(table, content), who, class_name, left)


def lost_point(who: Adventurer) -> Iterator[Offer]:
    """Offer the two abilities from which the point that a near death costs may come."""
    vital = who.open.scars[0]
    notes = {VITAL[vital]: "where it lies now", vital: f"{VITAL[vital].title()} gets its point back"}
    for ability, note in notes.items():
        yield Offer(f"From {ability.title()}", "choose", {"who": who.name, "scar": ability}, note=note)


def _investments(table: EmpressTable, who: Adventurer, class_name: str) -> Iterator[Offer]:
    for known in who.spells:
        is_sorcery = spellbook.is_sorcery(table.rules, known)
        if known.calling != class_name or (is_sorcery and known.invested >= known.spell.level // 2):
            continue
        given = {"who": who.name, "spell": known.spell.name, "as_": class_name}
        note = "a slot less for each level" if is_sorcery else "+1 on the cost table for each level"
        yield Offer(f"Invest in {known.spell.name}", "invest", given, ("n",), note)


def _spells_to_learn(
    spells: Mapping[str, Spell], who: Adventurer, class_name: str, left: int
) -> Iterator[Offer]:
    taken = {known.key for known in spellbook.known_or_learning(who) if known.calling == class_name}
    for key, spell in sorted(spells.items(), key=lambda entry: (entry[1].level, entry[1].name)):
        if spell.level <= left and key not in taken:
            given = {"who": who.name, "spell": spell.name, "as_": class_name, "wait": "no"}
            kind = f"Level {spell.level}, as a {class_name}"
            yield Offer(f"Learn {spell.name}", "learn", given, ("way", "wait"), book_entry(spell), kind=kind)


def _storing(table: EmpressTable, who: Adventurer) -> Iterator[Offer]:
    free_slots = sum(foci.free_slots(who, focus) for focus in who.foci)
    sorceries = [known for known in who.spells if spellbook.is_sorcery(table.rules, known)]
    offers = []
    for known in sorceries:
        given = {"who": [who.name], "spell": [known.spell.name], "wait": "no"}
        note = f"takes {spellbook.slots(known)} of {free_slots} free slots"
        offers.append(Offer(f"Store {known.spell.name}", "store", given, note=note))
    if sorceries and free_slots >= 2 * min(map(spellbook.slots, sorceries)):
        several = Offer(
            "Store several spells…", "store", {"who": who.name}, ("spell",), "tick them in a list"
        )
        offers.insert(0 if len(sorceries) > 1 else 1, several)
    yield from offers


def _cantrips(table: EmpressTable, who: Adventurer) -> Iterator[Offer]:
    def cantrip(title: str, way: str, note: str, *more_asks: str) -> Offer:
        asks = ("target", "luck", "curse", "on", "trigger", *more_asks)
        return Offer(title, "cantrip", {"who": who.name, "way": way}, asks, note)

    rules = table.rules
    yield cantrip("Quick cantrip", "quick", "an action; lasts to their next turn")
    yield cantrip("Banked cantrip", "banked", f"{spell_out_duration(rules.turn)}; keeps for a year")
    yield cantrip(
        "Permanent hex",
        "permanent",
        f"{spell_out_duration(rules.permanent_time)}, and the Luck for good",
        "theirs",
    )


def party(table: EmpressTable) -> Iterator[Offer]:
    players = [who for who in table.present("party") if who.pc and not who.lost]
    yield Offer(
        "Award XP to the party", "xp", {"who": _names(players)}, ("n", "who"), "1 for each hour played"
    )
    yield Offer(f"Funnel: {in_letters(table.rules.funnel)} level 0 characters", "funnel", asks=("player",))
    for who in players:
        if not who.level:
            yield Offer(f"Promote {who.name}", "promote", {"who": who.name}, ("class_",), who.player)
    yield Offer("A replacement at random", "surprise", asks=("level",))
