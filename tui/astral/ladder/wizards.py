"""The wizards by Rank, with the selected one's figure, graph and head to head."""

from itertools import islice

from textual.app import ComposeResult
from textual.content import Content

from engine.astral.ladder.pairings import likely_rivals, pair_up
from engine.astral.offers import variant_offers
from engine.astral.solo import PERSON
from engine.astral.state import Duel, Wizard
from engine.core.commands.grammar import spell
from engine.core.commands.offer import Offer
from tui.art.look import look_of
from tui.art.parts import heading
from tui.astral.ladder.card import Card, ladder_header, ladder_row
from tui.astral.page import CAREER_KEY, DUELS_KEY, AstralPage, Pages
from tui.astral.running import running_lines
from tui.dialogs.menu import Item, Menu, Ticks
from tui.host import LearningStart
from tui.screens.guest_news import INVITE_KEY
from tui.widgets.boxes import Across, Down
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.log import ENTRIES_KEPT, Log
from tui.widgets.paint import KEY, MUTED, cell, lines, short, text
from tui.widgets.rows import Rows


class LadderPage(AstralPage):
    DEFAULT_CSS = """
    LadderPage #ladder-list { width: 3.4fr; }
    LadderPage Rows { margin: 0 2 0 0; }
    LadderPage Log { margin: 1 1 0 1; }
    """
    HELP = (
        "The wizards of this table, best first. Magic Points follow the peak, the highest Rank ever held. "
        "The record and the head to head count ranked duels only."
    )
    BINDINGS = [
        key("enter", "duel", "challenge", "The selected wizard challenges someone"),
        key("enter", "resume", "back to the duel", "Go back to the duel"),
        DUELS_KEY,
        key("n", "wizard", "new wizard", "New wizard, or one from ArchMage"),
        key(
            "o",
            "opponents",
            "computer players",
            "Computer: bring in its rivals, or hand it the selected wizard",
        ),
        CAREER_KEY,
        key("p", "past", "past duels", "Past duels and replays"),
        key("L,shift+l", "learn('list')", "learn", "Learn to duel: lessons, puzzles and your own mistakes"),
        key("z", "learn('puzzle')", about="Puzzle: the easiest that you have yet to try"),
        key("d", "learn('today')", about="The day's puzzle"),
        key("c", "club", "club night", "Club night: everyone meets everyone"),
        key("t", "tradition", "tradition", "Tradition: choose the selected wizard's school of magic"),
        key("a", "archmage", about="ArchMage: bring over a Rank change"),
        key("O,shift+o", "variants", about="Options: the printed game, no Feint chains, or Riposte"),
        key("m", "form('move-clock')", about="Move clock: the real time allowed for each move"),
        key("e", "rename", about="Rename the selected wizard"),
        key("x,delete", "remove", about="Remove the selected wizard"),
        key("escape", "back", "lobby", "Go to the lobby"),
        INVITE_KEY,
    ]

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self.wizards: list[Wizard] = []
        self.add_class("wide")
        self.rows = Rows(self._row, ladder_header, "  No wizards yet. Press n to make one; a duel takes two.")
        self.rows.styles.height = "3fr"
        self._log = Log(classes="tall-only", wraps=True)

    def place(self) -> str:
        return "ladder"

    @property
    def selected(self) -> Wizard:
        return self.wizards[self.rows.cursor]

    def body(self) -> ComposeResult:
        yield Painted(self._paint_card, classes="margins")
        with Across():
            with Down(id="ladder-list"):
                yield Painted(self._paint_heading, classes="margins")
                yield self.rows
                yield self._log
            yield Painted(self._paint_record, classes="aside")
        yield Painted(self._advice, classes="margins")

    def show(self) -> None:
        wanted = self._id_to_select()
        self.wizards = self.table.by_rank()
        ids = [wizard.id for wizard in self.wizards]
        self.rows.show(len(ids), ids.index(wanted) if wanted in ids else None)
        newest_first = list(islice(self.session.past.standing(), ENTRIES_KEPT))
        self._fit_list()
        self._log.show(newest_first[::-1])
        super().show()

    def _fit_list(self) -> None:
        """Keep the list to its rows where there is a log to take the rest."""
        self.rows.styles.max_height = len(self.wizards) + 1 if self.tall else None

    def repaint_all(self) -> None:
        self._fit_list()
        super().repaint_all()

    def _id_to_select(self) -> str:
        """Pick a lone newcomer, else whoever was selected, else the best wizard whom a person plays."""
        arrived = self.table.characters.keys() - {wizard.id for wizard in self.wizards}
        if len(arrived) == 1:
            return arrived.pop()
        if self.wizards:
            return self.selected.id
        return next((wizard.id for wizard in self.table.by_rank() if not wizard.computer), "")

    def action_career(self) -> None:
        self.open_career(self.pages.ladder)

    def action_variants(self) -> None:
        items = [Item(offer.title, offer, offer.note) for offer in variant_offers(self.table.rules)]
        self.ask(
            Menu(f"Rules: now {self.table.rules.variant or 'the printed game'}", items), self.accept_offer
        )

    def on_rows_moved(self) -> None:
        self.repaint_all()

    def _card(self, wizard: Wizard) -> Card:
        return Card(wizard, self.table, self.session.content, look_of(self))

    def _row(self, index: int, width: int) -> Content:
        return ladder_row(self._card(self.wizards[index]), index + 1, self.wizards[0].rank, width)

    def _paint_heading(self, width: int) -> Content:
        rules = self.table.rules.variant or "the printed game"
        return heading("LADDER", width, text((f"{rules} · ", MUTED), ("O", KEY), (" variants", MUTED)))

    def _paint_card(self, width: int) -> Content:
        if not self.wizards:
            return lines(["", *look_of(self).large_words("Astral Warriors", width, "accent"), ""])
        card = self._card(self.selected)
        if self.roomy:
            return lines(["", *card.large(width, rows=self.app.size.height * 2 // 5), ""])
        return lines(card.small(width))

    def _paint_record(self, width: int) -> Content:
        if not self.wizards:
            return text()
        return lines(self._card(self.selected).record(width, self.query_one(".aside").size.height))

    def _advice(self, width: int) -> Content:
        if self.table.duels:
            return running_lines(self.table, width, most=6 if self.tall else 3)
        style = self.selected.computer if self.wizards else None
        if style:
            return cell((f"The computer, as {style.name}. {style.about}", MUTED), width)
        if len(self.wizards) == 1:
            return text(
                ("A duel takes two: press n for another wizard, or o for the computer's rivals.", MUTED)
            )
        return text()

    @property
    def _duel_to_resume(self) -> Duel | None:
        if self.table.is_shared and self.wizards:
            return self.table.duel_of(self.selected.id)
        return self.table.duel

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "duel":
            return len(self.wizards) > 1 and self._duel_to_resume is None
        if action == "resume":
            return self._duel_to_resume is not None
        if action == "past":
            return self.table.duels_fought > 0
        if action == "club":
            return len(self.table.characters) > 1
        if action in ("tradition", "archmage", "rename", "remove"):
            return bool(self.table.characters)
        return super().check_action(action, parameters)

    def action_duel(self) -> None:
        selected = self.selected
        others = [other for other in likely_rivals(self.table, selected) if not self.table.duel_of(other.id)]

        def challenge(other: Wizard) -> None:
            self.switch_to(self.pages.challenge(pair_up(selected, other)))

        if len(others) == 1:
            challenge(others[0])
        elif others:
            name = short(selected.name)
            title = f"Who duels {name}?" if selected.computer else f"Whom does {name} challenge?"
            self.ask(Menu(title, [_rival_item(wizard, selected) for wizard in others]), challenge)
        elif self.table.duels:
            self.show_notice("Everyone else is in a duel.")

    def action_resume(self) -> None:
        if duel := self._duel_to_resume:
            self.switch_to(self.pages.duel_of(duel.challenger.id))

    def on_rows_chosen(self) -> None:
        if self._duel_to_resume:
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
        for level, style in self.session.content.levels.items():
            given = {"who": wizard.name, "level": level}
            offers.append(Offer(f"Hand over, as {style.name}", "seat", given, note=style.about))
        return offers

    def action_tradition(self) -> None:
        from tui.astral.ladder.tradition import TraditionDialog

        wizard = self.selected
        dialog = TraditionDialog(wizard, self.table, self.session.content)
        self.ask(dialog, lambda tradition_id: self.send(spell("tradition", wizard.name, tradition_id)))

    def action_archmage(self) -> None:
        self.open_form("archmage", {"who": self.selected.name})

    def action_rename(self) -> None:
        self.open_form("rename", {"who": self.selected.name})

    def action_remove(self) -> None:
        self.send(spell("remove", self.selected.name))

    def action_past(self) -> None:
        self.switch_to(self.pages.past_duels())

    def action_learn(self, start: LearningStart) -> None:
        self.runetable.learn(start)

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


def _rival_item(wizard: Wizard, challenger: Wizard) -> Item[Wizard]:
    note = f"Rank {wizard.rank}, {wizard.magic} Magic Points"
    if wizard.computer:
        note = f"{wizard.computer.name}, {note}"
    label = f"{wizard.name} (beaten)" if wizard.id in challenger.beaten else wizard.name
    return Item(label, wizard, note)
