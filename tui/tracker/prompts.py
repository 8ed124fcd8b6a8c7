"""What a few typed letters become at each quick prompt."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from engine.core.commands.grammar import quoted, spell, tokens, unquoted
from engine.core.context import Context
from engine.core.text import folded
from engine.refusal import Malformed
from engine.tracker.roster.bestiary import known_monsters
from engine.tracker.state import Combatant, GmTable
from engine.tracker.time.durations import read_duration
from engine.tracker.time.effects import mods_of
from tui.dialogs.prompt import Suggestion


def split(typed: str) -> tuple[list[str], list[str]]:
    """The plain words, and the key=value options as typed."""
    found = tokens(typed)
    return [one.raw for one in found if not one.key], [typed[one.start : one.end] for one in found if one.key]


def take(words: list[str], pattern: str) -> str:
    """Removes and returns the last word of this form."""
    for place in reversed(range(len(words))):
        if re.fullmatch(pattern, words[place], re.IGNORECASE):
            return words.pop(place)
    return ""


def ranked(typed: str, known: Iterable[tuple[str, str]], fresh: str) -> list[tuple[str, str]]:
    """(name, note): those that start so, the words as typed, then those that contain them."""
    wanted, pairs = folded(typed), sorted(known, key=lambda pair: folded(pair[0]))
    starting = [pair for pair in pairs if folded(pair[0]).startswith(wanted)]
    new = [(typed, fresh)] if typed and fresh and all(folded(name) != wanted for name, _ in starting) else []
    return starting + new + [pair for pair in pairs if wanted in folded(pair[0]) and pair not in starting]


def monsters(table: GmTable, ctx: Context, start: str, more: str, typed: str) -> list[Suggestion]:
    typed = re.sub(
        r"(?i) (?:(hp|init) +(\S*[0-9])|(\S*[0-9]) ?hp)(?= |$)",
        lambda m: f" {m[1] or 'hp'}={m[2] or m[3]}",
        typed,
    )
    words, options = split(re.sub(r"^([^\W\d]{2,})([0-9]+)(?= |$)", r"\1 \2", typed))
    if len(words) > 1 and take(words, "hidden"):
        options.append("hidden=yes")
    count = take(words, "x[0-9]+" if more else "x?[0-9]+").lower().lstrip("x") if len(words) > 1 else ""
    if more and len(words) > 1 and (points := take(words, "[0-9]+")):
        # Heroes come one at a time, so a bare number is their hit points.
        options.append(f"hp={points}")
    copies = [f"x{count}"] if count else []
    known = (
        (one.name, ctx.game.facts(one, ctx.content)) for one in known_monsters(ctx.scope(table)).values()
    )
    return [
        Suggestion(
            " ".join([name, *copies, *options]),
            " ".join([start, quoted(name), *copies, *options, more]).strip(),
            note,
        )
        for name, note in ranked(unquoted(" ".join(words)), known, "improvised: one of your own")
    ]


def _is_time(word: str) -> bool:
    try:
        return bool(read_duration(word))
    except Malformed:
        return False


def effects(ctx: Context, who: Sequence[str], typed: str) -> list[Suggestion]:
    words, options = split(typed)
    if len(words) > 1 and take(words, "secret|hidden"):
        options.append("secret=yes")
    if mod := take(words, "[+-][0-9]+"):
        options.append(f"mod={mod}")
    for place, word in enumerate(words[1:-1], 1):
        if word.lower() in ("until", "through"):
            options.append(f"{word}={quoted(unquoted(' '.join(words[place + 1 :])))}")
            words = words[:place]
            break
    lasts = ""
    for size in (2, 1):
        tail = "".join(words[-size:])
        if len(words) > size and words[-size][:1].isdigit() and (tail.isdigit() or _is_time(tail)):
            lasts, words = tail + "r" * tail.isdigit(), words[:-size]
            options.append(f"for={lasts}")
            break
    known = ((one.name, f"{one.about} {mods_of(one)}") for one in ctx.content.conditions.values())
    return [
        Suggestion(" ".join([name, *options]), " ".join([spell("effect", who, name), *options]), note)
        for name, note in ranked(unquoted(" ".join(words)), known, "an effect of your own")
    ]


def cures(who: Sequence[Combatant], typed: str) -> list[Suggestion]:
    held = {(effect.name, "") for one in who for effect in one.effects.values()}
    return [
        Suggestion(name, spell("cure", [one.name for one in who], name))
        for name, _ in ranked(typed, held, "")
    ]


def counters(who: Sequence[Combatant], typed: str) -> list[Suggestion]:
    words, options = split(typed)
    number = take(words, "[+-]?[0-9]+")
    held = {(counter.name, "") for one in who for counter in one.counters.values()}
    return [
        Suggestion(
            f"{name} {number or '-1'}",
            " ".join([spell("count", [one.name for one in who], name, number or "-1"), *options]),
        )
        for name, _ in ranked(unquoted(" ".join(words)), held, "new" if number else "")
    ]


def gifts(ctx: Context, who: Sequence[str], typed: str) -> list[Suggestion]:
    words, options = split(typed)
    count = take(words, "x?[0-9]+").lower().lstrip("x") if len(words) > 1 else ""
    wares = [(name, "") for name in ctx.content.gift_names()]
    # Where a game lists its things, choosing the words as typed is the GM's own decision.
    return [
        Suggestion(
            f"{name} {count}",
            " ".join(
                [spell("give", who, name, count=count or None, force=bool(own and wares) or None), *options]
            ),
        )
        for name, own in ranked(unquoted(" ".join(words)), wares, "own")
    ]


def waits(typed: str, night: str = "8 hours; refills counters, not hit points") -> list[Suggestion]:
    if typed.isdigit():
        return [
            Suggestion(f"{typed} {unit}", f"wait {typed}{unit[0] if unit != 'minutes' else 'min'}")
            for unit in ("minutes", "hours", "days", "rounds")
        ]
    usual = [
        Suggestion("10 minutes", "wait 10min"),
        Suggestion("1 hour", "wait 1h"),
        Suggestion("A night's sleep", "sleep", night),
        Suggestion("1 day", "wait 1d"),
    ]
    return [Suggestion(typed, f"wait {typed}")] if typed else usual


def timers(table: GmTable, typed: str) -> list[Suggestion]:
    words = typed.split()
    time, rest = take(words, "[0-9][0-9a-z.]*") if not typed[:1].isdigit() else words.pop(0), " ".join(words)
    if rest and time[:1].isdigit():
        line = f"timer {time + 'min' * time.isdigit()} {rest}"
        kinds = (("For you alone", ""), ("Players see it too", " secret=no"), ("Repeating", " repeat=yes"))
        return [Suggestion(label, line + more) for label, more in kinds]
    running = ranked(typed, ((one.text, "") for one in table.timers.values()), "")
    return [Suggestion(f"Cancel: {text}", spell("cancel", text[:200])) for text, _ in running]


def notes(selected: Any, typed: str) -> list[Suggestion]:
    places = [("On the table", None), *([(f"On {selected.name}", selected.name)] if selected else [])]
    return [
        Suggestion(
            place + ", secret" * secret,
            spell("note", typed, about=about, secret=secret or None),
            "players never see it" if secret else "players see it",
        )
        for secret in (True, False)
        for place, about in places
        if typed
    ]
