"""What the keys for rolls, manoeuvres, hazards and magic offer."""

from collections.abc import Iterator, Sequence

from engine.core.check import total
from engine.core.commands.offer import Offer
from engine.empress.character.derived import modifier, situations_of, skill_level, titled
from engine.empress.character.gear import arms
from engine.empress.checks.rolls import save_check, skill_check
from engine.empress.combat.attack_roll import in_hand
from engine.empress.combat.manoeuvres import STANCES, stance_in_words
from engine.empress.content import SAVES
from engine.empress.health.ailments import templates
from engine.empress.magic import foci, spellbook
from engine.empress.sheet.facts import facts
from engine.empress.state import Adventurer, EmpressTable
from engine.tracker.scene import Scene
from engine.tracker.time.durations import in_full
from engine.words import in_letters, percent
from saves.session import Session
from tui.dialogs.menu import Item


def _item(title: str, verb: str, given: dict[str, object], *asks: str, note: str = "") -> Item[Offer]:
    return Item(title, Offer(title, verb, given, asks), note)


def rolls(session: Session[EmpressTable], rollers: Sequence[Adventurer]) -> Iterator[Item[Offer]]:
    table, who, scene = session.table, rollers[0], Scene(session.table, session.context())
    them: dict[str, object] = {"who": [one.name for one in rollers]}
    it: dict[str, object] = {"who": who.name}
    more, alone = ("mod", *["situation"] * any(map(situations_of, table.roster()))), len(rollers) == 1
    for ability in SAVES:
        bonus = f"{total(save_check(scene, who, ability, 0).side.terms):+}" * alone
        yield _item(
            f"{ability.title()} save",
            "save",
            them | {"ability": ability},
            "dc",
            "damage",
            "half",
            "to",
            "as_",
            *more,
            note=bonus,
        )
    yield _item("Shock", "shock", them, "dc", *more)
    yield _item(
        "Luck test",
        "luck-test",
        them,
        *["opposed"] * (not alone),
        *more,
        note=f"under {who.current('luck')}" * alone,
    )
    for ability in SAVES:
        bonus = f"{modifier(table.rules, who, ability).value:+}" * alone
        yield _item(
            f"{ability.title()} check", "check", them | {"ability": ability}, "dc", "skill", *more, note=bonus
        )
    yield _item(
        "Opposed check", "check", them, "ability", "skill", "versus", "their", "their_skill", "needs", *more
    )
    yield _item(
        "Sneak past someone",
        "sneak",
        them,
        "past",
        "skill",
        "vigilant",
        "difficulty",
        *more,
        note="against Perception",
    )
    yield _item("Reaction to them", "react", it, "npc", "skill", "remember", *more)
    yield _item("Meet a language", "language", them, "name", "region")
    needs = {
        ("Stabilise", "stabilise"): [one for one in table.present() if one.status == "critical"],
        ("Treat poison or disease", "treat"): [
            one
            for one in table.present()
            if any(course.open_to_treatment(table.clock) for course in one.courses.values())
        ],
        ("Tend for the day", "tend"): [
            one for one in table.present("party") if any(one.abilities[name].damage for name in SAVES)
        ],
    }
    healers = sorted(
        table.present("party"),
        key=lambda one: (not one.able, one is not table.actor, -skill_level(table.rules, one, "medicine")),
    )
    for (title, verb), patients in needs.items():
        for patient in sorted(patients, key=lambda one: one is not who)[:1]:
            healer = next((one for one in healers if one is not patient), who)
            given: dict[str, object] = {"who": healer.name, "patient": patient.name}
            yield _item(
                title,
                verb,
                given,
                "who",
                "patient",
                *["ability"] * (verb == "tend"),
                "difficulty",
                *more,
                note="Medicine",
            )
    for key in sorted(session.content.skills, key=lambda key: (-skill_level(table.rules, who, key), key)):
        note = (
            f"skill {skill_level(table.rules, who, key)}, {percent(skill_check(scene, who, key).chance)}"
            if alone
            else "skill"
        )
        yield _item(
            titled(key),
            "skill",
            them | {"skill": key},
            "difficulty",
            "tiers",
            *["topic"] * bool(who.studies),
            *more,
            note=note,
        )


