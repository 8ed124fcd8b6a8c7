"""The choices that creation and levels leave open. None of them blocks play."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, TypedDict, Unpack

from engine.core.check import total
from engine.core.commands.kinds import Name, OneOf, Several, Whole
from engine.core.commands.power import Power
from engine.core.commands.verb import Argument
from engine.core.events import Overruled
from engine.core.lookup import entry_called, find
from engine.core.text import folded
from engine.empress.arguments import SAVE, SKILL, Skill, Who
from engine.empress.character.derived import (
    TOP_SKILL,
    pairing,
    proficiencies_for,
    skill_level,
    skill_terms,
    skill_title,
)
from engine.empress.combat.attack_roll import is_one_handed_melee
from engine.empress.content import VITAL, Ability, CharacterClass, EmpressContent, Gear, Pick
from engine.empress.health.abilities import add_harm, settle_status
from engine.empress.state import MOST_LEARNED, Adventurer, EmpressScene, EmpressScope, EmpressTable
from engine.refusal import Illegal, Malformed
from engine.tracker.arguments import Suggested
from engine.tracker.scene import SceneVerbs
from engine.tracker.time.durations import HOUR
from engine.tracker.time.verbs import pass_time
from engine.words import counted, in_letters, listed

verb = SceneVerbs()

MOST_WEAPONS = 5
TRAINING_TIME = 3 * HOUR


def _weapons_and_shields(content: EmpressContent) -> list[Gear]:
    return [gear for gear in content.all_gear().values() if gear.kind in ("weapon", "shield")]


def proficiencies(content: EmpressContent) -> list[str]:
    """List every proficiency: each weapon and shield, and each group of them."""
    names: set[str] = set()
    for gear in _weapons_and_shields(content):
        names |= proficiencies_for(gear)
    return sorted(names)


class Proficiency(Suggested[EmpressTable, EmpressContent]):
    """A weapon, a group, or two weapons joined by + for wielding them together."""

    def __init__(self) -> None:
        super().__init__(lambda scope: proficiencies(scope.content))

    def value(self, text: str, scope: EmpressScope) -> str:
        if "+" not in text:
            candidates = [(name, name.replace(" ", "-"), name) for name in proficiencies(scope.content)]
            return find(text, candidates, "proficiency")
        first_name, second_name = text.split("+", 1)
        _, first = entry_called(first_name, scope.content.weapons, "weapon")
        _, second = entry_called(second_name, scope.content.weapons, "weapon")
        if not (is_one_handed_melee(first) and is_one_handed_melee(second)):
            raise Malformed("A pair is of one-handed melee weapons.")
        return pairing(first, second)


CHOICES = (
    Argument("skills", Several(SKILL, repeats=True), "Skills to raise or zero"),
    Argument("raises", Several(SKILL, repeats=True), "An explorer's raises"),
    Argument("saves", Several(SAVE), "An explorer's two saves"),
    Argument("proficiencies", Several(Proficiency(), open_=True), "Class proficiencies"),
    Argument("feat", Name(), "Combat skill: a feat"),
    Argument("weapons", Several(Proficiency(), open_=True), "Or up to five weapons"),
)
SCAR = Argument("scar", OneOf("ability", (*VITAL, *VITAL.values())), "Where a lost point falls")


class Choices(TypedDict, total=False):
    """The options of `CHOICES` and `SCAR`, as they arrive in a verb's `**` parameter."""

    skills: list[str]
    raises: list[str]
    saves: list[Ability]
    proficiencies: list[str]
    feat: str
    weapons: list[str]
    scar: Ability


def still_open(table: EmpressTable, who: Adventurer) -> dict[str, str]:
    """Describe each open choice, under the option of `choose` that settles it."""
    owed = who.open
    found = {}
    if owed.skills > 0:
        found["skills"] = counted(owed.skills, "skill point")
    elif owed.skills < 0:
        found["skills"] = f"{counted(-owed.skills, 'skill')} to zero"
    if owed.raises:
        found["raises"] = f"skill raises for {counted(len(owed.raises), 'level')}"
    if owed.saves:
        found["saves"] = f"saves to raise for {counted(len(owed.saves), 'level')}"
    if owed.picks:
        picks = [f"{pick.count} of {listed(pick.among, 'or')}" for pick in owed.picks]
        found["proficiencies"] = f"proficiency in {'; '.join(picks)}"
    if owed.combat:
        found["feat"] = counted(owed.combat, "combat skill")
    if owed.scars:
        found["scar"] = "where a lost point falls"
    return found


def settle_choices(scene: EmpressScene, who: Adventurer, chosen: Choices) -> None:
    """Make each choice that is given, always in the same order."""
    if "skills" in chosen:
        _choose_starting_skills(scene, who, chosen["skills"])
    if "raises" in chosen:
        _choose_raises(scene, who, chosen["raises"])
    if "saves" in chosen:
        _choose_saves(scene, who, chosen["saves"])
    if "proficiencies" in chosen:
        _choose_proficiencies(scene, who, chosen["proficiencies"])
    if "feat" in chosen:
        _choose_feat(scene, who, chosen["feat"])
    if "weapons" in chosen:
        _choose_weapons(scene, who, chosen["weapons"])
    if "scar" in chosen:
        _choose_scar(scene, who, chosen["scar"])


