"""What a seat's wizard can do now, and what waits on them."""

from msgspec.structs import replace

from engine.astral.content import STATS
from engine.astral.duel.actions import ROLLED, TRANSFORM_TARGETS, head_start, losses, most_movable
from engine.astral.duel.prospects import cost_of_losing, prospect
from engine.astral.events import FAVORS, RolledAction, stats_in_words, time_in_words
from engine.astral.ladder.club import next_pairs
from engine.astral.state import AstralContext, Duel, Duelist, Ladder, Wizard
from engine.astral.views.sharing import CHALLENGE, answer_action, challenge_actions
from engine.astral.views.stories import Story, story_of
from engine.core.seat_view import Action, Ask, Field, Target, chance_of
from engine.words import listed

MOVE = "Move"
DUEL = "Duel"
WIZARD = "Wizard"

NEW_WIZARD = Action("Make your wizard", "wizard", group=WIZARD, fields=(Field("name", "Name"),), urgent=True)

_CONSEQUENCES = {
    "draw": "No Rank would change.",
    "takeback": "The same move would get the same dice.",
    "coach": "You would both see its advice, and a ranked result would say so.",
}


def actions_of(who: Wizard, table: Ladder, ctx: AstralContext) -> list[Action]:
    duel = table.duel_of(who.id)
    if duel is None:
        return [*challenge_actions(who, table, ctx), _tradition(who, ctx)]
    is_mover = duel.mover.id == who.id
    if duel.has_begun:
        story = story_of(duel, table, ctx)
        actions = _moves(table.facing(duel), story) if is_mover else []
        actions += _requests(duel, is_mover, len(story.moves))
    else:
        actions = [answer_action(duel, table, ctx)] if is_mover else []
        title = "Withdraw the challenge" if who.id == duel.challenger.id else "Decline the challenge"
        actions.append(Action(title, "decline", group=CHALLENGE, note="It costs nothing"))
    return [_as_done_by(action, who) for action in actions]


def _as_done_by(action: Action, who: Wizard | Duelist) -> Action:
    args = action.args | {"duel": who.name}
    if action.verb == "propose":
        args["by"] = who.name
    return replace(action, args=args, who=who.name)


def _tradition(who: Wizard, ctx: AstralContext) -> Action:
    targets = [
        Target(tradition.name, {"tradition": tradition_id}, tradition.about)
        for tradition_id, tradition in ctx.content.traditions.known.items()
        if tradition_id != who.tradition
    ]
    note = "Your figure and your tale"
    return Action(
        "Choose a tradition", "tradition", {"who": who.name}, WIZARD, who.name, note, targets=tuple(targets)
    )


def _moves(table: Ladder, story: Story) -> list[Action]:
    duel = table.live_duel()
    if story.odds is None or story.odds[:2] != (duel, table.rules):
        story.odds = duel, table.rules, [_rolled(table, action) for action in ROLLED]
    _, _, rolled = story.odds
    cost = cost_of_losing(table, "fled")
    note = f"Rank {cost.before} → {cost.after}" if cost else "No Rank is at stake"
    # A novice gains Rank by losing, which looks like a mistake until the reasons are given.
    why = f": {listed(f'{term.value:+} {term.name}' for term in cost.reasons)}" if cost else ""
    flee = Action("Flee", "flee", group=MOVE, note=note, confirm=f"Flee, and lose the duel? {note}{why}.")
    return [*rolled, _transform(duel.mover), flee]