def manoeuvres(table: EmpressTable, chosen: Sequence[Adventurer]) -> Iterator[Item[Offer]]:
    who, held = chosen[0], arms(table.rules, chosen[0])
    them: dict[str, object] = {"who": [one.name for one in chosen]}
    it: dict[str, object] = {"who": who.name}
    for arm in held:
        if arm.item and arm.gear.loads and arm.item.shots < arm.gear.shots:
            yield _item(f"Load the {arm.name}", "load", it | {"weapon": arm.name})
    if who.pair:
        yield _item("Two weapons: +1 to hit", "dual", it | {"for_": "attack"})
        yield _item("Two weapons: +1 Hit Class", "dual", it | {"for_": "hc"})
    if any(arm.gear.ranged for arm in held):
        yield _item("Take aim", "aim", them, note=f"{table.rules.aim:+} on the next shot")
    if table.actor:
        yield _item(f"Delay {table.actor.name}'s turn", "delay", {}, note="d on their row has them act")
    for way in STANCES:
        taking = them | {"way": way}
        yield _item(way.title(), "stance", taking, note=stance_in_words(way))
        yield _item(
            f"{way.title()} hard",
            "stance",
            taking | {"extreme": "yes"},
            note=stance_in_words(way, extreme=True),
        )
    yield _item("Run", "run", them, note="twice as far, for the action")
    yield _item("Pull out of melee", "withdraw", it, "foes", note="those yet to act may attack")
    yield _item("Move past foes", "rush", it, "foes", note="each has a free attack")
    for arm in held:
        if arm.item and arm.item.stowed:
            yield _item(f"Draw the {arm.name}", "equip", it | {"thing": arm.name})
            if in_hand(arm.gear) and any(in_hand(main) for _, main in who.in_use("weapon")[:1]):
                yield _item(f"Take the {arm.name} in the off hand", "dual", it | {"second": arm.name})
    yield _item("Improvise a weapon", "improvise", it, "name", "like")
    yield _item(
        "Change how initiative works",
        "order",
        {"way": table.order, "disarray": list(table.disarray)},
        "way",
        "disarray",
        note=table.order,
    )


def hazards(session: Session[EmpressTable], victims: Sequence[Adventurer]) -> Iterator[Item[Offer]]:
    them: dict[str, object] = {"who": [one.name for one in victims]}
    yield _item("Shock", "shock", them, "dc", "mod")
    yield _item("Fall", "fall", them, "feet")
    template = ("dc", "abilities", "amount", "onset")
    yield _item(
        "A new poison", "afflict", them | {"kind": "poison"}, "name", *template, "side_effect", "lasts"
    )
    yield _item("A new drug", "afflict", them | {"kind": "drug"}, "name", *template, "side_effect", "lasts")
    yield _item(
        "A new disease",
        "afflict",
        them | {"kind": "disease"},
        "name",
        *template,
        "every",
        "saves",
        "unavoidable",
    )
    for one in templates(session.table, session.content).values():
        yield _item(
            one.name,
            "afflict",
            them | {"name": one.name, "dc": str(one.dc), "amount": one.amount},
            "dc",
            "amount",
            "mod",
            note=facts(one),
        )


def magic(table: EmpressTable, who: Adventurer) -> Iterator[Item[Offer]]:
    it: dict[str, object] = {"who": who.name}
    for known in (one for one in who.spells if spellbook.is_sorcery(table.rules, one)):
        storing: dict[str, object] = {"who": [who.name], "spell": [known.spell.name], "wait": "no"}
        yield _item(
            f"Store {known.spell.name}",
            "store",
            storing,
            note=f"{spellbook.slots(known)} of {sum(foci.room(who, one) for one in who.foci)} free slots",
        )
    if any(one.works for one in table.roster()):
        yield _item("Wait until all long work is done", "finish", {})
    if who.unclean:
        yield _item("Cleansing ceremony", "cleanse", it)
    asks = ("target", "luck", "curse", "on", "trigger")
    yield _item(
        "Quick cantrip", "cantrip", it | {"way": "quick"}, *asks, note="an action; lasts to their next turn"
    )
    yield _item(
        "Banked cantrip",
        "cantrip",
        it | {"way": "banked"},
        *asks,
        note=f"{in_full(table.rules.turn)}; keeps for a year",
    )
    yield _item(
        "Permanent hex",
        "cantrip",
        it | {"way": "permanent"},
        *asks,
        "theirs",
        note=f"{in_full(table.rules.permanent_time)}, and the Luck for good",
    )
    if spellbook.traditions(table.rules, who):
        yield _item("Learn or invent a spell", "learn", it, "spell", "way", "as_", "wait")
    if any(table.rules.classes[one.calling].magic == "sorcery" for one in who.levels):
        yield _item("Make a focus", "focus", it, "name", "capacity", "wait")
    yield _item(
        "Fill in a spell, or start a new one",
        "spell",
        {},
        "name",
        "save",
        "damage",
        "half",
        "lasts",
        "per_level",
        "note",
        "level",
    )


def party(table: EmpressTable) -> Iterator[Item[Offer]]:
    players = [one.name for one in table.present("party") if one.pc and not one.lost]
    yield _item("Award XP to the party", "xp", {"who": players}, "n", "who", note="1 for each hour played")
    yield _item(f"Funnel: {in_letters(table.rules.funnel)} level 0 characters", "funnel", {}, "player")
    for one in table.present("party"):
        if one.pc and not (one.level or one.lost):
            yield _item(f"Promote {one.name}", "promote", {"who": one.name}, "class_", note=one.player)
    yield _item("A replacement at random", "surprise", {}, "level")
