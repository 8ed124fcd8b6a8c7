"""The sheet of an Empress character: every number with its terms, and what can be done with it."""

from collections.abc import Iterable, Iterator

from engine.core.check import Term, counting, total
from engine.core.commands.offer import Offer
from engine.empress.character import choices, derived
from engine.empress.character.derived import titled
from engine.empress.character.gear import arms
from engine.empress.character.languages import GRASP
from engine.empress.checks import rolls
from engine.empress.combat.attack_roll import Strike, attack_check, in_hand, usual_damage, with_bonus
from engine.empress.combat.manoeuvres import STANCES, stance_in_words
from engine.empress.content import ABILITIES, HARMS, SAVES, Ability
from engine.empress.health.abilities import STATUS_WORDS
from engine.empress.health.rest import daily_healing
from engine.empress.sheet import magic as sheet_magic
from engine.empress.sheet.facts import facts
from engine.empress.state import Adventurer, Belonging, EmpressContext, EmpressTable, HeldQuirk
from engine.tracker.roster import belongings
from engine.tracker.scene import Scene
from engine.tracker.time.durations import spelled
from engine.tracker.views import sheet
from engine.tracker.views.sheet import summed, working
from engine.tracker.views.sheet_line import SheetLine
from engine.words import listed, percent


def lines(table: EmpressTable, ctx: EmpressContext, who: Adventurer) -> list[SheetLine]:
    return [
        *_open(table, who),
        *(line for one in ABILITIES for line in _ability(table, who, one)),
        *_numbers(table, ctx, who),
        *_attacks(table, ctx, who),
        *sheet.effect_lines(table, who),
        *_ailments(table, who),
        *_gear(table, who),
        *sheet_magic.lines(table, who),
        *_quirks(who),
        *_skills(table, ctx, who),
        *_memory(table, who),
        *sheet.closing_lines(table, who),
    ]


def _open(table: EmpressTable, who: Adventurer) -> Iterator[SheetLine]:
    it = {"who": who.name}
    if derived.level_due(table, who):
        yield SheetLine(
            "To choose",
            f"Level {who.level + 1}",
            "due",
            "They have the XP for it.",
            (Offer("Level up", "level", it, ("class_",)),),
        )
    for option, words in choices.still_open(table, who).items():
        asks = ("feat", "weapons") if option == "feat" else (option,)
        yield SheetLine(
            "To choose",
            {"feat": "Combat skill", "scar": "A lost point"}.get(option, option.title()),
            "",
            f"{words.capitalize()}. Play goes on without it.",
            (Offer("Choose", "choose", it, asks),),
        )


def _ability(table: EmpressTable, who: Adventurer, ability: Ability) -> Iterator[SheetLine]:
    one, now, them = who.abilities[ability], who.current(ability), {"who": [who.name], "abilities": [ability]}
    terms = [
        Term("score", one.score),
        *who.shifts(ability),
        *counting(*(Term(harm, -getattr(one, harm)) for harm in HARMS)),
    ]
    about = [summed(terms)]
    if ability != "luck":
        about.append(f"Its modifier is {derived.modifier(table.rules, who, ability).value:+}.")
    if one.rests:
        about.append(f"1 fatigue goes in {spelled(one.rests - table.clock, 2)}.")
    if one.heals:
        about.append(f"{daily_healing(who, ability)} damage heals in {spelled(one.heals - table.clock, 2)}.")
    rolling = (
        [
            Offer("Luck test", "luck-test", {"who": [who.name]}),
            Offer("Spend it on the last roll", "luck", {"who": who.name}, ("n", "on")),
        ]
        if ability == "luck"
        else [Offer("Check", "check", {"who": [who.name], "ability": ability}, ("dc",))]
    )
    offers = (
        *rolling,
        *(Offer(f"Deal {harm}", harm, them, ("amount",)) for harm in HARMS),
        *(
            Offer(f"Heal {harm}", "mend", them | {"of": harm}, ("amount",))
            for harm in HARMS
            if getattr(one, harm)
        ),
        sheet.setting(who, ability),
    )
    value = (
        f"{now:>2}"
        if ability == "luck"
        else f"{now:>2} {derived.modifier(table.rules, who, ability).value:+}"
    )
    line = SheetLine("Scores", ability.title(), value.ljust(5), "\n".join(about), offers)
    yield line
    for n, term in enumerate(terms if len(terms) > 1 else ()):
        yield line._replace(label=f"  {term.name}", value=f"{term.value:{'+' * bool(n)}}   ", printed=False)


