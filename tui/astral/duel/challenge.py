"""The challenge: each step is one player at the allocator, seeing only what has been announced."""

from enum import IntEnum
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.astral.content import STATS, Stat, Temper
from engine.astral.events import stats_in_words
from engine.astral.ladder.pairings import Pairing, pairing_of
from engine.astral.offers import announcement
from engine.astral.state import Duel, Ladder, Wizard, challenger_leads
from engine.core.commands.offer import Offer
from tui.astral.duel.allocator import Allocator
from tui.astral.duel.number import NUMBER_KEYS
from tui.astral.page import AstralPage, Pages
from tui.astral.panels import stat_bar
from tui.astral.thinking import ThinkingPage
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import KEY, MUTED, Part, cell, clickable, lines, short, text

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst
    from engine.astral.computer.opponent import Advice

_ALLOCATING = {"move", "select", "nudge", "digit", "rest", "preset", "suggest"}
_USES: dict[Stat, str] = {
    "armor": "resists Attacks",
    "power": "makes Attacks",
    "technique": "first move, Feint, Confuse",
    "quickness": "Dodge, resists Feints",
}


class _Step(IntEnum):
    CHALLENGE = 1
    ACCEPT = 2
    COMMIT = 3


_TASKS = {
    _Step.CHALLENGE: "announce Technique and one other Stat",
    _Step.ACCEPT: "answer with all four Stats",
    _Step.COMMIT: "set your last two Stats",
}


def _step_of(duel: Duel | None) -> _Step:
    if duel is None:
        return _Step.CHALLENGE
    return _Step.ACCEPT if duel.awaits == "accept" else _Step.COMMIT


