"""The ways into Astral Warriors."""

from engine.astral.ladder import Ladder
from engine.core.grammar import spell
from engine.core.text import folded, name_from
from engine.refusal import Illegal
from saves import shelf
from saves.session import Session
from tui.astral.page import page_for
from tui.dialogs.form import Field, Form, Values
from tui.pages.page import Page
from tui.widgets.paint import short


def first_page(session: Session[Ladder]) -> Page:
    return page_for(session)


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
        from tui.astral.challenge import ChallengePage, Pairing

        table = shelf.create(shelf.free_name(" v ".join(map(short, wizards))), "astral")
        session: Session[Ladder] = lobby.runetable.sit_at(table)
        for name in wizards:
            session.run(spell("wizard", name))
        one, other = session.table.roster()
        lobby.go(ChallengePage(session, Pairing(one.id, other.id)))

    about = "Two new wizards at a table of their own, which keeps their Ranks for next time."
    lobby.ask(Form("Quick duel", fields, names, about), begin)
