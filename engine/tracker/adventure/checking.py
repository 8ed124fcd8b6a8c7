"""Finds what an author would want to mend in an adventure, by trying its hooks on a table of stand-ins."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from engine.core.commands.grammar import items, tokens, unquoted
from engine.core.commands.parser import parse_command
from engine.core.text import folded
from engine.dice.source import Given
from engine.refusal import Barred, Illegal, Malformed, Refusal
from engine.tracker.adventure.current import parsed
from engine.tracker.adventure.parsed import Adventure, Flaw, Hook
from engine.tracker.adventure.running import refuse_if_barred, run_hook
from engine.tracker.adventure.stored import Manuscript, Progress
from engine.tracker.adventure.wording import wanted, whole_commands
from engine.tracker.maps.drawn import read_maps
from engine.tracker.random_tables.catalogue import Catalogue
from engine.tracker.random_tables.checking import adventure_flaws, sample_hooks
from engine.tracker.roster.bestiary import known_monsters
from engine.tracker.scene import Scene
from engine.tracker.state import GmTable

_STAND_IN = "add Somebody hp=1000 side=party"
_ONLY_THE_STAND_IN = re.compile(r"(Choose from|Did you mean) Somebody[.?]")
_WHO_TO_NAME = "Write party, or nobody to be asked at the table. Names with spaces go in double quotes."
_DICE = re.compile(r"\d*d\d+", re.IGNORECASE)
_USUAL_WORDS = {"damage": "hurt", "dmg": "hurt", "spawn": "add", "test": "check"}
"""What authors write for a command, though it is spelled nothing like it."""
_MAKERS = ("add", "pc", "prepare")
"""The verbs whose first word is a new name, which hooks anywhere in the adventure may then use."""
_FIXED_NAMES = ("enter", "read", "start", "roll-on", "timer")
"""The verbs that name a part of the adventure. Others name what someone holds, which only play can tell."""
_MOST_MAKERS_TRIED = 4


def flaws_of(scene: Scene, manuscript: Manuscript) -> list[Flaw]:
    """List the dead links, faulty tables and hooks that would be refused. The scene is an empty table."""
    adventure = parsed(manuscript, scene.ctx.game)
    scene.alter(adventure=manuscript)
    run_hook(scene, _STAND_IN)
    catalogue = Catalogue.at(scene.table, scene.ctx)
    flaws = adventure_flaws(catalogue, adventure)
    flaws += read_maps(adventure)[1]
    samples = sample_hooks(catalogue)
    makers = _makers(adventure)
    for place in adventure.sections():
        for hook in (*place.hooks, *place.row_hooks):
            start = scene.table.but(progress=Progress(place=place.name))
            as_run = Hook(hook.number, samples.get((hook.line, hook.command), hook.command), hook.line)
            if why := _why_refused(_fresh(scene, start), as_run, makers):
                why = _ONLY_THE_STAND_IN.sub(_WHO_TO_NAME, why)
                flaws.append(Flaw(hook.line, f"The hook `{hook.command}` would be refused. {why}"))
    return sorted(flaws)


def _fresh(scene: Scene, table: GmTable) -> Scene:
    return Scene(table, replace(scene.ctx, dice=scene.ctx.dice.given(Given()), remarks=[], forced=[]))


def _makers(adventure: Adventure) -> dict[str, list[Hook]]:
    """Gather the hooks that bring in a name, by that name."""
    makers: dict[str, list[Hook]] = {}
    for place in adventure.sections():
        for hook in (*place.hooks, *place.row_hooks):
            verb, *words = [token for token in tokens(hook.command) if not token.key]
            if verb.raw.lower() in _MAKERS and words:
                makers.setdefault(folded(unquoted(words[0].raw)), []).append(hook)
    return makers


def _makers_needed(hook: Hook, makers: dict[str, list[Hook]]) -> Iterable[Hook]:
    """Find the hooks that bring in the names that this one uses, as Rat 2 and Rat both need `add Rat x3`."""
    verb, *rest = tokens(hook.command)
    if verb.raw.lower() in _MAKERS:
        return []
    needed: dict[Hook, None] = {}
    for word in (folded(unquoted(item)) for token in rest for item in items(token.raw)):
        stem = word.rstrip("0123456789 ")
        if not stem or stem == "party":
            continue
        names = [stem] if stem in makers else [name for name in makers if name.startswith(stem)][:1]
        for name in names:
            nearest = sorted(makers[name], key=lambda maker: abs(maker.line - hook.line))
            needed |= dict.fromkeys(nearest[: 1 if stem == word else _MOST_MAKERS_TRIED])
    return needed


def _why_refused(scene: Scene, hook: Hook, makers: dict[str, list[Hook]]) -> str:
    """Say why a hook would be refused at any table. What depends on how play has gone is let pass."""
    for maker in _makers_needed(hook, makers):
        with suppress(Refusal):
            run_hook(scene, maker.command)
    try:
        refuse_if_barred(scene, hook.command)
        who = scene.table.present("party")[:1] if wanted(scene, hook.command) else []
        call = parse_command(whole_commands(scene, hook.command, who)[0], scene.table, scene.ctx)
    except Illegal:
        return ""
    except Refusal as refusal:
        return str(refusal)
    try:
        run_hook(scene, hook.command, who)
    except Barred as refusal:
        # A gift is barred for what it is, and not for how play has gone.
        return f"{refusal} Add force=yes." if call.verb.name == "give" else ""
    except Illegal:
        return ""
    except Refusal as refusal:
        if isinstance(refusal, Malformed) or call.verb.name in _FIXED_NAMES:
            return str(refusal)
    return ""


def near_hooks(adventure: Adventure, verbs: Iterable[str]) -> list[Flaw]:
    """List the inline code that reads like a command but starts with no verb, and so is not a hook."""
    known = list(verbs)
    found = []
    for place in adventure.sections():
        for line, code in place.other_code:
            first, *rest = tokens(code)
            if first.key or first.raw.lower() in known or not rest or not first.raw.isalpha():
                continue
            near = get_close_matches(first.raw.lower(), known, n=1, cutoff=0.75)
            if _USUAL_WORDS.get(first.raw.lower()) in known:
                near = [_USUAL_WORDS[first.raw.lower()]]
            if near or any(token.key or token.raw == "party" or _DICE.match(token.raw) for token in rest):
                hint = f" Did you mean {near[0]}?" if near else ""
                found.append(Flaw(line, f"`{code}` is no hook, since {first.raw} is not a verb here.{hint}"))
    return found


def near_monsters(scene: Scene, adventure: Adventure) -> list[Flaw]:
    """List the hooks that would make up someone new, though the name is nearly that of a known monster."""
    known = {folded(monster.name): monster.name for monster in known_monsters(scene.scope).values()}
    found = []
    for name, makers in _makers(adventure).items():
        # An author who gives options of their own has meant to make someone up.
        plain = [hook for hook in makers if not any(token.key for token in tokens(hook.command))]
        is_doubtful = plain and name not in known and tokens(plain[0].command)[0].raw.lower() != "pc"
        if is_doubtful and (near := get_close_matches(name, known, n=1, cutoff=0.8)):
            doubt = f"makes up someone new, with ordinary numbers. Did you mean {known[near[0]]}?"
            found += [Flaw(hook.line, f"The hook `{hook.command}` {doubt}") for hook in plain]
    return found
