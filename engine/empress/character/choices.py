"""The choices that creation and levels leave open. None of them blocks play."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from engine.core.check import total
from engine.core.commands.kinds import Name, OneOf, Several, Whole
from engine.core.commands.verb import Argument
from engine.core.events import Overruled
from engine.core.lookup import entry_called, find
from engine.core.text import folded
from engine.empress.arguments import SAVE, SKILL, Skill, Who
from engine.empress.character.derived import TOP_SKILL, pairing, skill_level, skill_terms, titled
from engine.empress.combat.attack_roll import in_hand
from engine.empress.content import VITAL, Ability, CharacterClass, EmpressContent, Gear
from engine.empress.health.abilities import settle, tally
from engine.empress.state import MOST_LEARNED, Adventurer, EmpressScene, EmpressScope, EmpressTable
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import HOUR
from engine.tracker.time.verbs import pass_time
from engine.words import counted, in_letters, listed

verb = SceneVerbs()

MOST_WEAPONS = 5
TRAINING = 3 * HOUR


def _arms(content: EmpressContent) -> list[Gear]:
    return [one for one in content.goods().values() if one.kind in ("weapon", "shield")]


def proficiencies(content: EmpressContent) -> list[str]:
    """Each weapon and shield, and each group of them."""
    return sorted({name for one in _arms(content) for name in (*one.groups, one.name.lower())})


class Proficiency(Suggested[EmpressTable, EmpressContent]):
    """A weapon, a group, or two weapons joined by + for wielding them together."""

    def __init__(self) -> None:
        super().__init__(lambda scope: proficiencies(scope.content))

    def value(self, text: str, scope: EmpressScope) -> str:
        first, plus, second = text.partition("+")
        if not plus:
            return find(
                text,
                [(one, one.replace(" ", "-"), one) for one in proficiencies(scope.content)],
                "proficiency",
            )
        pair = [entry_called(one, scope.content.weapons, "weapon")[1] for one in (first, second)]
        if not all(map(in_hand, pair)):
            raise Malformed("A pair is of one-handed melee weapons.")
        return pairing(*pair)


CHOICES = (
    Argument("skills", Several(SKILL, repeats=True), "Skills to raise or zero"),
    Argument("raises", Several(SKILL, repeats=True), "An explorer's raises"),
    Argument("saves", Several(SAVE), "An explorer's two saves"),
    Argument("proficiencies", Several(Proficiency(), open_=True), "Class proficiencies"),
    Argument("feat", Name(), "Combat skill: a feat"),
    Argument("weapons", Several(Proficiency(), open_=True), "Or up to five weapons"),
)


def still_open(table: EmpressTable, who: Adventurer) -> dict[str, str]:
    """By the option of `choose` that settles it."""
    open_ = who.open
    picks = (f"{one.count} of {listed(one.among, 'or')}" for one in open_.picks)
    found = {
        "skills": f"{counted(open_.skills, 'skill point')}"
        if open_.skills > 0
        else f"{counted(-open_.skills, 'skill')} to zero" * (open_.skills < 0),
        "raises": f"skill raises for {counted(len(open_.raises), 'level')}" * bool(open_.raises),
        "saves": f"saves to raise for {counted(len(open_.saves), 'level')}" * bool(open_.saves),
        "proficiencies": f"proficiency in {'; '.join(picks)}" * bool(open_.picks),
        "feat": counted(open_.combat, "combat skill") * bool(open_.combat),
        "scar": "where a lost point falls" * bool(open_.scars),
    }
    return {key: words for key, words in found.items() if words}


def _close(scene: EmpressScene, who: Adventurer, **changes: Any) -> None:
    scene.change(who, open=scene[who].open.but(**changes))


def _set_skill(scene: EmpressScene, who: Adventurer, skill: str, level: int) -> None:
    scene.change(
        who, skills={key: one for key, one in (scene[who].skills | {skill: level}).items() if one != 1}
    )


def _raise(scene: EmpressScene, who: Adventurer, skills: Sequence[str]) -> None:
    for skill in skills:
        if skill_level(scene.table.rules, scene[who], skill) >= TOP_SKILL:
            raise Illegal(f"{titled(skill)} cannot go past {TOP_SKILL}.")
        _set_skill(scene, who, skill, scene[who].skills.get(skill, 1) + 1)
    levels = (
        f"{titled(one)} {skill_level(scene.table.rules, scene[who], one)}" for one in dict.fromkeys(skills)
    )
    scene.say("gains", who, gain=listed(levels))


def _starting_skills(scene: EmpressScene, who: Adventurer, skills: Sequence[str]) -> None:
    points = scene[who].open.skills
    scene.ctx.require(
        len(skills) <= abs(points),
        f"{who.name} has {counted(abs(points), 'skill point')} to {'lose' if points < 0 else 'spend'} at "
        "the start.",
    )
    _close(scene, who, skills=min(0, points + len(skills)) if points < 0 else max(0, points - len(skills)))
    if points >= 0:
        _raise(scene, who, skills)
        return
    for skill in skills:
        if scene[who].skills.get(skill) == 0:
            raise Illegal(f"{titled(skill)} is at 0 already.")
        _set_skill(scene, who, skill, max(0, scene[who].skills.get(skill, 1) - 1))
    scene.say("privately", who, deed=f"is the worse at {listed(map(titled, skills))}")


def fills_a_raise(calling: CharacterClass, skills: Sequence[str]) -> bool:
    """Whether they are just what one level of that class raises."""
    return tuple(sorted(Counter(skills).values(), reverse=True)) in calling.raises


def raises_in_words(calling: CharacterClass) -> str:
    def shape(steps: tuple[int, ...]) -> str:
        alike = len(set(steps)) == 1
        return f"{steps[0]:+} to {in_letters(len(steps))}" if alike else listed(f"{by:+}" for by in steps)

    return ", or ".join(map(shape, calling.raises))


def _raises(scene: EmpressScene, who: Adventurer, skills: Sequence[str]) -> None:
    owed = scene[who].open.raises
    scene.ctx.require(owed, f"{who.name} has no skill raises to choose.")
    if owed:
        calling = scene.table.rules.classes[owed[0]]
        scene.ctx.require(
            fills_a_raise(calling, skills), f"A level raises different skills: {raises_in_words(calling)}."
        )
    _close(scene, who, raises=owed[1:])
    _raise(scene, who, skills)


def _saves(scene: EmpressScene, who: Adventurer, saves: Sequence[Ability]) -> None:
    who, owed = scene[who], scene[who].open.saves
    scene.ctx.require(owed, f"{who.name} has no saves to choose.")
    scene.ctx.require(
        not owed or len(saves) == owed[0], f"A level raises {counted(sum(owed[:1]), 'different save')}."
    )
    scene.change(
        who,
        saves=who.saves | {one: who.saves.get(one, 0) + 1 for one in saves},
        open=who.open.but(saves=owed[1:]),
    )
    scene.say("gains", who, gain=f"+1 on {listed(one.title() for one in saves)} saves")


def _learn_arms(scene: EmpressScene, who: Adventurer, names: Iterable[str]) -> None:
    if known := [one for one in names if one in scene[who].proficiencies]:
        raise Illegal(f"{who.name} is proficient in {listed(known)} already.")
    scene.change(who, proficiencies=(*scene[who].proficiencies, *names))
    scene.say("gains", who, gain=f"proficiency in {listed(names)}")


def _picks(scene: EmpressScene, who: Adventurer, names: Sequence[str]) -> None:
    for name in names:
        picks = list(scene[who].open.picks)
        place = next((n for n, one in enumerate(picks) if name in one.among), None)
        left = still_open(scene.table, scene[who]).get("proficiencies", "no proficiency")
        scene.ctx.require(
            place is not None, f"{name.capitalize()} is not on offer: {who.name} has {left} to choose."
        )
        if place is not None:
            picks[place] = picks[place].but(count=picks[place].count - 1)
        rest = (one.but(among=tuple(other for other in one.among if other != name)) for one in picks)
        _close(scene, who, picks=tuple(one for one in rest if one.count and one.among))
    _learn_arms(scene, who, names)


def _combat_skill(scene: EmpressScene, who: Adventurer) -> None:
    scene.ctx.require(scene[who].open.combat, f"{who.name} has no combat skill left to choose.")
    _close(scene, who, combat=max(0, scene[who].open.combat - 1))


def _feat(scene: EmpressScene, who: Adventurer, feat: str) -> None:
    if folded(feat) in map(folded, scene[who].specializations):
        raise Illegal(f"{who.name} has specialized in {feat} already.")
    if len(scene[who].specializations) >= MOST_LEARNED:
        raise Illegal(f"A character has at most {MOST_LEARNED} specializations.")
    _combat_skill(scene, who)
    scene.say(
        "gains",
        scene.change(who, specializations=(*scene[who].specializations, feat)),
        gain=f"a specialization in {feat}",
    )


def _weapons(scene: EmpressScene, who: Adventurer, names: Sequence[str]) -> None:
    scene.ctx.require(len(names) <= MOST_WEAPONS, f"One combat skill covers up to {MOST_WEAPONS} weapons.")
    _combat_skill(scene, who)
    _learn_arms(scene, who, names)


def _scar(scene: EmpressScene, who: Adventurer, ability: Ability) -> None:
    who, scars = scene[who], list(scene[who].open.scars)
    vital = next((one for one in scars if ability in (one, VITAL[one])), None)
    if vital is None:
        raise Illegal(f"{who.name} has no lost point that could fall on {ability.title()}.")
    if ability == vital:
        if who.current(vital) - 1 <= scene.table.rules.critical_at:
            raise Illegal(
                f"That would make {who.name} critical again. Move it once {vital.title()} is higher."
            )
        if not who.abilities[VITAL[vital]].loss:
            raise Illegal(f"That point of {VITAL[vital].title()} has been restored.")
        tally(scene, tally(scene, who, VITAL[vital], "loss", -1), vital, "loss", 1)
    scars.remove(vital)
    _close(scene, who, scars=tuple(scars))
    scene.say("privately", who, deed=f"bears the lost point in {ability.title()}")
    settle(scene, who)


def settle_choices(scene: EmpressScene, who: Adventurer, chosen: dict[str, Any]) -> None:
    steps: dict[str, Any] = {
        "skills": _starting_skills,
        "raises": _raises,
        "saves": _saves,
        "proficiencies": _picks,
    }
    for name, step in (steps | {"feat": _feat, "weapons": _weapons, "scar": _scar}).items():
        if name in chosen:
            step(scene, who, chosen[name])


SCAR = Argument("scar", OneOf("ability", (*VITAL, *VITAL.values())), "Where a lost point falls")


@verb("Make an open choice", rule="E23, E25, E31, E34, E84", more=(*CHOICES, SCAR))
def choose(scene: EmpressScene, who: Who, **chosen: Any) -> None:
    """Settle what creation, a level or a brush with death has left open. The sheet lists it."""
    table = scene.table
    if not chosen:
        open_ = (f"{key}= ({words})" for key, words in still_open(table, who).items())
        raise Malformed(
            f"Give {'; '.join(open_)}." if still_open(table, who) else f"{who.name} has nothing to choose."
        )
    settle_choices(scene, who, chosen)


@verb("Train with a simple weapon")
def train(scene: EmpressScene, who: Who, weapon: Annotated[str, Proficiency(), "Weapon"]) -> None:
    """Three hours of instruction make anyone proficient with a crossbow or a gun. Force it for any other."""
    table = scene.table
    simple = any(one.simple and weapon in (*one.groups, one.name.lower()) for one in _arms(scene.ctx.content))
    scene.ctx.require(simple, f"{weapon.capitalize()} takes a warrior's combat skill, not a few hours.")
    scene.ctx.require(not table.fight, "That takes hours, and a fight is on.")
    _learn_arms(scene, who, [weapon])
    pass_time(scene, TRAINING)


@verb("Overrule a skill")
def rate(
    scene: EmpressScene, who: Who, skill: Skill, n: Annotated[int, Whole(0, TOP_SKILL), "Level"]
) -> None:
    """Set the level of a skill, for anyone. The log says so."""
    table = scene.table
    was = skill_level(table.rules, who, skill)
    _set_skill(scene, who, skill, n - total(skill_terms(table.rules, who, skill)[1:]))
    scene.events.append(Overruled(who.name, titled(skill), str(was), str(n)))
