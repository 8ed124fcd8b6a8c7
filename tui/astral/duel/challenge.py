"""The challenge: each step is one player at the allocator, seeing only what has been announced."""

from enum import IntEnum
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from engine.astral.content import PlayingStyle, Stat
from engine.astral.ladder.pairings import LARGE_GAP, Pairing, pairing_of
from engine.astral.offers import announcement, as_coached, at_equal_points
from engine.astral.state import Duel, Duelist, Ladder, Stats, Wizard, challenger_leads
from engine.core.commands.offer import Offer
from tui.art.look import look_of
from tui.art.parts import ACT_HERE, heading
from tui.astral.duel import dials
from tui.astral.duel.allocator import Allocator
from tui.astral.duel.tips import answering_tip, outlook, riposte_tip
from tui.astral.likeness import posed
from tui.astral.page import AstralPage, Pages
from tui.astral.stage.scene import facing_scene
from tui.astral.stage.widget import Stage
from tui.astral.thinking import ThinkingPage
from tui.dialogs.dialog import Confirm
from tui.screens.guest_news import INVITE_KEY
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.number import NUMBER_KEYS
from tui.widgets.paint import MUTED, Part, lines, short, text

if TYPE_CHECKING:
    from engine.astral.computer.analysis import Analyst
    from engine.astral.computer.suggesting import Suggestion

