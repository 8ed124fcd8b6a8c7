"""The sheet of an Empress character: every number with its terms, and what can be done with it."""

from collections.abc import Iterator

from engine.core.commands.offer import Offer
from engine.empress.arguments import GRADES
from engine.empress.character import choices, derived
from engine.empress.character.languages import FLUENCY_WORDS
from engine.empress.character.stored import Language, Study
from engine.empress.checks import duties, rolls
from engine.empress.sheet.facts import facts
from engine.empress.sheet.gear import attack_lines, gear_lines
from engine.empress.sheet.magic import magic_lines
from engine.empress.sheet.numbers import number_lines, power_and_aim_lines, score_lines
from engine.empress.state import Adventurer, EmpressScene, EmpressTable, HeldQuirk
from engine.tracker.views.sheet import (
    bestiary_lines,
    closing_lines,
    effect_lines,
    kind_or_side,
    overrule_offer,
    title_line,
)
from engine.tracker.views.sheet_line import Gauge, Odds, SheetLine, Working
from engine.words import counted, whole_percent

CHOICE_LABELS = {"feat": "Combat skill", "scar": "A lost point"}
"""The labels of the open choices that are not called after their option of `choose`."""


def sheet_lines(scene: EmpressScene, who: Adventurer) -> list[SheetLine]:
    table = scene.table
    return [
        title_line(who, _calling(who)),
        *_choice_lines(table, who),
        *score_lines(scene, who),
        *number_lines(scene, who),
        *attack_lines(scene, who),
        *power_and_aim_lines(table.rules, who),
        *effect_lines(table, who),
        *_ailment_lines(table, who),
        *magic_lines(scene, who),
        *_nature_lines(who),
        *_skill_lines(scene, who),
        *gear_lines(who),
        *_lore_lines(table, who),
        *bestiary_lines(scene, who),
        *closing_lines(scene, who),
    ]


def _calling(who: Adventurer) -> str:
    calling = derived.classes_of(who).capitalize() if who.pc else kind_or_side(who)
    return calling if who.able else f"{calling}, {who.status}"


def _choice_lines(table: EmpressTable, who: Adventurer) -> Iterator[SheetLine]:
    if derived.level_due(table, who):
        level_up = Offer("Level up", "level", {"who": who.name}, ("class_",))
        yield SheetLine("To choose", f"Level {who.level + 1}", "due", "They have the XP for it.", (level_up,))
    for option, words in choices.still_open(table, who).items():
        label = CHOICE_LABELS.get(option, option.title())
        asks = ("feat", "weapons") if option == "feat" else (option,)
        choose = Offer("Choose", "choose", {"who": who.name}, asks)
        yield SheetLine("To choose", label, "", f"{words.capitalize()}. Play goes on without it.", (choose,))


def _ailment_lines(table: EmpressTable, who: Adventurer) -> Iterator[SheetLine]:
    for _, active in sorted(who.courses.items()):
        ailment = active.ailment
        treatable = active.open_to_treatment(table.clock)
        if not active.next and not treatable:
            continue
        progress = f"{active.left} to come"
        if ailment.kind == "disease":
            progress = f"{counted(active.passed, 'save')} made"
        treat = Offer(
            "Treat with Medicine", "treat", {"patient": who.name, "ailment": ailment.name}, ("who",)
        )
        offers = (treat,) if treatable else ()
        yield SheetLine("Ailments", ailment.name, progress, facts(ailment).capitalize() + ".", offers)


def _nature_lines(who: Adventurer) -> Iterator[SheetLine]:
    for held in who.quirks:
        yield _quirk_line(who, held)
    given = {"who": who.name}
    offers = (
        Offer("A trait", "trait", given, ("trait",)),
        Offer("A mark", "mark", given, ("name", "level", "alignment", "own", "code")),
        Offer("A disorder", "disorder", given, ("name",)),
        overrule_offer(who, "alignment"),
    )
    about = "A trait, a mark or a disorder. Their alignment picks the column of marks."
    yield SheetLine("Nature", "Alignment, and more…", who.alignment, about, offers, printed=False)


def _quirk_line(who: Adventurer, held: HeldQuirk) -> SheetLine:
    quirk = held.quirk
    match held.sort:
        case "mark":
            value = f"{quirk.alignment} {quirk.level}"
        case "trait":
            value = f"trait {quirk.level:+}"
        case "disorder":
            value = "disorder"
    about = [held.title, quirk.about]
    for edge in quirk.edges:
        about.append(f"{edge.by:+} {edge.on} when the situation is {edge.when}.")
    if held.breaches:
        about.append(f"Broken {counted(held.breaches, 'time')}.")
    offers = tuple(_quirk_offers(who, held))
    return SheetLine(
        "Nature", quirk.name, value, "\n".join(filter(None, about)), offers, remarks=[quirk.about]
    )


