"""A character as lines that explain themselves and offer what can be done with them."""

from collections.abc import Iterable, Iterator

from engine.core.check import Term, total
from engine.core.commands.offer import Offer
from engine.tracker.roster import belongings
from engine.tracker.state import Combatant, Counter, GmTable
from engine.tracker.time import effects
from engine.tracker.views.sheet_line import SheetLine


def summed(terms: Iterable[Term]) -> str:
    """A column of terms, and their total if there are several."""
    terms = [term for n, term in enumerate(terms) if term.value or not n]
    rows = [f"{term.value:>{'+' * bool(n)}4}  {term.name}" for n, term in enumerate(terms)]
    return "\n".join(rows + [f"{f'= {total(terms)}':>4}"] * (len(rows) > 1))


def working(title: str, dice: object, terms: Iterable[Term]) -> str:
    return " ".join([f"{title}: {dice}", *(str(term) for term in terms if term.value)])


def setting(who: Combatant, *fields: str) -> Offer:
    return Offer("Overrule it", "set", {"who": who.name}, fields)


def health_lines(table: GmTable, who: Combatant, terms: str = "") -> Iterator[SheetLine]:
    them = {"who": [who.name]}
    offers = (
        Offer("Deal damage", "hurt", them, ("amount",)),
        Offer("Heal", "heal", them, ("amount",)),
        Offer("Temporary hit points", "temp", them, ("points",)),
        setting(who, "hp", "max_hp"),
    )
    temp = f" +{who.temp_hp}" if who.temp_hp else ""
    about = f"{who.hp} of {who.max_hp}{f', and {who.temp_hp} temporary that go first' * bool(temp)}.\n{terms}"
    yield SheetLine("Numbers", "Hit points", f"{who.hp}/{who.max_hp}{temp}", about.strip(), offers)
    rolling = Offer("Type or roll it", "init", them, ("n",))
    yield SheetLine(
        "Numbers", "Initiative", "none" if who.init is None else str(who.init), "", (rolling,), printed=False
    )


def effect_lines(table: GmTable, who: Combatant) -> Iterator[SheetLine]:
    for one in who.all_effects():
        about = [
            one.about,
            effects.mods_of(one),
            f"Lasts {effects.lasting(table, one)}.",
            "Secret." * one.secret,
        ]
        cure = Offer("End it", "cure", {"who": [who.name], "name": one.name})
        yield SheetLine(
            "Effects",
            one.name,
            effects.lasting(table, one, brief=True),
            "\n".join(filter(None, about)),
            (cure,),
        )


def thing_line(who: Combatant, thing: belongings.Thing) -> SheetLine:
    it, counting = {"who": who.name, "thing": thing.name}, {"who": [who.name], "name": thing.name}
    several = thing.count > 1 or isinstance(thing, Counter)
    offers = [Offer("Use one up", "count", counting | {"n": "-1"})] if several else []
    if isinstance(thing, Counter):
        value = str(thing.count) if thing.most is None else f"{thing.count}/{thing.most}"
        about = "" if thing.most is None else "Sleep refills it."
        offers += [
            Offer("Add one", "count", counting | {"n": "+1"}),
            Offer("Set it", "count", counting, ("n", "max_")),
        ]
    else:
        value, about = f"{f'x{thing.count} ' * (thing.count > 1)}{'stowed' * thing.stowed}", ""
        offers.insert(
            0, Offer("Wear or wield it", "equip", it) if thing.stowed else Offer("Stow it", "stow", it)
        )
    offers += [
        Offer("Pass it on", "pass", it, ("to", "count")),
        *[Offer("Split it among the party", "split", {"thing": thing.name, "from_": who.name})] * several,
        Offer("Drop it", "drop", it),
    ]
    return SheetLine("Gear", thing.name, value, about, tuple(offers))


def closing_lines(table: GmTable, who: Combatant) -> Iterator[SheetLine]:
    for n, note in enumerate(who.notes, 1):
        strike = Offer("Strike it out", "unnote", {"who": who.name, "n": str(n)})
        yield SheetLine("Notes", note.text, "secret" * note.secret, note.text, (strike,))
    them, section = {"who": [who.name]}, "At the table"
    yield SheetLine(section, "Name", who.name, f"In commands, {who.label} stands for {who.name}.", (
        Offer("Rename", "rename", {"who": who.name}, ("name",)),
        Offer("Keep in your bestiary", "keep", {"who": who.name}, ("as_",)),
    ))  # fmt: skip
    other = "party" if who.side == "foes" else "foes"
    yield SheetLine(section, "Side", who.side, "Players see only the party's numbers.", (
        Offer(f"Move to the {other}", "set", {"who": who.name, "side": other}),
    ))  # fmt: skip
    yield SheetLine(section, "Players see them", "no" if who.hidden else "yes", "", (
        Offer("Reveal", "reveal", them) if who.hidden else Offer("Hide", "hide", them),
    ))  # fmt: skip
    yield SheetLine(section, "Playing", "sits out" if who.sitting_out else "yes", "", (
        Offer("Rejoin", "rejoin", them) if who.sitting_out else Offer("Sit out", "sit-out", them),
    ))  # fmt: skip
    dice = {True: "real", False: "rolled", None: "as R sets"}[table.rolls_own(who)]
    yield SheetLine(section, "Dice", dice, "Real dice are asked for, and rolled ones are the program's.", (
        Offer("Change for them", "own-dice", them, ("way",)),
        Offer(f"Change for the {who.side}", "side-dice", {"side": who.side}, ("way",)),
    ))  # fmt: skip
