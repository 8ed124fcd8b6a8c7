"""Straight from the lobby into a duel."""

from engine.astral.state import Ladder
from engine.core.commands.grammar import spell
from engine.core.text import folded, name_from
from engine.refusal import Illegal
from saves.session import Session
from saves.store import tables as shelf
from tui.astral.challenge import ChallengePage, Pairing
from tui.astral.page import page_for
from tui.dialogs.form import Field, Form, Values
from tui.screens.page import Page
from tui.widgets.paint import short


def quick_duel(lobby: Page) -> None:
    fields = [
        Field("one", "The challenger's name", hint="Ember", required=True),
        Field("other", "The rival's name", hint="Frost", required=True),
    ]

    def names(values: Values) -> list[str]:
        one, other = (name_from(values[field.name].strip() or field.hint) for field in fields)
        if folded(one) == folded(other):
            raise Illegal("Give the two wizards different names.")
        return [one, other]

    def begin(wizards: list[str]) -> None:
        # The same two names lead back to their table, and their Ranks.
        title = " v ".join(map(short, wizards))
        titles = title, " v ".join(map(short, reversed(wizards)))
        known = [one for one in shelf.tables() if one.game == "astral" and any(map(one.is_called, titles))]
        session: Session[Ladder] = lobby.runetable.sit_at(
            known[0] if known else shelf.create(shelf.free_name(title), "astral")
        )
        for name in wizards:
            if folded(name) not in (folded(one.name) for one in session.table.roster()):
                session.run(spell("wizard", name))
        ids = {folded(one.name): one.id for one in session.table.roster()}
        pairing = Pairing(ids[folded(wizards[0])], ids[folded(wizards[1])])
        page = page_for(session) if session.table.duel else ChallengePage(session, pairing)
        lobby.go(page.saying("Welcome back: this is your table from last time." if known else ""))

    about = "Two wizards at a table of their own. Give the same names next time to keep your Ranks."
    lobby.ask(Form("Quick duel", fields, names, about), begin)


def duel_the_computer(lobby: Page) -> None:
    def begin(name: str) -> None:
        title = f"{short(name)}'s climb"
        known = [one for one in shelf.tables() if one.game == "astral" and one.is_called(title)]
        session: Session[Ladder] = lobby.runetable.sit_at(
            known[0] if known else shelf.create(shelf.free_name(title), "astral")
        )
        if known:
            lobby.go(page_for(session).saying("Welcome back: this is your ladder from last time."))
            return
        session.run(spell("wizard", name))
        session.run("rivals")
        player, rival = session.table.roster()[:2]
        lobby.go(ChallengePage(session, Pairing(player.id, rival.id)))

    about = "Climb a ladder of the computer's rivals. Give the same name next time to go on."
    field = Field("name", "Your wizard's name", hint="Ember")
    lobby.ask(
        Form(
            "Duel the computer",
            [field],
            lambda values: name_from(values["name"].strip() or field.hint),
            about,
        ),
        begin,
    )
