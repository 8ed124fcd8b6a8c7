"""A character as lines that explain themselves and offer what can be done with them."""

from collections.abc import Iterator

from engine.core.commands.offer import Offer
from engine.core.text import hyphenated
from engine.tracker.computer.temper import PLAIN
from engine.tracker.fight.missiles import thrown_in_words
from engine.tracker.roster.belongings import Thing
from engine.tracker.roster.notes import card_notes
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, Counter, GmTable, Item
from engine.tracker.time import effects
from engine.tracker.views.sheet_line import Gauge, SheetLine

AT_THE_TABLE = "At the table"
"""The section on how the GM is running a character, which is never printed."""

_WHOSE_DICE = {True: "real", False: "rolled", None: "as R sets"}


def title_line(who: Combatant, calling: str) -> SheetLine:
    """Make the line that heads a sheet. `calling` says what they are, as in "Sorcerer 2"."""
    choose = Offer("Change the portrait", "portrait", {"who": who.name}, ("head", "robe", "hair", "skin"))
    about = "Their face is dealt from their name until one is chosen. It goes with them to other tables."
    return SheetLine(AT_THE_TABLE, "Portrait", about=about, offers=(choose,), place="title", caption=calling)


def bestiary_lines(scene: Scene, who: Combatant) -> Iterator[SheetLine]:
    """Yield what the bestiary says of a foe's kind, if it says anything."""
    monster = scene.ctx.content.bestiary.get(hyphenated(who.kind))
    if monster and monster.about and who.side != "party":
        yield SheetLine("Bestiary", monster.name, about=monster.about, printed=False, remarks=[monster.about])


def kind_or_side(who: Combatant) -> str:
    """Say what someone is, in a game that has no better word for it."""
    side = {"party": "In the party", "foes": "A foe", "neutral": "Neutral"}[who.side]
    return side if who.kind in ("", who.name) else f"{who.kind}, {side.lower()}"


def overrule_offer(who: Combatant, *fields: str) -> Offer:
    """Offer to overrule these fields of a character."""
    return Offer("Overrule it", "set", {"who": who.name}, fields)


def _origin_of_hit_points(scene: Scene, who: Combatant) -> str:
    """Say where the maximum comes from, for someone whom no rule of creation gave it."""
    monster = scene.ctx.content.bestiary.get(hyphenated(who.kind))
    if monster is None:
        return f"The GM gave them at most {who.max_hp}."
    listed = f"The bestiary's {monster.name} has {monster.hp}"
    if str(monster.hp) == str(who.max_hp):
        return f"{listed}."
    return f"{listed}, and this one has at most {who.max_hp}."


def hit_points_line(scene: Scene, who: Combatant) -> SheetLine:
    them = {"who": [who.name]}
    value = f"{who.hp}/{who.max_hp}"
    caption = f"of {who.max_hp}"
    about = "Damage takes them away, and healing brings them back."
    if who.hp < who.max_hp:
        about += f" They have lost {who.max_hp - who.hp}."
    if who.temp_hp:
        value += f" +{who.temp_hp}"
        caption += f", +{who.temp_hp}"
        about += f" Their {who.temp_hp} temporary hp go first."
    offers = (
        Offer("Deal damage", "hurt", them, ("amount",)),
        Offer("Heal", "heal", them, ("amount",)),
        Offer("Temporary hit points", "temp", them, ("points",)),
        overrule_offer(who, "hp", "max_hp"),
    )
    gauge = Gauge("health", who.hp, who.max_hp)
    return SheetLine(
        "Numbers",
        "Hit points",
        value,
        about,
        offers,
        origin=_origin_of_hit_points(scene, who),
        place="headline",
        figure=str(who.hp),
        caption=caption,
        gauge=gauge,
    )


def initiative_line(who: Combatant) -> SheetLine:
    roll = Offer("Type or roll it", "init", {"who": [who.name]}, ("n",))
    about = "Their place in the order of a fight. The highest goes first."
    line = SheetLine("Numbers", "Initiative", "none", about, (roll,), printed=False)
    if who.init is None:
        return line
    return line._replace(value=str(who.init), figure=str(who.init))


def effect_lines(table: GmTable, who: Combatant) -> Iterator[SheetLine]:
    for effect in who.all_effects():
        rows = [
            effect.about,
            effects.describe_mods(effect),
            f"Lasts {effects.describe_duration(table, effect)}.",
        ]
        if effect.secret:
            rows.append("Secret.")
        about = "\n".join(row for row in rows if row)
        cure = Offer("End it", "cure", {"who": [who.name], "name": effect.name})
        offers = [cure]
        if effect.does and effect.does.pool:
            offers.insert(0, Offer("Put points on the next roll", "boost", {"who": who.name}, ("points",)))
        left = effects.describe_duration(table, effect, brief=True)
        yield SheetLine(
            "Effects", effect.name, left, about, tuple(offers), caption=effects.describe_mods(effect)
        )


def thing_line(who: Combatant, thing: Thing) -> SheetLine:
    if isinstance(thing, Counter):
        return _counter_line(who, thing)
    return _item_line(who, thing)


def _counter_line(who: Combatant, counter: Counter) -> SheetLine:
    arguments = {"who": [who.name], "name": counter.name}
    offers = (
        _use_one(who, counter),
        Offer("Add one", "count", {**arguments, "n": "+1"}),
        Offer("Set it", "count", arguments, ("n", "max_")),
        *_ways_to_part_with(who, counter, divisible=True),
    )
    if counter.most is None:
        return SheetLine("Gear", counter.name, str(counter.count), "", offers)
    value = f"{counter.count}/{counter.most}"
    gauge = Gauge("slots", counter.count, counter.most)
    return SheetLine("Gear", counter.name, value, "Sleep refills it.", offers, gauge=gauge)


