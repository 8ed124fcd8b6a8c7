"""Straight from the lobby into a duel."""

from functools import partial

from engine.astral.ladder.pairings import Pairing
from engine.core.commands.grammar import spell
from engine.core.text import folded, name_from
from engine.refusal import Illegal
from saves.store import tables
from saves.store.listing import Listing
from tui.astral.page import AstralSession
from tui.astral.view import AstralPages, sit_at_duels
from tui.dialogs.form import Field, Form, Values
from tui.screens.page import Page
from tui.widgets.paint import short

_CHALLENGER = Field("one", "The challenger's name", hint="Ember", required=True)
_RIVAL = Field("other", "The rival's name", hint="Frost", required=True)
_PLAYER = Field("name", "Your wizard's name", hint="Ember")


def quick_duel(lobby: Page) -> None:
    about = "Two wizards at a table of their own. Give the same names next time to keep your Ranks."
    lobby.ask(Form("Quick duel", [_CHALLENGER, _RIVAL], _two_names, about), partial(_begin_duel, lobby))


def duel_the_computer(lobby: Page) -> None:
    about = "Climb a ladder of the computer's rivals. Give the same name next time to go on."
    form = Form("Duel the computer", [_PLAYER], partial(_name_in, _PLAYER), about)
    lobby.ask(form, partial(_begin_climb, lobby))


def _name_in(field: Field, values: Values) -> str:
    return name_from(str(values[field.name]).strip() or field.hint)


def _two_names(values: Values) -> tuple[str, str]:
    challenger = _name_in(_CHALLENGER, values)
    rival = _name_in(_RIVAL, values)
    if folded(challenger) == folded(rival):
        raise Illegal("Give the two wizards different names.")
    return challenger, rival


def _find_table(*titles: str) -> Listing | None:
    for listing in tables.tables():
        if listing.game == "astral" and any(listing.is_called(title) for title in titles):
            return listing
    return None


def _new_table(title: str) -> Listing:
    return tables.create(tables.free_name(title), "astral")


def _wizard_id(session: AstralSession, name: str) -> str:
    """Return the id of the wizard of that name, who joins the ladder if they are not on it."""
    for wizard in session.table.roster():
        if folded(wizard.name) == folded(name):
            return wizard.id
    session.run(spell("wizard", name))
    return session.table.roster()[-1].id


def _begin_duel(lobby: Page, names: tuple[str, str]) -> None:
    challenger, rival = names
    title = f"{short(challenger)} v {short(rival)}"
    # The same two names, either way round, lead back to their table and their Ranks.
    known = _find_table(title, f"{short(rival)} v {short(challenger)}")
    session = sit_at_duels(lobby.runetable, known or _new_table(title))
    pairing = Pairing(_wizard_id(session, challenger), _wizard_id(session, rival))
    pages = AstralPages(session)
    page = pages.current() if session.table.duel else pages.challenge(pairing)
    lobby.switch_to(page.show_notice("Welcome back: this is your table from last time." if known else ""))


def _begin_climb(lobby: Page, name: str) -> None:
    title = f"{short(name)}'s climb"
    known = _find_table(title)
    session = sit_at_duels(lobby.runetable, known or _new_table(title))
    pages = AstralPages(session)
    if known:
        lobby.switch_to(pages.current().show_notice("Welcome back: this is your ladder from last time."))
        return
    session.run(spell("wizard", name))
    session.run("rivals")
    player, first_rival = session.table.roster()[:2]
    lobby.switch_to(pages.challenge(Pairing(player.id, first_rival.id)))
