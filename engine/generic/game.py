"""The GM's table for any system."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import asdict

from engine.core.check import Term, Throw, total
from engine.core.commands.kinds import YesNo
from engine.core.commands.verb import Argument
from engine.core.context import Context
from engine.generic import rolls
from engine.generic.state import Creature, GenericContent, GenericTable, Opponent, Rolled
from engine.generic.tactics import PlainTactics
from engine.tracker.fight.initiative import set_initiative
from engine.tracker.game import EVENTS, OPTIONS, SETTABLE, VERBS, Tracker
from engine.tracker.roster import belongings
from engine.tracker.roster.bestiary import IMPROVISED
from engine.tracker.scene import Scene
from engine.tracker.state import AnyTable, Combatant, Target
from engine.tracker.views import sheet
from engine.tracker.views.chances import hits
from engine.tracker.views.sheet import SheetLine

_NUMBERS = [argument.name for argument in IMPROVISED]


class Generic(Tracker[Creature]):
    id = "generic"
    title = "GM's table"
    table_type = GenericTable
    content_type = GenericContent
    monster_type = Opponent
    happening = Rolled
    events = (*EVENTS, Rolled)
    own_verbs = [*VERBS, *rolls.verb.declared]
    settable = (*SETTABLE, *IMPROVISED)
    options = (
        *OPTIONS,
        Argument("group_initiative", YesNo(), "Copies of a monster share one initiative roll"),
    )

    def combatant(self, scene: Scene[Creature], plain: Combatant, monster: Opponent) -> Creature:
        numbers: dict[str, Any] = {key: getattr(monster, key) for key in _NUMBERS} | {
            "damage": str(monster.damage)
        }
        return Creature(**asdict(plain), **numbers)

    def as_monster(self, table: AnyTable, who: Creature) -> Opponent:
        return Opponent(name=who.kind, hp=who.max_hp, **{key: getattr(who, key) for key in _NUMBERS})

    def facts(self, entry: Any, content: Any) -> str:
        if not isinstance(entry, Opponent):
            return super().facts(entry, content)
        times = f" x{entry.attacks}" * (entry.attacks != 1)
        return f"{entry.hp} hp, defense {entry.defense}, {entry.attack:+}{times} for {entry.damage}"

    def roll_initiative(self, scene: Scene[Creature], who: Sequence[Combatant]) -> None:
        shared: dict[str, Throw] = {}
        for one in map(scene.__getitem__, who):
            group = one.kind if "group-initiative" in scene.table.options else one.id
            if group not in shared:
                terms = rolls.terms(one, Term("bonus", one.init_bonus), "initiative")
                shared[group] = scene.throw(one, "initiative", rolls.D20, terms)
            set_initiative(scene, one, shared[group])

    def tactics(self, table: AnyTable, ctx: Context) -> PlainTactics:
        return PlainTactics(table, ctx)

    def fields(self, table: AnyTable, who: Creature) -> dict[str, Any]:
        return {key: getattr(who, key) for key in _NUMBERS} | {"defense": rolls.defense(who)}

    def card(self, table: AnyTable, ctx: Context, who: Creature) -> list[str]:
        def modified(base: int, *targets: Target) -> int:
            return base + total(who.modifiers(*targets))

        times = f" x{who.attacks}" if who.attacks != 1 else ""
        lines = [
            f"Defense {rolls.defense(who)}  Save {modified(who.save, 'rolls', 'save'):+}",
            f"Attack {modified(who.attack, 'rolls', 'attack'):+}{times}, {who.damage}",
        ]
        scene = Scene(table, ctx)
        return lines + hits(scene, who, partial(rolls.attack_check, scene, who))

    def sheet(self, table: AnyTable, ctx: Context, who: Creature) -> list[SheetLine]:
        def number(label: str, field: str, *targets: Target) -> SheetLine:
            base, terms = getattr(who, field), who.modifiers(*targets)
            value = base + total(terms)
            about = "\n".join(
                [f"{base:>4}  their own", *(f"{term.value:>+4}  {term.name}" for term in terms)]
            )
            return SheetLine(
                "Numbers",
                label,
                str(value) if field == "defense" else f"{value:+}",
                about,
                (sheet.setting(who, field),),
            )

        extra = "".join(f" {term}" for term in who.modifiers("damage"))
        return [
            *sheet.health_lines(table, who),
            number("Initiative bonus", "init_bonus", "initiative"),
            number("Defense", "defense", "defense"),
            number("Attack", "attack", "rolls", "attack"),
            SheetLine("Numbers", "Damage", who.damage, who.damage + extra, (sheet.setting(who, "damage"),)),
            SheetLine("Numbers", "Attacks a turn", str(who.attacks), "", (sheet.setting(who, "attacks"),)),
            number("Save", "save", "rolls", "save"),
            *sheet.effect_lines(table, who),
            *(sheet.thing_line(who, thing) for thing in belongings.things_of(who)),
            *sheet.closing_lines(table, who),
        ]


GAME = Generic()
