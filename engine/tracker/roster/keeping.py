"""What passes between a bestiary's entry and a character in every game: notes, belongings and hit dice."""

from itertools import islice

from engine.core.text import hyphenated
from engine.dice.expression import bounds, parse
from engine.dice.printed import read_hit_points
from engine.patterns import lazy_pattern
from engine.refusal import Refusal
from engine.tracker.events import TrackerEvent
from engine.tracker.scene import Scene
from engine.tracker.state import MAX_NOTES, Combatant, Item, Monster, Note

_ENTRIES_SEARCHED = 2_000
"""How far back through history to look for the roll of someone's hit points."""
_FACES = lazy_pattern(r" ?\[[^\]]*\]")


def notes_of(scene: Scene, monster: Monster) -> tuple[Note, ...]:
    """Make the secret notes that a copy of an entry starts with."""
    texts = list(monster.notes)
    if monster.about and monster.about != _about_on_sheet(scene, monster.name):
        texts.insert(0, monster.about)
    return tuple(Note(text, secret=True) for text in texts[:MAX_NOTES])


def _about_on_sheet(scene: Scene, kind: str) -> str:
    """Return what the game's own bestiary says of a kind, which a sheet looks up by itself."""
    printed = scene.ctx.content.bestiary.get(hyphenated(kind))
    return printed.about if printed else ""


def with_belongings(scene: Scene, who: Combatant, monster: Monster) -> Combatant:
    """Give a newcomer their entry's items and counters, in place of any gear of the same names."""
    if monster.items:
        aside = scene.outfitting(who)
        for item in monster.items:
            if hyphenated(item.name) not in aside[who].items:
                scene.game.gear.give(aside, aside[who], item.name, item.count, item.stowed)
        who = aside[who]
        items = dict(who.items)
        for item in monster.items:
            key = hyphenated(item.name)
            if key in items:
                items[key] = items[key].but(count=item.count, stowed=item.stowed)
        who = who.but(items=items)
    if monster.counters:
        counters = {hyphenated(counter.name): counter for counter in monster.counters}
        items = {key: item for key, item in who.items.items() if key not in counters}
        who = who.but(counters=who.counters | counters, items=items)
    return who


def entry_for(scene: Scene, who: Combatant, source: Monster | None = None) -> Monster:
    """Make the entry from which more like someone, rested and unhurt, could be added.

    `source` is the bestiary's entry for their kind, if there is one.
    """
    who = _rested(who)
    monster = scene.game.roster.to_monster(scene, who)
    notes = [note.text for note in who.notes]
    about = _about_on_sheet(scene, who.kind)
    if source and notes and notes[0] == source.about:
        about = notes.pop(0)
    # The game's own list of gear may lose a count, or put a stowed thing in hand.
    plain = Combatant(id=who.id, name=who.name, hp=who.max_hp, max_hp=who.max_hp)
    copy = scene.game.roster.from_monster(scene, plain, monster)
    carried = _plain_items(copy)
    return monster.but(
        about=about,
        notes=tuple(notes),
        portrait=who.portrait,
        counters=tuple(
            counter for key, counter in sorted(who.counters.items()) if copy.counters.get(key) != counter
        ),
        items=tuple(item for item in _plain_items(who) if item not in carried),
    )


def _rested(who: Combatant) -> Combatant:
    """Return someone with their counters refilled, and with the weapons that they threw back in hand."""
    counters = {
        key: counter if counter.most is None else counter.but(count=counter.most)
        for key, counter in who.counters.items()
    }
    items = dict(who.items)
    for key, thrown in who.thrown.items():
        held = items.get(key)
        items[key] = held.but(count=held.count + thrown.count) if held else thrown
    return who.but(counters=counters, items=items, thrown={})


def _plain_items(who: Combatant) -> list[Item]:
    return [
        Item(name=item.name, count=item.count, stowed=item.stowed) for _, item in sorted(who.items.items())
    ]


def hit_dice_of(scene: Scene, who: Combatant, source: Monster | None) -> str | int:
    """Return the dice that someone's hit points came from, or their number if it was not rolled."""
    arrival = _arrival(scene, who)
    candidates = [str(source.hp)] if source else []
    if arrival and arrival.roll:
        if arrival.roll.total != who.max_hp or arrival.roll.working == str(who.max_hp):
            return who.max_hp
        # A character does not store their dice, since the first release would drop them.
        candidates.insert(0, _FACES.sub("", arrival.roll.working))
    for text in candidates:
        try:
            dice = parse(read_hit_points(text).dice)
        except Refusal:
            continue
        least, most = bounds(dice)
        if least < most and least <= who.max_hp <= most:
            return str(dice).replace(" ", "")
    return who.max_hp


def _arrival(scene: Scene, who: Combatant) -> TrackerEvent | None:
    for entry in islice(scene.ctx.past.standing(), _ENTRIES_SEARCHED):
        for event in entry.of_kind(TrackerEvent):
            if event.what in ("joins", "joins hidden") and event.who and event.who.id == who.id:
                return event
    return None
