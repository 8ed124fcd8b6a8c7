"""A game played at the GM's table. The defaults are the tracker with no rules added."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic

from engine.core.check import Throw
from engine.core.commands.kinds import Whole, YesNo
from engine.core.commands.verb import Argument, Hint
from engine.core.context import Context
from engine.core.events import Event, Overruled, Renamed
from engine.core.game import Game
from engine.core.history import Entry
from engine.core.text import hyphenated
from engine.dice.expression import parse
from engine.tracker.arguments import SIDE
from engine.tracker.events import Happened, TableNote
from engine.tracker.fight import encounters, turns
from engine.tracker.fight import verbs as fight
from engine.tracker.roster import belongings, bestiary, health, notes, real_dice
from engine.tracker.roster import transfer as travel
from engine.tracker.roster import verbs as roster
from engine.tracker.roster.naming import labelled
from engine.tracker.scene import Done, Scene
from engine.tracker.state import AnyTable, C, Combatant, Condition, Effect, Item, Monster
from engine.tracker.tactics import Tactics
from engine.tracker.time import effects
from engine.tracker.time import verbs as timing
from engine.tracker.time.clock import Due
from engine.tracker.views import players, report
from engine.tracker.views.sheet import SheetLine

VERBS = [
    one
    for module in (roster, real_dice, fight, health, effects, timing, belongings, notes, encounters, bestiary)
    for one in module.verb.declared
]
EVENTS = (Happened, TableNote)
SETTABLE = (
    Argument("max_hp", Whole(1), "Maximum hit points"),
    Argument("hp", Whole(0), "Hit points"),
    Argument("temp_hp", Whole(0), "Temporary hit points"),
    Argument("init", Whole(), "Initiative"),
    Argument("side", SIDE, "Side"),
)
OPTIONS = (
    Argument("initiative_each_round", YesNo(), "New initiative each round"),
    Argument("real_dice_for_time", YesNo(), "Ask for the dice of passing time"),
)


class Tracker(Game[AnyTable], Generic[C]):
    character_noun = "character"
    import_verbs: Sequence[str] = ("add",)
    happening: type[Happened]
    """The event with this game's own phrases."""
    delay_moves = True
    """Whether one who delayed stays in the order where they then act."""

    @abstractmethod
    def combatant(self, scene: Scene[C], plain: Combatant, monster: Any) -> C:
        """This game's character, from what the tracker has settled and a bestiary entry."""

    @abstractmethod
    def as_monster(self, table: AnyTable, who: C) -> Any: ...

    @abstractmethod
    def roll_initiative(self, scene: Scene[C], who: Sequence[Combatant]) -> None: ...

    @abstractmethod
    def fields(self, table: AnyTable, who: C) -> dict[str, Any]:
        """This game's part of a character in `show`."""

    @abstractmethod
    def card(self, table: AnyTable, ctx: Context, who: C) -> list[str]:
        """The few lines that matter most in play."""

    @abstractmethod
    def sheet(self, table: AnyTable, ctx: Context, who: C) -> list[SheetLine]: ...

    def open_fields(self, table: AnyTable, who: C) -> dict[str, Any]:
        """What players may know of a party member, beyond hit points."""
        return {
            "counters": {one.name: one.count for _, one in sorted(who.counters.items())},
            "items": [{"name": one.name, "count": one.count} for _, one in sorted(who.items.items())],
        }

    def facts(self, entry: Any, content: Any) -> str:
        return effects.mods_of(entry) if isinstance(entry, Condition) else ""

    def improvise(self, name: str) -> Any:
        return self.monster_type(name=name)

    def overridden(self, monster: Any, values: dict[str, Any], ctx: Context) -> Any:
        return monster.but(**values)

    def can_act(self, who: C) -> bool:
        return who.hp > 0

    def hurt(self, scene: Scene[C], who: C, roll: Throw) -> None:
        health.lose(scene, who, roll, roll.total)

    def heal(self, scene: Scene[C], who: C, roll: Throw) -> None:
        health.regain(scene, who, roll)

    def pulse(self, scene: Scene[C], who: C, effect: Effect) -> None:
        assert effect.pulse
        roll = scene.throw(who, effect.name, parse(effect.pulse.amount))
        (self.heal if effect.pulse.heals else self.hurt)(scene, who, roll)

    def ending(self, effect: Effect) -> str:
        """What happens when its time is up, for the list of what is due."""
        return "ends"

    def fell(self, scene: Scene[C], who: C) -> None:
        scene.say("defeated", who)

    def down(self, who: C) -> bool:
        return not who.hp

    def past_harm(self, who: C) -> bool:
        """Whether more damage would change nothing."""
        return not who.hp

    def health(self, who: C) -> str:
        return health.in_words(who)

    def flags(self, table: AnyTable, who: C) -> list[str]:
        """A word or two for their row, on how they are."""
        return ["down"] * self.down(who)

    def hints(self, table: AnyTable, ctx: Context) -> list[Hint]:
        return []

    def expire(self, scene: Scene[C], who: C, effect: Effect, quiet_until: int) -> None:
        effects.take_off(scene, who, effect)

    def timeless(self, who: Combatant, effect: Effect) -> bool:
        """Whether time stands still for this effect."""
        return False

    def dues(self, scene: Scene[C]) -> Iterable[Due]:
        return ()

    def effect_ended(self, scene: Scene[C], who: C, effect: Effect) -> None: ...

    def fight_began(self, scene: Scene[C]) -> None: ...

    def round_ended(self, scene: Scene[C]) -> None: ...

    def round_began(self, scene: Scene[C]) -> None:
        if "initiative-each-round" in scene.table.options:
            self.roll_initiative(scene, scene.table.present())

    def fight_ended(self, scene: Scene[C]) -> None: ...

    def fall_asleep(self, scene: Scene[C]) -> None: ...

    def wake(self, scene: Scene[C]) -> None: ...

    def wares(self, ctx: Context) -> Iterable[str]:
        """The names that `give` suggests."""
        return ()

    def give(self, scene: Scene[C], who: Combatant, name: str, count: int, stow: bool) -> None:
        belongings.receive(scene, who, Item(name=name), count)
        scene.say("gets", who, thing=belongings.in_words(Item(name=name), count))
        if not stow and (item := scene[who].items.get(hyphenated(name))):
            self.equip(scene, who, item)

    def equip(self, scene: Scene[C], who: Combatant, item: Item) -> None:
        belongings.store(scene, who, item.but(stowed=False))

    @abstractmethod
    def tactics(self, table: AnyTable, ctx: Context) -> Tactics[C]:
        """How those at this table would fight, for a forecast."""

    def resettled(self, who: C, key: str, shift: int, clock: int) -> C:
        """With this game's own times moved by `shift`, to a table at `clock` where their id will be `key`."""
        return who

    def entry_faults(self, entry: Any) -> dict[str, str]:
        lifeless = isinstance(entry, Monster) and isinstance(hp := parse(str(entry.hp)), int) and hp < 1
        return {"hp": "It must be at least 1."} if lifeless else {}

    def character_faults(self, who: C, content: Any) -> dict[str, str]:
        return travel.faults(who)

    def portable(self, table: AnyTable, who: C) -> C:
        return travel.portable(table, who)

    def adopt(self, table: AnyTable, ctx: Context, who: C, clock: int) -> Done:
        return travel.adopt(table, ctx, who, clock)

    def printed(self, table: AnyTable, ctx: Context, who: C) -> Iterable[tuple[str, str, str, str]]:
        return travel.printed(table, ctx, who)

    def for_players(self, table: AnyTable, entry: Entry) -> list[str]:
        return players.lines_of(table, entry, players.unseen(table))

    def new_table(self, content: Any) -> AnyTable:
        return self.table_type()

    def take_up(self, table: AnyTable, content: Any) -> AnyTable:
        for who, effect in effects.everyones(table):
            key = hyphenated(effect.name)
            # One with marks is a game's own, and only shares the condition's name.
            if (
                (known := content.conditions.get(key))
                and (effect.listed or effect.about)
                and not effect.marks
            ):
                fresh = effect.but(about=known.about, mods=known.mods if effect.listed else effect.mods)
                table = table.put(
                    table.characters[who.id].but(effects=table.characters[who.id].effects | {key: fresh})
                )
        return table

    def settled(self, before: AnyTable, after: AnyTable, ctx: Context) -> Done:
        scene = Scene(after, ctx)
        turns.fill_vacancy(scene)
        return players.veiled(before, scene.table, ctx), scene.events

    def overrule(self, table: AnyTable, who: C, field: str, value: Any, ctx: Context) -> Done:
        event: Event = Overruled(who.name, field, str(getattr(who, field)), str(value))
        if field == "init":
            return fight.init(table, ctx, [who], value)[0], [event]
        if field == "hp":
            ctx.require(value <= who.max_hp, f"{who.name} has at most {who.max_hp} hit points.")
            who = who.but(max_hp=max(who.max_hp, value))
        who = who.but(**{field: value})
        return table.put(who.but(hp=min(who.hp, who.max_hp))), [event]

    def rename(self, table: AnyTable, who: C, name: str, ctx: Context) -> Done:
        scene = Scene(table, ctx)
        renamed = labelled(scene, who.but(name=name, kind=name, unnumbered=False))
        return scene.table.put(renamed), [Renamed(who.name, name)]

    def state(self, table: AnyTable, ctx: Context, for_players: bool) -> dict[str, Any]:
        return players.view(table, ctx) if for_players else report.everything(table, ctx)

    def describe(self, table: AnyTable, ctx: Context, for_players: bool) -> str:
        return report.in_words(self.state(table, ctx, for_players))

    def summary(self, table: AnyTable) -> str:
        return report.summary(table, self.down)