class ChallengePage(ThinkingPage):
    HELP = (
        "The challenger announces Technique and one other Stat, the rival answers with all four, "
        "and the challenger sets the last two. What is announced is binding. "
        "Start from a preset, or select a Stat and type its points."
    )
    BINDINGS = [
        key("enter", "announce", "announce", "Announce these Stats"),
        key("down,tab", "move(1)", "Stat", "Select a Stat", shown="↑↓"),
        Binding("up,shift+tab", "move(-1)", show=False),
        *NUMBER_KEYS,
        key("space", "rest", "all left", "Give the selected Stat all the points left"),
        key("p", "preset", "preset", "Next preset"),
        key("g", "suggest", "suggest", "Have the engine suggest a build, against what is announced"),
        key("s", "swap", "swap", "Swap challenger and rival"),
        key("k", "make_unranked", "make unranked", "Make it an unranked duel, for practice"),
        key("k", "make_ranked", "make ranked", "Make it a ranked duel"),
        key("x", "send('decline')", "call off", "Call off the challenge, at no cost"),
    ]

    def __init__(self, pages: Pages, pairing: Pairing, at_once: bool) -> None:
        super().__init__(pages)
        self._at_once = at_once
        self._duel = self.table.duel
        self._pairing = pairing_of(self._duel) if self._duel else pairing
        self._step = _step_of(self._duel)
        self._seat_wizards()

    def _paired_wizards(self) -> tuple[Wizard, Wizard]:
        return self.table.characters[self._pairing.challenger], self.table.characters[self._pairing.rival]

    def _seat_wizards(self) -> None:
        """Read the pair from the table, and give the one who is to announce a fresh allocator."""
        self._challenger, self._rival = self._paired_wizards()
        rivals_step = self._step is _Step.ACCEPT
        self._wizard = self._rival if rivals_step else self._challenger
        self._other = self._challenger if rivals_step else self._rival
        fixed = self._duel.challenger.build if self._duel and self._step is _Step.COMMIT else {}
        presets = self.session.content.presets.values()
        self.allocator = Allocator(self._wizard, self.table.rules, presets, fixed, opening=self._is_opening)

    @property
    def _is_opening(self) -> bool:
        return self._step is _Step.CHALLENGE

    def place(self) -> str:
        kind = "ranked" if self._pairing.ranked else "unranked"
        return f"{kind} challenge · step {self._step.value} of 3"

    def body(self) -> ComposeResult:
        yield Painted(self._announced, classes="box", title="Announced so far")
        yield Painted(self._allocation, id="allocator", classes="box")
        yield Painted(lambda width: text(), classes="fill")

    def on_mount(self) -> None:
        if self._at_once and self._wizard.computer:
            self._computer_announces()

    def still_fits(self) -> bool:
        return self._pairing.is_on(self.table)

    def show(self) -> None:
        if (self._challenger, self._rival) != self._paired_wizards():
            self._seat_wizards()
        title = f"{short(self._wizard.name)}, {_TASKS[self._step]}"
        self.query_one("#allocator").border_title = Content(title)
        super().show()

    def next_page(self, before: Ladder) -> AstralPage:
        challenge_is_gone = self._step is _Step.ACCEPT and self.table.duel is None
        if challenge_is_gone and self.session.past.links.redo:
            # It was undone, not declined, so the same two start again.
            return self.pages.challenge(self._pairing)
        return super().next_page(before)

    def _announced(self, width: int) -> Content:
        rows: list[Part] = []
        for role, wizard in (("Challenger", self._challenger), ("Rival", self._rival)):
            label = "Computer" if wizard.computer else role
            standing = f" · Rank {wizard.rank}, peak {wizard.peak}, {wizard.magic} Magic Points"
            rows.append(text(cell((label, MUTED), 12), (short(wizard.name), "bold"), standing))
            duelist = self._duel.duelist(wizard.id) if self._duel else None
            if duelist and duelist.build:
                rows.append(text(" " * 12, (stats_in_words(duelist.build), "bold $accent")))
            else:
                rows.append(text(" " * 12, ("nothing yet", MUTED)))
        return lines(rows)

    def _allocation(self, width: int) -> Content:
        if self._wizard.computer:
            return self._waiting_for(self._wizard.computer)
        rows: list[Part] = []
        for stat in STATS:
            rows.append(self._stat_row(stat, width))
            if self.tall or stat == STATS[-1]:
                rows.append("")
        return lines([*rows, self._points_left(), self._first_move(), "", *self._presets()])

    def _waiting_for(self, temper: Temper) -> Content:
        waiting = "Enter has them announce." if self._is_opening or self.paused else "Thinking…"
        player = f"The computer plays them, as {temper.name}."
        return lines([player, (temper.about, MUTED), "", (waiting, "bold $accent")])

    def _points_left(self) -> Part:
        if self.allocator.fault:
            return f"✗ {self.allocator.fault}", "bold $error"
        kept = " for your last two Stats" if self._is_opening else ""
        return f"✓ {self.allocator.left} of {self._wizard.magic} points left{kept}", "$success"

    def _presets(self) -> list[Part]:
        names = []
        about = "Not a preset."
        for index, preset in enumerate(self.allocator.presets):
            name = (f" {preset.name} ", MUTED)
            if index == self.allocator.preset:
                name = (f"[{preset.name}]", "bold")
                about = preset.about
            names.append(clickable(name, f"screen.preset({index})"))
        return [text(("p", KEY), " Presets ", *names), (" " * 11 + about, MUTED)]

    def _stat_row(self, stat: Stat, width: int) -> Content:
        stats = self.allocator.stats
        selected = stat == self.allocator.selected
        name = cell((f"› {stat.title()}", "bold $primary") if selected else f"  {stat.title()}", 12)
        bar_width = min(40, width - 51)
        if stat in stats:
            full_bar = max(self._wizard.magic * 2 // 3, *stats.values())
            middle = text(self._dial(stat), " ", stat_bar(stat, stats[stat], full_bar, bar_width), " ")
        else:
            second = next(announced for announced in stats if announced != "technique")
            middle = cell((f"  in step 3, or instead of {second.title()}", MUTED), bar_width + 12)
        return text(clickable(name, f"screen.select('{stat}')"), middle, (_USES[stat], MUTED))

    def _dial(self, stat: Stat) -> Content:
        style = "bold reverse" if stat == self.allocator.selected else "bold"
        number = cell((str(self.allocator.stats[stat]), style), 5, right=True)
        if stat not in self.allocator.free:
            return text("  ", number, (" ✓ ", MUTED))
        less = clickable((" −", KEY), f"screen.nudge(-1, '{stat}')")
        more = clickable((" + ", KEY), f"screen.nudge(1, '{stat}')")
        return text(less, number, more)

    def _first_move(self) -> str:
        drafted = self.allocator.stats["technique"]
        if self._duel is None:
            return f"  {short(self._rival.name)} would move first with Technique {drafted} or more."
        challengers = self._duel.challenger.build["technique"]
        rivals = self._duel.rival.build.get("technique", drafted)
        leader = self._challenger if challenger_leads(challengers, rivals) else self._rival
        moves = "would move" if self._step is _Step.ACCEPT else "moves"
        contest = f"Technique {max(challengers, rivals)} against {min(challengers, rivals)}"
        tie = " (a tie)" if challengers == rivals else ""
        return f"  {short(leader.name)} {moves} first: {contest}{tie}."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _ALLOCATING and self._wizard.computer:
            return False
        if action == "make_ranked":
            return self._is_opening and not self._pairing.ranked
        if action == "make_unranked":
            return self._is_opening and self._pairing.ranked
        if action == "swap":
            return self._is_opening
        if parameters == ("decline",):
            return self.is_offered("decline")
        if parameters == ("undo",) and self._is_opening:
            # Before the first announcement, undo would reach for something else unseen.
            return False
        return super().check_action(action, parameters)

    def _changed(self) -> None:
        self.show_notice("")
        self.show()

    def action_select(self, stat: Stat) -> None:
        self.allocator.select(stat)
        self._changed()

    def action_move(self, by: int) -> None:
        self.allocator.move(by)
        self._changed()

    def action_nudge(self, by: int, stat: Stat | None = None) -> None:
        self.allocator.select(stat or self.allocator.selected)
        self.allocator.nudge(by)
        self._changed()

    def action_digit(self, digit: int) -> None:
        self.allocator.digit(digit)
        self._changed()

    def action_rest(self) -> None:
        self.allocator.take_rest()
        self._changed()

    def action_preset(self, index: int | None = None) -> None:
        if index is None:
            index = 0 if self.allocator.preset is None else self.allocator.preset + 1
        self.allocator.use_preset(index)
        self._changed()

    def action_swap(self) -> None:
        self._pairing = self._pairing.swapped()
        self._changed()

    def action_make_ranked(self) -> None:
        self._pairing = self._pairing._replace(ranked=True)
        self.show()
        self.show_notice("Ranked: the result changes Ranks.")

    def action_make_unranked(self) -> None:
        self._pairing = self._pairing._replace(ranked=False)
        self.show()
        self.show_notice("Unranked: no Rank will change.")

    def action_suggest(self) -> None:
        table = self.table
        who = self._wizard
        other = self._other

        def choose(analyst: "Analyst") -> "Advice":
            from engine.astral.computer import opponent

            return opponent.choose_build(analyst, table, who, other)

        def use(advice: "Advice") -> None:
            # The two may have been swapped meanwhile.
            if who is self._wizard:
                self.allocator.use(advice.stats)
                self.show()
                self.show_notice(
                    "Against a perfect rival, the engine rates this best: "
                    f"it wins {advice.chance:.0%} of the time."
                )

        self.show_notice("Thinking…")
        self.think("build", choose, use)

    def _computer_announces(self) -> None:
        table = self.table
        who = self._wizard
        other = self._other
        ranked = self._pairing.ranked

        def choose(analyst: "Analyst") -> Offer:
            from engine.astral.computer import opponent

            return opponent.announce(analyst, table, who, other, ranked)

        def send(offer: Offer) -> None:
            if self.is_active:
                self.accept_offer(offer)

        self.show_notice("Thinking…")
        self.think("computer", choose, send)

    def action_announce(self) -> None:
        if self._wizard.computer:
            self._computer_announces()
        else:
            build = self.allocator.stats
            self.accept_offer(
                announcement(self.table, self._wizard, self._other, build, self._pairing.ranked)
            )
