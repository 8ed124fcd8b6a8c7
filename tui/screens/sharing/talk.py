"""The GM's menu for talking to the players, and for answering the acts that wait."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from engine.core.commands.offer import Offer
from engine.core.seating.events import Whispered
from engine.core.seating.offers import approval_offers
from engine.words import listed
from saves.session import Session
from tui.dialogs.menu import Item, Menu
from tui.dialogs.prompt import Prompt
from tui.screens.page import Action
from tui.widgets.paint import short

_RECENT_ENTRIES = 5


def talk_menu(
    session: Session, selected: str, ask_words: Callable[[Offer], object], accept: Callable[[Offer], object]
) -> Menu[Action]:
    """Put first whoever is owed an answer to a whisper, or else the `selected` character's player."""
    table = session.table
    whisperer = _unanswered_whisperer(session)
    played = {name: [who.name for who in table.held_by(seat)] for name, seat in table.seats.items()}
    items: list[Item[Action]] = []
    for name in sorted(played, key=lambda name: (name != whisperer, selected not in played[name], name)):
        whisper = Offer(f"Whisper to {short(name)}", "whisper", {"name": name})
        items.append(Item(whisper.title, partial(ask_words, whisper), listed(played[name]), "Talk"))
    say = Offer("Say to everyone", "say")
    items.append(Item(say.title, partial(ask_words, say), kind="Talk"))
    for offer in approval_offers(table):
        items.append(Item(offer.title, partial(accept, offer), kind="Waiting for your yes"))
    for name, seat in sorted(table.seats.items()):
        for roll in seat.asked:
            unask = Offer(f"Stop asking {short(name)}", "unask", {"seat": name, "number": roll.number})
            items.append(Item(unask.title, partial(accept, unask), roll.title, "Rolls asked for"))
    return Menu("The players", items)


def _unanswered_whisperer(session: Session) -> str:
    for entry in islice(session.past.standing(), _RECENT_ENTRIES):
        for whisper in entry.of_kind(Whispered):
            return whisper.seat if whisper.to_gm else ""
    return ""


def words_prompt(session: Session, talk: Offer) -> Prompt:
    """Ask for the words of a whisper, or of something said to all."""

    def suggest(typed: str) -> list[Offer]:
        return [Offer(talk.title, talk.verb, {**talk.given, "text": typed})] if typed else []

    return Prompt(session, talk.title, "your words", suggest, rows=1)
