"""The arena, for spectators."""

from itertools import islice

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size

from engine.astral.apart.entries import belongs_to
from engine.astral.content import AstralContent
from engine.astral.events import Accepted, Challenged, ClubEnded, DuelBegan, DuelEnded, Moved, stats_in_words
from engine.astral.ladder.notes import without_secrets
from engine.astral.ladder.pairings import next_at_club
from engine.astral.ladder.past_duels import entries_of, finished_duels
from engine.astral.state import Duel, Duelist, Ladder, Wizard
from engine.core.history import Entry, narrate
from tui.art.look import look_of
from tui.art.parts import ACT_HERE, LABEL, SUM, beside, heading
from tui.astral.duel.action_list import choices
from tui.astral.duel.action_tiles import action_tiles, has_full_tiles
from tui.astral.duel.report import trend_of
from tui.astral.ladder.podium import honours_of, podium
from tui.astral.ladder.standings import Standings
from tui.astral.likeness import posed
from tui.astral.page import ROOMY_WIDTH, AstralSession
from tui.astral.panels import WIDE
from tui.astral.stage.figures import figure_of
from tui.astral.stage.past_turns import ENTRIES_KEPT
from tui.astral.stage.scene import facing_scene
from tui.astral.stage.view import DuelView, Remainder
from tui.screens.watch import WatchPage
from tui.widgets.canvas import Painted
from tui.widgets.keybar import key
from tui.widgets.paint import cell, left_and_right, lines, short, text, wrapped

_PART_OF_A_DUEL = (Challenged, Accepted, DuelBegan, Moved)


