"""The wizards by Rank, with the selected one's graph and head to head."""

from itertools import islice
from typing import NamedTuple

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.ladder.pairings import pair_up
from engine.astral.solo import PERSON
from engine.astral.state import Wizard
from engine.core.commands.grammar import spell
from engine.core.commands.offer import Offer
from tui.astral.graph import rank_graph
from tui.astral.page import AstralPage, Pages
from tui.dialogs.menu import Item, Menu, Ticks
from tui.widgets.boxes import Across
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.log import ENTRIES_KEPT, Log
from tui.widgets.paint import MUTED, cell, left_and_right, lines, short, text
from tui.widgets.rows import Rows

_COLUMNS = {"Rank": 6, "Peak": 6, "Magic": 7, "Won": 6, "Drawn": 7, "Lost": 6}
_NO_GRAPH = ("The graph starts with the first ranked duel.", MUTED)
_NOBODY_MET = ("Nobody yet.", MUTED)


class _Score(NamedTuple):
    """The selected wizard's record against one rival."""

    rival: str
    won: int
    lost: int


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

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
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
        wanted = self._id_to_select()
        self.wizards = self.table.by_rank()
        ids = [wizard.id for wizard in self.wizards]
        self.rows.show(len(ids), ids.index(wanted) if wanted in ids else None)
        newest_first = list(islice(self.session.past.standing(), ENTRIES_KEPT))
        self._log.show(newest_first[::-1])
        super().show()

    def _id_to_select(self) -> str:
        """Pick a lone newcomer, else whoever was selected, else the best wizard whom a person plays."""
        arrived = self.table.characters.keys() - {wizard.id for wizard in self.wizards}
        if len(arrived) == 1:
            return arrived.pop()
        if self.wizards:
            return self.selected.id
        return next((wizard.id for wizard in self.table.by_rank() if not wizard.computer), "")

    def on_rows_moved(self) -> None:
        self.repaint_all()

    def _row(self, index: int, width: int) -> Content:
        wizard = self.wizards[index]
        level = f" ({wizard.computer.name})" if wizard.computer else ""
        cells = [
            cell((str(index + 1), MUTED), 4),
            cell(text((wizard.name, "bold"), (level, MUTED)), _name_room(width)),
        ]
        numbers = (wizard.rank, wizard.peak, wizard.magic, wizard.wins, wizard.draws, wizard.losses)
        for number, room in zip(numbers, _COLUMNS.values(), strict=True):
            cells.append(cell(str(number), room, right=True))
        return text(*cells)

    def _graph(self, width: int) -> Content:
        if not self.wizards:
            return text(_NO_GRAPH)
        wizard = self.selected
        limit = self.table.rules.ranks.protected_below
        protection = f"· loses no Rank until {limit}" if wizard.peak < limit else ""
        name = short(wizard.name, 17 if protection else 40)
        heading = cell(text((name, "bold"), (f" {protection}", MUTED)), width)
        if not wizard.earlier_ranks:
            return lines([heading, "", _NO_GRAPH])
        height = 11 if self.tall else 7
        return lines([heading, rank_graph([*wizard.earlier_ranks, wizard.rank], width, height)])

    def _head_to_head(self, width: int) -> Content:
        if not self.wizards:
            return text(_NOBODY_MET)
        wizard = self.selected
        scores = []
        for rival in self.wizards:
            score = _Score(rival.name, wizard.beaten.get(rival.id, 0), rival.beaten.get(wizard.id, 0))
            if score.won or score.lost:
                scores.append(score)
        if not scores:
            return lines([_NOBODY_MET])
        scores.sort(key=lambda score: score.won + score.lost, reverse=True)
        rows = [left_and_right(score.rival, f"{score.won} – {score.lost}", width) for score in scores]
        room = 12 if self.tall else 8
        if len(rows) > room:
            rows[room - 1 :] = [text((f"and {len(rows) - room + 1} more", MUTED))]
        return lines(rows)

    def _advice(self, width: int) -> Content:
        if self.table.duel:
            return cell((f"▶ {self.session.game.summary(self.table)}", "bold $accent"), width)
        temper = self.selected.computer if self.wizards else None
        if temper:
            return cell((f"The computer, as {temper.name}. {temper.about}", MUTED), width)
        if len(self.wizards) == 1:
            return text(
                ("A duel takes two: press n for another wizard, or o for the computer's rivals.", MUTED)
            )
        return text()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "duel":
            return self.is_offered("challenge")
        if action == "resume":
            return self.table.duel is not None
        if action == "past":
            return self.table.duels_fought > 0
        if action == "club":
            return len(self.table.characters) > 1
        if action in ("archmage", "rename", "remove"):
            return bool(self.table.characters)
        return super().check_action(action, parameters)

    def action_duel(self) -> None:
        selected = self.selected
        others = [wizard for wizard in self.wizards if wizard is not selected]
        people = [wizard for wizard in others if not wizard.computer]
        computers = sorted((wizard for wizard in others if wizard.computer), key=lambda wizard: wizard.rank)

        def challenge(other: Wizard) -> None:
            self.switch_to(self.pages.challenge(pair_up(selected, other)))

        if len(others) == 1:
            challenge(others[0])
        elif others:
            name = short(selected.name)
            title = f"Who duels {name}?" if selected.computer else f"Whom does {name} challenge?"
            self.ask(Menu(title, [_rival_item(wizard) for wizard in people + computers]), challenge)

    def action_resume(self) -> None:
        self.switch_to(self.pages.current())

    def on_rows_chosen(self) -> None:
        if self.table.duel:
            self.action_resume()
        else:
            self.action_duel()

    def action_wizard(self) -> None:
        self.open_form("wizard")

    def action_opponents(self) -> None:
        title = "The computer"
        offers = self._rivals_to_bring_in()
        if self.wizards:
            title += f", and {short(self.selected.name)}"
            offers += self._seats_for(self.selected)
        items = [Item(offer.title, offer, offer.note) for offer in offers]
        self.ask(Menu(title, items), self.accept_offer)

    def _rivals_to_bring_in(self) -> list[Offer]:
        present = {wizard.name for wizard in self.wizards}
        absent = [rival for rival in self.session.content.rivals.values() if rival.name not in present]
        if not absent:
            return []
        offers = [Offer("Bring in all the rivals", "rivals", note="a ladder to climb")]
        for rival in absent:
            note = f"Rank {rival.rank}, {rival.level}. {rival.about}"
            offers.append(Offer(f"Bring in {rival.name}", "rivals", {"names": rival.name}, note=note))
        return offers

    def _seats_for(self, wizard: Wizard) -> list[Offer]:
        offers = []
        if wizard.computer:
            offers.append(Offer("Give back to a person", "seat", {"who": wizard.name, "level": PERSON}))
        for level, temper in self.session.content.levels.items():
            given = {"who": wizard.name, "level": level}
            offers.append(Offer(f"Hand over, as {temper.name}", "seat", given, note=temper.about))
        return offers

    def action_archmage(self) -> None:
        self.open_form("archmage", {"who": self.selected.name})

    def action_rename(self) -> None:
        self.open_form("rename", {"who": self.selected.name})

    def action_remove(self) -> None:
        self.send(spell("remove", self.selected.name))

    def action_past(self) -> None:
        self.switch_to(self.pages.past_duels())

    def action_club(self) -> None:
        def gather(present: list[str]) -> None:
            self.send(spell("club", present))
            if self.table.club:
                self.switch_to(self.pages.club())

        if self.table.club:
            self.switch_to(self.pages.club())
        else:
            names = [wizard.name for wizard in self.wizards]
            self.ask(Ticks("Who is here tonight?", names, names, least=2), gather)

    def action_back(self) -> None:
        self.runetable.leave_table()


def _rival_item(wizard: Wizard) -> Item[Wizard]:
    note = f"Rank {wizard.rank}, {wizard.magic} Magic Points"
    if wizard.computer:
        note = f"{wizard.computer.name}, {note}"
    return Item(wizard.name, wizard, note)


def _name_room(width: int) -> int:
    return min(40, width - 5 - sum(_COLUMNS.values()))


def _header(width: int) -> Content:
    columns = [name.rjust(room) for name, room in _COLUMNS.items()]
    return text("#".ljust(4), "Wizard".ljust(_name_room(width)), *columns)
