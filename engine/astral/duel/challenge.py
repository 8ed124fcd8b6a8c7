"""The challenge, in its three steps."""

from datetime import date as Date
from typing import Annotated

from engine.astral.apart.clock import Allowance
from engine.astral.apart.naming import DuelVerbs, in_own_duel, marks_of, on_own_turn
from engine.astral.content import STATS
from engine.astral.duel.actions import head_start
from engine.astral.duel.builds import build_fault
from engine.astral.events import Accepted, CalledOff, Challenged, DuelBegan
from engine.astral.state import AstralContext, Duel, Duelist, Ladder, Stance, Stats, Wizard, equal_points
from engine.core.commands.kinds import Day, Someone, Whole, YesNo
from engine.core.commands.power import Power
from engine.core.commands.verb import Outcome, Verbs
from engine.refusal import Illegal, Malformed

opening_verb = Verbs()
verb = DuelVerbs()

POINTS = Whole(0)
Technique = Annotated[int, POINTS, "Technique"]
Armor = Annotated[int | None, POINTS, "Armor"]
PowerPoints = Annotated[int | None, POINTS, "Power"]
Quickness = Annotated[int | None, POINTS, "Quickness"]
Coached = Annotated[bool, YesNo(), "The engine suggested the build"]


def _given_stats(armor: int | None, power: int | None, technique: int | None, quickness: int | None) -> Stats:
    points = (armor, power, technique, quickness)
    return {stat: given for stat, given in zip(STATS, points, strict=True) if given is not None}


def _checked_duelist(table: Ladder, ctx: AstralContext, wizard: Wizard, build: Stats) -> Duelist:
    fault = build_fault(build, wizard.magic, table.rules)
    ctx.require(not fault, f"{wizard.name}'s build: {fault}")
    if not any(build.values()):
        raise Illegal(f"{wizard.name} needs at least one point to duel with.")
    return Duelist(wizard.id, wizard.name, wizard.rank, wizard.peak, build, Stance(build))


def _open_challenge(table: Ladder) -> Duel:
    if table.duel is None:
        raise table.no_duel("Nobody has been challenged. Start with challenge.")
    if table.duel.has_begun:
        raise Illegal("The duel has begun. It ends with a wipe-out, flee or draw.")
    return table.duel


def _check_pair(table: Ladder, who: Wizard, rival: Wizard, apart: bool) -> None:
    if table.duel and not apart:
        refusal = f"A table has one duel at a time, and {table.duel.title} is not over."
        if not (table.duel_of(who.id) or table.duel_of(rival.id)):
            refusal += " With apart=yes, this one runs beside it."
        raise Illegal(refusal)
    for wizard in (who, rival):
        if duel := table.duel_of(wizard.id):
            raise Illegal(f"A wizard has one duel at a time, and {duel.title} is not over.")
    if who.id == rival.id:
        raise Illegal(f"A duel takes two wizards: {who.name} cannot be both.")