def _number(
    label: str, terms: Iterable[Term], note: str = "", *offers: Offer, signed: bool = True
) -> SheetLine:
    terms = list(terms)
    return SheetLine(
        "Numbers", label, f"{total(terms):{'+' * signed}}", f"{summed(terms)}\n{note}".strip(), offers
    )


def _numbers(table: EmpressTable, ctx: EmpressContext, who: Adventurer) -> Iterator[SheetLine]:
    rules, it, them, scene = table.rules, {"who": who.name}, {"who": [who.name]}, Scene(table, ctx)
    own = (lambda *fields: (sheet.setting(who, *fields),)) if who.block else (lambda *fields: ())
    rolled = "\n".join(
        f"Level {n}, {one.calling}: {one.working}"
        for n, one in enumerate(who.levels, 1)
        if one.working != "0"
    )
    yield from sheet.health_lines(table, who, rolled)
    failures = "".join(
        f" {one.failures} of {rules.failures} Luck tests failed."
        for one in who.crises.values()
        if not one.stable
    )
    quick = "" if who.full_rules else " At 0 hit points a coin decides between dead and incapacitated."
    state = "Able to act" if who.able else STATUS_WORDS[who.status].capitalize()
    offers = (Offer("Stabilise with Medicine", "stabilise", {"patient": who.name}, ("who",)),) * (
        who.status == "critical"
    )
    offers += (Offer("Tend with Medicine", "tend", {"patient": who.name}, ("who", "ability")),) * any(
        who.abilities[one].damage for one in SAVES
    )
    offers += (
        Offer("Shock", "shock", them, ("dc",)),
        Offer("Fall", "fall", them, ("feet",)),
        sheet.setting(who, "status", "full_rules"),
    )
    yield SheetLine("Numbers", "Status", who.status, f"{state}.{failures}{quick}", offers)
    if who.pc:
        needed, trait = derived.xp_needed(table, who, who.level + 1), derived.trait_level(who)
        plain = derived.xp_needed(table, who.but(quirks=()), who.level + 1)
        terms = [
            Term(f"for level {who.level + 1}", plain),
            *counting(Term(f"trait level {trait:+}", needed - plain)),
        ]
        offers = (
            Offer("Award XP", "xp", them, ("n",)),
            Offer("Level up", "level", it, ("class_",)),
            sheet.setting(who, "xp", "player"),
        )
        about = (
            f"Level {who.level}: {derived.classes_of(who)}. An hour of play is 1 XP. "
            f"The next level takes:\n{summed(terms)}"
        )
        yield SheetLine("Numbers", f"XP, at level {who.level}", f"{derived.xp(who)}/{needed}", about, offers)
    pierced = ", ".join(
        f"{total(derived.hit_class(rules, who, kind))} {kind.title()}"
        for kind in ("penetrating", "breaching", "glancing")
    )
    stances = (
        Offer(f"Stance: {stance_in_words(way, hit_class='HC')}", "stance", them | {"way": way})
        for way in STANCES
    )
    yield _number(
        "Hit Class",
        derived.hit_class(rules, who),
        f"An attack must exceed it. It is {pierced}.",
        *stances,
        sheet.setting(who, "hc"),
        signed=False,
    )
    yield _number(
        "Power",
        derived.attack_modifier(rules, who, "toughness"),
        "For melee, if it is no lower than Aim.",
        *own("attack", "damage", "attacks"),
    )
    yield _number(
        "Aim",
        derived.attack_modifier(rules, who, "dexterity"),
        "For missiles, and for melee if it is higher.",
        Offer("Take aim", "aim", them),
    )
    yield _number(
        "Initiative score",
        derived.initiative(rules, who),
        f"Initiative here is {table.order}.",
        Offer("Change how it works", "order", {}, ("way", "disarray")),
        *own("init_bonus"),
    )
    moves = (
        Offer("Run", "run", them),
        Offer("Pull out of melee", "withdraw", it, ("foes",)),
        Offer("Move past foes", "rush", it, ("foes",)),
    )
    yield _number(
        "Movement",
        derived.movement(rules, who),
        "Twice as far for the action too.",
        *moves,
        *own("move"),
        signed=False,
    )
    for ability in SAVES:
        terms = list(rolls.save_check(scene, who, ability, 0).side.terms)
        yield _number(
            f"{ability.title()} save",
            terms,
            "",
            Offer("Save", "save", them | {"ability": ability}, ("dc",)),
            *own("save"),
        )