_ALLOCATING = {"move", "select", "nudge", "digit", "rest", "preset", "suggest"}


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
    FOLLOWS_DUEL = True
    DEFAULT_CSS = "ChallengePage.-roomy Stage { max-height: 62vh; }"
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
        key("space", "rest", "the rest", "Give the selected Stat all the points left"),
        key("p", "preset", "preset", "Next preset"),
        key("g", "suggest", "suggest", "Suggest a build against this rival; a ranked duel counts as coached"),
        key("e", "make_equal", "equal points", "Equal points: both have the weaker wizard's Magic Points"),
        key("e", "make_unequal", "own points", "Let each wizard spend all of their own Magic Points"),
        key("s", "swap", "swap", "Swap challenger and rival"),
        key("k", "make_unranked", "make unranked", "Make it an unranked duel, for practice"),
        key("k", "make_ranked", "make ranked", "Make it a ranked duel"),
        key("x", "send('decline')", "call off", "Call off the challenge, at no cost"),
        INVITE_KEY,
    ]

    def __init__(self, pages: Pages, pairing: Pairing, at_once: bool) -> None:
        super().__init__(pages)
        self.add_class("wide")
        self._stage = Stage(on_frame=self.repaint_all)
        self._at_once = at_once
        self._duel = self.table.duel
        self._pairing = pairing_of(self._duel) if self._duel else pairing
        self._step = _step_of(self._duel)
        # Leaving this page or undoing a step does not unsee a suggestion, so `pages` remembers it by this.
        self._meeting = self.table.duels_fought, frozenset((self._pairing.challenger, self._pairing.rival))
        self._seat_wizards()

    def _paired_wizards(self) -> tuple[Wizard, Wizard]:
        return self._pairing.wizards(self.table)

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
        if self.table.rules.riposte:
            kind += " Riposte"
        terms = " · equal points" if self._pairing.equal else ""
        return f"{kind} challenge{terms} · step {self._step.value} of 3"

    def body(self) -> ComposeResult:
        yield self._stage
        yield Painted(self._announced, classes="margins")
        yield Painted(self._allocation, classes="margins")
        yield Painted(lambda width: text(), classes="fill")

    def on_mount(self) -> None:
        self._offer_equal_points()
        if self._at_once and self._wizard.computer:
            self._computer_announces()

    def _offer_equal_points(self) -> None:
        is_uneven = self._pairing.points_ratio(self.table) >= LARGE_GAP
        if self._is_opening and is_uneven and not (self._pairing.equal or self.notice):
            weaker, stronger = sorted(self._paired_wizards(), key=lambda wizard: wizard.magic)
            gap = f"{short(stronger.name)} has {stronger.magic} points to {weaker.magic}"
            self.show_notice(f"{gap}. Press e for equal points.", "bold $accent")

    def followed(self, before: Ladder) -> None:
        super().followed(before)
        if self._at_once and self._wizard.computer:
            # The change has made its last thought void.
            self._computer_announces()

    def still_fits(self) -> bool:
        return self._pairing.is_on(self.table)

    def show(self) -> None:
        if (self._challenger, self._rival) != self._paired_wizards():
            self._seat_wizards()
        pair = self._posed(self._challenger), self._posed(self._rival)
        caption = f"step {self._step.value} of 3"
        self._stage.show(facing_scene(pair, self.table, self.session.content, caption))
        super().show()

    def next_page(self, before: Ladder) -> AstralPage:
        challenge_is_gone = self._step is _Step.ACCEPT and self.table.duel is None
        if challenge_is_gone and self.session.past.links.redo:
            # It was undone, not declined, so the same two start again.
            return self.pages.challenge(self._pairing)
        return super().next_page(before)

    def _build_of(self, wizard: Wizard) -> Stats:
        """Return what a wizard has announced so far."""
        duelist = self._duel.duelist(wizard.id) if self._duel else None
        return duelist.build if duelist else {}

    def _posed(self, wizard: Wizard) -> Duelist:
        is_drafting = wizard is self._wizard and not wizard.computer
        return posed(wizard, dict(self.allocator.stats) if is_drafting else self._build_of(wizard))

    def _announced(self, width: int) -> Content:
        pair = self._challenger, self._rival
        builds = self._build_of(self._challenger), self._build_of(self._rival)
        rows = dials.announcements(pair, builds, self._wizard, width)
        return lines(["", *rows, ""] if self.tall else rows)

    def _allocation(self, width: int) -> Content:
        task = text((f"▶ {short(self._wizard.name)}, {_TASKS[self._step]}", f"bold {ACT_HERE}"))
        if self.table.is_seated(self._wizard.id):
            task = text(task, (" (they have a seat)", MUTED))
        if self._wizard.computer:
            return lines(
                [heading(task, width), self._waiting_for(self._wizard.computer), *self._answering_tip()]
            )
        if self.roomy:
            stats = dials.stat_tiles(self.allocator, width, look_of(self))
        else:
            stats = dials.stat_rows(self.allocator, width)
        gap = [""] if self.tall else []
        notes = [
            self._points_left(),
            self._first_move(),
            *self._answering_tip(),
            *gap,
            *dials.presets(self.allocator),
        ]
        # The computer answers too quickly for its step to be seen.
        was_quick = self._step is _Step.COMMIT and self._rival.computer
        aside = f"{short(self._rival.name, 16)} answered in step 2" if was_quick else ""
        return lines([heading(task, width, aside), *stats, *notes])

    def _answering_tip(self) -> list[Part]:
        if self.table.rules.riposte:
            return [riposte_tip(self._challenger, self.table.rules)]
        return [answering_tip(self._challenger, self._rival)] if self._is_opening else []

    def _waiting_for(self, style: PlayingStyle) -> Content:
        waiting = "Enter has them announce." if self._is_opening or self.paused else "Thinking…"
        player = f"The computer plays them, as {style.name}."
        return lines([player, (style.about, MUTED), "", (waiting, "bold $accent")])

    def _points_left(self) -> Part:
        if self.allocator.fault:
            return f"✗ {self.allocator.fault}", "bold $error"
        if not self.allocator.left:
            return f"✓ All {self._wizard.magic} points are spent", "$success"
        kept = " for your last two Stats" if self._is_opening else ""
        return f"✓ {self.allocator.left} of {self._wizard.magic} points left{kept}", "$success"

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
        if action == "suggest" and self.table.is_seated(self._other.id):
            # The engine's help is a coach, which someone at a seat has not agreed to.
            return False
        if action == "make_ranked":
            return self._is_opening and not self._pairing.ranked
        if action == "make_unranked":
            return self._is_opening and self._pairing.ranked
        if action in ("make_equal", "make_unequal"):
            is_uneven = self.still_fits() and self._pairing.points_ratio(self.table) > 1
            return self._is_opening and is_uneven and self._pairing.equal == (action == "make_unequal")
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

    def action_make_equal(self) -> None:
        self._pairing = self._pairing._replace(equal=True)
        self.show()
        self.show_notice(f"Equal points: each wizard has {self._wizard.magic}.")

    def action_make_unequal(self) -> None:
        self._pairing = self._pairing._replace(equal=False)
        self.show()
        self.show_notice("Each wizard has their own Magic Points.")

    def _on_terms(self, offer: Offer) -> Offer:
        return at_equal_points(offer) if offer.verb == "challenge" and self._pairing.equal else offer

    def accept_offer(self, offer: Offer) -> None:
        if self._meeting in self.pages.suggested_to and offer.verb in ("challenge", "accept", "commit"):
            offer = as_coached(offer)
        super().accept_offer(self._on_terms(offer))

    def action_make_ranked(self) -> None:
        self._pairing = self._pairing._replace(ranked=True)
        self.show()
        mark = ", and will be marked as coached" if self._is_coached else ""
        self.show_notice(f"Ranked: the result changes Ranks{mark}.")

    def action_make_unranked(self) -> None:
        self._pairing = self._pairing._replace(ranked=False)
        self.show()
        self.show_notice("Unranked: no Rank will change.")

    @property
    def _is_coached(self) -> bool:
        return self._meeting in self.pages.suggested_to or bool(self._duel and self._duel.coached)

    def action_suggest(self) -> None:
        if self._pairing.ranked and not self._is_coached:
            warning = "This duel is ranked, and its result will be marked as coached. Go on?"
            self.ask(Confirm("Suggest a build", warning), lambda _: self._suggest())
        else:
            self._suggest()

    def _suggest(self) -> None:
        self.pages.suggested_to.add(self._meeting)
        table = self.table
        who = self._wizard
        other = self._other

        def choose(analyst: "Analyst") -> "Suggestion":
            from engine.astral.computer.suggesting import suggest

            return suggest(analyst, table, who, other)

        def use(suggestion: "Suggestion") -> None:
            # The two may have been swapped meanwhile.
            if who is self._wizard:
                self.allocator.use(suggestion.stats)
                self.show()
                self.show_notice(outlook(suggestion, other))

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
            self.move_for_computer(table, self._on_terms(offer).line(self.session.game.verbs))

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
