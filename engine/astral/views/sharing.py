"""The three steps of a challenge as a seat's actions, each of which shares out Magic Points."""

from msgspec.structs import replace

from engine.astral.apart.clock import OFF, USUAL_CLOCKS
from engine.astral.content import STATS
from engine.astral.duel.builds import fitted, preset_in_words, presets_for
from engine.astral.events import time_in_words
from engine.astral.ladder.club import next_pairs
from engine.astral.ladder.pairings import likely_rivals
from engine.astral.state import AstralContext, Duel, Ladder, Stats, Wizard
from engine.core.seat_view import Action, Field, Part, Preset, Share, Target

CHALLENGE = "Challenge"

_EQUAL = Field(
    "equal",
    "Equal points",
    "choice",
    choices=("no", "yes"),
    value="no",
    notes={"yes": "Both have the weaker wizard's Magic Points"},
)


def challenge_actions(who: Wizard, table: Ladder, ctx: AstralContext) -> list[Action]:
    """Offer a wizard who is in no duel a challenge: first the club night's, if they are to make one."""
    busy = {duelist.id for duel in table.duels for duelist in duel.duelists}
    rivals = [rival for rival in likely_rivals(table, who) if rival.id not in busy]
    share = replace(_share(who, {}, table, ctx), pick_one=("armor", "power", "quickness"))
    ranked = Field("ranked", "Ranked", "choice", choices=("yes", "no"), value="yes")
    usual = time_in_words(table.clock) or OFF
    clock = Field("clock", f"Time for a move, if not {usual}", "choice", False, USUAL_CLOCKS)
    is_uneven = any(rival.magic != who.magic for rival in rivals)
    terms = (ranked, _EQUAL, clock) if is_uneven else (ranked, clock)
    challenge = Action(
        "Challenge to a duel",
        "challenge",
        {"who": who.name},
        CHALLENGE,
        who.name,
        note="Announce Technique and one other Stat",
        targets=tuple(_target(rival) for rival in rivals),
        fields=(*_fields(share), *terms),
        barred="" if rivals else "Nobody is free to be challenged.",
        share=share,
    )
    for challenger, rival in next_pairs(table) if table.club else ():
        if challenger.id == who.id:
            args = challenge.args | {"rival": rival.name}
            return [
                replace(challenge, title=f"Challenge {rival.name}", args=args, targets=(), urgent=True),
                challenge,
            ]
    return [challenge]


def answer_action(duel: Duel, table: Ladder, ctx: AstralContext) -> Action:
    """Offer the next step of a challenge to the wizard who must take it."""
    who = duel.fielded(table.characters[duel.mover.id])
    share = _share(who, duel.mover.build, table, ctx)
    if duel.awaits == "accept":
        title = "Accept the challenge"
        note = f"Technique {duel.challenger.build['technique']} or more moves first"
    else:
        title = "Commit the last two Stats"
        note = f"{duel.order[0].name} moves first"
    return Action(
        title,
        duel.awaits,
        {"duel": who.name},
        CHALLENGE,
        who.name,
        note,
        fields=_fields(share),
        urgent=True,
        share=share,
    )


def _target(rival: Wizard) -> Target:
    note = f"Rank {rival.rank}, {rival.magic} Magic Points"
    return Target(rival.name, {"rival": rival.name}, f"{note}, the computer" if rival.computer else note)


def _share(who: Wizard, fixed: Stats, table: Ladder, ctx: AstralContext) -> Share:
    presets = []
    for preset in presets_for(who, ctx.content.presets.values()):
        build = fitted(preset.shares, who.magic, fixed, table.rules)
        about = preset_in_words(preset, who.magic, fixed, table.rules)
        presets.append(Preset(preset.name, about, {stat: build[stat] for stat in STATS}, preset.announces))
    first = presets[0].points
    parts = [Part(stat, stat.title(), first[stat], table.rules.least(stat), stat in fixed) for stat in STATS]
    return Share(who.magic, tuple(parts), tuple(presets))


def _fields(share: Share) -> tuple[Field, ...]:
    """Ask for the same points as plain numbers, filled in from the first preset."""
    fields = []
    for part in share.parts:
        is_optional = part.name in share.pick_one
        value = "" if is_optional and part.name != share.presets[0].pick else str(part.value)
        if not part.fixed:
            fields.append(Field(part.name, part.label, "number", not is_optional, value=value))
    return tuple(fields)