class SpectatorsPage(WatchPage[Ladder, AstralContent]):
    """Shows the live duel. Between duels it shows the last one's end, the standings and the next pair."""

    BINDINGS = [key("g", "next_duel", "next duel", "Watch the next of the duels under way")]

    def __init__(self, session: AstralSession) -> None:
        super().__init__(session)
        self.add_class("wide")
        self._view = DuelView(session)
        self._actions = Painted(self._paint_actions, classes="line")
        self._podium = Painted(self._paint_podium)
        self._interval = Remainder(self._paint_interval)
        self._view.followers.append(self._interval)
        self._seen = session.past.next_number
        """The entries from this number on have yet to be shown."""
        self._watched = 0
        """The first entry's number of the duel that is shown."""
        self._public: list[Entry] = []
        self._night: Standings | None = None
        """The club night that is on, or that has just been seen to end."""

    def place(self) -> str:
        duel = self._duel
        if duel is None:
            return "the night is over" if self._night_is_over else "between duels"
        return f"duel · turn {duel.turn}" if duel.has_begun else "challenge"

    @property
    def _duel(self) -> Duel | None:
        """The duel that is being watched, or once that is over, the oldest that has begun."""
        duels = self.session.table.duels
        return min(duels, key=lambda duel: (duel.entry != self._watched, not duel.has_begun), default=None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "next_duel":
            return len(self.session.table.duels) > 1
        return super().check_action(action, parameters)

    def action_next_duel(self) -> None:
        entries = [duel.entry for duel in self.session.table.duels]
        self._watched = next((entry for entry in entries if entry > self._watched), entries[0])
        self.show()

    @property
    def _night_is_over(self) -> bool:
        return self._night is not None and self.session.table.club is None

    def body(self) -> ComposeResult:
        yield self._podium
        yield self._view.stage
        yield self._view.tale
        yield self._view.panels
        yield self._actions
        yield self._view.turns
        yield self._interval

    def on_key(self) -> None:
        self._view.stage.skip()

    def show(self) -> None:
        past = self.session.past
        duel = self._duel
        self._watched = duel.entry if duel else 0
        newest_first = (entry for entry in past.standing() if not _is_secret(entry))
        self._public = without_secrets(list(islice(newest_first, ENTRIES_KEPT)), past)[::-1]
        fresh = [entry for entry in self._public if entry.number >= self._seen]
        fresh = [entry for entry in fresh if duel is None or belongs_to(entry, duel)]
        is_news = any(entry.of_kind(Moved) or entry.of_kind(DuelEnded) for entry in fresh)
        self._seen = past.next_number
        finished = None if duel else next(finished_duels(past), None)
        self._follow_night()

        is_live = duel is not None and duel.has_begun
        is_staged = True
        if duel and is_live:
            self._view.show(duel, without_secrets(entries_of(duel, past), past), is_news=is_news)
        elif self._night_is_over:
            is_staged = False
        elif finished:
            entries = without_secrets(finished.entries(past), past)
            self._view.show(finished.ended.duel, entries, finished.ended, is_news=is_news)
        else:
            is_staged = self._stage_coming_pair(duel)
        self._view.stage.display = self._view.tale.display = is_staged
        self._view.panels.display = self._actions.display = self._view.turns.display = is_live
        self._podium.display = self._night_is_over and not is_live
        self._interval.display = not is_live
        self._interval.repaint()
        super().show()

    def _follow_night(self) -> None:
        if self.session.table.club:
            self._night = Standings(self.session.table)
            return
        has_just_ended = self._public and self._public[-1].of_kind(ClubEnded)
        if not (has_just_ended and self._night and self._night.night.meetings):
            self._night = None

    def _stage_coming_pair(self, challenge: Duel | None) -> bool:
        """Face two wizards who have yet to begin, and say whether there were two."""
        table = self.session.table
        if challenge:
            pair = challenge.duelists
            caption = f"{short(challenge.mover.name)} to {challenge.awaits}"
        else:
            wizards = self._next_pair() or table.by_rank()[:2]
            if len(wizards) < 2:
                return False
            first, second = (posed(who, who.last_build) for who in wizards)
            pair = first, second
            caption = "the next pair" if self._next_pair() else "the top of the ladder"
        self._view.stage.show(facing_scene(pair, table, self.session.content, caption))
        return True

    def _next_pair(self) -> list[Wizard]:
        table = self.session.table
        pair = next_at_club(table)
        return [table.characters[pair.challenger], table.characters[pair.rival]] if pair else []

    def _paint_actions(self, width: int) -> Content:
        table = self.session.table.facing(self._duel)
        if not (table.duel and table.duel.has_begun):
            return text()
        tiles = action_tiles(choices(table), width, full=has_full_tiles(self.app.size), live=False)
        return lines([text(), *tiles] if self.tall else tiles)

    def _paint_podium(self, width: int) -> Content:
        if not (self._night and self._night_is_over):
            return text()
        honours = honours_of(self._night.placings, self.session.table, self.session.content)
        rows = self.app.size.height // 2 if self.tall and width >= ROOMY_WIDTH else 9
        return lines([*podium(honours, width, rows, look_of(self)), ""])

    def _paint_interval(self, size: Size) -> list[Content]:
        if not self._view.stage.moment.has_landed:
            return []
        width, height = size
        if self._night and width < WIDE:
            # A crosstable needs the whole width.
            rows = self._coming(width)
            rows += [*self._standings(width, height - len(rows)), text()]
            return rows + self._latest(width, height - len(rows))
        news_width = width // 3 if self._night else width // 2
        standings_width = width - news_width - 4
        news = self._coming(news_width)
        news += self._latest(news_width, height - len(news))
        return beside((self._standings(standings_width, height), standings_width), (news, news_width), gap=4)

    def _colored_name(self, who: Wizard | Duelist) -> tuple[str, str]:
        figure = figure_of(who, self.session.table, self.session.content)
        return who.name, f"bold {figure.style(look_of(self))}"

    def _standings(self, width: int, height: int) -> list[Content]:
        rows = self._crosstable(self._night, width) if self._night else self._ladder(width)
        if len(rows) > height > 2:
            rows[height - 1 :] = [text((f"   and {len(rows) - height + 1} more", SUM))]
        return rows

    def _crosstable(self, night: Standings, width: int) -> list[Content]:
        rows = [night.row(index, width) for index in range(len(night.placings))]
        return [heading("TONIGHT", width), text(night.header(width)).stylize(LABEL), *rows]

    def _ladder(self, width: int) -> list[Content]:
        wizards = self.session.table.by_rank()
        is_narrow = width < 48
        rows = [heading("THE LADDER", width, "Rank  W  D  L" if is_narrow else "Rank won drawn lost")]
        for place, who in enumerate(wizards, 1):
            if is_narrow:
                results = f" {who.wins:>2} {who.draws:>2} {who.losses:>2}"
            else:
                results = f"{who.wins:>4}{who.draws:>6}{who.losses:>5}"
            record = text((f"{who.rank:>4}", "bold"), (results, LABEL))
            rows.append(left_and_right(text((f"{place:>2} ", SUM), self._colored_name(who)), record, width))
        return rows if wizards else [*rows, text(("No wizards yet", SUM))]

    def _coming(self, width: int) -> list[Content]:
        challenge = self._duel
        if challenge:
            rows = [heading("THE CHALLENGE", width)]
            for duelist in challenge.duelists:
                announced = stats_in_words(duelist.stats) or "nothing announced"
                rows += wrapped(text(self._colored_name(duelist), " ", (announced, LABEL)), width)
            return [*rows, text()]
        if pair := self._next_pair():
            meeting = text(
                ("▶ ", ACT_HERE), self._colored_name(pair[0]), " challenges ", self._colored_name(pair[1])
            )
            return [heading("NEXT PAIR", width), *wrapped(meeting, width), text()]
        if self.session.table.club:
            return [heading("NEXT PAIR", width), text("Everyone has met."), text()]
        return []

    def _latest(self, width: int, height: int) -> list[Content]:
        """Tell as many of the latest results and other news as fit, the newest first."""
        if height < 2:
            return []
        rows = [heading("LATEST", width)]
        for entry in reversed(self._public):
            if ended := entry.of_kind(DuelEnded):
                rows += _result(ended[0], width)
            elif not any(isinstance(event, _PART_OF_A_DUEL) for event in entry.events):
                rows += wrapped(text((narrate(entry.events), SUM)), width)
        return [cell(row, width) for row in rows[:height]]


def _result(ended: DuelEnded, width: int) -> list[Content]:
    rows = wrapped(text(ended.headline()), width)
    for change in ended.changes:
        trend, role = trend_of(change)
        rank = text((f"Rank {change.before} → {change.after} ", LABEL), cell((trend, f"bold ${role}"), 4))
        rows.append(left_and_right((f"  {change.name}", LABEL), rank, width))
    return rows


def _is_secret(entry: Entry) -> bool:
    return all(event.secret for event in entry.events)