def _leave_open(scene: EmpressScene, who: Adventurer, **left: object) -> None:
    scene.change(who, open=scene[who].open.but(**left))


def _set_training(scene: EmpressScene, who: Adventurer, skill: str, level: int) -> None:
    """Set their training in a skill. Level 1 is everyone's, and is not stored."""
    skills = scene[who].skills | {skill: level}
    scene.change(who, skills={key: training for key, training in skills.items() if training != 1})


def _raise_skills(scene: EmpressScene, who: Adventurer, skills: Sequence[str]) -> None:
    """Raise each skill by one for each time that it is named."""
    rules = scene.table.rules
    for skill in skills:
        if skill_level(rules, scene[who], skill) >= TOP_SKILL:
            raise Illegal(f"{skill_title(skill)} cannot go past {TOP_SKILL}.")
        _set_training(scene, who, skill, scene[who].skills.get(skill, 1) + 1)
    gains = [
        f"{skill_title(skill)} {skill_level(rules, scene[who], skill)}" for skill in dict.fromkeys(skills)
    ]
    scene.say("gains", who, gain=listed(gains))


def _lower_skills(scene: EmpressScene, who: Adventurer, skills: Sequence[str]) -> None:
    for skill in skills:
        training = scene[who].skills.get(skill, 1)
        if training == 0:
            raise Illegal(f"{skill_title(skill)} is at 0 already.")
        _set_training(scene, who, skill, max(0, training - 1))
    scene.say("privately", who, deed=f"is the worse at {listed(map(skill_title, skills))}")


def _choose_starting_skills(scene: EmpressScene, who: Adventurer, skills: Sequence[str]) -> None:
    points = scene[who].open.skills
    use = "lose" if points < 0 else "spend"
    scene.ctx.require(
        len(skills) <= abs(points),
        f"{who.name} has {counted(abs(points), 'skill point')} to {use} at the start.",
    )
    if points < 0:
        _leave_open(scene, who, skills=min(0, points + len(skills)))
        _lower_skills(scene, who, skills)
    else:
        _leave_open(scene, who, skills=max(0, points - len(skills)))
        _raise_skills(scene, who, skills)


def fills_a_raise(character_class: CharacterClass, skills: Sequence[str]) -> bool:
    """Say whether these skills, with their repeats, are just what one level of a class raises."""
    steps = sorted(Counter(skills).values(), reverse=True)
    return tuple(steps) in character_class.raises


def raises_in_words(character_class: CharacterClass) -> str:
    """Describe the ways to raise skills in a class, as in "+1 to four, or +2 and +1"."""
    ways = []
    for steps in character_class.raises:
        if len(set(steps)) == 1:
            ways.append(f"{steps[0]:+} to {in_letters(len(steps))}")
        else:
            ways.append(listed(f"{step:+}" for step in steps))
    return ", or ".join(ways)


def _choose_raises(scene: EmpressScene, who: Adventurer, skills: Sequence[str]) -> None:
    owed = scene[who].open.raises
    scene.ctx.require(owed, f"{who.name} has no skill raises to choose.")
    if owed:
        character_class = scene.table.rules.classes[owed[0]]
        scene.ctx.require(
            fills_a_raise(character_class, skills),
            f"A level raises different skills: {raises_in_words(character_class)}.",
        )
    _leave_open(scene, who, raises=owed[1:])
    _raise_skills(scene, who, skills)


def _choose_saves(scene: EmpressScene, who: Adventurer, saves: Sequence[Ability]) -> None:
    who = scene[who]
    owed = who.open.saves
    scene.ctx.require(owed, f"{who.name} has no saves to choose.")
    if owed:
        scene.ctx.require(len(saves) == owed[0], f"A level raises {counted(owed[0], 'different save')}.")
    raised = {ability: who.saves.get(ability, 0) + 1 for ability in saves}
    scene.change(who, saves=who.saves | raised)
    _leave_open(scene, who, saves=owed[1:])
    scene.say("gains", who, gain=f"+1 on {listed(ability.title() for ability in saves)} saves")


def _gain_proficiencies(scene: EmpressScene, who: Adventurer, names: Sequence[str]) -> None:
    known = scene[who].proficiencies
    repeated = [name for name in names if name in known]
    if repeated:
        raise Illegal(f"{who.name} is proficient in {listed(repeated)} already.")
    scene.change(who, proficiencies=(*known, *names))
    scene.say("gains", who, gain=f"proficiency in {listed(names)}")


def _choose_proficiencies(scene: EmpressScene, who: Adventurer, names: Sequence[str]) -> None:
    for name in names:
        picks = scene[who].open.picks
        left = still_open(scene.table, scene[who]).get("proficiencies", "no proficiency")
        scene.ctx.require(
            any(name in pick.among for pick in picks),
            f"{name.capitalize()} is not on offer: {who.name} has {left} to choose.",
        )
        _leave_open(scene, who, picks=_picks_after(picks, name))
    _gain_proficiencies(scene, who, names)