def _attacks(table: EmpressTable, ctx: EmpressContext, who: Adventurer) -> Iterator[SheetLine]:
    scene = Scene(table, ctx)
    for arm in sorted(arms(table.rules, who), key=lambda arm: arm.gear == table.rules.unarmed):
        side = attack_check(scene, who, who, Strike(arm)).side
        dice, terms = usual_damage(scene, who, Strike(arm))
        about = [working("To hit", side.dice, side.terms), working("Damage", dice, terms)]
        about += [facts(arm.gear).removeprefix(arm.gear.damage).lstrip(", ").capitalize()]
        offers = [Offer("Attack with it", "attack", {"who": [who.name], "with_": arm.name}, ("target",))]
        offers += [Offer("Improvise a weapon", "improvise", {"who": who.name}, ("name", "like"))] * (
            not arm.item
        )
        yield SheetLine(
            "Attacks",
            arm.name + " (stowed)" * bool(arm.item and arm.item.stowed),
            f"{side.dice}{side.bonus:+}, {with_bonus(dice, terms)}",
            "\n".join(filter(None, about)),
            tuple(offers),
        )


def _ailments(table: EmpressTable, who: Adventurer) -> Iterator[SheetLine]:
    for _, one in sorted(who.courses.items()):
        if not (one.next or one.open_to_treatment(table.clock)):
            continue
        progress = f"{one.passed} saves made" if one.ailment.kind == "disease" else f"{one.left} to come"
        offers = (
            Offer(
                "Treat with Medicine", "treat", {"patient": who.name, "ailment": one.ailment.name}, ("who",)
            ),
        )
        yield SheetLine(
            "Ailments",
            one.ailment.name,
            progress,
            facts(one.ailment).capitalize() + ".",
            offers * one.open_to_treatment(table.clock),
        )


def _gear(table: EmpressTable, who: Adventurer) -> Iterator[SheetLine]:
    it = {"who": who.name}
    for thing in belongings.things_of(who):
        line, gear = sheet.thing_line(who, thing), thing.gear if isinstance(thing, Belonging) else None
        if not (gear and isinstance(thing, Belonging)):
            yield line
            continue
        armed = gear.kind == "weapon"
        offers = [
            Offer("Attack with it", "attack", {"who": [who.name], "with_": thing.name}, ("target",))
        ] * armed
        offers += [Offer("Load it", "load", it | {"weapon": thing.name})] * bool(
            gear.loads and thing.shots < gear.shots
        )
        offers += [Offer("Take it in the off hand", "dual", it | {"second": thing.name})] * (
            in_hand(gear) and thing.stowed
        )
        offers += [
            Offer(f"This round: +1 {words}", "dual", it | {"for_": way})
            for way, words in (("attack", "to hit"), ("hc", "HC"))
            if thing.off_hand and not thing.stowed
        ]
        notes = [
            gear.about,
            facts(gear),
            "Not proficient." * (gear.kind in ("weapon", "shield") and not derived.proficient(who, gear)),
            f"Loaded with {thing.shots} of {gear.shots}." * bool(gear.loads),
            "Misloaded: it will burst." * thing.misloaded,
            f"Battered: -{thing.wear} to hit and damage." * bool(thing.wear),
            "It needs both hands, and they carry a shield."
            * (gear.two_handed and bool(who.in_use("shield"))),
        ]
        yield line._replace(about="\n".join(filter(None, notes)), offers=(*offers, *line.offers))
    if who.pc:
        about = [
            f"Proficient: {listed(['unarmed', *who.proficiencies], most=40)}.",
            f"Specialized: {listed(who.specializations)}." * bool(who.specializations),
        ]
        yield SheetLine(
            "Gear",
            "Proficiencies",
            str(len(who.proficiencies) + 1),
            "\n".join(about),
            (Offer("Train with a simple weapon", "train", it, ("weapon",)),),
        )


