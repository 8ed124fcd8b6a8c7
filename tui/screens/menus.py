"""The menus that every page at a table has: its game's verbs, and talk with the seats."""

from functools import partial
from typing import TYPE_CHECKING

from engine.core.commands.offer import Offer
from tui.dialogs.books.topics import topic_of
from tui.dialogs.menu import Item
from tui.screens.page import Action
from tui.widgets.keybar import keys_of

if TYPE_CHECKING:
    from tui.screens.table import TablePage


def verb_items(page: "TablePage") -> list[Item[Action]]:
    actions_with_keys = {entry.action for entry in keys_of(page)}
    items: list[Item[Action]] = []
    for verb in page.session.game.verbs.values():
        # A verb that has a key here is listed again only if its form offers more.
        if verb.arguments or f"send('{verb.name}')" not in actions_with_keys:
            label = f"{verb.title}…" if verb.arguments else verb.title
            items.append(
                Item(label, partial(page.open_form, verb.name), f":{verb.name}", topic_of(verb.name))
            )
    return items


def offer_talk(page: "TablePage") -> None:
    from tui.screens.sharing.talk import talk_menu, words_prompt

    def ask_words(talk: Offer) -> None:
        page.ask(words_prompt(page.session, talk), page.send)

    def accept(offer: Offer) -> None:
        if offer.verb == "reject":
            page.open_form(offer.verb, offer.given, ("because",), offer.title)
        else:
            page.accept_offer(offer)

    selected, _ = page.selected_names()
    page.offer_actions(talk_menu(page.session, selected, ask_words, accept))
