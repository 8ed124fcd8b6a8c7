"""The part of a table's menu that lists its game's verbs."""

from collections.abc import Callable, Iterable
from functools import partial

from engine.core.commands.verb import Verb
from tui.dialogs.books.topics import topic_of
from tui.dialogs.menu import Item
from tui.screens.page import Action, Page
from tui.widgets.keybar import keys_of


def verb_items(page: Page, verbs: Iterable[Verb], open_form: Callable[[str], None]) -> list[Item[Action]]:
    actions_with_keys = {entry.action for entry in keys_of(page)}
    items: list[Item[Action]] = []
    for verb in verbs:
        # A verb that has a key here is listed again only if its form offers more.
        if verb.arguments or f"send('{verb.name}')" not in actions_with_keys:
            label = f"{verb.title}…" if verb.arguments else verb.title
            items.append(Item(label, partial(open_form, verb.name), f":{verb.name}", topic_of(verb.name)))
    return items
