"""The choices that are open to the party, and each hero's chance at them."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from engine.core.commands.parser import parse_command
from engine.core.knowledge.queries import unknown_in
from engine.core.play import check_for
from engine.dice.source import ONES, Dice, Given
from engine.refusal import Refusal
from engine.tracker.adventure.current import adventure_of
from engine.tracker.adventure.markdown.links import without_remarks
from engine.tracker.adventure.parsed import Adventure, Branch, Exit, Hook, Place, Step
from engine.tracker.adventure.wording import whole_commands
from engine.tracker.scene import Scene
from engine.tracker.solo.steps import as_the_adventure, is_for_one, is_for_party, is_roll, try_hook
from engine.tracker.state import Combatant
from engine.words import whole_percent

_STEADY_VERBS = ("effect ", "cure ", "give ", "equip ")
"""The hooks before a roll that may change its odds, and that are run to find them."""


class Choice(Struct, frozen=True):
    """Something that the party may do. Those that are open have a `number`, and a locked one has 0.

    Its `branch` has the number 0 if it is not one of the text's, as an exit or the way back is not.
    """

    number: int
    branch: Branch
    purpose: Literal["story", "fight", "stop"] = "story"

    @property
    def label(self) -> str:
        return self.branch.label


def _made_up(label: str, *steps: Step) -> Branch:
    return Branch(0, "choice", 0, label, steps, is_way=True)


def _way_to(place: Place, words: str = "Go to") -> Branch:
    title = without_remarks(place.title) or "another place"
    return _made_up(f"{words} {title}", Exit(place.name, title, place.line))


def why_none(scene: Scene) -> str:
    """Say why the party can choose nothing just now, if that is so."""
    if scene.table.progress.ending:
        return "The story has ended."
    if scene.table.fight:
        return "Choices wait until the fight is over."
    if not scene.standing("party"):
        return "There is no hero to choose. Make one first."
    return ""


def choices_now(scene: Scene) -> list[Choice]:
    """List what is open, and what shows as locked. Only the open are counted, so a number tells nothing."""
    table = scene.table
    adventure = adventure_of(table, scene.ctx.game)
    if adventure is None or why_none(scene):
        return []
    if table.standoff:
        return [Choice(1, _made_up("Stand and fight"), "fight")]
    progress = table.progress
    place = adventure.places.get(progress.place, adventure.opening)
    taken = progress.at(place.name).taken
    found = []
    count = 0
    for branch in branches_at(adventure, place) if table.solo else place.choices():
        if branch.number in taken or not branch.condition.holds(progress.remembered):
            continue
        if branch.needs.holds(progress.remembered):
            count += 1
            found.append(Choice(count, branch))
        else:
            found.append(Choice(0, branch))
    if count or not table.solo:
        return found
    behind = adventure.places.get(progress.came_from)
    if behind is None and not place.name:
        behind = next(iter(adventure.places.values()), None)
        return [*found, Choice(1, _way_to(behind))] if behind else [*found, _stop(1)]
    return [*found, Choice(1, _way_to(behind, "Go back to")), _stop(2)] if behind else [*found, _stop(1)]


def _stop(number: int) -> Choice:
    return Choice(number, _made_up("End the story here"), "stop")


def branches_at(adventure: Adventure, place: Place) -> list[Branch]:
    """List a place's choices. If it has none, its exits serve."""
    return place.choices() or [_way_to(adventure.places[way.place]) for way in place.exits]


def needs_hero(scene: Scene, branch: Branch) -> bool:
    """Say whether it matters who takes a choice, as far as can be told before any roll."""
    hooks = _hooks_before_any_outcome(branch.steps, scene.table.progress.remembered)
    return any(is_for_one(scene, hook.command) for hook in hooks)


def _hooks_before_any_outcome(steps: Sequence[Step], remembered: Collection[str]) -> Iterator[Hook]:
    was_met = False
    for step in steps:
        if isinstance(step, Hook):
            yield step
        elif isinstance(step, Branch) and step.kind == "if":
            was_met = step.condition.holds(remembered)
            if was_met:
                yield from _hooks_before_any_outcome(step.steps, remembered)
        elif isinstance(step, Branch) and step.kind == "otherwise" and not was_met:
            yield from _hooks_before_any_outcome(step.steps, remembered)


def chance_at(scene: Scene, known: Scene, branch: Branch, hero: Combatant | None) -> Fraction | None:
    """Give the exact chance of a choice's first roll, by the numbers of the `known` table.

    It is None if the choice makes no roll, or makes one against numbers that are not known there.
    """
    hooks = list(_hooks_before_any_outcome(branch.steps, scene.table.progress.remembered))
    if not any(is_roll(known, hook.command) for hook in hooks):
        return None
    apart = as_the_adventure(known)
    apart.ctx = replace(apart.ctx, dice=Dice(ONES, Given()), odds_only=False)
    for hook in hooks:
        if is_roll(apart, hook.command):
            with suppress(Refusal):
                return _chance_of(apart, hook.command, hero, for_seat=known.ctx.seat is not None)
            return None
        if hook.command.lower().startswith(_STEADY_VERBS):
            try_hook(apart, hook.command, hero)
    return None


def _chance_of(scene: Scene, command: str, hero: Combatant | None, for_seat: bool) -> Fraction | None:
    if is_for_one(scene, command):
        rollers = [[hero] if hero else []]
    elif is_for_party(command):
        rollers = [[who] for who in scene.standing("party")]
    else:
        rollers = [[]]
    chances = []
    for who in rollers:
        line = f"{whole_commands(scene, command, who)[0]} force=yes"
        if for_seat and unknown_in(parse_command(line, scene.table, scene.ctx), scene.table, scene.ctx):
            return None
        check = check_for(line, scene.table, scene.ctx)
        if check is None or check.known_chance is None:
            return None
        chances.append(check.known_chance)
    return _at_least_half(chances)


def _at_least_half(chances: Sequence[Fraction]) -> Fraction:
    by_successes = [Fraction(1)]
    for chance in chances:
        pairs = zip([*by_successes, Fraction(0)], [Fraction(0), *by_successes], strict=True)
        by_successes = [same * (1 - chance) + one_fewer * chance for same, one_fewer in pairs]
    return sum(by_successes[(len(chances) + 1) // 2 :], Fraction(0))


def heroes_of(scene: Scene) -> list[Combatant]:
    """List those who may take a choice for whoever is asking: a seat's own, or the whole party."""
    seat = scene.ctx.seat
    return [who for who in scene.standing("party") if seat is None or seat.holds(who.id)]


def chances_by_hero(scene: Scene, known: Scene, branch: Branch) -> list[tuple[Combatant, Fraction | None]]:
    """Pair each hero who could take a choice with their chance, the likeliest first."""
    pairs = [(hero, chance_at(scene, known, branch, hero)) for hero in heroes_of(scene)]
    return sorted(pairs, key=lambda pair: -(pair[1] or 0))


def chances_by_name(scene: Scene, known: Scene, choice: Choice) -> dict[str, Fraction]:
    """Give an open choice's chances by the name of each hero, or else of the party."""
    if not choice.number:
        return {}
    if needs_hero(scene, choice.branch):
        pairs = [(hero.name, chance) for hero, chance in chances_by_hero(scene, known, choice.branch)]
    else:
        pairs = [("party", chance_at(scene, known, choice.branch, None))]
    return {name: chance for name, chance in pairs if chance is not None}


def odds_in_words(chances: dict[str, Fraction]) -> str:
    return ", ".join(f"{name} {whole_percent(chance)}" for name, chance in chances.items())