def _quirk(who: Adventurer, one: HeldQuirk) -> SheetLine:
    quirk, it = one.quirk, {"who": who.name, "name": one.quirk.name}
    offers = [Offer("Test it now", "trial", it)] * bool(quirk.trial) + [
        Offer("They break the code", "breach", it)
    ] * quirk.code
    if one.sort == "mark":
        swap = {"who": who.name, "instead": quirk.name}
        offers += [
            Offer("Reroll it", "mark", swap),
            Offer("Pick another", "mark", swap, ("name",)),
            Offer("Write another", "mark", swap, ("own", "code")),
        ]
    edges = [f"{edge.by:+} {edge.on} when the situation is {edge.when}." for edge in quirk.edges]
    value = {"mark": f"{quirk.alignment} {quirk.level}", "trait": f"trait {quirk.level:+}"}.get(
        one.sort, one.sort
    )
    about = [one.title, quirk.about, *edges, f"Broken {one.breaches} times." * bool(one.breaches)]
    return SheetLine(
        "Nature", quirk.name, value, "\n".join(filter(None, about)), (*offers, Offer("Remove it", "shed", it))
    )


def _quirks(who: Adventurer) -> Iterator[SheetLine]:
    it = {"who": who.name}
    yield from (_quirk(who, one) for one in who.quirks)
    offers = (
        Offer("A trait", "trait", it, ("trait",)),
        Offer("A mark", "mark", it, ("name", "level", "alignment", "own", "code")),
        Offer("A disorder", "disorder", it, ("name",)),
        sheet.setting(who, "alignment"),
    )
    yield SheetLine(
        "Nature",
        "Alignment, and more…",
        who.alignment,
        "A trait, a mark or a disorder. Their alignment picks the column of marks.",
        offers,
        printed=False,
    )


def _skills(table: EmpressTable, ctx: EmpressContext, who: Adventurer) -> Iterator[SheetLine]:
    scene, it = Scene(table, ctx), {"who": who.name}
    levels = {key: derived.skill_level(table.rules, who, key) for key in ctx.content.skills}
    for key in sorted(levels, key=lambda key: (-levels[key], key)):
        if who.pc or levels[key] != 1 or key == "perception":
            chance = percent(rolls.skill_check(scene, who, key).chance)
            offers = (
                Offer("Skill check", "skill", {"who": [who.name], "skill": key}, ("difficulty", "tiers")),
                Offer("Research a topic of it", "research", it | {"skill": key}, ("topic",)),
                Offer("Overrule it", "rate", it | {"skill": key}, ("n",)),
            )
            terms = summed(derived.skill_terms(table.rules, who, key))
            about = f"{ctx.content.skills[key].about}\n{terms}\nA plain check: {chance}."
            yield SheetLine("Skills", titled(key), str(levels[key]), about, offers)


def _memory(table: EmpressTable, who: Adventurer) -> Iterator[SheetLine]:
    for _, study in sorted(who.studies.items()):
        rolling = Offer(
            "Skill check", "skill", {"who": [who.name], "skill": study.skill, "topic": study.name}
        )
        reading = Offer(
            "Stop reading" if study.reading else "Read on",
            "research",
            {"who": who.name, "topic": study.name, "stop": "yes" * study.reading},
        )
        about = f"A topic of {titled(study.skill)}, {'rising' if study.reading else 'fading'} by the week."
        yield SheetLine("Lore", study.name, str(study.level), about, (rolling, reading))
    for _, tongue in sorted(who.tongues.items()):
        again = Offer("Try again", "language", {"who": [who.name], "name": tongue.name}, ("region",))
        about = (
            f"{who.name} {GRASP[tongue.grade]} "
            f"{tongue.name}{f', as spoken in {tongue.region}' * bool(tongue.region)}."
        )
        yield SheetLine(
            "Lore",
            ", ".join(filter(None, (tongue.name, tongue.region))),
            tongue.grade,
            about + " Hard ideas take a Languages check." * (tongue.grade == "halting"),
            (again,),
        )
    for key, by in sorted(who.regard.items()):
        if other := table.characters.get(key):
            offer = Offer("React again", "react", {"who": other.name, "npc": who.name})
            yield SheetLine(
                "Lore", f"Regard for {other.name}", f"{by:+}", "It is added to their next reaction.", (offer,)
            )
