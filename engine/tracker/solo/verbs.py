"""The verbs of a story that is told by its choices."""

from collections.abc import Mapping
from typing import Annotated, Literal

from engine.core.commands.grammar import spell
from engine.core.commands.kinds import OneOf, Prose, Ruling, Someone, Whole, YesNo
from engine.core.commands.power import Power
from engine.core.commands.verb import Answer
from engine.core.context import Context
from engine.core.seating.powers import characters_in, require_held
from engine.core.text import name_from
from engine.dice.histogram import exact_percent
from engine.dice.source import Die
from engine.refusal import Illegal, Malformed
from engine.tracker.adventure.conditions import read_test
from engine.tracker.adventure.markdown.links import without_remarks
from engine.tracker.adventure.parsed import Adventure
from engine.tracker.adventure.verbs import note_visit, the_adventure
from engine.tracker.knowledge.known import known_scene
from engine.tracker.scene import Scene, SceneVerbs
from engine.tracker.solo.choices import (
    Choice,
    chance_at,
    chances_by_hero,
    chances_by_name,
    choices_now,
    heroes_of,
    needs_hero,
    odds_in_words,
    why_none,
)
from engine.tracker.solo.course import end_story, keep_sequel
from engine.tracker.solo.events import ChoiceTaken, Remembered, SoloSet
from engine.tracker.solo.steps import Telling, words_of
from engine.tracker.state import Combatant, GmTable, TrackerContent
from engine.words import cited, counted, listed

verb = SceneVerbs()

GIVEN_UP = "The party gives up"
MAX_REMEMBERED = 1_000


@verb("Play with no GM")
def solo(scene: Scene, on: Annotated[bool, YesNo(), "With no GM"] = True) -> None:
    """Let the adventure run itself: passages are read on arrival, every seat is offered the choices, and
    the computer plays the foes. solo no hands the table back to a GM.
    """
    if on == scene.table.solo:
        raise Illegal("This table plays with no GM already." if on else "This table has a GM already.")
    if on:
        for lack in what_it_lacks(the_adventure(scene)):
            scene.ctx.remark(lack)
        # Those that wait were the GM's to run or to leave.
        scene.alter(row_hooks=(), halt=None)
    scene.alter(solo=on, standoff=False)
    scene.events.append(SoloSet(on))


def what_it_lacks(adventure: Adventure) -> list[str]:
    """Say what keeps an adventure from being whole with no GM."""
    sections = adventure.sections()
    lacks = []
    if not any(place.branches() for place in sections):
        lacks.append("This adventure has no choices, so only its exits are offered, and no hook will run.")
    if not adventure.is_solo:
        lacks.append("Choices and endings are read only with solo: yes in its front matter.")
    elif not any(
        words_of(hook.command)[0] == "ending"
        for place in sections
        for hook in (*place.hooks, *place.row_hooks)
    ):
        lacks.append("It has no ending, so it cannot be won.")
    return lacks


def _known(scene: Scene) -> Scene:
    return known_scene(scene, scene.ctx.seat) if scene.ctx.seat else scene


@verb("List the choices", seats=Power(only_solo=True))
def choices(scene: Scene) -> Answer:
    """List the choices that are open here, each with its number and every hero's chance."""
    the_adventure(scene)
    lines = []
    fields = []
    for choice in choices_now(scene):
        chances = chances_by_name(scene, _known(scene), choice)
        odds = odds_in_words(chances) if choice.number else "locked"
        lines.append(f"{choice.number or '-'}. {choice.label}" + (f" ({odds})" if odds else ""))
        exact = {name: str(chance) for name, chance in chances.items()}
        fields.append({"number": choice.number or None, "text": choice.label, "chances": exact})
    ending = scene.table.progress.ending
    text = "\n".join(lines) or why_none(scene) or "There is no choice here."
    return Answer(text, {"choices": fields, "ending": ending and {"title": ending.title, "won": ending.won}})


def _numbered(scene: Scene, number: int) -> Choice:
    the_adventure(scene)
    if reason := why_none(scene):
        raise Illegal(reason)
    open_now = [choice for choice in choices_now(scene) if choice.number]
    if number > len(open_now):
        there_are = f"only {counted(len(open_now), 'choice')}" if open_now else "no choice"
        raise Illegal(f"This place has {there_are} open.")
    return open_now[number - 1]


def _hero_for(scene: Scene, choice: Choice, who: Combatant | None) -> Combatant:
    """Return the hero who takes a choice. With none named it is the likeliest to succeed."""
    heroes = heroes_of(scene)
    if who and who.id not in {hero.id for hero in heroes}:
        raise Illegal(f"{who.name} is not one of the party who is here and standing.")
    if not heroes:
        raise Illegal("None of your heroes is standing.")
    return who or chances_by_hero(scene, _known(scene), choice.branch)[0][0]


def _may_pick(table: GmTable, ctx: Context[TrackerContent], arguments: Mapping[str, object]) -> None:
    named = characters_in(arguments.get("who"))
    if ctx.seat:
        require_held(ctx.seat, named)
    # The table that a seat knows has no adventure, so it is only here that a seat can be told why not.
    number = arguments["n"]
    if table.adventure and isinstance(number, int):
        scene = Scene(table, ctx)
        _hero_for(scene, _numbered(scene, number), table.characters[named[0].id] if named else None)


