"""What a few typed letters become at each quick prompt. Each function takes the typed text last."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.core.commands.grammar import quoted, tokens, unquoted
from engine.core.commands.offer import Offer
from engine.core.text import folded
from engine.patterns import lazy_pattern
from engine.refusal import Malformed
from engine.tracker.roster.bestiary import known_monsters
from engine.tracker.state import Combatant, GmTable, TrackerContent
from engine.tracker.time.durations import read_duration
from engine.tracker.time.effects import describe_mods
from engine.words import counted, plain_minus
from saves.session import Session
from tui.widgets.search import Fit, fit_of

LONG_LIST_ROWS = 8
"""The rows of a prompt whose list is browsed, such as a bestiary."""
MONSTER_HINT = "a name, then any count and values: gob 4 hp=2d4 hidden, or Miller neutral"
MODIFIER = "[+-][0-9]+"

_IMPROVISED = "improvised: one of your own"
_MOST_HEROES = 9
_LOOSE_VALUE = lazy_pattern(
    r"(?i) (?:(hp|init)(?: +|=)([^\s\"]*[0-9](?: \([^()]*\))?)|(\S*[0-9]) ?hp)(?= |$)"
)
"""Matches ` hp 7`, ` hp 22 (5d8)`, ` init 12` and ` 7hp`."""
_DAMAGE_AND_WORD = lazy_pattern(r"(?i) damage=([^\s\"]+ [a-z]+)(?= |$)")
"""Matches ` damage=d8+4 slashing`."""
_NAME_WITH_COUNT = lazy_pattern(r"^([^\W\d]{2,})([0-9]+)(?= |$)")
"""Matches `gob4`."""


class Typed:
    """Typed text as plain words and key=value options. Taking out the words with a meaning leaves a name."""

    def __init__(self, text: str) -> None:
        self.words: list[str] = []
        self.options: list[str] = []
        for token in tokens(text):
            if token.key:
                self.options.append(text[token.start : token.end])
            else:
                self.words.append(token.raw)

    @property
    def name(self) -> str:
        return unquoted(" ".join(self.words))

    def take(self, pattern: str) -> str:
        """Remove and return the last word of this form, or "" if there is none."""
        return _take_last(self.words, pattern)

    def take_spare(self, pattern: str) -> str:
        """Do as `take` does, but leave a lone word, which must be the name."""
        return self.take(pattern) if len(self.words) > 1 else ""

    def take_count(self, pattern: str = "x?[0-9]+") -> str:
        """Take a count such as 4 or x4, and return its digits."""
        return self.take_spare(pattern).lower().lstrip("x")

    def after(self, *words: str) -> str:
        """Spell the end of a command: these words, and then the options."""
        return " ".join([*words, *self.options])


def _take_last(words: list[str], pattern: str) -> str:
    for place in reversed(range(len(words))):
        if re.fullmatch(pattern, plain_minus(words[place]), re.IGNORECASE):
            return words.pop(place)
    return ""


class Match(NamedTuple):
    """A name that typed text may mean. A new one is the text itself, which is not among the known names."""

    name: str
    note: str = ""
    is_new: bool = False
    kind: str = ""


def _matches(typed: str, known: Iterable[Match], allow_new: bool = False, new_note: str = "") -> list[Match]:
    """List the known names that fit the text, best first, and equals in the order given.

    The text as it is comes after the names with a word that it starts, and before those that only hold it.
    """
    fits = {match: fit_of(typed, match.name) for match in known}
    ranked = sorted(fits, key=lambda match: fits[match])
    likely = [match for match in ranked if fits[match] <= Fit.WORD_STARTS]
    unlikely = [match for match in ranked if Fit.WORD_STARTS < fits[match] < Fit.NONE]
    if allow_new and typed and Fit.WHOLE not in fits.values():
        return [*likely, Match(typed, new_note, is_new=True, kind="New" if fits else ""), *unlikely]
    return likely + unlikely


def _by_name(matches: Iterable[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: folded(match.name))


def amounts(verb: str, names: Sequence[str], text: str) -> list[Offer]:
    if not text:
        return []
    return [Offer(text, verb, {"who": names}, typed=text)]


def initiatives(names: Sequence[str], text: str) -> list[Offer]:
    offers = [Offer(text or "Roll", "init", {"who": names}, typed=text)]
    if len(names) > 1:
        title = f"One roll for {counted(len(names), 'character')}"
        offers.append(Offer(title, "init", {"who": names}, typed=f"{text} together=yes".lstrip()))
    return offers


def _read_newcomer(session: Session[GmTable, TrackerContent], text: str) -> Typed:
    """Read the loose ways in which a GM jots a monster down."""

    def as_option(match: re.Match[str]) -> str:
        key = match[1] or "hp"
        value = match[2] or match[3]
        # As on a character's sheet, init +2 is a bonus to the roll and not its result.
        if key.lower() == "init" and value.startswith(("+", "-")) and "init-bonus" in options:
            key = "init-bonus"
        return f" {key}={quoted(value)}"

    def with_its_type(match: re.Match[str]) -> str:
        from engine.generic.combat.damage_types import split_by_type

        return f" damage={quoted(match[1])}" if split_by_type(match[1])[0].type else match[0]

    options = session.game.verbs["add"].options
    if "resists" in options:
        text = _DAMAGE_AND_WORD.sub(with_its_type, text)
    text = _LOOSE_VALUE.sub(as_option, text)
    typed = Typed(_NAME_WITH_COUNT.sub(r"\1 \2", text))
    if typed.take_spare("hidden"):
        typed.options.append("hidden=yes")
    if typed.take_spare("neutral"):
        typed.options.append("side=neutral")
    return typed


def _monster_matches(session: Session[GmTable, TrackerContent], name: str) -> list[Match]:
    monsters = known_monsters(session.context().scope(session.table))
    own = []
    printed = []
    for key, monster in monsters.items():
        facts = session.game.facts(monster, session.content)
        if monster is session.content.bestiary.get(key):
            printed.append(Match(monster.name, facts, kind="Bestiary"))
        else:
            own.append(Match(monster.name, facts, kind="Your own"))
    return _matches(name, [*_by_name(own), *_by_name(printed)], allow_new=True, new_note=_IMPROVISED)


def _copies(count: str) -> list[str]:
    return [f"x{count}"] if count else []


def foes(session: Session[GmTable, TrackerContent], text: str, encounter: str = "") -> list[Offer]:
    """Offer to add monsters to the table, or to a prepared encounter if one is named."""
    typed = _read_newcomer(session, text)
    copies = _copies(typed.take_count("x?[0-9]+|x?[0-9]*d[0-9]+([+-][0-9]+)?"))
    verb = "prepare" if encounter else "add"
    offers = []
    for match in _monster_matches(session, typed.name):
        title = typed.after(match.name, *copies)
        rest = typed.after(quoted(match.name), *copies)
        offers.append(
            Offer(title, verb, {"encounter": encounter}, note=match.note, typed=rest, kind=match.kind)
        )
    return offers


def heroes(session: Session[GmTable, TrackerContent], text: str) -> list[Offer]:
    if not text:
        return []
    typed = _read_newcomer(session, text)
    copies = _copies(typed.take_count("x[0-9]+"))
    # Heroes come one at a time, so a bare number is their hit points.
    hit_points = typed.take_spare("[0-9]+(/[0-9]+)?")
    if hit_points:
        typed.options.append(f"hp={hit_points}")
    # A hero's name is seldom a monster's.
    matches = sorted(_monster_matches(session, typed.name), key=lambda match: not match.is_new)
    matches = [match for match in matches if fit_of(typed.name, match.name) <= Fit.WORD_STARTS]
    offers = []
    for match in matches[:_MOST_HEROES]:
        title = typed.after(match.name, *copies)
        rest = typed.after(quoted(match.name), *copies)
        if not any(option.lower().startswith("side=") for option in typed.options):
            rest += " side=party"
        offers.append(Offer(title, "add", note=match.note, typed=rest, kind=match.kind))
    return offers


def effects(content: TrackerContent, names: Sequence[str], text: str) -> list[Offer]:
    typed = Typed(text)
    if typed.take_spare("secret|hidden"):
        typed.options.append("secret=yes")
    modifier = typed.take(MODIFIER)
    if modifier:
        typed.options.append(f"mod={modifier}")
    _read_ending_turn(typed)
    _read_duration(typed)
    conditions = content.conditions.values()
    known = _by_name(
        Match(condition.name, f"{condition.about} {describe_mods(condition)}", kind="Condition")
        for condition in conditions
    )
    offers = []
    for match in _matches(typed.name, known, allow_new=True, new_note="an effect of your own"):
        rest = typed.after(quoted(match.name))
        offers.append(
            Offer(
                typed.after(match.name),
                "effect",
                {"who": names},
                note=match.note,
                typed=rest,
                kind=match.kind,
            )
        )
    return offers


def _read_ending_turn(typed: Typed) -> None:
    """Turn closing words such as `until Brona` into an option."""
    for place in range(1, len(typed.words) - 1):
        word = typed.words[place]
        if word.lower() in ("until", "through"):
            whose_turn = unquoted(" ".join(typed.words[place + 1 :]))
            typed.options.append(f"{word}={quoted(whose_turn)}")
            del typed.words[place:]
            return


def _read_duration(typed: Typed) -> None:
    """Turn closing words such as `10 min`, `1h` or `3` into an option. A bare number is of rounds."""
    for size in (2, 1):
        if len(typed.words) <= size or not typed.words[-size][:1].isdigit():
            continue
        duration = " ".join(typed.words[-size:])
        if duration.isdigit():
            duration += "r"
        elif not _is_duration(duration):
            continue
        typed.options.append(f"for={duration.replace(' ', '')}")
        del typed.words[-size:]
        return


def _is_duration(word: str) -> bool:
    try:
        return bool(read_duration(word))
    except Malformed:
        return False


def cures(targets: Sequence[Combatant], text: str) -> list[Offer]:
    names = [who.name for who in targets]
    held = _by_name(Match(effect.name) for who in targets for effect in who.effects.values())
    return [Offer(match.name, "cure", {"who": names, "name": match.name}) for match in _matches(text, held)]


def counters(targets: Sequence[Combatant], text: str) -> list[Offer]:
    typed = Typed(text)
    number = typed.take("[+-]?[0-9]+")
    change = number or "-1"
    names = [who.name for who in targets]
    held = _by_name(Match(counter.name) for who in targets for counter in who.counters.values())
    offers = []
    for match in _matches(typed.name, held, allow_new=bool(number)):
        rest = typed.after(quoted(match.name), change)
        offers.append(Offer(f"{match.name} {change}", "count", {"who": names}, typed=rest))
    return offers


def gifts(session: Session[GmTable, TrackerContent], names: Sequence[str], text: str) -> list[Offer]:
    typed = Typed(text)
    count = typed.take_count()
    known = []
    for gift in session.content.gifts():
        facts = session.game.facts(gift.entry, session.content) if gift.entry else ""
        note = " · ".join(filter(None, [facts, gift.about]))
        known.append(Match(gift.name, note, kind=gift.kind))
    offers = []
    for match in _matches(typed.name, known, allow_new=True):
        words = [quoted(match.name)]
        if count:
            words.append(f"count={count}")
        if match.is_new and known:
            # Where a game lists its things, choosing the words as typed is the GM's own decision.
            words.append("force=yes")
        title = f"{match.name} {count}"
        offers.append(
            Offer(title, "give", {"who": names}, note=match.note, typed=typed.after(*words), kind=match.kind)
        )
    return offers


def waits(text: str, about_sleep: str = "8 hours; refills counters, not hit points") -> list[Offer]:
    if text.isdigit():
        units = {"minutes": "min", "hours": "h", "days": "d", "rounds": "r"}
        return [Offer(f"{text} {unit}", "wait", {"time": text + suffix}) for unit, suffix in units.items()]
    usual = [
        Offer("10 minutes", "wait", {"time": "10min"}),
        Offer("1 hour", "wait", {"time": "1h"}),
        Offer("A night's sleep", "sleep", note=about_sleep),
        Offer("1 day", "wait", {"time": "1d"}),
    ]
    if not text:
        return usual
    named = [offer for offer in usual if f" {text.lower()}" in f" {offer.title.lower()}"]
    return named if named and text[0].isalpha() else [Offer(text, "wait", typed=text)]


def _with_units_joined(words: Sequence[str]) -> list[str]:
    """Make one word of each length of time that was typed as several, such as `1 hour` or `1h 30min`."""
    joined: list[str] = []
    for word in words:
        if joined and _is_duration(f"{joined[-1]} {word}"):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def timers(table: GmTable, text: str) -> list[Offer]:
    """Offer to set a timer, given a time and a reminder. Otherwise offer to cancel one that is running."""
    words = _with_units_joined(text.split())
    time = words.pop(0) if text[:1].isdigit() else _take_last(words, "[0-9][0-9a-z.]*")
    if time and words:
        if time.isdigit():
            time += "min"
        timer = " ".join([time, *words])
        return [
            Offer("For you alone", "timer", typed=timer),
            Offer("Players see it too", "timer", typed=f"{timer} secret=no"),
            Offer("Repeating", "timer", typed=f"{timer} repeat=yes"),
        ]
    running = _matches(text, [Match(timer.text) for timer in table.timers.values()])
    return [Offer(f"Cancel: {match.name}", "cancel", typed=quoted(match.name[:200])) for match in running]


def notes(selected_name: str, text: str) -> list[Offer]:
    if not text:
        return []
    places = [("On the table", {"text": text})]
    if selected_name:
        places.append((f"On {selected_name}", {"text": text, "about": selected_name}))
    secret = [
        Offer(f"{place}, secret", "note", given, note="players never see it", typed="secret=yes")
        for place, given in places
    ]
    public = [Offer(place, "note", given, note="players see it") for place, given in places]
    return secret + public