def _rolled(table: Ladder, action: RolledAction) -> Action:
    odds = prospect(table, action)
    if odds.barred:
        return Action(action.title(), action, group=MOVE, barred=odds.barred)
    chances = [chance_of(odds.check.chance, "to succeed")]
    if odds.wipes_out:
        chances.append(chance_of(odds.wipes_out, "to wipe out"))
    gain = round(odds.gain)
    if not odds.check.chance:
        note = "cannot succeed"
    elif action == "attack":
        note = f"about {gain} damage"
    elif action == "dodge" and table.rules.riposte:
        note = f"about +{gain} to defend and next turn"
    elif action == "dodge":
        note = f"about +{gain} to defend"
    elif action == "feint":
        note = f"about +{gain} next turn"
    else:
        stats = table.live_duel().foe.stats
        left = stats["technique"] - losses(action, 1, stats, table.rules).get("technique", 0)
        note = f"their Technique {stats['technique']} → {left}"
        if table.rules.riposte:
            note = f"about +{gain} next turn, {note}"
    return Action(action.title(), action, group=MOVE, note=note, chances=tuple(chances))


def _transform(mover: Duelist) -> Action:
    targets = []
    for source in STATS:
        most = most_movable(mover.stats, source)
        for target in TRANSFORM_TARGETS:
            if most and target != source:
                title = f"{source.title()} to {target.title()}"
                targets.append(Target(title, {"from_": source, "to": target}, f"up to {most}"))
    if not targets:
        nothing = {"from_": "armor", "to": "power", "points": "0"}
        return Action("Transform", "transform", dict(nothing), MOVE, note="with no Technique, it passes")
    note = f"move up to {mover.stats['technique']}"
    points = Field("points", "Points, or 0 to pass", "number")
    return Action("Transform", "transform", group=MOVE, note=note, targets=tuple(targets), fields=(points,))


def _requests(duel: Duel, is_mover: bool, moves_made: int) -> list[Action]:
    actions = []
    if duel.clock and not is_mover:
        actions.append(Action("Claim the win on time", "claim", group=DUEL, note="once their time is up"))
    if duel.coach:
        actions.append(Action("Turn the coach off", "coach", {"on": "no"}, DUEL))
    if duel.proposal:
        return actions
    if moves_made >= (2 if is_mover else 1):
        actions.append(Action("Ask for a takeback", "propose", {"what": "takeback"}, DUEL))
    actions.append(Action("Offer a draw", "propose", {"what": "draw"}, DUEL))
    if not duel.coach:
        actions.append(
            Action("Ask for the coach", "propose", {"what": "coach"}, DUEL, note="for both of you")
        )
    return actions


def asks_of(who: Wizard, table: Ladder) -> list[Ask]:
    duel = table.duel_of(who.id)
    if duel is None:
        pairs = next_pairs(table) if table.club else []
        challengers = [challenger for challenger, rival in pairs if rival.id == who.id]
        return [Ask("waiting", f"Next, {other.name} is to challenge {who.name}.") for other in challengers]
    if not duel.has_begun:
        return [Ask("waiting", _challenge_in_words(table, duel, who))]
    if duel.proposal is None:
        return []
    other = duel.opponent_of(who.id)
    favor = FAVORS[duel.proposal.what]
    if duel.proposal.by == who.id:
        withdraw = _as_done_by(Action("Withdraw", "refuse"), who)
        return [Ask("waiting", f"Waiting for {other.name} to agree to {favor}.", (withdraw,))]
    answers = (_as_done_by(Action("Agree", "agree"), who), _as_done_by(Action("Refuse", "refuse"), who))
    return [Ask("consent", f"{other.name} asks for {favor}. {_CONSEQUENCES[duel.proposal.what]}", answers)]


def _challenge_in_words(table: Ladder, duel: Duel, who: Wizard) -> str:
    if duel.mover.id != who.id:
        return f"Waiting for {duel.mover.name} to {duel.awaits}."
    announced = stats_in_words(duel.foe.build)
    if duel.awaits == "commit":
        return f"{duel.foe.name} accepts with {announced}."
    kind = "a ranked duel" if duel.ranked else "an unranked duel"
    if duel.points:
        kind += f" with {duel.points} points each"
    if duel.clock:
        kind += f" at {time_in_words(duel.clock)} a move"
    words = f"{duel.foe.name} challenges you to {kind}, announcing {announced}."
    if table.rules.riposte:
        words += f" This table plays Riposte, so they begin with Feint +{head_start(table.rules)}."
    return words
