"""A table as text and as data, for `show`, the lobby and printed sheets."""

from engine.astral.content import STATS
from engine.astral.events import stats_in_words
from engine.astral.state import Duel, Ladder, Stance, Wizard
from engine.core.game import PrintedLine
from engine.words import counted


def summary(table: Ladder) -> str:
    """Say where play stands, in one line."""
    duels = table.duels
    if len(duels) > 1:
        return f"{len(duels)} duels under way"
    if duels:
        return duel_summary(duels[0])
    if not table.characters:
        return "No wizards yet"
    counts = f"{counted(len(table.characters), 'wizard')}, {counted(table.duels_fought, 'duel')} fought"
    if not table.duels_fought:
        return counts
    return f"{counts}; {table.by_rank()[0].name} leads"


def duel_summary(duel: Duel) -> str:
    if duel.has_begun:
        return f"{duel.title}, turn {duel.turn}: {duel.mover.name} to move"
    return f"{duel.title}: {duel.mover.name} to {duel.awaits}"


def describe(table: Ladder) -> str:
    lines = [summary(table)]
    if not table.rules.feint_chains:
        lines.append("Feints do not chain at this table.")
    if table.rules.riposte:
        lines.append("This table plays Riposte.")
    for duel in table.duels:
        if len(table.duels) > 1:
            lines.append(duel_summary(duel))
        for duelist in duel.duelists:
            stats = stats_in_words(duelist.stats) or "nothing announced"
            details = ", ".join([stats, *duelist.stance.bonuses])
            lines.append(f"  {duelist.name}: {details}")
    for place, wizard in enumerate(table.by_rank(), 1):
        lines.append(
            f"{place}. {wizard.name}: Rank {wizard.rank}, peak {wizard.peak}, "
            f"{wizard.magic} Magic Points, {wizard.wins} won, {wizard.draws} drawn, {wizard.losses} lost"
        )
    return "\n".join(lines)


def state(table: Ladder) -> dict[str, object]:
    """Return the table as data fit for JSON."""
    fields: dict[str, object] = {
        "clock": 0,
        "round": 0,
        "turn": None,
        "order": [],
        "characters": [_wizard_state(table, wizard) for wizard in table.roster()],
        "duel": None,
        "duels": [_running_state(duel) for duel in table.duels],
    }
    duel = table.duel
    if duel:
        fields["duel"] = _duel_state(duel)
    if duel and duel.has_begun:
        fields["round"] = (duel.turn + 1) // 2
        fields["turn"] = duel.mover.name
        fields["order"] = [duelist.name for duelist in duel.order]
    return fields


def _duel_state(duel: Duel) -> dict[str, object]:
    return {
        "challenger": duel.challenger.name,
        "rival": duel.rival.name,
        "ranked": duel.ranked,
        "coached": duel.coached,
        "date": duel.day.isoformat(),
        "awaits": duel.awaits,
        **({"equal_points": duel.points} if duel.points else {}),
    }


def _running_state(duel: Duel) -> dict[str, object]:
    return _duel_state(duel) | {
        "apart": duel.apart,
        "turn": duel.turn,
        "mover": duel.mover.name,
        "proposal": duel.proposal.what if duel.proposal else None,
        "move_seconds": duel.clock,
        "due": duel.due,
    }


def _wizard_state(table: Ladder, wizard: Wizard) -> dict[str, object]:
    duel = table.duel_of(wizard.id)
    duelist = duel.duelist(wizard.id) if duel else None
    stance = duelist.stance if duelist else Stance()
    return {
        "name": wizard.name,
        "rank": wizard.rank,
        "peak": wizard.peak,
        "magic": wizard.magic,
        "wins": wizard.wins,
        "draws": wizard.draws,
        "losses": wizard.losses,
        **{stat: stance.stats[stat] for stat in STATS if stat in stance.stats},
        "feint": stance.feint,
        "dodge": stance.dodge,
        "effects": [],
        "computer": wizard.computer.name if wizard.computer else None,
    }


def printed_sheet(who: Wizard) -> list[PrintedLine]:
    sections = {
        "Standing": {"Rank": who.rank, "Peak": who.peak, "Magic Points": who.magic},
        "Ranked duels": {"Won": who.wins, "Drawn": who.draws, "Lost": who.losses},
    }
    if who.last_build:
        sections["Last build"] = {stat.title(): who.last_build[stat] for stat in STATS}
    return [
        PrintedLine(section, label, str(value))
        for section, values in sections.items()
        for label, value in values.items()
    ]