@opening_verb(
    "Challenge to a duel",
    rule="A1, A4, A6",
    seats=Power("who", options=(*STATS, "ranked", "clock", "apart", "equal")),
)
def challenge(
    table: Ladder,
    ctx: AstralContext,
    who: Annotated[Wizard, Someone(), "Challenger"],
    rival: Annotated[Wizard, Someone(), "Rival"],
    *,
    technique: Technique,
    armor: Armor = None,
    power: PowerPoints = None,
    quickness: Quickness = None,
    ranked: Annotated[bool, YesNo(), "Ranked"] = True,
    date: Annotated[Date | None, Day(), "Date, if not today"] = None,
    clock: Annotated[int | None, Allowance(), "Time for a move"] = None,
    apart: Annotated[bool, YesNo(), "Beside the table's own duel"] = False,
    equal: Annotated[bool, YesNo(), "Equal points"] = False,
    coached: Coached = False,
) -> Outcome[Ladder]:
    """Start a duel by announcing the challenger's Technique and one other Stat. With apart=yes it runs
    alongside other duels, and later commands pick it with duel=. With equal=yes, a house rule, both wizards
    get the weaker one's Magic Points.
    """
    if ctx.seat:
        apart = apart or table.duel is not None
    _check_pair(table, who, rival, apart)
    stats = _given_stats(armor, power, technique, quickness)
    if len(stats) != 2:
        raise Malformed("Announce technique= and exactly one of armor=, power= and quickness=.")
    points = equal_points(who, rival) if equal else 0
    challenger = _checked_duelist(table, ctx, who.but(magic=points or who.magic), stats)
    waiting = Duelist(rival.id, rival.name, rival.rank, rival.peak)
    duel = Duel(challenger, waiting, date or ctx.today, ctx.past.next_number, ranked, coached=coached)
    duel = duel.but(apart=apart, points=points, clock=table.clock if clock is None else clock)
    if apart or table.seats:
        duel = duel.but(serial=table.duels_fought + 1)
    challenged = Challenged(who.name, rival.name, stats, ranked, duel.clock, points)
    return table.with_duel(duel), [challenged, *marks_of(duel)]


@verb("Accept the challenge", rule="A1, A2", seats=on_own_turn(*STATS))
def accept(
    table: Ladder,
    ctx: AstralContext,
    *,
    armor: Armor,
    power: PowerPoints,
    technique: Technique,
    quickness: Quickness,
    coached: Coached = False,
) -> Outcome[Ladder]:
    """The rival announces all four Stats, which must use every Magic Point."""
    duel = _open_challenge(table)
    if duel.awaits != "accept":
        raise Illegal(f"{duel.rival.name} has accepted already; {duel.challenger.name} has yet to commit.")
    build = _given_stats(armor, power, technique, quickness)
    rival = _checked_duelist(table, ctx, duel.fielded(table.characters[duel.rival.id]), build)
    duel = duel.put(rival).but(coached=duel.coached or coached)
    return table.but(duel=duel), [Accepted(rival.name, rival.build)]


@verb("Commit the last two Stats", rule="A2, A7", seats=on_own_turn("armor", "power", "quickness"))
def commit(
    table: Ladder,
    ctx: AstralContext,
    *,
    armor: Armor = None,
    power: PowerPoints = None,
    quickness: Quickness = None,
    coached: Coached = False,
) -> Outcome[Ladder]:
    """The challenger announces the last two Stats, and the duel begins."""
    duel = _open_challenge(table)
    if duel.awaits != "commit":
        raise Illegal(f"{duel.rival.name} must accept first.")
    announced = duel.challenger.build
    stats = _given_stats(armor, power, None, quickness)
    wanted = [stat for stat in STATS if stat not in announced]
    if list(stats) != wanted:
        raise Malformed(f"Give {wanted[0]}= and {wanted[1]}=; the other two are announced and binding.")

    who = table.characters[duel.challenger.id]
    rival = table.characters[duel.rival.id]
    challenger = _checked_duelist(table, ctx, duel.fielded(who), announced | stats)
    opening = challenger.stance.but(feint=head_start(table.rules))
    # The stakes are set by the Ranks at this moment, which may have changed since the challenge.
    duel = duel.but(
        challenger=challenger.but(stance=opening),
        rival=duel.rival.but(rank=rival.rank, peak=rival.peak),
        turn=1,
        coached=duel.coached or coached,
    )

    second_announced = next(stat for stat in announced if stat != "technique")
    who = who.but(last_build=duel.challenger.build, last_announced=second_announced)
    rival = rival.but(last_build=duel.rival.build)
    return table.put(who, rival).but(duel=duel), [DuelBegan(duel)]


@verb("Call off the challenge", rule="A5", seats=in_own_duel())
def decline(table: Ladder, ctx: AstralContext) -> Outcome[Ladder]:
    """Decline or withdraw a challenge. It costs nothing until all eight Stats are set."""
    duel = _open_challenge(table)
    return table.but(duel=None), [CalledOff(duel.challenger.name, duel.rival.name)]
