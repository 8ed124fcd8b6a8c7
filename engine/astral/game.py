"""Astral Warriors, as the core sees it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from engine.astral import offers, show
from engine.astral.charts import charts
from engine.astral.content import STATS, AstralContent, PlayingStyle, Preset, Rival
from engine.astral.duel import consent
from engine.astral.events import EVENTS
from engine.astral.ladder import notes, overrule, wizards
from engine.astral.state import AstralContext, Ladder, Wizard
from engine.core.chart import Chart
from engine.core.commands.offer import Offer
from engine.core.commands.verb import Outcome, Verb
from engine.core.events import Renamed
from engine.core.game import Game, PrintedLine
from engine.core.history import Entry, Past
from engine.core.reuse import Reuse
from engine.core.seat import Seat

if TYPE_CHECKING:
    from engine.core.computer import ComputerTurn
    from engine.core.knowledge.told import Told
    from engine.core.seat_view import SeatView

_NEEDS_ALL_STATS = "It takes all four Stats."
_NOT_TECHNIQUE = "It is a Stat other than Technique."


class Astral(Game[Ladder, Wizard, AstralContent]):
    id = "astral"
    title = "Astral Warriors"
    character_noun = "wizard"
    table_type = Ladder
    content_type = AstralContent
    events = EVENTS
    import_verbs = ("wizard",)
    settable = overrule.SETTABLE
    thinks_slowly = True

    def own_verbs(self) -> list[Verb]:
        from engine.astral.verb_list import VERBS

        return VERBS

    def new_table(self, content: AstralContent) -> Ladder:
        return Ladder(rules=content.rules)

    def with_content(self, table: Ladder, content: AstralContent) -> Ladder:
        rules = content.rules.but(feint_chains=table.rules.feint_chains, riposte=table.rules.riposte)
        return table.but(rules=rules)

    def overrule(
        self, table: Ladder, who: Wizard, field: str, value: int, ctx: AstralContext
    ) -> Outcome[Ladder]:
        return overrule.overrule(table, who, field, value)

    def rename(self, table: Ladder, who: Wizard, name: str, ctx: AstralContext) -> Outcome[Ladder]:
        for duel in table.duels:
            if duelist := duel.duelist(who.id):
                table = table.with_duel(duel.put(duelist.but(name=name)))
        return table.put(who.but(name=name)), [Renamed(who.name, name)]

    def check_seats_undo(self, table: Ladder, ctx: AstralContext) -> None:
        consent.check_seats_undo(table, ctx.past)

    def offers(self, table: Ladder, ctx: AstralContext) -> list[Offer]:
        return offers.offers(table)

    def computer_turn(self, table: Ladder, ctx: AstralContext) -> "ComputerTurn":
        from engine.astral.turn import computer_turn

        return computer_turn(table)

    def computer_command(self, table: Ladder, ctx: AstralContext) -> str | None:
        from engine.astral.turn import computer_command

        return computer_command(table, ctx)

    def for_players(self, table: Ladder, past: Past) -> Iterator[tuple[Entry, list[str]]]:
        for entry in notes.without_secrets(list(past.standing()), past):
            yield entry, [words for event in entry.events if (words := event.words())]

    def told(self, table: Ladder, past: Past, seat: Seat, reuse: Reuse | None = None) -> "Iterator[Told]":
        from engine.astral.views.telling import told

        return told(past, seat)

    def seat_view(self, table: Ladder, ctx: AstralContext, seat: Seat) -> "SeatView":
        from engine.astral.views.seat import seat_view

        return seat_view(table, ctx, seat)

    def charts(self, content: AstralContent) -> list[Chart]:
        return charts(content.rules)

    def entry_faults(self, entry: Struct) -> dict[str, str]:
        faults = {}
        if isinstance(entry, Preset | PlayingStyle | Rival) and _lacks_shares(entry):
            faults["shares"] = _NEEDS_ALL_STATS
        if isinstance(entry, Preset) and entry.announces == "technique":
            faults["announces"] = _NOT_TECHNIQUE
        return faults

    def character_faults(self, who: Wizard, content: AstralContent) -> dict[str, str]:
        faults = {}
        if who.peak < who.rank:
            faults["peak"] = "It cannot be under the Rank."
        if who.rank < 1:
            faults["rank"] = "It is at least 1."
        if who.peak > wizards.RANK.most:
            faults["peak"] = f"It is at most {wizards.RANK.most:,}."
        for field, duels in {"wins": who.wins, "draws": who.draws, "losses": who.losses}.items():
            if duels < 0:
                faults[field] = "It cannot be negative."
        build = who.last_build
        if build and (build.keys() != set(STATS) or min(build.values()) < 0):
            faults["last_build"] = _NEEDS_ALL_STATS
        if who.last_announced == "technique":
            faults["last_announced"] = _NOT_TECHNIQUE
        if who.tradition and who.tradition not in content.traditions.known:
            faults["tradition"] = f"It is one of {', '.join(content.traditions.known)}."
        if who.computer and _lacks_shares(who.computer):
            faults["computer.shares"] = _NEEDS_ALL_STATS
        return faults

    def portable(self, table: Ladder, who: Wizard) -> Wizard:
        return who.but(beaten={})

    def adopt(self, table: Ladder, ctx: AstralContext, who: Wizard, clock: int) -> Outcome[Ladder]:
        table, events = wizards.wizard(table, ctx, who.name, rank=who.rank, peak=who.peak, magic=who.magic)
        seated = table.roster()[-1]
        return table.put(who.but(id=seated.id, magic=seated.magic, beaten={})), events

    def printed(self, table: Ladder, ctx: AstralContext, who: Wizard) -> Iterable[PrintedLine]:
        return show.printed_sheet(who)

    def state(self, table: Ladder, ctx: AstralContext, for_players: bool) -> dict[str, object]:
        # A Stat is stored only once it is announced, so the players may see everything.
        return show.state(table)

    def describe(self, table: Ladder, ctx: AstralContext, for_players: bool) -> str:
        return show.describe(table)

    def summary(self, table: Ladder) -> str:
        return show.summary(table)


def _lacks_shares(entry: Preset | PlayingStyle | Rival) -> bool:
    if not entry.shares and not isinstance(entry, Preset):
        # With no shares at all, the computer works out a build of its own.
        return False
    return entry.shares.keys() != set(STATS)


GAME = Astral()
