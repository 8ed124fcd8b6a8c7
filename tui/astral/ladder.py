"""The wizards by Rank, with the selected one's graph and head to head."""

from itertools import islice

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.state import Ladder, Wizard
from engine.core.commands.grammar import spell
from saves.session import Session
from tui.astral.graph import rank_graph
from tui.astral.page import AstralPage, page_for
from tui.dialogs.menu import Item, Menu, Ticks
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.log import MOST, Log
from tui.widgets.paint import MUTED, apart, cell, lines, short, text
from tui.widgets.rows import Rows

_COLUMNS = {"Rank": 6, "Peak": 6, "Magic": 7, "Won": 6, "Drawn": 7, "Lost": 6}


class LadderPage(AstralPage):
    HELP = (
        "The wizards of this table, best first. Magic Points follow the peak, the highest Rank ever held. "
        "The record and the head to head count ranked duels only."
    )
    BINDINGS = [
        key("enter", "duel", "challenge", "The selected wizard challenges someone"),
        key("enter", "resume", "back to the duel", "Go back to the duel"),
        key("n", "wizard", "new wizard", "New wizard, or one from ArchMage"),
        key(
            "o",
            "opponents",
            "computer players",
            "Computer: bring in its rivals, or hand it the selected wizard",
        ),
        key("p", "past", "past duels", "Past duels and replays"),
        key("c", "club", "club night", "Club night: everyone meets everyone"),
        key("a", "archmage", about="ArchMage: bring over a Rank change"),
        key("e", "rename", about="Rename the selected wizard"),
        key("x,delete", "remove", about="Remove the selected wizard"),
        key("escape", "back", "lobby", "Go to the lobby"),
        key("q", "app.quit", "quit", "Quit; everything is saved already"),
    ]

    def __init__(self, session: Session[Ladder]) -> None:
        super().__init__(session)
        self.wizards: list[Wizard] = []
        self.rows = Rows(
            self._row, _header, "No wizards yet. Press n to make one; a duel takes two.", "Ladder"
        )
        self._log = Log(classes="tall-only")

    def place(self) -> str:
        return "ladder"

    @property
    def selected(self) -> Wizard:
        return self.wizards[self.rows.cursor]

    def body(self) -> ComposeResult:
        yield self.rows
        with Across(id="details"):
            yield Painted(self._graph, id="graph", classes="box", title="Rank over time")
            yield Painted(self._head_to_head, id="rivals", classes="box", title="Head to head, won and lost")
        yield self._log
        yield Painted(self._advice, classes="line")

    def show(self) -> None:
        people = (one.id for one in self.table.by_rank() if not one.computer)
        selected = self.selected.id if self.wizards else next(people, "")
        arrived = self.table.characters.keys() - {one.id for one in self.wizards}
        selected = arrived.pop() if len(arrived) == 1 else selected
        self.wizards = self.table.by_rank()
        self.rows.show(
            len(self.wizards), next((n for n, one in enumerate(self.wizards) if one.id == selected), None)
        )
        self._log.show(list(islice(self.session.past.standing(), MOST))[::-1])
        super().show()

    def on_rows_moved(self) -> None:
        super().show()

    def _row(self, index: int, width: int) -> Content:
        one = self.wizards[index]
        numbers = (one.rank, one.peak, one.magic, one.wins, one.draws, one.losses)
        cells = (
            cell(str(number), room, right=True)
            for number, room in zip(numbers, _COLUMNS.values(), strict=True)
        )
        return text(
            cell((str(index + 1), MUTED), 4),
            cell(
                text((one.name, "bold"), (f" ({one.computer.name})" if one.computer else "", MUTED)),
                _name_room(width),
            ),
            *cells,
        )

    def _graph(self, width: int) -> Content:
        if not self.wizards:
            return text(("The graph starts with the first ranked duel.", MUTED))
        one = self.selected
        limit = self.table.rules.ranks.protected_below
        safe = f"· loses no Rank until {limit}" if one.peak < limit else ""
        heading = cell(text((short(one.name, 17 if safe else 40), "bold"), (f" {safe}", MUTED)), width)
        if not one.earlier_ranks:
            return lines([heading, "", ("The graph starts with the first ranked duel.", MUTED)])
        return lines([heading, rank_graph([*one.earlier_ranks, one.rank], width, 11 if self.tall else 7)])

    def _head_to_head(self, width: int) -> Content:
        if not self.wizards:
            return text(("Nobody yet.", MUTED))
        one, room = self.selected, 12 if self.tall else 8
        scores = [
            (rival.name, one.beaten.get(rival.id, 0), rival.beaten.get(one.id, 0)) for rival in self.wizards
        ]
        met = sorted(
            (score for score in scores if score[1] or score[2]), key=lambda score: -score[1] - score[2]
        )
        rows = [apart(name, f"{won} – {lost}", width) for name, won, lost in met]
        if len(rows) > room:
            rows[room - 1 :] = [text((f"and {len(rows) - room + 1} more", MUTED))]
        return lines(rows or [("Nobody yet.", MUTED)])

    def _advice(self, width: int) -> Content:
        if self.table.duel:
            return cell((f"▶ {self.session.game.summary(self.table)}", "bold $accent"), width)
        if self.wizards and (temper := self.selected.computer):
            return cell((f"The computer, as {temper.name}. {temper.about}", MUTED), width)
        return text(
            ("A duel takes two: press n for another wizard, or o for the computer's rivals.", MUTED)
            if len(self.wizards) == 1
            else ""
        )

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        count = len(self.table.characters)
        possible = {
            "duel": count > 1 and not self.table.duel,
            "resume": bool(self.table.duel),
            "past": self.table.duels_fought > 0,
            "club": count > 1,
        } | dict.fromkeys(("archmage", "rename", "remove"), count > 0)
        return possible.get(action, super().check_action(action, parameters))

    def action_duel(self) -> None:
        from tui.astral.challenge import ChallengePage, Pairing

        selected = self.selected
        others = sorted(
            (one for one in self.wizards if one is not selected),
            key=lambda one: (bool(one.computer), (one.computer and one.rank) or 0),
        )
        rivals = [
            Item(
                one.name,
                one,
                f"{f'{one.computer.name}, ' if one.computer else ''}Rank {one.rank}, "
                f"{one.magic} Magic Points",
            )
            for one in others
        ]

        def challenge(other: Wizard) -> None:
            # Pointing at a computer's wizard is a person's way of challenging it.
            pair = (other, selected) if selected.computer and not other.computer else (selected, other)
            self.go(ChallengePage(self.session, Pairing(pair[0].id, pair[1].id)))

        if len(rivals) > 1:
            self.ask(
                Menu(
                    f"Who duels {short(selected.name)}?"
                    if selected.computer
                    else f"Whom does {short(selected.name)} challenge?",
                    rivals,
                ),
                challenge,
            )
        elif rivals:
            challenge(rivals[0].value)

    def action_resume(self) -> None:
        self.go(page_for(self.session))

    def on_rows_chosen(self) -> None:
        self.action_resume() if self.table.duel else self.action_duel()

    def action_wizard(self) -> None:
        self.fill_in("wizard")

    def action_opponents(self) -> None:
        content = self.session.content
        here = {one.name for one in self.wizards}
        absent = [one for one in content.rivals.values() if one.name not in here]
        items = [Item("Bring in all the rivals", "rivals", "a ladder to climb")] * bool(absent)
        items += [
            Item(
                f"Bring in {one.name}",
                spell("rivals", one.name),
                f"Rank {one.rank}, {one.level}. {one.about}",
            )
            for one in absent
        ]
        if self.wizards:
            name = self.selected.name
            items += [Item("Give back to a person", spell("seat", name, "person"))] * bool(
                self.selected.computer
            )
            items += [
                Item(f"Hand over, as {one.name}", spell("seat", name, key), one.about)
                for key, one in content.levels.items()
            ]
        self.ask(
            Menu(f"The computer, and {short(self.selected.name)}" if self.wizards else "The computer", items),
            self.send,
        )

    def action_archmage(self) -> None:
        self.fill_in("archmage", {"who": self.selected.name})

    def action_rename(self) -> None:
        self.fill_in("rename", {"who": self.selected.name})

    def action_remove(self) -> None:
        self.send(spell("remove", self.selected.name))

    def action_past(self) -> None:
        from tui.astral.past import PastDuelsPage

        self.go(PastDuelsPage(self.session))

    def action_club(self) -> None:
        from tui.astral.club import ClubPage

        def gather(present: list[str]) -> None:
            self.send(spell("club", present))
            if self.table.club:
                self.go(ClubPage(self.session))

        if self.table.club:
            self.go(ClubPage(self.session))
        else:
            names = [one.name for one in self.wizards]
            self.ask(Ticks("Who is here tonight?", names, names, least=2), gather)

    def action_back(self) -> None:
        self.runetable.leave_table()


def _name_room(width: int) -> int:
    return min(40, width - 5 - sum(_COLUMNS.values()))


def _header(width: int) -> Content:
    return text(
        f"{'#':<4}{'Wizard':<{_name_room(width)}}", *(f"{name:>{room}}" for name, room in _COLUMNS.items())
    )