def _quirk_offers(who: Adventurer, held: HeldQuirk) -> Iterator[Offer]:
    quirk = held.quirk
    given = {"who": who.name, "name": quirk.name}
    if quirk.duty:
        yield duties.duty_offer(who, held, quirk.duty)
    if quirk.trial:
        yield Offer("Test it now", "trial", given)
    if quirk.code:
        yield Offer("They break the code", "breach", given)
    if held.sort == "mark":
        replacing = {"who": who.name, "instead": quirk.name}
        yield Offer("Reroll it", "mark", replacing)
        yield Offer("Pick another", "mark", replacing, ("name",))
        yield Offer("Write another", "mark", replacing, ("own", "code"))
    yield Offer("Remove it", "shed", given)


def _skill_lines(scene: EmpressScene, who: Adventurer) -> Iterator[SheetLine]:
    """Yield their skills, the best first. Someone from a bestiary shows only Perception and unusual ones."""
    levels = {skill: derived.skill_level(scene.table.rules, who, skill) for skill in scene.ctx.content.skills}
    for skill in sorted(levels, key=lambda skill: (-levels[skill], skill)):
        if who.pc or levels[skill] != 1 or skill == "perception":
            yield _skill_line(scene, who, skill, levels[skill])


def _skill_line(scene: EmpressScene, who: Adventurer, skill: str, level: int) -> SheetLine:
    def odds() -> list[Odds]:
        checks = {grade: rolls.skill_check(scene, who, skill, grade) for grade in GRADES}
        chances = [(grade.replace("-", " "), check.known_chance) for grade, check in checks.items()]
        return [Odds("A check passes if it is", chances)]

    chance = rolls.skill_check(scene, who, skill).chance
    about = f"{scene.ctx.content.skills[skill].about}\nA plain check: {whole_percent(chance)}."
    offers = (
        Offer("Skill check", "skill", {"who": [who.name], "skill": skill}, ("difficulty", "tiers")),
        Offer("Research a topic of it", "research", {"who": who.name, "skill": skill}, ("topic",)),
        Offer("Overrule it", "rate", {"who": who.name, "skill": skill}, ("n",)),
    )
    return SheetLine(
        "Skills",
        derived.skill_title(skill),
        str(level),
        about,
        offers,
        workings=[Working(derived.skill_terms(scene.table.rules, who, skill))],
        odds=odds,
        place="minor" if level == 1 else "list",
        figure=str(level),
        brief="" if level > 1 else None,
        gauge=Gauge("level", level, derived.TOP_SKILL),
        chance=chance,
        legend="d6 at or under",
    )


def _lore_lines(table: EmpressTable, who: Adventurer) -> Iterator[SheetLine]:
    for _, study in sorted(who.studies.items()):
        yield _study_line(who, study)
    for _, language in sorted(who.tongues.items()):
        yield _language_line(who, language)
    for key, regard in sorted(who.regard.items()):
        other = table.characters.get(key)
        if other:
            react = Offer("React again", "react", {"who": other.name, "npc": who.name})
            about = "It is added to their next reaction."
            yield SheetLine("Lore", f"Regard for {other.name}", f"{regard:+}", about, (react,))


def _study_line(who: Adventurer, study: Study) -> SheetLine:
    check = Offer("Skill check", "skill", {"who": [who.name], "skill": study.skill, "topic": study.name})
    given = {"who": who.name, "topic": study.name}
    if study.reading:
        trend = "rising"
        research = Offer("Stop reading", "research", given | {"stop": "yes"})
    else:
        trend = "fading"
        research = Offer("Read on", "research", given | {"stop": ""})
    about = f"A topic of {derived.skill_title(study.skill)}, {trend} by the week."
    return SheetLine("Lore", study.name, str(study.level), about, (check, research))


def _language_line(who: Adventurer, language: Language) -> SheetLine:
    label = language.name
    about = f"{who.name} {FLUENCY_WORDS[language.grade]} {language.name}"
    if language.region:
        label += f", {language.region}"
        about += f", as spoken in {language.region}"
    about += "."
    if language.grade == "halting":
        about += " Hard ideas take a Languages check."
    again = Offer("Try again", "language", {"who": [who.name], "name": language.name}, ("region",))
    return SheetLine("Lore", label, language.grade, about, (again,))
