"""A place's fight as an encounter, so that it can be forecast before the party gets there."""

from contextlib import suppress
from dataclasses import replace

from engine.core.commands.grammar import items, quoted, tokens, unquoted
from engine.core.text import folded, hyphenated
from engine.dice.source import ONES, Dice, Given
from engine.refusal import Illegal, Refusal
from engine.tracker.adventure.parsed import Hook, Place
from engine.tracker.adventure.running import run_hook
from engine.tracker.fight.encounters import find_encounter
from engine.tracker.scene import Scene
from engine.tracker.state import Encounter, GmTable, Group


def _verb(hook: Hook) -> str:
    return hook.command.split()[0].lower()


def _groups_of(scene: Scene, hook: Hook, started: set[str]) -> tuple[Group, ...]:
    """Find whom a hook would bring in, by way of the verb that prepares an encounter."""
    rest = hook.command[len(_verb(hook)) :].strip()
    match _verb(hook):
        case "add":
            apart = Scene(scene.table.but(encounters={}), scene.ctx)
            run_hook(apart, f"prepare {quoted('A place')} {rest}")
            return find_encounter(apart.table, "A place").groups
        case "start" if rest and folded(rest) not in started:
            started.add(folded(rest))
            return find_encounter(scene.table, unquoted(tokens(rest)[0].raw)).groups
    return ()


def _turned_to_foes(place: Place) -> set[str]:
    """Gather the names that a hook such as `side Miller foes` sets against the party."""
    names: set[str] = set()
    for hook in place.hooks:
        match [token.raw for token in tokens(folded(hook.command)) if not token.key]:
            case ["side", who, "foes"]:
                names.update(unquoted(name) for name in items(who))
    return names


def fight_at(scene: Scene, place: Place) -> Encounter | None:
    """Gather those whom a place's `add`, `start` and `side` hooks would bring to a fight, if any is a foe.

    A hook that would be refused is left out. The scene is not changed, and none of its dice is used.
    """
    ctx = replace(scene.ctx, dice=Dice(ONES, Given()), odds_only=False, remarks=[], forced=[])
    apart = Scene(scene.table, ctx)
    spent = scene.table.progress.at(place.name).spent
    for hook in place.hooks:
        if _verb(hook) == "prepare" and hook.number not in spent:
            with suppress(Refusal):
                run_hook(apart, hook.command)
    groups: list[Group] = []
    started: set[str] = set()
    # Several choices may each lead to the same foes.
    repeats = {step for branch in place.branches() for step in branch.steps if isinstance(step, Hook)}
    brought = set()
    for hook in place.hooks:
        if hook in repeats and hook.command in brought:
            continue
        brought.add(hook.command)
        with suppress(Refusal):
            groups += _groups_of(apart, hook, started)
    turned = _turned_to_foes(place)
    groups = [group.but(side="foes") if folded(group.monster.name) in turned else group for group in groups]
    here = {folded(who.kind) for who in scene.table.present("party")}
    # An ally whose hook has been run is at the table already.
    allies = [group for group in groups if group.side == "party" and folded(group.monster.name) not in here]
    foes = [group for group in groups if group.side == "foes"]
    return Encounter(place.name or "The opening", (*foes, *allies)) if foes else None


def table_for_forecast(scene: Scene, place: Place) -> tuple[GmTable, str]:
    """Copy the table with a place's fight prepared and no other foe, and name that encounter."""
    encounter = fight_at(scene, place)
    if encounter is None:
        raise Illegal(f"{place.name or 'The opening'} has no hook that brings in a foe.")
    table = scene.table
    party = {key: who for key, who in table.characters.items() if who.side == "party"}
    encounters = {hyphenated(encounter.name): encounter}
    copy = table.but(characters=party, encounters=encounters, fight=None, veil=None)
    return copy, encounter.name
