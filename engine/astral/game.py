"""Astral Warriors, as the core sees it."""

from collections.abc import Iterable
from typing import Any

from engine.astral import solo
from engine.astral.content import STATS, AstralContent, Preset, Rival, Temper
from engine.astral.duel import challenge, turns
from engine.astral.events import EVENTS, spelled
from engine.astral.ladder import chronicle, club, overrule, wizards
from engine.astral.state import AstralContext, Ladder, Wizard
from engine.core.commands.verb import Outcome
from engine.core.events import Renamed
from engine.core.game import Game, PrintedLine
from engine.words import counted


class Astral(Game[Ladder, Wizard, AstralContent]):
    id = "astral"
    title = "Astral Warriors"
    character_noun = "wizard"
    table_type = Ladder
    content_type = AstralContent
    events = EVENTS
    own_verbs = [
        one for module in (wizards, challenge, turns, club, solo, chronicle) for one in module.verb.declared
    ]
    import_verbs = ("wizard",)
    settable = overrule.SETTABLE

    def new_table(self, content: AstralContent) -> Ladder:
        return Ladder(rules=content.rules)

    def with_content(self, table: Ladder, content: AstralContent) -> Ladder:
        return table.but(rules=content.rules)

    def overrule(
        self, table: Ladder, who: Wizard, field: str, value: int, ctx: AstralContext
    ) -> Outcome[Ladder]:
        return overrule.overrule(table, who, field, value)

    def rename(self, table: Ladder, who: Wizard, name: str, ctx: AstralContext) -> Outcome[Ladder]:
        if table.duel and (duelist := table.duel.duelist(who.id)):
            table = table.but(duel=table.duel.put(duelist.but(name=name)))
        return table.put(who.but(name=name)), [Renamed(who.name, name)]

    def entry_faults(self, entry: Any) -> dict[str, str]:
        if isinstance(entry, Preset) and entry.announces == "technique":
            return _share_faults(entry) | {"announces": "It is a Stat other than Technique."}
        return _share_faults(entry) if isinstance(entry, Preset | Temper | Rival) else {}

    def character_faults(self, who: Wizard, content: Any) -> dict[str, str]:
        faults = {
            "peak": "It cannot be under the Rank." * (who.peak < who.rank),
            "rank": "It is at least 1." * (who.rank < 1),
        }
        whole = who.last_build.keys() == set(STATS) and min(who.last_build.values()) >= 0
        faults["last_build"] = "It takes all four Stats." * (bool(who.last_build) and not whole)
        faults["last_announced"] = "It is a Stat other than Technique." * (who.last_announced == "technique")
        faults["computer.shares"] = _share_faults(who.computer).get("shares", "") if who.computer else ""
        return {field: why for field, why in faults.items() if why}

    def portable(self, table: Ladder, who: Wizard) -> Wizard:
        return who.but(beaten={})

    def adopt(self, table: Ladder, ctx: AstralContext, who: Wizard, clock: int) -> Outcome[Ladder]:
        table, events = wizards.wizard(table, ctx, who.name, rank=who.rank, peak=who.peak, magic=who.magic)
        seated = table.roster()[-1]
        return table.put(who.but(id=seated.id, magic=seated.magic, beaten={})), events

    def printed(self, table: Ladder, ctx: AstralContext, who: Wizard) -> Iterable[PrintedLine]:
        standing = {"Rank": who.rank, "Peak": who.peak, "Magic Points": who.magic}
        record = {"Won": who.wins, "Drawn": who.draws, "Lost": who.losses}
        build = {stat.title(): who.last_build[stat] for stat in STATS if who.last_build}
        sections = {"Standing": standing, "Ranked duels": record, "Last build": build}
        return [
            PrintedLine(section, label, str(value))
            for section, values in sections.items()
            for label, value in values.items()
        ]

    def state(self, table: Ladder, ctx: AstralContext, for_players: bool) -> dict[str, Any]:
        # A Stat is stored only once it is announced, so the players may see everything.
        duel = table.duel
        live = duel if duel and duel.turn else None
        return {
            "clock": 0,
            "round": (live.turn + 1) // 2 if live else 0,
            "turn": live.mover.name if live else None,
            "order": [one.name for one in live.order] if live else [],
            "characters": [_fields(table, wizard) for wizard in table.roster()],
            "duel": duel
            and {
                "challenger": duel.challenger.name,
                "rival": duel.rival.name,
                "ranked": duel.ranked,
                "coached": duel.coached,
                "date": duel.day.isoformat(),
                "awaits": "move" if live else "commit" if duel.rival.build else "accept",
            },
        }

    def describe(self, table: Ladder, ctx: AstralContext, for_players: bool) -> str:
        lines = [self.summary(table)]
        for one in table.duel.duelists if table.duel else ():
            bonuses = {"Feint": one.stance.feint, "Dodge": one.stance.dodge}
            waiting = "".join(f", {name} +{bonus}" for name, bonus in bonuses.items() if bonus)
            lines.append(f"  {one.name}: {spelled(one.stats) or 'nothing announced'}{waiting}")
        for place, wizard in enumerate(table.by_rank(), 1):
            lines.append(
                f"{place}. {wizard.name}: Rank {wizard.rank}, peak {wizard.peak}, "
                f"{wizard.magic} Magic Points, {wizard.wins} won, {wizard.draws} drawn, {wizard.losses} lost"
            )
        return "\n".join(lines)

    def summary(self, table: Ladder) -> str:
        if duel := table.duel:
            pair = f"{duel.challenger.name} against {duel.rival.name}"
            if duel.turn:
                return f"{pair}, turn {duel.turn}: {duel.mover.name} to move"
            return f"{pair}: {duel.mover.name} to {'commit' if duel.rival.build else 'accept'}"
        if not table.characters:
            return "No wizards yet"
        counts = f"{counted(len(table.characters), 'wizard')}, {counted(table.duels_fought, 'duel')} fought"
        return f"{counts}; {table.by_rank()[0].name} leads" if table.duels_fought else counts


def _share_faults(entry: Preset | Temper | Rival) -> dict[str, str]:
    """The computer can do without any, and then works out a build of its own."""
    whole = entry.shares.keys() == set(STATS) or not (entry.shares or isinstance(entry, Preset))
    return {} if whole else {"shares": "It takes all four Stats."}


def _fields(table: Ladder, wizard: Wizard) -> dict[str, Any]:
    fields = {
        key: getattr(wizard, key) for key in ("name", "rank", "peak", "magic", "wins", "draws", "losses")
    }
    if duelist := table.duel and table.duel.duelist(wizard.id):
        fields |= {stat: duelist.stats[stat] for stat in STATS if stat in duelist.stats}
    stance = duelist.stance if duelist else None
    return fields | {
        "feint": stance.feint if stance else 0,
        "dodge": stance.dodge if stance else 0,
        "effects": [],
        "computer": wizard.computer and wizard.computer.name,
    }


GAME = Astral()
