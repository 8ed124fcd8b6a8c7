"""Gaining and losing quirks, which are traits, marks and disorders."""

from collections.abc import Iterator, Sequence

from engine.core.check import flat_throw
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.dice.expression import Pool
from engine.empress.character.timetable import scheduled
from engine.empress.content import Quirk
from engine.empress.health.abilities import harm_abilities, settle_status
from engine.empress.state import Adventurer, EmpressScene, EmpressScope, HeldQuirk, QuirkSort
from engine.refusal import Illegal
from engine.tracker.roster.belongings import store

MOST_QUIRKS = 200


def quirk_names(scope: EmpressScope) -> Iterator[str]:
    """Name the quirks of everyone at the table, for completion."""
    for who in scope.table.roster():
        for held in who.quirks:
            yield held.quirk.name


def quirk_called(who: Adventurer, name: str, noun: str = "trait, mark or disorder") -> HeldQuirk:
    """Find one of someone's quirks by name. Of two with the same name, it is the earlier."""
    by_name = {held.quirk.name: held for held in reversed(who.quirks)}
    candidates = [(title, hyphenated(title), held) for title, held in by_name.items()]
    return find(name, candidates, f"{noun} of {who.name}'s")


def has_quirk(who: Adventurer, quirk: Quirk) -> bool:
    return any(held.quirk.name == quirk.name for held in who.quirks)


def replace_quirk(scene: EmpressScene, who: Adventurer, old: HeldQuirk, new: Sequence[HeldQuirk]) -> None:
    """Put any number of quirks in the place of one, with no other effect."""
    quirks = scene[who].quirks
    place = quirks.index(old)
    scene.change(who, quirks=(*quirks[:place], *new, *quirks[place + 1 :]))


def gain_quirk(
    scene: EmpressScene, who: Adventurer, sort: QuirkSort, quirk: Quirk, detail: str = ""
) -> HeldQuirk:
    """Give someone a quirk, log it, and apply what it does at once. Return it as they now have it."""
    before = scene[who]
    if len(before.quirks) >= MOST_QUIRKS:
        raise Illegal(f"A character has at most {MOST_QUIRKS} traits, marks and disorders.")
    held = _roll_variants(scene, who, HeldQuirk(sort, quirk, detail))
    # Any burning begins as the command is settled, which warns of it.
    held = scheduled(scene.table, before, held).but(burns=0)
    scene.change(who, quirks=(*before.quirks, held))
    noun = f"level {quirk.level} mark" if sort == "mark" else sort
    about = quirk.about or "see the sheet."
    scene.say("quirk", who, sort=noun, name=held.title, about=about, when=scene.when)

    if "no_armor" in quirk.perks:
        for item, _ in before.in_use("armor"):
            store(scene, who, item.but(stowed=True))
            scene.say("stows", who, thing=item.name)
    lowered = [ability for ability, shift in quirk.scores.items() if shift < 0]
    settle_status(scene, before, harmed=lowered)
    for ability, points in quirk.loses.items():
        harm_abilities(scene, who, [ability], flat_throw(points), "loss", quirk.name)
    return held


def _roll_variants(scene: EmpressScene, who: Adventurer, held: HeldQuirk) -> HeldQuirk:
    """Roll each of a quirk's dice, and work the variants that come up into its copy and its detail."""
    quirk = held.quirk
    details = [held.detail]
    for variants in held.quirk.rolls:
        face = scene.throw(who, quirk.name, Pool(1, len(variants))).within(len(variants))
        variant = variants[face - 1]
        quirk = quirk.but(edges=quirk.edges + variant.edges, move=quirk.move + variant.move)
        details.append(variant.name)
    detail = ", ".join(filter(None, details))
    # An edge that names no situation applies in the one that was chosen or rolled.
    edges = tuple(edge.but(when=edge.when or detail) for edge in quirk.edges)
    return held.but(quirk=quirk.but(rolls=(), edges=edges), detail=detail)


def lose_quirk(scene: EmpressScene, who: Adventurer, held: HeldQuirk) -> None:
    """Take a quirk away, with any spell that it gave, and log it."""
    before = scene[who]
    replace_quirk(scene, who, held, ())
    if held.quirk.asks == "spell":
        kept = [known for known in before.spells if not (known.gift and known.spell.name == held.detail)]
        scene.change(who, spells=tuple(kept))
    scene.say("loses", who, name=held.title)
    settle_status(scene, before)