def _picks_after(picks: Sequence[Pick], name: str) -> tuple[Pick, ...]:
    """Charge a proficiency to the first pick that offers it, and strike it from them all."""
    left = []
    charged = False
    for pick in picks:
        count = pick.count
        if name in pick.among and not charged:
            count -= 1
            charged = True
        among = tuple(other for other in pick.among if other != name)
        if count and among:
            left.append(Pick(count=count, among=among))
    return tuple(left)


def _spend_combat_skill(scene: EmpressScene, who: Adventurer) -> None:
    left = scene[who].open.combat
    scene.ctx.require(left, f"{who.name} has no combat skill left to choose.")
    _leave_open(scene, who, combat=max(0, left - 1))


def _choose_feat(scene: EmpressScene, who: Adventurer, feat: str) -> None:
    specializations = scene[who].specializations
    if folded(feat) in map(folded, specializations):
        raise Illegal(f"{who.name} has specialized in {feat} already.")
    if len(specializations) >= MOST_LEARNED:
        raise Illegal(f"A character has at most {MOST_LEARNED} specializations.")
    _spend_combat_skill(scene, who)
    who = scene.change(who, specializations=(*specializations, feat))
    scene.say("gains", who, gain=f"a specialization in {feat}")


def _choose_weapons(scene: EmpressScene, who: Adventurer, names: Sequence[str]) -> None:
    scene.ctx.require(len(names) <= MOST_WEAPONS, f"One combat skill covers up to {MOST_WEAPONS} weapons.")
    _spend_combat_skill(scene, who)
    _gain_proficiencies(scene, who, names)


def _choose_scar(scene: EmpressScene, who: Adventurer, ability: Ability) -> None:
    """Settle where the point lost in a crisis falls. Until now it lay on the other of the vital's pair."""
    who = scene[who]
    scars = list(who.open.scars)
    vital = next((scar for scar in scars if ability in (scar, VITAL[scar])), None)
    if vital is None:
        raise Illegal(f"{who.name} has no lost point that could fall on {ability.title()}.")
    if ability == vital:
        _move_scar(scene, who, vital)
    scars.remove(vital)
    _leave_open(scene, who, scars=tuple(scars))
    scene.say("privately", who, deed=f"bears the lost point in {ability.title()}")
    settle_status(scene, who)


def _move_scar(scene: EmpressScene, who: Adventurer, vital: Ability) -> None:
    other = VITAL[vital]
    if who.current(vital) - 1 <= scene.table.rules.critical_at:
        raise Illegal(f"That would make {who.name} critical again. Move it once {vital.title()} is higher.")
    if not who.abilities[other].loss:
        raise Illegal(f"That point of {other.title()} has been restored.")
    add_harm(scene, who, other, "loss", -1)
    add_harm(scene, who, vital, "loss", 1)


@verb(
    "Make an open choice",
    rule="E23, E25, E31, E34, E84",
    more=(*CHOICES, SCAR),
    seats=Power(
        actor="who",
        options=("skills", "raises", "saves", "proficiencies", "feat", "weapons", "scar"),
        needs_approval=True,
    ),
)
def choose(scene: EmpressScene, who: Who, **chosen: Unpack[Choices]) -> None:
    """Make the choices left open by a new character, a level or a near death. The sheet lists them."""
    if not chosen:
        options = [f"{option}= ({words})" for option, words in still_open(scene.table, who).items()]
        if not options:
            raise Malformed(f"{who.name} has nothing to choose.")
        raise Malformed(f"Give {'; '.join(options)}.")
    settle_choices(scene, who, chosen)


@verb("Train with a simple weapon")
def train(scene: EmpressScene, who: Who, weapon: Annotated[str, Proficiency(), "Weapon"]) -> None:
    """Spend three hours to become proficient with a crossbow or a gun. Other weapons need force=yes."""
    covered = [gear for gear in _weapons_and_shields(scene.ctx.content) if weapon in proficiencies_for(gear)]
    scene.ctx.require(
        any(gear.simple for gear in covered),
        f"{weapon.capitalize()} takes a warrior's combat skill, not a few hours.",
    )
    scene.ctx.require(not scene.table.fight, "That takes hours, and a fight is on.")
    _gain_proficiencies(scene, who, [weapon])
    pass_time(scene, TRAINING_TIME)


@verb("Overrule a skill")
def rate(
    scene: EmpressScene, who: Who, skill: Skill, n: Annotated[int, Whole(0, TOP_SKILL), "Level"]
) -> None:
    """Set the level of a skill, for anyone. The log says so."""
    rules = scene.table.rules
    before = skill_level(rules, who, skill)
    _training, *bonuses = skill_terms(rules, who, skill)
    _set_training(scene, who, skill, n - total(bonuses))
    scene.events.append(Overruled(who.name, skill_title(skill), str(before), str(n)))
