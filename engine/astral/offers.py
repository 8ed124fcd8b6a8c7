"""What can be done now at a table, as commands that are filled in as far as the rules fix them."""

from dataclasses import replace

from engine.astral.content import STATS, Rules, Stat
from engine.astral.duel.actions import ROLLED, why_barred
from engine.astral.ladder.club import next_pair
from engine.astral.state import Duel, Ladder, Stats, Wizard
from engine.core.commands.grammar import spell_value
from engine.core.commands.offer import Offer

FLEE = Offer("Flee", "flee")
DRAW = Offer("Agree to a draw", "draw")
DECLINE = Offer("Call off the challenge", "decline")


def offers(table: Ladder) -> list[Offer]:
    """List the legal commands that carry play on, the likeliest first."""
    duel = table.duel
    if duel is None:
        return _between_duels(table)
    if duel.awaits == "accept":
        return [Offer("Accept the challenge", "accept", asks=STATS), DECLINE]
    if duel.awaits == "commit":
        unannounced = tuple(stat for stat in STATS if stat not in duel.challenger.build)
        return [Offer("Commit the last two Stats", "commit", asks=unannounced), DECLINE]
    return _moves(table, duel)


def _between_duels(table: Ladder) -> list[Offer]:
    new_wizard = Offer("New wizard", "wizard", asks=("name",))
    if len(table.characters) < 2:
        return [new_wizard]
    pair = next_pair(table) if table.club else None
    if pair is None:
        return [Offer("Challenge to a duel", "challenge", asks=("who", "rival", *STATS)), new_wizard]
    who, rival = pair
    title = f"{who.name} challenges {rival.name}"
    return [Offer(title, "challenge", {"who": who.name, "rival": rival.name}, asks=STATS), new_wizard]


def _moves(table: Ladder, duel: Duel) -> list[Offer]:
    legal = [action for action in ROLLED if not why_barred(action, duel.mover.stats, table.rules)]
    rolled = [Offer(action.title(), action) for action in legal]
    return [*rolled, Offer("Transform", "transform", asks=("from_", "to", "points")), FLEE, DRAW]


def transform_offer(source: Stat, target: Stat, points: int) -> Offer:
    return Offer("Transform", "transform", {"from_": source, "to": target, "points": points})


def announcement(table: Ladder, who: Wizard, other: Wizard, build: Stats, ranked: bool = True) -> Offer:
    """Fill in the next step of a challenge, in which `who` announces what is still open of `build`."""
    duel = table.duel
    if duel is None:
        return _challenge(who, other, build, ranked)
    step = offers(table)[0]
    stats = {str(stat): points for stat, points in build.items() if stat in step.asks}
    return Offer(step.title, step.verb, stats)


def at_equal_points(challenge: Offer) -> Offer:
    return replace(challenge, typed=f"{challenge.typed} equal=yes")


def as_coached(step: Offer) -> Offer:
    return replace(step, typed=f"{step.typed} coached=yes".strip())


def _challenge(who: Wizard, rival: Wizard, build: Stats, ranked: bool) -> Offer:
    # Undo quotes the command. It names the Stats in the rulebook's order, which is not the verb's.
    options = [f"{stat}={build[stat]}" for stat in STATS if stat in build]
    if not ranked:
        options.append(f"ranked={spell_value(ranked)}")
    given = {"who": who.name, "rival": rival.name}
    return Offer("Challenge to a duel", "challenge", given, typed=" ".join(options))


def variant_offers(rules: Rules) -> list[Offer]:
    """Offer each set of rules that the table does not play now."""

    def offer(title: str, note: str, chains: bool = True, riposte: bool = False) -> Offer:
        changes = {}
        if chains != rules.feint_chains:
            changes["feint_chains"] = chains
        if riposte != rules.riposte:
            changes["riposte"] = riposte
        return Offer(title, "option", dict(changes), note=note)

    offers = {
        "": offer("The printed game", "Attack and Feint decide most duels"),
        "Riposte": offer("Riposte", "Confuse and Dodge leave a Feint bonus too", riposte=True),
        "No Feint chains": offer("No Feint chains", "a Feint's bonus is never doubled again", chains=False),
    }
    return [offer for variant, offer in offers.items() if variant != rules.variant]
