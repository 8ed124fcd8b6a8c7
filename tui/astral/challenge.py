"""The challenge: each step is one player at the allocator, seeing only what has been announced."""

from typing import TYPE_CHECKING, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.astral.content import STATS, Stat
from engine.astral.events import spelled
from engine.astral.state import Ladder, Wizard, challenger_leads
from engine.core.commands.grammar import spell
from saves.session import Session
from tui.astral.allocator import Allocator
from tui.astral.number import NUMBER_KEYS
from tui.astral.page import AstralPage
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


class Pairing(NamedTuple):
    """Two wizards' ids, before anything is announced."""

    challenger: str
    rival: str
    ranked: bool = True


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
        key("k", "ranked('no')", "make unranked", "Make it an unranked duel, for practice"),
        key("k", "ranked('yes')", "make ranked", "Make it a ranked duel"),
        key("x", "send('decline')", "call off", "Call off the challenge, at no cost"),
    ]

    def __init__(
        self, session: Session[Ladder], pairing: Pairing | None = None, at_once: bool = False
    ) -> None:
        """With `at_once`, a computer that challenges does not wait to be told."""
        super().__init__(session)
        self._at_once = at_once
        self._duel = duel = self.table.duel
        self._pairing = (
            Pairing(duel.challenger.id, duel.rival.id, duel.ranked) if duel else pairing or Pairing("", "")
        )
        self._step = 1 if duel is None else 3 if duel.rival.build else 2
        self._seat()

    def _seat(self) -> None:
        self._challenger, self._rival = (self.table.characters[one] for one in self._pairing[:2])
        self._wizard = self._rival if self._step == 2 else self._challenger
        fixed = self._duel.challenger.build if self._duel and self._step == 3 else {}
        presets = self.session.content.presets.values()
        self.allocator = Allocator(self._wizard, self.table.rules, presets, fixed, self._step == 1)

    def place(self) -> str:
        return f"{'ranked' if self._pairing.ranked else 'unranked'} challenge · step {self._step} of 3"

    def body(self) -> ComposeResult:
        yield Painted(self._announced, classes="box", title="Announced so far")
        yield Painted(self._allocation, id="allocator", classes="box")
        yield Painted(lambda width: text(), classes="fill")

    def on_mount(self) -> None:
        if self._at_once and self._wizard.computer:
            self._computer_announces()

    def still_fits(self) -> bool:
        return all(one in self.table.characters for one in self._pairing[:2])

    def show(self) -> None:
        if (self._challenger, self._rival) != tuple(self.table.characters[one] for one in self._pairing[:2]):
            self._seat()
        tasks = (
            "announce Technique and one other Stat",
            "answer with all four Stats",
            "set your last two Stats",
        )
        self.query_one("#allocator").border_title = Content(
            f"{short(self._wizard.name)}, {tasks[self._step - 1]}"
        )
        super().show()

    def next_page(self, before: Ladder) -> AstralPage:
        undone = self._step == 2 and self.table.duel is None and self.session.past.links.redo
        return ChallengePage(self.session, self._pairing) if undone else super().next_page(before)

    def _announced(self, width: int) -> Content:
        rows: list[Part] = []
        for role, wizard in (("Challenger", self._challenger), ("Rival", self._rival)):
            duelist = self._duel.duelist(wizard.id) if self._duel else None
            build = spelled(duelist.build) if duelist else ""
            standing = f" · Rank {wizard.rank}, peak {wizard.peak}, {wizard.magic} Magic Points"
            role = "Computer" if wizard.computer else role
            rows.append(text(cell((role, MUTED), 12), (short(wizard.name), "bold"), standing))
            rows.append(text(" " * 12, (build, "bold $accent") if build else ("nothing yet", MUTED)))
        return lines(rows)

    def _allocation(self, width: int) -> Content:
        if temper := self._wizard.computer:
            waiting = "Enter has them announce." if self._step == 1 or self.paused else "Thinking…"
            return lines(
                [
                    f"The computer plays them, as {temper.name}.",
                    (temper.about, MUTED),
                    "",
                    (waiting, "bold $accent"),
                ]
            )
        allocator, rows = self.allocator, list[Part]()
        for stat in STATS:
            rows += [self._stat_row(stat, width), *[""] * self.tall]
        kept = " for your last two Stats" if self._step == 1 else ""
        left = f"{allocator.left} of {self._wizard.magic} points left{kept}"
        rows += [
            *[""] * (not self.tall),
            (f"✗ {allocator.fault}", "bold $error") if allocator.fault else (f"✓ {left}", "$success"),
        ]
        rows += [self._first_move(), ""]
        names = (
            clickable(
                (f"[{one.name}]", "bold") if n == allocator.preset else (f" {one.name} ", MUTED),
                f"screen.preset({n})",
            )
            for n, one in enumerate(allocator.presets)
        )
        rows.append(text(("p", KEY), " Presets ", *names))
        about = "Not a preset." if allocator.preset is None else allocator.presets[allocator.preset].about
        return lines([*rows, (f"{'':11}{about}", MUTED)])

    def _stat_row(self, stat: Stat, width: int) -> Content:
        allocator = self.allocator
        selected, points = stat == allocator.selected, allocator.stats.get(stat)
        name = cell((f"› {stat.title()}", "bold $primary") if selected else f"  {stat.title()}", 12)
        room = min(40, width - 51)
        if points is None:
            other = next(one for one in allocator.stats if one != "technique")
            middle = cell((f"  in step 3, or instead of {other.title()}", MUTED), room + 12)
        else:
            number = cell((str(points), "bold reverse" if selected else "bold"), 5, right=True)
            less, more = (
                clickable((sign, KEY), f"screen.nudge({by}, '{stat}')")
                for sign, by in ((" −", -1), (" + ", 1))
            )
            dial = text(less, number, more) if stat in allocator.free else text("  ", number, (" ✓ ", MUTED))
            most = max(self._wizard.magic * 2 // 3, *allocator.stats.values())
            middle = text(dial, " ", stat_bar(stat, points, most, room), " ")
        return text(clickable(name, f"screen.select('{stat}')"), middle, (_USES[stat], MUTED))

    def _first_move(self) -> str:
        challenger, rival, mine = (
            short(self._challenger.name),
            short(self._rival.name),
            self.allocator.stats["technique"],
        )
        if self._duel is None:
            return f"  {rival} would move first with Technique {mine} or more."
        theirs = self._duel.challenger.build["technique"]
        answer = self._duel.rival.build.get("technique", mine)
        leader = challenger if challenger_leads(theirs, answer) else rival
        tie = " (a tie)" if theirs == answer else ""
        verb = "would move" if self._step == 2 else "moves"
        return f"  {leader} {verb} first: Technique {max(theirs, answer)} against {min(theirs, answer)}{tie}."

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _ALLOCATING and self._wizard.computer:
            return False
        if action == "ranked":
            return self._step == 1 and self._pairing.ranked == (parameters == ("no",))
        if action == "swap" or parameters == ("decline",):
            return (self._step == 1) != (action == "send")
        # Before the first announcement, undo would reach for something else unseen.
        return not (self._step == 1 and parameters == ("undo",)) and super().check_action(action, parameters)

    def _changed(self) -> None:
        self.saying("")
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
        following = 0 if self.allocator.preset is None else self.allocator.preset + 1
        self.allocator.use_preset(following if index is None else index)
        self._changed()

    def action_swap(self) -> None:
        self._pairing = Pairing(self._rival.id, self._challenger.id, self._pairing.ranked)
        self._changed()

    def action_ranked(self, answer: str) -> None:
        self._pairing = self._pairing._replace(ranked=answer == "yes")
        self.show()
        self.saying(
            "Ranked: the result changes Ranks." if self._pairing.ranked else "Unranked: no Rank will change."
        )

    @property
    def _other(self) -> Wizard:
        return self._rival if self._wizard is self._challenger else self._challenger

    def action_suggest(self) -> None:
        table, who, other = self.table, self._wizard, self._other

        def weigh(analyst: "Analyst") -> "Advice":
            from engine.astral.computer.opponent import build

            return build(analyst, table, who, other)

        def suggested(advice: "Advice") -> None:
            if who is self._wizard:
                self.allocator.use(advice.stats)
                self.show()
                self.saying(
                    "Against a perfect rival, the engine rates this best: "
                    f"it wins {advice.chance:.0%} of the time."
                )

        self.saying("Thinking…")
        self.think("build", weigh, suggested)

    def _computer_announces(self) -> None:
        table, who, other, ranked = self.table, self._wizard, self._other, self._pairing.ranked

        def choose(analyst: "Analyst") -> str:
            from engine.astral.computer.opponent import challenge_line

            return challenge_line(analyst, table, who, other, ranked)

        self.saying("Thinking…")
        self.think("computer", choose, lambda line: self.send(line) if self.is_active else None)

    def action_announce(self) -> None:
        if self._wizard.computer:
            self._computer_announces()
            return
        stats = {str(stat): points for stat, points in self.allocator.announcement.items()}
        if self._step == 1:
            ranked = None if self._pairing.ranked else False
            self.send(spell("challenge", self._challenger.name, self._rival.name, **stats, ranked=ranked))
        else:
            self.send(spell("accept" if self._step == 2 else "commit", **stats))
