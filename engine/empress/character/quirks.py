"""Taking on a trait, mark or disorder."""

from collections.abc import Iterable, Sequence

from engine.core.check import flat
from engine.core.lookup import find
from engine.core.text import hyphenated
from engine.dice.expression import Pool
from engine.empress.content import Quirk
from engine.empress.health.abilities import reduce, settle
from engine.empress.state import Adventurer, EmpressScene, EmpressScope, HeldQuirk, Sort
from engine.refusal import Illegal
from engine.tracker.roster.belongings import store
from engine.tracker.time.durations import DAY

MOST_QUIRKS = 200


def everyones(scope: EmpressScope) -> Iterable[str]:
    return (one.quirk.name for who in scope.table.roster() for one in who.quirks)


def borne_by(who: Adventurer, name: str, noun: str = "trait, mark or disorder") -> HeldQuirk:
    held = {one.quirk.name: one for one in reversed(who.quirks)}
    return find(
        name, [(title, hyphenated(title), one) for title, one in held.items()], f"{noun} of {who.name}'s"
    )


def has(who: Adventurer, quirk: Quirk) -> bool:
    return any(one.quirk.name == quirk.name for one in who.quirks)


def swap(scene: EmpressScene, who: Adventurer, old: HeldQuirk, new: Sequence[HeldQuirk]) -> None:
    quirks = scene[who].quirks
    place = quirks.index(old)
    scene.change(who, quirks=(*quirks[:place], *new, *quirks[place + 1 :]))


def take(scene: EmpressScene, who: Adventurer, sort: Sort, quirk: Quirk, detail: str = "") -> HeldQuirk:
    before = scene[who]
    if len(before.quirks) >= MOST_QUIRKS:
        raise Illegal(f"A character has at most {MOST_QUIRKS} traits, marks and disorders.")
    for faces in quirk.rolls:
        variant = faces[scene.throw(who, quirk.name, Pool(1, len(faces))).within(len(faces)) - 1]
        quirk = quirk.but(edges=quirk.edges + variant.edges, move=quirk.move + variant.move)
        detail = ", ".join(filter(None, (detail, variant.name)))
    quirk = quirk.but(rolls=(), edges=tuple(edge.but(when=edge.when or detail) for edge in quirk.edges))
    daily = quirk.trial and quirk.trial.when in ("day", "morning")
    borne = HeldQuirk(sort, quirk, detail, scene.table.clock + DAY if daily else 0)
    scene.change(who, quirks=(*before.quirks, borne))
    kind = f"level {quirk.level} mark" if sort == "mark" else sort
    scene.say(
        "quirk", who, sort=kind, name=borne.title, about=quirk.about or "see the sheet.", when=scene.when
    )
    for item, _ in before.in_use("armor") if "no_armor" in quirk.perks else ():
        store(scene, who, item.but(stowed=True))
        scene.say("stows", who, thing=item.name)
    settle(scene, before, harmed=[ability for ability, by in quirk.scores.items() if by < 0])
    for ability, points in quirk.loses.items():
        reduce(scene, who, [ability], flat(points), "loss", quirk.name)
    return borne


def shed(scene: EmpressScene, who: Adventurer, borne: HeldQuirk) -> None:
    before = scene[who]
    swap(scene, who, borne, ())
    if borne.quirk.asks == "spell":
        scene.change(
            who,
            spells=tuple(one for one in before.spells if not (one.gift and one.spell.name == borne.detail)),
        )
    scene.say("loses", who, name=borne.title)
    settle(scene, before)