@verb("Take a choice", seats=Power(options=("who",), guard=_may_pick, only_solo=True))
def pick(
    scene: Scene,
    n: Annotated[int, Whole(1), "Which choice"],
    *,
    who: Annotated[Combatant | None, Someone(), "Who, if not the likeliest to succeed"] = None,
    mod: Annotated[int | None, Whole(), "Modifier to its roll"] = None,
    result: Annotated[bool | None, Ruling(), "Rule how its roll goes"] = None,
) -> None:
    """Take one of the story's choices, by the number that `choices` gives it."""
    if scene.ctx.seat and scene.table.adventure is None:
        # This is a trial on the table that the seat knows, which can tell no more than the first die.
        if scene.ctx.supposed is not None:
            scene.ctx.dice.check_first(Die(scene.ctx.game.check_die))
            scene.ctx.dice.allow_unused_faces()
        return
    choice = _numbered(scene, n)
    hero = _hero_for(scene, choice, who)
    scene.events.append(ChoiceTaken(choice.label, hero.name if needs_hero(scene, choice.branch) else ""))
    if choice.purpose == "fight":
        scene.alter(standoff=False)
    elif choice.purpose == "stop":
        ending(scene, "lost")
    else:
        ruling = None if result is None else ("success" if result else "failure")
        _take(scene, choice, hero, spell("", mod=mod, result=ruling).strip())


def _take(scene: Scene, choice: Choice, hero: Combatant, more: str) -> None:
    adventure = the_adventure(scene)
    place = adventure.places.get(scene.table.progress.place, adventure.opening)
    if not choice.branch.is_way:
        visit = scene.table.progress.at(place.name)
        note_visit(scene, place, visit.but(taken=tuple(sorted({*visit.taken, choice.branch.number}))))
    telling = Telling(scene, place, hero, more)
    with scene.ctx.dice.rolling_the_rest():
        telling.play(choice.branch.steps)
    if telling.more:
        scene.ctx.unused("mod", "result", because="that choice makes no roll")
    keep_sequel(scene, telling.sequel())
    # Once foes have acted it is too late to spend a point on the roll that brought them.
    if scene.table.solo and telling.has_failed and scene.standing("foes"):
        scene.alter(standoff=scene.table.progress.ending is None)


def odds_of_pick(scene: Scene, arguments: Mapping[str, object]) -> Answer:
    """Answer `odds pick`, which for a seat needs both the adventure and the table that it knows."""
    number = arguments["n"]
    who = arguments.get("who")
    assert isinstance(number, int)
    choice = _numbered(scene, number)
    hero = _hero_for(scene, choice, who if isinstance(who, Combatant) else None)
    chance = chance_at(scene, _known(scene), choice.branch, hero)
    if chance is None:
        return Answer("That choice has no roll whose odds are known.", {"chance": None})
    roller = hero.name if needs_hero(scene, choice.branch) else "the party"
    return Answer(f"{exact_percent(chance)}, for {roller}.", {"chance": str(chance)})


@verb("Remember something")
def remember(scene: Scene, name: Annotated[str | None, Prose(), "Name, or not NAME"] = None) -> Answer | None:
    """Have the adventure remember a name, which its choices can depend on. Put not before the name to forget
    it, or give no name to list them. Players never see the names.
    """
    the_adventure(scene)
    progress = scene.table.progress
    if name is None:
        words = f"Remembered: {listed(progress.remembered)}." if progress.remembered else ""
        return Answer(words or "Nothing is remembered.", {"remembered": list(progress.remembered)})
    test = read_test(name)
    if test is None:
        raise Malformed(f"{cited(name)} is not a name to remember. Give one word, such as calm-dogs.")
    word, kept = test
    names = {*progress.remembered, word} if kept else set(progress.remembered) - {word}
    if len(names) > MAX_REMEMBERED:
        raise Illegal(f"A table remembers at most {MAX_REMEMBERED:,} things.")
    scene.alter(progress=progress.but(remembered=tuple(sorted(names))))
    scene.events.append(Remembered(word, kept, secret=True))
    return None


def _only_gives_up(table: GmTable, ctx: Context[TrackerContent], arguments: Mapping[str, object]) -> None:
    if arguments["how"] != "lost" or arguments.get("title"):
        raise Illegal("A player can only give up, with: ending lost")
    if table.progress.ending:
        raise Illegal("The story has ended.")


@verb("End the story", seats=Power(guard=_only_gives_up, only_solo=True))
def ending(
    scene: Scene,
    how: Annotated[Literal["won", "lost"], OneOf("ending", ("won", "lost")), "Won or lost"],
    title: Annotated[str, Prose(), "Its name, if not the place's"] = "",
) -> None:
    """End the adventure's story. A player with no GM may give up, with ending lost."""
    if scene.ctx.seat:
        end_story(scene, GIVEN_UP, won=False)
        return
    adventure = the_adventure(scene)
    progress = scene.table.progress
    if progress.ending:
        raise Illegal("The story has ended.")
    place = adventure.places.get(progress.place, adventure.opening)
    name = name_from(title) if title else without_remarks(place.title)
    end_story(scene, name or adventure.title, how == "won")
