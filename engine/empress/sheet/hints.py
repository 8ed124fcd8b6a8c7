"""The one thing that the GM most likely wants next, offered on a key."""

from engine.core.commands.offer import Offer
from engine.empress.checks import luck, rolls
from engine.empress.combat.initiative import by_sides, has_acted
from engine.empress.state import EmpressContext, EmpressTable
from engine.tracker.fight.order import standing
from engine.tracker.scene import Scene
from engine.words import percent


def hints(table: EmpressTable, ctx: EmpressContext) -> list[Offer]:
    return [*luck.hints(table, ctx), *_aid(table, ctx), *_order(table)]


def _aid(table: EmpressTable, ctx: EmpressContext) -> list[Offer]:
    found, scene = [], Scene(table, ctx)
    for patient in (one for one in table.present("party") if one.crises and one.status == "critical"):
        free = [one for one in table.present("party") if one.able and one.aided_at != table.clock]
        free = [one for one in free if not table.fight or (one is table.actor and not has_acted(table, one))]
        chances = {one.name: rolls.skill_check(scene, one, "medicine").chance for one in free}
        if chances:
            name = max(chances, key=chances.__getitem__)
            found.append(
                Offer(
                    f"{name} tries to stabilise {patient.name} ({percent(chances[name])})",
                    "stabilise",
                    {"who": name, "patient": patient.name},
                )
            )
    return found


def _order(table: EmpressTable) -> list[Offer]:
    if not table.fight:
        return []
    able = [one for one in table.present() if one.able]
    if (
        table.fight.round == 1
        and len(able) >= table.rules.large_fight
        and not by_sides(table)
        and not any(has_acted(table, one) for one in able)
    ):
        return [
            Offer(
                f"Use simplified initiative, side by side, as {len(able)} are fighting",
                "order",
                {"way": "simplified"},
            )
        ]
    waiting = [one for one in able if standing(table, one) == "delaying"]
    if waiting and not any(standing(table, one) == "due" for one in able):
        return [
            Offer(f"{one.name} acts now, or the held action lapses with this round", "act", {"who": one.name})
            for one in waiting
        ]
    return []
