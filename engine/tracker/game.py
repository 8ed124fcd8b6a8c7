"""A game played at the GM's table."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Generic, cast

from msgspec import Struct
from typing_extensions import TypeVar

from engine.core.commands.kinds import HitPoints, Whole, YesNo
from engine.core.commands.offer import Offer
from engine.core.commands.verb import Answer, Argument, Outcome
from engine.core.context import Context
from engine.core.events import NoteChanged, Overruled, Renamed
from engine.core.game import Game, PrintedLine
from engine.core.history import Entry, Past
from engine.core.reuse import Reuse
from engine.core.seat import Seat
from engine.tracker.adventure.events import EVENTS as ADVENTURE_EVENTS
from engine.tracker.arguments import SIDE, TEMPER
from engine.tracker.events import (
    ComputerPaused,
    ControlGiven,
    PortraitChosen,
    TableNote,
    TrackerEvent,
    Waived,
)
from engine.tracker.fight import sides, turns
from engine.tracker.fight import verbs as fight_verbs
from engine.tracker.fight.initiative import InitiativeNumber
from engine.tracker.hooks import GameCombatant, GameMonster, Hooks
from engine.tracker.memory.events import EveningEnded, NoteFiled
from engine.tracker.random_tables.events import TableRolled
from engine.tracker.random_tables.hints import all_hints
from engine.tracker.roster import transfer
from engine.tracker.roster.naming import with_free_label
from engine.tracker.scene import Scene
from engine.tracker.solo.events import EVENTS as SOLO_EVENTS
from engine.tracker.state import Combatant, GmTable, TrackerContent
from engine.tracker.time import effects
from engine.tracker.time.stored import Condition
from engine.tracker.views import players, players_log, report
from engine.tracker.views.shapes import GmView, PlayerView

if TYPE_CHECKING:
    from engine.core.computer import ComputerTurn
    from engine.core.knowledge.told import Told
    from engine.core.seat_view import SeatView
    from engine.tracker.knowledge.offers import SeatOffers
    from engine.tracker.tactics import Tactics

GameTable = TypeVar("GameTable", bound=GmTable, default=GmTable)
GameContent = TypeVar("GameContent", bound=TrackerContent, default=TrackerContent)

EVENTS = (
    TrackerEvent,
    TableNote,
    NoteChanged,
    NoteFiled,
    EveningEnded,
    PortraitChosen,
    TableRolled,
    *ADVENTURE_EVENTS,
    ControlGiven,
    ComputerPaused,
    Waived,
    *SOLO_EVENTS,
)
SETTABLE = (
    Argument("max_hp", HitPoints(1), "Maximum hit points"),
    Argument("hp", HitPoints(0), "Hit points"),
    Argument("temp_hp", Whole(0), "Temporary hit points"),
    Argument("init", InitiativeNumber(), "Initiative"),
    Argument("side", SIDE, "Side"),
    TEMPER,
)
OPTIONS = (
    Argument("initiative_each_round", YesNo(), "New initiative each round"),
    Argument("real_dice_for_time", YesNo(), "Ask for the dice of passing time"),
    Argument("open_numbers", YesNo(), "Players know foes' numbers"),
)
_STURDY = 1_000_000
"""More hit points than a blow takes."""


class Tracker(
    Game[GameTable, GameCombatant, GameContent],
    Hooks[Scene[GameTable, GameCombatant, GameContent], GameCombatant, GameMonster],
    Generic[GameTable, GameCombatant, GameContent, GameMonster],
):
    """Answers for a `Game` from the tracker's own modules. A subclass brings its rules as `Hooks`."""

    character_noun = "character"
    keeps_secrets = True
    secret_files = ("bestiary",)
    import_verbs: Sequence[str] = ("add",)
    passing_command = "next"
    plays_lasting_effects = False
    """Whether its rules read what an effect `does`."""
    plays_edges = False
    """Whether its rules read an effect's `edges`."""

    def scene(
        self, table: GameTable, ctx: Context[GameContent]
    ) -> Scene[GameTable, GameCombatant, GameContent]:
        return Scene(table, ctx)

    def new_table(self, content: GameContent) -> GameTable:
        return self.table_type()

    def with_content(self, table: GameTable, content: GameContent) -> GameTable:
        return table.put(*(effects.with_conditions(who, content.conditions) for who in table.roster()))

    def settle(self, before: GameTable, after: GameTable, ctx: Context[GameContent]) -> Outcome[GameTable]:
        scene = self.scene(after, ctx)
        sides.settle_sides(scene, before)
        turns.fill_vacancy(scene)
        if (scene.table.solo or scene.table.progress.sequel) and not (ctx.unlogged or ctx.odds_only):
            # Most tables have a GM, and open sooner without this.
            from engine.tracker.solo.course import carry_on

            carry_on(scene)
        players.update_veil(self.scene(before, ctx), scene)
        return scene.outcome

    def settle_carried(self, before: GameTable, after: GameTable, ctx: Context[GameContent]) -> GameTable:
        scene = self.scene(after, ctx)
        players.update_veil(self.scene(before, ctx), scene)
        return scene.table

    def offers(self, table: GameTable, ctx: Context[GameContent]) -> list[Offer]:
        scene = self.scene(table, ctx)
        return [*all_hints(scene), *fight_verbs.offers(scene)]

    def computer_turn(self, table: GameTable, ctx: Context[GameContent]) -> "ComputerTurn":
        from engine.tracker.computer.turn import computer_turn

        return computer_turn(self.scene(table, ctx))

    def computer_command(self, table: GameTable, ctx: Context[GameContent]) -> str | None:
        from engine.tracker.computer.choosing import next_command

        return None if self.computer_turn(table, ctx).idle else next_command(self.scene(table, ctx))

    def has_progressed(self, before: GameTable, after: GameTable) -> bool:
        def health_left(table: GmTable) -> int:
            return sum(who.hp + who.temp_hp for who in table.fighters())

        return health_left(after) < health_left(before)

    def own_odds(self, table: GameTable, ctx: Context[GameContent], command: str) -> Answer | None:
        from engine.tracker.solo.odds import own_odds

        return own_odds(self.scene(table, ctx), command)

    def seen_by(self, table: GameTable, seat: Seat) -> Sequence[Combatant]:
        return players.seen_by(table, seat)

    def known_to(self, table: GameTable, ctx: Context[GameContent], seat: Seat) -> GmTable:
        from engine.tracker.knowledge.known import known_scene

        return known_scene(self.scene(table, ctx), seat).table

    def sturdy_strangers(self, known: GameTable, seat: Seat) -> Sequence[Combatant]:
        strangers = [who for who in known.roster() if who.side != "party" and not seat.holds(who.id)]
        return [who.but(hp=_STURDY if who.hp else 0, max_hp=_STURDY) for who in strangers]

    def numbers_are_known(self, table: GameTable, who: GameCombatant) -> bool:
        return table.numbers_are_known(who)

    def told(self, table: GameTable, past: Past, seat: Seat, reuse: Reuse | None = None) -> "Iterator[Told]":
        from engine.tracker.knowledge.log import told

        return told(table, past, seat, reuse)

    @abstractmethod
    def tactics(
        self, scene: Scene[GameTable, GameCombatant, GameContent]
    ) -> "Tactics[Scene[GameTable, GameCombatant, GameContent], GameCombatant]":
        """Return how those in a scene would fight. It imports that late, since only the computer asks."""

    @abstractmethod
    def seat_offers(self) -> "SeatOffers[Scene[GameTable, GameCombatant, GameContent], GameCombatant]":
        """Return the game's own offers to a seat. It imports them late, since most tables are not shared."""

    def seat_view(self, table: GameTable, ctx: Context[GameContent], seat: Seat) -> "SeatView":
        from engine.tracker.knowledge.view import seat_view

        # The offers are only ever handed scenes and characters of this game.
        offers = cast("SeatOffers[Scene, Combatant]", self.seat_offers())
        return seat_view(self.scene(table, ctx), seat, offers)

    def random_table_names(self, table: GameTable, ctx: Context[GameContent]) -> list[str]:
        from engine.tracker.random_tables.catalogue import Catalogue

        return [entry.table.name for entry in Catalogue.at(table, ctx).entries]

    def overrule(
        self, table: GameTable, who: GameCombatant, field: str, value: Any, ctx: Context[GameContent]
    ) -> Outcome[GameTable]:
        event = Overruled(who.name, field, str(getattr(who, field)), str(value))
        if field == "init":
            scene = self.scene(table, ctx)
            fight_verbs.init(scene, [who], value)
            return scene.table, [event]
        if field == "hp":
            ctx.require(value <= who.max_hp, f"{who.name} has at most {who.max_hp} hit points.")
            who = who.but(max_hp=max(who.max_hp, value))
        who = who.but(**{field: value})
        if who.hp > who.max_hp and "hp" not in ctx.typed:
            ctx.remark(f"{who.name}'s hit points fall to that maximum, from {who.hp}.")
        return table.put(who.but(hp=min(who.hp, who.max_hp))), [event]

    def rename(
        self, table: GameTable, who: GameCombatant, name: str, ctx: Context[GameContent]
    ) -> Outcome[GameTable]:
        scene = self.scene(table, ctx)
        scene.put(with_free_label(scene, who.but(name=name, kind=name, unnumbered=False)))
        return scene.table, [Renamed(who.name, name)]

    def facts(self, entry: Struct, content: GameContent) -> str:
        return effects.describe_mods(entry) if isinstance(entry, Condition) else ""

    def entry_faults(self, entry: Struct) -> dict[str, str]:
        if isinstance(entry, Condition) and entry.does and not self.plays_lasting_effects:
            return {"does": f"{self.title} does not play this field. Use mods."}
        if isinstance(entry, Condition) and entry.edges and not self.plays_edges:
            return {"edges": f"{self.title} does not play this field. Use mods."}
        return super().entry_faults(entry)

    def character_faults(self, who: GameCombatant, content: GameContent) -> dict[str, str]:
        return transfer.faults(who)

    def portable(self, table: GameTable, who: GameCombatant) -> GameCombatant:
        return transfer.portable(table, who)

    def adopt(
        self, table: GameTable, ctx: Context[GameContent], who: GameCombatant, clock: int
    ) -> Outcome[GameTable]:
        scene = self.scene(table, ctx)
        transfer.adopt(scene, who, clock)
        return scene.outcome

    def printed(
        self, table: GameTable, ctx: Context[GameContent], who: GameCombatant
    ) -> Iterable[PrintedLine]:
        return transfer.printed(self.scene(table, ctx), who)

    def for_players(self, table: GameTable, past: Past) -> Iterator[tuple[Entry, list[str]]]:
        return players_log.entries(table, past)

    def state(self, table: GameTable, ctx: Context[GameContent], for_players: bool) -> GmView | PlayerView:
        scene = self.scene(table, ctx)
        if ctx.seat:
            from engine.tracker.knowledge.view import board_of

            return board_of(scene, ctx.seat)
        return players.view(scene) if for_players else report.gm_view(scene)

    def describe(self, table: GameTable, ctx: Context[GameContent], for_players: bool) -> str:
        return report.in_words(self.state(table, ctx, for_players))

    def summary(self, table: GameTable) -> str:
        # Python's types cannot say that a game's table holds that game's characters.
        characters = cast("list[GameCombatant]", table.roster())
        return report.summary(table, down={who.id for who in characters if self.health.is_down(who)})
