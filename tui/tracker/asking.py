"""Asks players for a roll: whom, which roll, and then whatever that leaves open."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from engine.core.commands.grammar import spell
from engine.core.commands.offer import Offer, line_of
from engine.tracker.scene import Scene
from engine.tracker.state import Combatant, GmTable, TrackerContent
from engine.words import listed
from tui.dialogs.menu import Item, Menu
from tui.dialogs.verb_form import verb_form
from tui.screens.table import TablePage
from tui.widgets.paint import short

_ROLLS = ("check", "save", "skill", "luck-test", "init", "roll")
"""The verbs that are offered, of which a game has some. The command `ask` takes others too."""


class Asking:
    def __init__(self, page: TablePage[GmTable, TrackerContent]) -> None:
        self._page = page
        self._verbs = page.session.game.verbs
        table = page.table
        self._seats = {who.id: seat.name for seat in table.seats.values() for who in table.held_by(seat)}

    def begin(self) -> None:
        """Ask the marked or the selected characters. If no player has those, first ask whom."""
        seated = [who for who in self._page.table.roster() if who.id in self._seats]
        _, targets = self._page.selected_names()
        if chosen := [who for who in seated if who.name in targets]:
            self._choose_roll(chosen)
        elif seated:
            items = [Item(who.name, [who], self._seats[who.id]) for who in seated]
            self._page.ask(
                Menu("Ask whom for a roll?", [Item("Everyone", seated), *items]), self._choose_roll
            )
        else:
            self._page.show_notice("No player has a character yet. Press & to give them seats.")

    def _choose_roll(self, rollers: Sequence[Combatant]) -> None:
        names = listed([short(who.name) for who in rollers], most=3)
        menu = Menu(f"Ask {names} for a roll", self._rolls_of(rollers[0]))
        self._page.ask(menu, partial(self._fill_in, rollers))

    def _rolls_of(self, who: Combatant) -> list[Item[Offer]]:
        """List the rolls on a sheet, which need only a difficulty, and then each verb's whole form."""
        scene: Scene = Scene(self._page.table, self._page.session.context())
        items = []
        for line in scene.game.views.sheet(scene, who):
            for offer in line.offers:
                if offer.verb in _ROLLS:
                    title = self._verbs[offer.verb].title
                    items.append(Item(line.label, replace(offer, title=line.label), title, line.section))
        for name in _ROLLS:
            if verb := self._verbs.get(name):
                asks = tuple(argument.name for argument in verb.arguments if argument.name != "who")
                offer = Offer(verb.title, name, {"who": [who.name]}, asks)
                items.append(Item(f"{verb.title}…", offer, kind="With every option"))
        return items

    def _fill_in(self, rollers: Sequence[Combatant], offer: Offer) -> None:
        send = partial(self._send, rollers, offer.verb)
        if not offer.asks:
            send(offer.line(self._verbs))
            return
        title = f"Ask for: {offer.title}"
        form = verb_form(self._page.session, self._verbs[offer.verb], offer.given, offer.asks, title)
        self._page.ask(form, send)

    def _send(self, rollers: Sequence[Combatant], verb: str, line: str) -> None:
        """Ask each roller's player for the roll that `line` spells for the first of them."""

        def start_for(who: Combatant) -> str:
            return line_of(self._verbs[verb], {"who": [who.name]})

        rest = line.removeprefix(start_for(rollers[0]))
        asks = [f"{spell('ask', self._seats[who.id])} {start_for(who)}{rest}" for who in rollers]
        for ask in asks:
            self._page.session.validate(ask)
        for ask in asks:
            self._page.send(ask)