def _item_line(who: Combatant, item: Item) -> SheetLine:
    arguments = {"who": who.name, "thing": item.name}
    several = item.count > 1
    value = f"x{item.count} " if several else ""
    if item.stowed:
        value += "stowed"
        offers = [Offer("Wear or wield it", "equip", arguments)]
    else:
        offers = [Offer("Stow it", "stow", arguments)]
    if several:
        offers.append(_use_one(who, item))
    offers += _ways_to_part_with(who, item, divisible=several)
    return SheetLine("Gear", item.name, value, "", tuple(offers))


def _use_one(who: Combatant, thing: Thing) -> Offer:
    return Offer("Use one up", "count", {"who": [who.name], "name": thing.name, "n": "-1"})


def _ways_to_part_with(who: Combatant, thing: Thing, divisible: bool) -> Iterator[Offer]:
    arguments = {"who": who.name, "thing": thing.name}
    yield Offer("Pass it on", "pass", arguments, ("to", "count"))
    if divisible:
        yield Offer("Split it among the party", "split", {"thing": thing.name, "from_": who.name})
    yield Offer("Drop it", "drop", arguments)


def closing_lines(scene: Scene, who: Combatant) -> Iterator[SheetLine]:
    """Yield the lines that end every sheet: notes, and how the GM is running the character."""
    for note in card_notes(who):
        offers = (note.deleting(), note.editing(), note.hiding_or_revealing())
        yield SheetLine("Notes", note.text, "secret" if note.secret else "", note.text, offers)
    yield from _table_lines(scene, who)


def _table_lines(scene: Scene, who: Combatant) -> Iterator[SheetLine]:
    table = scene.table
    them = {"who": [who.name]}

    rename = Offer("Rename", "rename", {"who": who.name}, ("name",))
    keep = Offer("Keep in your bestiary", "keep", {"who": who.name}, ("as_",))
    about = f"In commands, {who.label} stands for {who.name}."
    yield SheetLine(AT_THE_TABLE, "Name", who.name, about, (rename, keep))

    titles = {"party": "Move to the party", "foes": "Move to the foes", "neutral": "Make neutral"}
    changes = tuple(
        Offer(title, "set", {"who": who.name, "side": side})
        for side, title in titles.items()
        if side != who.side
    )
    about = "Players see only the party's numbers. A neutral stays out of fights."
    yield SheetLine(AT_THE_TABLE, "Side", who.side, about, changes)

    if who.waits_at:
        about = "They are back on the board when the party enters that place."
        yield SheetLine(
            AT_THE_TABLE, "Waits", who.waits_at, about, (Offer("Bring here", "fetch", them),), printed=False
        )
    elif who.side == "neutral" or who.travels:
        title = "Travel no further" if who.travels else "Travel with the party"
        change = Offer(title, "travel", {"who": [who.name], "along": not who.travels})
        about = "One who does not travel waits at their place when the party leaves it."
        yield SheetLine(
            AT_THE_TABLE, "Travels", "yes" if who.travels else "no", about, (change,), printed=False
        )

    if who.hidden:
        yield SheetLine(AT_THE_TABLE, "Players see them", "no", offers=(Offer("Reveal", "reveal", them),))
    else:
        yield SheetLine(AT_THE_TABLE, "Players see them", "yes", offers=(Offer("Hide", "hide", them),))

    if table.seats and who.side != "party":
        title = "Keep them secret" if who.disclosed else "Tell the players"
        tell = Offer(title, "disclose", {"who": [who.name], "known": not who.disclosed})
        about = "Seats get odds only against known numbers. Hit points stay secret either way."
        known = "yes" if table.numbers_are_known(who) else "no"
        yield SheetLine(AT_THE_TABLE, "Numbers known", known, about, (tell,))

    if who.sitting_out:
        yield SheetLine(AT_THE_TABLE, "Playing", "sits out", offers=(Offer("Rejoin", "rejoin", them),))
    else:
        yield SheetLine(AT_THE_TABLE, "Playing", "yes", offers=(Offer("Sit out", "sit-out", them),))

    yield _temper_line(scene, who)

    own_dice = Offer("Change for them", "own-dice", them, ("way",))
    side_dice = Offer(
        "Change for neutrals" if who.side == "neutral" else f"Change for the {who.side}",
        "side-dice",
        {"side": who.side},
        ("way",),
    )
    about = "Real dice are asked for, and rolled ones are the program's."
    yield SheetLine(AT_THE_TABLE, "Dice", _WHOSE_DICE[table.rolls_own(who)], about, (own_dice, side_dice))


def _temper_line(scene: Scene, who: Combatant) -> SheetLine:
    tempers = scene.ctx.content.tempers
    temper = tempers.get(who.temper) or tempers[PLAIN]
    offers = [Offer("Change it", "set", {"who": who.name}, ("temper",))]
    if scene.table.fight and who.takes_turns and scene.game.fight.can_act(who):
        offers.append(Offer("Flee the fight", "flee", {"who": [who.name]}))
    about = f"How the computer plays them. {temper.about}".strip()
    return SheetLine(AT_THE_TABLE, "Temper", temper.name, about, tuple(offers), printed=False)


def thrown_lines(who: Combatant) -> list[SheetLine]:
    """Make the line for the weapons that someone has thrown, if there are any."""
    if not who.thrown:
        return []
    offer = Offer("Retrieve them", "retrieve", {"who": [who.name]})
    about = "They lie where they fell until they are retrieved."
    return [SheetLine("Gear", "Thrown", thrown_in_words(who), about, (offer,), printed=False)]
