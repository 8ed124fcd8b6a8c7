"""What the GM most likely wants next, offered on a key."""

from collections.abc import Iterator

from engine.core.commands.offer import Offer
from engine.empress.checks import duties, luck, rolls
from engine.empress.combat.initiative import by_sides, has_acted
from engine.empress.health import sightings
from engine.empress.state import Adventurer, EmpressScene, EmpressTable
from engine.tracker.fight.order import turn_status
from engine.words import listed, whole_percent


def hints(scene: EmpressScene) -> list[Offer]:
    fresh_luck, waiting_luck = luck.hints(scene.table, scene.ctx)
    return [
        *fresh_luck,
        *first_aid_hints(scene),
        *_next_round_hints(scene),
        *sightings.hints(scene),
        *waiting_luck,
        *_initiative_hints(scene.table),
        *_dropped_weapon_hints(scene.table),
        *duties.hints(scene.table),
    ]


def first_aid_hints(scene: EmpressScene, with_chance: bool = True) -> Iterator[Offer]:
    """Offer the best free medic for each party member who is dying."""
    party = scene.table.present("party")
    for patient in party:
        if patient.status != "critical":
            continue
        medics = [who for who in party if _is_free_to_aid(scene, who)]
        if not medics:
            return
        chances = {medic.name: rolls.skill_check(scene, medic, "medicine").chance for medic in medics}
        best = max(chances, key=lambda name: chances[name])
        title = f"{best} tries to stabilise {patient.name}"
        if with_chance:
            title += f" ({whole_percent(chances[best])})"
        yield Offer(title, "stabilise", {"who": best, "patient": patient.name})


def _next_round_hints(scene: EmpressScene) -> Iterator[Offer]:
    """Outside a fight, offer the round that must pass before anyone can try Medicine again."""
    party = scene.table.present("party")
    dying = [who.name for who in party if who.status == "critical"]
    if scene.table.fight or not dying or any(_is_free_to_aid(scene, who) for who in party):
        return
    yield Offer(f"One round passes, with a Luck test for {listed(dying)}", "wait", {"time": "1r"})


def _is_free_to_aid(scene: EmpressScene, who: Adventurer) -> bool:
    table = scene.table
    is_helpless = any(condition in who.effects for condition in table.rules.helpless)
    if is_helpless or not scene.game.fight.can_act(who) or who.aided_at == table.clock:
        return False
    if table.fight:
        return who is table.actor and not has_acted(table, who)
    return True


def _dropped_weapon_hints(table: EmpressTable) -> Iterator[Offer]:
    """Offer the disarmed their weapon back: on their own turn, or to the party once the fight is over."""
    candidates = [table.actor] if table.actor else table.present("party")
    for who in candidates:
        if who.able and "disarmed" in who.effects:
            yield Offer(f"{who.name} picks up their weapon", "cure", {"who": who.name, "name": "disarmed"})


def _initiative_hints(table: EmpressTable) -> Iterator[Offer]:
    """Offer a simpler order as a large fight begins, or the held actions as a round runs out."""
    if not table.fight:
        return
    fighters = [who for who in table.fighters() if who.able]
    is_large = len(fighters) >= table.rules.large_fight
    just_begun = table.fight.round == 1 and not any(has_acted(table, who) for who in fighters)
    if is_large and just_begun and not by_sides(table):
        title = f"Use simplified initiative, side by side, as {len(fighters)} are fighting"
        yield Offer(title, "order", {"way": "simplified"})
        return

    delaying = [who for who in fighters if turn_status(table, who) == "delaying"]
    if delaying and not any(turn_status(table, who) == "due" for who in fighters):
        for who in delaying:
            title = f"{who.name} acts now, or the held action lapses with this round"
            yield Offer(title, "act", {"who": who.name})
